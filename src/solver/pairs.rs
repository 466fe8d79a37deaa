//! What splitting each pair is worth, in some games and shoes that share a dealer.

use super::answer::{Caveat, Mean};
use super::cases::{Alike, Stage, Staged};
use super::cell::Entry;
use super::chart::{Chart, Row, Section, Slot};
use super::charting::{self, weight_in_column};
use super::deals::Deal;
use super::groundwork::Family;
use super::lanes::{Lanes, lanewise};
use super::policy::Policy;
use super::removed::Removed;
use super::sheet::{Layout, Sheet};
use super::showdowns::Showdowns;
use super::split::{SplitValue, Splitter};
use super::splitting::{Played, Split};
use crate::cards::Value;
use crate::parallel;
use crate::rules::{Action, DealerView};

/// How much of a chart there is to follow. One with any is for a single game.
#[derive(Clone, Copy)]
pub(super) enum Charted<'a> {
    Nothing,
    /// It may yet come to split any pair.
    Totals(&'a Chart),
    Everything(&'a Chart),
}

/// The joint values of splitting one deal, against one layout's views.
pub(super) struct SplitWorth<const U: usize> {
    pub place: usize,
    pub best: [f64; U],
    pub caveats: [Option<Caveat>; U],
    pub by_chart: [f64; U],
}

fn pair_slot(value: Value, column: usize) -> Slot {
    Slot { section: Section::Plain, row: Row::Pair(value), column }
}

impl Charted<'_> {
    /// How it plays a family's hands, and the lanes in which it may split them, if there are any.
    fn play(self, Family { pair, hands, .. }: &Family<'_>) -> Option<(Policy, u16)> {
        let (chart, lanes) = match self {
            Self::Nothing => return None,
            Self::Totals(chart) => (chart, u16::MAX),
            Self::Everything(chart) => {
                let splits = |view: &DealerView| {
                    let slot = pair_slot(pair.value, chart.columns.place(*view, 2));
                    u16::from(chart.entry(slot).cell.actions().contains(&Action::Split))
                };
                (chart, pair.views.iter().rev().fold(0, |lanes, view| lanes << 1 | splits(view)))
            }
        };
        (lanes != 0)
            .then(|| (charting::policy(pair.game, chart, &hands[0].plan, pair.views), lanes))
    }

    /// Of the lanes in which it may split, those in which it does so whatever that is worth.
    fn needs(self, lanes: u16) -> u16 {
        if let Self::Everything(_) = self { lanes } else { 0 }
    }
}

/// The better of hitting and standing, in the lanes where a split that is worth less cannot matter.
/// It can where a cell is the mean over several views.
fn rivals<const U: usize>(sheet: &Sheet<'_, U>, deal: usize, needed: u16) -> Option<[f64; U]> {
    let Layout { plan, views, .. } = sheet.layout;
    if matches!(views[0], DealerView::Both(..)) {
        return None;
    }
    let (root, mut best) = (plan.roots[deal], [f64::MIN; U]);
    for (branch, values) in plan.branches(root).iter().zip(sheet.branch_values(root, &sheet.excess))
    {
        if matches!(branch.choice.action, Action::Hit | Action::Stand) {
            for lane in (0..U).filter(|lane| (branch.lanes & !needed) >> lane & 1 == 1) {
                best[lane] = best[lane].max(values[lane]);
            }
        }
    }
    Some(best)
}

impl<'a, const U: usize> Stage<'a, U> {
    /// By case. The `sheets` are those of the cases.
    pub(super) fn splits(
        &self,
        sheets: &[Sheet<'_, U>],
        chart: Charted<'_>,
    ) -> Vec<Vec<SplitWorth<U>>> {
        let mut by_case: Vec<_> = self.cases.numbers().iter().map(|_| Vec::new()).collect();
        let by_value = parallel::map(&Value::ALL, |&value| self.splits_of(value, sheets, chart));
        by_value.into_iter().flatten().for_each(|(case, worth)| by_case[case].push(worth));
        by_case
    }

    /// Each with the number of its case.
    fn splits_of(
        &self,
        value: Value,
        sheets: &[Sheet<'_, U>],
        chart: Charted<'_>,
    ) -> Vec<(usize, SplitWorth<U>)> {
        let (cases, counts) = (self.cases, self.cases.counts.without(value, 2));
        let splitter = |staged: &Staged<'a>, shoe: usize| {
            let (pair, gone) = (staged.family.pair, cases.shoes[shoe].iter().copied());
            let views = cases.games[staged.game].layouts[self.layout].views;
            Splitter::new(pair, Lanes::new(pair.game, counts.without_each(gone), views))
        };
        let alike = &self.families[value.index()];
        let charts: Vec<_> =
            alike.iter().map(|alike| chart.play(&alike.members[0].family)).collect();
        let mut all = Vec::new();
        for (Alike { members, places }, play) in alike.iter().zip(&charts) {
            let needed = play.as_ref().map_or(0, |(_, lanes)| chart.needs(*lanes));
            all.extend(places.iter().enumerate().map(|(shoe, places)| {
                let rivals = members.iter().try_fold([f64::MAX; U], |lowest, staged| {
                    let sheet = &sheets[cases.number(staged.game, shoe)];
                    let deal = staged.family.only_deal()?;
                    let own = rivals(sheet, deal, needed)?;
                    Some(lanewise(|lane| lowest[lane].min(own[lane])))
                });
                let split = Split {
                    splitter: splitter(&members[0], shoe),
                    gone: Removed::of(cases.shoes[shoe].iter().copied()),
                    pairs: &members[0].family.hands,
                    chart: play.as_ref().map(|(policy, lanes)| (policy, *lanes)),
                    rivals,
                };
                split.play(Showdowns::new(&self.table, places))
            }));
        }
        Played::resplit(&mut all, counts);
        let mut worths = Vec::new();
        for (Alike { members, .. }, by_shoe) in alike.iter().zip(all.chunks(cases.shoes.len())) {
            for (staged, (shoe, played)) in members
                .iter()
                .flat_map(|staged| by_shoe.iter().enumerate().map(move |played| (staged, played)))
            {
                let (splitter, case) = (splitter(staged, shoe), cases.number(staged.game, shoe));
                for (pair, &place) in staged.family.places.iter().enumerate() {
                    let SplitValue { values: best, caveats, .. } = played.best(&splitter, pair);
                    let by_chart = played.by_chart(pair).map_or([0.0; U], |split| split.values);
                    worths.push((case, SplitWorth { place, best, caveats, by_chart }));
                }
            }
        }
        worths
    }
}

/// Fills in the rows of pairs, in a chart that has its totals. Each sheet has its own splits.
pub(super) fn chart_pairs<const U: usize>(
    deals: &[Deal],
    sheets: &[Sheet<'_, U>],
    splits: &[Vec<SplitWorth<U>>],
    chart: &mut Chart,
) {
    let all =
        sheets.iter().zip(splits).flat_map(|(sheet, own)| own.iter().map(move |s| (sheet, s)));
    for value in Value::ALL {
        let mut means: Vec<Mean> = (0..chart.columns.count()).map(|_| Mean::default()).collect();
        for (sheet, split) in
            all.clone().filter(|(_, split)| deals[split.place].values()[0] == value)
        {
            let (deal, root) = (&deals[split.place], sheet.layout.plan.roots[split.place]);
            let values = sheet.branch_values(root, &sheet.excess);
            for (lane, view) in sheet.own_lanes() {
                let chance = deal.share * sheet.lanes.unseen(lane).chance_dealt(deal.values());
                let spot = sheet.spot(root, lane, true);
                let answer = sheet.hand(root, lane, &spot).answer(&values, split.best[lane]);
                means[chart.columns.place(view, 2)]
                    .add(chance * weight_in_column(sheet, view), &answer);
            }
        }
        for (column, mean) in means.iter().enumerate() {
            let slot = pair_slot(value, column);
            let total = *chart.entry(Slot { row: Row::of(slot.row.total()), ..slot });
            let unsplit =
                Entry { occurs: total.occurs && chart.columns.holds_pairs(column), ..total };
            chart.set(slot, mean.finish().as_ref().map_or(unsplit, Entry::for_answer));
        }
    }
}
