//! How the house edge moves when one rule changes, or one card leaves the shoe.

use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use super::shoe::{next_shoe, shoe_field};
use super::{Cost, Engine, Request, Route, ShoeCounts};
use crate::cards::{CardNumbers, Cards, CardsInput, Value};
use crate::problem::{At, Result};
use crate::rules::{Game, RuleChanges, RuleSet, Rules, RulesSpec};
use crate::solver::{Counts, HouseEdge, Solution};
use crate::sorting::Arrange;
use crate::wire::is_default;

/// Asks what each single change of rule is worth.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct RuleEffectsRequest {
    /// The table's rules; `classic` if left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: RulesSpec,
}

/// What each single change of rule is worth, from a full shoe.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct RuleEffects {
    /// With the rules as they are.
    pub house_edge: f64,
    /// The best for the player first.
    pub effects: Vec<RuleEffect>,
    /// The rules applied.
    #[schema(value_type = Rules)]
    pub rules: RuleSet,
}

/// One change of rule.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct RuleEffect {
    /// The changed field, with any that its change implies.
    #[serde(deserialize_with = "known_changes")]
    pub rules: RuleChanges,
    /// The change in words.
    pub description: String,
    /// With the change.
    pub house_edge: f64,
    /// What it adds to the house edge.
    pub change: f64,
    /// False if either edge is approximated; the odds of those rules say why.
    pub exact: bool,
}

/// A newer server may change a rule that this client does not know; `description` still says it.
fn known_changes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<RuleChanges, D::Error> {
    let mut fields = serde_json::Map::deserialize(deserializer)?;
    fields.retain(|name, _| Rules::FIELDS.contains(&name.as_str()));
    serde_json::from_value(fields.into()).map_err(serde::de::Error::custom)
}

/// Asks what each card's removal is worth.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct RemovalEffectsRequest {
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
    /// What a card written as a number means.
    #[serde(default, skip_serializing_if = "is_default")]
    pub card_numbers: CardNumbers,
}

/// What the removal of one card of each value is worth.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct RemovalEffects {
    /// With the shoe as it is.
    pub house_edge: f64,
    /// One for each value that the shoe holds.
    pub effects: Vec<RemovalEffect>,
    /// The rules applied.
    #[schema(value_type = Rules)]
    pub rules: RuleSet,
}

/// The removal of one card.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct RemovalEffect {
    /// The card.
    pub card: Value,
    /// Without it, and with play changed to suit.
    pub house_edge: f64,
    /// What its removal adds to the house edge.
    pub change: f64,
    /// False if either edge is approximated; the odds of that shoe say why.
    pub exact: bool,
}

/// A neighbour's edge, its change from that of `base`, and whether both are exact.
fn compare(base: &Solution, other: HouseEdge) -> (f64, f64, bool) {
    (other.edge, other.edge - base.house_edge, base.caveat.or(other.caveat).is_none())
}

impl Request for RuleEffectsRequest {
    type Response = RuleEffects;
    const PATH: &'static str = "/v1/odds/rule-effects";

    fn answer(&self, engine: &Engine) -> Result<RuleEffects> {
        let rules = engine.rules(&self.rules)?;
        let base = engine.full_solution(&rules)?;
        let played = rules.for_strategy();
        let others = rules.variations().into_iter().filter(|other| other.for_strategy() != played);
        let others: Vec<Game> = others.map(Game::new).collect();
        let effects = others.iter().zip(HouseEdge::of_games(&others)?).map(|(other, edge)| {
            let (house_edge, change, exact) = compare(&base, edge);
            RuleEffect {
                rules: other.changes_from(&rules),
                description: other.differences_from(&rules),
                house_edge,
                change,
                exact,
            }
        });
        let mut effects: Vec<RuleEffect> = effects.collect();
        effects.arrange_by(|a, b| a.change.total_cmp(&b.change));
        Ok(RuleEffects { house_edge: base.house_edge, effects, rules })
    }
}

impl Route for RuleEffectsRequest {
    const NAME: &'static str = "rule_effects";
    const SUMMARY: &'static str = "The change of edge from each single change of rule";
    const EXAMPLE: &'static str = r#"{"rules": "classic"}"#;

    fn cost(&self) -> Cost {
        Cost::Long
    }
}

impl Request for RemovalEffectsRequest {
    type Response = RemovalEffects;
    const PATH: &'static str = "/v1/odds/removal-effects";

    fn answer(&self, engine: &Engine) -> Result<RemovalEffects> {
        let (rules, field) = (engine.rules(&self.rules)?, shoe_field(self.shoe.as_ref()));
        let unseen = next_shoe(rules.game(), &self.seen, self.shoe.as_ref())?;
        let base = engine.solution(&rules, &unseen).at(field)?;
        let is_held = |card: &Value| unseen.shoe.without(*card).is_some();
        let cards: Vec<Value> = Value::ALL.into_iter().filter(is_held).collect();
        let counts = Counts::of(&unseen.shoe);
        let edges =
            HouseEdge::without_each(rules.game(), counts, &unseen.pool, &cards).at(field)?;
        let effects = cards.into_iter().zip(edges).map(|(card, edge)| {
            let (house_edge, change, exact) = compare(&base, edge);
            RemovalEffect { card, house_edge, change, exact }
        });
        Ok(RemovalEffects { house_edge: base.house_edge, effects: effects.collect(), rules })
    }
}

impl Route for RemovalEffectsRequest {
    const NAME: &'static str = "removal_effects";
    const SUMMARY: &'static str = "The change of edge from removing one card of each value";
    const EXAMPLE: &'static str = r#"{"rules": "single-deck"}"#;

    fn cost(&self) -> Cost {
        Cost::Long
    }
}
