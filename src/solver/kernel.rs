//! The vector loops: the dealer polynomial, evaluated for many shoes at once.
//!
//! Each vector lane holds one stem. The terms are summed once per stem, into groups; each level
//! then costs only one step per group. No lane's result depends on what is in the others.

use std::ops::{Index, Range};

use pulp::bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use pulp::{Simd, WithSimd};

use super::counts::Counts;
use super::products::Products;
use super::stems::Stem;
use super::terms::{Program, Section, Term};
use super::vectors::{unrolled, vectorize};
use crate::cards::Value;
use crate::rules::DealerView;

const BLOCKS_BETWEEN_CHECKPOINTS: usize = 16;

/// Aligned, since a load that straddles two cache lines costs as much as two.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block<S: Simd, const W: usize>([S::f64s; W]);

impl<S: Simd, const W: usize> Index<usize> for Block<S, W> {
    type Output = S::f64s;

    #[inline(always)]
    fn index(&self, vector: usize) -> &S::f64s {
        &self.0[vector]
    }
}

/// Applies a vector operation across a block.
macro_rules! each {
    (|$i:ident| $body:expr) => {{
        let mut block = Block::<S, W>([Zeroable::zeroed(); W]);
        unrolled!($i in W => block.0[$i] = $body);
        block
    }};
}

pub(super) struct Job<'a> {
    pub program: &'a Program,
    /// The shoe before the draw, with the dealer's face-up cards still in it.
    pub counts: Counts,
    pub stems: &'a [Stem],
}

/// The chances of one contest, for one block of stems.
pub(super) struct Sums<'a> {
    pub stems: Range<usize>,
    pub contest: usize,
    /// By level, then view, then stem. What no stem wants is left over from earlier blocks.
    pub chances: &'a [[f64; Sums::LANES]],
}

impl Sums<'_> {
    /// In the largest block.
    pub(super) const LANES: usize = 32;
}

impl Job<'_> {
    pub(super) fn run(&self, take: &mut dyn FnMut(Sums<'_>)) {
        vectorize(Run { job: self, take });
    }

    #[cfg(test)]
    pub(super) fn run_with(&self, simd: impl Simd, take: &mut dyn FnMut(Sums<'_>)) {
        simd.vectorize(Run { job: self, take });
    }
}

struct Run<'a> {
    job: &'a Job<'a>,
    take: &'a mut dyn FnMut(Sums<'_>),
}

impl WithSimd for Run<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self { job, take } = self;
        // Four vectors to a block hide the latency of a multiply-add, but few stems would waste them.
        match job.stems.len().div_ceil(S::F64_LANES) {
            0 => {}
            1 => Workspace::<S, 1>::new(simd, job).evaluate_all(take),
            2 => Workspace::<S, 2>::new(simd, job).evaluate_all(take),
            _ => Workspace::<S, 4>::new(simd, job).evaluate_all(take),
        }
    }
}

struct Workspace<'a, S: Simd, const W: usize> {
    simd: S,
    job: &'a Job<'a>,
    /// The ways to deal 0, 1, 2... pivot cards.
    pivot_ways: Vec<f64>,
    products: Vec<Block<S, W>>,
    group_sums: Vec<Block<S, W>>,
    /// One over the ways to deal 0, 1, 2... cards from what each stem leaves.
    inverse_ways: Vec<Block<S, W>>,
    /// What a group's sum is multiplied by, at the place of its shape with a level's pivot cards
    /// added. That gives the chance of dealing those cards and then the group's.
    weights: Vec<Block<S, W>>,
    /// By level, then view: one over the chance of those pivot cards and of the view.
    scales: Vec<Block<S, W>>,
    chances: Vec<[f64; Sums::LANES]>,
}

impl<'a, S: Simd, const W: usize> Workspace<'a, S, W> {
    #[inline(always)]
    fn new(simd: S, job: &'a Job<'a>) -> Self {
        let Job { program, counts, stems } = job;
        let levels = usize::from(stems.iter().map(|stem| stem.end).fold(0, u8::max));
        let (most_pivots, views) = (levels + program.most_pivots, program.views.len());
        let mut pivot_ways = vec![1.0; most_pivots];
        for dealt in 1..most_pivots {
            let left = counts.by_value[program.pivot.index()] - counts.step * (dealt - 1) as f64;
            pivot_ways[dealt] = pivot_ways[dealt - 1] * left.max(0.0);
        }
        let (zero, one) = (Block([simd.splat_f64s(0.0); W]), Block([simd.splat_f64s(1.0); W]));
        Self {
            simd,
            job,
            pivot_ways,
            products: vec![one; program.products.all.len()],
            group_sums: vec![zero; program.most_groups],
            inverse_ways: vec![zero; levels + program.most_drawn],
            weights: vec![zero; most_pivots * program.pivots_by_others.len()],
            scales: vec![zero; levels * views],
            chances: vec![[0.0; Sums::LANES]; levels * views],
        }
    }

    #[inline(always)]
    fn splat(&self, number: f64) -> Block<S, W> {
        Block([self.simd.splat_f64s(number); W])
    }

    #[inline(always)]
    fn evaluate_all(&mut self, take: &mut dyn FnMut(Sums<'_>)) {
        let (program, width) = (self.job.program, W * S::F64_LANES);
        for (number, stems) in self.job.stems.chunks(width).enumerate() {
            if number % BLOCKS_BETWEEN_CHECKPOINTS == 0 {
                crate::parallel::checkpoint();
            }
            let wanted = stems.iter().fold(stems[0], Stem::and);
            let (left, size) = self.shoes_left_by(stems);
            self.multiply_out(&left, &wanted);
            self.prepare_levels(&left, size, wanted.lowest.into()..wanted.end.into());
            let contests = program.sections.chunks(program.views.len()).enumerate();
            for (contest, sections) in contests.filter(|&(contest, _)| wanted.end_of(contest) > 0) {
                for section in
                    sections.iter().filter(|section| wanted.views >> section.view & 1 == 1)
                {
                    self.sum_section(section, wanted.lowest.into()..wanted.end_of(contest).into());
                }
                let stems = number * width..number * width + stems.len();
                take(Sums { stems, contest, chances: &self.chances });
            }
        }
    }

    /// The count of each value that the stems leave, and of all cards but those face up.
    #[inline(always)]
    fn shoes_left_by(&self, stems: &[Stem]) -> ([Block<S, W>; Value::COUNT], Block<S, W>) {
        let (simd, Counts { by_value, size, step }) = (self.simd, self.job.counts);
        let (zero, step) = (simd.splat_f64s(0.0), simd.splat_f64s(step));
        let (mut left, mut all_gone) =
            ([self.splat(0.0); Value::COUNT], self.splat(self.job.program.shown.into()));
        for (value, left) in Value::ALL.into_iter().zip(&mut left) {
            for (lane, stem) in cast_slice_mut(&mut left.0).iter_mut().zip(stems) {
                *lane = f64::from(stem.cards.count(value));
            }
            all_gone = each!(|i| simd.add_f64s(all_gone[i], left[i]));
            let count = simd.splat_f64s(by_value[value.index()]);
            *left =
                each!(|i| simd.max_f64s(simd.sub_f64s(count, simd.mul_f64s(step, left[i])), zero));
        }
        (left, each!(|i| simd.sub_f64s(simd.splat_f64s(size), simd.mul_f64s(step, all_gone[i]))))
    }

    #[inline(always)]
    fn multiply_out(&mut self, left: &[Block<S, W>; Value::COUNT], wanted: &Stem) {
        let (simd, step, products) = (self.simd, self.job.counts.step, &mut self.products[..]);
        let (Products { all, runs }, first) = (&self.job.program.products, wanted.first_contest(0));
        for run in runs.iter().take_while(|run| run.contest >= first) {
            let (left, taken) =
                (&left[run.value.index()], simd.splat_f64s(step * f64::from(run.taken)));
            let factor = each!(|i| simd.sub_f64s(left[i], taken));
            let (parents, own) = products.split_at_mut(run.products.start);
            for (product, own) in all[run.products.clone()].iter().zip(own) {
                if product.views & wanted.views != 0 {
                    let parent = &parents[usize::from(product.parent)];
                    *own = each!(|i| simd.mul_f64s(parent[i], factor[i]));
                }
            }
        }
    }

    /// `ways` times the cards left once `taken` are. Where they have run out the numerator is
    /// zero, so this only avoids dividing by it.
    #[inline(always)]
    fn times_left(&self, ways: Block<S, W>, left: &Block<S, W>, taken: usize) -> Block<S, W> {
        let simd = self.simd;
        let [one, taken] = [1.0, self.job.counts.step * taken as f64].map(|n| simd.splat_f64s(n));
        each!(|i| simd.mul_f64s(ways[i], simd.max_f64s(simd.sub_f64s(left[i], taken), one)))
    }

    #[inline(always)]
    fn prepare_levels(
        &mut self,
        left: &[Block<S, W>; Value::COUNT],
        size: Block<S, W>,
        levels: Range<usize>,
    ) {
        let (simd, program, one) = (self.simd, self.job.program, self.simd.splat_f64s(1.0));
        let (views, mut ways) = (program.views.len(), self.splat(1.0));
        for dealt in 0..levels.end + program.most_drawn {
            if levels.contains(&dealt) {
                let per_way = simd.splat_f64s(1.0 / self.pivot_ways[dealt]);
                self.scales[dealt * views] = each!(|i| simd.mul_f64s(ways[i], per_way));
            }
            self.inverse_ways[dealt] = each!(|i| simd.div_f64s(one, ways[i]));
            ways = self.times_left(ways, &size, dealt);
        }
        // The first view's place holds what they all share, so it is done last.
        for (place, &view) in program.views.iter().enumerate().rev() {
            let (per_view, pivots_shown) = self.per_view(view, left);
            for level in levels.clone() {
                let per_pivots = simd.splat_f64s(self.per_pivots_shown(level, pivots_shown));
                let shared = self.scales[level * views];
                self.scales[level * views + place] =
                    each!(|i| simd.mul_f64s(simd.mul_f64s(shared[i], per_pivots), per_view[i]));
            }
        }
        for (others, pivots) in program.pivots_by_others.iter().enumerate() {
            let Some(pivots) = pivots else { continue };
            for pivots in levels.start + pivots.start()..levels.end + pivots.end() {
                let ways = simd.splat_f64s(self.pivot_ways[pivots]);
                let inverse = &self.inverse_ways[pivots + others - usize::from(program.shown)];
                self.weights[program.shape(pivots, others)] =
                    each!(|i| simd.mul_f64s(inverse[i], ways));
            }
        }
    }

    /// Every term counted the face-up cards among those dealt. This is one over the ways to deal
    /// those that are no pivot cards, and the number of those that are.
    #[inline(always)]
    fn per_view(
        &self,
        view: DealerView,
        left: &[Block<S, W>; Value::COUNT],
    ) -> (Block<S, W>, usize) {
        let (simd, mut ways, mut pivots, mut last) = (self.simd, self.splat(1.0), 0, None);
        for value in view.values() {
            if value == self.job.program.pivot {
                pivots += 1;
            } else {
                let taken = usize::from(last.replace(value) == Some(value));
                ways = self.times_left(ways, &left[value.index()], taken);
            }
        }
        (each!(|i| simd.div_f64s(simd.splat_f64s(1.0), ways[i])), pivots)
    }

    #[inline(always)]
    fn per_pivots_shown(&self, level: usize, shown: usize) -> f64 {
        let Job { program, counts, .. } = self.job;
        let left = |gone| counts.by_value[program.pivot.index()] - counts.step * gone as f64;
        (level..level + shown).fold(1.0, |per_way, gone| per_way / left(gone).max(1.0))
    }

    #[inline(always)]
    fn sum_section(&mut self, section: &Section, levels: Range<usize>) {
        let mut level = levels.start;
        level += match levels.len() {
            1 => self.sum_levels::<1, true, false>(section, level),
            2 => self.sum_levels::<2, true, false>(section, level),
            _ => self.sum_levels::<2, true, true>(section, level),
        };
        while level < levels.end {
            level += match levels.end - level {
                1 => self.sum_levels::<1, false, false>(section, level),
                2 | 4 => self.sum_levels::<2, false, false>(section, level),
                _ => self.sum_levels::<3, false, false>(section, level),
            };
        }
    }

    #[inline(always)]
    fn sum_terms(simd: S, terms: &[Term], all: &[Block<S, W>], is_in_halves: bool) -> Block<S, W> {
        let mut sum = Block([simd.splat_f64s(0.0); W]);
        if is_in_halves {
            for &Term { orders, products: [high, low] } in terms {
                let (high, low) = (&all[usize::from(high)], &all[usize::from(low)]);
                let orders = simd.splat_f64s(orders);
                sum =
                    each!(|i| simd.mul_add_e_f64s(simd.mul_f64s(low[i], orders), high[i], sum[i]));
            }
        } else {
            for &Term { orders, products: [whole, _] } in terms {
                let (orders, whole) = (simd.splat_f64s(orders), &all[usize::from(whole)]);
                sum = each!(|i| simd.mul_add_e_f64s(whole[i], orders, sum[i]));
            }
        }
        sum
    }

    /// Does `L` levels from the `first`, and says how many. Their sums must stay in sixteen
    /// registers. The groups' sums are worked out `ANEW`, or else were `KEPT` by an earlier call.
    #[inline(always)]
    fn sum_levels<const L: usize, const ANEW: bool, const KEPT: bool>(
        &mut self,
        section: &Section,
        first: usize,
    ) -> usize {
        let (simd, program, zero) = (self.simd, self.job.program, self.splat(0.0));
        // Slices of one length need only one check of a group's place.
        let mut weights = [&self.weights[..0]; L];
        for (level, weights) in (first..).zip(&mut weights) {
            *weights = &self.weights[program.shape(level, 0)..][..program.shapes()];
        }
        let (products, mut terms) = (&self.products[..], &program.terms[section.terms.clone()]);
        let mut sums = [zero; L];
        for (group, kept) in program.groups[section.groups.clone()].iter().zip(&mut self.group_sums)
        {
            let sum = if ANEW {
                let members;
                (members, terms) = terms.split_at(group.terms.into());
                Self::sum_terms(simd, members, products, program.is_in_halves)
            } else {
                *kept
            };
            if KEPT {
                *kept = sum;
            }
            unrolled!(level in L => {
                let weight = &weights[level][usize::from(group.shape)];
                sums[level] = each!(|i| simd.mul_add_e_f64s(sum[i], weight[i], sums[level][i]));
            });
        }
        for (level, sum) in (first..).zip(sums) {
            let place = level * program.views.len() + section.view;
            let chances = each!(|i| simd.mul_f64s(sum[i], self.scales[place][i]));
            self.chances[place][..W * S::F64_LANES].copy_from_slice(cast_slice(&chances.0));
        }
        L
    }
}
