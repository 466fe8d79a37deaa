//! What a hand that has ended is worth, as the factors of the dealer's chances.

use super::stems::Threats;
use crate::money::Money;
use crate::rules::{
    DealerFinish, Ending, Finish, Game, LateBlackjack, Loss, Outcome, Payout, Raise,
};

/// What rides on a hand, in original bets.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Bets {
    in_play: f64,
    own: f64,
    free: bool,
}

impl Bets {
    pub(super) fn of(raise: Raise, bet: Money) -> Self {
        let stake = raise.stake(bet);
        let own = stake.own.in_bets_of(bet);
        Self { in_play: own + f64::from(stake.tokens), own, free: raise.free }
    }

    #[inline]
    pub(super) fn net(self, payout: Payout) -> f64 {
        payout.net(self.in_play, self.own)
    }
}

/// A finished hand's net.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Leaf {
    /// Against a dealer bust.
    pub clear: f64,
    /// Against a late blackjack, if some other hand bears any single original bet.
    pub blackjack: f64,
    /// 1 if it would bear that bet, were no other hand to.
    pub bears: f64,
    /// What is added to `clear` where the dealer beats the hand, and where the dealer ties it.
    pub beaten: f64,
    pub tied: f64,
}

impl Leaf {
    pub(super) fn new(game: &Game, ending: Ending, bets: Bets) -> Self {
        let against = |dealer| bets.net(game.payout_against(ending, dealer));
        let clear = against(DealerFinish::Bust);
        let leaf = Self { clear, ..Self::default() };
        if game.outcome(ending.finish, DealerFinish::Blackjack) != Outcome::Lose {
            return Self { blackjack: against(DealerFinish::Blackjack), ..leaf };
        }
        let mut dealer = LateBlackjack::new(game);
        let [first, later] = [(); 2].map(|()| match dealer.collect(ending.finish, bets.free) {
            Loss::Everything => bets.own,
            Loss::OriginalBet => 1.0,
            Loss::Nothing => 0.0,
        });
        Self { blackjack: -later, bears: first - later, ..leaf }
    }

    /// For a hand that the dealer's draws can beat or tie.
    #[must_use]
    pub(super) fn contested(self, bets: Bets) -> Self {
        let [beaten, tied] = [Payout::Nothing, Payout::Stake].map(|pay| bets.net(pay) - self.clear);
        Self { beaten, tied, ..self }
    }

    /// The excess over a hand that is not contested.
    #[must_use]
    pub(super) fn less(self, other: Self) -> Self {
        Self {
            clear: self.clear - other.clear,
            blackjack: self.blackjack - other.blackjack,
            bears: self.bears - other.bears,
            ..self
        }
    }
}

/// The dealer's contests that beat a hand, and those that tie it.
pub(super) fn threats(game: &Game, hand: Finish) -> Threats {
    let (usual, mut threats) = (game.outcome(hand, DealerFinish::Bust), Threats::default());
    for (bit, contest) in game.dealer.contests().enumerate() {
        let outcome = game.outcome(hand, contest);
        if outcome != usual {
            assert!(matches!(outcome, Outcome::Lose | Outcome::Push));
            threats.0[usize::from(outcome == Outcome::Push)] |= 1 << bit;
        }
    }
    threats
}
