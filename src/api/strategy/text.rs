//! A chart as CSV and as Markdown.

use super::Strategy;
use crate::cards::Value;

fn joined(items: &[impl ToString], separator: &str) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(separator)
}

/// No field can hold a comma or a quote, so none needs quoting.
pub(super) fn csv(strategy: &Strategy) -> String {
    let mut lines = vec![format!("type,hand,{}", joined(&Value::PRINTED, ","))];
    for section in strategy.sections() {
        lines.extend(
            section.rows.iter().map(|(row, cells)| {
                format!("{},{},{}", section.field, row.key(), joined(cells, ","))
            }),
        );
    }
    lines.join("\n") + "\n"
}

pub(super) fn markdown(strategy: &Strategy) -> String {
    let mut blocks = vec!["# Blackjack strategy".to_owned(), strategy.notes().join(" ")];
    for section in strategy.sections() {
        let mut lines = vec![
            format!("| hand | {} |", joined(&Value::PRINTED, " | ")),
            format!("|---|{}", ":-:|".repeat(Value::COUNT)),
        ];
        lines.extend(
            section
                .rows
                .iter()
                .map(|(row, cells)| format!("| {} | {} |", row.label(), joined(cells, " | "))),
        );
        blocks.extend([format!("## {}", section.title), lines.join("\n")]);
    }
    let legend: Vec<String> =
        strategy.legend().iter().map(|cell| format!("**{cell}** {}", cell.meaning())).collect();
    blocks.push(format!("Columns are the dealer's up-card. {}.", legend.join("; ")));
    blocks.join("\n\n") + "\n"
}
