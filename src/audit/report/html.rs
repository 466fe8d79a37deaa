//! The report as one page, which loads nothing and runs nothing.

use maud::{Markup, html};

use super::summary::Grid;
use super::{Report, Verdict, plots};
use crate::audit::deal::Standing;
use crate::audit::wording::{counted, grouped, printable};
use crate::html::document;
use crate::output::json_text;

pub(super) fn write(report: &Report) -> String {
    let is_clean = report.verdict == Verdict::Clean && report.fairness.verdict != Standing::Suspect;
    let body = html! {
        header.clean[is_clean] {
            h1 { (report.headline()) }
            p { "Rules: " (report.rules_in_words()) }
            @if let Some(period) = &report.evidence.period {
                p { "Played from " (period.from) " to " (period.to) }
            }
        }
        main {
            dl {
                @for (name, figure) in report.figures() {
                    div { dt { (name) } dd { (figure) } }
                }
            }
            (list("Not checked", &report.unchecked()))
            (list("Assumed in reading the log", &report.assumptions()))
            (evidence(report))
            (deal(report))
            (counts("Diagnosis", &report.causes()))
            (counts("Findings by kind", &report.kinds()))
            (counts("Notes", &report.remarks()))
            @if report.by.is_some() { h2 { "Breakdown" } (grid(&report.breakdown())) }
            @if let Some(returns) = &report.returns {
                h2 { "Return to the player" }
                @for line in returns.in_words() { p { (line) "." } }
                (plots::of_return(returns))
            }
            @if let Some(decisions) = &report.decisions {
                h2 { "Decisions" }
                p { (decisions.in_words()) "." }
                (counts("", &decisions.kinds()))
            }
            @for (title, words) in report.closing() { h2 { (title) } p { (words) } }
            @if !report.findings.is_empty() { (findings(report)) }
        }
    };
    document(&report.headline(), &[include_str!("report.css")], body)
}

fn list(title: &str, items: &[String]) -> Markup {
    html! { @if !items.is_empty() { h2 { (title) } ul { @for item in items { li { (with_code(item)) } } } } }
}

/// Words in which names stand between backticks.
fn with_code(words: &str) -> Markup {
    let parts = words.split('`').zip([false, true].into_iter().cycle());
    html! { @for (part, is_name) in parts { @if is_name { code { (part) } } @else { (part) } } }
}

fn counts(title: &str, rows: &[(u64, String)]) -> Markup {
    html! {
        @if !rows.is_empty() {
            @if !title.is_empty() { h2 { (title) } }
            ul.counts { @for (count, words) in rows { li { b { (grouped(*count)) } span { (words) } } } }
        }
    }
}

fn head(names: &[&str]) -> Markup {
    html! { thead { tr { @for name in names { th scope="col" { (name) } } } } }
}

fn grid(Grid { names, rows }: &Grid) -> Markup {
    html! {
        div.wide {
            table.figures {
                (head(names))
                tbody { @for row in rows { tr { @for cell in row { td { (cell) } } } } }
            }
        }
    }
}

fn evidence(report: &Report) -> Markup {
    let evidence = &report.evidence;
    html! {
        @if !report.is_of_cases() {
            h2 { "Evidence" }
            table {
                (head(&["Log", "Rounds", "Bytes", "SHA-256"]))
                tbody {
                    @for input in &evidence.inputs {
                        tr {
                            td.long { (printable(&input.name)) }
                            td { (grouped(input.rounds)) }
                            td { (grouped(input.size)) }
                            td.long { code { (input.sha256) } }
                        }
                    }
                }
            }
            details {
                summary { "Audited by pitboss " (evidence.version) ", with these rules and this mapping" }
                p { code { (json_text(&evidence.rules)) } }
                p { code { (printable(&json_text(&report.reading.mapping))) } }
            }
        }
    }
}

fn deal(report: &Report) -> Markup {
    html! {
        @if let Some(words) = report.deal_in_words() {
            h2 { "The deal" }
            p { (words) }
            table {
                (head(&["Test", "Result", "p", "Fails below", "What was seen"]))
                tbody {
                    @for test in &report.fairness.tests {
                        tr.failed[test.fails()] {
                            td { (test.name.replace('_', " ")) }
                            td { @if test.fails() { "fails" } @else { "passes" } }
                            td.short { (test.p_in_words()) }
                            td.short { (format!("{:.1e}", test.threshold)) }
                            td { (test.detail) }
                        }
                    }
                }
            }
            (plots::of_cards(&report.fairness.cards))
        }
    }
}

fn findings(report: &Report) -> Markup {
    html! {
        h2 { "Findings" }
        table {
            (head(&["Line", "Id", "Kind", "What is wrong"]))
            tbody {
                @for finding in &report.findings {
                    tr {
                        td { (finding.line) @if let Some(file) = &finding.file { br; small { (printable(file)) } } }
                        td.long { @if let Some(id) = &finding.id { (printable(&id.to_string())) } }
                        td { (finding.code.title()) }
                        td.long {
                            (printable(&finding.detail))
                            @if let Some(round) = &finding.round { br; small { (round) } }
                        }
                    }
                }
            }
        }
        @if report.unlisted > 0 {
            p { "Counted above but not listed: " (counted(report.unlisted, "more finding")) "." }
        }
    }
}
