//! One hand against one view of the dealer: only the hands that can grow from it are solved.

use super::answer::{Answer, Caveat, Chances, Choice, Mean, Worth};
use super::chances::Outcomes;
use super::counts::Counts;
use super::draws::{Draw, TIERS, hands_that_make};
use super::lanes::Lanes;
use super::leaf::Bets;
use super::pass::Pass;
use super::plan::{Plan, Root, Seed};
use super::removed::Removed;
use super::single_bet;
use super::split::Splitter;
use super::split_plan::Pair;
use super::splitting::{Played, Split};
use super::stating::{Stating, check_cards_last};
use crate::cards::{Card, Cards, Pool, Value};
use crate::money::Money;
use crate::problem::{Code, Result};
use crate::rules::{Action, Effect, Game, Raise, Spot};

/// A hand that is not bust, and all that its player knows.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    /// A split hand's begin with its split card.
    pub cards: Cards,
    pub spot: Spot,
    pub raise: Raise,
    /// What the amounts in `raise` and `other_double` are measured against.
    pub bet: Money,
    /// One more amount for which to price a double, as `Choice::OTHER_MULTIPLE`.
    pub other_double: Option<Money>,
    /// The player's other two cards, while they may yet be switched.
    pub other_hand: Option<[Card; 2]>,
    /// Without the hands and the dealer's face-up cards.
    pub unseen: Counts,
    /// The same cards' ranks and suits, as far as they are known.
    pub pool: Pool,
    /// Where it is known: how many unseen tens have the rank of the hand's first card.
    pub tens_of_rank: Option<f64>,
    pub with_chances: bool,
}

impl Question {
    /// A hand with a plain stake for its `spot`, and no chances wanted.
    pub(crate) fn new(cards: Cards, spot: Spot, unseen: Counts, pool: Pool) -> Self {
        Self {
            cards,
            spot,
            raise: Raise { free: spot.free, doubles: spot.doubles, ..Raise::default() },
            bet: Money::ONE,
            other_double: None,
            other_hand: None,
            unseen,
            pool,
            tens_of_rank: None,
            with_chances: false,
        }
    }

    /// The same question of other cards.
    pub(super) fn about(&self, game: &Game, cards: &[Card]) -> Self {
        let Spot { total, cards: count, pair, marks, .. } = game.spot(cards, 1, self.spot.dealer);
        let spot = Spot { total, cards: count, pair, marks, ..self.spot };
        Self { cards: cards.into(), spot, ..self.clone() }
    }

    pub(super) fn stating<'a>(&'a self, game: &'a Game) -> Stating<'a> {
        let blackjack = self.unseen.blackjack_chance(self.spot.dealer);
        Stating { game, spot: &self.spot, bets: Bets::of(self.raise, self.bet), blackjack }
    }

    fn check(&self, game: &Game, with_shown: &Counts) -> Result<()> {
        check_cards_last(game, with_shown, 1, self.spot.total.low())?;
        if self.spot.peeked && self.unseen.blackjack_chance(self.spot.dealer) == 1.0 {
            return Err(Code::ImpossibleCards.because(
                "every unseen card gives the dealer blackjack, so the peek would have ended the round",
            ));
        }
        Ok(())
    }

    /// What each way to play the hand is worth.
    pub(crate) fn play(&self, game: &Game) -> Result<Answer> {
        let (spot, views) = (&self.spot, [self.spot.dealer]);
        let lanes = Lanes::new(game, self.unseen.with_each(spot.dealer.values()), views);
        self.check(game, &lanes.counts)?;
        let Self { cards, raise, bet, other_double, pool, .. } = self;
        let seed =
            Seed { game, views: &views, pool, base: cards, bet: *bet, other_double: *other_double };
        let root = Root {
            cards: cards.clone(),
            drawn_from: Some(cards.len()),
            like: *spot,
            raise: *raise,
        };
        let plan = Plan::shared(&seed, &[root], None);
        let showdowns = lanes.showdowns(game, &plan.threats);
        let other_hands = spot.split.map_or(0, |split| usize::from(split.hands) - 1);
        let pair =
            Pair { game, views: &views, value: cards[0].value(), free: spot.free, other_hands };
        let depends_on_others =
            spot.split.is_some() && !pair.is_free() && single_bet::couples_hands(&plan, &lanes);
        let alone = if depends_on_others { chance_alone(pair, lanes) } else { [1.0] };
        let pass = Pass { plan: &plan, lanes: &lanes, showdowns: showdowns.read(), alone };
        let (policy, excess) = pass.optimise();
        let outcomes = self
            .with_chances
            .then(|| Outcomes::new(game, pass, &policy.reached(&plan, 1, lanes.stock)));
        let (root, mut caveat) = (plan.roots[0], None);
        let mut joint = |choice: Choice| {
            if choice.action.effect() == Effect::Splits {
                let worth;
                (worth, caveat) = self.split(pair, lanes);
                return worth;
            }
            let branch = plan.branches(root).iter().find(|branch| branch.choice == choice);
            branch.map_or_else(Worth::default, |branch| Worth {
                ev: pass.worth(root, branch, &excess)[0],
                chances: outcomes.as_ref().map(|o| o.of_branch(root, branch)).unwrap_or_default(),
            })
        };
        let (legal, stating) = (game.legal_actions(spot), self.stating(game));
        let other = Choice { action: Action::Double, multiple: Choice::OTHER_MULTIPLE };
        let other = other_double.filter(|_| legal.contains(Action::Double)).map(|_| other);
        let choices = Choice::among(game, spot, legal).chain(other);
        let answer = Answer::ranking(choices.map(|c| (c, stating.worth(c.action, || joint(c)))));
        let caveat = caveat.or(depends_on_others.then_some(Caveat::OtherHandsUnknown));
        Ok(Answer { caveat, ..answer })
    }

    fn split(&self, pair: Pair<'_>, lanes: Lanes<1>) -> (Worth, Option<Caveat>) {
        let mut splitter = Splitter::new(pair, lanes);
        splitter.tens_of_rank = self.tens_of_rank;
        let cards = [self.cards[0], self.cards[1]];
        let is_particular = pair.may_be_particular(&self.pool)
            || cards.iter().any(|&card| pair.is_particular(card));
        let pairs = &[if is_particular {
            pair.particular_plan(cards, &self.pool)
        } else {
            pair.plain_plan(None)
        }];
        let split = Split { splitter, gone: Removed::default(), pairs, chart: None, rivals: None };
        let mut played = split.play(lanes.showdowns(pair.game, &pairs[0].plan.threats));
        Played::resplit(std::slice::from_mut(&mut played), lanes.counts);
        let value = played.best(&played.split.splitter, 0);
        let chances = if self.with_chances { played.chances(&value) } else { Chances::default() };
        (Worth { ev: value.values[0], chances }, value.caveats[0])
    }

    /// The mean answer over the hands that make this question's total, whose own cards are not
    /// read. With no number of `cards`, they are the two-card hands other than pairs; failing
    /// those, a pair or three cards. They are dealt from `dealt_from`, and `unseen` gives the cards
    /// left beside each. `None` if it cannot make the total.
    pub(crate) fn over_total(
        &self,
        game: &Game,
        cards: Option<u8>,
        dealt_from: &Counts,
        unseen: impl Fn(&[Card]) -> Counts,
        solve: impl Fn(&Self) -> Result<Answer>,
    ) -> Result<Option<Answer>> {
        for tier in 0..TIERS {
            let stands_for_it = |draw: &&Draw| match cards {
                None => draw.tier() == Some(tier),
                Some(2) => draw.cards == 2 && draw.tier() == Some(tier),
                Some(cards) => draw.cards == cards && tier == 0,
            };
            let mut mean = Mean::default();
            for draw in hands_that_make(self.spot.total).filter(stands_for_it) {
                let chance = draw.orders() * dealt_from.chance_of(draw);
                if chance > 0.0 {
                    let cards: Cards = draw.values().map(Value::card).collect();
                    let mut hand = self.about(game, &cards);
                    (hand.spot.pair, hand.unseen) = (false, unseen(&cards));
                    hand.pool = self.pool.without(&cards);
                    let blackjack = hand.unseen.blackjack_chance(hand.spot.dealer);
                    let survives = if hand.spot.peeked { 1.0 - blackjack } else { 1.0 };
                    mean.add(chance * survives, &solve(&hand)?);
                }
            }
            if let Some(answer) = mean.finish() {
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }
}

/// The chance that a split hand's fellow does not bear a late blackjack's single bet.
fn chance_alone(pair: Pair<'_>, lanes: Lanes<1>) -> [f64; 1] {
    let plan = &pair.plain_plan(None).plan;
    let showdowns = lanes.showdowns(pair.game, &plan.threats);
    single_bet::chance_alone(Pass {
        plan,
        lanes: &lanes,
        showdowns: showdowns.read(),
        alone: [0.0],
    })
}
