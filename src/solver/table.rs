//! A full solve of one shoe: every hand, the chart and the house edge.

use super::answer::{Answer, Caveat, check_cards_last};
use super::chart::{Cell, Chart, Row};
use super::charting::{self, cell_for};
use super::dealer::{DealerOdds, dealer_odds};
use super::draws::{DRAWS, number_of};
use super::odds::Counts;
use super::pass::orders;
use super::split::{Resplit, SplitValue, Splitter, same_rank_share};
use super::unsplit::{ByUp, UPS, Unsplit, dealt_hands};
use crate::cards::{Card, Cards, Shoe, Total, Value};
use crate::parallel;
use crate::problem::Result;
use crate::rules::{Action, Rules, Spot};

/// An approximate split this far below the best action cannot change the edge.
const CLEARLY_WORSE: f64 = 0.02;

pub(crate) struct Table {
    unsplit: Unsplit,
    /// By pair; empty where the rules forbid splitting.
    splits: Vec<SplitValue<UPS>>,
    pub chart: Chart,
    /// With best play and no insurance.
    pub house_edge: f64,
    /// With play by the chart.
    pub house_edge_basic: f64,
    /// By the up-card's index.
    pub dealer: [DealerOdds; UPS],
    pub caveat: Option<Caveat>,
}

/// A hand whose best action is not the chart's.
pub(crate) struct Exception {
    pub hand: Cards,
    pub up: Value,
    pub best: Action,
    pub by_chart: Action,
    pub gain: f64,
}

/// One pair's share of a solve.
struct Pair {
    best: SplitValue<UPS>,
    by_chart: ByUp,
    cells: [Cell; UPS],
}

impl Table {
    pub(crate) fn solve(rules: &Rules, shoe: &Shoe) -> Result<Self> {
        let counts = Counts::of(shoe);
        check_cards_last(&counts, 0)?;
        let unsplit = Unsplit::solve(rules, counts);
        let mut chart = chart_totals(&unsplit);
        let splittable = dealt_hands().filter(|&(draw, [low, high])| {
            low == high
                && rules.legal_actions(&unsplit.spot(draw, low, true)).contains(Action::Split)
        });
        let splittable: Vec<_> = splittable.collect();
        let pairs = parallel::map(&splittable, |&(draw, [pair, _])| {
            solve_pair(&unsplit, &chart, draw, pair)
        });
        for (value, up) in Value::ALL.into_iter().flat_map(|value| Value::ALL.map(|up| (value, up)))
        {
            let as_total = chart.cell(Row::of(Row::Pair(value).total()), up);
            chart.set(
                Row::Pair(value),
                up,
                pairs.get(value.index()).map_or(as_total, |pair| pair.cells[up.index()]),
            );
        }
        let splits = pairs.iter().map(|pair| pair.best).collect();
        let dealer = dealer_odds(rules, &unsplit.lanes);
        let mut table = Self {
            unsplit,
            splits,
            chart,
            dealer,
            house_edge: 0.0,
            house_edge_basic: 0.0,
            caveat: None,
        };
        table.sum_edges(&pairs);
        Ok(table)
    }

    fn sum_edges(&mut self, pairs: &[Pair]) {
        let Self { unsplit, chart, .. } = &*self;
        let (rules, counts) = (&unsplit.rules, unsplit.lanes.counts);
        let by_chart = unsplit.pass().follow(&charting::strategy(rules, chart, &unsplit.plan));
        let (mut best_net, mut chart_net, mut caveat) = (0.0, 0.0, None);
        for (draw, [low, high]) in dealt_hands() {
            let paired = if low == high { same_rank_share(rules, low, 1, 1) } else { 0.0 };
            let cases = Value::ALL
                .into_iter()
                .flat_map(|up| [(up, true, paired), (up, false, 1.0 - paired)]);
            for (up, is_pair, share) in cases {
                let chance = share * counts.by_value[up.index()] / counts.size
                    * unsplit.chance_dealt([low, high], up);
                if chance <= 0.0 {
                    continue;
                }
                let spot = unsplit.spot(draw, up, is_pair);
                let answer = self.draw_answer(draw, &spot);
                let (_, best) = answer.best();
                best_net += chance * best;
                let matters = answer
                    .value_of(Action::Split)
                    .is_some_and(|split| split + CLEARLY_WORSE > best);
                caveat = caveat
                    .or(answer.caveat.filter(|&caveat| matters || caveat == Caveat::ShortShoe));
                let split = pairs.get(low.index()).map_or(0.0, |pair| pair.by_chart[up.index()]);
                let action = chart.action(&spot, rules.legal_actions(&spot));
                chart_net += chance * unsplit.value(draw, &spot, action, &by_chart, split);
            }
        }
        (self.house_edge, self.house_edge_basic, self.caveat) = (-best_net, -chart_net, caveat);
    }

    fn draw_answer(&self, draw: usize, spot: &Spot) -> Answer {
        let pair = usize::from(DRAWS[draw].points / 2).saturating_sub(1);
        let split = self.splits.get(pair).filter(|_| spot.pair);
        let value = split.map_or(0.0, |split| split.values[spot.up.index()]);
        let answer = self.unsplit.answer(draw, spot, value);
        Answer { caveat: split.and_then(|split| split.caveats[spot.up.index()]), ..answer }
    }

    /// The values of an unsplit hand dealt from this shoe, if play can reach it.
    pub(crate) fn answer(&self, hand: &[Card], spot: &Spot) -> Option<Answer> {
        let draw = number_of(hand)
            .filter(|&draw| spot.split.is_none() && self.unsplit.plan.reaches(draw))?;
        Some(self.draw_answer(draw, spot))
    }

    /// The mean values of the two-card hands that make a total, if the shoe can make it.
    pub(crate) fn total_answer(&self, total: Total, up: Value, peeked: bool) -> Option<Answer> {
        self.unsplit.total_answer(total, up, peeked)
    }

    /// The unsplit hands that are dealt, or that best play reaches, where the chart is not best.
    pub(crate) fn exceptions(&self) -> Vec<Exception> {
        let Unsplit { rules, plan, strategy, lanes, .. } = &self.unsplit;
        let mut exceptions = Vec::new();
        for up in Value::PRINTED {
            let counts = lanes.counts.without(up, 1);
            for (draw, [ways, _]) in orders(plan, strategy, up.index()).into_iter().enumerate() {
                let cards = &DRAWS[draw];
                if ways == 0.0 || cards.cards < 2 || counts.chance_of(cards) <= 0.0 {
                    continue;
                }
                let spot =
                    self.unsplit.spot(draw, up, cards.cards == 2 && cards.counts.contains(&2));
                let spot = Spot { peeked: rules.has_peeked_by(&spot), ..spot };
                let (answer, by_chart) = (
                    self.draw_answer(draw, &spot),
                    self.chart.action(&spot, rules.legal_actions(&spot)),
                );
                let (best, value) = answer.best();
                let gain = value - answer.best_of(|action| action == by_chart).1;
                if gain > 1e-12 {
                    exceptions.push(Exception {
                        hand: cards.values().map(Value::card).collect(),
                        up,
                        best,
                        by_chart,
                        gain,
                    });
                }
            }
        }
        exceptions.sort_by_key(|exception| exception.hand.len());
        exceptions
    }

    /// About how much memory the table holds.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + self.unsplit.bytes() + size_of_val(&self.splits[..])
    }
}

fn chart_totals(unsplit: &Unsplit) -> Chart {
    let mut chart = Chart::default();
    for row in Row::printed().filter(|row| !matches!(row, Row::Pair(_))) {
        for up in Value::ALL {
            let total = row.total();
            let answer =
                (total.points() < Total::BEST - 1).then(|| unsplit.total_answer(total, up, false));
            let cell = match answer {
                None => Cell::S,
                Some(Some(answer)) => cell_for(&answer),
                // No cards left make this total, so the cell is never read.
                Some(None) if unsplit.rules.dealer_draws(total) => Cell::H,
                Some(None) => Cell::S,
            };
            chart.set(row, up, cell);
        }
    }
    chart
}

fn solve_pair(unsplit: &Unsplit, totals: &Chart, draw: usize, pair: Value) -> Pair {
    let splitter = Splitter::new(&unsplit.rules, unsplit.lanes.without(pair, 2), pair, 0);
    let best = splitter.best();
    let cells = Value::ALL.map(|up| {
        if unsplit.chance_dealt([pair; 2], up) <= 0.0 {
            return totals.cell(Row::of(Row::Pair(pair).total()), up);
        }
        cell_for(&unsplit.answer(draw, &unsplit.spot(draw, up, true), best.values[up.index()]))
    });
    let splits = cells.map(|cell| cell.actions().contains(&Action::Split));
    let by_chart = if splits.contains(&true) {
        let strategy = charting::strategy(&unsplit.rules, totals, &splitter.plan);
        splitter.total(&strategy, None, Resplit::WheneverAllowed(splits)).values
    } else {
        [0.0; UPS]
    };
    Pair { best, by_chart, cells }
}
