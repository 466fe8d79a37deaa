//! The commands that ask one question, of this process or of a server.

mod distribution;
mod flags;
mod question;
mod show;

use clap::{Args, Subcommand};

use self::flags::{Advise, Chart, Count, Odds, Plan, Score, Settle, Simulate};
use super::output::{print, progress_bar};
use super::{Failure, Outcome};
use crate::api::{Engine, Request, RuleSetsRequest};
use crate::client::Client;
use crate::output::json_text;
use crate::problem::Result;

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    Ask(question::Question),
    Advise(Advise),
    Score(Score),
    Settle(Settle),
    Chart(Chart),
    Odds(Odds),
    Distribution(flags::Distribution),
    Count(Count),
    Simulate(Simulate),
    Plan(Plan),
    /// List the named rule sets
    Rulesets(Door),
}

/// Who answers, and how the answer is printed.
#[derive(Debug, Args)]
pub(super) struct Door {
    /// Ask the server at this URL instead of computing here
    #[arg(long, env = "PITBOSS_URL", display_order = 90)]
    url: Option<String>,
    /// Print the answer as HTTP gives it
    #[arg(long, display_order = 91)]
    json: bool,
}

impl Door {
    fn ask<R: Request>(
        &self,
        request: &R,
        engine: &Engine,
        show: impl FnOnce(&R::Response) -> String,
    ) -> Outcome {
        self.ask_or(request, || request.answer(engine), show)
    }

    fn ask_or<R: Request>(
        &self,
        request: &R,
        here: impl FnOnce() -> Result<R::Response>,
        show: impl FnOnce(&R::Response) -> String,
    ) -> Outcome {
        let answer = match &self.url {
            Some(url) => {
                let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
                runtime
                    .block_on(async { Client::new(url)?.send(request).await })
                    .map_err(|error| Failure(error.to_string()))?
            }
            None => here()?,
        };
        let text = if self.json { json_text(&answer) } else { show(&answer) };
        Ok(print(&format!("{}\n", text.trim_end()))?)
    }
}

impl Command {
    pub(super) fn run(self, engine: &Engine) -> Outcome {
        match self {
            Self::Ask(question) => question.run(engine),
            Self::Advise(flags) => flags.door.ask(&flags.request(engine)?, engine, show::advice),
            Self::Score(flags) => flags.door.ask(&flags.request(engine)?, engine, show::score),
            Self::Settle(flags) => {
                flags.door.ask(&flags.request(engine)?, engine, show::settlement)
            }
            Self::Odds(flags) => flags.door.ask(&flags.request(engine)?, engine, show::odds),
            Self::Distribution(flags) => distribution::run(&flags, engine),
            Self::Count(flags) => flags.door.ask(&flags.request(engine)?, engine, show::count),
            Self::Rulesets(door) => door.ask(&RuleSetsRequest::default(), engine, show::rulesets),
            Self::Chart(flags) => {
                let format = flags.format()?;
                let show = |chart: &_| {
                    format.map_or_else(
                        || show::chart(chart),
                        |format| crate::api::Strategy::to_format(chart, format),
                    )
                };
                flags.door.ask(&flags.request(engine)?, engine, show)
            }
            Self::Plan(flags) => flags.run(engine),
            Self::Simulate(flags) => {
                let request = flags.request(engine)?;
                let here = || {
                    let bar = progress_bar(Some(request.rounds), "{human_pos} rounds");
                    request.answer_with_progress(engine, |rounds| bar.inc(rounds))
                };
                flags.door.ask_or(&request, here, show::simulation)
            }
        }
    }
}
