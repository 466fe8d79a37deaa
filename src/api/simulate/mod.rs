//! Simulation, for what exact enumeration does not reach: cut cards, other seats and bet ramps.

mod response;
mod strategy;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::response::{OutcomeShares, Simulation, SimulationErrors};
pub use self::strategy::{OwnChart, PlayingStrategy};
use super::{Cost, CountSystem, Engine, Request, Route};
use crate::limits;
use crate::problem::{At, Code, Result, at_most};
use crate::referee::check_player_count;
use crate::rules::{RuleSet, RulesSpec};
use crate::simulate::{Player, Simulator};
use crate::solver::Indices;
use crate::wire::is_default;

const MOST_RAMP_STEPS: usize = 64;
/// A hundred hours or so.
pub(super) const SESSION_ROUNDS: u64 = 10_000;

/// Asks for rounds to be played. Bets are in units, not money, so limits and rounding do not apply.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct SimulateRequest {
    /// The table's rules; `classic` if left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: RulesSpec,
    /// How many to deal. HTTP allows 50 million divided by `seats`, or a million of exact play.
    #[schema(minimum = 1)]
    pub rounds: u64,
    /// Any text. The same request with the same seed gets the same answer from one release.
    pub seed: String,
    /// The fraction of the shoe dealt before a shuffle; 0 shuffles before every round.
    #[schema(minimum = 0, maximum = 1)]
    pub penetration: f64,
    /// Players, who in Switch have two seats each. The last is measured, and the others follow the chart.
    #[schema(minimum = 1, maximum = 7)]
    pub seats: usize,
    /// How the measured seat plays.
    #[serde(skip_serializing_if = "is_default")]
    pub strategy: PlayingStrategy,
    /// The units bet from each true count up, such as `{"2": 4, "4": 8}`. Below the lowest it is
    /// 1; a bet of 0 leaves the round out.
    #[serde(skip_serializing_if = "is_default")]
    #[schema(value_type = BTreeMap<String, u32>)]
    pub bet_ramp: BTreeMap<i32, u32>,
    /// The counting system, for the ramp and for indices.
    #[serde(skip_serializing_if = "is_default")]
    pub system: CountSystem,
    /// In units, for the risk of ruin.
    #[schema(minimum = 1)]
    pub bankroll: u32,
    /// The rounds with a bet on them in a session, for its risk of ruin.
    #[serde(skip_serializing_if = "is_usual_session")]
    #[schema(minimum = 1)]
    pub session_rounds: u64,
}

/// An older server does not know the field.
fn is_usual_session(rounds: &u64) -> bool {
    *rounds == SESSION_ROUNDS
}

impl Default for SimulateRequest {
    fn default() -> Self {
        Self {
            rules: RulesSpec::default(),
            rounds: 1_000_000,
            seed: String::new(),
            penetration: 0.0,
            seats: 1,
            strategy: PlayingStrategy::default(),
            bet_ramp: BTreeMap::new(),
            system: CountSystem::default(),
            bankroll: 1000,
            session_rounds: SESSION_ROUNDS,
        }
    }
}

pub(super) fn require(holds: bool, field: &str, range: &str) -> Result<()> {
    let refusal = || Code::InvalidField.because(format!("{field} must be {range}")).at(field);
    holds.then_some(()).ok_or_else(refusal)
}

pub(super) fn check_sizes(seed: &str, bet_ramp: &BTreeMap<i32, u32>) -> Result<()> {
    at_most(limits::SEED_BYTES, seed.len(), "bytes in the seed").at("seed")?;
    at_most(MOST_RAMP_STEPS, bet_ramp.len(), "steps in the ramp").at("bet_ramp")
}

/// Refuses more rounds than a server plays, and names the command that has no limit.
pub(super) fn check_rounds(rounds: u64, most: u64, command: &str) -> Result<()> {
    let detail = || format!("too many rounds: the limit here is {most}, but `{command}` has none");
    (rounds <= most).then_some(()).ok_or_else(|| Code::TooLarge.because(detail()))
}

impl SimulateRequest {
    fn simulator(&self, engine: &Engine, rules: &RuleSet) -> Result<Simulator> {
        require(self.rounds > 0, "rounds", "at least 1")?;
        require(
            (0.0..=1.0).contains(&self.penetration),
            "penetration",
            "from 0 to 1, such as 0.75",
        )?;
        require(self.bankroll > 0, "bankroll", "at least 1 unit")?;
        require(self.session_rounds > 0, "session_rounds", "at least 1")?;
        check_player_count(self.seats).at("seats")?;
        check_sizes(&self.seed, &self.bet_ramp)?;
        let (game, counter) = (rules.game(), self.system.tags()?.balanced(rules.game().pack));
        let chart = &engine.full_solution(rules)?.chart;
        let mut simulator = Simulator::new(game, chart);
        (simulator.penetration, simulator.others, simulator.counter) =
            (self.penetration, self.seats - 1, counter);
        simulator.ramp = self.bet_ramp.iter().map(|(&count, &units)| (count, units)).collect();
        match &self.strategy {
            PlayingStrategy::Chart => {}
            PlayingStrategy::Exact => simulator.player = Player::Exact,
            PlayingStrategy::Indices => {
                simulator.player = Player::by_indices(Indices::compute(game, &counter, chart)?)
            }
            PlayingStrategy::Own(own) => {
                simulator.player = Player::Chart(own.laid_over(game, chart).at("strategy")?.into())
            }
        }
        Ok(simulator)
    }

    fn warning(&self, rules: &RuleSet) -> Option<String> {
        let why = match (rules.game().pack.is_infinite(), self.penetration) {
            (true, _) => "an infinite shoe never changes",
            (_, 0.0) => "with no `penetration` the shoe is shuffled before every round",
            _ => return None,
        };
        (!self.bet_ramp.is_empty()).then(|| {
            format!("`bet_ramp` bet the same every round, since {why}, and the count is always 0")
        })
    }

    /// As `answer`, telling `progress` how many more rounds are done, from any thread.
    pub fn answer_with_progress(
        &self,
        engine: &Engine,
        progress: impl Fn(u64) + Sync,
    ) -> Result<Simulation> {
        let rules = engine.rules(&self.rules)?;
        let sample = self.simulator(engine, &rules)?.run(self.rounds, &self.seed, &progress);
        let session = (self.bankroll, self.session_rounds);
        Ok(Simulation { warning: self.warning(&rules), ..Simulation::of(&sample, session, rules) })
    }
}

impl Request for SimulateRequest {
    type Response = Simulation;
    const PATH: &'static str = "/v1/simulate";

    fn answer(&self, engine: &Engine) -> Result<Simulation> {
        self.answer_with_progress(engine, |_| ())
    }
}

impl Route for SimulateRequest {
    const NAME: &'static str = "simulate";
    const SUMMARY: &'static str = "Simulate play with a cut card, other seats and a bet ramp";
    const EXAMPLE: &'static str = r#"{"rounds": 100000, "seed": "demo", "penetration": 0.75}"#;

    fn cost(&self) -> Cost {
        Cost::Long
    }

    fn check_service_limits(&self, _: &Engine) -> Result<()> {
        let most = match self.strategy {
            PlayingStrategy::Exact => limits::EXACT_ROUNDS,
            _ => limits::SIMULATED_ROUNDS / self.seats.clamp(1, limits::SEATS) as u64,
        };
        check_rounds(self.rounds, most, "pitboss simulate").at("rounds")
    }
}
