//! Pricing a decision against best play, off the top of a full shoe.

use std::sync::{OnceLock, PoisonError, RwLock};

use foldhash::HashMap;
use smallvec::SmallVec;

use super::decisions::{Cost, Grades};
use super::returns::size;
use super::study::is_same;
use crate::cards::{Card, Pool, Suit};
use crate::money::Money;
use crate::parallel;
use crate::referee::{Made, Round, Turn};
use crate::rules::{Action, Decision, Game, RuleSet, Split, Spot};
use crate::solver::{Choice, Counts, Question};
use crate::sorting::Arrange;

/// Prices that are kept. A long log of one game asks for fewer.
const MOST_PRICES: usize = 28_000;
/// The work of solving a hand, and a split, where a plain round is 1.
const SOLVE_WORK: [u64; 2] = [30, 1000];

/// All that a price depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Situation {
    cards: SmallVec<[Card; 8]>,
    spot: Spot,
    decision: Decision,
    free_double: bool,
}

/// Each choice and its expected value, best first; none if the hand cannot be solved.
type Prices = SmallVec<[(Choice, f64); 5]>;

#[derive(Default)]
pub(super) struct Grader {
    /// Only the rounds under the log's first rules are graded.
    rules: OnceLock<RuleSet>,
    prices: RwLock<HashMap<Situation, Prices>>,
}

impl Situation {
    /// Drops what no price turns on, so that few hands need solving.
    fn of(
        game: &Game,
        cards: &[Card],
        mut spot: Spot,
        decision: Decision,
        free_double: bool,
    ) -> Self {
        let mut plain: SmallVec<[Card; 8]> = cards.into();
        if game.patterns.is_empty() || !game.patterns.could_reach(cards) {
            plain.iter_mut().for_each(|card| *card = card.value().card());
        } else if cards.iter().any(|card| card.suit != cards[0].suit) {
            let mixed = Suit::ALL.into_iter().cycle();
            plain
                .iter_mut()
                .zip(mixed)
                .for_each(|(card, suit)| card.suit = card.suit.map(|_| suit));
        }
        plain[usize::from(spot.split.is_some())..].arrange();
        // Only a pair cares how many hands the box holds.
        spot.split =
            spot.split.map(|split| if spot.pair { split } else { Split { hands: 2, ..split } });
        Self { cards: plain, spot, decision, free_double }
    }

    fn solve(&self, game: &Game) -> Prices {
        let gone = self.cards.iter().map(|card| card.value()).chain(self.spot.dealer.values());
        let split_off = self.spot.split.map_or(0, |split| usize::from(split.hands) - 1);
        let unseen = Counts::of(&game.pack.shoe())
            .without_each(gone)
            .without(self.cards[0].value(), split_off);
        let pool = Pool::full(game.pack).without(&self.cards);
        let mut question = Question::new(self.cards[..].into(), self.spot, unseen, pool);
        question.raise.free_double = self.free_double;
        let choices = question.answer(game, self.decision).map(|answer| answer.choices);
        choices.into_iter().flatten().map(|(choice, worth)| (choice, worth.ev)).collect()
    }
}

impl Grader {
    pub(super) fn settle_on(&self, rules: &RuleSet) {
        self.rules.get_or_init(|| rules.clone());
    }

    pub(super) fn grades(&self, rules: &RuleSet) -> bool {
        self.rules.get().is_some_and(|own| is_same(own, rules))
    }

    fn prices(&self, game: &Game, situation: Situation, grades: &mut Grades) -> Prices {
        if let Some(prices) =
            self.prices.read().unwrap_or_else(PoisonError::into_inner).get(&situation)
        {
            return prices.clone();
        }
        parallel::checkpoint();
        grades.work += SOLVE_WORK[usize::from(situation.spot.pair)];
        let prices = situation.solve(game);
        let mut known = self.prices.write().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= MOST_PRICES {
            known.clear();
        }
        known.insert(situation, prices.clone());
        prices
    }

    /// Each of the two hands is priced alone, which is close and saves a solve for every deal.
    fn switch_prices(&self, round: &Round<'_>, turn: &Turn, grades: &mut Grades) -> Option<Prices> {
        let game = round.game;
        let dealt = [turn.seat, turn.seat + 1].map(|seat| &round.places[seat].hands[0].cards);
        let mut prices = Prices::new();
        for (action, switched) in [(Action::Decline, false), (Action::Switch, true)] {
            let mut both = 0.0;
            for seat in 0..dealt.len() {
                let cards = [dealt[seat][0], dealt[seat ^ usize::from(switched)][1]];
                let spot = Spot {
                    switched,
                    peeked: turn.spot.peeked,
                    ..game.spot(&cards, 1, turn.spot.dealer)
                };
                let situation = Situation::of(game, &cards, spot, Decision::Play, false);
                both += self.prices(game, situation, grades).first()?.1;
            }
            prices.push((action.into(), both));
        }
        prices.arrange_by(|a, b| b.1.total_cmp(&a.1));
        Some(prices)
    }

    /// Counts a decision, and returns what it cost the main bet. `None` if it has no price.
    pub(super) fn grade(
        &self,
        round: &Round<'_>,
        turn: &Turn,
        made: Made,
        (line, bet): (u64, Money),
        grades: &mut Grades,
    ) -> Option<Cost> {
        let (game, held) = (round.game, &round.places[turn.seat].hands[turn.hand]);
        let prices = match turn.decision {
            Decision::Switch => self.switch_prices(round, turn, grades)?,
            decision => {
                let situation =
                    Situation::of(game, &held.cards, turn.spot, decision, held.raise.free_double);
                self.prices(game, situation, grades)
            }
        };
        let price = |action: Action| {
            prices.iter().find(|(choice, _)| *choice == action.into()).map(|own| own.1)
        };
        let (&(best, most), full) = (prices.first()?, price(made.action)?);
        let worth = match (made.action, made.amount) {
            (Action::Double, Some(added)) => {
                let multiple = 1.0 + size(added) / size(bet);
                let exact = prices.iter().find(|(own, _)| {
                    own.action == Action::Double && f64::from(own.multiple) == multiple
                });
                exact.map_or(full * multiple / f64::from(Choice::PLAIN), |own| own.1)
            }
            (Action::Insurance, Some(stake)) => {
                let declined = price(Action::Decline)?;
                declined + (full - declined) * size(stake) / size(game.full_insurance(bet))
            }
            _ => full,
        };
        grades.add(&turn.spot, [made.action, best.action], most - worth, line);
        // The return leaves out insurance, and best play is taken to decline even money.
        let to_main_bet = match (turn.decision, made.action) {
            (Decision::Insurance, Action::EvenMoney) => price(Action::Decline)? - worth,
            (Decision::Insurance, _) => 0.0,
            _ => most - worth,
        };
        Some(Cost(to_main_bet * size(bet)))
    }
}
