//! Cards gone from a shoe, packed into one word.

use std::ops::Add;

use crate::cards::Value;

/// Each value has a field of five bits, and one above them to catch a borrow.
const FIELD_BITS: usize = 6;
const MOST_COPIES: u64 = 31;
const BORROW_BITS: u64 =
    ((1 << (FIELD_BITS * Value::COUNT)) - 1) / ((1 << FIELD_BITS) - 1) * (MOST_COPIES + 1);

/// How many cards of each value are gone: at most a hand and a few more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Removed(u64);

impl Removed {
    pub(super) fn of(values: impl IntoIterator<Item = Value>) -> Self {
        Self(values.into_iter().map(|value| 1 << (FIELD_BITS * value.index())).sum())
    }

    pub(super) fn from_counts(counts: [u8; Value::COUNT]) -> Self {
        Self(counts.iter().rev().fold(0, |word, &count| word << FIELD_BITS | u64::from(count)))
    }

    #[inline(always)]
    pub(super) fn count(self, value: Value) -> u8 {
        (self.0 >> (FIELD_BITS * value.index()) & MOST_COPIES) as u8
    }

    pub(super) fn lowest(self) -> Option<Value> {
        Value::ALL.get(self.0.trailing_zeros() as usize / FIELD_BITS).copied()
    }

    /// The cards from this place in `Value::ALL` on, and those before it.
    pub(super) fn parted_at(self, index: usize) -> [Self; 2] {
        let before = self.0 & ((1 << (FIELD_BITS * index)) - 1);
        [Self(self.0 - before), Self(before)]
    }

    /// It has such a card.
    #[must_use]
    pub(super) fn less_one(self, value: Value) -> Self {
        Self(self.0 - Self::of([value]).0)
    }

    #[inline(always)]
    #[must_use]
    pub(super) fn less_every(self, value: Value) -> Self {
        Self(self.0 & !(MOST_COPIES << (FIELD_BITS * value.index())))
    }
}

impl Add for Removed {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

/// The most cards of each value that a shoe can give. No round comes near `MOST_COPIES` with a
/// chance that a float could show beside 1.
#[derive(Clone, Copy)]
pub(super) struct Stock(u64);

impl Stock {
    pub(super) fn new(most: [u8; Value::COUNT]) -> Self {
        Self(Removed::from_counts(most.map(|most| most.min(MOST_COPIES as u8))).0 | BORROW_BITS)
    }

    /// `cards` has at most one more of any value than `MOST_COPIES`.
    #[inline(always)]
    pub(super) fn can_give(self, cards: Removed) -> bool {
        (self.0 - cards.0) & BORROW_BITS == BORROW_BITS
    }
}
