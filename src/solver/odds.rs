//! A shoe as numbers, and what it looks like from behind each up-card.

use super::draws::{Draw, falling};
use crate::cards::{Shoe, Value};
use crate::rules::Rules;

/// The cards of each value. A representative shoe holds fractions of cards.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Counts {
    pub by_value: [f64; Value::COUNT],
    pub size: f64,
    /// What dealing a card takes from the counts: 1, or 0 in an infinite shoe.
    pub step: f64,
    /// Where it is known: how many of the tens have the rank of a pair of them to be split.
    pub tens_of_rank: Option<f64>,
}

impl Counts {
    pub(crate) fn of(shoe: &Shoe) -> Self {
        let step = if shoe.is_infinite() { 0.0 } else { 1.0 };
        Self {
            by_value: shoe.counts().map(f64::from),
            size: shoe.size().into(),
            step,
            tens_of_rank: None,
        }
    }

    /// A count may go below zero. Such a shoe is never reached, so its values get no weight.
    #[must_use]
    pub(crate) fn without(mut self, value: Value, cards: usize) -> Self {
        self.by_value[value.index()] -= self.step * cards as f64;
        self.size -= self.step * cards as f64;
        self
    }

    #[must_use]
    pub(crate) fn without_each(self, cards: &[Value]) -> Self {
        cards.iter().fold(self, |left, &value| left.without(value, 1))
    }

    #[must_use]
    pub(crate) fn with(mut self, value: Value) -> Self {
        self.by_value[value.index()] += self.step;
        self.size += self.step;
        self
    }

    /// The chance that the next card has this value.
    pub(crate) fn chance(&self, value: Value) -> f64 {
        self.by_value[value.index()].max(0.0) / self.size.max(1.0)
    }

    /// The chance that the next two cards are these, in either order.
    pub(super) fn chance_dealt(&self, [low, high]: [Value; 2]) -> f64 {
        let orders = if low == high { 1.0 } else { 2.0 };
        orders * self.chance(low) * self.without(low, 1).chance(high)
    }

    /// The chance that the next cards are those of `draw`, in one given order.
    pub(super) fn chance_of(&self, draw: &Draw) -> f64 {
        let ways =
            self.by_value.iter().zip(draw.counts).map(|(&n, k)| falling(n, k.into(), self.step));
        ways.product::<f64>() / falling(self.size, draw.cards.into(), self.step).max(1.0)
    }

    /// Whether there are enough of each value for this draw.
    #[inline(always)]
    pub(super) fn can_give(&self, draw: &Draw) -> bool {
        let enough =
            |(&count, wanted): (&f64, u8)| wanted == 0 || count > self.step * f64::from(wanted - 1);
        self.by_value.iter().zip(draw.counts).all(enough)
    }

    /// The points of all the cards, with aces as 1.
    pub(super) fn points(&self) -> f64 {
        if self.step == 0.0 {
            return f64::INFINITY;
        }
        Value::ALL
            .iter()
            .map(|value| self.by_value[value.index()] * f64::from(value.points()))
            .sum()
    }
}

/// One shoe with each lane's up-card taken out.
#[derive(Clone, Copy)]
pub(super) struct Lanes<const U: usize> {
    pub ups: [Value; U],
    /// With the up-card still in.
    pub counts: Counts,
    /// The count of each value, in each lane.
    pub left: [[f64; U]; Value::COUNT],
    /// 1 in the lanes where an ace, or a ten, would give the dealer blackjack.
    needs_ace: [f64; U],
    needs_ten: [f64; U],
    /// 1 in the lanes where a dealer blackjack is found only after play.
    pub exposed: [f64; U],
}

impl<const U: usize> Lanes<U> {
    pub(super) fn new(rules: &Rules, counts: Counts, ups: [Value; U]) -> Self {
        let needs = |value| ups.map(|up| f64::from(Rules::blackjack_partner(up) == Some(value)));
        let left = |value: Value| {
            ups.map(|up| counts.by_value[value.index()] - counts.step * f64::from(up == value))
        };
        Self {
            ups,
            counts,
            left: Value::ALL.map(left),
            needs_ace: needs(Value::ACE),
            needs_ten: needs(Value::TEN),
            exposed: ups.map(|up| {
                f64::from(Rules::blackjack_partner(up).is_some() && !rules.peeks_under(up))
            }),
        }
    }

    #[must_use]
    pub(super) fn without(mut self, value: Value, cards: usize) -> Self {
        self.counts = self.counts.without(value, cards);
        self.left[value.index()]
            .iter_mut()
            .for_each(|left| *left -= self.counts.step * cards as f64);
        self
    }

    /// One over the number of cards left after a draw.
    #[inline(always)]
    pub(super) fn per_card(&self, draw: &Draw) -> f64 {
        1.0 / (self.counts.size - self.counts.step * f64::from(draw.cards + 1)).max(1.0)
    }

    /// The cards of one value left after a draw.
    #[inline(always)]
    pub(super) fn left_after(&self, draw: &Draw, value: usize) -> [f64; U] {
        let gone = self.counts.step * f64::from(draw.counts[value]);
        lanewise(|lane| self.left[value][lane] - gone)
    }

    /// The chance that the dealer has blackjack, given that a draw is gone.
    #[inline(always)]
    pub(super) fn blackjack_chance(&self, draw: &Draw) -> [f64; U] {
        let aces = self.left_after(draw, Value::ACE.index());
        let tens = self.left_after(draw, Value::TEN.index());
        let per_card = self.per_card(draw);
        lanewise(|lane| {
            (self.needs_ace[lane] * aces[lane] + self.needs_ten[lane] * tens[lane]) * per_card
        })
    }
}

/// `array::from_fn`, but certain to be inlined into code compiled for wider vectors.
#[inline(always)]
pub(super) fn lanewise<const U: usize>(value: impl Fn(usize) -> f64) -> [f64; U] {
    let mut values = [0.0; U];
    for (lane, slot) in values.iter_mut().enumerate() {
        *slot = value(lane);
    }
    values
}
