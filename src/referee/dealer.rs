//! The dealer's hand: was it drawn by the rules, and far enough?

use super::check::Ended;
use super::record::Extra;
use crate::cards::{Card, Total};
use crate::problem::{Code, Result};
use crate::rules::{DealerFinish, LateBlackjack, Loss, Outcome, Rules};

/// How much of the dealer's hand a wager waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Need {
    Nothing,
    /// Only whether it is a blackjack.
    SecondCard,
    WholeHand,
}

impl Need {
    /// What the hands of one box wait for.
    #[inline]
    pub(crate) fn of_hands(rules: &Rules, hands: impl Iterator<Item = Ended>) -> Self {
        let mut need = Self::Nothing;
        let mut late = LateBlackjack::new(rules);
        for hand in hands {
            let against = |dealer| rules.outcome(hand.finish, dealer);
            let at_best = against(DealerFinish::Bust);
            if at_best != against(DealerFinish::Standing(Total::BEST)) {
                return Self::WholeHand;
            }
            let is_refunded = at_best == Outcome::Lose
                && match late.collect(hand.finish) {
                    Loss::Everything => false,
                    Loss::OriginalBet => hand.doubled != Extra::No,
                    Loss::Nothing => true,
                };
            if is_refunded || at_best != against(DealerFinish::Blackjack) {
                need = Self::SecondCard;
            }
        }
        need
    }

    /// Whether a dealer who holds these cards, and is not yet standing, must take another.
    #[inline]
    pub(super) fn wants_more(self, cards: &[Card]) -> bool {
        match (self, cards) {
            (Self::SecondCard, [up]) => Rules::blackjack_partner(up.value()).is_some(),
            _ => self == Self::WholeHand,
        }
    }
}

/// A dealer's hand in which every card was rightly drawn. It may have stopped short.
pub(super) struct Dealer<'a> {
    pub cards: &'a [Card],
    pub up: Card,
    pub total: Total,
    pub finish: Option<DealerFinish>,
    /// Whether a peek found blackjack.
    pub ended_round: bool,
}

impl<'a> Dealer<'a> {
    pub(super) fn check(rules: &Rules, cards: &'a [Card]) -> Result<Self> {
        let &[up, ..] = cards else {
            return Err(
                Code::IncompleteRound.because("the dealer has no cards; give the up-card first")
            );
        };
        let mut total = Total::default();
        for card in cards {
            if !rules.dealer_draws(total) {
                return Err(Code::DealerError
                    .because(format!("the dealer drew {card} but must stand on {total}")));
            }
            total = total.plus(card.value());
        }
        if cards.len() == 1 && rules.has_hole_card() {
            return Err(Code::IncompleteRound.because(
                "the dealer has a hole card under these rules; give it after the up-card",
            ));
        }
        let finish = rules.dealer_finish(total, cards.len());
        let ended_round = finish == Some(DealerFinish::Blackjack) && rules.peeks_under(up.value());
        Ok(Self { cards, up, total, finish, ended_round })
    }

    pub(super) fn has_blackjack(&self) -> bool {
        self.finish == Some(DealerFinish::Blackjack)
    }

    pub(super) fn check_far_enough(&self, need: Need) -> Result<()> {
        if self.finish.is_some() || !need.wants_more(self.cards) {
            return Ok(());
        }
        let total = self.total;
        Err(Code::IncompleteRound.because(format!(
            "the dealer stopped on {total} but must draw, since a wager depends on it"
        )))
    }
}
