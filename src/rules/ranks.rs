//! A list of ranks, as rules give one.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::cards::{Card, Cards, Rank};
use crate::problem::{Code, Problem, Result};
use crate::sorting::Arrange;
use crate::wire;

/// Some ranks, in no order. It parses from text such as `"6 7 8"`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Ranks(Cards);

impl Ranks {
    /// The ranks from the ace up, each as often as it was given.
    pub fn iter(&self) -> impl Iterator<Item = Rank> {
        self.0.iter().map(|card| card.rank)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    fn of(cards: &[Card]) -> Result<Self> {
        match cards.iter().find(|card| card.suit.is_some()) {
            Some(card) => Err(Code::InvalidRules
                .because(format!("give ranks with no suit, such as 10 or K, not {card}"))),
            None => Ok(cards.iter().map(|card| card.rank).collect()),
        }
    }
}

impl FromIterator<Rank> for Ranks {
    fn from_iter<I: IntoIterator<Item = Rank>>(ranks: I) -> Self {
        let mut ranks: Vec<Rank> = ranks.into_iter().collect();
        ranks.arrange();
        Self(ranks.into_iter().map(|rank| Card::new(rank, None)).collect())
    }
}

impl FromStr for Ranks {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self> {
        Self::of(&text.parse::<Cards>()?)
    }
}

impl Display for Ranks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(Rank::symbol).collect::<Vec<_>>().join("-"))
    }
}

impl<'de> Deserialize<'de> for Ranks {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::of(&Cards::deserialize(deserializer)?).map_err(|p| D::Error::custom(p.detail()))
    }
}

wire::schema!(Ranks, {
    "type": "array",
    "description": "Ranks with no suit: A, 2 to 10, J, Q or K.",
    "items": {"type": "string"},
    "examples": [["10"]]
});
