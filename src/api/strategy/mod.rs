//! The strategy chart.

mod picture;
mod text;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::odds::caveat_text;
use super::shoe::{next_shoe, shoe_field};
use super::{Cell, Engine, Rendered, Request, Route, ShoeCounts};
use crate::cards::{CardNumbers, Cards, CardsInput, Value};
use crate::problem::{At, Result};
use crate::rules::{Action, RuleSet, Rules, RulesSpec};
use crate::solver::{Chart, Row};
use crate::wire::is_default;

/// Asks for the strategy chart.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct StrategyRequest {
    /// The table's rules; `classic` if left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: RulesSpec,
    /// Cards gone from the shoe.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schema(value_type = CardsInput)]
    pub seen: Cards,
    /// Instead of `seen`: the cards left.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shoe: Option<ShoeCounts>,
    /// How HTTP writes the answer. In Rust, call `Strategy::to_format` instead.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) format: ChartFormat,
    /// What a card written as a number means.
    #[serde(default, skip_serializing_if = "is_default")]
    pub card_numbers: CardNumbers,
}

/// A way to write a chart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ChartFormat {
    /// JSON, the only format that lists the exceptions.
    #[default]
    Json,
    /// One row for each hand.
    Csv,
    /// Three tables and a legend.
    Markdown,
    /// A self-contained page, to print.
    Html,
    /// A picture, to post.
    Svg,
}

impl ChartFormat {
    pub(crate) const ALL: [Self; 5] =
        [Self::Json, Self::Csv, Self::Markdown, Self::Html, Self::Svg];

    pub(crate) fn media_type(self) -> &'static str {
        match self {
            Self::Json => Rendered::JSON,
            Self::Csv => "text/csv; charset=utf-8",
            Self::Markdown => "text/markdown; charset=utf-8",
            Self::Html => "text/html; charset=utf-8",
            Self::Svg => "image/svg+xml",
        }
    }
}

/// Cells by the player's total or pair card, then by the dealer's up-card.
pub type ChartRows<K> = BTreeMap<K, BTreeMap<Value, Cell>>;

/// A strategy chart. Longer hands use the same cell or its fallback, a pair that cannot be split
/// plays as its total, and hard 4 and soft 12 hit.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Strategy {
    /// Hard 5 to 21.
    #[schema(value_type = BTreeMap<String, BTreeMap<String, Cell>>)]
    pub hard: ChartRows<u16>,
    /// Soft 13 to 21.
    #[schema(value_type = BTreeMap<String, BTreeMap<String, Cell>>)]
    pub soft: ChartRows<u16>,
    /// Pairs, by their card.
    #[schema(value_type = BTreeMap<String, BTreeMap<String, Cell>>)]
    pub pairs: ChartRows<Value>,
    /// The unsplit hands that best play reaches whose best action is not the chart's, shortest first.
    pub exceptions: Vec<Exception>,
    /// The house edge against play by this chart.
    pub house_edge_basic: f64,
    /// The cards in the shoe, if it is not a full one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cards_left: Option<u16>,
    /// False if anything is approximated.
    pub exact: bool,
    /// What is approximated, and why.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub caveat: Option<String>,
    /// The rules applied.
    #[schema(value_type = Rules)]
    pub rules: RuleSet,
}

/// A hand that is better played otherwise than the chart says.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Exception {
    /// The cards.
    pub hand: Cards,
    /// The up-card.
    pub dealer: Value,
    /// The best action.
    pub action: Action,
    /// The chart's.
    pub basic_action: Action,
    /// What the best action gains, per unit of the bet.
    pub gain: f64,
}

/// One of a chart's three tables, ready to print.
pub(crate) struct Section {
    pub title: &'static str,
    /// The JSON field that holds it.
    pub field: &'static str,
    pub rows: Vec<(Row, Vec<Cell>)>,
}

impl Strategy {
    /// The chart, written out.
    pub fn to_format(&self, format: ChartFormat) -> String {
        match format {
            ChartFormat::Json => serde_json::to_string(self).unwrap_or_default(),
            ChartFormat::Csv => text::csv(self),
            ChartFormat::Markdown => text::markdown(self),
            ChartFormat::Html => picture::html(self),
            ChartFormat::Svg => picture::svg(self),
        }
    }

    pub(crate) fn sections(&self) -> [Section; 3] {
        let in_order = |cells: &BTreeMap<Value, Cell>| {
            Value::PRINTED.iter().filter_map(|up| cells.get(up).copied()).collect()
        };
        let totals = |rows: &ChartRows<u16>, row: fn(u16) -> Row| {
            rows.iter().map(|(&total, cells)| (row(total), in_order(cells))).collect()
        };
        let pairs = Value::PRINTED
            .into_iter()
            .filter_map(|pair| Some((Row::Pair(pair), in_order(self.pairs.get(&pair)?))));
        [
            Section { title: "Hard totals", field: "hard", rows: totals(&self.hard, Row::Hard) },
            Section { title: "Soft totals", field: "soft", rows: totals(&self.soft, Row::Soft) },
            Section { title: "Pairs", field: "pairs", rows: pairs.collect() },
        ]
    }

    /// The codes that this chart uses.
    pub(crate) fn legend(&self) -> Vec<Cell> {
        let rows = || self.hard.values().chain(self.soft.values()).chain(self.pairs.values());
        Cell::ALL
            .into_iter()
            .filter(|cell| rows().any(|row| row.values().any(|used| used == cell)))
            .collect()
    }

    /// The rules, the edge and any caveat, as sentences.
    pub(crate) fn notes(&self) -> Vec<String> {
        let shoe = self
            .cards_left
            .map_or(String::new(), |cards| format!(" For a shoe with {cards} cards left."));
        let mut notes = vec![
            format!("Rules: {}.{shoe}", self.rules.summary()),
            format!("House edge by this chart: {:.2}%.", self.house_edge_basic * 100.0),
        ];
        notes.extend(self.caveat.iter().map(|caveat| format!("Approximate, because {caveat}.")));
        notes
    }
}

fn rows<K: Ord>(chart: &Chart, key: impl Fn(Row) -> Option<K>) -> ChartRows<K> {
    let cells = |row| Value::ALL.into_iter().map(|up| (up, chart.cell(row, up))).collect();
    Row::printed().filter_map(|row| Some((key(row)?, cells(row)))).collect()
}

impl Request for StrategyRequest {
    type Response = Strategy;
    const PATH: &'static str = "/v1/strategy";

    fn answer(&self, engine: &Engine) -> Result<Strategy> {
        let rules = engine.rules(&self.rules)?;
        let shoe = next_shoe(&rules, &self.seen, self.shoe.as_ref())?;
        let table = engine.table(&rules, &shoe).at(shoe_field(self.shoe.as_ref()))?;
        let exceptions = table.exceptions().into_iter().map(|found| Exception {
            hand: found.hand,
            dealer: found.up,
            action: found.best,
            basic_action: found.by_chart,
            gain: found.gain,
        });
        Ok(Strategy {
            hard: rows(
                &table.chart,
                |row| if let Row::Hard(total) = row { Some(total) } else { None },
            ),
            soft: rows(
                &table.chart,
                |row| if let Row::Soft(total) = row { Some(total) } else { None },
            ),
            pairs: rows(
                &table.chart,
                |row| if let Row::Pair(card) = row { Some(card) } else { None },
            ),
            exceptions: exceptions.collect(),
            house_edge_basic: table.house_edge_basic,
            cards_left: (shoe != crate::cards::Shoe::full(rules.decks)).then(|| shoe.size()),
            exact: table.caveat.is_none(),
            caveat: caveat_text(table.caveat),
            rules,
        })
    }
}

impl Route for StrategyRequest {
    const NAME: &'static str = "strategy";
    const SUMMARY: &'static str = "The strategy chart, as JSON, CSV, Markdown, HTML or SVG";
    const EXAMPLE: &'static str = r#"{"rules": "european"}"#;

    fn render(&self, strategy: &Strategy) -> Result<Rendered> {
        Ok(Rendered {
            media_type: self.format.media_type(),
            body: strategy.to_format(self.format).into_bytes(),
        })
    }
}
