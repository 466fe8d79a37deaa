//! The true counts at which the chart changes.

use std::collections::HashMap;

use super::answer::{Answer, Choice, Mean};
use super::cell::{Cell, Entry};
use super::chart::{Chart, Columns, Row, Section, Slot};
use super::counting::Counter;
use super::counts::Counts;
use super::offers::insurance_value;
use super::question::Question;
use crate::cards::{Card, Cards, Pool, Value};
use crate::parallel;
use crate::problem::Result;
use crate::rules::{DealerView, Game, Spot};
use crate::sorting::Arrange;

/// Each cell is first tried at this many intervals, and halved where the ends differ.
const INTERVALS: u32 = 4;
const HALVINGS: u32 = 8;

/// From `index` up, a cell changes.
pub(crate) struct IndexPlay {
    pub slot: Slot,
    pub index: f64,
    pub below: Entry,
    pub above: Entry,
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
    /// For each cell that changes, the counts at which it was solved, in rising order.
    solved: HashMap<Slot, Vec<(f64, Answer)>>,
}

impl Indices {
    /// `basic` supplies what is not counted for: the tables after a double and for a token, and
    /// when a longer hand or a bonus changes a cell.
    pub(crate) fn compute(game: &Game, counter: &Counter, basic: &Chart) -> Result<Self> {
        let range = counter.usual_range();
        let (full, columns) = (Counts::of(&game.pack.shoe()), basic.columns.printed());
        let slots = Row::printed().flat_map(|row| {
            columns.iter().map(move |&(column, _)| Slot { section: Section::Plain, row, column })
        });
        let slots: Vec<Slot> = slots.filter(|&slot| basic.entry(slot).occurs).collect();
        let found = parallel::map(&slots, |&slot| {
            let at_count = AtCount { game, counter, full, columns: basic.columns, slot };
            let mut answers = Vec::new();
            let found = changes(range, |count| {
                let Some(answer) = at_count.answer(count)? else { return Ok(Cell::S.into()) };
                let entry = Entry::for_answer(&answer);
                answers.push((count, answer));
                Ok(entry)
            });
            answers.arrange_by(|a, b| a.0.total_cmp(&b.0));
            (found, answers)
        });
        let (mut lowest, mut plays, mut solved) = (basic.clone(), Vec::new(), HashMap::new());
        for (slot, (found, answers)) in slots.into_iter().zip(found) {
            let (first, changes) = found?;
            if !changes.is_empty() {
                solved.insert(slot, answers);
            }
            let usual = *basic.entry(slot);
            let qualified =
                |entry: Entry| Entry { cell: entry.cell, multiple: entry.multiple, ..usual };
            lowest.set(slot, qualified(first));
            plays.extend(changes.into_iter().map(|(index, below, above)| IndexPlay {
                slot,
                index,
                below: qualified(below),
                above: qualified(above),
            }));
        }
        let (insures_at_lowest, insurance) = changes(range, |count| {
            let ace = DealerView::Up(Value::ACE);
            let unseen = counter.representative_shoe(&full.without_each(ace.values()), count);
            let is_offered = game.may_insure(ace).is_ok() && full.chance_shown(ace) > 0.0;
            Ok(is_offered && insurance_value(game, unseen.blackjack_chance(ace)) > 0.0)
        })?;
        Ok(Self {
            range,
            lowest,
            plays,
            insurance: insurance.first().map(|change| change.0),
            insures_at_lowest,
            solved,
        })
    }

    pub(crate) fn chart_at(&self, count: f64) -> Chart {
        let mut chart = self.lowest.clone();
        for play in self.plays.iter().filter(|play| play.index <= count) {
            chart.set(play.slot, play.above);
        }
        chart
    }

    pub(crate) fn insures_at(&self, count: f64) -> bool {
        self.insures_at_lowest != self.insurance.is_some_and(|index| index <= count)
    }

    /// The place in `plays` of the change that makes a cell what it is at a count, coming from zero.
    pub(crate) fn play_behind(&self, slot: Slot, entry: &Entry, count: f64) -> Option<usize> {
        let leads_here = |(_, play): &(usize, &IndexPlay)| {
            play.slot == slot && *entry == if play.index <= count { play.above } else { play.below }
        };
        let plays = self.plays.iter().enumerate().filter(leads_here);
        plays.min_by(|a, b| a.1.index.abs().total_cmp(&b.1.index.abs())).map(|(place, _)| place)
    }

    /// What one choice in a cell gains over another at a count: on a straight line through the two
    /// counts around it that were solved.
    pub(crate) fn gain(&self, slot: Slot, [chosen, other]: [Choice; 2], count: f64) -> Option<f64> {
        let solved = self.solved.get(&slot)?;
        let after = solved.partition_point(|(at, _)| *at < count).min(solved.len() - 1).max(1);
        let gain_at = |place: usize| {
            let (at, answer) = solved.get(place)?;
            Some((at, answer.worth_of(chosen)?.ev - answer.worth_of(other)?.ev))
        };
        let ((low, at_low), (high, at_high)) = (gain_at(after - 1)?, gain_at(after)?);
        Some(at_low + (at_high - at_low) * (count - low) / (high - low))
    }
}

/// Solves one cell at any count.
struct AtCount<'a> {
    game: &'a Game,
    counter: &'a Counter,
    full: Counts,
    columns: Columns,
    slot: Slot,
}

impl AtCount<'_> {
    fn answer(&self, count: f64) -> Result<Option<Answer>> {
        let Self { game, counter, full, columns, slot: Slot { row, column, .. } } = *self;
        let cards = matches!(columns, Columns::CardsHeld { .. }).then_some(column as u8 + 2);
        let is_in_column = |view: &DealerView| columns.place(*view, cards.unwrap_or(2)) == column;
        let mut mean = Mean::default();
        for dealer in game.deal.views().into_iter().filter(is_in_column) {
            let (chance, rest) = (full.chance_shown(dealer), full.without_each(dealer.values()));
            let unseen = |cards: &[Card]| {
                counter
                    .representative_shoe(&rest.without_each(cards.iter().map(|c| c.value())), count)
            };
            let pair = if let Row::Pair(card) = row { vec![card.card(); 2] } else { Vec::new() };
            let spot = Spot {
                total: row.total(),
                cards: cards.unwrap_or(2),
                ..game.spot(&pair, 1, dealer)
            };
            let spot = Spot { peeked: game.has_peeked_by(&spot), ..spot };
            let question =
                Question::new(Cards::from(&pair[..]), spot, unseen(&pair), Pool::full(game.pack));
            let answer = match row {
                _ if chance <= 0.0 => None,
                Row::Pair(_) => Some(question.play(game)?),
                _ => question.over_total(game, cards, &rest, unseen, |hand| hand.play(game))?,
            };
            answer.iter().for_each(|answer| mean.add(chance, answer));
        }
        Ok(mean.finish())
    }
}

/// A change of choice: the count, the choice below it and the choice from it up.
type Change<T> = (f64, T, T);

/// The choice at the lowest count, and each change of it up to the highest.
fn changes<T: Copy + PartialEq>(
    range: f64,
    mut choice: impl FnMut(f64) -> Result<T>,
) -> Result<(T, Vec<Change<T>>)> {
    let first = choice(-range)?;
    let (mut low, mut found) = ((-range, first), Vec::new());
    for step in 1..=INTERVALS {
        let count = range * (2.0 * f64::from(step) / f64::from(INTERVALS) - 1.0);
        let high = (count, choice(count)?);
        narrow(low, high, HALVINGS, &mut choice, &mut found)?;
        low = high;
    }
    Ok((first, found))
}

fn narrow<T: Copy + PartialEq>(
    low: (f64, T),
    high: (f64, T),
    halvings: u32,
    choice: &mut impl FnMut(f64) -> Result<T>,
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
