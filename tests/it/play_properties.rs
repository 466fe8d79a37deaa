//! What holds for every round, over random rules, seats and legal actions.

use pitboss::Money;
use serde_json::{Value, json};

use crate::support::random_rules::random_rules;
use crate::support::rounds::SETTLE;
use crate::support::{Dice, merged, ok, post};

const PLAY: &str = "/v1/rounds/play";
const ACTIONS: [&str; 9] = [
    "hit",
    "stand",
    "double",
    "split",
    "surrender",
    "half_win",
    "insurance",
    "even_money",
    "decline",
];
const RULE_SETS: u64 = 24;
const ROUNDS_EACH: usize = 8;

/// Each request of a round, from the deal to the end, with its answer.
type Steps = Vec<(Value, Value)>;

fn random_seat(dice: &mut Dice) -> Value {
    let mut seat = json!({"bet": dice.pick(&["10", "7", "0.03", "25.5"])});
    if dice.one_in(3) {
        seat["behind"] =
            json!([{"bet": 3, "follows_double": dice.one_in(2), "follows_split": dice.one_in(2)}]);
        seat["tip"] = json!(1);
    }
    if dice.one_in(3) {
        seat["side_bets"] = json!({dice.pick(&["perfect_pairs", "twenty_one_plus_three", "lucky_ladies", "buster"]): 1});
    }
    seat
}

/// One deck, with a few ranks drawn to the front so that pairs and blackjacks are common.
fn random_shoe(dice: &mut Dice) -> Vec<String> {
    let ranks = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
    let favoured = [dice.pick(&["A", "2"]), dice.pick(&["K", "3"]), dice.pick(&ranks)];
    let mut deck: Vec<(usize, String)> = Vec::new();
    for (rank, suit) in ranks.iter().flat_map(|rank| ["S", "H", "D", "C"].map(|suit| (rank, suit)))
    {
        deck.push((
            dice.below(if favoured.contains(rank) { 100 } else { 1000 }),
            format!("{rank}{suit}"),
        ));
    }
    deck.sort();
    deck.into_iter().map(|(_, card)| card).collect()
}

fn random_round(rules: &Value, dice: &mut Dice) -> Steps {
    let seats: Vec<Value> = (0..=dice.below(3)).map(|_| random_seat(dice)).collect();
    let mut request =
        json!({"rules": rules, "seats": seats, "shoe": random_shoe(dice), "actions": []});
    let mut steps = Vec::new();
    loop {
        let answer = ok(PLAY, request.clone());
        let legal = answer["legal_actions"].as_array().unwrap().clone();
        steps.push((request.clone(), answer));
        if legal.is_empty() {
            return steps;
        }
        let keen = ["split", "half_win", "hit"]
            .map(Value::from)
            .into_iter()
            .find(|action| legal.contains(action) && dice.one_in(2));
        request["actions"].as_array_mut().unwrap().push(keen.unwrap_or_else(|| dice.pick(&legal)));
    }
}

fn rounds() -> &'static [Steps] {
    static ROUNDS: std::sync::LazyLock<Vec<Steps>> = std::sync::LazyLock::new(|| {
        let with_rules = |seed| {
            let mut dice = Dice::new(seed);
            let rules = random_rules(&mut dice);
            (0..ROUNDS_EACH).map(move |_| random_round(&rules, &mut dice))
        };
        (0..RULE_SETS).flat_map(with_rules).collect()
    });
    &ROUNDS
}

fn in_progress() -> impl Iterator<Item = &'static (Value, Value)> {
    rounds().iter().flat_map(|steps| &steps[..steps.len() - 1])
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

#[test]
fn the_random_rounds_take_every_action() {
    for action in ACTIONS {
        assert!(
            rounds().iter().any(
                |steps| items(&steps.last().unwrap().0["actions"]).any(|taken| taken == action)
            ),
            "{action}"
        );
    }
}

#[test]
fn play_settles_as_settle_does() {
    for (request, answer) in rounds().iter().filter_map(|steps| steps.last()) {
        let seats = items(&request["seats"]).zip(items(&answer["seats"])).enumerate().map(|(place, (given, played))| {
            let hands = items(&played["hands"]).map(|hand| {
                json!({"cards": hand["cards"], "doubled": hand["doubled"], "surrendered": hand["surrendered"], "half_win": hand["half_win"]})
            });
            let dealt = [place, place + 1 + items(&request["seats"]).count()].map(|card| &request["shoe"][card]);
            let record = json!({"hands": hands.collect::<Value>(), "dealt": dealt, "insurance": played["insurance"], "even_money": played["even_money"]});
            merged(given.clone(), record)
        });
        let round = json!({"rules": request["rules"], "dealer": answer["dealer"]["cards"], "seats": seats.collect::<Value>()});
        assert_eq!(ok(SETTLE, round), answer["settlement"], "{request}");
    }
}

#[test]
fn money_adds_up_at_every_level() {
    let money = |of: &Value, field: &str| of[field].as_str().unwrap().parse::<Money>().unwrap();
    let check = |whole: &Value, parts: Vec<&Value>| {
        for field in ["stake", "returned", "net"] {
            assert_eq!(
                money(whole, field),
                parts.iter().map(|part| money(part, field)).sum(),
                "{whole}"
            );
        }
    };
    for (_, answer) in rounds().iter().filter_map(|steps| steps.last()) {
        let round = &answer["settlement"];
        check(round, items(&round["seats"]).collect());
        for seat in items(&round["seats"]) {
            check(seat, items(&seat["wagers"]).filter(|wager| wager["kind"] != "tip").collect());
            for level in items(&seat["wagers"]).chain([seat, round]) {
                assert_eq!(
                    money(level, "returned") - money(level, "stake"),
                    money(level, "net"),
                    "{level}"
                );
            }
        }
    }
}

#[test]
fn an_action_is_accepted_exactly_when_it_is_listed() {
    for (request, answer) in rounds().iter().flatten() {
        for action in ACTIONS {
            let mut next = request.clone();
            next["actions"].as_array_mut().unwrap().push(action.into());
            assert_eq!(
                post(PLAY, &next).0 == 200,
                items(&answer["legal_actions"]).any(|legal| legal == action),
                "{next}"
            );
        }
    }
}

#[test]
fn advice_ranks_exactly_the_legal_playing_actions() {
    for (request, answer) in in_progress()
        .filter(|(_, answer)| items(&answer["legal_actions"]).all(|action| action != "decline"))
    {
        let [seat, hand] =
            ["seat", "hand"].map(|part| answer["turn"][part].as_u64().unwrap() as usize);
        let hands = &answer["seats"][seat]["hands"];
        let question = json!({
            "rules": request["rules"], "hand": hands[hand]["cards"], "dealer": answer["dealer"]["cards"][0],
            "split_hands": items(hands).count(), "peeked": answer["peeked"]
        });
        let advice = ok("/v1/advice", question.clone());
        let ranked: Vec<&str> = ACTIONS
            .into_iter()
            .filter(|action| items(&advice["actions"]).any(|value| value["action"] == *action))
            .collect();
        assert_eq!(json!(ranked), answer["legal_actions"], "{question}");
    }
}

#[test]
fn no_answer_in_progress_depends_on_a_hidden_card() {
    let mut dice = Dice::new(99);
    for (request, answer) in in_progress() {
        let used = answer["cards_used"].as_u64().unwrap() as usize;
        let mut changed = request.clone();
        let shoe = changed["shoe"].as_array_mut().unwrap();
        shoe[used..].reverse();
        if request["rules"]["peek"] != "none" {
            let other = used + dice.below(shoe.len() - used);
            let makes_blackjack = ok(
                "/v1/hands/score",
                json!({"cards": [answer["dealer"]["cards"][0], shoe[other]]}),
            )["blackjack"]
                == true;
            if !(makes_blackjack && answer["peeked"] == true) {
                shoe.swap(2 * items(&request["seats"]).count() + 1, other);
            }
        }
        assert_eq!(&ok(PLAY, changed), answer, "{request}");
    }
}
