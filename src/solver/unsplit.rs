//! Every unsplit hand against every up-card, for one shoe.

use super::answer::{Answer, stated};
use super::charting::mean;
use super::draws::{DRAWS, hands_that_make};
use super::kernel::Job;
use super::odds::{Counts, Lanes};
use super::pass::{Pass, Strategy};
use super::plan::{Plan, Start};
use super::terms::Program;
use crate::cards::{Total, Value};
use crate::rules::{Action, Rules, Spot};

pub(super) const UPS: usize = Value::COUNT;
pub(super) type ByUp = [f64; UPS];

pub(super) struct Unsplit {
    pub rules: Rules,
    pub lanes: Lanes<UPS>,
    pub plan: Plan,
    showdowns: Vec<ByUp>,
    pub strategy: Strategy,
    /// Under the best strategy.
    pub excess: Vec<ByUp>,
}

/// The two-card hands, as the draw's number and its two values, the lower first.
pub(super) fn dealt_hands() -> impl Iterator<Item = (usize, [Value; 2])> {
    let draws = &**DRAWS;
    Value::ALL.into_iter().flat_map(move |low| {
        let first = &draws[usize::from(draws[0].next[low.index()])];
        Value::ALL[low.index()..]
            .iter()
            .map(move |&high| (first.next[high.index()].into(), [low, high]))
    })
}

impl Unsplit {
    pub(super) fn solve(rules: &Rules, counts: Counts) -> Self {
        let lanes = Lanes::new(rules, counts, Value::ALL);
        let plan = Plan::new(rules, Start::default(), &Value::ALL);
        let program = Program::get(rules, Value::ACE, &Value::ALL);
        let showdowns = Job { program, counts, hands: plan.hands(), depths: 1 }.run();
        let (strategy, excess) =
            Pass { plan: &plan, lanes: &lanes, showdowns: &showdowns, alone: [1.0; UPS] }
                .optimise();
        Self { rules: rules.clone(), lanes, plan, showdowns, strategy, excess }
    }

    pub(super) fn pass(&self) -> Pass<'_, UPS> {
        Pass { plan: &self.plan, lanes: &self.lanes, showdowns: &self.showdowns, alone: [1.0; UPS] }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.showdowns[..])
            + size_of_val(&self.excess[..])
            + size_of_val(&self.strategy[..])
            + size_of_val(&self.plan.nodes[..]) * 2
    }

    /// Where a draw stands at its first decision: a dealt hand has not yet seen the peek.
    pub(super) fn spot(&self, draw: usize, up: Value, pair: bool) -> Spot {
        let spot = self.plan.spot(&self.rules, self.plan.node(draw), up);
        Spot { pair, peeked: spot.peeked && spot.cards > 2, ..spot }
    }

    /// An action's value, with `later` as the excess of longer hands and `split` as a split's value.
    pub(super) fn value(
        &self,
        draw: usize,
        spot: &Spot,
        action: Action,
        later: &[ByUp],
        split: f64,
    ) -> f64 {
        let lane = spot.up.index();
        let joint = if action == Action::Split {
            split
        } else {
            self.pass().worth(draw, action, later)[lane]
        };
        stated(&self.rules, spot, action, joint, self.lanes.blackjack_chance(&DRAWS[draw])[lane])
    }

    /// The values of a draw's legal actions, with best play afterwards.
    pub(super) fn answer(&self, draw: usize, spot: &Spot, split: f64) -> Answer {
        Answer::of(&self.rules, spot, |action| self.value(draw, spot, action, &self.excess, split))
    }

    /// The chance of being dealt these two cards, given the up-card.
    pub(super) fn chance_dealt(&self, cards: [Value; 2], up: Value) -> f64 {
        self.lanes.counts.without(up, 1).chance_dealt(cards)
    }

    /// The mean values of the hands that stand for a bare total, if the shoe can make it.
    pub(super) fn total_answer(&self, total: Total, up: Value, peeked: bool) -> Option<Answer> {
        let pool = self.lanes.counts.without(up, 1);
        let weighed = |draw: usize| {
            let cards = &DRAWS[draw];
            let spot = Spot { peeked, ..self.spot(draw, up, false) };
            let blackjack =
                if peeked { self.lanes.blackjack_chance(cards)[up.index()] } else { 0.0 };
            let chance = cards.orders() * pool.chance_of(cards) * (1.0 - blackjack);
            (chance > 0.0).then(|| (chance, self.answer(draw, &spot, 0.0)))
        };
        hands_that_make(total)
            .find_map(|hands| mean(&hands.filter_map(weighed).collect::<Vec<_>>()))
    }
}
