//! All of a solve that does not depend on the counts of cards.

use std::sync::Arc;

use super::deals::{Deal, deals};
use super::lanes::is_exposed;
use super::plan::Plan;
use super::sheet::Layout;
use super::single_bet::has_single_bet;
use super::split_plan::{Pair, SplitPlan};
use crate::cards::{Pool, Value};
use crate::rules::{Action, DealerView, Game, SplitBy, Spot};

pub(super) struct Groundwork<'a, const U: usize> {
    pub game: &'a Game,
    pool: &'a Pool,
    pub deals: Vec<Deal>,
    pub layouts: Vec<Layout<'a, U>>,
    /// The values whose pairs are to be split.
    pairs: &'a [Value],
}

/// Some deals of one pair whose split hands have one plan.
pub(super) struct Family<'a> {
    pub pair: Pair<'a>,
    /// Of its deals.
    pub places: Vec<usize>,
    /// One for each of them.
    pub hands: Vec<SplitPlan>,
}

impl Family<'_> {
    /// The place of its deal, unless ranks or suits tell some pairs of its value from others.
    pub(super) fn only_deal(&self) -> Option<usize> {
        let Pair { game, value, .. } = self.pair;
        let is_plain = !game.patterns.could_reach(&[value.card()])
            && (value != Value::TEN || game.split_by == SplitBy::Value);
        is_plain.then_some(self.places[0])
    }

    /// Whether each hand has the same value in both, given the same cards and dealer.
    pub(super) fn plays_like(&self, other: &Self) -> bool {
        let is_as_exposed =
            |&view| is_exposed(self.pair.game, view) == is_exposed(other.pair.game, view);
        Arc::ptr_eq(&self.hands[0].plan, &other.hands[0].plan)
            && self.hands.len() == other.hands.len()
            && self.pair.views.iter().all(is_as_exposed)
    }
}

impl<'a, const U: usize> Groundwork<'a, U> {
    /// It shares the plans of `like` where the rules make no difference to them.
    pub(super) fn new(game: &'a Game, pool: &'a Pool, like: Option<&Self>) -> Self {
        Self::of_part(game, pool, like, &game.deal.views(), &Value::ALL)
    }

    pub(super) fn of_part(
        game: &'a Game,
        pool: &'a Pool,
        like: Option<&Self>,
        views: &[DealerView],
        pairs: &'a [Value],
    ) -> Self {
        let (deals, like) = (deals(game, pool), like.map(|like| &like.layouts[0].plan));
        Self { game, pool, layouts: Layout::all(game, views, pool, &deals, like), deals, pairs }
    }

    /// The pairs of one value that may be split, against one layout's views.
    pub(super) fn families(
        &self,
        layout: usize,
        value: Value,
        like: Option<&Arc<Plan>>,
    ) -> Vec<Family<'_>> {
        let (game, Layout { plan, views, .. }) = (self.game, &self.layouts[layout]);
        let splits = |&place: &usize| {
            let (deal, node) = (&self.deals[place], plan.node(plan.roots[place]));
            let spot = Spot { pair: deal.is_pair, ..node.spot };
            deal.values() == [value; 2] && game.legal_actions(&spot).contains(Action::Split)
        };
        let places: Vec<usize> = (0..self.deals.len()).filter(splits).collect();
        let pair = Pair { game, views, value, free: false, other_hands: 0 };
        let Some(&first) = places.first().filter(|_| self.pairs.contains(&value)) else {
            return Vec::new();
        };
        if !self.deals[first].splits_as_these {
            let hands = places.iter().map(|_| pair.plain_plan(like)).collect();
            return vec![Family { pair, places, hands }];
        }
        let particular = |places: &[usize]| {
            let cards: Vec<_> = places.iter().map(|&place| self.deals[place].cards).collect();
            let pools: Vec<Pool> = cards.iter().map(|cards| self.pool.without(cards)).collect();
            Family { pair, places: places.to_vec(), hands: pair.particular_plans(&cards, &pools) }
        };
        let all = particular(&places);
        let is_late = views.iter().any(|&view| is_exposed(game, view));
        // A hand's best play then depends on the hand beside it, so on the very pair.
        if is_late && has_single_bet(&all.hands[0].plan) {
            return places.chunks(1).map(particular).collect();
        }
        vec![all]
    }
}
