//! The resplit tree in one lane.
//!
//! Cards are exchangeable, so every split hand may be dealt its second card first. What remains
//! is one hand's value with some further pair cards gone; a card known only to be no pair card is
//! "any card" less "a pair card", so it needs no pass of its own.

use std::sync::OnceLock;

use super::single_bet::Unborne;
use crate::limits;

/// The most further pair cards that a value can depend on, and one.
pub(super) const MOST_DEPTHS: usize = 2 * limits::HANDS - 2;
/// Hands may differ by how they begin: with the pair's first card, its second, or a later one.
pub(super) const KINDS: usize = 3;

/// Indexed by the further pair cards gone.
pub(super) type ByDepth = [f64; MOST_DEPTHS];

/// One kind of hand's values. They include the chance of dealing the pair cards that are gone.
#[derive(Clone, Copy, Default)]
pub(super) struct HandValues {
    /// Whatever its second card.
    any: ByDepth,
    /// Joint with a second card that is no pair card.
    unpaired: ByDepth,
}

impl HandValues {
    /// `value` gives, for a depth, the hand's value and its value with a pair card second.
    pub(super) fn new(chance: &ByDepth, depths: usize, value: impl Fn(usize) -> [f64; 2]) -> Self {
        let mut values = Self::default();
        for depth in 0..depths {
            let [any, paired] = value(depth);
            values.any[depth] = chance[depth] * any;
            values.unpaired[depth] = chance[depth] * any - chance[depth + 1] * paired;
        }
        values
    }
}

pub(super) struct Tree<'a> {
    /// Of dealing so many pair cards in a row.
    pub chance: &'a ByDepth,
    /// One for each kind, or just one if they are all alike.
    pub hands: &'a [HandValues],
    /// The chance of a blackjack found after play.
    pub at_risk: f64,
    pub unborne: Unborne,
}

impl Tree<'_> {
    /// The value of resplitting at every chance up to `limit` hands.
    pub(super) fn value(&self, limit: usize) -> f64 {
        let (weights, depths) = (Weights::up_to(limit), 2 * limit - 3);
        let weigh = |weights: &ByDepth, values: &ByDepth| -> f64 {
            weights[..depths].iter().zip(values).map(|(weight, value)| weight * value).sum()
        };
        let mut value = 0.0;
        for (weights, values) in weights.hands.iter().zip(self.hands.iter().cycle()) {
            value += weigh(&weights.any, &values.any) + weigh(&weights.unpaired, &values.unpaired);
        }
        if self.at_risk > 0.0 {
            let escapes =
                |hands: usize| self.unborne.of(hands) * weigh(&weights.boxes[hands], self.chance);
            value +=
                self.at_risk * ((2..=limit).map(escapes).sum::<f64>() - self.unborne.bet_exists());
        }
        value
    }

    /// The most that this value can move, if each pair card gone moves a hand's by 1.
    pub(super) fn leverage(&self, limit: usize) -> f64 {
        let (by_kind, kinds) = (&Weights::up_to(limit).hands, self.hands.len());
        let of = |kind: usize, depth: usize| {
            let alike = || by_kind[kind..].iter().step_by(kinds);
            let any: f64 = alike().map(|weights| weights.any[depth]).sum();
            let unpaired: f64 = alike().map(|weights| weights.unpaired[depth]).sum();
            (any + unpaired).abs() * self.chance[depth] + unpaired.abs() * self.chance[depth + 1]
        };
        let at = |depth| depth as f64 * (0..kinds).map(|kind| of(kind, depth)).sum::<f64>();
        (1..2 * limit - 3).map(at).sum()
    }
}

/// A tree's value is linear in those of its hands, with weights that depend only on its limit.
#[derive(Default)]
struct Weights {
    hands: [HandValues; KINDS],
    /// By the hands that the box ends with: what makes its chance from those of pair cards.
    boxes: [ByDepth; limits::HANDS + 1],
}

impl Weights {
    fn up_to(limit: usize) -> &'static Self {
        static ALL: [OnceLock<Weights>; limits::HANDS + 1] = [const { OnceLock::new() }; _];
        ALL[limit].get_or_init(|| {
            let mut weights = Self::default();
            weights.grow(limit, 2, 0, 1);
            weights
        })
    }

    /// Of the box's `hands`, `done` have drawn a second card that is no pair card. The pair's
    /// second card begins the hand at place `second`.
    fn grow(&mut self, limit: usize, hands: usize, done: usize, second: usize) {
        if hands < limit && done < hands {
            self.grow(limit, hands + 1, done, second + usize::from(done < second));
            return self.grow(limit, hands, done + 1, second);
        }
        let depth = hands - 2;
        add_with_unpaired(&mut self.boxes[hands][depth..], 1, done);
        let (first_done, second_done) = (usize::from(done > 0), usize::from(done > second));
        let by_kind = [(1, first_done), (1, second_done), (depth, done - first_done - second_done)];
        for (weights, (hands, of_them_done)) in self.hands.iter_mut().zip(by_kind) {
            add_with_unpaired(&mut weights.unpaired[depth..], of_them_done, done.saturating_sub(1));
            add_with_unpaired(&mut weights.any[depth..], hands - of_them_done, done);
        }
    }
}

/// Counts `by_depth[0]` so many `times`, joint with `cards` more cards none of which is a pair card.
fn add_with_unpaired(by_depth: &mut [f64], times: usize, cards: usize) {
    let mut coefficient = times as f64;
    for (pair_cards, weight) in by_depth.iter_mut().take(cards + 1).enumerate() {
        *weight += coefficient;
        coefficient = -coefficient * (cards - pair_cards) as f64 / (pair_cards + 1) as f64;
    }
}
