//! The strategy chart.

mod picture;
mod tables;
mod text;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::tables::{ChartCell, ChartCode, ChartRow, ChartTable};
pub(super) use self::tables::{Layout, layouts};
use super::counting::count_fields;
use super::next_round::NextRound;
use super::{Cell, CountSystem, Engine, Rendered, Request, Route, ShoeCounts};
use crate::cards::{CardNumbers, Cards, CardsInput, Value};
use crate::output::json_text;
use crate::problem::Result;
use crate::rules::{Action, DealerView, RuleSet, Rules, RulesSpec};
use crate::solver::{Chart, Columns, Row, Section, Slot};
use crate::sorting::map_of;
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
    /// Instead of `seen`: a true count from -20 to 20.
    #[serde(default, skip_serializing_if = "is_default")]
    pub true_count: Option<f64>,
    /// Instead of `true_count`, with `decks_left`: the running count, from zero at the shuffle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub running_count: Option<f64>,
    /// The decks not yet dealt. Left out beside `true_count`, it is half of the shoe.
    #[serde(default, skip_serializing_if = "is_default")]
    pub decks_left: Option<f64>,
    /// What the count is kept in.
    #[serde(default, skip_serializing_if = "CountSystem::is_default")]
    pub system: CountSystem,
    /// Adds `tables` and `legend` in every game, for a client that draws them all alike.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tables: bool,
    /// The form that the chart is written in. In Rust, call `Strategy::to_format` instead.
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
    /// Tables and a legend.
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
/// plays as its total, and hard 4 and soft 12, which are such pairs, are not printed. Where the
/// columns are not up-cards, `hard`, `soft`, `pairs` and `exceptions` are empty.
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
    /// The whole chart as it is printed, in a game where `hard`, `soft` and `pairs` do not say it
    /// all, or if it was asked for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tables: Vec<ChartTable>,
    /// What the codes in `tables` mean.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub legend: Vec<ChartCode>,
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

impl Strategy {
    /// The chart, written out.
    pub fn to_format(&self, format: ChartFormat) -> String {
        if format == ChartFormat::Json {
            return json_text(self);
        }
        let (notes, (tables, legend)) = (self.notes(), self.printed());
        match format {
            ChartFormat::Json | ChartFormat::Csv => text::csv(&tables),
            ChartFormat::Markdown => text::markdown(&notes, &tables, &legend),
            ChartFormat::Html => picture::html(&notes, &tables, &legend),
            ChartFormat::Svg => picture::svg(&notes, &tables, &legend),
        }
    }

    /// The tables to print and their legend, in any game.
    pub(crate) fn printed(&self) -> (Vec<ChartTable>, Vec<ChartCode>) {
        if self.tables.is_empty() {
            tables::plain(&self.hard, &self.soft, &self.pairs)
        } else {
            (self.tables.clone(), self.legend.clone())
        }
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
    let cell = |row, up: Value| {
        chart.entry(Slot { section: Section::Plain, row, column: up.index() }).cell
    };
    let cells = |row| map_of(Value::ALL.map(|up| (up, cell(row, up))));
    let printed = Row::printed().filter(|_| chart.columns == Columns::UpCard);
    map_of(printed.filter_map(|row| Some((key(row)?, cells(row)))))
}

impl Request for StrategyRequest {
    type Response = Strategy;
    const PATH: &'static str = "/v1/strategy";

    fn answer(&self, engine: &Engine) -> Result<Strategy> {
        let mut strategy = Self::answer_from(self.next_round(engine)?);
        if self.tables {
            (strategy.tables, strategy.legend) = strategy.printed();
        }
        Ok(strategy)
    }
}

impl StrategyRequest {
    pub(super) fn next_round(&self, engine: &Engine) -> Result<NextRound> {
        NextRound::solve(engine, &self.rules, (&self.seen, self.shoe.as_ref()), count_fields!(self))
    }

    pub(super) fn answer_from(round: NextRound) -> Strategy {
        let caveat = round.caveat();
        let NextRound { rules, solution, unseen, is_full, .. } = round;
        let has_up_cards = solution.chart.columns == Columns::UpCard;
        let found = if has_up_cards { solution.exceptions() } else { Vec::new() };
        let exceptions = found.into_iter().filter_map(|found| {
            let DealerView::Up(dealer) = found.dealer else { return None };
            let (action, basic_action) = (found.best, found.by_chart);
            Some(Exception { hand: found.hand, dealer, action, basic_action, gain: found.gain })
        });
        let (tables, legend) = tables::of_game(rules.game(), &solution.chart);
        Strategy {
            hard: rows(&solution.chart, |row| {
                if let Row::Hard(total) = row { Some(total) } else { None }
            }),
            soft: rows(&solution.chart, |row| {
                if let Row::Soft(total) = row { Some(total) } else { None }
            }),
            pairs: rows(
                &solution.chart,
                |row| if let Row::Pair(card) = row { Some(card) } else { None },
            ),
            tables,
            legend,
            exceptions: exceptions.collect(),
            house_edge_basic: solution.house_edge_basic,
            cards_left: (!is_full).then(|| unseen.size.round() as u16),
            exact: caveat.is_none(),
            caveat,
            rules,
        }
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
