//! The counter's plan: the best bets for a count, and what they win and risk.

mod page;
mod plays;
mod request;
mod response;
mod text;

use std::collections::BTreeMap;

use self::request::FURTHEST_COUNT;
pub use self::request::{PlanRequest, PlanStrategy};
pub use self::response::{Plan, PlanCount, PlanPlay};
use super::simulate::check_rounds;
use super::{Bankroll, Cost, Engine, Rendered, Request, Risk, Route};
use crate::cards::{Pool, Value};
use crate::limits;
use crate::problem::{At, Code, Result};
use crate::rules::{DealerView, Game};
use crate::simulate::{Census, Player, Ramp, Sample, Simulator, Survey};
use crate::solver::{Counter, Counts, HouseEdge, Indices, Solution};
use crate::sorting::map_of;

/// The fewest rounds from which a count's own figures are given, and a whole plan's.
const FEWEST_AT_A_COUNT: f64 = 100.0;
const FEWEST_BET_ON: f64 = 500.0;
/// SCORE is the win in 100 rounds from a bankroll of 10,000.
const SCORE_SCALE: f64 = 100.0 * 10_000.0;
const CAVEAT: &str = "the figures are simulated, the risks treat results as a Brownian motion, \
    and a play's gain is solved on typical shoes";

/// With the exact effect of removing one card of each value from the full shoe.
fn betting_correlation(game: &Game, full: &Solution, counter: &Counter) -> Result<f64> {
    let (shoe, pool) = (game.pack.shoe(), Pool::full(game.pack));
    let held: Vec<Value> = Value::ALL.into_iter().filter(|&v| shoe.without(v).is_some()).collect();
    let edges = HouseEdge::without_each(game, Counts::of(&shoe), &pool, &held).at("rules")?;
    let mut effects = [0.0; Value::COUNT];
    for (value, without) in held.into_iter().zip(edges) {
        effects[value.index()] = full.house_edge - without.edge;
    }
    Ok(counter.correlation(effects))
}

fn insurance_correlation(game: &Game, counter: &Counter) -> Option<f64> {
    game.may_insure(DealerView::Up(Value::ACE)).ok()?;
    Some(counter.correlation(Value::ALL.map(|value| -f64::from(value == Value::TEN))))
}

fn counts(sample: &Sample<Census>, ramp: &Ramp, survey: &Survey<'_>) -> Vec<PlanCount> {
    let rounds_at = |row: usize| move |census: &Census| census.0[row].rounds;
    let rows = sample.whole.counts().enumerate();
    let measured = rows.filter(|&(row, _)| rounds_at(row)(&sample.whole) >= FEWEST_AT_A_COUNT);
    let figures = measured.map(|(row, count)| PlanCount {
        count,
        frequency: sample.estimate(|census| rounds_at(row)(census) / census.rounds()),
        house_edge: sample.estimate(|census| -census.0[row].net / census.0[row].seats),
        standard_deviation: sample.estimate(|census| {
            let at = &census.0[row];
            (at.net_squared / at.rounds - (at.net / at.rounds).powi(2)).sqrt()
        }),
        bet: ramp.0[row],
        boxes: survey.boxes_at(count),
    });
    // There is no error for a count that only one group of shoes came to.
    figures.filter(|count| count.standard_deviation.error.is_finite()).collect()
}

/// The counts at which a ramp's bet changes.
fn steps(ramp: &Ramp, census: &Census) -> BTreeMap<i32, u32> {
    /// Below any count that tags can come to.
    const EVERY_COUNT: i32 = -9999;
    let counts = [EVERY_COUNT].into_iter().chain(census.counts().skip(1));
    let before = [&1].into_iter().chain(&ramp.0);
    let changes = counts.zip(&ramp.0).zip(before).filter(|((_, units), before)| units != before);
    map_of(changes.map(|((count, &units), _)| (count, units)))
}

impl PlanRequest {
    fn ramp(&self, census: &Census, rises: bool) -> Result<Ramp> {
        let own = |count| self.bet_ramp.range(..=count).next_back().map_or(1, |(_, &units)| units);
        let ramp = match self.bet_ramp.is_empty() {
            true => {
                Ramp::best(census, self.spread(), self.sit_out_below.unwrap_or(i32::MIN), rises)
            }
            false => Ramp(census.counts().map(own).collect()),
        };
        let bet_on = ramp.mean(census, |at, units| at.rounds * units.min(1.0)) * census.rounds();
        if bet_on < FEWEST_BET_ON {
            let detail = format!(
                "only {bet_on:.0} of the rounds simulated were bet on, which is too few to measure; sit out less, or simulate more"
            );
            return Err(Code::InvalidField.because(detail).at("sample"));
        }
        Ok(ramp)
    }

    /// As `answer`, telling `progress` how many more rounds of `sample` are done, from any thread.
    pub fn answer_with_progress(
        &self,
        engine: &Engine,
        progress: impl Fn(u64) + Sync,
    ) -> Result<Plan> {
        let rules = engine.rules(&self.rules)?;
        let game = rules.game();
        self.check(game)?;
        let (counter, full) =
            (self.system.tags()?.balanced(game.pack), engine.full_solution(&rules)?);
        let betting_correlation = betting_correlation(game, &full, &counter)?;
        let mut table = Simulator::new(game, &full.chart);
        (table.penetration, table.others, table.counter) = (self.penetration, self.others, counter);
        if self.strategy == PlanStrategy::Indices {
            table.player = Player::by_indices(Indices::compute(game, &counter, &full.chart)?);
        }
        let named = self.named_counts().map(|count| count.abs() + 1);
        let range = named.fold(counter.usual_range().ceil() as i32, i32::max).min(FURTHEST_COUNT);
        let boxes_from = self.boxes_from.unwrap_or(i32::MIN);
        let survey = Survey { table: &table, range, boxes: self.boxes, boxes_from };
        let sample = survey.run(self.sample, &self.seed, &progress);
        let ramp = self.ramp(&sample.whole, betting_correlation >= 0.0)?;

        let walks = sample.map(|census| ramp.walk(census));
        let bet = |census: &Census| ramp.mean(census, |at, units| units * at.seats);
        let win = walks.estimate(|walk| walk.mean);
        let deviation = walks.estimate(|walk| walk.variance.sqrt());
        let ratio =
            (win.value > 0.0).then(|| walks.estimate(|walk| walk.mean / walk.variance.sqrt()));
        let (hour, bets) = (f64::from(self.rounds_per_hour), || ramp.0.iter().copied());
        Ok(Plan {
            summary: self.summary([bets().min(), bets().max()].map(Option::unwrap_or_default)),
            counts: counts(&sample, &ramp, &survey),
            bet_ramp: steps(&ramp, &sample.whole),
            average_bet: sample.estimate(bet),
            house_edge: sample.estimate(|census| -ramp.walk(census).mean / bet(census)),
            win_per_round: win,
            standard_deviation: deviation,
            win_per_hour: win.times(hour),
            standard_deviation_per_hour: deviation.times(hour.sqrt()),
            score: ratio.map(|ratio| ratio.power(2).times(SCORE_SCALE)),
            n0: ratio.map(|ratio| ratio.power(-2)),
            risk: Risk::of(&walks, self.bankroll, self.rounds),
            bankroll: Bankroll::of(&walks, self.risk_of_ruin, self.rounds),
            betting_correlation,
            insurance_correlation: insurance_correlation(game, &counter),
            index_plays: (table.player.counting()).map_or_else(Vec::new, |by| {
                plays::ranked(&by.indices, &full.chart, &sample, &ramp)
            }),
            sample: sample.whole.rounds() as u64,
            exact: false,
            caveat: CAVEAT.to_owned(),
            rules,
        })
    }
}

impl Request for PlanRequest {
    type Response = Plan;
    const PATH: &'static str = "/v1/count/plan";

    fn answer(&self, engine: &Engine) -> Result<Plan> {
        self.answer_with_progress(engine, |_| ())
    }
}

impl Route for PlanRequest {
    const NAME: &'static str = "plan";
    const SUMMARY: &'static str = "A counter's best ramp, win rate, risk of ruin and index plays";
    const EXAMPLE: &'static str = r#"{"system": "hi-lo", "spread": 12, "sample": 10000}"#;

    fn cost(&self) -> Cost {
        Cost::Long
    }

    fn check_service_limits(&self, _: &Engine) -> Result<()> {
        let players = self.boxes.saturating_add(self.others).clamp(1, limits::SEATS);
        check_rounds(self.sample, limits::PLAN_ROUNDS / players as u64, "pitboss plan").at("sample")
    }

    fn render(&self, plan: &Plan) -> Result<Rendered> {
        self.format.render(plan, Plan::to_html)
    }
}
