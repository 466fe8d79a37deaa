//! The rules of the game. Every rule is decided here and nowhere else: the referee applies these
//! answers to a round, and the solver tabulates them.

mod action;
mod catalog;
mod describe;
mod fields;
mod legal;
mod options;
mod pay;
mod rule_set;
mod side_bets;
mod spec;
mod variations;

pub use self::action::Action;
pub(crate) use self::action::Actions;
pub(crate) use self::catalog::Catalog;
pub use self::fields::{RuleChanges, Rules};
pub(crate) use self::legal::{Split, Spot};
pub use self::options::{BlackjackTakes, DoubleOn, Peek, SplitBy, Surrender, Tie};
pub use self::pay::Outcome;
pub(crate) use self::pay::{DealerFinish, Finish, LateBlackjack, Loss, Payout};
pub use self::rule_set::RuleSet;
pub(crate) use self::side_bets::SideCards;
pub use self::side_bets::{PayTables, SideBet};
pub use self::spec::RulesSpec;
