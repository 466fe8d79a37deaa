//! The house edge, and how the dealer's hands end.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::counting::count_fields;
use super::next_round::NextRound;
use super::{Cost, CountSystem, Engine, Request, Route, ShoeCounts};
use crate::cards::{CardNumbers, Cards, CardsInput, Value};
use crate::problem::Result;
use crate::rules::{DealerFinish, RuleSet, Rules, RulesSpec};
use crate::solver::{Caveat, DealerOdds};
use crate::sorting::map_of;
use crate::wire::is_default;

/// Asks for the odds of the next round.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct OddsRequest {
    /// The table's rules; `classic` if left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: RulesSpec,
    /// Cards gone from the shoe.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schema(value_type = CardsInput)]
    pub seen: Cards,
    /// Instead of `seen`: the cards left.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shoe: Option<ShoeCounts>,
    /// Instead of `seen`: a true count from -20 to 20.
    #[serde(default, skip_serializing_if = "is_default")]
    pub true_count: Option<f64>,
    /// Instead of `true_count`, with `decks_left`: the running count, from zero at the shuffle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub running_count: Option<f64>,
    /// The decks not yet dealt. Left out beside `true_count`, it is half of the shoe.
    #[serde(default, skip_serializing_if = "is_default")]
    pub decks_left: Option<f64>,
    /// What the count is kept in.
    #[serde(default, skip_serializing_if = "CountSystem::is_default")]
    pub system: CountSystem,
    /// What a card written as a number means.
    #[serde(default, skip_serializing_if = "is_default")]
    pub card_numbers: CardNumbers,
}

/// The odds of the next round. Edges are fractions of one seat's initial bet, positive for the house.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Odds {
    /// With best play and no insurance.
    pub house_edge: f64,
    /// With play by this shoe's chart.
    pub house_edge_basic: f64,
    /// The return to the player: 1 less `house_edge`.
    pub rtp: f64,
    /// For each first card in the shoe, face up or not, how the dealer's hand ends if it is played out.
    #[schema(value_type = BTreeMap<String, DealerTotals>)]
    pub dealer: BTreeMap<Value, DealerTotals>,
    /// False if anything is approximated.
    pub exact: bool,
    /// What is approximated, and why.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub caveat: Option<String>,
    /// The rules applied.
    #[schema(value_type = Rules)]
    pub rules: RuleSet,
}

/// The chance of each end to the dealer's hand, before any peek.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct DealerTotals {
    /// Standing on 17.
    #[serde(rename = "17")]
    pub seventeen: f64,
    /// Standing on 18.
    #[serde(rename = "18")]
    pub eighteen: f64,
    /// Standing on 19.
    #[serde(rename = "19")]
    pub nineteen: f64,
    /// Standing on 20.
    #[serde(rename = "20")]
    pub twenty: f64,
    /// 21 in three or more cards.
    #[serde(rename = "21")]
    pub twenty_one: f64,
    /// Blackjack.
    pub blackjack: f64,
    /// Over 21, a 22 included.
    pub bust: f64,
    /// Where a 22 pushes: the part of `bust` that is 22.
    #[serde(rename = "22", default, skip_serializing_if = "Option::is_none")]
    pub twenty_two: Option<f64>,
    /// Where the rules have one: a dealer's Charlie, whatever its total.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub charlie: Option<f64>,
}

impl From<&DealerOdds> for DealerTotals {
    fn from(odds: &DealerOdds) -> Self {
        let chance = |finish| odds.of(finish).unwrap_or_default();
        let standing = |points| chance(DealerFinish::Standing(points));
        Self {
            seventeen: standing(17),
            eighteen: standing(18),
            nineteen: standing(19),
            twenty: standing(20),
            twenty_one: standing(21),
            blackjack: chance(DealerFinish::Blackjack),
            bust: chance(DealerFinish::Bust) + chance(DealerFinish::TwentyTwo),
            twenty_two: odds.of(DealerFinish::TwentyTwo),
            charlie: odds.of(DealerFinish::Charlie),
        }
    }
}

/// The `caveat` field of an answer.
pub(super) fn caveat_text(caveat: Option<Caveat>) -> Option<String> {
    caveat.map(|caveat| caveat.reason().to_owned())
}

impl Request for OddsRequest {
    type Response = Odds;
    const PATH: &'static str = "/v1/odds";

    fn answer(&self, engine: &Engine) -> Result<Odds> {
        self.next_round(engine).map(Self::answer_from)
    }
}

impl OddsRequest {
    pub(super) fn next_round(&self, engine: &Engine) -> Result<NextRound> {
        NextRound::solve(engine, &self.rules, (&self.seen, self.shoe.as_ref()), count_fields!(self))
    }

    pub(super) fn answer_from(round: NextRound) -> Odds {
        let caveat = round.caveat();
        let NextRound { rules, solution, unseen, .. } = round;
        let ups = Value::ALL.into_iter().filter(|&up| unseen.chance(up) > 0.0);
        Odds {
            house_edge: solution.house_edge,
            house_edge_basic: solution.house_edge_basic,
            rtp: 1.0 - solution.house_edge,
            dealer: map_of(ups.map(|up| (up, (&solution.dealer[up.index()]).into()))),
            exact: caveat.is_none(),
            caveat,
            rules,
        }
    }
}

impl Route for OddsRequest {
    const NAME: &'static str = "odds";
    const SUMMARY: &'static str = "The house edge and the dealer's odds";
    const EXAMPLE: &'static str = r#"{"rules": "american", "seen": "5 5 6 K"}"#;

    fn cost(&self) -> Cost {
        Cost::Instant
    }
}
