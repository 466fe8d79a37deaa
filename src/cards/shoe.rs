//! What a shoe holds, and whether some cards could have come out of it.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Card, Rank, Suit, Value};
use crate::limits;
use crate::problem::{Code, Problem, Result, quoted};
use crate::wire::{self, Tag};

/// How many decks a full shoe holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Decks {
    /// From 1 to 16 decks.
    Count(u8),
    /// So many that dealing a card changes nothing.
    Infinite,
}

impl Decks {
    /// One deck, in the order from which shuffles start. Every count of cards derives from it.
    pub(crate) fn one_deck() -> impl Iterator<Item = Card> + Clone {
        Suit::ALL.into_iter().flat_map(|suit| Rank::ALL.map(|rank| Card::new(rank, Some(suit))))
    }

    pub(crate) fn count(self) -> Option<u16> {
        match self {
            Self::Count(decks) => Some(decks.into()),
            Self::Infinite => None,
        }
    }
}

impl FromStr for Decks {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self> {
        match wire::whole_digits(text).parse() {
            Ok(decks @ 1..=limits::DECKS) => Ok(Self::Count(decks)),
            _ if text.trim().eq_ignore_ascii_case("infinite") => Ok(Self::Infinite),
            _ => Err(Code::InvalidRules.because(format!(
                "decks is 1 to {} or \"infinite\", not {}",
                limits::DECKS,
                quoted(text)
            ))),
        }
    }
}

impl Display for Decks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(1) => f.write_str("1 deck"),
            Self::Count(decks) => write!(f, "{decks} decks"),
            Self::Infinite => f.write_str("infinite decks"),
        }
    }
}

impl Serialize for Decks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Count(decks) => serializer.serialize_u8(decks),
            Self::Infinite => serializer.serialize_str("infinite"),
        }
    }
}

impl<'de> Deserialize<'de> for Decks {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        wire::from_text(deserializer, Tag::DIGITS, "1 to 16, or \"infinite\"", str::parse)
    }
}

wire::schema!(Decks, {
    "description": "Decks in a full shoe.",
    "oneOf": [
        {"type": "integer", "minimum": 1, "maximum": limits::DECKS},
        {"type": "string", "enum": ["infinite"]}
    ]
});

/// Cards of each value in one deck.
static DECK_COUNTS: std::sync::LazyLock<[u16; Value::COUNT]> = std::sync::LazyLock::new(|| {
    Value::ALL.map(|value| Decks::one_deck().filter(|card| card.value() == value).count() as u16)
});

/// The unseen cards, counted by value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shoe {
    counts: [u16; Value::COUNT],
    /// The counts are then only proportions, which dealing leaves alone.
    infinite: bool,
}

impl Shoe {
    pub(crate) fn full(decks: Decks) -> Self {
        let counts = DECK_COUNTS.map(|count| count * decks.count().unwrap_or(1));
        Self { counts, infinite: decks == Decks::Infinite }
    }

    pub(crate) fn from_counts(counts: [u16; Value::COUNT]) -> Self {
        Self { counts, infinite: false }
    }

    pub(crate) fn counts(&self) -> [u16; Value::COUNT] {
        self.counts
    }

    pub(crate) fn count(&self, value: Value) -> u16 {
        self.counts[value.index()]
    }

    pub(crate) fn size(&self) -> u16 {
        self.counts.iter().sum()
    }

    pub(crate) fn is_infinite(&self) -> bool {
        self.infinite
    }

    /// The shoe with one such card dealt, if it holds one.
    pub(crate) fn without(mut self, value: Value) -> Option<Self> {
        let count = &mut self.counts[value.index()];
        *count = count.checked_sub(1)? + u16::from(self.infinite);
        Some(self)
    }
}

/// Counts cards as they appear, and refuses one that the shoe cannot hold.
#[derive(Clone, Debug)]
pub(crate) struct Tally {
    decks: Decks,
    by_card: [[u16; 4]; 13],
    by_rank: [u16; 13],
    left: Shoe,
}

impl Tally {
    pub(crate) fn new(decks: Decks) -> Self {
        Self { decks, by_card: [[0; 4]; 13], by_rank: [0; 13], left: Shoe::full(decks) }
    }

    /// The cards not yet counted.
    pub(crate) fn left(&self) -> Shoe {
        self.left
    }

    pub(crate) fn add_all(&mut self, cards: &[Card]) -> Result<()> {
        cards.iter().try_for_each(|&card| self.add(card))
    }

    pub(crate) fn add(&mut self, card: Card) -> Result<()> {
        let Some(decks) = self.decks.count() else { return Ok(()) };
        if let Some(suit) = card.suit {
            let copies = &mut self.by_card[card.rank as usize][suit as usize];
            *copies += 1;
            if *copies > decks {
                return Err(self.too_many(card, decks));
            }
        }
        if !card.is_bare_ten() {
            let in_shoe = decks * Suit::ALL.len() as u16;
            self.by_rank[card.rank as usize] += 1;
            if self.by_rank[card.rank as usize] > in_shoe {
                return Err(self.too_many(card.rank.symbol(), in_shoe));
            }
        }
        self.left = self.left.without(card.value()).ok_or_else(|| {
            self.too_many("ten-value cards", Shoe::full(self.decks).count(card.value()))
        })?;
        Ok(())
    }

    fn too_many(&self, what: impl Display, in_shoe: u16) -> Problem {
        let decks = self.decks;
        Code::ImpossibleCards
            .because(format!("too many of {what}: a shoe of {decks} holds only {in_shoe}"))
    }
}
