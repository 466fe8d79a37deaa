//! A printed strategy chart, and how a player reads it.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::cards::{Total, Value};
use crate::rules::{Action, Actions, Spot};

/// One cell of a chart. The small letter is what to do when the first action is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub enum Cell {
    /// Hit.
    H,
    /// Stand.
    S,
    /// Split.
    P,
    /// Double, or else hit.
    Dh,
    /// Double, or else stand.
    Ds,
    /// Surrender, or else hit.
    Rh,
    /// Surrender, or else stand.
    Rs,
    /// Surrender, or else split.
    Rp,
}

impl Cell {
    pub(crate) const ALL: [Self; 8] =
        [Self::H, Self::S, Self::P, Self::Dh, Self::Ds, Self::Rh, Self::Rs, Self::Rp];

    /// The first choice and the fallback.
    #[inline]
    pub(crate) fn actions(self) -> [Action; 2] {
        use Action::{Double, Hit, Split, Stand, Surrender};
        match self {
            Self::H => [Hit, Hit],
            Self::S => [Stand, Stand],
            Self::P => [Split, Split],
            Self::Dh => [Double, Hit],
            Self::Ds => [Double, Stand],
            Self::Rh => [Surrender, Hit],
            Self::Rs => [Surrender, Stand],
            Self::Rp => [Surrender, Split],
        }
    }

    /// The code in words, for a legend.
    pub(crate) fn meaning(self) -> String {
        match self.actions() {
            [first, fallback] if first == fallback => first.to_string(),
            [first, fallback] => format!("{first}, or else {fallback}"),
        }
    }

    #[inline]
    pub(crate) fn choose(self, open: Actions) -> Option<Action> {
        self.actions().into_iter().find(|&action| open.contains(action))
    }
}

impl Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}

/// One row of a chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Row {
    Hard(u16),
    Soft(u16),
    Pair(Value),
}

const TOTALS: usize = Total::BEST as usize + 1;
const ROWS: usize = 2 * TOTALS + Value::COUNT;

impl Row {
    /// The rows that are printed, in order.
    pub(crate) fn printed() -> impl Iterator<Item = Self> {
        let hard = (5..=Total::BEST).map(Self::Hard);
        hard.chain((13..=Total::BEST).map(Self::Soft)).chain(Value::PRINTED.map(Self::Pair))
    }

    #[inline]
    pub(crate) fn of(total: Total) -> Self {
        if total.is_soft() { Self::Soft(total.points()) } else { Self::Hard(total.points()) }
    }

    /// What the row is called within its own table: `16`, or `8` for a pair of eights.
    pub(crate) fn key(self) -> String {
        match self {
            Self::Hard(points) | Self::Soft(points) => points.to_string(),
            Self::Pair(value) => value.to_string(),
        }
    }

    /// As `key`, but a pair shows both cards.
    pub(crate) fn label(self) -> String {
        if matches!(self, Self::Pair(_)) { self.to_string() } else { self.key() }
    }

    pub(crate) fn total(self) -> Total {
        match self {
            Self::Hard(points) => Total::named(points, false),
            Self::Soft(points) => Total::named(points, true),
            Self::Pair(value) => Total::default().plus(value).plus(value),
        }
    }

    #[inline]
    fn index(self) -> usize {
        match self {
            Self::Hard(points) => points.into(),
            Self::Soft(points) => TOTALS + usize::from(points),
            Self::Pair(value) => 2 * TOTALS + value.index(),
        }
    }
}

impl Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pair(value) => write!(f, "{value},{value}"),
            row => row.total().fmt(f),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Chart([[Cell; Value::COUNT]; ROWS]);

impl Default for Chart {
    /// Hard 4 and soft 12 are not printed, and hit.
    fn default() -> Self {
        Self([[Cell::H; Value::COUNT]; ROWS])
    }
}

impl Chart {
    #[inline]
    pub(crate) fn cell(&self, row: Row, up: Value) -> Cell {
        self.0[row.index()][up.index()]
    }

    pub(crate) fn set(&mut self, row: Row, up: Value, cell: Cell) {
        self.0[row.index()][up.index()] = cell;
    }

    /// The row for a hand that is not bust: a pair that cannot be split plays as its total.
    #[inline]
    pub(crate) fn row(spot: &Spot, open: Actions) -> Row {
        match open.contains(Action::Split) {
            true => Row::Pair(Value::ALL[usize::from(spot.total.low() / 2) - 1]),
            false => Row::of(spot.total),
        }
    }

    /// What the chart says, given the actions that are open.
    #[inline(always)]
    pub(crate) fn action(&self, spot: &Spot, open: Actions) -> Action {
        self.cell(Self::row(spot, open), spot.up).choose(open).unwrap_or(Action::Stand)
    }
}
