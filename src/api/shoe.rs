//! The unseen cards, from a request's `seen` or `shoe`.

use std::fmt;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::cards::{Card, Decks, Rank, Shoe, Tally, Value};
use crate::limits;
use crate::problem::{At, Code, Result};
use crate::rules::Rules;
use crate::wire;

/// Unseen cards, counted by value. The pictures count with the tens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ShoeCounts([u32; Value::COUNT]);

impl ShoeCounts {
    /// These counts with `count` more cards of a rank.
    #[must_use]
    pub fn with(mut self, rank: Rank, count: u32) -> Self {
        let own = &mut self.0[rank.value().index()];
        *own = own.saturating_add(count);
        self
    }

    fn shoe(&self) -> Result<Shoe> {
        let most = Shoe::full(Decks::Count(limits::DECKS)).size();
        let size: u64 = self.0.iter().copied().map(u64::from).sum();
        if size > most.into() {
            return Err(Code::InvalidField
                .because(format!("a shoe holds at most {most} cards, not {size}")));
        }
        Ok(Shoe::from_counts(self.0.map(|count| count as u16)))
    }
}

impl Serialize for ShoeCounts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Value::ALL.into_iter().zip(self.0))
    }
}

impl<'de> Deserialize<'de> for ShoeCounts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(CountsVisitor)
    }
}

struct CountsVisitor;

impl<'de> Visitor<'de> for CountsVisitor {
    type Value = ShoeCounts;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("counts by rank, such as {\"A\": 20, \"10\": 90}")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut given: A) -> Result<ShoeCounts, A::Error> {
        let (mut counts, mut ranks) = (ShoeCounts::default(), Vec::new());
        while let Some(card) = given.next_key::<Card>()? {
            if ranks.contains(&card) {
                return Err(A::Error::custom(format!("the count of {card} is given twice")));
            }
            ranks.push(card);
            counts = counts.with(card.rank, given.next_value()?);
        }
        Ok(counts)
    }
}

wire::schema!(ShoeCounts, {
    "type": "object",
    "description": "The unseen cards as counts by rank. A rank left out is zero.",
    "additionalProperties": {"type": "integer", "minimum": 0},
    "examples": [{"A": 20, "2": 24, "3": 24, "4": 22, "5": 18, "6": 21, "7": 24, "8": 23, "9": 24, "10": 90}]
});

/// The cards left: `shoe` if it is given, and otherwise what `tally` leaves once `seen` is gone.
pub(super) fn unseen(mut tally: Tally, seen: &[Card], shoe: Option<&ShoeCounts>) -> Result<Shoe> {
    match shoe {
        Some(_) if !seen.is_empty() => {
            Err(Code::InvalidField.because("give `seen` or `shoe`, not both").at("shoe"))
        }
        Some(counts) => counts.shoe().at("shoe"),
        None => tally.add_all(seen).at("seen").map(|()| tally.left()),
    }
}

/// The field that describes the shoe, for the pointer of a problem with it.
pub(super) fn shoe_field(shoe: Option<&ShoeCounts>) -> &'static str {
    if shoe.is_some() { "shoe" } else { "seen" }
}

/// The shoe that the next round is dealt from.
pub(super) fn next_shoe(rules: &Rules, seen: &[Card], shoe: Option<&ShoeCounts>) -> Result<Shoe> {
    unseen(Tally::new(rules.decks), seen, shoe)
}
