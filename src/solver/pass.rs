//! The player's pass: values flow from long hands to short ones.
//!
//! Under a peek, values are joint with "no dealer blackjack". They are kept as the excess over
//! going bust, whose value is the same before and after any draw; a bust card then adds nothing.

use pulp::{Scalar, Simd, WithSimd};

use super::across::Across;
use super::draws::{DRAWS, Draw};
use super::lanes::Lanes;
use super::leaf::Leaf;
use super::nodes::{Branch, Step};
use super::plan::Plan;
use super::policy::{Picks, Policy};
use super::showdowns::Reader;
use super::stems::Threats;
use super::vectors::vectorize;

/// Two branches this close are worth the same, and the earlier is taken. Their chances may differ,
/// so rounding must not choose between them.
const ROUNDING_ERROR: f64 = 1e-14;

/// How many states early the dealer's chances are sent for.
const READ_AHEAD: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Pass<'a, const U: usize> {
    pub plan: &'a Plan,
    pub lanes: &'a Lanes<U>,
    pub showdowns: Reader<'a, U>,
    /// The chance that no other hand bears a late blackjack's single original bet.
    pub alone: [f64; U],
}

/// Gives the excess of the states that a hand can draw to.
pub(super) trait Later<const U: usize> {
    fn excess(&self, state: usize) -> &[f64; U];
}

impl<const U: usize> Later<U> for Vec<[f64; U]> {
    #[inline(always)]
    fn excess(&self, state: usize) -> &[f64; U] {
        &self[state]
    }
}

/// What all of one state's branches need.
pub(super) struct At<'a> {
    state: usize,
    number: usize,
    draw: &'a Draw,
    threats: Threats,
}

impl<'a> At<'a> {
    #[inline(always)]
    pub(super) fn new(plan: &Plan, draws: &'a [Draw], state: usize) -> Self {
        let number = usize::from(plan.states[state].draw);
        Self { state, number, draw: &draws[number], threats: plan.node(state).threats }
    }
}

impl<const U: usize> Pass<'_, U> {
    /// The best policy, and each state's excess under it.
    pub(super) fn optimise(self) -> (Policy, Vec<[f64; U]>) {
        let mut picks = vec![Picks::default(); self.plan.states.len()];
        let mut excess = vec![[0.0; U]; picks.len()];
        vectorize(Optimise { pass: self, picks: &mut picks, excess: &mut excess });
        (Policy { picks }, excess)
    }

    /// Turns a state's excess into its value.
    pub(super) fn value(&self, state: usize, excess: [f64; U]) -> [f64; U] {
        let draw = &DRAWS[usize::from(self.plan.states[state].draw)];
        (self.leaf(Scalar, &self.plan.layer(state).bust, draw) + Across(Scalar, excess)).1
    }

    /// The value of one branch.
    pub(super) fn worth(&self, state: usize, branch: &Branch, later: &impl Later<U>) -> [f64; U] {
        self.value(state, self.excess(Scalar, &At::new(self.plan, &DRAWS, state), branch, later).1)
    }

    /// What a leaf is worth, apart from the dealer's contests.
    #[inline(always)]
    fn leaf<S: Simd>(&self, simd: S, leaf: &Leaf, draw: &Draw) -> Across<S, U> {
        let mut change = Across::splat(simd, -leaf.clear);
        if self.lanes.is_exposed {
            let late = Across::of(simd, &self.alone) * -leaf.bears + leaf.blackjack;
            change = change.plus(Across::of(simd, &self.lanes.exposed), late);
        }
        Across::splat(simd, leaf.clear).plus(self.lanes.blackjack_chance_in(simd, draw), change)
    }

    #[inline(always)]
    fn excess<S: Simd>(
        &self,
        simd: S,
        at: &At<'_>,
        branch: &Branch,
        later: &impl Later<U>,
    ) -> Across<S, U> {
        match branch.step {
            Step::Ends { is_contested: true, .. } => self.contested(simd, at, &branch.leaf),
            _ => self.uncontested(simd, at, branch, later),
        }
    }

    /// Readies what `contested` will read for a state.
    #[inline(always)]
    fn expect(&self, state: usize) {
        // One lane's table is small enough to be in the cache already.
        if U > 1 {
            let draw = self.plan.states[state].draw.into();
            self.showdowns.expect(draw, self.plan.node(state).threats);
        }
    }

    /// The excess of an ending that the dealer's draws decide.
    #[inline(always)]
    pub(super) fn contested<S: Simd>(&self, simd: S, at: &At<'_>, leaf: &Leaf) -> Across<S, U> {
        let apart = self.leaf(simd, leaf, at.draw);
        self.showdowns.weigh(at.number, at.threats, [leaf.beaten, leaf.tied], apart)
    }

    /// The excess of any other branch.
    #[inline(always)]
    pub(super) fn uncontested<S: Simd>(
        &self,
        simd: S,
        at: &At<'_>,
        branch: &Branch,
        later: &impl Later<U>,
    ) -> Across<S, U> {
        let mut sum = Across::splat(simd, 0.0);
        for edge in self.plan.edges(at.state, branch) {
            let left = self.lanes.left_after(simd, at.draw, edge.value.into());
            sum = sum.plus(left * edge.share, Across::of(simd, later.excess(edge.to as usize)));
        }
        let drawn = sum * self.lanes.per_card(at.draw);
        match branch.step {
            Step::Draws { raises: false, .. } => drawn,
            _ => drawn + self.leaf(simd, &branch.leaf, at.draw),
        }
    }
}

struct Optimise<'a, const U: usize> {
    pass: Pass<'a, U>,
    picks: &'a mut [Picks],
    excess: &'a mut Vec<[f64; U]>,
}

impl<const U: usize> WithSimd for Optimise<'_, U> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self { pass, picks, excess } = self;
        let (draws, stock) = (&**DRAWS, pass.lanes.stock);
        for (state, picks) in picks.iter_mut().enumerate().rev() {
            let (at, branches) = (At::new(pass.plan, draws, state), pass.plan.branches(state));
            pass.expect(state.saturating_sub(READ_AHEAD));
            // The first branch is legal in every lane.
            picks[0] = branches[0].lanes;
            if !stock.can_give(at.draw.removed) {
                continue;
            }
            let mut best = pass.excess(simd, &at, &branches[0], excess);
            for (which, branch) in branches.iter().enumerate().skip(1) {
                let other = pass.excess(simd, &at, branch, excess);
                let pick = other.exceeds(best + ROUNDING_ERROR) & branch.lanes;
                if pick == 0 {
                    continue;
                }
                *picks = picks.map(|earlier| earlier & !pick);
                picks[which] = pick;
                best = other.or_outside(pick, best);
            }
            excess[state] = best.1;
        }
    }
}
