//! The counts and the money: in all, and for each table, day or player.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::limits;
use crate::money::Money;
use crate::sorting::Arrange;

/// The worst that is true of a round.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Class {
    #[default]
    Right,
    Inconsistent,
    Mismatched,
    Illegal,
    Unreadable,
}

/// One round's part in the counts.
#[derive(Clone, Copy, Default)]
pub(super) struct Counted {
    pub class: Class,
    pub overpaid: Money,
    pub underpaid: Money,
}

/// The rounds of one table, day or player.
#[derive(Clone, Debug, Default, Serialize, ToSchema)]
#[schema(as = AuditBreakdown)]
pub(crate) struct Part {
    /// What they have in the column: empty for a blank, and `(others)` past 10,000 values.
    pub value: String,
    pub rounds: u64,
    pub mismatched: u64,
    pub illegal: u64,
    pub unreadable: u64,
    pub inconsistent: u64,
    pub overpaid: Money,
    pub underpaid: Money,
    /// All that was staked in the legal rounds whose money is known.
    pub staked: Money,
    /// What the players gained in those, as the game paid them.
    pub net: Money,
    /// As the whole report's `return.observed`.
    #[serde(rename = "return", skip_serializing_if = "Option::is_none")]
    pub returns: Option<f64>,
    #[serde(skip)]
    gains: (u64, f64),
}

impl Part {
    pub(super) fn count(&mut self, round: Counted) {
        self.rounds += 1;
        match round.class {
            Class::Right => return,
            Class::Inconsistent => self.inconsistent += 1,
            Class::Mismatched => self.mismatched += 1,
            Class::Illegal => self.illegal += 1,
            Class::Unreadable => self.unreadable += 1,
        }
        self.overpaid += round.overpaid;
        self.underpaid += round.underpaid;
    }

    pub(super) fn add_gain(&mut self, gain: f64) {
        self.gains = (self.gains.0 + 1, self.gains.1 + gain);
        self.returns = Some(1.0 + self.gains.1 / self.gains.0 as f64);
    }
}

#[derive(Default)]
pub(super) struct Breakdown(BTreeMap<String, Part>);

impl Breakdown {
    pub(super) fn part(&mut self, value: &str) -> &mut Part {
        let has_room = self.0.len() < limits::GROUPS || self.0.contains_key(value);
        let value = if has_room { value } else { "(others)" };
        self.0
            .entry(value.to_owned())
            .or_insert_with(|| Part { value: value.to_owned(), ..Part::default() })
    }

    /// In order of value, numbers by their size.
    pub(super) fn finish(self) -> Vec<Part> {
        let mut parts: Vec<Part> = self.0.into_values().collect();
        parts.arrange_by_key(|part| part.value.parse::<i64>().map_or((1, 0), |number| (0, number)));
        parts
    }
}
