//! The true counts at which the chart changes.

use super::chart::{Cell, Chart, Row};
use super::charting::cell_for;
use super::counting::Tags;
use super::odds::Counts;
use super::question::{answer, insurance_value, total_answer};
use crate::cards::{Shoe, Total, Value};
use crate::parallel;
use crate::problem::Result;
use crate::rules::{Rules, Spot};

/// Each cell is first tried at this many intervals, and halved where the ends differ.
const INTERVALS: u32 = 4;
const HALVINGS: u32 = 8;

/// From `index` up, a cell changes.
pub(crate) struct IndexPlay {
    pub row: Row,
    pub up: Value,
    pub index: f64,
    pub below: Cell,
    pub above: Cell,
}

pub(crate) struct Indices {
    /// Counts from minus this to this were tried.
    pub range: f64,
    /// The cells at the lowest count.
    lowest: Chart,
    /// For each cell, in rising order of index.
    pub plays: Vec<IndexPlay>,
    /// The count at which insurance starts to gain, or with reversed tags stops.
    pub insurance: Option<f64>,
    insures_at_lowest: bool,
}

impl Indices {
    /// The tags must be balanced. `basic` supplies the cells that never change.
    pub(crate) fn compute(rules: &Rules, tags: &Tags, basic: &Chart) -> Result<Self> {
        // Counts this far out are seldom seen: 10 for Hi-Lo.
        let range = tags.extreme_count() / 4.0;
        let full = Counts::of(&Shoe::full(rules.decks));
        let can_change =
            |row: &Row| matches!(row, Row::Pair(_)) || row.total().points() < Total::BEST - 1;
        let cells: Vec<(Row, Value)> = Row::printed()
            .filter(can_change)
            .flat_map(|row| Value::PRINTED.map(|up| (row, up)))
            .collect();
        let found = parallel::map(&cells, |&(row, up)| {
            changes(range, |count| cell_at(rules, tags, &full.without(up, 1), row, up, count))
        });
        let (mut lowest, mut plays) = (basic.clone(), Vec::new());
        for ((row, up), found) in cells.into_iter().zip(found) {
            let (first, changes) = found?;
            lowest.set(row, up, first);
            plays.extend(changes.into_iter().map(|(index, below, above)| IndexPlay {
                row,
                up,
                index,
                below,
                above,
            }));
        }
        let (insures_at_lowest, insurance) = changes(range, |count| {
            let tens =
                tags.representative_shoe(&full.without(Value::ACE, 1), count).chance(Value::TEN);
            Ok(rules.may_insure(Value::ACE).is_ok() && insurance_value(rules, tens) > 0.0)
        })?;
        Ok(Self {
            range,
            lowest,
            plays,
            insurance: insurance.first().map(|change| change.0),
            insures_at_lowest,
        })
    }

    pub(crate) fn chart_at(&self, count: f64) -> Chart {
        let mut chart = self.lowest.clone();
        for play in self.plays.iter().filter(|play| play.index <= count) {
            chart.set(play.row, play.up, play.above);
        }
        chart
    }

    pub(crate) fn insures_at(&self, count: f64) -> bool {
        self.insures_at_lowest != self.insurance.is_some_and(|index| index <= count)
    }
}

/// `pool` is the full shoe less the up-card.
fn cell_at(
    rules: &Rules,
    tags: &Tags,
    pool: &Counts,
    row: Row,
    up: Value,
    count: f64,
) -> Result<Cell> {
    let spot = Spot {
        total: row.total(),
        cards: 2,
        pair: matches!(row, Row::Pair(_)),
        split: None,
        up,
        peeked: false,
    };
    let spot = Spot { peeked: rules.has_peeked_by(&spot), ..spot };
    let unseen = |cards: &[Value]| tags.representative_shoe(&pool.without_each(cards), count);
    let values = match row {
        Row::Pair(card) => Some(answer(rules, &unseen(&[card; 2]), &spot, card)?),
        _ => total_answer(rules, &spot, pool, unseen)?,
    };
    Ok(values.as_ref().map_or(Cell::S, cell_for))
}

/// A change of choice: the count, the choice below it and the choice from it up.
type Change<T> = (f64, T, T);

/// The choice at the lowest count, and each change of it up to the highest.
fn changes<T: Copy + PartialEq>(
    range: f64,
    choice: impl Fn(f64) -> Result<T>,
) -> Result<(T, Vec<Change<T>>)> {
    let first = choice(-range)?;
    let (mut low, mut found) = ((-range, first), Vec::new());
    for step in 1..=INTERVALS {
        let count = range * (2.0 * f64::from(step) / f64::from(INTERVALS) - 1.0);
        let high = (count, choice(count)?);
        narrow(low, high, HALVINGS, &choice, &mut found)?;
        low = high;
    }
    Ok((first, found))
}

fn narrow<T: Copy + PartialEq>(
    low: (f64, T),
    high: (f64, T),
    halvings: u32,
    choice: &impl Fn(f64) -> Result<T>,
    found: &mut Vec<Change<T>>,
) -> Result<()> {
    let count = f64::midpoint(low.0, high.0);
    if low.1 != high.1 && halvings == 0 {
        found.push((count, low.1, high.1));
    } else if low.1 != high.1 {
        let middle = (count, choice(count)?);
        narrow(low, middle, halvings - 1, choice, found)?;
        narrow(middle, high, halvings - 1, choice, found)?;
    }
    Ok(())
}
