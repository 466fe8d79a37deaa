//! What every first two cards are worth against every view.

use super::answer::{Caveat, Choice};
use super::cases::{Cases, cases_at_once};
use super::chart::Chart;
use super::charting;
use super::counts::Counts;
use super::deals::Deal;
use super::followed::Followed;
use super::pairs::{Charted, SplitWorth};
use super::policy::Reached;
use super::sheet::{Layout, Sheet};
use crate::parallel;
use crate::rules::{Action, DealerFinish, DealerView};

/// An approximate split this far below the best action cannot change the edge.
const CLEARLY_WORSE: f64 = 0.02;

/// A deal against one view, before any peek.
#[derive(Clone, Copy, Default)]
pub(super) struct DealWorth {
    pub best: f64,
    pub by_chart: f64,
    /// Its net if the peek finds a blackjack.
    pub found: f64,
    /// The joint value of the best split, where it is a pair.
    pub split: f64,
    /// What would make an edge that counts on `best` inexact.
    pub caveat: Option<Caveat>,
}

/// By view: the worth of each deal, and then of a switched ace and ten.
pub(super) type Worths = Vec<(DealerView, Vec<DealWorth>)>;

impl<const U: usize> Cases<'_, U> {
    /// By case. With no chart, nothing is valued by one.
    pub(super) fn survey(&self, chart: Option<&Chart>) -> Vec<Worths> {
        let at_once = match self.games {
            [only] => cases_at_once(only.game),
            _ => self.shoes.len(),
        };
        // A job that gave up its turn within a group would wait with all of the group's memory.
        let survey = |shoes| parallel::shared_solve(|| Self { shoes, ..*self }.together(chart));
        self.shoes.chunks(at_once).flat_map(survey).collect()
    }

    fn together(&self, chart: Option<&Chart>) -> Vec<Worths> {
        let cases = self.numbers();
        let mut by_case = vec![Worths::new(); cases.len()];
        for (number, layout) in self.games[0].layouts.iter().enumerate() {
            let stage = self.stage(number);
            let sheets = parallel::map(&cases, |&case| stage.sheet(case));
            let splits = stage.splits(&sheets, chart.map_or(Charted::Nothing, Charted::Everything));
            let play = chart.map(|chart| ChartPlay::new(chart, layout, &self.counts));
            let worths = parallel::map(&cases, |&case| {
                worths(&sheets[case], &self.get(case).0.deals, &splits[case], play.as_ref())
            });
            by_case.iter_mut().zip(worths).for_each(|(rows, more)| rows.extend(more));
        }
        by_case
    }
}

/// How a chart plays one layout's unsplit hands.
pub(super) struct ChartPlay<'a> {
    chart: &'a Chart,
    reached: [Reached; 1],
}

impl<'a> ChartPlay<'a> {
    /// For this shoe, or any that it can come to.
    pub(super) fn new<const U: usize>(
        chart: &'a Chart,
        layout: &Layout<'_, U>,
        counts: &Counts,
    ) -> Self {
        let policy = charting::policy(layout.game, chart, &layout.plan, &layout.views);
        Self { chart, reached: [policy.reached(&layout.plan, u16::MAX, counts.stock())] }
    }
}

/// Against the views of one sheet.
pub(super) fn worths<const U: usize>(
    sheet: &Sheet<'_, U>,
    deals: &[Deal],
    splits: &[SplitWorth<U>],
    play: Option<&ChartPlay<'_>>,
) -> Worths {
    let Layout { game, plan, .. } = sheet.layout;
    let followed = play.map(|play| (play.chart, Followed::new(&[sheet.pass()], &play.reached)));
    let mut worths: Worths =
        sheet.own_lanes().map(|(_, view)| (view, Vec::with_capacity(deals.len() + 1))).collect();
    for (place, &root) in plan.roots[..=deals.len()].iter().enumerate() {
        let split = splits.iter().find(|split| split.place == place);
        let values = sheet.branch_values(root, &sheet.excess);
        let by_chart = followed
            .as_ref()
            .map(|(chart, followed)| (chart, sheet.branch_values(root, &followed.of(0, 0))));
        for ((lane, _), (_, row)) in sheet.own_lanes().zip(&mut worths) {
            let spot = sheet.spot(root, lane, split.is_some());
            let (hand, legal) = (sheet.hand(root, lane, &spot), game.legal_actions(&spot));
            let [best_split, chart_split] =
                split.map_or([0.0; 2], |s| [s.best[lane], s.by_chart[lane]]);
            let value = |choice| hand.value(choice, &values, best_split);
            let best = Choice::among(game, &spot, legal).map(value).fold(f64::MIN, f64::max);
            let matters = |caveat: &Caveat| {
                *caveat == Caveat::ShortShoe || value(Action::Split.into()) + CLEARLY_WORSE > best
            };
            row.push(DealWorth {
                best,
                by_chart: by_chart.as_ref().map_or(0.0, |(chart, values)| {
                    hand.value(chart.choice(game, &spot, legal), values, chart_split)
                }),
                found: hand.stating.against(Action::Stand, DealerFinish::Blackjack).ev,
                split: best_split,
                caveat: split.and_then(|split| split.caveats[lane]).filter(matters),
            });
        }
    }
    worths
}

/// The mean net of a round with best play and by the chart, and why it may not be exact.
#[derive(Clone, Copy, Default)]
pub(super) struct Nets {
    pub best: f64,
    pub by_chart: f64,
    pub caveat: Option<Caveat>,
}

impl Nets {
    /// For a player with one seat.
    pub(super) fn of(counts: &Counts, deals: &[Deal], worths: &Worths) -> Self {
        let mut nets = Self::default();
        for (place, deal) in deals.iter().enumerate() {
            for (view, row) in worths {
                let unseen = counts.without_each(view.values());
                let chance =
                    deal.share * counts.chance_shown(*view) * unseen.chance_dealt(deal.values());
                if chance > 0.0 {
                    nets.best += chance * row[place].best;
                    nets.by_chart += chance * row[place].by_chart;
                    nets.caveat = nets.caveat.or(row[place].caveat);
                }
            }
        }
        nets
    }
}
