//! Some cards, and the chance that they come next in one given order.

use std::hash::Hash;
use std::ops::Add;

use foldhash::fast::FixedState;
use smallvec::SmallVec;

use crate::cards::{Card, Pool, Rank, Suit, Value};
use crate::solver::Counts;
use crate::sorting::Arrange;

/// A map whose order is the same in every run, so that sums over it are too.
pub(super) type Map<K, V> = std::collections::HashMap<K, V, FixedState>;

pub(super) fn add_to<K: Eq + Hash>(sums: &mut Map<K, f64>, key: K, amount: f64) {
    *sums.entry(key).or_default() += amount;
}

/// Room for two whole hands of aces, or one and two cards from each other hand at the table.
const BITS: usize = 6;
const MOST_OF_A_VALUE: usize = 1 << BITS;
const MOST_CARDS: usize = 128;

/// How many cards there are of each value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Values(u64);

impl Values {
    pub(super) fn of(values: impl IntoIterator<Item = Value>) -> Self {
        values.into_iter().fold(Self::default(), Self::with)
    }

    #[inline]
    pub(super) fn with(self, value: Value) -> Self {
        Self(self.0 + (1 << (BITS * value.index())))
    }

    #[inline]
    pub(super) fn count(self, value: Value) -> usize {
        (self.0 >> (BITS * value.index())) as usize % MOST_OF_A_VALUE
    }

    #[inline]
    pub(super) fn cards(self) -> usize {
        Value::ALL.iter().map(|&value| self.count(value)).sum()
    }

    /// The highest card, and the rest.
    pub(super) fn split_highest(self) -> Option<(Value, Self)> {
        let highest = Value::ALL[self.0.checked_ilog2()? as usize / BITS];
        Some((highest, Self(self.0 - Self::of([highest]).0)))
    }
}

impl Add for Values {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

pub(super) type Known = SmallVec<[Card; 8]>;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Drawn {
    pub values: Values,
    /// Those among them whose rank, and perhaps suit, is given. The rest are any of their value.
    pub known: Known,
}

impl Drawn {
    pub(super) fn and(&self, other: &Self) -> Self {
        let mut known: Known = self.known.iter().chain(&other.known).copied().collect();
        known.arrange();
        Self { values: self.values + other.values, known }
    }
}

/// The cards that a round is dealt from. A chance is a ratio of falling factorials, each of whose
/// factors is kept over the number of cards so that neither side overflows.
pub(super) struct Supply<'a> {
    pub counts: Counts,
    pool: &'a Pool,
    /// The numerators: by value, then by the cards of it drawn.
    ways: [[f64; MOST_OF_A_VALUE]; Value::COUNT],
    /// One over the denominator, by the cards drawn.
    pub per_way: [f64; MOST_CARDS],
    /// Whatever has no more chance than this is left out.
    pub floor: f64,
}

fn products<const N: usize>(factor: impl Fn(f64) -> f64) -> [f64; N] {
    let mut product = 1.0;
    std::array::from_fn(|drawn| {
        let next = product * factor(drawn as f64);
        std::mem::replace(&mut product, next)
    })
}

impl<'a> Supply<'a> {
    pub(super) fn new(counts: Counts, pool: &'a Pool, floor: f64) -> Self {
        let Counts { by_value, size, step } = counts;
        let ways = by_value.map(|count| products(|drawn| (count - step * drawn).max(0.0) / size));
        let per_way = products(|drawn| size / (size - step * drawn).max(1.0));
        Self { counts, pool, ways, per_way, floor }
    }

    #[inline]
    pub(super) fn ways(&self, values: Values) -> f64 {
        Value::ALL.iter().map(|&value| self.ways[value.index()][values.count(value)]).product()
    }

    #[inline]
    pub(super) fn chance_of_values(&self, values: Values) -> f64 {
        self.ways(values) * self.per_way[values.cards()]
    }

    #[inline]
    pub(super) fn chance(&self, drawn: &Drawn) -> f64 {
        self.chance_of_values(drawn.values) * self.share(&drawn.known, &[])
    }

    /// The most that the chance can be once so many cards, and so many known ones, are gone.
    pub(super) fn chance_at_most(&self, drawn: &Drawn, cards: usize, known: usize) -> f64 {
        let per_way = self.per_way[cards + drawn.values.cards()] / self.per_way[cards];
        self.ways(drawn.values) * per_way * self.share_among(&drawn.known, &[], known)
    }

    /// The chance that cards of the right values are these, once those `earlier` are gone.
    #[inline]
    pub(super) fn share(&self, known: &[Card], earlier: &[Card]) -> f64 {
        if known.is_empty() { 1.0 } else { self.share_among(known, earlier, 0) }
    }

    /// `others` more cards are gone too, which are all taken to have been in the way.
    fn share_among(&self, known: &[Card], earlier: &[Card], others: usize) -> f64 {
        let (pool, step) = (self.pool, f64::from(!self.pool.pack.is_infinite()));
        let part = |(some, gone): (u16, usize), (all, all_gone): (u16, usize)| {
            let left = |count: u16, gone: usize| f64::from(count) - step * gone as f64;
            (left(some, gone) / left(all, all_gone + others).max(1.0)).clamp(0.0, 1.0)
        };
        let mut share = 1.0;
        for (place, &card) in known.iter().enumerate() {
            let (mut of_value, mut of_rank, mut same) = (0, 0, 0);
            for &other in earlier.iter().chain(&known[..place]) {
                of_value += usize::from(other.value() == card.value());
                of_rank += usize::from(other.rank == card.rank);
                same += usize::from(other == card);
            }
            let in_value = ranks_of(card.value()).iter().map(|&rank| pool.of_rank(rank)).sum();
            share *= part((pool.of_rank(card.rank), of_rank), (in_value, of_value));
            if let Some(suit) = card.suit {
                let in_rank = Suit::ALL.iter().map(|&suit| pool.of_card(card.rank, suit)).sum();
                share *= part((pool.of_card(card.rank, suit), same), (in_rank, of_rank));
            }
        }
        share
    }

    /// What a card of this value can turn out to be.
    pub(super) fn faces(&self, value: Value, with_suits: bool) -> Vec<Card> {
        let face = |(card, _): (Card, f64)| Card::new(card.rank, card.suit.filter(|_| with_suits));
        let mut faces: Vec<Card> = self.pool.shares(value, &[]).map(face).collect();
        faces.dedup();
        faces
    }
}

#[inline]
fn ranks_of(value: Value) -> &'static [Rank] {
    let end = if value == Value::TEN { Rank::ALL.len() } else { value.index() + 1 };
    &Rank::ALL[value.index()..end]
}
