//! The report for a terminal.

use std::fmt::{self, Display};

use super::{Report, counted, grouped, printable};
use crate::audit::limits::LISTED_FINDINGS;

/// Findings shown; more would push the summary off the screen.
const SHOWN: usize = 10;

pub(super) struct Text<'a>(pub &'a Report);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let report = self.0;
        writeln!(f, "{}\nRules: {}\n", report.headline(), report.rules_in_words())?;
        for (name, figure) in report.figures() {
            writeln!(f, "  {name:<11}{figure:>10}")?;
        }
        let causes = report.causes().into_iter().map(|(count, words)| (count, words.to_owned()));
        counts(f, "Diagnosis", causes)?;
        let groups = report.groups.iter().map(|group| {
            let (title, line) = (group.code.title(), group.line);
            (group.count, format!("{title}: {} (first at line {line})", group.detail))
        });
        counts(f, "Findings by kind", groups)?;
        if !report.findings.is_empty() {
            writeln!(f, "\nFindings")?;
        }
        for finding in report.findings.iter().take(SHOWN) {
            let (title, detail) = (finding.code.title(), printable(&finding.detail));
            writeln!(f, "  {}: {title}: {detail}", finding.place())?;
            if let Some(round) = &finding.round {
                writeln!(f, "      {round}")?;
            }
        }
        let more = report.findings.len().saturating_sub(SHOWN) as u64 + report.unlisted;
        if more > 0 {
            let (more, listed) = (counted(more, "more finding"), grouped(LISTED_FINDINGS as u64));
            writeln!(f, "  and {more}; the other formats list the first {listed}")?;
        }
        let notes = report.notes.iter();
        let notes = notes.map(|n| (n.count, format!("{} (first at line {})", n.detail, n.line)));
        counts(f, "Notes", notes)?;
        report.closing().iter().try_for_each(|(title, words)| writeln!(f, "\n{title}\n  {words}"))
    }
}

fn counts(
    f: &mut fmt::Formatter<'_>,
    title: &str,
    mut rows: impl ExactSizeIterator<Item = (u64, String)>,
) -> fmt::Result {
    if rows.len() > 0 {
        writeln!(f, "\n{title}")?;
    }
    rows.try_for_each(|(count, words)| writeln!(f, "  {:>7}  {words}", grouped(count)))
}
