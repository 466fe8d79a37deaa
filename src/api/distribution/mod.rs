//! The distribution of a round's result.

mod kept;
mod response;
mod sheet;
pub(crate) mod wording;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub(super) use self::kept::Distributions;
pub use self::response::{
    ActionFrequency, BonusFrequency, Distribution, NetChance, OutcomeFrequency, RoundChances,
};
use super::counting::{Counted, count_fields};
use super::next_round::NextRound;
use super::page::PageFormat;
use super::shoe::{Unseen, next_shoe};
use super::{Cost, CountSystem, Engine, Rendered, Request, Route, ShoeCounts, SideBetsRequest};
use crate::cards::{CardNumbers, Cards, CardsInput};
use crate::distribution::{self, Precision, Table};
use crate::problem::{Code, Result};
use crate::rules::{Bonus, RuleSet, RulesSpec};
use crate::wire::is_default;

/// The limits over HTTP.
const MOST_HANDS: u8 = 4;
const MOST_SUITED_CARDS: usize = 3;

const MANY_HANDS: &str = "where a round has three or more hands, they are taken to be independent \
    once the dealer's finish is given";
const SHORT_OF_CARDS: &str = "the cards could run out after a split";

/// Asks how the next round can end.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct DistributionRequest {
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
    /// `html` is a one-page sheet for a test lab. In Rust, call `Distribution::to_html` instead.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) format: PageFormat,
    /// What a card written as a number means.
    #[serde(default, skip_serializing_if = "is_default")]
    pub card_numbers: CardNumbers,
}

impl DistributionRequest {
    /// The steps that [`Self::answer_with_progress`] tells of, at the most.
    pub const STEPS: u64 = 1 << 40;

    /// As `answer`, telling `progress` how many more steps are done, from any thread.
    pub fn answer_with_progress(
        &self,
        engine: &Engine,
        progress: impl Fn(u64) + Sync,
    ) -> Result<Distribution> {
        let shoe = (&self.seen[..], self.shoe.as_ref());
        let round = NextRound::solve(engine, &self.rules, shoe, count_fields!(self))?;
        let (game, chart) = (round.rules.game(), &round.solution.chart);
        let left = next_shoe(game, shoe.0, shoe.1)?;
        let progress = |share: f64| progress((share * Self::STEPS as f64) as u64);
        let found = match round.counted {
            Some(_) => {
                let table = Table { game, chart, counts: round.unseen, pool: &left.pool };
                Arc::new(table.enumerate(Precision::Full, &progress))
            }
            None => engine.distributions.of((game, chart, &left), Precision::Full, &progress),
        };
        let mut answer = Distribution::new(&found, round);
        if self.shoe.is_none() && self.true_count.or(self.running_count).is_none() {
            let (rules, seen) = (self.rules.clone(), self.seen.clone());
            let request = SideBetsRequest { rules, seen, ..SideBetsRequest::default() };
            answer.side_bets = request.answer(engine)?.side_bets;
        }
        Ok(answer)
    }
}

impl Engine {
    /// A round from these cards, or from a full shoe, closely enough for its variance.
    pub(super) fn rough_distribution(
        &self,
        rules: &RuleSet,
        unseen: Option<Unseen>,
    ) -> Result<Arc<distribution::Distribution>> {
        let unseen = &unseen.unwrap_or_else(|| Unseen::full(rules.game().pack));
        let table = (rules.game(), &self.solution(rules, unseen)?.chart, unseen);
        Ok(self.distributions.of(table, Precision::Rough, &|_| ()))
    }
}

impl Distribution {
    fn new(found: &distribution::Distribution, round: NextRound) -> Self {
        let NextRound { rules, solution, unseen, counted, is_full } = round;
        let reasons = [
            (Counted::CAVEAT, f64::from(counted.is_some())),
            (SHORT_OF_CARDS, found.short_of_cards),
            (MANY_HANDS, found.many_hands),
        ];
        let caveats: Vec<&str> =
            reasons.iter().filter(|why| why.1 > 0.0).map(|why| why.0).collect();
        let chance = |holds: fn(&f64, &f64) -> bool| {
            found.nets.iter().filter(|net| holds(&net.0, &0.0)).fold(0.0, |sum, net| sum + net.1)
        };
        let bonus = |&(place, per_round): &(usize, f64)| {
            let line = &rules.bonuses[place];
            BonusFrequency { name: line.label(), pays: line.pays, per_round }
        };
        let (mean, variance, seats) = (found.mean(), found.variance(), rules.game().seats_each());
        Self {
            outcomes: (found.nets.iter())
                .map(|&(net, probability)| NetChance { net, probability })
                .collect(),
            mean,
            variance,
            standard_deviation: variance.sqrt(),
            seats: seats as u8,
            house_edge: 0.0 - mean / seats as f64,
            rtp: 1.0 + mean / seats as f64,
            rtp_best_play: solution.caveat.is_none().then(|| 1.0 - solution.house_edge),
            average_stake: found.stake,
            rounds: RoundChances {
                win: chance(f64::gt),
                push: chance(f64::eq),
                lose: chance(f64::lt),
            },
            hands_per_round: found.outcomes.iter().map(|outcome| outcome.1).sum(),
            hands: (found.outcomes.iter())
                .map(|&(outcome, per_round)| OutcomeFrequency { outcome, per_round })
                .collect(),
            busts_per_round: found.busts,
            actions: (found.actions.iter())
                .map(|&(action, per_round)| ActionFrequency { action, per_round })
                .collect(),
            bonuses: found.bonuses.iter().map(bonus).collect(),
            side_bets: Vec::new(),
            cards_left: (!is_full).then(|| unseen.size.round() as u16),
            exact: caveats.is_empty(),
            caveat: (!caveats.is_empty()).then(|| caveats.join("; ")),
            approximated: reasons.iter().map(|why| why.1).sum::<f64>().min(1.0),
            rules,
        }
    }

    /// The one-page sheet for a test lab: a self-contained page, to print.
    pub fn to_html(&self) -> String {
        sheet::write(self)
    }
}

impl Request for DistributionRequest {
    type Response = Distribution;
    const PATH: &'static str = "/v1/odds/distribution";

    fn answer(&self, engine: &Engine) -> Result<Distribution> {
        self.answer_with_progress(engine, |_| ())
    }
}

impl Route for DistributionRequest {
    const NAME: &'static str = "distribution";
    const SUMMARY: &'static str = "The distribution of a round's result, as JSON or a lab's sheet";
    const WORKING_BYTES: usize = 40 << 20;
    const EXAMPLE: &'static str = r#"{"rules": "pontoon"}"#;

    fn cost(&self) -> Cost {
        Cost::Long
    }

    /// Suits multiply the terms of a hand, and the work goes as their square.
    fn check_service_limits(&self, engine: &Engine) -> Result<()> {
        let rules = engine.rules(&self.rules)?;
        let (game, sees_suits) = (rules.game(), rules.game().patterns.see_suits());
        let is_long = |line: &Bonus| match &line.ranks {
            Some(ranks) => ranks.len() > MOST_SUITED_CARDS,
            None => line.suit.is_some() && line.blackjack != Some(true),
        };
        let refuse = |limit: String| {
            let detail = format!("{limit}, but `pitboss distribution` has no such limit");
            Err(Code::TooLarge.because(detail).at("rules"))
        };
        if (game.switch || sees_suits) && game.max_hands > MOST_HANDS {
            return refuse(format!(
                "in Switch or where suits pay, max_hands is at most {MOST_HANDS} here"
            ));
        }
        if sees_suits && (game.switch || game.max_hands > 1) && game.bonuses.iter().any(is_long) {
            return refuse(format!(
                "where suits pay and there can be two hands, a bonus on ranks or a suit is for \
                 at most {MOST_SUITED_CARDS} cards here"
            ));
        }
        Ok(())
    }

    fn render(&self, answer: &Distribution) -> Result<Rendered> {
        self.format.render(answer, Distribution::to_html)
    }
}
