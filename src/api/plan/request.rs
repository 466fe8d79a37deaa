//! What a counter's plan is asked for.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::api::simulate::{SESSION_ROUNDS, check_sizes, require};
use crate::api::{CountSystem, PageFormat};
use crate::limits;
use crate::problem::{At, Code, Result, at_most};
use crate::rules::{Game, RulesSpec};
use crate::wire::is_default;

const USUAL_SPREAD: u32 = 12;
const MOST_SPREAD: u32 = 1000;
const MOST_BOXES: usize = 3;
const FEWEST_SAMPLED: u64 = 10_000;
/// Counts are told apart only short of this, either way.
pub(super) const FURTHEST_COUNT: i32 = 40;

/// Asks how to bet on a count, and what that wins and risks. Amounts are in units, not money.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct PlanRequest {
    /// The table's rules; `classic` if left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: RulesSpec,
    /// The counting system.
    #[serde(skip_serializing_if = "is_default")]
    pub system: CountSystem,
    /// The fraction of the shoe dealt before a shuffle.
    #[schema(exclusive_minimum = 0, maximum = 1)]
    pub penetration: f64,
    /// The top bet, where the least is 1; 12 if left out.
    #[serde(skip_serializing_if = "is_default")]
    #[schema(minimum = 1, maximum = 1000)]
    pub spread: Option<u32>,
    /// The true count below which nothing is bet.
    #[serde(skip_serializing_if = "is_default")]
    #[schema(minimum = -39, maximum = 39)]
    pub sit_out_below: Option<i32>,
    /// Instead of `spread` and `sit_out_below`: your own units from each true count up, such as
    /// `{"2": 4, "4": 8}`. Below the lowest it is 1.
    #[serde(skip_serializing_if = "is_default")]
    #[schema(value_type = BTreeMap<String, u32>)]
    pub bet_ramp: BTreeMap<i32, u32>,
    /// How the hands are played.
    #[serde(skip_serializing_if = "is_default")]
    pub strategy: PlanStrategy,
    /// The boxes played, each with the ramp's bet. In Switch a box is a pair of seats.
    #[schema(minimum = 1, maximum = 3)]
    pub boxes: usize,
    /// The true count below which only one box is played.
    #[serde(skip_serializing_if = "is_default")]
    #[schema(minimum = -39, maximum = 39)]
    pub boxes_from: Option<i32>,
    /// Other players, who go first and follow the chart.
    #[schema(maximum = 6)]
    pub others: usize,
    /// In units: the bankroll whose risk is wanted.
    #[schema(minimum = 1)]
    pub bankroll: u32,
    /// The risk whose bankroll is wanted.
    #[schema(exclusive_minimum = 0, exclusive_maximum = 1)]
    pub risk_of_ruin: f64,
    /// The length of a session, for both.
    #[schema(minimum = 1)]
    pub rounds: u64,
    /// Rounds dealt in an hour.
    #[schema(minimum = 1)]
    pub rounds_per_hour: u32,
    /// The rounds to simulate. HTTP allows 20 million divided by `boxes` plus `others`.
    #[schema(minimum = 10000)]
    pub sample: u64,
    /// Any text. The same request with the same seed gets the same answer from one release.
    pub seed: String,
    /// The form that the plan is written in. In Rust, call `Plan::to_html` instead.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) format: PageFormat,
}

/// How a counter plays the hands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PlanStrategy {
    /// By every index play of the system, rounded to a whole count.
    #[default]
    Indices,
    /// By the chart, never insuring.
    Chart,
}

impl Default for PlanRequest {
    fn default() -> Self {
        Self {
            rules: RulesSpec::default(),
            system: CountSystem::default(),
            penetration: 0.75,
            spread: None,
            sit_out_below: None,
            bet_ramp: BTreeMap::new(),
            strategy: PlanStrategy::default(),
            boxes: 1,
            boxes_from: None,
            others: 0,
            bankroll: 1000,
            risk_of_ruin: 0.05,
            rounds: SESSION_ROUNDS,
            rounds_per_hour: 100,
            sample: 2_000_000,
            seed: String::new(),
            format: PageFormat::default(),
        }
    }
}

impl PlanRequest {
    pub(super) fn spread(&self) -> u32 {
        self.spread.unwrap_or(USUAL_SPREAD)
    }

    /// The counts at which the request itself changes something. A ramp may begin far below them all.
    pub(super) fn named_counts(&self) -> impl Iterator<Item = i32> {
        let steps = self.bet_ramp.keys().copied().filter(|&count| count > -FURTHEST_COUNT);
        steps.chain(self.sit_out_below).chain(self.boxes_from)
    }

    pub(super) fn check(&self, game: &Game) -> Result<()> {
        let refuse = |field: &str, detail: &str| Err(Code::InvalidField.because(detail).at(field));
        if game.pack.is_infinite() {
            return refuse("rules", "an infinite shoe never changes, so there is nothing to count");
        }
        let is_dealt = self.penetration > 0.0 && self.penetration <= 1.0;
        require(is_dealt, "penetration", "above 0 and at most 1, such as 0.75")?;
        let spreads = format!("from 1 to {MOST_SPREAD}");
        require((1..=MOST_SPREAD).contains(&self.spread()), "spread", &spreads)?;
        require(
            (1..=MOST_BOXES).contains(&self.boxes),
            "boxes",
            &format!("from 1 to {MOST_BOXES}"),
        )?;
        let players = self.others.saturating_add(self.boxes);
        at_most(limits::SEATS, players, "boxes and other players").at("others")?;
        require(self.bankroll > 0, "bankroll", "at least 1 unit")?;
        let is_a_chance = self.risk_of_ruin > 0.0 && self.risk_of_ruin < 1.0;
        require(is_a_chance, "risk_of_ruin", "between 0 and 1, such as 0.05")?;
        require(self.rounds > 0, "rounds", "at least 1")?;
        require(self.rounds_per_hour > 0, "rounds_per_hour", "at least 1")?;
        require(self.sample >= FEWEST_SAMPLED, "sample", &format!("at least {FEWEST_SAMPLED}"))?;
        check_sizes(&self.seed, &self.bet_ramp)?;
        let most = FURTHEST_COUNT - 1;
        for (field, count) in
            [("sit_out_below", self.sit_out_below), ("boxes_from", self.boxes_from)]
        {
            let is_near = count.is_none_or(|count| (-most..=most).contains(&count));
            require(is_near, field, &format!("a true count from -{most} to {most}"))?;
        }
        if let Some((count, _)) = self.bet_ramp.range(FURTHEST_COUNT..).next() {
            let detail = format!("a step is at a true count of at most {most}");
            return refuse(&count.to_string(), &detail).at("bet_ramp");
        }
        if !self.bet_ramp.is_empty() && (self.spread.is_some() || self.sit_out_below.is_some()) {
            return refuse(
                "bet_ramp",
                "give `bet_ramp`, or `spread` and `sit_out_below`, not both",
            );
        }
        if self.boxes_from.is_some() && self.boxes == 1 {
            return refuse("boxes_from", "`boxes_from` goes with two `boxes` or more");
        }
        Ok(())
    }

    /// What was asked for, in words, given the least and the most that is bet.
    pub(super) fn summary(&self, [least, most]: [u32; 2]) -> String {
        let mut parts = vec![
            format!(
                "{} {}",
                self.system,
                match self.strategy {
                    PlanStrategy::Indices => "with index plays",
                    PlanStrategy::Chart => "for betting only",
                }
            ),
            format!("{:.0}% dealt", self.penetration * 100.0),
            if least == most {
                format!("flat bets of {most}")
            } else {
                format!("bets of {least} to {most} units")
            },
        ];
        let from = self.boxes_from.map_or(String::new(), |count| format!(" from {count:+}"));
        parts.extend((self.boxes > 1).then(|| format!("{} boxes{from}", self.boxes)));
        parts.extend((self.others > 0).then(|| format!("{} more at the table", self.others)));
        parts.push(format!("{} rounds an hour", self.rounds_per_hour));
        parts.join(", ")
    }
}
