//! Two hands, exactly: every term of one with every term of the other, and the dealer beside both.

use std::collections::BTreeMap;

use super::deal::{HandId, Holding};
use super::dealer::{ByFinish, add_scaled};
use super::drawn::{Drawn, Map, Values, add_to};
use super::hand::{Hand, Shift};
use super::showdown::{Showdown, longest};
use crate::parallel;
use crate::rules::LateBlackjack;
use crate::sorting::Arrange;

/// A term that some of the hands on one side have.
struct Line<'a> {
    drawn: &'a Drawn,
    /// The place of its shift.
    shift: usize,
    /// The hands that have it, each with its orders.
    hands: Vec<(HandId, f64)>,
}

struct Side<'a> {
    lines: Vec<Line<'a>>,
    shifts: Vec<Shift>,
}

impl<'a> Side<'a> {
    fn new(hands: &'a [Hand], ids: impl Iterator<Item = HandId>) -> Self {
        let mut ids: Vec<HandId> = ids.collect();
        ids.arrange();
        ids.dedup();
        let (mut side, mut places) =
            (Self { lines: Vec::new(), shifts: Vec::new() }, Map::default());
        for (id, term) in ids.iter().flat_map(|&id| hands[id].shifts.iter().map(move |t| (id, t))) {
            let place = *places.entry((&term.drawn, term.what)).or_insert_with(|| {
                let shift = side.shifts.iter().position(|&known| known == term.what);
                let shift = shift.unwrap_or_else(|| {
                    side.shifts.push(term.what);
                    side.shifts.len() - 1
                });
                side.lines.push(Line { drawn: &term.drawn, shift, hands: Vec::new() });
                side.lines.len() - 1
            });
            side.lines[place].hands.push((id, term.orders));
        }
        side
    }
}

/// Two hands, and the orders that lead to them.
type Couple = ([HandId; 2], f64);

/// Settles holdings of two hands. `progress` is told each share of the work as it is done.
pub(super) fn settle(showdown: &mut Showdown<'_>, holdings: &[&Holding], progress: &dyn Fn(f64)) {
    // The hands of different pairs never meet, so each pair is worked on apart.
    let mut groups: BTreeMap<Option<Values>, Vec<Couple>> = BTreeMap::new();
    for holding in holdings {
        let hands: Vec<HandId> = holding.hands().collect();
        let pair = (holding.boxes.len() == 1).then(|| showdown.hands[hands[0]].first.values);
        groups.entry(pair).or_default().push(([hands[0], hands[1]], holding.orders));
    }
    let sides = |couples: &[Couple]| {
        [0, 1].map(|side| Side::new(showdown.hands, couples.iter().map(|couple| couple.0[side])))
    };
    let sides: Vec<[Side<'_>; 2]> = groups.values().map(|couples| sides(couples)).collect();
    let all: usize =
        sides.iter().map(|[rows, columns]| rows.lines.len() * columns.lines.len()).sum();
    for ((pair, couples), [rows, columns]) in groups.iter().zip(&sides) {
        let row_done = || progress(columns.lines.len() as f64 / all as f64);
        let by_shifts = multiply(showdown, couples, [rows, columns], &row_done);
        pay(showdown, &by_classes(showdown, &by_shifts, [rows, columns]), pair.is_some());
    }
    if all == 0 {
        progress(1.0);
    }
}

/// The chances by a row's shift, then by a column's.
fn multiply(
    showdown: &mut Showdown<'_>,
    couples: &[Couple],
    [rows, columns]: [&Side<'_>; 2],
    row_done: &dyn Fn(),
) -> Vec<Vec<ByFinish>> {
    let supply = showdown.supply;
    let Partners { lines, most, orders } = Partners::new(showdown, couples, [rows, columns]);
    let shares: Vec<f64> = lines.iter().map(|line| supply.share(&line.drawn.known, &[])).collect();
    let mut sums = vec![vec![ByFinish::default(); columns.shifts.len()]; rows.shifts.len()];
    let (mut weights, mut met) = (Vec::new(), Vec::new());
    for row in &rows.lines {
        parallel::checkpoint();
        let Drawn { values, known } = row.drawn;
        let size =
            row.hands.iter().map(|hand| hand.1.abs()).sum::<f64>() * supply.chance(row.drawn);
        weights.clear();
        weights.resize(most.partition_point(|most| size * most > supply.floor), 0.0);
        for &(hand, own) in &row.hands {
            weights.iter_mut().zip(&orders[hand]).for_each(|(sum, orders)| *sum += own * orders);
        }
        let own_share = supply.share(known, &[]);
        met.clear();
        for ((column, &share), &weight) in lines.iter().zip(&shares).zip(&weights) {
            if weight != 0.0 {
                let share =
                    if known.is_empty() { share } else { supply.share(&column.drawn.known, known) };
                met.push((*values + column.drawn.values, column.shift, weight * own_share * share));
            }
        }
        let (chances, sums) =
            (showdown.dealer.beside(met.iter().map(|met| met.0)), &mut sums[row.shift]);
        for (&(_, shift, weight), chances) in met.iter().zip(chances) {
            add_scaled(&mut sums[shift], weight, chances);
        }
        row_done();
    }
    sums
}

/// The columns, with those that can matter most first.
struct Partners<'a> {
    lines: Vec<&'a Line<'a>>,
    /// The most that each can multiply a row's chance by.
    most: Vec<f64>,
    /// By the id of a hand among the rows: the orders of each column beside it.
    orders: Vec<Vec<f64>>,
}

impl<'a> Partners<'a> {
    fn new(
        showdown: &Showdown<'_>,
        couples: &[Couple],
        [rows, columns]: [&'a Side<'a>; 2],
    ) -> Self {
        let hands = showdown.hands.len();
        let mut beside = vec![Vec::new(); hands];
        couples.iter().for_each(|&([row, column], orders)| beside[column].push((row, orders)));
        let (cards, known) = longest(rows.lines.iter().map(|row| row.drawn));
        let with_orders = columns.lines.iter().map(|line| {
            let mut by_row = vec![0.0; hands];
            for &(hand, own) in &line.hands {
                beside[hand].iter().for_each(|&(row, orders)| by_row[row] += own * orders);
            }
            let orders = by_row.iter().fold(0.0, |most: f64, orders| most.max(orders.abs()));
            (orders * showdown.supply.chance_at_most(line.drawn, cards, known), line, by_row)
        });
        let mut sorted: Vec<_> = with_orders.collect();
        sorted.arrange_by(|a, b| b.0.total_cmp(&a.0));
        let mut orders = vec![Vec::new(); hands];
        for &([row, _], _) in couples {
            if orders[row].is_empty() {
                orders[row] = sorted.iter().map(|column| column.2[row]).collect();
            }
        }
        let (most, lines) = sorted.iter().map(|column| (column.0, column.1)).unzip();
        Self { lines, most, orders }
    }
}

/// The chances by the first hand's class, then by the second's.
fn by_classes(
    showdown: &Showdown<'_>,
    by_shifts: &[Vec<ByFinish>],
    [rows, columns]: [&Side<'_>; 2],
) -> Vec<Vec<ByFinish>> {
    let ids = showdown.classes.ids();
    let mut sums = vec![vec![ByFinish::default(); ids]; ids];
    let signed = |[from, to]: Shift| [(usize::from(from), -1.0), (usize::from(to), 1.0)];
    for (&first, by_column) in rows.shifts.iter().zip(by_shifts) {
        for (&second, chances) in columns.shifts.iter().zip(by_column) {
            for (first, sign) in signed(first) {
                for (second, other_sign) in signed(second) {
                    add_scaled(&mut sums[first][second], sign * other_sign, chances);
                }
            }
        }
    }
    sums
}

fn pay(showdown: &mut Showdown<'_>, by_classes: &[Vec<ByFinish>], share_a_box: bool) {
    let Showdown { game, classes, finishes, ledger, .. } = showdown;
    for (first, by_second) in classes.with(by_classes) {
        parallel::checkpoint();
        for (second, chances) in classes.with(by_second) {
            for &finish in finishes.iter().filter(|&&finish| chances[finish] != 0.0) {
                let (chance, mut late) = (chances[finish], LateBlackjack::new(game));
                let net = ledger.settle(game, (first, finish), &mut late, chance);
                let mut late = if share_a_box { late } else { LateBlackjack::new(game) };
                let net = net + ledger.settle(game, (second, finish), &mut late, chance);
                add_to(&mut ledger.nets, net, chance);
            }
        }
    }
}
