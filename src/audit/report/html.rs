//! The report as one page, which loads nothing and runs nothing.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Report, Verdict, counted, grouped, printable};

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

pub(super) fn write(report: &Report) -> String {
    let causes = report.causes().into_iter().map(|(count, words)| (count, words.to_owned(), None));
    let groups = report.groups.iter().map(|group| {
        (group.count, format!("{}: {}", group.code.title(), group.detail), Some(group.line))
    });
    let notes = report.notes.iter().map(|n| (n.count, n.detail.to_owned(), Some(n.line)));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (report.headline()) " · pitboss" }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                header.clean[report.verdict == Verdict::Clean] {
                    h1 { (report.headline()) }
                    p { "Rules: " (report.rules_in_words()) }
                }
                main {
                    dl {
                        @for (name, figure) in report.figures() {
                            div { dt { (name) } dd { (figure) } }
                        }
                    }
                    (counts("Diagnosis", causes.collect()))
                    (counts("Findings by kind", groups.collect()))
                    (counts("Notes", notes.collect()))
                    @for (title, words) in report.closing() { h2 { (title) } p { (words) } }
                    @if !report.findings.is_empty() { (findings(report)) }
                }
            }
        }
    };
    page.into_string() + "\n"
}

/// Counts with their words, and the line at which each was first seen.
fn counts(title: &str, rows: Vec<(u64, String, Option<u64>)>) -> Markup {
    html! {
        @if !rows.is_empty() {
            h2 { (title) }
            ul {
                @for (count, words, line) in rows {
                    li {
                        b { (grouped(count)) }
                        span { (words) @if let Some(line) = line { small { " (first at line " (line) ")" } } }
                    }
                }
            }
        }
    }
}

fn findings(report: &Report) -> Markup {
    html! {
        h2 { "Findings" }
        table {
            thead { tr { @for name in ["Line", "Id", "Kind", "What is wrong"] { th scope="col" { (name) } } } }
            tbody {
                @for finding in &report.findings {
                    tr {
                        td { (finding.line) }
                        td { @if let Some(id) = &finding.id { (printable(&id.to_string())) } }
                        td { (finding.code.title()) }
                        td {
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
