//! What each action is worth, by exact enumeration. docs/method.md explains the method.
//!
//! Outside the kernel, a *lane* is one view of the dealer: a full solve takes ten at once, a
//! question only one.
//!
//! Hands ask for the dealer's chances in a `demand`, the `kernel` works out each once, and the
//! player's `pass` reads them from `showdowns`.

mod across;
mod answer;
mod cases;
mod cell;
mod chances;
mod chart;
mod charting;
mod counting;
mod counts;
mod dealer;
mod deals;
mod demand;
mod draws;
mod drift;
mod edges;
mod exceptions;
mod followed;
mod groundwork;
mod indices;
mod kept;
mod kernel;
mod lanes;
mod leaf;
mod looks;
mod memo;
mod nodes;
mod offers;
mod pairs;
mod pass;
mod plan;
mod policy;
mod products;
mod question;
mod removed;
mod resplit;
mod sheet;
mod showdowns;
mod side_bets;
mod single_bet;
mod solution;
mod split;
mod split_plan;
mod splitting;
mod stating;
mod stems;
mod survey;
mod switch;
mod terms;
#[cfg(test)]
mod tests;
mod vectors;

pub(crate) use self::answer::{Answer, Caveat, Choice, Usual, Worth};
pub use self::cell::Cell;
pub(crate) use self::cell::Entry;
pub(crate) use self::chart::{Chart, Columns, Row, Section, Slot};
pub(crate) use self::counting::{Counter, Tags};
pub(crate) use self::counts::Counts;
pub(crate) use self::dealer::DealerOdds;
pub(crate) use self::edges::HouseEdge;
pub(crate) use self::indices::Indices;
pub(crate) use self::memo::{HandKey, Memo};
pub(crate) use self::offers::{insurance_value, is_a_gain};
pub(crate) use self::question::Question;
pub(crate) use self::side_bets::side_bet_odds;
pub(crate) use self::solution::Solution;
