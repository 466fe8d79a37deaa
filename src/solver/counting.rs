//! Card counting: tags, counts, and the shoe that a true count stands for.

use super::odds::Counts;
use crate::cards::{Decks, Shoe, Value};

/// What each value adds to the running count, ace first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tags(pub [f64; Value::COUNT]);

impl Tags {
    pub(crate) const HI_LO: Self = Self([-1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, -1.0]);
    pub(crate) const NAMED: [(&str, Self); 6] = [
        ("hi-lo", Self::HI_LO),
        ("ko", Self([-1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, -1.0])),
        ("hi-opt-1", Self([0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, -1.0])),
        ("hi-opt-2", Self([0.0, 1.0, 1.0, 2.0, 2.0, 1.0, 1.0, 0.0, 0.0, -2.0])),
        ("omega-2", Self([0.0, 1.0, 1.0, 2.0, 2.0, 2.0, 1.0, 0.0, -1.0, -2.0])),
        ("zen", Self([-1.0, 1.0, 1.0, 2.0, 2.0, 2.0, 1.0, 0.0, 0.0, -2.0])),
    ];

    /// The sum of the tags of some cards.
    pub(crate) fn sum(&self, counts: &[f64; Value::COUNT]) -> f64 {
        self.0.iter().zip(counts).map(|(tag, count)| tag * count).sum()
    }

    /// The tags less their mean, so that a full deck counts zero.
    #[must_use]
    pub(crate) fn balanced(&self) -> Self {
        let deck = one_deck();
        let mean = self.sum(&deck.by_value) / deck.size;
        Self(self.0.map(|tag| tag - mean))
    }

    /// The count for each deck left. The tags must be balanced.
    pub(crate) fn true_count(&self, unseen: &Counts) -> f64 {
        // Adding zero turns a negative zero into a plain one.
        -self.sum(&unseen.by_value) / unseen.decks().max(f64::MIN_POSITIVE) + 0.0
    }

    /// The count at which a representative shoe would run out of some value. The tags must be
    /// balanced.
    pub(crate) fn extreme_count(&self) -> f64 {
        let spread = Self(self.0.map(|tag| tag * tag)).sum(&one_deck().by_value);
        spread / self.0.iter().fold(0.0, |most, tag| tag.abs().max(most))
    }

    /// The likeliest unseen cards at a true count, halfway through the shoe but with at least a
    /// deck left. `pool` is the full shoe less the cards on the table. The tags must be balanced.
    pub(crate) fn representative_shoe(&self, pool: &Counts, true_count: f64) -> Counts {
        let deck = one_deck().size;
        let size = (pool.size / 2.0).max(deck.min(pool.size));
        let mean = self.sum(&pool.by_value) / pool.size;
        let variance = Self(self.0.map(|tag| (tag - mean).powi(2))).sum(&pool.by_value) / pool.size;
        let tilt = (-true_count / deck - mean) / variance;
        let by_value = Value::ALL.map(|value| {
            (size * pool.chance(value) * (1.0 + tilt * (self.0[value.index()] - mean))).max(0.0)
        });
        Counts { by_value, size: by_value.iter().sum(), step: pool.step, tens_of_rank: None }
    }
}

fn one_deck() -> Counts {
    Counts::of(&Shoe::full(Decks::Count(1)))
}

impl Counts {
    /// The size in decks.
    pub(crate) fn decks(&self) -> f64 {
        self.size / one_deck().size
    }
}
