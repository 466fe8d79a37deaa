//! A full solve of one shoe: the chart and the house edge.

use super::answer::Caveat;
use super::cases::Cases;
use super::chart::Chart;
use super::charting::chart_totals;
use super::counts::Counts;
use super::dealer::DealerOdds;
use super::exceptions::{Exception, exceptions};
use super::groundwork::Groundwork;
use super::lanes::Lanes;
use super::memo::Memo;
use super::pairs::{Charted, SplitWorth, chart_pairs};
use super::sheet::Sheet;
use super::stating::check_cards_last;
use super::survey::{ChartPlay, Nets, Worths, worths};
use super::switch;
use crate::cards::{Pool, Shoe, Value};
use crate::parallel;
use crate::problem::Result;
use crate::rules::{DealerView, Game};

pub(crate) struct Solution {
    game: Game,
    counts: Counts,
    pool: Pool,
    pub chart: Chart,
    /// For each seat, with best play and no insurance.
    pub house_edge: f64,
    /// With play by the chart.
    pub house_edge_basic: f64,
    /// By the index of the dealer's first card.
    pub dealer: [DealerOdds; Value::COUNT],
    pub caveat: Option<Caveat>,
    /// By view, then by deal: the joint value of a split.
    splits: Vec<Vec<f64>>,
    /// Answers for hands dealt from this shoe, as they are asked for.
    pub answers: Memo,
}

impl Solution {
    pub(crate) fn of_full_shoe(game: &Game) -> Result<Self> {
        Self::solve(game, &game.pack.shoe(), &Pool::full(game.pack))
    }

    /// `pool` has the ranks and suits of `shoe`.
    pub(crate) fn solve(game: &Game, shoe: &Shoe, pool: &Pool) -> Result<Self> {
        Self::of_counts(game, Counts::of(shoe), pool)
    }

    /// For a shoe that may hold fractions of cards.
    pub(crate) fn of_counts(game: &Game, counts: Counts, pool: &Pool) -> Result<Self> {
        check_cards_last(game, &counts, game.seats_each(), 0)?;
        Ok(match game.deal.views().len() {
            1 => Self::in_lanes::<1>(game, counts, pool),
            _ => Self::in_lanes::<{ Value::COUNT }>(game, counts, pool),
        })
    }

    fn in_lanes<const U: usize>(game: &Game, counts: Counts, pool: &Pool) -> Self {
        let work = &Groundwork::<U>::new(game, pool, None);
        let (deals, (mut chart, sheets, splits)) = (&work.deals, charted(work, counts));
        let worths = sheets.into_iter().zip(&splits).flat_map(|(sheet, splits)| {
            worths(&sheet, deals, splits, Some(&ChartPlay::new(&chart, sheet.layout, &counts)))
        });
        let worths: Worths = worths.collect();
        let nets = if game.switch {
            switch::chart_hand_values(game, &counts, deals, &worths, &mut chart);
            switch::nets(work, &counts, Some(&chart))
        } else {
            Nets::of(&counts, deals, &worths)
        };
        Self {
            game: game.clone(),
            counts,
            pool: *pool,
            chart,
            house_edge: -nets.best,
            house_edge_basic: -nets.by_chart,
            dealer: DealerOdds::in_lanes(
                game,
                &Lanes::new(game, counts, Value::ALL.map(DealerView::Up)),
            ),
            caveat: nets.caveat,
            splits: worths
                .iter()
                .map(|(_, row)| row.iter().map(|deal| deal.split).collect())
                .collect(),
            answers: Memo::default(),
        }
    }

    /// Only those cells of the full shoe's chart that are read against one view, by a hand that is
    /// no pair or is one of these. `None` if its column has other views too.
    pub(crate) fn part_of_chart(game: &Game, view: DealerView, pairs: &[Value]) -> Option<Chart> {
        let (counts, pool) = (Counts::of(&game.pack.shoe()), &Pool::full(game.pack));
        (!matches!(view, DealerView::Both(..)))
            .then(|| charted(&Groundwork::<1>::of_part(game, pool, None, &[view], pairs), counts).0)
    }

    /// The unsplit, undoubled hands that are dealt, or that best play reaches, where the chart is
    /// not best. They are wanted seldom, so the hands are solved again rather than kept.
    pub(crate) fn exceptions(&self) -> Vec<Exception> {
        let Self { game, counts, pool, chart, splits, .. } = self;
        match game.deal.views().len() {
            1 => exceptions::<1>(game, *counts, pool, chart, splits),
            _ => exceptions::<{ Value::COUNT }>(game, *counts, pool, chart, splits),
        }
    }

    /// About how much memory it can come to hold. Only a full shoe's is asked about hands.
    pub(crate) fn bytes(&self) -> usize {
        let is_full = self.counts.size == f64::from(self.game.pack.shoe().size());
        let splits: usize = self.splits.iter().map(|row| size_of_val(&row[..])).sum();
        size_of::<Self>() + self.chart.bytes() + splits + if is_full { Memo::MOST_BYTES } else { 0 }
    }
}

/// The chart, and by layout the values that it is made from.
fn charted<'a, const U: usize>(
    work: &'a Groundwork<'a, U>,
    counts: Counts,
) -> (Chart, Vec<Sheet<'a, U>>, Vec<Vec<SplitWorth<U>>>) {
    let cases = Cases { games: std::slice::from_ref(work), counts, shoes: &[&[]] };
    let stages =
        parallel::map(&Vec::from_iter(0..work.layouts.len()), |&layout| cases.stage(layout));
    let sheets = parallel::map(&stages, |stage| stage.sheet(0));
    let mut chart = chart_totals(work.game, &sheets, &work.deals);
    let by_layout = Vec::from_iter(stages.iter().zip(sheets.chunks(1)));
    let splits = parallel::map(&by_layout, |(stage, sheet)| {
        stage.splits(sheet, Charted::Totals(&chart)).remove(0)
    });
    drop(stages);
    chart_pairs(&work.deals, &sheets, &splits, &mut chart);
    (chart, sheets, splits)
}
