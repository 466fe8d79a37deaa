//! The dealer's chances against each hand that was asked about.

use std::sync::Arc;

use pulp::Simd;

use super::across::Across;
use super::demand::{Demand, Place};
use super::kernel::{Job, Sums};
use super::stems::{Stem, Threats};
use super::terms::Program;
use crate::rules::{DealerRule, DealerView};

/// All that one demand asked for. What one hand reads lies together, as a table can be far larger
/// than the caches.
pub(super) struct DealerTable<const U: usize> {
    /// By stem, level and contest: the chance in each lane.
    rows: Vec<[f64; U]>,
    /// By stem and level: where its rows end. They are those of the last contests.
    ends: Vec<u32>,
    /// By stem: the place in `ends` that level 0 would have. It may wrap.
    stems: Vec<u32>,
    contests: usize,
}

impl<const U: usize> DealerTable<U> {
    pub(super) fn meeting(demand: &Demand, rule: DealerRule, views: &[DealerView; U]) -> Arc<Self> {
        if demand.stems.iter().all(|stem| stem.end == 0) {
            return Arc::new(Self { rows: vec![], ends: vec![], stems: vec![], contests: 0 });
        }
        let lowest = demand.stems.iter().map(|stem| stem.lowest).fold(u8::MAX, u8::min);
        let program = &Program::get(rule, demand.pivot, views, &demand.counts, lowest);
        // A block works out all that any of its stems wants, so like goes beside like.
        let rank =
            |(number, stem): (u64, &Stem)| u64::from(stem.rank(program)) << u32::BITS | number;
        let mut order: Vec<u64> =
            (0..).zip(&demand.stems).filter(|(_, stem)| stem.end > 0).map(rank).collect();
        order.sort_unstable();
        let numbers = order.iter().map(|&ranked| ranked as u32 as usize);
        let stems: Vec<Stem> = numbers.clone().map(|number| demand.stems[number]).collect();
        let mut table = Self {
            rows: Vec::new(),
            ends: Vec::with_capacity(4 * stems.len()),
            stems: vec![0; demand.stems.len()],
            contests: program.contests,
        };
        let firsts: Vec<usize> =
            numbers.zip(&stems).map(|(n, stem)| table.lay_out(n, stem)).collect();
        table.rows.reserve_exact(table.ends[table.ends.len() - 1] as usize);
        Job { program, counts: demand.counts, stems: &stems }.run(&mut |sums: Sums<'_>| {
            table.fill(&stems[sums.stems.clone()], &firsts[sums.stems.start..], &sums);
        });
        Arc::new(table)
    }

    /// Finds room for a stem's rows, and gives the place in `ends` of its lowest level.
    fn lay_out(&mut self, number: usize, stem: &Stem) -> usize {
        let (first, mut end) = (self.ends.len(), self.ends.last().copied().unwrap_or(0));
        self.stems[number] = (first as u32).wrapping_sub(stem.lowest.into());
        self.ends.extend((stem.lowest..stem.end).map(|level| {
            end += (self.contests - stem.first_contest(level)) as u32;
            end
        }));
        first
    }

    /// Copies in one block's sums, turning them from lanes of stems to lanes of views.
    fn fill(&mut self, stems: &[Stem], firsts: &[usize], sums: &Sums<'_>) {
        let last = firsts.get(stems.len()).copied().unwrap_or(self.ends.len()) - 1;
        self.rows.resize(self.ends[last] as usize, [0.0; U]);
        let (by_level, from_end) = (sums.chances.as_chunks::<U>().0, self.contests - sums.contest);
        for ((stem, &first), lane) in stems.iter().zip(firsts).zip(0..Sums::LANES) {
            let levels = usize::from(stem.lowest)..usize::from(stem.end_of(sums.contest));
            for (views, &end) in
                by_level.get(levels).unwrap_or_default().iter().zip(&self.ends[first..])
            {
                for (chance, view) in self.rows[end as usize - from_end].iter_mut().zip(views) {
                    *chance = view[lane];
                }
            }
        }
    }
}

/// One plan's part of a table.
pub(super) struct Showdowns<const U: usize> {
    table: Arc<DealerTable<U>>,
    /// By draw: where its rows end, or 0 if it has none.
    ends: Vec<u32>,
}

impl<const U: usize> Showdowns<U> {
    /// `places` are from the demand that the table meets.
    pub(super) fn new(table: &Arc<DealerTable<U>>, places: &[Place]) -> Self {
        let end = |place: &Place| {
            let first = table.stems.get(place.stem as usize);
            first.map_or(0, |first| table.ends[first.wrapping_add(place.level.into()) as usize])
        };
        Self { table: table.clone(), ends: places.iter().map(end).collect() }
    }

    #[inline(always)]
    pub(super) fn read(&self) -> Reader<'_, U> {
        Reader { rows: &self.table.rows, ends: &self.ends, contests: self.table.contests }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'a, const U: usize> {
    rows: &'a [[f64; U]],
    ends: &'a [u32],
    contests: usize,
}

impl<const U: usize> Reader<'_, U> {
    /// A draw's rows, from that of its first threat.
    #[inline(always)]
    fn rows(&self, draw: usize, Threats([beats, ties]): Threats) -> &[[f64; U]] {
        let (end, first) = (self.ends[draw] as usize, (beats | ties).trailing_zeros() as usize);
        &self.rows[end.saturating_sub(self.contests.saturating_sub(first))..end]
    }

    /// Starts to bring a draw's rows into the cache.
    #[inline(always)]
    pub(super) fn expect(&self, draw: usize, threats: Threats) {
        prefetch(self.rows(draw, threats).as_flattened());
    }

    /// The chance of each contest, from the first of those that threaten a draw.
    #[inline(always)]
    pub(super) fn contests(
        &self,
        draw: usize,
        threats: Threats,
    ) -> impl Iterator<Item = (usize, &[f64; U])> {
        let rows = self.rows(draw, threats);
        (self.contests - rows.len()..).zip(rows)
    }

    /// Adds to `sum` the chances that the dealer beats a draw and ties it, each times its weight.
    /// In a lane that was not asked for, the result is finite but means nothing.
    #[inline(always)]
    pub(super) fn weigh<S: Simd>(
        &self,
        draw: usize,
        threats: Threats,
        [beaten, tied]: [f64; 2],
        mut sum: Across<S, U>,
    ) -> Across<S, U> {
        let (simd, weights) = (sum.0, [0.0, beaten, tied, 0.0]);
        for (contest, row) in self.contests(draw, threats) {
            let weight = Across::splat(simd, weights[threats.kind(contest)]);
            sum = sum.plus(weight, Across::of(simd, row));
        }
        sum
    }
}

#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables, reason = "it has no safe way to"))]
fn prefetch(numbers: &[f64]) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse) = pulp::core_arch::x86::Sse::try_new() {
        const IN_A_LINE: usize = 8;
        for line in numbers.chunks(IN_A_LINE) {
            sse._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(line.as_ptr().cast());
        }
    }
}
