//! The solver against the referee: on a tiny shoe, every card order played out averages to the
//! solver's value. The two share nothing but the rules.

use std::collections::HashMap;

use pitboss::api::{
    AdviceRequest, Engine, OddsRequest, PlayRequest, PlaySeat, Request, ShoeCounts,
};
use pitboss::{Action, Card, Cards, Code, Money, Peek, RulesSpec};
use serde_json::{Value, json};

use crate::support::random_rules::random_rules;
use crate::support::{Dice, merged};

struct Trial<'a> {
    engine: &'a Engine,
    rules: RulesSpec,
    hand: [Card; 2],
    up: Card,
    /// Without the hand and the up-card.
    unseen: Vec<Card>,
    decisions: HashMap<(Cards, bool), Action>,
}

fn counts(cards: &[Card]) -> ShoeCounts {
    cards.iter().fold(ShoeCounts::default(), |counts, card| counts.with(card.rank, 1))
}

fn without(cards: &[Card], gone: &[Card]) -> Vec<Card> {
    let mut left = cards.to_vec();
    for card in gone {
        left.remove(left.iter().position(|other| other == card).unwrap());
    }
    left
}

/// Each different card with its chance of being next.
fn next_cards(left: &[Card]) -> Vec<(Card, f64)> {
    let mut sorted = left.to_vec();
    sorted.sort();
    sorted
        .chunk_by(|a, b| a == b)
        .map(|same| (same[0], same.len() as f64 / left.len() as f64))
        .collect()
}

impl Trial<'_> {
    fn question(&self, hand: &[Card], unseen: &[Card]) -> AdviceRequest {
        let mut question = AdviceRequest::default();
        (question.rules, question.hand, question.dealer) =
            (self.rules.clone(), Some(hand.into()), Some(self.up));
        question.shoe = Some(counts(unseen));
        question
    }

    /// Best play that knows this hand's own cards and, after a split, one other pair card.
    fn decide(&mut self, hand: &Cards, is_split: bool) -> Action {
        if let Some(&known) = self.decisions.get(&(hand.clone(), is_split)) {
            return known;
        }
        let mut question =
            self.question(hand, &without(&self.unseen, &hand[if is_split { 1 } else { 2 }..]));
        question.split_hands = is_split.then_some(2);
        let ranked = question.answer(self.engine).unwrap().actions;
        let best = ranked
            .iter()
            .filter(|value| value.action != Action::Split)
            .max_by(|a, b| a.ev.total_cmp(&b.ev))
            .unwrap();
        // Where two actions are worth the same the solver stands, and later cards can tell them apart.
        let stands =
            ranked.iter().any(|value| value.action == Action::Stand && value.ev + 1e-12 > best.ev);
        *self.decisions.entry((hand.clone(), is_split)).or_insert(if stands {
            Action::Stand
        } else {
            best.action
        })
    }

    /// The mean net of playing `first` and then best, resplitting up to `limit` hands.
    fn mean(&mut self, request: &PlayRequest, first: Action, limit: usize) -> f64 {
        let mut next = request.clone();
        let play = match request.answer(self.engine) {
            Ok(play) => play,
            Err(problem) => {
                assert_eq!(problem.code(), Code::IncompleteRound, "{problem}");
                let dealt = request.shoe.clone().unwrap();
                let left = next_cards(&without(&self.unseen, &dealt[3..]));
                assert!(!left.is_empty(), "the cards ran out");
                let after = |(card, chance): (Card, f64)| {
                    next.shoe = Some(dealt.iter().copied().chain([card]).collect());
                    chance * self.mean(&next, first, limit)
                };
                return left.into_iter().map(after).sum();
            }
        };
        let Some(turn) = play.turn else {
            return play.settlement.unwrap().net.to_string().parse().unwrap();
        };
        let (legal, hands) = (&play.legal_actions, &play.seats[0].hands);
        let action = if legal.contains(&Action::Decline) {
            if legal.contains(&first) { first } else { Action::Decline }
        } else if request.actions.iter().all(|taken| taken.action == Action::Decline) {
            first
        } else if legal.contains(&Action::Split) && hands.len() < limit {
            Action::Split
        } else {
            self.decide(&hands[turn.hand].cards, hands.len() > 1)
        };
        next.actions.push(action.into());
        self.mean(&next, first, limit)
    }

    /// Checks the value of every first action, and returns the best mean.
    fn check(&mut self) -> f64 {
        let mut question = self.question(&self.hand, &self.unseen);
        question.peeked = Some(false);
        let advice = question.answer(self.engine).unwrap();
        assert!(advice.exact, "{question:?}: {}", advice.explanation);
        let mut request = PlayRequest::default();
        (request.rules, request.seats) = (self.rules.clone(), vec![PlaySeat::new(Money::from(1))]);
        request.shoe = Some([self.hand[0], self.up, self.hand[1]].into_iter().collect());
        let means = advice.actions.iter().map(|value| {
            let limits =
                2..=if value.action == Action::Split { advice.rules.max_hands.into() } else { 2 };
            let mean = limits
                .map(|limit| self.mean(&request, value.action, limit))
                .fold(f64::MIN, f64::max);
            assert!(
                (mean - value.ev).abs() < 1e-9,
                "{value:?} but the referee pays {mean}: {}",
                json!(question)
            );
            mean
        });
        means.fold(f64::MIN, f64::max)
    }
}

fn trial<'a>(engine: &'a Engine, rules: &Value, dealt: &[Card], unseen: &[Card]) -> Trial<'a> {
    let rules =
        merged(rules.clone(), json!({"decks": 8, "rounding": {}})).to_string().parse().unwrap();
    Trial {
        engine,
        rules,
        hand: [dealt[0], dealt[1]],
        up: dealt[2],
        unseen: unseen.to_vec(),
        decisions: HashMap::new(),
    }
}

fn cards(text: &str) -> Cards {
    text.parse().unwrap()
}

#[test]
fn unsplit_hands_under_random_rules() {
    let engine = Engine::new();
    let unseen = cards("A A 2 2 3 5 7 10 10 10");
    for seed in 0..40 {
        let mut dice = Dice::new(seed);
        let rules =
            merged(random_rules(&mut dice), json!({"max_hands": 1, "blackjack_pays": "6:5"}));
        let dealt = format!(
            "{} {}",
            dice.pick(&["2 3", "A 2", "6 5", "10 6", "A 10", "4 5"]),
            dice.pick(&["A", "10", "10", "6"])
        );
        trial(&engine, &rules, &cards(&dealt), &unseen).check();
    }
}

#[test]
fn splits_and_resplits() {
    let engine = Engine::new();
    let cases = [
        (json!({}), "8 8 6", "8 8 8 3 3 10 10 10 10 10 10 10 10 10"),
        (
            json!({"dealer_hits_soft_17": true, "max_hands": 3}),
            "9 9 A",
            "9 9 2 7 7 10 10 10 10 10 10 10",
        ),
        (json!({"resplit_aces": true}), "A A 10", "A A A 6 6 9 10 10 10 10 10 10"),
        (
            json!({"hit_split_aces": true, "double_split_aces": true, "max_hands": 2}),
            "A A 6",
            "A 2 5 9 9 10 10 10 10 10 10",
        ),
        (json!({"peek": "none"}), "8 8 10", "A 8 8 3 7 10 10 10 10 10 10 10 10 10"),
        (
            json!({"peek": "none", "dealer_blackjack_takes": "original", "max_hands": 3}),
            "8 8 A",
            "8 3 6 7 10 10 10 10 10 10 10 10",
        ),
        (
            json!({"peek": "none", "dealer_blackjack_takes": "one_per_hand", "max_hands": 3}),
            "8 8 10",
            "A A 8 3 3 7 10 10 10 10 10 10 10",
        ),
        (
            json!({"peek": "none", "dealer_blackjack_takes": "busted_plus_one", "max_hands": 2}),
            "7 7 10",
            "A 5 5 8 8 9 9 9 10 10 10",
        ),
    ];
    for (rules, dealt, unseen) in cases {
        trial(&engine, &rules, &cards(dealt), &cards(unseen)).check();
    }
}

#[test]
fn the_house_edge_is_the_mean_over_every_deal() {
    let engine = Engine::new();
    let shoe = cards("A A 5 5 8 8 8 10 10 10 10 10 10 10");
    for peek in [Peek::AceAndTen, Peek::None] {
        let rules = json!({"peek": peek, "surrender": "early", "max_hands": 2});
        let mut deals = vec![(Vec::new(), 1.0)];
        for _ in 0..3 {
            let longer = |(dealt, chance): &(Vec<Card>, f64)| {
                let next = next_cards(&without(&shoe, dealt)).into_iter();
                next.map(|(card, next)| ([&dealt[..], &[card]].concat(), chance * next))
                    .collect::<Vec<_>>()
            };
            deals = deals.iter().flat_map(longer).collect();
        }
        let mean: f64 = deals
            .iter()
            .map(|(dealt, chance)| {
                chance * trial(&engine, &rules, dealt, &without(&shoe, dealt)).check()
            })
            .sum();
        let mut odds = OddsRequest::default();
        (odds.rules, odds.shoe) = (rules.to_string().parse().unwrap(), Some(counts(&shoe)));
        assert!((odds.answer(&engine).unwrap().house_edge + mean).abs() < 1e-9);
    }
}
