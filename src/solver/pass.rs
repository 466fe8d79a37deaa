//! The player's pass: values flow from long hands to short ones.
//!
//! Under a peek, values are joint with "no dealer blackjack". They are kept as the excess over
//! going bust, whose value is the same before and after any draw; a bust card then adds nothing.

use pulp::{Arch, Simd, WithSimd};

use super::draws::{DRAWS, Draw, MOST_POINTS};
use super::odds::{Lanes, lanewise};
use super::plan::{Leaf, MOVES, MoveLanes, Plan};
use crate::rules::Action;

/// A way to play: for each draw, the lanes in which each move is made. A later move overrides
/// an earlier one, and with none the hand stands.
pub(super) type Strategy = Vec<MoveLanes>;

/// The move that a strategy makes in one lane.
pub(super) fn move_in(lanes: MoveLanes, lane: usize) -> Action {
    let made = MOVES.iter().zip(lanes).rfind(|(_, lanes)| lanes >> lane & 1 == 1);
    made.map_or(Action::Stand, |(&action, _)| action)
}

#[derive(Clone, Copy)]
pub(super) struct Pass<'a, const U: usize> {
    pub plan: &'a Plan,
    pub lanes: &'a Lanes<U>,
    /// The kernel's sums, by draw.
    pub showdowns: &'a [[f64; U]],
    /// The chance that no other hand bears a late blackjack's single original bet.
    pub alone: [f64; U],
}

impl<const U: usize> Pass<'_, U> {
    /// The best strategy, and each draw's excess under it.
    pub(super) fn optimise(self) -> (Strategy, Vec<[f64; U]>) {
        let mut strategy = vec![MoveLanes::default(); self.plan.node_of.len()];
        let excess = Arch::new().dispatch(Sweep { pass: self, play: Play::Best(&mut strategy) });
        (strategy, excess)
    }

    /// Each draw's excess under a given strategy.
    pub(super) fn follow(self, strategy: &Strategy) -> Vec<[f64; U]> {
        Arch::new().dispatch(Sweep { pass: self, play: Play::Given(strategy) })
    }

    /// Turns a draw's excess into its value.
    pub(super) fn value(&self, draw: usize, excess: [f64; U]) -> [f64; U] {
        let bust = self.leaf(self.plan.bust, &self.lanes.blackjack_chance(&DRAWS[draw]));
        lanewise(|lane| excess[lane] + bust[lane])
    }

    /// The value of an action other than a split, with `later` as the excess of longer hands.
    pub(super) fn worth(&self, draw: usize, action: Action, later: &[[f64; U]]) -> [f64; U] {
        let draws = &**DRAWS;
        let blackjack = self.lanes.blackjack_chance(&draws[draw]);
        self.value(draw, self.excess(draws, draw, action, &blackjack, later))
    }

    #[inline(always)]
    fn leaf(&self, leaf: Leaf, blackjack: &[f64; U]) -> [f64; U] {
        lanewise(|lane| {
            let late = self.lanes.exposed[lane] * (leaf.blackjack - self.alone[lane] * leaf.bears);
            leaf.clear + blackjack[lane] * (late - leaf.clear)
        })
    }

    /// The draws that one more card makes without a bust, with that card's index.
    #[inline(always)]
    fn longer(&self, draw: &Draw) -> impl Iterator<Item = (usize, usize)> {
        let room =
            MOST_POINTS - usize::from(self.plan.start.total.low()) - usize::from(draw.points);
        draw.next[..room.min(draw.next.len())].iter().map(|&next| usize::from(next)).enumerate()
    }

    #[inline(always)]
    fn excess(
        &self,
        draws: &[Draw],
        number: usize,
        action: Action,
        blackjack: &[f64; U],
        later: &[[f64; U]],
    ) -> [f64; U] {
        let (plan, draw) = (self.plan, &draws[number]);
        let mut sum = [0.0; U];
        match action {
            Action::Hit => {
                for (value, next) in self.longer(draw) {
                    let (left, later) = (self.lanes.left_after(draw, value), &later[next]);
                    sum = lanewise(|lane| sum[lane] + left[lane] * later[lane]);
                }
                let per_card = self.lanes.per_card(draw);
                lanewise(|lane| sum[lane] * per_card)
            }
            Action::Double => {
                for (value, next) in self.longer(draw) {
                    let blackjack = self.lanes.blackjack_chance(&draws[next]);
                    let leaf =
                        self.leaf(plan.node(next).doubled.less(plan.doubled_bust), &blackjack);
                    let (left, showdown) =
                        (self.lanes.left_after(draw, value), &self.showdowns[next]);
                    sum = lanewise(|lane| {
                        sum[lane] + left[lane] * (leaf[lane] + 2.0 * showdown[lane])
                    });
                }
                let bust = self.leaf(plan.doubled_bust.less(plan.bust), blackjack);
                let per_card = self.lanes.per_card(draw);
                lanewise(|lane| sum[lane] * per_card + bust[lane])
            }
            Action::Surrender => self.leaf(plan.node(number).surrender.less(plan.bust), blackjack),
            Action::HalfWin => self.leaf(plan.half_win.less(plan.bust), blackjack),
            _ => {
                let leaf = self.leaf(plan.node(number).stand.less(plan.bust), blackjack);
                let showdown = &self.showdowns[number];
                lanewise(|lane| leaf[lane] + showdown[lane])
            }
        }
    }
}

enum Play<'a> {
    Best(&'a mut Strategy),
    Given(&'a Strategy),
}

struct Sweep<'a, const U: usize> {
    pass: Pass<'a, U>,
    play: Play<'a>,
}

impl<const U: usize> WithSimd for Sweep<'_, U> {
    type Output = Vec<[f64; U]>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _simd: S) -> Self::Output {
        let Self { pass, mut play } = self;
        let (draws, plan) = (&**DRAWS, pass.plan);
        let mut excess = vec![[0.0; U]; plan.node_of.len()];
        for number in (0..excess.len()).rev().filter(|&number| plan.node_of[number] != 0) {
            let node = plan.node(number);
            let blackjack = pass.lanes.blackjack_chance(&draws[number]);
            let mut best = pass.excess(draws, number, Action::Stand, &blackjack, &excess);
            let open = match &play {
                Play::Best(_) => node.legal,
                Play::Given(strategy) => strategy[number],
            };
            for (which, action) in MOVES.into_iter().enumerate() {
                let mut lanes = open[which];
                if lanes == 0 {
                    continue;
                }
                let other = pass.excess(draws, number, action, &blackjack, &excess);
                if let Play::Best(strategy) = &mut play {
                    // A hand of one card has no choice but to take its second.
                    if node.cards >= 2 {
                        lanes &= (0..U).fold(0, |better, lane| {
                            better | u16::from(other[lane] > best[lane]) << lane
                        });
                    }
                    strategy[number][which] = lanes;
                }
                best = blend(lanes, &other, &best);
            }
            excess[number] = best;
        }
        excess
    }
}

/// `chosen` in the given lanes and `otherwise` in the rest, without a branch.
#[inline(always)]
fn blend<const U: usize>(lanes: u16, chosen: &[f64; U], otherwise: &[f64; U]) -> [f64; U] {
    lanewise(|lane| {
        let mask = 0_u64.wrapping_sub(u64::from(lanes) >> lane & 1);
        f64::from_bits(chosen[lane].to_bits() & mask | otherwise[lane].to_bits() & !mask)
    })
}

/// In how many orders each draw is reached under a strategy, in one lane: as a hand still in
/// play, and as the end of a double.
pub(super) fn orders(plan: &Plan, strategy: &Strategy, lane: usize) -> Vec<[f64; 2]> {
    let mut orders = vec![[0.0; 2]; plan.node_of.len()];
    orders[0][0] = 1.0;
    for (number, draw) in DRAWS[..orders.len()].iter().enumerate() {
        let ways = orders[number][0];
        let kind = match move_in(strategy[number], lane) {
            Action::Hit if ways > 0.0 => 0,
            Action::Double if ways > 0.0 => 1,
            _ => continue,
        };
        for &next in &draw.next {
            if let Some(next) = orders.get_mut(usize::from(next)) {
                next[kind] += ways;
            }
        }
    }
    orders
}
