//! Every unsplit hand against a run of the dealer's views, for one shoe.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::answer::{Answer, Choice, Worth};
use super::counts::Counts;
use super::deals::Deal;
use super::draws::{DRAWS, Draw};
use super::lanes::{Lanes, lanewise};
use super::nodes::{MOST_BRANCHES, in_lane};
use super::pass::{Later, Pass};
use super::plan::{Plan, Root, Seed};
use super::policy::Policy;
use super::showdowns::Showdowns;
use super::stating::Stating;
use crate::cards::{Card, Pool, Value};
use crate::money::Money;
use crate::rules::{DealerView, Effect, Game, Raise, Split, Spot};

/// A sheet before it has a shoe.
pub(super) struct Layout<'a, const U: usize> {
    pub game: &'a Game,
    pub views: [DealerView; U],
    /// The lanes before this one repeat views of an earlier layout.
    pub first_lane: usize,
    /// Its roots are the deals, a switched ace and ten, and then any hands on a token.
    pub plan: Arc<Plan>,
}

impl<'a, const U: usize> Layout<'a, U> {
    /// As many as it takes to hold all these views, which are a run of the game's.
    pub(super) fn all(
        game: &'a Game,
        all_views: &[DealerView],
        pool: &Pool,
        deals: &[Deal],
        like: Option<&Arc<Plan>>,
    ) -> Vec<Self> {
        let root = |cards: [Card; 2], drawn_from, like, free| Root {
            cards: cards[..].into(),
            drawn_from,
            like,
            raise: Raise { free, ..Raise::default() },
        };
        let dealt = Spot::default();
        let mut roots: Vec<Root> =
            deals.iter().map(|d| root(d.cards, Some(0), dealt, false)).collect();
        let natural = [Value::ACE, Value::TEN].map(Value::card);
        roots.push(root(natural, None, Spot { switched: game.switch, ..dealt }, false));
        // The chart's table for a token is for any hand but a split ace.
        if let Some(pair) = Value::PRINTED.into_iter().find(|&pair| game.is_free_split(pair)) {
            let split = Spot { split: Split::of(pair, 2), ..dealt };
            roots.extend(
                Value::pairs().map(|values| root(values.map(Value::card), None, split, true)),
            );
        }
        let layout = |wanted: usize| {
            let first = wanted.min(all_views.len() - U);
            let views = std::array::from_fn(|lane| all_views[first + lane]);
            let seed =
                Seed { game, views: &views, pool, base: &[], bet: Money::ONE, other_double: None };
            Self {
                game,
                views,
                first_lane: wanted - first,
                plan: Plan::shared(&seed, &roots, like),
            }
        };
        (0..all_views.len()).step_by(U).map(layout).collect()
    }
}

/// The joint value of each of one state's branches.
pub(super) type BranchValues<const U: usize> = ArrayVec<[f64; U], MOST_BRANCHES>;

pub(super) struct Sheet<'a, const U: usize> {
    pub layout: &'a Layout<'a, U>,
    pub lanes: Lanes<U>,
    showdowns: Showdowns<U>,
    pub policy: Policy,
    /// Under the best policy.
    pub excess: Vec<[f64; U]>,
}

impl<'a, const U: usize> Sheet<'a, U> {
    pub(super) fn solve(layout: &'a Layout<'a, U>, counts: Counts) -> Self {
        let lanes = Lanes::new(layout.game, counts, layout.views);
        Self::against(layout, lanes, lanes.showdowns(layout.game, &layout.plan.threats))
    }

    /// With the dealer's chances already known.
    pub(super) fn against(
        layout: &'a Layout<'a, U>,
        lanes: Lanes<U>,
        showdowns: Showdowns<U>,
    ) -> Self {
        let plan = &layout.plan;
        let pass = Pass { plan, lanes: &lanes, showdowns: showdowns.read(), alone: [1.0; U] };
        let (policy, excess) = pass.optimise();
        Self { layout, lanes, showdowns, policy, excess }
    }

    pub(super) fn pass(&self) -> Pass<'_, U> {
        let Self { layout, lanes, showdowns, .. } = self;
        Pass { plan: &layout.plan, lanes, showdowns: showdowns.read(), alone: [1.0; U] }
    }

    /// The lanes that no earlier sheet has, with their views.
    pub(super) fn own_lanes(&self) -> impl Iterator<Item = (usize, DealerView)> + use<U> {
        self.layout.views.into_iter().enumerate().skip(self.layout.first_lane)
    }

    pub(super) fn draw(&self, state: usize) -> &'static Draw {
        &DRAWS[usize::from(self.layout.plan.states[state].draw)]
    }

    /// Where a state stands at its first decision: a dealt hand has not yet seen the peek.
    pub(super) fn spot(&self, state: usize, lane: usize, pair: bool) -> Spot {
        let Layout { game, views, plan, .. } = self.layout;
        let spot = in_lane(game, &plan.node(state).spot, views[lane]);
        Spot { pair, peeked: spot.peeked && (spot.cards > 2 || spot.split.is_some()), ..spot }
    }

    /// With `later` as the excess of longer hands.
    pub(super) fn branch_values(&self, state: usize, later: &impl Later<U>) -> BranchValues<U> {
        let (pass, branches) = (self.pass(), self.layout.plan.branches(state).iter());
        branches.map(|branch| pass.worth(state, branch, later)).collect()
    }

    /// Some states that have one node, each with its number of orders, as one hand. A choice's
    /// worth, times the chance of surviving the peek, is linear in all that is averaged.
    pub(super) fn blend(&self, states: &[(usize, f64)]) -> Blend<U> {
        let values = self.layout.plan.branches(states[0].0).iter().map(|_| [0.0; U]).collect();
        let mut blend = Blend { chance: [0.0; U], blackjack: [0.0; U], values };
        for &(state, orders) in states {
            let draw = self.draw(state);
            let chance = self.lanes.chance_of(draw).map(|chance| orders * chance);
            let add = |sum: &mut [f64; U], more: [f64; U]| {
                *sum = lanewise(|lane| sum[lane] + chance[lane] * more[lane]);
            };
            add(&mut blend.chance, [1.0; U]);
            add(&mut blend.blackjack, self.lanes.blackjack_chance(draw));
            for (sum, values) in
                blend.values.iter_mut().zip(self.branch_values(state, &self.excess))
            {
                add(sum, values);
            }
        }
        for sum in blend.values.iter_mut().chain([&mut blend.blackjack]) {
            *sum = lanewise(|lane| sum[lane] / blend.chance[lane].max(f64::MIN_POSITIVE));
        }
        blend
    }

    /// One state in one lane, ready to be priced.
    pub(super) fn hand<'b>(&'b self, state: usize, lane: usize, spot: &'b Spot) -> Hand<'b, U> {
        let Layout { game, plan, .. } = self.layout;
        let blackjack = match spot.dealer.may_be_blackjack() {
            true => self.lanes.blackjack_chance(self.draw(state))[lane],
            false => 0.0,
        };
        Hand {
            plan,
            state,
            lane,
            stating: Stating { game, spot, bets: plan.layer(state).bets, blackjack },
        }
    }
}

/// The chance of some hands, and their means under the best policy.
pub(super) struct Blend<const U: usize> {
    pub chance: [f64; U],
    /// The dealer's chance of one.
    pub blackjack: [f64; U],
    pub values: BranchValues<U>,
}

pub(super) struct Hand<'a, const U: usize> {
    plan: &'a Plan,
    state: usize,
    lane: usize,
    pub stating: Stating<'a>,
}

impl<const U: usize> Hand<'_, U> {
    /// One choice's value, with `split` as the joint value of a split.
    pub(super) fn value(&self, choice: Choice, values: &BranchValues<U>, split: f64) -> f64 {
        let joint = || {
            let branch = self.plan.branches(self.state).iter().position(|b| b.choice == choice);
            let ev = match choice.action.effect() {
                Effect::Splits => split,
                _ => branch.map_or(0.0, |branch| values[branch][self.lane]),
            };
            Worth { ev, ..Worth::default() }
        };
        self.stating.worth(choice.action, joint).ev
    }

    /// The values of its legal choices.
    pub(super) fn answer(&self, values: &BranchValues<U>, split: f64) -> Answer {
        let Stating { game, spot, .. } = self.stating;
        let worth = |choice| Worth { ev: self.value(choice, values, split), ..Worth::default() };
        Answer::ranking(Choice::among(game, spot, game.legal_actions(spot)).map(|c| (c, worth(c))))
    }
}
