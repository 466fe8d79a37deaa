//! How often a hand wins, pushes, loses and busts under a policy. These flow through a plan as
//! values do in a pass, and are likewise kept as the excess over going bust.

use pulp::Scalar;

use super::answer::Chances;
use super::draws::{DRAWS, Draw};
use super::nodes::{Branch, Step};
use super::pass::Pass;
use super::policy::Reached;
use crate::rules::{DealerFinish, Game};

pub(super) struct Outcomes<'a> {
    game: &'a Game,
    pass: Pass<'a, 1>,
    excess: Vec<Chances>,
}

impl<'a> Outcomes<'a> {
    pub(super) fn new(game: &'a Game, pass: Pass<'a, 1>, reached: &Reached) -> Self {
        let excess = vec![Chances::default(); pass.plan.states.len()];
        let (mut outcomes, draws) = (Self { game, pass, excess }, &**DRAWS);
        for &(state, picks) in reached {
            let state = state as usize;
            let taken = picks.iter().position(|&lanes| lanes != 0).unwrap_or_default();
            outcomes.excess[state] =
                outcomes.excess_of(draws, state, &pass.plan.branches(state)[taken]);
        }
        outcomes
    }

    /// The chances of a state that the policy reaches.
    pub(super) fn of_state(&self, state: usize) -> Chances {
        self.with_bust(state, self.excess[state])
    }

    /// The chances of one branch of a root.
    pub(super) fn of_branch(&self, root: usize, branch: &Branch) -> Chances {
        self.with_bust(root, self.excess_of(&DRAWS, root, branch))
    }

    fn with_bust(&self, state: usize, excess: Chances) -> Chances {
        let lanes = self.pass.lanes;
        let [blackjack] =
            lanes.blackjack_chance(&DRAWS[usize::from(self.pass.plan.states[state].draw)]);
        excess + Chances::BUST * (1.0 - blackjack * (1.0 - lanes.exposed[0]))
    }

    #[inline(always)]
    fn excess_of(&self, draws: &[Draw], state: usize, branch: &Branch) -> Chances {
        let Pass { plan, lanes, showdowns, .. } = self.pass;
        let number = usize::from(plan.states[state].draw);
        let draw = &draws[number];
        let Step::Ends { finish, is_contested } = branch.step else {
            let sum = plan.edges(state, branch).iter().fold(Chances::default(), |sum, edge| {
                let [left] = lanes.left_after(Scalar, draw, edge.value.into()).1;
                sum + self.excess[edge.to as usize] * (left * edge.share)
            });
            return sum * lanes.per_card(draw);
        };
        let against = |dealer| Chances::certain(self.game.outcome(finish, dealer));
        let (clear, [blackjack]) = (against(DealerFinish::Bust), lanes.blackjack_chance(draw));
        let mut excess = (clear - Chances::BUST) * (1.0 - blackjack);
        if lanes.exposed[0] > 0.0 {
            excess = excess + (against(DealerFinish::Blackjack) - Chances::BUST) * blackjack;
        }
        if is_contested {
            let (threats, mut beaten, mut tied) = (plan.node(state).threats, 0.0, 0.0);
            for (contest, [chance]) in showdowns.contests(number, threats) {
                match threats.kind(contest) {
                    1 => beaten += chance,
                    2 => tied += chance,
                    _ => {}
                }
            }
            excess = excess + (Chances::LOSS - clear) * beaten + (Chances::PUSH - clear) * tied;
        }
        excess
    }
}
