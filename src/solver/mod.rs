//! What each action is worth, by exact enumeration. docs/method.md explains the method.
//!
//! Outside the kernel, a *lane* is one up-card: a table solves all ten at once, a question only one.

mod answer;
mod chart;
mod charting;
mod counting;
mod dealer;
mod draws;
mod indices;
mod kernel;
mod odds;
mod pass;
mod plan;
mod question;
mod side_bets;
mod single_bet;
mod split;
mod table;
mod terms;
#[cfg(test)]
mod tests;
mod unsplit;

pub(crate) use self::answer::{Answer, Caveat};
pub use self::chart::Cell;
pub(crate) use self::chart::{Chart, Row};
pub(crate) use self::counting::Tags;
pub(crate) use self::dealer::{DealerOdds, dealer_bust_chance};
pub(crate) use self::indices::Indices;
pub(crate) use self::odds::Counts;
pub(crate) use self::question::{answer, insurance_value, total_answer};
pub(crate) use self::side_bets::side_bet_odds;
pub(crate) use self::table::Table;
