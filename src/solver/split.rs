//! The value of a split, for play that knows the hand's own cards and that one other pair card
//! is out (CDP1).

use std::ops::{Add, Mul};

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::answer::{Caveat, Chances};
use super::counts::Counts;
use super::draws::{DRAWS, falling};
use super::drift;
use super::lanes::{Lanes, lanewise};
use super::nodes::Step;
use super::pass::Pass;
use super::plan::Plan;
use super::policy::Policy;
use super::resplit::{ByDepth, HandValues, KINDS, Tree};
use super::showdowns::Reader;
use super::single_bet::{self, Unborne};
use super::split_plan::{Mixture, Pair, SplitPlan};
use super::stating::most_points_to_draw;
use crate::cards::{Rank, Value};
use crate::rules::{DealerRule, Finish, Game, SplitBy};

/// A split's value in each lane, joint with "no dealer blackjack" under a peek.
#[derive(Clone, Copy)]
pub(super) struct SplitValue<const U: usize> {
    pub values: [f64; U],
    pub caveats: [Option<Caveat>; U],
    /// The most hands that it is resplit to.
    pub limits: [usize; U],
}

/// How far to resplit.
#[derive(Clone, Copy)]
pub(super) enum Resplit {
    /// As is best in these lanes, and never in the others.
    AsIsBest(u16),
    /// As a chart does, in the lanes where it splits. The others are not valued.
    WheneverAllowed(u16),
}

pub(super) struct Splitter<'a, const U: usize> {
    pub pair: Pair<'a>,
    /// With both pair cards out.
    pub lanes: Lanes<U>,
    most_hands: usize,
    /// Where it is known: how many of the tens left have the rank of a pair of them.
    pub tens_of_rank: Option<f64>,
}

/// For each kind of hand and each depth: its value, and its value with a pair card second. A
/// *depth* is a number of further pair cards gone.
pub(super) type ByKind<T> = SmallVec<[Vec<[T; 2]>; KINDS]>;

impl<'a, const U: usize> Splitter<'a, U> {
    /// `lanes` has both pair cards out already.
    pub(super) fn new(pair: Pair<'a>, lanes: Lanes<U>) -> Self {
        Self { pair, lanes, most_hands: pair.most_hands(), tens_of_rank: None }
    }

    pub(super) fn depths(&self) -> usize {
        self.depths_for(self.most_hands)
    }

    /// The depths that can come of resplitting to so many hands.
    pub(super) fn depths_for(&self, limit: usize) -> usize {
        (2 * limit - 3).min(usize::from(self.lanes.counts.most(self.pair.value)) + 1)
    }

    pub(super) fn deeper(&self, depth: usize) -> Lanes<U> {
        self.lanes.without(self.pair.value, depth)
    }

    pub(super) fn pass<'b>(
        &self,
        plan: &'b Plan,
        lanes: &'b Lanes<U>,
        showdowns: Reader<'b, U>,
    ) -> Pass<'b, U> {
        // Where the other hands are on tokens, the first alone can bear a single bet.
        Pass { plan, lanes, showdowns, alone: [f64::from(self.pair.is_free()); U] }
    }

    pub(super) fn couples_hands(&self, plan: &Plan) -> bool {
        !self.pair.is_free() && single_bet::couples_hands(plan, &self.lanes)
    }

    /// The split's value, from those of its hands under a policy.
    pub(super) fn total(
        &self,
        hands: &SplitPlan,
        policy: &Policy,
        by_kind: &ByKind<ByLane<U>>,
        resplit: Resplit,
    ) -> SplitValue<U> {
        let (fewest, valued, resplit_in) = match resplit {
            Resplit::AsIsBest(lanes) => (2, u16::MAX, lanes),
            Resplit::WheneverAllowed(lanes) => (self.most_hands, lanes, lanes),
        };
        let blackjack = self.lanes.blackjack_chance(&DRAWS[0]);
        let mut split = SplitValue { values: [0.0; U], caveats: [None; U], limits: [2; U] };
        for lane in (0..U).filter(|lane| valued >> lane & 1 == 1) {
            let chance = self.chances_of_pair_cards(lane);
            let unborne = match self.pair.is_free() {
                true => Unborne::NoSuchBet,
                false => single_bet::unborne(&hands.plan, &self.lanes, policy, lane),
            };
            let values = self.hand_values(&chance, by_kind, |by_lane| by_lane.0[lane]);
            let at_risk = blackjack[lane] * self.lanes.exposed[lane];
            let tree = Tree { chance: &chance, hands: &values, at_risk, unborne };
            let most = if resplit_in >> lane & 1 == 1 { self.most_hands } else { 2 };
            let limits = (fewest..=most).map(|limit| (tree.value(limit), limit));
            let better =
                |best: (f64, usize), next: (f64, usize)| if next.0 > best.0 { next } else { best };
            let (value, limit) = limits.fold((f64::NEG_INFINITY, 2), better);
            (split.values[lane], split.limits[lane]) = (value, limit);
            if let Resplit::AsIsBest(_) = resplit {
                split.caveats[lane] = self.caveat(hands, policy, lane, limit > 2, unborne);
            }
        }
        split
    }

    /// The lanes in which the split may be worth as much as its rival, however far it is resplit.
    /// `by_kind` has only the values with no further pair cards gone, and the hands are not coupled.
    pub(super) fn lanes_open(
        &self,
        hands: &SplitPlan,
        by_kind: &ByKind<ByLane<U>>,
        rivals: &[f64; U],
    ) -> u16 {
        let (Pair { game, value, views, .. }, swing) = (self.pair, drift::swing(&hands.plan));
        let is_beaten = |lane: usize| {
            let chance = &self.chances_of_pair_cards(lane);
            let unmoved = |depths: &Vec<[ByLane<U>; 2]>| {
                HandValues::new(chance, self.depths(), |_| depths[0].map(|values| values.0[lane]))
            };
            let hands: &ArrayVec<_, KINDS> = &by_kind.iter().map(unmoved).collect();
            let tree = Tree { chance, hands, at_risk: 0.0, unborne: Unborne::NoSuchBet };
            let smallest = self.lanes.unseen(lane).without(value, self.depths());
            let drift = swing * drift::chance_of_change(game, value, views[lane], &smallest);
            let ceiling = |limit| tree.value(limit) + drift * tree.leverage(limit);
            (2..=self.most_hands).all(|limit| ceiling(limit) < rivals[lane])
        };
        (0..U).fold(0, |open, lane| open | u16::from(!is_beaten(lane)) << lane)
    }

    /// Adds one more depth to each kind of hand, from the `value` of states.
    pub(super) fn record<T>(
        &self,
        hands: &SplitPlan,
        by_kind: &mut ByKind<T>,
        value: impl Fn(usize) -> T,
    ) where
        T: Default + Add<Output = T> + Mul<f64, Output = T>,
    {
        let mean = |states: &Mixture| {
            states.iter().fold(T::default(), |sum, &(state, share)| sum + value(state) * share)
        };
        by_kind.resize_with(hands.kinds.len(), || Vec::with_capacity(self.depths()));
        for (roots, depths) in hands.kinds.iter().zip(by_kind) {
            depths.push([mean(roots), mean(&self.paired(&hands.plan, roots))]);
        }
    }

    /// The states in which these one-card hands have drawn another pair card.
    fn paired(&self, plan: &Plan, roots: &Mixture) -> Mixture {
        let edges = |&(root, share): &(usize, f64)| {
            let all = plan.edges(root, &plan.branches(root)[0]).iter();
            let pairing = all.filter(|edge| usize::from(edge.value) == self.pair.value.index());
            pairing.map(move |edge| (edge.to as usize, share * edge.share))
        };
        roots.iter().flat_map(edges).collect()
    }

    fn hand_values<T>(
        &self,
        chance: &ByDepth,
        by_kind: &ByKind<T>,
        number: impl Fn(&T) -> f64,
    ) -> ArrayVec<HandValues, KINDS> {
        let values = |depths: &Vec<[T; 2]>| {
            HandValues::new(chance, depths.len().min(self.depths()), |depth| {
                depths[depth].each_ref().map(&number)
            })
        };
        by_kind.iter().map(values).collect()
    }

    fn caveat(
        &self,
        hands: &SplitPlan,
        policy: &Policy,
        lane: usize,
        resplits: bool,
        unborne: Unborne,
    ) -> Option<Caveat> {
        let (plan, hands_differ) = (&*hands.plan, hands.kinds.len() > 1);
        let is_paid = |&(state, _): &(usize, f64)| {
            let step = plan.branches(state)[0].step;
            matches!(step, Step::Ends { finish: Finish::PaidAtOnce { .. }, .. })
        };
        if self.could_run_out(hands, policy, lane) {
            Some(Caveat::ShortShoe)
        } else if (resplits || hands_differ) && unborne.is_uncertain() {
            Some(Caveat::SharedBet)
        } else if resplits
            && self.goes_by_rank()
            && (self.tens_of_rank.is_none() || hands_differ && !self.pair.is_free())
        {
            Some(Caveat::TenRanks)
        } else {
            let mut paired = hands.kinds.iter().flat_map(|roots| self.paired(plan, roots));
            let may_be_paid = !self.pair.game.bonuses.is_empty();
            (resplits && may_be_paid && paired.any(|state| is_paid(&state)))
                .then_some(Caveat::PaidPair)
        }
    }

    fn goes_by_rank(&self) -> bool {
        self.pair.value == Value::TEN && self.pair.game.split_by == SplitBy::Rank
    }

    /// For each number of cards, the chance that so many next cards could all be split with this pair.
    fn chances_of_pair_cards(&self, lane: usize) -> ByDepth {
        let Counts { size, step, .. } = self.lanes.unseen(lane);
        let of_rank = self.tens_of_rank.filter(|_| self.goes_by_rank());
        let count = of_rank.unwrap_or(self.lanes.left[self.pair.value.index()][lane]);
        let mut chances = ByDepth::default();
        for (cards, chance) in chances.iter_mut().enumerate().take(self.depths() + 1) {
            *chance = falling(count, cards, step) / falling(size, cards, step).max(1.0);
            if of_rank.is_none() {
                *chance *= same_rank_share(self.pair.game, self.pair.value, 2, cards);
            }
        }
        chances
    }

    /// Whether the split hands and the dealer might want more cards than there are.
    fn could_run_out(&self, hands: &SplitPlan, policy: &Policy, lane: usize) -> bool {
        let (game, plan, counts) = (self.pair.game, &*hands.plan, self.lanes.unseen(lane));
        let pair_points = f64::from(self.pair.value.points());
        let most = (self.most_hands as f64).min(2.0 + counts.by_value[self.pair.value.index()]);
        let highest = Value::ALL.iter().rfind(|value| counts.by_value[value.index()] > 0.0);
        let highest = f64::from(highest.map_or(0, |value| value.points()));
        let longest = f64::from(most_points_to_draw(game)) + highest;
        let others =
            f64::from(DealerRule::MOST_POINTS_TO_DRAW) + (game.seats_each() - 1) as f64 * longest;
        let lasts =
            |longest: f64| self.lanes.counts.points() + 2.0 * pair_points > most * longest + others;
        if lasts(longest) {
            return false;
        }
        let roots = hands.kinds.iter().flatten().copied();
        let orders = plan.orders(roots, |state, branch| policy.takes(state, branch, lane));
        let drawing = orders.into_iter().enumerate().filter_map(|(state, ways)| {
            let draw = &DRAWS[usize::from(plan.states[state].draw)];
            let draws_again = plan.branches(state).iter().enumerate().any(|(which, branch)| {
                matches!(branch.step, Step::Draws { .. }) && policy.takes(state, which, lane)
            });
            (draws_again && ways * counts.chance_of(draw) > 0.0).then_some(draw.points)
        });
        !lasts(pair_points + f64::from(drawing.max().unwrap_or(0)) + highest)
    }
}

impl Splitter<'_, 1> {
    /// The chances of one hand, out of all that resplitting up to `limit` makes.
    pub(super) fn chances(&self, by_kind: &ByKind<Chances>, limit: usize) -> Chances {
        let chance = &self.chances_of_pair_cards(0);
        let all_hands = Chances(std::array::from_fn(|kind| {
            let hands = &self.hand_values(chance, by_kind, |chances| chances.0[kind]);
            Tree { chance, hands, at_risk: 0.0, unborne: Unborne::NoSuchBet }.value(limit)
        }));
        let [blackjack] = self.lanes.blackjack_chance(&DRAWS[0]);
        let played = 1.0 - blackjack * (1.0 - self.lanes.exposed[0]);
        all_hands * (played / all_hands.hands().max(f64::MIN_POSITIVE))
    }
}

#[derive(Clone, Copy)]
pub(super) struct ByLane<const U: usize>(pub [f64; U]);

impl<const U: usize> Default for ByLane<U> {
    fn default() -> Self {
        Self([0.0; U])
    }
}

impl<const U: usize> Add for ByLane<U> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(lanewise(|lane| self.0[lane] + other.0[lane]))
    }
}

impl<const U: usize> Mul<f64> for ByLane<U> {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self(self.0.map(|value| value * factor))
    }
}

/// The chance that `cards` more cards of this value could be split with the first `known`.
pub(super) fn same_rank_share(game: &Game, value: Value, known: usize, cards: usize) -> f64 {
    if game.split_by == SplitBy::Value || value != Value::TEN {
        return 1.0;
    }
    let full = Counts::of(&game.pack.shoe()).without(value, known);
    // Every ten-value rank that the pack has is as common as any other.
    let of_rank = Rank::ALL[value.index()..].iter().map(|&rank| game.pack.of_rank(rank)).max();
    let of_rank = f64::from(of_rank.unwrap_or(0)) - full.step * known as f64;
    falling(of_rank, cards, full.step)
        / falling(full.by_value[value.index()], cards, full.step).max(1.0)
}
