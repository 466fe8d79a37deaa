//! A round played move by move: whose turn it is, and which card goes where. It holds no money,
//! and allocates nothing between rounds. The steps are inlined because the simulator would
//! otherwise spend much of its time copying turns.

use arrayvec::ArrayVec;

use super::check::Ended;
use super::dealer::Need;
use super::record::Extra;
use crate::cards::{Card, Total, Value};
use crate::limits;
use crate::rules::{Action, Actions, DealerFinish, Finish, Rules, Split, Spot};

/// Each card is worth at least a point, and one more may bust the hand.
const MOST_CARDS: usize = Total::BEST as usize + 1;

#[derive(Debug)]
pub(crate) struct OutOfCards;

#[derive(Clone, Debug, Default)]
pub(crate) struct Held {
    pub cards: ArrayVec<Card, MOST_CARDS>,
    pub total: Total,
    /// The action that ended the hand, once one has.
    pub ended_by: Option<Action>,
}

impl Held {
    #[inline]
    fn take(&mut self, card: Card) {
        self.cards.push(card);
        self.total = self.total.plus(card.value());
    }

    #[inline]
    fn draw(&mut self, shoe: &mut impl Iterator<Item = Card>) -> Result<(), OutOfCards> {
        shoe.next().map(|card| self.take(card)).ok_or(OutOfCards)
    }

    #[inline]
    fn clear(&mut self) {
        self.cards.clear();
        (self.total, self.ended_by) = (Total::default(), None);
    }
}

/// One seat's cards.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub hands: ArrayVec<Held, { limits::HANDS }>,
    pub insured: bool,
    /// False for a bet too small to halve.
    insurable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Insurance,
    EarlySurrender,
    Play,
}

/// A decision that the round waits for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub seat: usize,
    pub hand: usize,
    pub legal: Actions,
    pub spot: Spot,
    phase: Phase,
}

impl Turn {
    pub(crate) fn is_insurance_offer(&self) -> bool {
        self.phase == Phase::Insurance
    }

    pub(crate) fn is_offer(&self) -> bool {
        self.phase != Phase::Play
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Round<'a> {
    rules: &'a Rules,
    pub places: Vec<Place>,
    pub dealer: Held,
    up: Value,
}

impl<'a> Round<'a> {
    /// A table with one seat for each item, which says whether that seat's bet can be insured.
    pub(crate) fn new(rules: &'a Rules, insurable: impl Iterator<Item = bool>) -> Self {
        let place = |insurable| Place {
            hands: ArrayVec::from_iter([Held::default()]),
            insured: false,
            insurable,
        };
        Self {
            rules,
            places: insurable.map(place).collect(),
            dealer: Held::default(),
            up: Value::ACE,
        }
    }

    /// Deals a new round, and returns the first decision if there is one.
    #[inline(always)]
    pub(crate) fn deal(
        &mut self,
        shoe: &mut impl Iterator<Item = Card>,
    ) -> Result<Option<Turn>, OutOfCards> {
        self.dealer.clear();
        for place in &mut self.places {
            place.hands.truncate(1);
            place.insured = false;
            place.hands[0].clear();
            place.hands[0].draw(shoe)?;
        }
        self.dealer.draw(shoe)?;
        self.up = self.dealer.cards[0].value();
        for place in &mut self.places {
            place.hands[0].draw(shoe)?;
        }
        if self.rules.has_hole_card() {
            self.dealer.draw(shoe)?;
        }
        self.after_offers(Phase::Insurance, 0, shoe)
    }

    /// Takes one of the turn's legal actions, and returns the next decision if there is one.
    #[inline(always)]
    pub(crate) fn act(
        &mut self,
        turn: &Turn,
        action: Action,
        shoe: &mut impl Iterator<Item = Card>,
    ) -> Result<Option<Turn>, OutOfCards> {
        let place = &mut self.places[turn.seat];
        let hand = &mut place.hands[turn.hand];
        match action {
            Action::Decline => {}
            Action::Insurance => place.insured = true,
            Action::Hit => hand.draw(shoe)?,
            Action::Double => {
                hand.draw(shoe)?;
                hand.ended_by = Some(action);
            }
            Action::Split => {
                let (kept, moved) = (hand.cards[0], hand.cards[1]);
                hand.clear();
                hand.take(kept);
                place.hands.insert(turn.hand + 1, Held::default());
                place.hands[turn.hand + 1].take(moved);
            }
            Action::Stand | Action::Surrender | Action::HalfWin | Action::EvenMoney => {
                hand.ended_by = Some(action)
            }
        }
        match turn.phase {
            Phase::Play => self.next_play(turn.seat, turn.hand, shoe),
            offer => self.after_offers(offer, turn.seat + 1, shoe),
        }
    }

    /// The next offer from this phase and seat on; failing that the peek, and then play.
    #[inline(always)]
    fn after_offers(
        &mut self,
        phase: Phase,
        seat: usize,
        shoe: &mut impl Iterator<Item = Card>,
    ) -> Result<Option<Turn>, OutOfCards> {
        if Rules::blackjack_partner(self.up).is_some() {
            let mut offer = None;
            if phase == Phase::Insurance && Rules::is_insurable(self.up) {
                offer = self.next_offer(phase, seat);
            }
            if offer.is_none() && self.rules.surrender_is_early(2) {
                offer = self.next_offer(
                    Phase::EarlySurrender,
                    if phase == Phase::Insurance { 0 } else { seat },
                );
            }
            let peek_ends_it = self.rules.peeks_under(self.up)
                && self.dealer_finish() == Some(DealerFinish::Blackjack);
            if offer.is_some() || peek_ends_it {
                return Ok(offer);
            }
        }
        self.next_play(0, 0, shoe)
    }

    fn next_offer(&self, phase: Phase, first_seat: usize) -> Option<Turn> {
        (first_seat..self.places.len()).find_map(|seat| self.offer(phase, seat))
    }

    #[inline]
    fn offer(&self, phase: Phase, seat: usize) -> Option<Turn> {
        let (rules, spot) = (self.rules, self.spot(seat, 0, false));
        let legal = match phase {
            Phase::Insurance => Actions::only(Action::Decline)
                .with_if(
                    Action::Insurance,
                    self.places[seat].insurable && rules.may_insure(self.up).is_ok(),
                )
                .with_if(
                    Action::EvenMoney,
                    rules.may_take_even_money(rules.finish(spot.total, 2, false), self.up).is_ok(),
                ),
            _ => Actions::only(Action::Decline)
                .with_if(Action::Surrender, rules.offers_early_surrender(&spot)),
        };
        legal.is_a_choice().then_some(Turn { seat, hand: 0, legal, spot, phase })
    }

    /// The first hand from this one on that has a choice, dealing split hands their second cards.
    #[inline(always)]
    fn next_play(
        &mut self,
        mut seat: usize,
        mut hand: usize,
        shoe: &mut impl Iterator<Item = Card>,
    ) -> Result<Option<Turn>, OutOfCards> {
        while let Some(place) = self.places.get_mut(seat) {
            let hands = place.hands.len();
            let held = &mut place.hands[hand];
            if held.ended_by.is_none() {
                if held.cards.len() == 1 {
                    held.draw(shoe)?;
                }
                let spot = self.spot(seat, hand, self.rules.peeks_under(self.up));
                let legal = self.rules.legal_actions(&spot);
                if legal.is_a_choice() {
                    return Ok(Some(Turn { seat, hand, legal, spot, phase: Phase::Play }));
                }
            }
            (seat, hand) = if hand + 1 < hands { (seat, hand + 1) } else { (seat + 1, 0) };
        }
        Ok(None)
    }

    #[inline(always)]
    fn spot(&self, seat: usize, hand: usize, peeked: bool) -> Spot {
        let hands = &self.places[seat].hands;
        let Held { cards, total, .. } = &hands[hand];
        let split = Split::of(cards[0].value(), hands.len());
        Spot {
            total: *total,
            cards: cards.len(),
            pair: self.rules.is_pair(cards),
            split,
            up: self.up,
            peeked,
        }
    }

    /// How one seat's hands ended, once no decision is left. A double counts as full.
    #[inline]
    pub(crate) fn ended(&self, seat: usize) -> impl Iterator<Item = Ended> {
        let hands = &self.places[seat].hands;
        hands.iter().map(|Held { cards, total, ended_by }| Ended {
            finish: match ended_by {
                Some(Action::Surrender) => {
                    Finish::Surrender { early: self.rules.surrender_is_early(cards.len()) }
                }
                Some(Action::HalfWin) => Finish::HalfWin,
                Some(Action::EvenMoney) => Finish::EvenMoney,
                _ => self.rules.finish(*total, cards.len(), hands.len() > 1),
            },
            points: total.points(),
            doubled: Extra::from(*ended_by == Some(Action::Double)),
        })
    }

    /// Plays the dealer's hand for as long as the hands, insurance or `other_bets` depend on it.
    #[inline]
    pub(crate) fn play_dealer(
        &mut self,
        other_bets: Need,
        shoe: &mut impl Iterator<Item = Card>,
    ) -> Result<(), OutOfCards> {
        let mut need = other_bets;
        for (seat, place) in self.places.iter().enumerate() {
            let insurance = if place.insured { Need::SecondCard } else { Need::Nothing };
            need = need.max(insurance).max(Need::of_hands(self.rules, self.ended(seat)));
        }
        while self.rules.dealer_draws(self.dealer.total) && need.wants_more(&self.dealer.cards) {
            self.dealer.draw(shoe)?;
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn dealer_finish(&self) -> Option<DealerFinish> {
        self.rules.dealer_finish(self.dealer.total, self.dealer.cards.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::Cards;
    use crate::rules::Surrender;

    #[test]
    fn an_offer_of_insurance_is_told_from_one_of_surrender() {
        let rules = Rules { surrender: Surrender::Early, ..Rules::default() };
        let cards: Cards = "10 A 6 7".parse().unwrap();
        let (mut round, shoe) =
            (Round::new(&rules, [true].into_iter()), &mut cards.iter().copied());
        let first = round.deal(shoe).unwrap().unwrap();
        let second = round.act(&first, Action::Decline, shoe).unwrap().unwrap();
        assert!(first.is_insurance_offer() && second.is_offer() && !second.is_insurance_offer());
    }
}
