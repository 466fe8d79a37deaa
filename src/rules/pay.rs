//! Who wins, and what each result pays.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::legal::DEALER_STANDS;
use super::{BlackjackTakes, Rules, Tie};
use crate::cards::Total;
use crate::money::{Money, Ratio};

/// How a player's hand ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finish {
    Standing(u16),
    Blackjack,
    Bust,
    Charlie,
    HalfWin,
    EvenMoney,
    Surrender { early: bool },
}

/// How the dealer's hand ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DealerFinish {
    Standing(u16),
    Blackjack,
    Bust,
}

impl DealerFinish {
    /// The totals on which a dealer can stand.
    pub(crate) const TOTALS: [u16; 5] =
        [DEALER_STANDS, DEALER_STANDS + 1, DEALER_STANDS + 2, DEALER_STANDS + 3, Total::BEST];
}

/// How a wager came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// Won: at 1:1 for a hand, or at its own odds for insurance and side bets.
    Win,
    /// Won at the blackjack odds.
    Blackjack,
    /// The whole stake is returned.
    Push,
    /// Lost.
    Lose,
    /// Half the stake is returned.
    Surrender,
    /// Won at 1:2.
    HalfWin,
    /// A blackjack paid at 1:1.
    EvenMoney,
}

/// What comes back for a stake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Payout {
    /// The stake and winnings at these odds.
    Wins(Ratio),
    Stake,
    HalfStake,
    Nothing,
}

impl Payout {
    /// The net for one unit staked, before rounding. For expected values, never for money.
    pub(crate) fn net_per_unit(self) -> f64 {
        match self {
            Self::Wins(odds) => odds.to_f64(),
            Self::Stake => 0.0,
            Self::HalfStake => Ratio::HALF.to_f64() - 1.0,
            Self::Nothing => -1.0,
        }
    }
}

impl Rules {
    #[inline]
    pub(crate) fn is_blackjack(total: Total, cards: usize, from_split: bool) -> bool {
        (total.points() == Total::BEST) & (cards == 2) & !from_split
    }

    /// How a hand ends if it takes no more cards.
    #[inline]
    pub(crate) fn finish(&self, total: Total, cards: usize, from_split: bool) -> Finish {
        if total.is_over_21() {
            Finish::Bust
        } else if Self::is_blackjack(total, cards, from_split) {
            Finish::Blackjack
        } else if self.charlie.is_some_and(|needed| cards >= usize::from(needed)) {
            Finish::Charlie
        } else {
            Finish::Standing(total.points())
        }
    }

    /// How the dealer's hand has ended, or `None` while it must draw.
    #[inline]
    pub(crate) fn dealer_finish(&self, total: Total, cards: usize) -> Option<DealerFinish> {
        if self.dealer_draws(total) {
            None
        } else if total.is_over_21() {
            Some(DealerFinish::Bust)
        } else if Self::is_blackjack(total, cards, false) {
            Some(DealerFinish::Blackjack)
        } else {
            Some(DealerFinish::Standing(total.points()))
        }
    }

    #[inline]
    pub(crate) fn outcome(&self, hand: Finish, dealer: DealerFinish) -> Outcome {
        let tie = |rule: Tie, win: Outcome| match rule {
            Tie::Push => Outcome::Push,
            Tie::Player => win,
            Tie::Dealer => Outcome::Lose,
        };
        match (hand, dealer) {
            (Finish::Bust, _) => Outcome::Lose,
            (Finish::HalfWin, _) => Outcome::HalfWin,
            (Finish::EvenMoney, _) => Outcome::EvenMoney,
            (Finish::Surrender { early: false }, DealerFinish::Blackjack) => Outcome::Lose,
            (Finish::Surrender { .. }, _) => Outcome::Surrender,
            (Finish::Blackjack, DealerFinish::Blackjack) => {
                tie(self.blackjack_tie, Outcome::Blackjack)
            }
            (Finish::Blackjack, _) => Outcome::Blackjack,
            (Finish::Charlie, DealerFinish::Blackjack) if !self.charlie_beats_blackjack => {
                Outcome::Lose
            }
            (Finish::Charlie, _) | (Finish::Standing(_), DealerFinish::Bust) => Outcome::Win,
            (Finish::Standing(_), DealerFinish::Blackjack) => Outcome::Lose,
            (Finish::Standing(own), DealerFinish::Standing(dealers)) => match own.cmp(&dealers) {
                Ordering::Greater => Outcome::Win,
                Ordering::Equal => tie(self.ties, Outcome::Win),
                Ordering::Less => Outcome::Lose,
            },
        }
    }

    /// What a hand with this outcome pays.
    #[inline]
    pub(crate) fn payout(&self, outcome: Outcome) -> Payout {
        match outcome {
            Outcome::Win | Outcome::EvenMoney => Payout::Wins(Ratio::EVENS),
            Outcome::Blackjack => Payout::Wins(self.blackjack_pays),
            Outcome::HalfWin => Payout::Wins(Ratio::HALF),
            Outcome::Push => Payout::Stake,
            Outcome::Surrender => Payout::HalfStake,
            Outcome::Lose => Payout::Nothing,
        }
    }

    pub(crate) fn insurance_payout(&self, dealer_has_blackjack: bool) -> Payout {
        if dealer_has_blackjack { Payout::Wins(self.insurance_pays) } else { Payout::Nothing }
    }

    /// The money handed back for a stake.
    #[inline]
    pub(crate) fn returned(&self, stake: Money, payout: Payout) -> Money {
        match payout {
            Payout::Wins(odds) => stake + self.rounding.winnings(stake, odds),
            Payout::Stake => stake,
            // Rounding up to a large unit must not turn giving up into a win.
            Payout::HalfStake => self.rounding.winnings(stake, Ratio::HALF).min(stake),
            Payout::Nothing => Money::ZERO,
        }
    }
}

/// How much of a losing hand's stake a dealer blackjack collects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loss {
    Everything,
    OriginalBet,
    Nothing,
}

/// Goes through one bettor's losing hands in order, collecting for a dealer blackjack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LateBlackjack {
    takes: BlackjackTakes,
    single_bet_taken: bool,
}

impl LateBlackjack {
    #[inline]
    pub(crate) fn new(rules: &Rules) -> Self {
        Self { takes: rules.dealer_blackjack_takes, single_bet_taken: false }
    }

    pub(crate) fn collect(&mut self, hand: Finish) -> Loss {
        use BlackjackTakes::{All, BustedPlusOne, OnePerHand, Original};
        match (self.takes, hand) {
            (All, _) | (BustedPlusOne | OnePerHand, Finish::Bust) => Loss::Everything,
            (OnePerHand, _) => Loss::OriginalBet,
            (Original | BustedPlusOne, _) if self.single_bet_taken => Loss::Nothing,
            (Original | BustedPlusOne, _) => {
                self.single_bet_taken = true;
                Loss::OriginalBet
            }
        }
    }
}
