//! How a log is read: what a tester says about it, and what is worked out from the log itself.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::field::Field;
use crate::cards::CardNumbers;
use crate::input::{self, decode_text, parse_settings};
use crate::money::Money;
use crate::output::json_value;
use crate::problem::Result;
use crate::wire::is_default;

/// How to read a log, as a mapping file holds it. Whatever is left out is worked out from the log.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default)]
#[schema(as = AuditMapping)]
pub(crate) struct Mapping {
    /// What a column such as `win` or `payout` holds.
    #[serde(skip_serializing_if = "is_default")]
    pub amounts: Option<Basis>,
    /// Whether the log's amounts are in hundredths.
    #[serde(skip_serializing_if = "is_default")]
    pub cents: bool,
    /// The bet, for a log that has none.
    #[serde(skip_serializing_if = "is_default")]
    pub stake: Option<Money>,
    /// What a card written as a number means.
    #[serde(skip_serializing_if = "is_default")]
    pub card_numbers: Option<CardNumbers>,
    /// What the mark is in an amount such as `1,250`.
    #[serde(skip_serializing_if = "is_default")]
    pub decimal: Option<DecimalMark>,
    /// The sheet of a workbook.
    #[serde(skip_serializing_if = "is_default")]
    pub sheet: Option<String>,
    /// The path of the array of rounds in a JSON document; empty if the rounds are not wrapped.
    #[serde(skip_serializing_if = "is_default")]
    pub rounds: Option<String>,
    /// The path of the array of seats in a JSON round; empty if a round is one seat's.
    #[serde(skip_serializing_if = "is_default")]
    pub seats: Option<String>,
    /// What one row is.
    #[serde(skip_serializing_if = "is_default")]
    pub rows: Option<Rows>,
    /// Which hands may have doubled with nothing but the money to show it.
    #[serde(skip_serializing_if = "is_default")]
    pub unmarked_doubles: Option<Unmarked>,
    /// Which neighbouring rows with the same dealer's cards are seats at one deal.
    #[serde(skip_serializing_if = "is_default")]
    pub shared_dealer: Option<Sharing>,
    /// How the balances run.
    #[serde(skip_serializing_if = "is_default")]
    pub balances: Option<Balances>,
    /// The values of the `event` column that end a round.
    #[serde(skip_serializing_if = "is_default")]
    pub closing_events: Vec<String>,
    /// Those that do not. An event in neither list ends a round if it has a result.
    #[serde(skip_serializing_if = "is_default")]
    pub other_events: Vec<String>,
    /// The header or JSON path that holds each field; empty where the log does not have it.
    #[serde(skip_serializing_if = "is_default")]
    #[schema(value_type = BTreeMap<String, String>)]
    pub columns: BTreeMap<Field, String>,
}

impl Mapping {
    /// Reads the contents of a TOML or JSON file.
    pub(crate) fn from_file(bytes: &[u8]) -> Result<Self> {
        input::read(&parse_settings(&decode_text(bytes))?)
    }

    /// These settings, and `base`'s where these say nothing.
    #[must_use]
    pub(crate) fn over(self, mut base: Self) -> Self {
        let either = |own: Vec<String>, base| if own.is_empty() { base } else { own };
        base.columns.extend(self.columns);
        Self {
            amounts: self.amounts.or(base.amounts),
            cents: self.cents || base.cents,
            stake: self.stake.or(base.stake),
            card_numbers: self.card_numbers.or(base.card_numbers),
            decimal: self.decimal.or(base.decimal),
            sheet: self.sheet.or(base.sheet),
            rounds: self.rounds.or(base.rounds),
            seats: self.seats.or(base.seats),
            rows: self.rows.or(base.rows),
            unmarked_doubles: self.unmarked_doubles.or(base.unmarked_doubles),
            shared_dealer: self.shared_dealer.or(base.shared_dealer),
            balances: self.balances.or(base.balances),
            closing_events: either(self.closing_events, base.closing_events),
            other_events: either(self.other_events, base.other_events),
            columns: base.columns,
        }
    }

    /// The column of a field, unless it has none.
    pub(super) fn column(&self, field: Field) -> Option<&str> {
        self.columns.get(&field).map(String::as_str).filter(|name| !name.is_empty())
    }

    pub(super) fn numbers(&self) -> CardNumbers {
        self.card_numbers.unwrap_or_default()
    }

    pub(super) fn seats_path(&self) -> Option<&str> {
        self.seats.as_deref().filter(|path| !path.is_empty())
    }

    /// The contents of a TOML file. JSON's strings, flags and lists are TOML's too.
    pub(crate) fn to_toml(&self) -> String {
        let settings = json_value(self);
        let mut file = String::new();
        let mut write = |title: &str, table: &Value| {
            file += title;
            let plain = table.as_object().into_iter().flatten().filter(|(_, v)| !v.is_object());
            plain.for_each(|(name, value)| _ = writeln!(file, "{name} = {value}"));
        };
        write("", &settings);
        write("\n[columns]\n", &settings["columns"]);
        file.trim_start().replace('\u{7f}', "\\u007f")
    }
}

/// Whether an amount paid includes the stake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = AmountBasis)]
pub(crate) enum Basis {
    /// The player's gain, or as a negative amount the loss.
    Net,
    /// All that came back, the stake included.
    #[serde(alias = "returned")]
    Gross,
}

/// The mark between an amount's whole part and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum DecimalMark {
    /// As in 1,250.50.
    Point,
    /// As in 1.250,50.
    Comma,
}

/// What one row or line of a log is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = AuditRows)]
pub(crate) enum Rows {
    /// A whole round.
    #[default]
    Rounds,
    /// One hand, with its own payout. A split is several rows with one id.
    Hands,
    /// One hand, with the whole round's payout repeated.
    HandsPaidTogether,
    /// One step of a round. Each field's last value stands.
    Steps,
    /// One event. Those with no hand and no result end no round.
    Events,
}

/// Which hands may be taken as doubled because their money fits a double.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = AuditUnmarkedDoubles)]
pub(crate) enum Unmarked {
    /// None.
    #[default]
    None,
    /// Those whose last card could not have bust them.
    Usual,
    /// Any that the rules allow.
    Any,
}

/// Which neighbouring rows with the same dealer's cards are seats at one deal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = AuditSharedDealer)]
pub(crate) enum Sharing {
    /// None.
    Never,
    /// Those with one id, unless a row has the same player and hands as an earlier one.
    #[default]
    OtherHands,
    /// Those with one id.
    SameId,
    /// All of them.
    Always,
}

/// How a log's balances run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = AuditBalances)]
pub(crate) enum Balances {
    /// Each round starts from the balance on which the player's last one ended.
    #[default]
    Carried,
    /// The same, but `balance_before` is taken once the bet is placed.
    CarriedLessBet,
    /// Each round stands alone.
    Apart,
}
