//! The player's pass under policies that are already chosen, in several shoes at once.

use pulp::{Simd, WithSimd};

use super::across::Across;
use super::draws::DRAWS;
use super::nodes::Step;
use super::pass::{At, Later, Pass};
use super::policy::Reached;
use super::vectors::vectorize;

/// Each state's excess under each policy, in each of several passes.
pub(super) struct Followed<const U: usize> {
    /// By policy and state: its row for the first pass. The states not reached share rows of zeros.
    first_rows: Vec<Vec<u32>>,
    rows: Vec<[f64; U]>,
}

/// Under one policy, in one pass.
pub(super) struct Excesses<'a, const U: usize> {
    first_rows: &'a [u32],
    rows: &'a [[f64; U]],
}

impl<const U: usize> Later<U> for Excesses<'_, U> {
    #[inline(always)]
    fn excess(&self, state: usize) -> &[f64; U] {
        &self.rows[self.first_rows[state] as usize]
    }
}

impl<const U: usize> Followed<U> {
    /// The passes, of which there are some, are over one plan.
    pub(super) fn new(passes: &[Pass<'_, U>], policies: &[Reached]) -> Self {
        let states: usize = policies.iter().map(Vec::len).sum();
        let mut rows = Vec::with_capacity((states + states / 2 + 1) * passes.len());
        rows.resize(passes.len(), [0.0; U]);
        vectorize(Follow { passes, policies, rows })
    }

    pub(super) fn of(&self, policy: usize, pass: usize) -> Excesses<'_, U> {
        Excesses { first_rows: &self.first_rows[policy], rows: &self.rows[pass..] }
    }
}

struct Follow<'a, const U: usize> {
    passes: &'a [Pass<'a, U>],
    policies: &'a [Reached],
    rows: Vec<[f64; U]>,
}

impl<const U: usize> WithSimd for Follow<'_, U> {
    type Output = Followed<U>;

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) -> Followed<U> {
        let standing = self.stand(simd);
        let mut first_rows = Vec::with_capacity(self.policies.len());
        for reached in self.policies {
            first_rows.push(self.follow(simd, reached, &standing));
        }
        Followed { first_rows, rows: self.rows }
    }
}

impl<const U: usize> Follow<'_, U> {
    /// Values standing against the dealer, once for all the policies that do. Gives each state's
    /// first row for that, or else 0.
    #[inline(always)]
    fn stand(&mut self, simd: impl Simd) -> Vec<u32> {
        let (draws, plan) = (&**DRAWS, self.passes[0].plan);
        let (mut first_rows, mut states) = (vec![0; plan.states.len()], Vec::new());
        for &(state, picks) in self.policies.iter().flatten() {
            if picks[0] != 0 && first_rows[state as usize] == 0 && plan.is_contested(state as usize)
            {
                states.push(state as usize);
                first_rows[state as usize] = (states.len() * self.passes.len()) as u32;
            }
        }
        for state in states {
            let (at, leaf) = (At::new(plan, draws, state), &plan.branches(state)[0].leaf);
            for pass in self.passes {
                self.rows.push(pass.contested(simd, &at, leaf).1);
            }
        }
        first_rows
    }

    #[inline(always)]
    fn follow(&mut self, simd: impl Simd, reached: &Reached, standing: &[u32]) -> Vec<u32> {
        let (draws, plan) = (&**DRAWS, self.passes[0].plan);
        let mut first_rows = vec![0; plan.states.len()];
        for &(state, picks) in reached {
            let state = state as usize;
            // A lane that does not reach this state may hold anything, so blending starts anywhere.
            let mut so_far = standing[state] as usize;
            for (branch, lanes) in plan.branches(state).iter().zip(picks) {
                if lanes == 0 || matches!(branch.step, Step::Ends { is_contested: true, .. }) {
                    continue;
                }
                let (at, first_row) = (At::new(plan, draws, state), self.rows.len());
                for (number, pass) in self.passes.iter().enumerate() {
                    let later = Excesses { first_rows: &first_rows, rows: &self.rows[number..] };
                    let excess = pass.uncontested(simd, &at, branch, &later);
                    let otherwise = Across::of(simd, &self.rows[so_far + number]);
                    self.rows.push(excess.or_outside(lanes, otherwise).1);
                }
                so_far = first_row;
            }
            first_rows[state] = so_far as u32;
        }
        first_rows
    }
}
