//! The products of falling factorials that the dealer's terms are made of. Each is an earlier one
//! times the next card of a value.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::HashMap;

use super::removed::Removed;
use crate::cards::Value;
use crate::sorting::Arrange;

#[derive(Clone, Copy)]
pub(super) struct Product {
    pub parent: u16,
    /// The views that need it, as bits.
    pub views: u16,
}

/// Some products that have the same last factor.
pub(super) struct Run {
    pub value: Value,
    /// Cards of this value already in their parents.
    pub taken: u8,
    pub products: Range<usize>,
    /// The last contest that needs them.
    pub contest: usize,
}

pub(super) struct Products {
    /// The first is the empty one, which is in no run.
    pub all: Vec<Product>,
    /// From those of the last contest.
    pub runs: Vec<Run>,
}

impl Products {
    /// For terms given as their cards, contest and view. Also gives each product's number.
    pub(super) fn of(
        terms: impl Iterator<Item = (Removed, usize, usize)>,
    ) -> (Self, HashMap<Removed, u16>) {
        let mut needs: HashMap<Removed, (usize, u16)> = HashMap::default();
        for (mut cards, contest, view) in terms {
            // With the lowest card last, most parents are the products of other terms anyway.
            while let Some(lowest) = cards.lowest() {
                let (last, views) = needs.entry(cards).or_default();
                if *last >= contest && *views >> view & 1 == 1 {
                    break;
                }
                (*last, *views) = (contest.max(*last), *views | 1 << view);
                cards = cards.less_one(lowest);
            }
        }
        let listed = needs.into_iter().filter_map(|(cards, (contest, views))| {
            let value = cards.lowest()?;
            Some(((Reverse(contest), Reverse(value), cards.count(value) - 1), views, cards))
        });
        let mut listed: Vec<_> = listed.collect();
        listed.arrange();
        let mut numbers: HashMap<Removed, u16> = [(Removed::default(), 0)].into_iter().collect();
        let (mut all, mut runs) = (vec![Product { parent: 0, views: 0 }], Vec::new());
        for run in listed.chunk_by(|a, b| a.0 == b.0) {
            let (Reverse(contest), Reverse(value), taken) = run[0].0;
            runs.push(Run { value, taken, products: all.len()..all.len() + run.len(), contest });
            for &(_, views, cards) in run {
                numbers.insert(cards, all.len() as u16);
                all.push(Product { parent: numbers[&cards.less_one(value)], views });
            }
        }
        (Self { all, runs }, numbers)
    }
}
