//! How far one card fewer in the shoe can move a hand's value, when its play stays the same.
//!
//! Shuffle the shoe without that card, and then put the card in at a random place. The round
//! changes only if that place is among those dealt. A round deals at most T points of the shoe's P,
//! and T - 10 before any one card, so each card is on average worth (P - T + 10) / N or more, where
//! the shoe has N. By Wald's identity the round takes on average at most N T / (P - T + 10) cards,
//! so it changes with a chance of at most T / (P - T + 10). Its net then moves by no more than from
//! the worst to the best.

use super::counts::Counts;
use super::plan::Plan;
use super::stating::most_points_to_draw;
use crate::cards::Value;
use crate::rules::{DealerRule, DealerView, Game};

/// The most that the chance of a change can be. The hand begins with `first`, and `unseen` is the
/// smaller shoe.
pub(super) fn chance_of_change(
    game: &Game,
    first: Value,
    view: DealerView,
    unseen: &Counts,
) -> f64 {
    let held = |cards: u8, most: u16| f64::from(most.saturating_sub(cards.into()));
    let hand = held(first.points(), most_points_to_draw(game));
    let dealer = held(view.values().map(Value::points).sum(), DealerRule::MOST_POINTS_TO_DRAW);
    let ten = f64::from(Value::TEN.points());
    let dealt = hand + ten + dealer + ten;
    // A shoe that a round could use up is too short for this.
    if unseen.points() > 2.0 * dealt {
        dealt / (unseen.points() - dealt + ten)
    } else {
        f64::INFINITY
    }
}

/// The best net of any hand, less the worst. A blackjack that the peek finds counts as nothing.
pub(super) fn swing(plan: &Plan) -> f64 {
    let (mut worst, mut best) = (0.0_f64, 0.0_f64);
    for (node, branches) in plan.nodes() {
        let bust = plan.layer_of(node).bust;
        // The leaf of a draw is a bust at the stake that it leaves.
        for own in branches.iter().map(|branch| &branch.leaf) {
            let (clear, late) = (bust.clear + own.clear, bust.blackjack + own.blackjack);
            let borne = late - bust.bears - own.bears;
            for net in [clear, clear + own.beaten, clear + own.tied, late, borne] {
                (worst, best) = (worst.min(net), best.max(net));
            }
        }
    }
    best - worst
}
