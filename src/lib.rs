//! Exact blackjack: score hands, settle rounds, play them move by move, and advise on play.
//!
//! ```
//! use pitboss::api::{AdviceRequest, Engine, Request};
//!
//! let mut question = AdviceRequest::default();
//! question.hand = Some("8 8".parse()?);
//! question.dealer = Some("A".parse()?);
//! question.rules = "european".parse()?;
//! let advice = question.answer(&Engine::new())?;
//! assert_eq!(advice.action, pitboss::Action::Hit);
//! # Ok::<(), pitboss::Problem>(())
//! ```
//!
//! With default features off, this is all there is, and it needs no web stack. The features
//! `audit`, `client`, `server` and `cli` add what they name.

#![forbid(unsafe_code)]

// Unit tests share the integration tests' random rules, which name the crate.
#[cfg(test)]
extern crate self as pitboss;

// Parts of the modules at the edge serve only the full build. The core has no such allowance.
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
pub mod api;
#[cfg(feature = "audit")]
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod audit;
mod cards;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "client")]
pub mod client;
mod coach;
mod distribution;
mod html;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod input;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod limits;
mod money;
mod output;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod parallel;
mod plot;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod problem;
mod referee;
mod rules;
#[cfg(feature = "server")]
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
pub mod server;
mod simulate;
mod solver;
mod sorting;
mod wire;
mod words;

pub use crate::cards::{Card, CardNumbers, Cards, Decks, Rank, Suit, Value};
pub use crate::money::{Money, Ratio, Rounding, RoundingMode};
pub use crate::problem::{Code, Problem, Result};
pub use crate::rules::{
    Action, BlackjackTakes, Bonus, BonusSuit, Dealer22, DealerShows, DoubleOn, FreeSplit, Outcome,
    PayTables, Peek, Ranks, RuleChanges, RuleSet, Rules, RulesSpec, SideBet, SplitBy, SplitDeal,
    Surrender, Tie,
};

/// For the fuzz targets alone: audits a log and writes every report.
#[cfg(feature = "__fuzzing")]
#[doc(hidden)]
pub fn fuzz_audit(log: &[u8]) {
    static ENGINE: std::sync::LazyLock<api::Engine> = std::sync::LazyLock::new(api::Engine::new);
    let logs = [(String::new(), log)].into_iter();
    if let Ok(report) =
        api::AuditRequest::default().audit_within(audit::Bounds::SHARED, &ENGINE, logs)
    {
        for format in audit::ReportFormat::ALL {
            assert!(!report.write(format).is_empty());
        }
    }
}

/// For the fuzz targets alone: works out how to read a log, and counts its rounds.
#[cfg(feature = "__fuzzing")]
#[doc(hidden)]
pub fn fuzz_reading(log: &[u8]) -> Result<usize> {
    static CATALOG: std::sync::LazyLock<rules::Catalog> =
        std::sync::LazyLock::new(rules::Catalog::built_in);
    audit::read_only(log, &CATALOG)
}
