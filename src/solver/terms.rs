//! The dealer as a polynomial in the shoe's counts, compiled into arrays for the kernel.
//!
//! A term is a multiset on which the dealer's hand ends short of a bust, face-up cards included, times its number of orders.
//! One value, the *pivot*, is factored out of each, so that hands which differ only in how many
//! cards of that value are gone share nearly all the work.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::sync::{Arc, LazyLock};

use foldhash::HashMap;

use super::counts::Counts;
use super::draws::DRAWS;
use super::kept::Kept;
use super::products::Products;
use super::removed::{Removed, Stock};
use crate::cards::{Total, Value};
use crate::rules::{DealerRule, DealerView};
use crate::sorting::Arrange;

/// No value but the ten has more cards in one deck. A shoe so short gets a program of its own,
/// without the terms that it cannot deal.
const FEW_COPIES: u8 = 4;

/// Packed, as the terms pass through the cache for every block of shoes.
#[derive(Clone, Copy)]
#[repr(Rust, packed(2))]
pub(super) struct Term {
    pub orders: f64,
    /// Of its cards other than the pivot's: all in the first, or else its high and its low cards.
    pub products: [u16; 2],
}

/// The terms that have the same number of pivot cards, and of other cards.
#[derive(Clone, Copy)]
pub(super) struct Group {
    pub terms: u16,
    /// Those two numbers, as `Program::shape` gives them.
    pub shape: u16,
}

/// The groups and terms for one view and one of the dealer's contests.
pub(super) struct Section {
    pub view: usize,
    pub groups: Range<usize>,
    pub terms: Range<usize>,
}

pub(super) struct Program {
    pub pivot: Value,
    pub products: Products,
    /// Whether each term has two products. Halves are far fewer to work out, but a whole one is
    /// quicker to use, which pays where many terms share it.
    pub is_in_halves: bool,
    pub terms: Vec<Term>,
    pub groups: Vec<Group>,
    pub views: Vec<DealerView>,
    pub contests: usize,
    /// By contest, then view.
    pub sections: Vec<Section>,
    /// The places of the views, from that with the most terms.
    pub longest_first: Vec<u8>,
    /// By the other cards in a term: how many pivot cards it may have.
    pub pivots_by_others: Vec<Option<RangeInclusive<usize>>>,
    /// The cards face up in each view.
    pub shown: u8,
    pub most_drawn: usize,
    pub most_pivots: usize,
    pub most_groups: usize,
}

/// A multiset on which the dealer's hand ends in one of its contests.
struct Ending {
    counts: Removed,
    cards: u8,
    contest: usize,
    orders: f64,
}

impl Ending {
    /// The cards of its two products.
    fn factors(&self, pivot: Value, is_in_halves: bool) -> [Removed; 2] {
        // Two low values make the fewest products of any cut.
        let first_high = if is_in_halves { 2 + usize::from(pivot.index() < 2) } else { 0 };
        self.counts.less_every(pivot).parted_at(first_high)
    }

    fn pivots_and_others(&self, pivot: Value) -> (usize, usize) {
        let pivots = self.counts.count(pivot);
        (pivots.into(), (self.cards - pivots).into())
    }
}

impl Program {
    /// The program for one view, or for a run of a game's views in their order. It serves where
    /// at least `pivots_gone` are gone from `counts`.
    pub(super) fn get(
        rule: DealerRule,
        pivot: Value,
        views: &[DealerView],
        counts: &Counts,
        pivots_gone: u8,
    ) -> Arc<Self> {
        type Part = (Value, DealerView, usize, [u8; Value::COUNT]);
        static KEPT: LazyLock<Kept<DealerRule, Part, Program>> =
            LazyLock::new(|| Kept::new(16 << 20));
        let is_short = |value: &Value| *value == Value::TEN || counts.most(*value) <= FEW_COPIES;
        let mut most_copies = [u8::MAX; Value::COUNT];
        if Value::ALL.iter().all(is_short) {
            most_copies.fill(FEW_COPIES);
            if pivot != Value::ACE {
                let left = counts.most(pivot).saturating_sub(pivots_gone);
                most_copies[pivot.index()] = left.min(FEW_COPIES);
            }
        }
        KEPT.get(&rule, (pivot, views[0], views.len(), most_copies), |_| {
            let program = Self::compile(rule, pivot, views, most_copies);
            let bytes = program.bytes();
            (program, bytes)
        })
    }

    /// The place of so many pivot cards and other cards, in a table with a row for each number of
    /// pivot cards.
    #[inline(always)]
    pub(super) fn shape(&self, pivots: usize, others: usize) -> usize {
        pivots * self.pivots_by_others.len() + others
    }

    /// More than any group's shape.
    #[inline(always)]
    pub(super) fn shapes(&self) -> usize {
        self.shape(self.most_pivots + 1, 0)
    }

    fn compile(
        rule: DealerRule,
        pivot: Value,
        views: &[DealerView],
        most_copies: [u8; Value::COUNT],
    ) -> Self {
        let mut by_view: Vec<Vec<Ending>> = views.iter().map(|&view| endings(rule, view)).collect();
        let stock = Stock::new(most_copies);
        for endings in &mut by_view {
            endings.retain(|ending| stock.can_give(ending.counts));
        }
        let contests = rule.contests().count();
        let mut longest_first: Vec<u8> = (0..views.len() as u8).collect();
        longest_first.arrange_by_key(|&view| Reverse(by_view[usize::from(view)].len()));
        let is_in_halves = pivot != Value::ACE || views.len() == 1;
        let terms = by_view.iter().enumerate().flat_map(|(view, endings)| {
            endings.iter().flat_map(move |ending| {
                ending.factors(pivot, is_in_halves).map(|cards| (cards, ending.contest, view))
            })
        });
        let (products, numbers) = Products::of(terms);
        let mut program = Self {
            pivot,
            products,
            is_in_halves,
            terms: Vec::new(),
            groups: Vec::new(),
            views: views.to_vec(),
            contests,
            sections: Vec::new(),
            longest_first,
            pivots_by_others: Vec::new(),
            shown: views[0].values().count() as u8,
            most_drawn: 0,
            most_pivots: 0,
            most_groups: 0,
        };
        by_view.iter().flatten().for_each(|ending| program.make_room_for(ending));
        for contest in 0..contests {
            for (view, endings) in by_view.iter().enumerate() {
                let members = endings.iter().filter(|ending| ending.contest == contest);
                program.add_section(view, members.collect(), &numbers);
            }
        }
        program
    }

    fn make_room_for(&mut self, ending: &Ending) {
        let (pivots, others) = ending.pivots_and_others(self.pivot);
        self.most_drawn = self.most_drawn.max((ending.cards - self.shown).into());
        self.most_pivots = self.most_pivots.max(pivots);
        if self.pivots_by_others.len() <= others {
            self.pivots_by_others.resize(others + 1, None);
        }
        let known = self.pivots_by_others[others].get_or_insert(pivots..=pivots);
        *known = pivots.min(*known.start())..=pivots.max(*known.end());
    }

    fn add_section(
        &mut self,
        view: usize,
        mut members: Vec<&Ending>,
        products: &HashMap<Removed, u16>,
    ) {
        let pivot = self.pivot;
        let shape = |ending: &Ending| ending.pivots_and_others(pivot);
        members.arrange_by_key(|member| shape(member));
        let (first_group, first_term) = (self.groups.len(), self.terms.len());
        let mut groups: Vec<_> = members.chunk_by(|a, b| shape(a) == shape(b)).collect();
        // In order of length, the kernel's inner loops end where the CPU expects them to.
        groups.arrange_by_key(|group| group.len());
        for group in groups {
            let (pivots, others) = shape(group[0]);
            let shape = self.shape(pivots, others) as u16;
            self.groups.push(Group { terms: group.len() as u16, shape });
            self.terms.extend(group.iter().map(|ending| Term {
                orders: ending.orders,
                products: ending.factors(pivot, self.is_in_halves).map(|cards| products[&cards]),
            }));
        }
        self.most_groups = self.most_groups.max(self.groups.len() - first_group);
        let (groups, terms) = (first_group..self.groups.len(), first_term..self.terms.len());
        self.sections.push(Section { view, groups, terms });
    }

    /// About how much memory it holds.
    fn bytes(&self) -> usize {
        let parts = size_of_val(&self.products.all[..])
            + size_of_val(&self.products.runs[..])
            + self.terms.capacity() * size_of::<Term>()
            + self.groups.capacity() * size_of::<Group>();
        parts + size_of_val(&self.sections[..])
    }
}

fn endings(rule: DealerRule, view: DealerView) -> Vec<Ending> {
    let draws = &**DRAWS;
    let contest_of = |total: Total, cards: u8| {
        let finish = rule.finish(total, cards.into())?;
        Some(rule.contests().position(|contest| contest == finish))
    };
    let first = view.values().fold(0, |draw, value| usize::from(draws[draw].next[value.index()]));
    let mut orders = vec![0.0; draws.len()];
    orders[first] = 1.0;
    // Draws stop at 21 points, but a contest need not.
    let (mut endings, mut past_21) = (Vec::new(), BTreeMap::new());
    for (number, draw) in draws.iter().enumerate() {
        let (ways, total, cards) = (orders[number], draw.added_to(Total::default()), draw.cards);
        if ways == 0.0 {
            continue;
        }
        if let Some(contest) = contest_of(total, cards) {
            let ending = |contest| Ending { counts: draw.removed, cards, contest, orders: ways };
            endings.extend(contest.map(ending));
            continue;
        }
        for value in Value::ALL {
            if let Some(next) = orders.get_mut(usize::from(draw.next[value.index()])) {
                *next += ways;
            } else if let Some(Some(contest)) = contest_of(total.plus(value), cards + 1) {
                let counts = draw.removed + Removed::of([value]);
                let new = Ending { counts, cards: cards + 1, contest, orders: 0.0 };
                past_21.entry(counts).or_insert(new).orders += ways;
            }
        }
    }
    endings.extend(past_21.into_values());
    endings
}
