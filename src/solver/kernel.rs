//! The vector loops: the dealer polynomial, evaluated for many shoes at once.
//!
//! Each vector lane holds one *stem*: a draw with no pivot card. The terms are summed once per
//! stem; each hand made of the stem and some pivot cards then costs only one step per group.

use std::ops::Index;

use pulp::bytemuck::cast_slice_mut;
use pulp::{Arch, Simd, WithSimd};

use super::draws::{DRAWS, MOST_POINTS, falling};
use super::odds::Counts;
use super::terms::{Program, Section, TOTALS};
use crate::cards::Value;

/// Independent sums in flight: enough to hide the latency of a multiply-add.
const WIDTH: usize = 4;
/// Lanes in a block of the widest vectors.
const MOST_LANES: usize = WIDTH * 8;

/// Aligned, since a load that straddles two cache lines costs as much as two.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block<S: Simd>([S::f64s; WIDTH]);

impl<S: Simd> Block<S> {
    #[inline(always)]
    fn lanes(&mut self) -> &mut [f64] {
        cast_slice_mut(&mut self.0)
    }
}

impl<S: Simd> Index<usize> for Block<S> {
    type Output = S::f64s;

    #[inline(always)]
    fn index(&self, vector: usize) -> &S::f64s {
        &self.0[vector]
    }
}

/// The hands to evaluate, and what each of the dealer's totals is worth to them.
#[derive(Clone, Copy)]
pub(super) struct Hands<'a> {
    /// For each draw, its row of `weights`.
    pub rows: &'a [u16],
    pub weights: &'a [[f64; TOTALS]],
    /// For each row, the first total whose weight is not zero.
    pub first_total: &'a [u8],
}

pub(super) struct Job<'a> {
    pub program: &'a Program,
    /// The shoe before the draw, with the up-card still in it.
    pub counts: Counts,
    pub hands: Hands<'a>,
    /// Evaluate with 0, 1, ... up to this many less one further pivot cards gone.
    pub depths: usize,
}

impl Job<'_> {
    /// The weighted sum of the dealer's chances, by depth, then hand, then up-card. Each depth
    /// has one spare row after its hands.
    pub(super) fn run<const U: usize>(&self) -> Vec<[f64; U]> {
        let mut sums = vec![[0.0; U]; self.depths * (self.hands.rows.len() + 1)];
        Arch::new().dispatch(Run { job: self, sums: sums.as_flattened_mut() });
        sums
    }

    #[cfg(test)]
    pub(super) fn run_with<const U: usize>(&self, simd: impl Simd) -> Vec<[f64; U]> {
        let mut sums = vec![[0.0; U]; self.depths * (self.hands.rows.len() + 1)];
        simd.vectorize(Run { job: self, sums: sums.as_flattened_mut() });
        sums
    }

    /// The draws made of `stem` and 0, 1, 2... pivot cards.
    #[inline(always)]
    fn chain(&self, stem: usize) -> impl Iterator<Item = usize> {
        let (draws, pivot) = (&**DRAWS, self.program.pivot.index());
        std::iter::successors(Some(stem), move |&draw| Some(draws.get(draw)?.next[pivot].into()))
            .take_while(|&draw| draw < self.hands.rows.len())
    }

    #[inline(always)]
    fn first_total(&self, draw: usize) -> usize {
        self.hands.first_total[usize::from(self.hands.rows[draw])].into()
    }
}

struct Run<'a> {
    job: &'a Job<'a>,
    sums: &'a mut [f64],
}

impl WithSimd for Run<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self { job, sums } = self;
        let mut work = Workspace::new(simd, job);
        let mut stems = arrayvec::ArrayVec::<usize, MOST_LANES>::new();
        for (stem, draw) in DRAWS[..job.hands.rows.len()].iter().enumerate() {
            let is_stem = draw.counts[job.program.pivot.index()] == 0;
            if is_stem
                && job.counts.can_give(draw)
                && job.chain(stem).any(|draw| job.first_total(draw) < TOTALS)
            {
                stems.push(stem);
            }
            if stems.len() == WIDTH * S::F64_LANES
                || (stem + 1 == job.hands.rows.len() && !stems.is_empty())
            {
                work.evaluate(&stems, sums);
                stems.clear();
            }
        }
    }
}

/// The hands of one block that hold the same number of pivot cards.
#[derive(Clone, Copy)]
struct Link<S: Simd> {
    weights: [Block<S>; TOTALS],
    /// Each lane's draw, or the spare row.
    draws: [u16; MOST_LANES],
    first_total: usize,
}

/// What is known with a given number of pivot cards gone.
#[derive(Clone, Copy)]
struct Level<S: Simd> {
    /// The dealer's chance of each total, less the factor `scale`.
    chances: [Block<S>; TOTALS],
    scale: Block<S>,
    first_total: usize,
}

struct Workspace<'a, S: Simd> {
    simd: S,
    job: &'a Job<'a>,
    /// By pivot cards gone, then by pivot cards dealt: the ways to deal them.
    pivot_ways: Vec<f64>,
    products: Vec<Block<S>>,
    group_sums: Vec<Block<S>>,
    /// One over the ways to deal 0, 1, 2... cards from what each stem leaves.
    inverse_ways: Vec<Block<S>>,
    links: Vec<Link<S>>,
    levels: Vec<Level<S>>,
}

/// Applies a vector operation across a block.
#[rustfmt::skip]
macro_rules! each {
    (|$i:ident| $body:expr) => {
        Block::<S>([{ let $i = 0; $body }, { let $i = 1; $body }, { let $i = 2; $body }, { let $i = 3; $body }])
    };
}

impl<'a, S: Simd> Workspace<'a, S> {
    #[inline(always)]
    fn new(simd: S, job: &'a Job<'a>) -> Self {
        let Job { program, counts, .. } = job;
        let longest_chain = job.chain(0).count();
        let levels = longest_chain + job.depths - 1;
        let pivot_ways = (0..levels).flat_map(|gone| {
            let left = counts.by_value[program.pivot.index()] - counts.step * gone as f64;
            (0..=program.most_pivots).map(move |dealt| falling(left, dealt, counts.step))
        });
        let one = Block([simd.splat_f64s(1.0); WIDTH]);
        Self {
            simd,
            job,
            pivot_ways: pivot_ways.collect(),
            products: vec![one; program.products.len() + 1],
            group_sums: vec![one; program.most_groups],
            inverse_ways: vec![one; levels + program.most_drawn + 1],
            links: Vec::with_capacity(longest_chain.min(MOST_POINTS + 1)),
            levels: Vec::with_capacity(levels),
        }
    }

    #[inline(always)]
    fn splat(&self, number: f64) -> Block<S> {
        Block([self.simd.splat_f64s(number); WIDTH])
    }

    #[inline(always)]
    fn evaluate(&mut self, stems: &[usize], sums: &mut [f64]) {
        let (simd, job) = (self.simd, self.job);
        let (left, size) = self.shoes_left_by(stems);
        self.multiply_out(&left);
        self.link_hands(stems);
        self.prepare_levels(size);
        let first_total = self.levels.iter().map(|level| level.first_total).min().unwrap_or(TOTALS);
        let one = simd.splat_f64s(1.0);
        for (lane, (up, sections)) in job.program.sections.iter().enumerate() {
            for (total, section) in sections.iter().enumerate().skip(first_total) {
                self.sum_groups(section);
                self.sum_levels(section, total);
            }
            // Every term counted the up-card among the cards dealt; divide it out again.
            let per_up = each!(|i| simd.div_f64s(one, simd.max_f64s(left[up.index()][i], one)));
            self.write_hands(lane, (*up != job.program.pivot).then_some(per_up), sums);
        }
    }

    /// The count of each value that the stems leave, and of all cards but the up-card.
    #[inline(always)]
    fn shoes_left_by(&self, stems: &[usize]) -> ([Block<S>; Value::COUNT], Block<S>) {
        let (draws, counts) = (&**DRAWS, &self.job.counts);
        let (mut left, mut size) = ([self.splat(0.0); Value::COUNT], self.splat(0.0));
        for (lane, &stem) in stems.iter().enumerate() {
            for (value, left) in left.iter_mut().enumerate() {
                let gone = counts.step * f64::from(draws[stem].counts[value]);
                left.lanes()[lane] = counts.by_value[value] - gone;
            }
            let gone = counts.step * f64::from(draws[stem].cards + 1);
            size.lanes()[lane] = counts.size - gone;
        }
        let zero = self.simd.splat_f64s(0.0);
        for left in &mut left {
            *left = each!(|i| self.simd.max_f64s(left[i], zero));
        }
        (left, size)
    }

    #[inline(always)]
    fn multiply_out(&mut self, left: &[Block<S>; Value::COUNT]) {
        let simd = self.simd;
        for (number, product) in self.job.program.products.iter().enumerate() {
            let (parent, left) =
                (self.products[usize::from(product.parent)], &left[usize::from(product.value)]);
            let taken = simd.splat_f64s(self.job.counts.step * f64::from(product.taken));
            self.products[number + 1] =
                each!(|i| simd.mul_f64s(parent[i], simd.sub_f64s(left[i], taken)));
        }
    }

    #[inline(always)]
    fn link_hands(&mut self, stems: &[usize]) {
        let (job, hands) = (self.job, self.job.hands);
        let spare = hands.rows.len() as u16;
        let empty = Link {
            weights: [self.splat(0.0); TOTALS],
            draws: [spare; MOST_LANES],
            first_total: TOTALS,
        };
        self.links.clear();
        for (lane, &stem) in stems.iter().enumerate() {
            for (pivots, draw) in job.chain(stem).enumerate() {
                if pivots == self.links.len() {
                    self.links.push(empty);
                }
                let link = &mut self.links[pivots];
                link.draws[lane] = draw as u16;
                link.first_total = link.first_total.min(job.first_total(draw));
                for (block, &weight) in
                    link.weights.iter_mut().zip(&hands.weights[usize::from(hands.rows[draw])])
                {
                    block.lanes()[lane] = weight;
                }
            }
        }
    }

    /// The ways to deal `drawn` cards after `gone` more is a ratio of two entries of one table.
    #[inline(always)]
    fn prepare_levels(&mut self, size: Block<S>) {
        let (simd, job) = (self.simd, self.job);
        let levels = self.links.len() + job.depths - 1;
        let (mut ways, one) = (self.splat(1.0), simd.splat_f64s(1.0));
        self.levels.clear();
        for dealt in 0..levels + job.program.most_drawn {
            if dealt < levels {
                let served =
                    self.links.iter().take(dealt + 1).skip((dealt + 1).saturating_sub(job.depths));
                let first_total = served.map(|link| link.first_total).min().unwrap_or(TOTALS);
                self.levels.push(Level {
                    chances: [self.splat(0.0); TOTALS],
                    scale: ways,
                    first_total,
                });
            }
            self.inverse_ways[dealt] = each!(|i| simd.div_f64s(one, ways[i]));
            // Where the cards have run out the numerator is zero; only avoid dividing by it.
            let taken = simd.splat_f64s(job.counts.step * dealt as f64);
            ways = each!(
                |i| simd.mul_f64s(ways[i], simd.max_f64s(simd.sub_f64s(size[i], taken), one))
            );
        }
    }

    #[inline(always)]
    fn sum_groups(&mut self, section: &Section) {
        let (simd, program) = (self.simd, self.job.program);
        let (zero, products) = (self.splat(0.0), &self.products[..]);
        let mut terms = &program.terms[section.terms.clone()];
        for (group, group_sum) in
            program.groups[section.groups.clone()].iter().zip(&mut self.group_sums)
        {
            let members;
            (members, terms) = terms.split_at(group.terms.into());
            let mut sum = zero;
            for term in members {
                let (low, high) =
                    (&products[usize::from(term.low)], &products[usize::from(term.high)]);
                let orders = simd.splat_f64s(term.orders);
                sum =
                    each!(|i| simd.mul_add_e_f64s(simd.mul_f64s(low[i], orders), high[i], sum[i]));
            }
            *group_sum = sum;
        }
    }

    #[inline(always)]
    fn sum_levels(&mut self, section: &Section, total: usize) {
        let (simd, program, zero) = (self.simd, self.job.program, self.splat(0.0));
        let groups = &program.groups[section.groups.clone()];
        let pivot_ways = self.pivot_ways.chunks_exact(program.most_pivots + 1);
        for (gone, (level, pivot_ways)) in self.levels.iter_mut().zip(pivot_ways).enumerate() {
            if total < level.first_total {
                continue;
            }
            let inverse_ways = &self.inverse_ways[gone..];
            let mut sum = zero;
            for (group, group_sum) in groups.iter().zip(&self.group_sums) {
                let ways = simd.splat_f64s(pivot_ways[usize::from(group.pivots)]);
                let inverse = &inverse_ways[usize::from(group.drawn)];
                sum = each!(|i| simd.mul_add_e_f64s(
                    simd.mul_f64s(group_sum[i], ways),
                    inverse[i],
                    sum[i]
                ));
            }
            level.chances[total] = sum;
        }
    }

    /// `per_up` is one over the count of the up-card's value, unless that is the pivot.
    #[inline(always)]
    fn write_hands(&self, lane: usize, per_up: Option<Block<S>>, sums: &mut [f64]) {
        let (simd, job) = (self.simd, self.job);
        let lanes = job.program.sections.len();
        for (depth, sums) in sums.chunks_exact_mut((job.hands.rows.len() + 1) * lanes).enumerate() {
            for (pivots, link) in self.links.iter().enumerate() {
                let level = &self.levels[pivots + depth];
                let mut sum = self.splat(0.0);
                for total in link.first_total..TOTALS {
                    let (weight, chance) = (&link.weights[total], &level.chances[total]);
                    sum = each!(|i| simd.mul_add_e_f64s(weight[i], chance[i], sum[i]));
                }
                let per_up = match per_up {
                    Some(per_up) => per_up,
                    None => {
                        let gone = job.counts.step * (pivots + depth) as f64;
                        self.splat(
                            1.0 / (job.counts.by_value[job.program.pivot.index()] - gone).max(1.0),
                        )
                    }
                };
                let mut sum =
                    each!(|i| simd.mul_f64s(simd.mul_f64s(sum[i], level.scale[i]), per_up[i]));
                for (&draw, &sum) in link.draws.iter().zip(&*sum.lanes()) {
                    sums[usize::from(draw) * lanes + lane] = sum;
                }
            }
        }
    }
}
