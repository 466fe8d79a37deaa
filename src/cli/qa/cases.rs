//! `pitboss cases`.

use clap::Args;

use super::as_in_a_query;
use crate::api::Engine;
use crate::audit::{CaseFormat, CaseSet};
use crate::cli::rules_arg::RulesArg;
use crate::cli::{Outcome, output};

/// Write test cases for a game: rounds, each with what it must pay
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  pitboss cases --rules european --format csv > cases.csv")]
pub(in crate::cli) struct Cases {
    #[command(flatten)]
    choice: CaseChoice,
    /// How to write them
    #[arg(long, default_value = "ndjson", value_name = "ndjson|csv", value_parser = as_in_a_query::<CaseFormat>)]
    format: CaseFormat,
}

/// Which cases a game is given.
#[derive(Debug, Args)]
pub(super) struct CaseChoice {
    #[command(flatten)]
    rules: RulesArg,
    /// Add rounds that break the rules, which the game must refuse to pay
    #[arg(long)]
    refusals: bool,
    /// Leave out the side bets, for a game that has none
    #[arg(long)]
    no_side_bets: bool,
}

impl CaseChoice {
    pub(super) fn cases(&self, engine: &Engine) -> Outcome<CaseSet> {
        let spec = self.rules.spec(engine)?;
        let rules = engine.rules(&spec)?;
        Ok(CaseSet::new(spec, rules, self.refusals, !self.no_side_bets))
    }
}

impl Cases {
    pub(super) fn run(self, engine: &Engine) -> Outcome {
        Ok(output::print(&self.choice.cases(engine)?.write(self.format))?)
    }
}
