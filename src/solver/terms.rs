//! The dealer as a polynomial in the shoe's counts, compiled into arrays for the kernel.
//!
//! A term is a multiset on which the dealer stands, up-card included, times its number of orders.
//! One value, the *pivot*, is factored out of each, so that hands which differ only in how many
//! cards of that value are gone share nearly all the work.

use std::ops::Range;
use std::sync::OnceLock;

use super::draws::{DRAWS, NOWHERE};
use crate::cards::{Total, Value};
use crate::rules::{DealerFinish, Rules};

/// The totals on which the dealer stands.
pub(super) const TOTALS: usize = DealerFinish::TOTALS.len();

/// One product of falling factorials: an earlier one times the next card of a value.
pub(super) struct Product {
    pub parent: u16,
    pub value: u8,
    /// Cards of this value already in the parent.
    pub taken: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Term {
    pub orders: f64,
    pub low: u16,
    pub high: u16,
}

/// The terms that have the same number of pivot cards, and of cards drawn.
#[derive(Clone, Copy)]
pub(super) struct Group {
    pub terms: u16,
    pub pivots: u8,
    pub drawn: u8,
}

/// The groups and terms for one up-card and one final total.
pub(super) struct Section {
    pub groups: Range<usize>,
    pub terms: Range<usize>,
}

pub(super) struct Program {
    pub pivot: Value,
    /// Product 0 is the empty one and is not listed.
    pub products: Vec<Product>,
    pub terms: Vec<Term>,
    pub groups: Vec<Group>,
    pub sections: Vec<(Value, [Section; TOTALS])>,
    pub most_drawn: usize,
    pub most_pivots: usize,
    pub most_groups: usize,
}

/// A multiset on which the dealer stands.
struct Standing {
    draw: usize,
    total: usize,
    orders: f64,
}

impl Program {
    /// The program for one up-card or for all ten, compiled on first use.
    pub(super) fn get(rules: &Rules, pivot: Value, ups: &[Value]) -> &'static Self {
        type ByUp = [OnceLock<Program>; Value::COUNT + 1];
        static PROGRAMS: [[ByUp; Value::COUNT]; 2] =
            [const { [const { [const { OnceLock::new() }; Value::COUNT + 1] }; Value::COUNT] }; 2];
        let which = if let [up] = ups { up.index() } else { Value::COUNT };
        PROGRAMS[usize::from(rules.dealer_hits_soft_17)][pivot.index()][which]
            .get_or_init(|| Self::compile(rules, pivot, ups))
    }

    fn compile(rules: &Rules, pivot: Value, ups: &[Value]) -> Self {
        let draws = &**DRAWS;
        let mut program = Self {
            pivot,
            products: Vec::new(),
            terms: Vec::new(),
            groups: Vec::new(),
            sections: Vec::new(),
            most_drawn: 0,
            most_pivots: 0,
            most_groups: 0,
        };
        // Two low values make the fewest products of any cut, and they about fit the L1 cache.
        let first_high = if pivot.index() < 2 { 3 } else { 2 };
        let mut numbers = vec![NOWHERE; draws.len()];
        for &up in ups {
            let sections = std::array::from_fn(|total| {
                let shape =
                    |s: &Standing| (draws[s.draw].cards - 1, draws[s.draw].counts[pivot.index()]);
                let mut members: Vec<_> =
                    standings(rules, up).iter().filter(|s| s.total == total).collect();
                members.sort_by_key(|member| shape(member));
                let (first_group, first_term) = (program.groups.len(), program.terms.len());
                // In order of length, the kernel's inner loops end where the CPU expects them to.
                let mut groups: Vec<_> = members.chunk_by(|a, b| shape(a) == shape(b)).collect();
                groups.sort_by_key(|group| group.len());
                for group in groups {
                    let (drawn, pivots) = shape(group[0]);
                    program.groups.push(Group { terms: group.len() as u16, pivots, drawn });
                    program.most_drawn = program.most_drawn.max(drawn.into());
                    program.most_pivots = program.most_pivots.max(pivots.into());
                    for member in group {
                        let counts = &draws[member.draw].counts;
                        let low = program.product(counts, 0..first_high, &mut numbers);
                        let high = program.product(counts, first_high..Value::COUNT, &mut numbers);
                        program.terms.push(Term { orders: member.orders, low, high });
                    }
                }
                program.most_groups = program.most_groups.max(program.groups.len() - first_group);
                Section {
                    groups: first_group..program.groups.len(),
                    terms: first_term..program.terms.len(),
                }
            });
            program.sections.push((up, sections));
        }
        program
    }

    /// The number of the product over these values, listing it and its parents if they are new.
    fn product(&mut self, counts: &[u8], values: Range<usize>, numbers: &mut [u16]) -> u16 {
        let draws = &**DRAWS;
        let (mut draw, mut parent) = (0, 0);
        for value in values.filter(|&value| value != self.pivot.index()) {
            for taken in 0..counts[value] {
                draw = usize::from(draws[draw].next[value]);
                if numbers[draw] == NOWHERE {
                    self.products.push(Product { parent, value: value as u8, taken });
                    numbers[draw] = self.products.len() as u16;
                }
                parent = numbers[draw];
            }
        }
        parent
    }
}

fn standings(rules: &Rules, up: Value) -> &'static [Standing] {
    static STANDINGS: [[OnceLock<Vec<Standing>>; Value::COUNT]; 2] =
        [const { [const { OnceLock::new() }; Value::COUNT] }; 2];
    STANDINGS[usize::from(rules.dealer_hits_soft_17)][up.index()].get_or_init(|| {
        let draws = &**DRAWS;
        let mut orders = vec![0.0; draws.len()];
        orders[usize::from(draws[0].next[up.index()])] = 1.0;
        let mut standings = Vec::new();
        for (number, draw) in draws.iter().enumerate() {
            let ways = orders[number];
            if ways == 0.0 {
                continue;
            }
            match rules.dealer_finish(draw.added_to(Total::default()), draw.cards.into()) {
                None => {
                    for &next in draw.next.iter().filter(|&&next| next != NOWHERE) {
                        orders[usize::from(next)] += ways;
                    }
                }
                Some(DealerFinish::Standing(points)) => {
                    let total = usize::from(points - DealerFinish::TOTALS[0]);
                    standings.push(Standing { draw: number, total, orders: ways });
                }
                Some(DealerFinish::Blackjack | DealerFinish::Bust) => {}
            }
        }
        standings
    })
}
