//! The hands that are better played otherwise than the chart says.

use super::chart::Chart;
use super::counts::Counts;
use super::deals::{Deal, deals};
use super::sheet::{Layout, Sheet};
use crate::cards::{Cards, Pool, Value};
use crate::rules::{Action, DealerView, Game, Spot};
use crate::sorting::Arrange;

pub(crate) struct Exception {
    pub hand: Cards,
    pub dealer: DealerView,
    pub best: Action,
    pub by_chart: Action,
    pub gain: f64,
}

/// Shortest first. `splits` has the joint value of splitting each deal, by view.
pub(super) fn exceptions<const U: usize>(
    game: &Game,
    counts: Counts,
    pool: &Pool,
    chart: &Chart,
    splits: &[Vec<f64>],
) -> Vec<Exception> {
    let (deals, mut found, mut splits) = (deals(game, pool), Vec::new(), splits.iter());
    for layout in &Layout::<U>::all(game, &game.deal.views(), pool, &deals, None) {
        let sheet = Sheet::solve(layout, counts);
        for ((lane, view), splits) in sheet.own_lanes().zip(&mut splits) {
            if counts.chance_shown(view) > 0.0 {
                found.extend(in_lane(&sheet, lane, &deals, chart, splits));
            }
        }
    }
    let is_under_an_ace = |found: &Exception| found.dealer == DealerView::Up(Value::ACE);
    found.arrange_by_key(|found| (found.hand.len(), is_under_an_ace(found), found.dealer));
    found
}

fn in_lane<const U: usize>(
    sheet: &Sheet<'_, U>,
    lane: usize,
    deals: &[Deal],
    chart: &Chart,
    splits: &[f64],
) -> Vec<Exception> {
    let (game, plan, unseen) = (sheet.layout.game, &sheet.layout.plan, sheet.lanes.unseen(lane));
    let roots = &plan.roots[..deals.len()];
    let orders = plan.orders(roots.iter().map(|&root| (root, 1.0)), |state, branch| {
        sheet.policy.takes(state, branch, lane)
    });
    let exception = |(state, ways): (usize, f64)| {
        let (draw, node) = (sheet.draw(state), &plan.node(state).spot);
        if ways == 0.0 || node.doubles > 0 || unseen.chance_of(draw) <= 0.0 {
            return None;
        }
        let dealt = roots.iter().position(|&root| root == state);
        let spot = sheet.spot(state, lane, dealt.is_some_and(|deal| deals[deal].is_pair));
        let spot = Spot { peeked: game.has_peeked_by(&spot), ..spot };
        let hand = sheet.hand(state, lane, &spot);
        let values = sheet.branch_values(state, &sheet.excess);
        let answer = hand.answer(&values, dealt.map_or(0.0, |deal| splits[deal]));
        let ((best, worth), by_chart) =
            (answer.best(), chart.choice(game, &spot, game.legal_actions(&spot)));
        let gain = worth.ev - answer.worth_of(by_chart)?.ev;
        let can_occur = !spot.peeked || hand.stating.blackjack < 1.0;
        (can_occur && gain > 1e-12 && best.action != by_chart.action).then(|| Exception {
            hand: match dealt.filter(|_| node.marks != Default::default()) {
                Some(deal) => deals[deal].cards.into_iter().rev().collect(),
                None => draw.values().map(Value::card).collect(),
            },
            dealer: spot.dealer,
            best: best.action,
            by_chart: by_chart.action,
            gain,
        })
    };
    orders.into_iter().enumerate().filter_map(exception).collect()
}
