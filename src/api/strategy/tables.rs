//! A chart as its game's players print it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::cards::{Total, Value};
use crate::rules::{Action, Chase, Game, Spot};
use crate::solver::{Cell, Chart, Columns, Entry, Row, Section, Slot};
use crate::sorting::Arrange;

/// One table of a printed chart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct ChartTable {
    /// `hard`, `soft` or `pairs`; with `token_` for a hand on a token, `doubled_` for one that has
    /// doubled, or `values_` for what two cards are worth when choosing whether to switch.
    pub name: String,
    /// Its heading.
    pub title: String,
    /// What the columns stand for, such as "dealer's up-card".
    pub columns_are: String,
    /// Their headings.
    pub columns: Vec<String>,
    /// In order.
    pub rows: Vec<ChartRow>,
}

/// One row of a printed chart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct ChartRow {
    /// A total such as `16`, or a pair such as `8,8`.
    pub hand: String,
    /// One for each column.
    pub cells: Vec<ChartCell>,
}

/// One cell of a printed chart.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct ChartCell {
    /// As it is printed, such as `S4*`; empty for a hand that cannot occur.
    pub code: String,
    /// What it says before anything qualifies it; left out where it holds a value or nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<Cell>,
}

/// One line of a chart's legend.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct ChartCode {
    /// A code, or a mark that follows one.
    pub code: String,
    /// What it means.
    pub meaning: String,
    /// The plain cell that it is a form of; left out for a mark.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<Cell>,
}

/// Which of a chart's cells one table holds.
pub(in crate::api) struct Layout<'a> {
    game: &'a Game,
    pub name: String,
    title: String,
    /// `None` for the values of hands.
    pub section: Option<Section>,
    /// `None` is a blackjack.
    pub rows: Vec<Option<Row>>,
}

const KINDS: [(&str, &str); 3] =
    [("hard", "Hard totals"), ("soft", "Soft totals"), ("pairs", "Pairs")];

fn kind(row: Row) -> usize {
    match row {
        Row::Hard(_) => 0,
        Row::Soft(_) => 1,
        Row::Pair(_) => 2,
    }
}

fn columns_are(columns: Columns) -> &'static str {
    match columns {
        Columns::UpCard => "dealer's up-card",
        Columns::DealerTotal => "dealer's total",
        Columns::CardsHeld { .. } => "cards held",
    }
}

pub(in crate::api) fn layouts<'a>(game: &'a Game, chart: &Chart) -> Vec<Layout<'a>> {
    let groups = [
        (Some(Section::Plain), "", ""),
        (Some(Section::Token), "token_", " on a token"),
        (Some(Section::Doubled), "doubled_", " after a double"),
        (None, "values_", ": value for a switch"),
    ];
    let mut layouts = Vec::new();
    for (section, prefix, suffix) in groups {
        let is_printed = |&row: &Row| match section {
            Some(Section::Plain) => true,
            // Two cards make no hard 20 but a pair, and no hard 21.
            None => game.switch && !matches!(row, Row::Hard(20..)),
            Some(section) => chart
                .columns
                .printed()
                .iter()
                .any(|&(column, _)| chart.entry(Slot { section, row, column }).occurs),
        };
        for (place, (name, title)) in KINDS.into_iter().enumerate() {
            let rows = Row::printed().filter(|&row| kind(row) == place).filter(is_printed);
            let mut rows: Vec<Option<Row>> = rows.map(Some).collect();
            if section.is_none() && game.switch && name == "soft" {
                rows.push(None);
            }
            if !rows.is_empty() {
                layouts.push(Layout {
                    game,
                    name: format!("{prefix}{name}"),
                    title: format!("{title}{suffix}"),
                    section,
                    rows,
                });
            }
        }
    }
    layouts
}

impl Layout<'_> {
    pub(in crate::api) fn table(&self, chart: &Chart) -> ChartTable {
        self.print(chart, &mut Legend::new())
    }

    fn print(&self, chart: &Chart, legend: &mut Legend) -> ChartTable {
        let columns = chart.columns.printed();
        let rows = self.rows.iter().map(|&row| {
            let cells = columns.iter().map(|&(column, _)| match self.section.zip(row) {
                Some((section, row)) => self.cell(chart, Slot { section, row, column }, legend),
                None => {
                    ChartCell { code: format!("{:.3}", chart.hand_value(row, column)), cell: None }
                }
            });
            ChartRow { hand: row.map_or("BJ".to_owned(), Row::label), cells: cells.collect() }
        });
        ChartTable {
            name: self.name.clone(),
            title: self.title.clone(),
            columns_are: columns_are(chart.columns).to_owned(),
            rows: rows.collect(),
            columns: columns.into_iter().map(|(_, heading)| heading).collect(),
        }
    }

    fn cell(&self, chart: &Chart, slot: Slot, legend: &mut Legend) -> ChartCell {
        let Entry { cell, multiple, hit_from_cards, hit_chasing, occurs } = *chart.entry(slot);
        let is_by_cards = matches!(chart.columns, Columns::CardsHeld { .. });
        if !occurs && (is_by_cards || slot.section == Section::Doubled) {
            return ChartCell::default();
        }
        let cards = if is_by_cards { slot.column as u8 + 2 } else { 2 };
        let is_free = match (cell.actions()[0], slot.row) {
            (Action::Double, row) => {
                slot.section != Section::Doubled
                    && self.game.is_free_double(&Spot {
                        total: row.total(),
                        cards,
                        ..Spot::default()
                    })
            }
            (Action::Split, Row::Pair(pair)) => self.game.is_free_split(pair),
            _ => false,
        };
        let (plain, meaning) = (cell.to_string(), cell.meaning());
        let (mut code, meaning) = match (is_free, multiple) {
            (true, _) => (format!("F{}", plain.trim_end_matches('h')), format!("free {meaning}")),
            (_, 3) => (plain.replace('D', "T"), meaning.replace("double", "double to three bets")),
            (_, 4) => (plain.replace('D', "Q"), meaning.replace("double", "double to four bets")),
            _ => (plain, meaning),
        };
        explain(legend, cell as usize, &code, meaning, Some(cell));
        if let Some(cards) = hit_from_cards {
            code += &cards.to_string();
            explain(
                legend,
                Cell::ALL.len(),
                "4",
                "a digit: hit instead with that many cards or more".to_owned(),
                None,
            );
        }
        if let Some((mark, meaning)) = hit_chasing.map(|chase| self.chase_mark(chase)) {
            code += mark;
            explain(legend, Cell::ALL.len() + 1, mark, meaning, None);
        }
        ChartCell { code, cell: Some(cell) }
    }

    fn chase_mark(&self, chase: Chase) -> (&'static str, String) {
        let mut ranks: Vec<String> = self
            .game
            .bonuses
            .iter()
            .filter_map(|line| Some(line.ranks.as_ref()?.to_string()))
            .collect();
        ranks.arrange();
        ranks.dedup();
        let (mark, suits) = match chase {
            Chase::Nothing | Chase::AnySuits => ("*", ""),
            Chase::OneSuit => ("'", " in one suit"),
            Chase::NamedSuit => ("\"", " in the suit that pays most"),
        };
        (mark, format!("hit instead if the cards could still make {}{suits}", ranks.join(" or ")))
    }
}

/// By the place of the plain cell, then by code.
type Legend = BTreeMap<(usize, String), ChartCode>;

fn explain(legend: &mut Legend, order: usize, code: &str, meaning: String, cell: Option<Cell>) {
    legend.entry((order, code.to_owned())).or_insert(ChartCode {
        code: code.to_owned(),
        meaning,
        cell,
    });
}

/// The tables and legend of a game; nothing, where they would be the three plain tables.
pub(super) fn of_game(game: &Game, chart: &Chart) -> (Vec<ChartTable>, Vec<ChartCode>) {
    let mut legend = Legend::new();
    let tables: Vec<_> =
        layouts(game, chart).iter().map(|layout| layout.print(chart, &mut legend)).collect();
    if game.switch {
        let meaning = "switch if the two hands' values then add up to more".to_owned();
        explain(&mut legend, usize::MAX, "0.1", meaning, None);
    }
    let is_plain = |code: &ChartCode| code.cell.is_some_and(|cell| cell.to_string() == code.code);
    if chart.columns == Columns::UpCard
        && tables.len() == KINDS.len()
        && legend.values().all(is_plain)
    {
        return Default::default();
    }
    (tables, legend.into_values().collect())
}

type Cells = BTreeMap<Value, Cell>;

/// The three plain tables, and the codes that they use.
pub(super) fn plain(
    hard: &BTreeMap<u16, Cells>,
    soft: &BTreeMap<u16, Cells>,
    pairs: &BTreeMap<Value, Cells>,
) -> (Vec<ChartTable>, Vec<ChartCode>) {
    let mut legend = Legend::new();
    let totals = |soft| {
        (0..=Total::BEST)
            .map(move |points| if soft { Row::Soft(points) } else { Row::Hard(points) })
    };
    let rows = totals(false).chain(totals(true)).chain(Value::PRINTED.map(Row::Pair));
    let mut tables = KINDS.map(|(name, title)| ChartTable {
        name: name.to_owned(),
        title: title.to_owned(),
        columns_are: columns_are(Columns::UpCard).to_owned(),
        columns: Value::PRINTED.map(|up| up.to_string()).into(),
        rows: Vec::new(),
    });
    for row in rows {
        let given = match row {
            Row::Hard(points) => hard.get(&points),
            Row::Soft(points) => soft.get(&points),
            Row::Pair(pair) => pairs.get(&pair),
        };
        let Some(given) = given else { continue };
        let cells = Value::PRINTED.iter().filter_map(|up| given.get(up)).map(|&cell| {
            explain(&mut legend, cell as usize, &cell.to_string(), cell.meaning(), Some(cell));
            ChartCell { code: cell.to_string(), cell: Some(cell) }
        });
        tables[kind(row)].rows.push(ChartRow { hand: row.label(), cells: cells.collect() });
    }
    (tables.into(), legend.into_values().collect())
}
