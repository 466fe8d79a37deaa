//! The `--rules` flag.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use clap::Args;

use super::{Failure, Outcome};
use crate::api::Engine;
use crate::limits;
use crate::rules::RulesSpec;

#[derive(Debug, Args)]
pub(super) struct RulesArg {
    /// A rule set's name, inline JSON, or a TOML or JSON file [default: classic]
    #[arg(long, value_name = "NAME|JSON|FILE")]
    rules: Option<String>,
}

impl RulesArg {
    pub(super) fn is_given(&self) -> bool {
        self.rules.is_some()
    }

    /// A known name wins over a file of that name. An unknown one is left for the engine or the
    /// server to refuse, unless it looks like a path.
    pub(super) fn spec(&self, engine: &Engine) -> Outcome<RulesSpec> {
        let Some(text) = &self.rules else { return Ok(RulesSpec::default()) };
        let path = Path::new(text);
        let is_inline = text.trim_start().starts_with('{') || engine.catalog().find(text).is_ok();
        if is_inline || !(path.is_file() || text.contains(['.', '/', '\\'])) {
            return text.parse().map_err(|problem| Failure(format!("--rules: {problem}")));
        }
        RulesSpec::from_file(&read_small_file(path)?)
            .map_err(|problem| Failure::in_file(path, problem))
    }
}

/// Reads a file that is no larger than a request's body may be. `-` is standard input.
pub(super) fn read_small_file(path: &Path) -> Outcome<Vec<u8>> {
    let source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(std::io::stdin()),
        _ => Box::new(File::open(path).map_err(|error| Failure::in_file(path, error))?),
    };
    let mut bytes = Vec::new();
    source
        .take(limits::BODY_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| Failure::in_file(path, error))?;
    crate::problem::at_most(limits::BODY_BYTES, bytes.len(), "bytes")
        .map_err(|problem| Failure::in_file(path, problem))?;
    // A failed export leaves one, and it must not pass for "all the defaults".
    if crate::input::decode_text(&bytes).trim().is_empty() {
        return Err(Failure::in_file(path, "the file is empty"));
    }
    Ok(bytes)
}
