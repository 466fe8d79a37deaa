//! Games and shoes that are solved together, so as to share the dealer's chances.

use std::cmp::Reverse;
use std::sync::Arc;

use super::counts::Counts;
use super::demand::{Demand, Place};
use super::groundwork::{Family, Groundwork};
use super::lanes::Lanes;
use super::removed::Removed;
use super::sheet::Sheet;
use super::showdowns::{DealerTable, Showdowns};
use crate::cards::Value;
use crate::parallel;
use crate::rules::Game;
use crate::sorting::Arrange;

/// This bounds the memory held: a case takes about 2 MB, and several times that with ranks and suits.
pub(super) fn cases_at_once(game: &Game) -> usize {
    if game.patterns.is_empty() { 8 } else { 3 }
}

/// Each of some games, from each of some shoes. The games have the same views and dealer's rule.
#[derive(Clone, Copy)]
pub(super) struct Cases<'a, const U: usize> {
    pub games: &'a [Groundwork<'a, U>],
    pub counts: Counts,
    /// What each shoe lacks of `counts`.
    pub shoes: &'a [&'a [Value]],
}

/// Every hand of some cases, split or not, against the views of one layout.
pub(super) struct Stage<'a, const U: usize> {
    pub cases: Cases<'a, U>,
    pub layout: usize,
    pub table: Arc<DealerTable<U>>,
    /// By case.
    unsplit: Vec<Vec<Place>>,
    /// By the pair's value.
    pub families: [Vec<Alike<'a>>; Value::COUNT],
}

/// Families whose hands are played alike, and so only once.
pub(super) struct Alike<'a> {
    /// The first resplits the most.
    pub members: Vec<Staged<'a>>,
    /// By shoe.
    pub places: Vec<Vec<Place>>,
}

pub(super) struct Staged<'a> {
    pub game: usize,
    pub family: Family<'a>,
}

impl<'a, const U: usize> Cases<'a, U> {
    /// Cases are numbered by game, then by shoe.
    pub(super) fn numbers(&self) -> Vec<usize> {
        (0..self.games.len() * self.shoes.len()).collect()
    }

    pub(super) fn number(&self, game: usize, shoe: usize) -> usize {
        game * self.shoes.len() + shoe
    }

    pub(super) fn get(&self, case: usize) -> (&'a Groundwork<'a, U>, Counts) {
        let gone = self.shoes[case % self.shoes.len()].iter().copied();
        (&self.games[case / self.shoes.len()], self.counts.without_each(gone))
    }

    pub(super) fn stage(self, layout: usize) -> Stage<'a, U> {
        let by_value = parallel::map(&Value::ALL, |&value| self.families(layout, value));
        // No other pivot leaves so few stems.
        let mut demand = Demand::new(self.counts, Value::ACE);
        let mut ask = |pair: Removed, hands: &[_]| -> Vec<Vec<Place>> {
            parallel::checkpoint();
            let shoes = self.shoes.iter().map(|gone| pair + Removed::of(gone.iter().copied()));
            shoes.map(|gone| demand.add_all(gone, hands)).collect()
        };
        let plans = self.games.iter().map(|work| &work.layouts[layout].plan);
        let unsplit = plans.flat_map(|plan| ask(Removed::default(), &plan.threats)).collect();
        let mut families = [const { Vec::new() }; Value::COUNT];
        for members in by_value.into_iter().flatten() {
            let Family { pair, hands, .. } = &members[0].family;
            let places = ask(Removed::of([pair.value; 2]), &hands[0].plan.threats);
            families[pair.value.index()].push(Alike { members, places });
        }
        let first = &self.games[0].layouts[layout];
        let table = DealerTable::meeting(&demand, first.game.dealer, &first.views);
        Stage { cases: self, layout, table, unsplit, families }
    }

    /// One value's families, with those that are played alike together.
    fn families(&self, layout: usize, value: Value) -> Vec<Vec<Staged<'a>>> {
        let mut all: Vec<Vec<Staged<'a>>> = Vec::new();
        for (game, work) in self.games.iter().enumerate() {
            let like = all.first().map(|alike| &alike[0].family.hands[0].plan);
            for family in work.families(layout, value, like) {
                match all.iter_mut().find(|alike| alike[0].family.plays_like(&family)) {
                    Some(alike) => alike.push(Staged { game, family }),
                    None => all.push(vec![Staged { game, family }]),
                }
            }
        }
        for alike in &mut all {
            alike.arrange_by_key(|staged| Reverse(staged.family.pair.most_hands()));
        }
        all
    }
}

impl<'a, const U: usize> Stage<'a, U> {
    pub(super) fn sheet(&self, case: usize) -> Sheet<'a, U> {
        let (work, counts) = self.cases.get(case);
        let layout = &work.layouts[self.layout];
        let lanes = Lanes::new(work.game, counts, layout.views);
        Sheet::against(layout, lanes, Showdowns::new(&self.table, &self.unsplit[case]))
    }
}
