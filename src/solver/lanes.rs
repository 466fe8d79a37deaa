//! One shoe, as it looks from behind each of several views of the dealer.

use pulp::{Scalar, Simd};

use super::across::Across;
use super::counts::Counts;
use super::demand::Demand;
use super::draws::{Draw, MOST_POINTS};
use super::removed::Stock;
use super::showdowns::{DealerTable, Showdowns};
use super::stems::Threats;
use crate::cards::Value;
use crate::rules::{DealerView, Game};

/// One shoe with each lane's face-up cards taken out. The lanes all show as many cards.
#[derive(Clone, Copy)]
pub(super) struct Lanes<const U: usize> {
    pub views: [DealerView; U],
    /// With the face-up cards still in.
    pub counts: Counts,
    shown: u8,
    /// One over the cards left once 0, 1, 2... more are drawn.
    per_card: [f64; MOST_POINTS + 2],
    /// The count of each value, in each lane.
    pub left: [[f64; U]; Value::COUNT],
    /// 1 in the lanes where the dealer may have blackjack and shows an ace, or shows a ten.
    shows_ace: [f64; U],
    shows_ten: [f64; U],
    /// 1 in the lanes where a dealer blackjack is found only after play.
    pub exposed: [f64; U],
    /// Whether there is such a lane.
    pub is_exposed: bool,
    /// Of `counts`.
    pub stock: Stock,
}

impl<const U: usize> Lanes<U> {
    pub(super) fn new(game: &Game, counts: Counts, views: [DealerView; U]) -> Self {
        let mut left = counts.by_value.map(|count| [count; U]);
        for (lane, view) in views.iter().enumerate() {
            view.values().for_each(|value| left[value.index()][lane] -= counts.step);
        }
        let shows = |value| {
            views
                .map(|view| f64::from(view.may_be_blackjack() && view.values().any(|v| v == value)))
        };
        let shown = views[0].values().count() as u8;
        let exposed = views.map(|view| is_exposed(game, view));
        Self {
            views,
            counts,
            shown,
            per_card: per_card(&counts, shown),
            left,
            shows_ace: shows(Value::ACE),
            shows_ten: shows(Value::TEN),
            exposed: exposed.map(f64::from),
            is_exposed: exposed.contains(&true),
            stock: counts.stock(),
        }
    }

    #[must_use]
    pub(super) fn without(mut self, value: Value, cards: usize) -> Self {
        self.counts = self.counts.without(value, cards);
        self.stock = self.counts.stock();
        self.per_card = per_card(&self.counts, self.shown);
        self.left[value.index()]
            .iter_mut()
            .for_each(|left| *left -= self.counts.step * cards as f64);
        self
    }

    /// The cards that one lane has not seen.
    pub(super) fn unseen(&self, lane: usize) -> Counts {
        self.counts.without_each(self.views[lane].values())
    }

    /// How the dealer fares against each draw that has threats.
    pub(super) fn showdowns(&self, game: &Game, hands: &[Threats]) -> Showdowns<U> {
        let (demand, places) = Demand::of_one_plan(self.counts, hands);
        Showdowns::new(&DealerTable::meeting(&demand, game.dealer, &self.views), &places)
    }

    /// The chance that the next cards are those of a draw, in one given order.
    pub(super) fn chance_of(&self, draw: &Draw) -> [f64; U] {
        let mut chance = [self.per_card[..draw.cards.into()].iter().product(); U];
        for (left, copies) in self.left.iter().zip(draw.counts) {
            for taken in (0..copies).map(|taken| self.counts.step * f64::from(taken)) {
                chance = lanewise(|lane| chance[lane] * (left[lane] - taken).max(0.0));
            }
        }
        chance
    }

    /// One over the number of cards left after a draw.
    #[inline(always)]
    pub(super) fn per_card(&self, draw: &Draw) -> f64 {
        self.per_card[usize::from(draw.cards)]
    }

    /// The cards of one value left after a draw.
    #[inline(always)]
    pub(super) fn left_after<S: Simd>(&self, simd: S, draw: &Draw, value: usize) -> Across<S, U> {
        Across::of(simd, &self.left[value]) - self.counts.step * f64::from(draw.counts[value])
    }

    /// The chance that the dealer has blackjack, given that a draw is gone.
    pub(super) fn blackjack_chance(&self, draw: &Draw) -> [f64; U] {
        self.blackjack_chance_in(Scalar, draw).1
    }

    #[inline(always)]
    pub(super) fn blackjack_chance_in<S: Simd>(&self, simd: S, draw: &Draw) -> Across<S, U> {
        let aces = self.left_after(simd, draw, Value::ACE.index());
        let tens = self.left_after(simd, draw, Value::TEN.index());
        let (per_card, shows_ace) = (self.per_card(draw), Across::of(simd, &self.shows_ace));
        match self.shown {
            0 => aces * tens * (2.0 * per_card * self.per_card[usize::from(draw.cards) + 1]),
            1 => (shows_ace * tens).plus(Across::of(simd, &self.shows_ten), aces) * per_card,
            _ => shows_ace,
        }
    }
}

/// Whether a dealer who shows this may have a blackjack that is found only after play.
pub(super) fn is_exposed(game: &Game, view: DealerView) -> bool {
    view.may_be_blackjack() && !game.deal.peeks_under(view)
}

fn per_card<const N: usize>(counts: &Counts, shown: u8) -> [f64; N] {
    lanewise(|drawn| 1.0 / (counts.size - counts.step * f64::from(drawn as u8 + shown)).max(1.0))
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
