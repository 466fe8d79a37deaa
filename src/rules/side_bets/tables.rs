//! The odds that rules give for the side bets.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use serde::de::{Error, IgnoredAny, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::bets::{Judged, SideBet};
use crate::money::Ratio;
use crate::rules::field_list::Overlay;
use crate::sorting::map_of;
use crate::wire;

/// Where each bet's lines start among all lines, and where the last bet's end.
const STARTS: [usize; SideBet::ALL.len() + 1] = {
    let (mut starts, mut bet) = ([0; SideBet::ALL.len() + 1], 0);
    while bet < SideBet::ALL.len() {
        starts[bet + 1] = starts[bet] + SideBet::ALL[bet].line_names().len();
        bet += 1;
    }
    starts
};
const LINES: usize = STARTS[SideBet::ALL.len()];

/// Every answer echoes these bets' odds. Clients of release 0.1.0 fail on the name of any other
/// bet, so those are echoed only where the rules give them.
const ALWAYS_LISTED: [SideBet; 4] =
    [SideBet::PerfectPairs, SideBet::TwentyOnePlusThree, SideBet::LuckyLadies, SideBet::Buster];

fn places(bet: SideBet) -> Range<usize> {
    STARTS.get(bet as usize + 1).map_or(0..0, |&end| STARTS[bet as usize]..end)
}

/// Odds for lines of the side bets. A line that it does not hold pays its usual odds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PayTables([Option<Ratio>; LINES]);

impl Default for PayTables {
    fn default() -> Self {
        Self([None; LINES])
    }
}

impl PayTables {
    pub(in crate::rules) fn standard() -> Self {
        let mut tables = Self::default();
        for bet in ALWAYS_LISTED {
            for (odds, line) in tables.0[places(bet)].iter_mut().zip(bet.lines()) {
                *odds = Some(line.usual_odds(false));
            }
        }
        tables
    }

    /// The odds held for one line, such as `same_suit`, unless they are 0. For the odds in force,
    /// held or usual, see [`Rules::side_bet_odds`](crate::rules::Rules::side_bet_odds).
    pub fn odds(&self, bet: SideBet, line: &str) -> Option<Ratio> {
        let place = bet.line_names().iter().position(|&name| name == line)?;
        self.given(bet)[place].filter(|odds| !odds.pays_nothing())
    }

    pub(super) fn given(&self, bet: SideBet) -> &[Option<Ratio>] {
        &self.0[places(bet)]
    }

    #[must_use]
    pub(super) fn with_line(mut self, bet: SideBet, line: usize, odds: Ratio) -> Self {
        self.0[places(bet)][line] = Some(odds);
        self
    }

    /// Each line that is held, in words.
    pub(in crate::rules) fn phrases(&self) -> impl Iterator<Item = String> {
        SideBet::ALL.into_iter().flat_map(|bet| {
            let lines = bet.line_names().iter().zip(self.given(bet));
            lines.filter_map(move |(line, odds)| match (*odds)? {
                odds if odds.pays_nothing() => Some(format!("{bet} does not pay for {line}")),
                odds => Some(format!("{bet} pays {odds} for {line}")),
            })
        })
    }
}

impl Overlay for PayTables {
    fn overlay(&mut self, given: &Self) {
        for (line, given) in self.0.iter_mut().zip(&given.0) {
            *line = given.or(*line);
        }
    }
}

impl Serialize for PayTables {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut tables = serializer.serialize_map(None)?;
        for bet in SideBet::ALL {
            let lines = bet.line_names().iter().zip(self.given(bet));
            let given = lines.filter_map(|(name, odds)| Some((name, (*odds)?)));
            let lines = map_of(given);
            if !lines.is_empty() {
                tables.serialize_entry(&bet, &lines)?;
            }
        }
        tables.end()
    }
}

impl<'de> Deserialize<'de> for PayTables {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("PayTables", SideBet::NAMES, TablesVisitor)
    }
}

struct TablesVisitor;

impl<'de> Visitor<'de> for TablesVisitor {
    type Value = PayTables;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("pay tables by side bet")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut given: A) -> Result<PayTables, A::Error> {
        let mut tables = PayTables::default();
        while let Some(bet) = given.next_key::<SideBet>()? {
            given.next_value_seed(LinesReader { bet, odds: &mut tables.0[places(bet)] })?;
        }
        Ok(tables)
    }
}

struct LinesReader<'a> {
    bet: SideBet,
    odds: &'a mut [Option<Ratio>],
}

impl<'de> serde::de::DeserializeSeed<'de> for LinesReader<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_struct("PayTable", self.bet.line_names(), self)
    }
}

impl<'de> Visitor<'de> for LinesReader<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("odds by line")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut given: A) -> Result<(), A::Error> {
        let lines = self.bet.line_names();
        while let Some(name) = given.next_key::<String>()? {
            let place = lines.iter().position(|&line| line == name);
            // A newer server may know more bets and lines. In a request, the reader refuses them.
            let Some(place) = place else {
                given.next_value::<IgnoredAny>()?;
                continue;
            };
            let odds: Ratio = given.next_value()?;
            let (won, staked) = odds.terms();
            if self.bet.judged() == Judged::EachWithUp && (won > 1000 || staked > 100) {
                return Err(A::Error::custom(format!(
                    "{}'s lines add up, so their odds may have terms up to 1000:100, not {odds}",
                    self.bet
                )));
            }
            if self.odds[place].replace(odds).is_some() {
                return Err(A::Error::duplicate_field(lines[place]));
            }
        }
        Ok(())
    }
}

fn table_schema(bet: SideBet) -> serde_json::Value {
    let odds = serde_json::json!({"$ref": "#/components/schemas/Ratio"});
    let lines: BTreeMap<_, _> = bet.line_names().iter().map(|&line| (line, &odds)).collect();
    serde_json::json!({"type": "object", "properties": lines})
}

wire::schema!(PayTables, {
    "type": "object",
    "description": "The odds on each line of each side bet. A line at 0 is not offered. Answers \
                    always list the first four bets, and of the others only the odds that were given.",
    "properties": BTreeMap::from(SideBet::ALL.map(|bet| (bet.as_str(), table_schema(bet))))
}, Ratio);
