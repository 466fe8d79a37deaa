//! The testers' commands: audit, cases and certify.

use std::process::ExitCode;

use clap::Subcommand;

use super::Outcome;
use crate::api::Engine;

#[derive(Debug, Subcommand)]
pub(super) enum Command {}

impl Command {
    pub(super) fn run(self, _engine: &Engine) -> Outcome<ExitCode> {
        match self {}
    }
}
