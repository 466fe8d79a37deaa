//! From exact values to a chart, and from a chart back to a strategy that a pass can follow.

use super::answer::Answer;
use super::chart::{Cell, Chart};
use super::pass::Strategy;
use super::plan::{MOVES, MoveLanes, Plan};
use crate::cards::Value;
use crate::rules::{Action, Rules};

/// The cell that says the best of these actions. Charts have no code for a half win.
pub(super) fn cell_for(answer: &Answer) -> Cell {
    use Action::{HalfWin, Hit, Split, Stand, Surrender};
    let (first, _) = answer.best_of(|action| action != HalfWin);
    let (fallback, _) = answer
        .best_of(|action| matches!(action, Hit | Stand) || (action == Split && first == Surrender));
    let says =
        |cell: &Cell| cell.actions() == [first, fallback] || cell.actions() == [first, first];
    Cell::ALL.into_iter().find(says).unwrap_or(Cell::S)
}

/// The probability-weighted mean of several hands' values, over the actions open to them all.
pub(super) fn mean(hands: &[(f64, Answer)]) -> Option<Answer> {
    let weight: f64 = hands.iter().map(|(chance, _)| chance).sum();
    let (_, first) = hands.first().filter(|_| weight > 0.0)?;
    let mean = |&(action, _): &(Action, f64)| {
        let weighted = hands.iter().map(|(chance, answer)| Some(chance * answer.value_of(action)?));
        Some((action, weighted.sum::<Option<f64>>()? / weight))
    };
    Some(Answer { values: first.values.iter().filter_map(mean).collect(), caveat: None }.ranked())
}

/// How the chart plays each hand of a plan, in all ten lanes.
pub(super) fn strategy(rules: &Rules, chart: &Chart, plan: &Plan) -> Strategy {
    let by_node = plan.nodes.iter().map(|node| {
        if node.cards < 2 || node.legal == MoveLanes::default() {
            return node.legal;
        }
        let mut made = MoveLanes::default();
        for up in Value::ALL {
            let spot = plan.spot(rules, node, up);
            let action = chart.action(&spot, rules.legal_actions(&spot));
            for (lanes, candidate) in made.iter_mut().zip(MOVES) {
                *lanes |= u16::from(action == candidate) << up.index();
            }
        }
        made
    });
    let by_node: Vec<MoveLanes> = by_node.collect();
    plan.node_of.iter().map(|&node| by_node[usize::from(node)]).collect()
}
