//! How the simulated player decides.

use super::Simulator;
use super::shoe::DealtShoe;
use crate::cards::Value;
use crate::referee::{Round, Turn};
use crate::rules::{Action, Rules};
use crate::solver::{self, Chart, Indices};

pub(crate) enum Player {
    /// Never insures.
    Chart(Box<Chart>),
    /// For each whole true count from `lowest` up: a chart, and whether to insure.
    Indices { lowest: f64, by_count: Vec<(Chart, bool)> },
    /// Solves every decision for the cards not yet seen.
    Exact,
}

impl Player {
    /// Plays as a counter does: the count floored, against indices rounded to whole numbers.
    pub(crate) fn by_indices(indices: &Indices) -> Self {
        let range = indices.range.ceil() as i32;
        let middles = (-range..=range).map(|count| f64::from(count) + 0.5);
        let by_count =
            middles.map(|count| (indices.chart_at(count), indices.insures_at(count))).collect();
        Self::Indices { lowest: (-range).into(), by_count }
    }

    /// Kept out of line, or its arithmetic would be hoisted into every round of chart play.
    #[inline(never)]
    pub(super) fn decide(
        &self,
        table: &Simulator,
        round: &Round<'_>,
        turn: Turn,
        shoe: &DealtShoe,
    ) -> Action {
        let (rules, turn) = (&table.rules, &turn);
        let unseen = || shoe.unseen(round.dealer.cards.get(1).copied());
        match self {
            Self::Chart(chart) => by_chart(chart, rules, turn),
            Self::Indices { lowest, by_count } => {
                let place = (table.tags.true_count(&unseen()) - lowest) as usize;
                let (chart, insures) = &by_count[place.min(by_count.len() - 1)];
                if *insures && turn.legal.contains(Action::Insurance) {
                    Action::Insurance
                } else {
                    by_chart(chart, rules, turn)
                }
            }
            Self::Exact if turn.is_insurance_offer() => {
                let gains = solver::insurance_value(rules, unseen().chance(Value::TEN)) > 0.0;
                or_decline(turn, if gains { Action::Insurance } else { Action::Decline })
            }
            Self::Exact => {
                let first = round.places[turn.seat].hands[turn.hand].cards[0].value();
                match solver::answer(rules, &unseen(), &turn.spot, first) {
                    Ok(answer) => or_decline(turn, answer.best().0),
                    // Too few cards are left to solve, and the discards are about to come back.
                    Err(_) => by_chart(&table.chart, rules, turn),
                }
            }
        }
    }
}

#[inline(always)]
pub(super) fn by_chart(chart: &Chart, rules: &Rules, turn: &Turn) -> Action {
    match turn.is_offer() {
        false => chart.action(&turn.spot, turn.legal),
        true if turn.is_insurance_offer() => Action::Decline,
        true => or_decline(turn, chart.action(&turn.spot, rules.legal_actions(&turn.spot))),
    }
}

/// To an offer, wanting anything else means declining it.
#[inline]
fn or_decline(turn: &Turn, wanted: Action) -> Action {
    if turn.legal.contains(wanted) { wanted } else { Action::Decline }
}
