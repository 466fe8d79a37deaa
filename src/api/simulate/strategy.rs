//! How the simulated player is asked to play.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use crate::api::{Cell, ChartRows, Strategy};
use crate::cards::Value;
use crate::problem::{Code, Result};
use crate::rules::Action;
use crate::solver::{Chart, Row};
use crate::wire;

/// How the simulated player decides.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PlayingStrategy {
    /// By the chart for these rules, never insuring.
    #[default]
    Chart,
    /// By the exact best action, insurance included, for the cards not yet seen.
    Exact,
    /// By the index plays of the counting system.
    Indices,
    /// By the caller's own chart.
    #[serde(untagged)]
    Own(OwnChart),
}

/// A chart, or part of one: a cell left out is the computed chart's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct OwnChart {
    /// Cells by hard total, then by up-card.
    #[schema(value_type = BTreeMap<String, BTreeMap<String, Cell>>, required = false)]
    pub hard: ChartRows<u16>,
    /// Cells by soft total, then by up-card.
    #[schema(value_type = BTreeMap<String, BTreeMap<String, Cell>>, required = false)]
    pub soft: ChartRows<u16>,
    /// Cells by pair card, then by up-card.
    #[schema(value_type = BTreeMap<String, BTreeMap<String, Cell>>, required = false)]
    pub pairs: ChartRows<Value>,
}

impl From<Strategy> for OwnChart {
    fn from(Strategy { hard, soft, pairs, .. }: Strategy) -> Self {
        Self { hard, soft, pairs }
    }
}

impl OwnChart {
    pub(super) fn laid_over(&self, mut chart: Chart) -> Result<Chart> {
        let hard = self.hard.iter().map(|(&total, cells)| ("hard", Row::Hard(total), cells));
        let soft = self.soft.iter().map(|(&total, cells)| ("soft", Row::Soft(total), cells));
        for (table, row, cells) in hard
            .chain(soft)
            .chain(self.pairs.iter().map(|(&card, cells)| ("pairs", Row::Pair(card), cells)))
        {
            let refuse = |detail: &str| Code::InvalidField.because(detail).at(row.key()).at(table);
            if !matches!(row, Row::Hard(4..=21) | Row::Soft(12..=21) | Row::Pair(_)) {
                return Err(refuse("a chart has rows for hard 4 to 21 and soft 12 to 21"));
            }
            for (&up, &cell) in cells {
                if cell.actions().contains(&Action::Split) && !matches!(row, Row::Pair(_)) {
                    return Err(refuse("only a pair can be split"));
                }
                chart.set(row, up, cell);
            }
        }
        Ok(chart)
    }
}

/// Takes a whole answer from the strategy route too, so that one can be edited and sent back.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PastedChart {
    hard: ChartRows<u16>,
    soft: ChartRows<u16>,
    pairs: ChartRows<Value>,
    #[serde(rename = "exceptions")]
    _exceptions: IgnoredAny,
    #[serde(rename = "house_edge_basic")]
    _house_edge_basic: IgnoredAny,
    #[serde(rename = "cards_left")]
    _cards_left: IgnoredAny,
    #[serde(rename = "exact")]
    _exact: IgnoredAny,
    #[serde(rename = "caveat")]
    _caveat: IgnoredAny,
    #[serde(rename = "rules")]
    _rules: IgnoredAny,
}

impl<'de> Deserialize<'de> for PlayingStrategy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(StrategyVisitor)
    }
}

struct StrategyVisitor;

impl<'de> Visitor<'de> for StrategyVisitor {
    type Value = PlayingStrategy;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("chart, exact, indices, or a chart with `hard`, `soft` and `pairs`")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<PlayingStrategy, E> {
        match name.trim().to_ascii_lowercase().as_str() {
            "chart" | "basic" => Ok(PlayingStrategy::Chart),
            "exact" => Ok(PlayingStrategy::Exact),
            "indices" => Ok(PlayingStrategy::Indices),
            _ => Err(E::unknown_variant(name, &["chart", "exact", "indices"])),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<PlayingStrategy, A::Error> {
        let PastedChart { hard, soft, pairs, .. } =
            Deserialize::deserialize(MapAccessDeserializer::new(fields))?;
        Ok(PlayingStrategy::Own(OwnChart { hard, soft, pairs }))
    }
}

wire::schema!(PlayingStrategy, {
    "description": "`chart` (the default), `exact`, `indices`, or your own chart.",
    "oneOf": [{"type": "string", "enum": ["chart", "exact", "indices"]}, {"$ref": "#/components/schemas/OwnChart"}]
}, OwnChart);
