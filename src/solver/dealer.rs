//! How the dealer's hand ends, with no player's cards drawn.

use super::draws::DRAWS;
use super::kernel::{Hands, Job};
use super::odds::{Counts, Lanes};
use super::terms::{Program, TOTALS};
use crate::cards::Value;
use crate::rules::Rules;

/// The chance of each end to the dealer's hand, before any peek.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DealerOdds {
    pub totals: [f64; TOTALS],
    pub blackjack: f64,
    pub bust: f64,
}

impl DealerOdds {
    pub(crate) fn bust_chance(&self, peeked: bool) -> f64 {
        if peeked { self.bust / (1.0 - self.blackjack).max(f64::MIN_POSITIVE) } else { self.bust }
    }
}

/// The chance that the dealer stands on one of these totals.
fn stands_on<const U: usize>(
    rules: &Rules,
    lanes: &Lanes<U>,
    totals: std::ops::Range<usize>,
) -> [f64; U] {
    let weights = [std::array::from_fn(|total| f64::from(totals.contains(&total)))];
    let hands = Hands { rows: &[0], weights: &weights, first_total: &[totals.start as u8] };
    Job {
        program: Program::get(rules, Value::ACE, &lanes.ups),
        counts: lanes.counts,
        hands,
        depths: 1,
    }
    .run()[0]
}

pub(super) fn dealer_odds<const U: usize>(rules: &Rules, lanes: &Lanes<U>) -> [DealerOdds; U] {
    let chances: [[f64; U]; TOTALS] =
        std::array::from_fn(|total| stands_on(rules, lanes, total..total + 1));
    let blackjack = lanes.blackjack_chance(&DRAWS[0]);
    std::array::from_fn(|lane| {
        let totals = chances.map(|by_lane| by_lane[lane]);
        let bust = (1.0 - blackjack[lane] - totals.iter().sum::<f64>()).max(0.0);
        DealerOdds { totals, blackjack: blackjack[lane], bust }
    })
}

/// The chance that the dealer busts from this up-card, which `unseen` lacks.
pub(crate) fn dealer_bust_chance(rules: &Rules, unseen: &Counts, up: Value, peeked: bool) -> f64 {
    let lanes = Lanes::new(rules, unseen.with(up), [up]);
    let ([stands], [blackjack]) =
        (stands_on(rules, &lanes, 0..TOTALS), lanes.blackjack_chance(&DRAWS[0]));
    DealerOdds { totals: [0.0; TOTALS], blackjack, bust: (1.0 - stands - blackjack).max(0.0) }
        .bust_chance(peeked)
}
