//! The list of rule fields, from which the full rules and a set of changes are both made.

use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use super::{BlackjackTakes, DoubleOn, PayTables, Peek, SplitBy, Surrender, Tie};
use crate::cards::Decks;
use crate::limits;
use crate::money::{Money, MoneyInput, Ratio, Rounding};
use crate::problem::{Code, Result};

/// How a given value takes the place of a base's.
pub(super) trait Overlay: Clone {
    fn overlay(&mut self, given: &Self) {
        self.clone_from(given);
    }
}

macro_rules! replaced_whole {
    ($($type:ty),*) => {$(impl Overlay for $type {})*};
}
replaced_whole!(
    bool,
    u8,
    Option<u8>,
    Option<Money>,
    Decks,
    Peek,
    BlackjackTakes,
    Ratio,
    DoubleOn,
    SplitBy,
    Surrender,
    Tie,
    Rounding
);

/// Tells a `null` that lifts a limit from a field that was left out.
fn given<'de, D: Deserializer<'de>, T: Deserialize<'de>>(field: D) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}

macro_rules! rule_fields {
    ($(
        #[doc = $doc:literal]
        $(#[$in_changes:meta])?
        $field:ident: $type:ident $(<$inner:ident>)? = $classic:expr,
    )*) => {
        /// A table's rules, with every field resolved. The default is `classic`.
        #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
        #[non_exhaustive]
        pub struct Rules {
            $(#[doc = $doc] pub $field: $type $(<$inner>)?,)*
        }

        impl Default for Rules {
            fn default() -> Self {
                Self { $($field: $classic,)* }
            }
        }

        /// Changes to a named rule set. A field left out keeps the base's value.
        #[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
        #[non_exhaustive]
        #[serde(deny_unknown_fields)]
        pub struct RuleChanges {
            /// The rule set to start from; `classic` if left out.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[schema(nullable = false)]
            pub base: Option<String>,
            $(
                #[doc = $doc]
                #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
                $(#[$in_changes])?
                pub $field: Option<$type $(<$inner>)?>,
            )*
        }

        impl Rules {
            /// The names of the fields.
            pub(crate) const FIELDS: &[&str] = &[$(stringify!($field)),*];

            /// These rules with `changes` made. Their `base` is not consulted.
            #[must_use]
            pub(crate) fn with(&self, changes: &RuleChanges) -> Self {
                let mut rules = self.clone();
                $(if let Some(value) = &changes.$field {
                    rules.$field.overlay(value);
                })*
                rules
            }

            /// The fields in which these rules differ from `base`.
            pub(crate) fn changes_from(&self, base: &Self) -> RuleChanges {
                RuleChanges {
                    base: None,
                    $($field: (self.$field != base.$field).then(|| self.$field.to_owned()),)*
                }
            }
        }
    };
}

rule_fields! {
    #[doc = "Decks in the shoe."]
    #[schema(nullable = false)]
    decks: Decks = Decks::Count(6),
    #[doc = "Whether the dealer draws on a soft 17."]
    #[schema(nullable = false)]
    dealer_hits_soft_17: bool = false,
    #[doc = "The up-cards under which a dealer blackjack ends the round before play."]
    #[schema(nullable = false)]
    peek: Peek = Peek::AceAndTen,
    #[doc = "What a dealer blackjack collects when it is found after play."]
    #[schema(nullable = false)]
    dealer_blackjack_takes: BlackjackTakes = BlackjackTakes::All,
    #[doc = "The odds paid on a two-card 21 in an unsplit hand."]
    #[schema(nullable = false)]
    blackjack_pays: Ratio = Ratio::new(3, 2),
    #[doc = "The totals that may be doubled."]
    #[schema(nullable = false)]
    double_on: DoubleOn = DoubleOn::Any,
    #[doc = "Whether a split hand may be doubled."]
    #[schema(nullable = false)]
    double_after_split: bool = true,
    #[doc = "Whether a hand of three or more cards may be doubled."]
    #[schema(nullable = false)]
    double_after_hit: bool = false,
    #[doc = "Whether a double may add less than the bet."]
    #[schema(nullable = false)]
    double_for_less: bool = true,
    #[doc = "The most hands that one box can split to, from 1 (no splitting) to 8."]
    #[schema(nullable = false, minimum = 1, maximum = 8)]
    max_hands: u8 = 4,
    #[doc = "What makes two cards a pair."]
    #[schema(nullable = false)]
    split_by: SplitBy = SplitBy::Value,
    #[doc = "Whether a split ace that draws an ace may be split again."]
    #[schema(nullable = false)]
    resplit_aces: bool = false,
    #[doc = "Whether a split ace may take more than one card."]
    #[schema(nullable = false)]
    hit_split_aces: bool = false,
    #[doc = "Whether a split ace may be doubled, where other split hands may."]
    #[schema(nullable = false)]
    double_split_aces: bool = false,
    #[doc = "When an unsplit hand may give up half its bet."]
    #[schema(nullable = false)]
    surrender: Surrender = Surrender::None,
    #[doc = "Where there is surrender, whether it is also offered late on any number of cards."]
    #[schema(nullable = false)]
    surrender_after_hit: bool = false,
    #[doc = "Whether five or more cards under 21 may take the stake plus half at once."]
    #[schema(nullable = false)]
    five_card_half_win: bool = false,
    #[doc = "The number of cards, from 5 to 10, that wins if the hand is not bust."]
    #[schema(value_type = Option<u8>, minimum = 5, maximum = 10)]
    charlie: Option<u8> = None,
    #[doc = "Whether a Charlie beats a dealer blackjack found after play."]
    #[schema(nullable = false)]
    charlie_beats_blackjack: bool = false,
    #[doc = "Whether insurance is offered against an ace."]
    #[schema(nullable = false)]
    insurance: bool = true,
    #[doc = "The odds paid on insurance."]
    #[schema(nullable = false)]
    insurance_pays: Ratio = Ratio::new(2, 1),
    #[doc = "Whether a blackjack may take 1:1 at once against an ace."]
    #[schema(nullable = false)]
    even_money: bool = true,
    #[doc = "Who wins blackjack against blackjack. A player's win is paid as a blackjack."]
    #[schema(nullable = false)]
    blackjack_tie: Tie = Tie::Push,
    #[doc = "Who wins when the totals are equal."]
    #[schema(nullable = false)]
    ties: Tie = Tie::Push,
    #[doc = "The least that a box's own bet may be."]
    #[schema(value_type = Option<MoneyInput>)]
    min_bet: Option<Money> = None,
    #[doc = "The most that a box's bet and the bets behind it may come to."]
    #[schema(value_type = Option<MoneyInput>)]
    max_bet: Option<Money> = None,
    #[doc = "How winnings at odds other than 1:1 are rounded."]
    #[schema(nullable = false)]
    rounding: Rounding = Rounding::default(),
    #[doc = "What the side bets pay. A line left out keeps its odds."]
    #[schema(nullable = false)]
    side_bets: PayTables = PayTables::standard(),
}

impl Rules {
    /// Refuses a value that is out of range.
    pub(super) fn check(&self) -> Result<()> {
        let refuse = |field: &str, range: &str| {
            let name = field.replace('/', " ");
            Err(Code::InvalidRules
                .because(format!("{name} must be {range}"))
                .under(&format!("/{field}")))
        };
        let is_stake =
            |amount: Option<Money>| amount.is_none_or(|amount| amount.as_stake().is_ok());
        if self.decks.count().is_some_and(|decks| !(1..=u16::from(limits::DECKS)).contains(&decks))
        {
            return refuse("decks", "1 to 16, or \"infinite\"");
        }
        if !(1..=limits::HANDS).contains(&usize::from(self.max_hands)) {
            return refuse("max_hands", "1 to 8");
        }
        if self.charlie.is_some_and(|cards| !(5..=10).contains(&cards)) {
            return refuse("charlie", "5 to 10, or null");
        }
        for (field, odds) in
            [("blackjack_pays", self.blackjack_pays), ("insurance_pays", self.insurance_pays)]
        {
            if odds.pays_nothing() {
                return refuse(field, "more than 0");
            }
        }
        let amounts = [
            ("min_bet", self.min_bet),
            ("max_bet", self.max_bet),
            ("rounding/unit", Some(self.rounding.unit)),
        ];
        if let Some((field, _)) = amounts.iter().find(|(_, amount)| !is_stake(*amount)) {
            return refuse(field, "above 0 and below 10^15");
        }
        match self.min_bet.zip(self.max_bet) {
            Some((least, most)) if least > most => {
                refuse("min_bet", &format!("at most max_bet, {most}"))
            }
            _ => Ok(()),
        }
    }

    /// These rules with every field that cannot change a strategy table at its default, so that
    /// tables are shared. Listing each field makes a new one a compile error until it is sorted.
    pub(crate) fn for_strategy(&self) -> Self {
        let Self {
            decks: _,
            dealer_hits_soft_17: _,
            peek: _,
            dealer_blackjack_takes: _,
            blackjack_pays: _,
            double_on: _,
            double_after_split: _,
            double_after_hit: _,
            max_hands: _,
            split_by: _,
            resplit_aces: _,
            hit_split_aces: _,
            double_split_aces: _,
            surrender: _,
            surrender_after_hit: _,
            five_card_half_win: _,
            charlie: _,
            charlie_beats_blackjack: _,
            blackjack_tie: _,
            ties: _,
            double_for_less,
            insurance,
            insurance_pays,
            even_money,
            min_bet,
            max_bet,
            rounding,
            side_bets,
        } = Self::default();
        Self {
            double_for_less,
            insurance,
            insurance_pays,
            even_money,
            min_bet,
            max_bet,
            rounding,
            side_bets,
            ..self.clone()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_is_keyed_on_play_and_not_on_money() {
        let play = Rules { max_hands: 2, ..Rules::default() };
        let money = r#"{"double_for_less": false, "insurance": false, "insurance_pays": 3, "even_money": false,
            "min_bet": 1, "max_bet": 9, "rounding": {"unit": 1}, "side_bets": {"buster": {"six_cards": 1}}}"#;
        assert_eq!(play.with(&serde_json::from_str(money).unwrap()).for_strategy(), play);
    }
}
