//! `pitboss distribution`.

use super::flags;
use super::show::{BOLD, table};
use crate::api::distribution_wording::{chance, net, one_in};
use crate::api::{Distribution, DistributionRequest, Engine};
use crate::cli::Outcome;
use crate::cli::output::progress_bar;
use crate::output::json_text;

pub(super) fn run(flags: &flags::Distribution, engine: &Engine) -> Outcome {
    let request = flags.request(engine)?;
    let here = || {
        let bar = progress_bar(Some(DistributionRequest::STEPS), "{percent}%");
        request.answer_with_progress(engine, |steps| bar.inc(steps))
    };
    flags.door.ask_or(&request, here, |answer| match flags.format.as_str() {
        "html" => answer.to_html(),
        "json" => json_text(answer),
        _ => text(answer),
    })
}

fn text(all: &Distribution) -> String {
    let nets = all.outcomes.iter().map(|own| (net(own.net), own.probability)).collect();
    let tables: Vec<_> = all.frequencies().into_iter().chain([("net", nets)]).collect();
    let names = tables.iter().flat_map(|table| &table.1).map(|row| row.0.chars().count());
    let width = names.fold("action".len(), usize::max);
    let mut text = format!("{}\n\n{}", all.rules.summary(), table(&all.headlines(), None));
    for (title, rows) in &tables {
        text += &format!("\n{BOLD}{title:width$}  {:>10}  {:>8}{BOLD:#}\n", "per round", "one in");
        for (name, mean) in rows {
            text += &format!("{name:width$}  {:>10}  {:>8}\n", chance(*mean), one_in(*mean));
        }
    }
    format!("{text}\n{}", all.basis())
}
