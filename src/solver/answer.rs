//! The values of a hand's legal actions, as a player would want them stated.

use arrayvec::ArrayVec;

use super::odds::Counts;
use super::plan::net;
use crate::cards::{Total, Value};
use crate::problem::{Code, Result};
use crate::rules::{Action, DealerFinish, Finish, Rules, Spot};

/// Why a value is not exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Caveat {
    ShortShoe,
    SharedBet,
    OtherHandsUnknown,
    TenRanks,
}

impl Caveat {
    pub(crate) fn reason(self) -> &'static str {
        match self {
            Self::ShortShoe => "the cards could run out after a split",
            Self::SharedBet => {
                "a late blackjack takes one bet from the whole box, and resplit hands are taken to \
                 escape it independently"
            }
            Self::OtherHandsUnknown => {
                "what a late blackjack takes depends on the box's other hands, and they are taken \
                 to end as split hands usually do"
            }
            Self::TenRanks => {
                "resplitting tens by rank depends on which ranks are gone, and only values are counted"
            }
        }
    }
}

/// The expected net of each legal action per unit of the original bet, best first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Answer {
    pub values: ArrayVec<(Action, f64), 6>,
    pub caveat: Option<Caveat>,
}

impl Answer {
    /// Ranks a spot's legal actions.
    pub(super) fn of(rules: &Rules, spot: &Spot, mut value: impl FnMut(Action) -> f64) -> Self {
        let values =
            rules.legal_actions(spot).iter().map(|action| (action, value(action))).collect();
        Self { values, caveat: None }.ranked()
    }

    #[must_use]
    pub(super) fn ranked(mut self) -> Self {
        self.values.sort_by(|a, b| b.1.total_cmp(&a.1));
        self
    }

    pub(crate) fn value_of(&self, action: Action) -> Option<f64> {
        self.values.iter().find(|(own, _)| *own == action).map(|&(_, value)| value)
    }

    pub(crate) fn best(&self) -> (Action, f64) {
        self.values[0]
    }

    /// The best of some actions. Standing is always legal and must be among them.
    pub(super) fn best_of(&self, among: impl Fn(Action) -> bool) -> (Action, f64) {
        self.values.iter().copied().find(|&(action, _)| among(action)).unwrap_or(self.best())
    }
}

/// States a value that is joint with "no dealer blackjack" wherever the dealer peeks: as
/// conditional on it after the peek, and with that risk added before.
pub(super) fn stated(
    rules: &Rules,
    spot: &Spot,
    action: Action,
    joint: f64,
    blackjack: f64,
) -> f64 {
    let finish = match action {
        Action::Surrender => Finish::Surrender { early: rules.surrender_is_early(spot.cards) },
        Action::HalfWin => Finish::HalfWin,
        _ => rules.finish(spot.total, spot.cards, false),
    };
    let against = |dealer| net(rules, finish, dealer);
    // Rounding must not leave a fixed payout a hair off.
    let is_fixed = matches!(action, Action::Surrender | Action::HalfWin)
        && (spot.peeked
            || blackjack == 0.0
            || against(DealerFinish::Blackjack) == against(DealerFinish::Bust));
    match (rules.peeks_under(spot.up), spot.peeked) {
        _ if is_fixed => against(DealerFinish::Bust),
        (false, _) => joint,
        (true, true) => joint / (1.0 - blackjack).max(f64::MIN_POSITIVE),
        (true, false) => joint + blackjack * against(DealerFinish::Blackjack),
    }
}

/// Refuses a shoe that one hand and the dealer could exhaust. `held` is the points of the cards
/// in play that `counts` does not include.
pub(super) fn check_cards_last(counts: &Counts, held: u16) -> Result<()> {
    // The worst case is a bust on the highest card, and then no second card under a ten.
    let most_wanted = f64::from(Total::BEST - 1 + 2 * u16::from(Value::TEN.points()));
    if counts.points() + f64::from(held) > most_wanted {
        return Ok(());
    }
    Err(Code::ImpossibleCards.because(format!(
        "so few cards are left that they could run out during the round; with those in play they \
         must add up to more than {most_wanted} points"
    )))
}
