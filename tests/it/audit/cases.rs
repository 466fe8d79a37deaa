//! The generated cases, and their guarantee.

use pitboss::api::{Engine, Request, SettleRequest};
use pitboss::{Money, RulesSpec};
use serde_json::{Value, json};

use super::game::{BUGS, Game, units};
use super::{audit, cases, cases_text, counts, each};
use crate::support::http::get;
use crate::support::{Dice, merged};

/// Each named set, with its resolved rules.
fn named_sets() -> Vec<(String, Value)> {
    let sets = get("/v1/rulesets").json();
    let pair = |set: &Value| (set["name"].as_str().unwrap().to_owned(), set["rules"].clone());
    sets["rulesets"].as_array().unwrap().iter().map(pair).collect()
}

/// Other values for every rule that has usual ones.
fn single_changes() -> Vec<Value> {
    let flag = [true, false];
    let tie = ["push", "player", "dealer"];
    let roundings: Vec<Value> = ["0.00000001", "0.01", "0.5", "1"]
        .iter()
        .flat_map(|unit| {
            ["down", "up", "half_up", "half_even"].map(|mode| json!({"unit": unit, "mode": mode}))
        })
        .collect();
    let tables = get("/v1/rulesets/classic").json()["rules"]["side_bets"].clone();
    let lines = tables.as_object().unwrap().iter().flat_map(|(bet, lines)| {
        lines.as_object().unwrap().keys().map(move |line| json!({bet: {line: "7:1"}}))
    });
    let values = json!({
        "decks": [1, 2, 4, 6, 8, "infinite"], "dealer_hits_soft_17": flag,
        "peek": ["ace_and_ten", "ace", "none"],
        "dealer_blackjack_takes": ["all", "original", "busted_plus_one", "one_per_hand"],
        "blackjack_pays": ["3:2", "6:5", "1:1", "7:5", "5:4", "2:1"],
        "double_on": ["any", "none", "9-11", "10-11", "8-11", "9-10", "4-20"],
        "double_after_split": flag, "double_after_hit": flag, "double_for_less": flag,
        "max_hands": [1, 2, 3, 4, 5, 8], "split_by": ["value", "rank"], "resplit_aces": flag,
        "hit_split_aces": flag, "double_split_aces": flag,
        "surrender": ["none", "late", "early", "early_except_ace"], "surrender_after_hit": flag,
        "five_card_half_win": flag, "charlie": [5, 6, 7, 8, 9, 10], "charlie_beats_blackjack": flag,
        "insurance": flag, "insurance_pays": ["1:1", "3:2", "3:1"], "even_money": flag,
        "blackjack_tie": tie, "ties": tie, "rounding": roundings,
        "side_bets": lines.collect::<Vec<_>>()
    });
    let fields = values.as_object().unwrap().iter();
    fields
        .flat_map(|(field, all)| all.as_array().unwrap().iter().map(move |v| json!({field: v})))
        .collect()
}

fn request(case: &Value) -> SettleRequest {
    let round = json!({"dealer": case["dealer"], "seats": case["seats"]});
    SettleRequest::from_json(round.to_string().as_bytes()).unwrap()
}

/// What a game with these rules pays for each round; `None` where it refuses.
fn nets<'a>(
    engine: &'a Engine,
    rules: &'a RulesSpec,
    rounds: &'a mut [SettleRequest],
) -> impl Iterator<Item = Option<Money>> {
    rounds.iter_mut().map(move |round| {
        round.rules = rules.clone();
        round.answer(engine).ok().map(|settled| settled.net)
    })
}

/// Rounds that owe nothing to the cases, heavy in aces, tens and rare decisions. Many are illegal.
fn random_rounds(count: usize) -> Vec<SettleRequest> {
    let mut dice = Dice::new(5);
    let ranks = ["A", "A", "2", "3", "4", "5", "6", "8", "9", "10", "10", "K", "Q"];
    let dealers = ["A K", "10 A", "A 6", "6 A 3", "10 8", "A 9", "10 6 9", "7 7 7", "9", "10"];
    let mut round = || {
        let first = dice.pick(&ranks);
        let hands: Vec<Value> = (0..dice.pick(&[1, 1, 1, 2, 2, 3]))
            .map(|_| {
                let more: Vec<_> =
                    (0..dice.pick(&[1, 1, 1, 2, 2, 4])).map(|_| dice.pick(&ranks)).collect();
                let doubled = more.len() == 2 && dice.one_in(2);
                let cards = format!("{first} {}", more.join(" "));
                json!({"cards": cards, "doubled": doubled, "surrendered": dice.one_in(8)})
            })
            .collect();
        let bet = dice.pick(&["10", "7", "0.25", "3.33", "1.00000001", "1.00000003"]);
        let seat = json!({"bet": bet, "hands": hands, "insurance": dice.one_in(10)});
        request(&json!({"dealer": dice.pick(&dealers), "seats": [seat]}))
    };
    (0..count).map(|_| round()).collect()
}

#[test]
fn a_game_that_differs_in_one_rule_fails_a_case() {
    let (engine, changes) = (Engine::new(), single_changes());
    let mut random = random_rounds(250);
    for (name, resolved) in named_sets() {
        let all = cases(&["--rules", &name, "--refusals"]);
        let stated = |case: &Value| case["paid"]["net"].as_str().map(|net| net.parse().unwrap());
        let stated: Vec<Option<Money>> = all.iter().map(stated).collect();
        let mut rounds: Vec<_> = all.iter().map(request).collect();
        let usual: Vec<_> = nets(&engine, &name.parse().unwrap(), &mut random).collect();
        let mut caught = 0;
        for change in &changes {
            if merged(resolved.clone(), change.clone()) == resolved {
                continue;
            }
            let other = merged(json!({"base": name}), change.clone()).to_string().parse().unwrap();
            let answers = nets(&engine, &other, &mut rounds).zip(&stated);
            let mut failed = answers.filter(|(paid, due)| paid != *due).peekable();
            let fails_with_refusals = failed.peek().is_some();
            if failed.any(|(_, due)| due.is_some()) {
                caught += 1;
                continue;
            }
            // It passed the legal cases, so it must settle every legal round alike; and if it
            // passed the refusals too, it must refuse alike.
            for (paid, due) in nets(&engine, &other, &mut random).zip(&usual) {
                let is_excused = due.is_none() && fails_with_refusals;
                assert!(paid == *due || is_excused, "{name} with {change} passes the cases");
            }
        }
        assert!(caught >= 55, "{name}: only {caught} changes were caught");
    }
}

#[test]
fn a_right_game_passes_and_each_classic_bug_fails() {
    for (name, rules) in named_sets() {
        let all = cases(&["--rules", &name, "--no-side-bets"]);
        let failures = |bug| {
            let game = Game { rules: rules.clone(), bug };
            all.iter().find(|case| game.net(case) != units(&case["paid"]["net"]))
        };
        assert_eq!(failures(None), None, "{name}");
        let offered =
            |&bug: &_| bug != super::game::Bug::EvenMoneyIsIgnored || rules["even_money"] == true;
        for bug in BUGS.into_iter().filter(offered) {
            assert!(failures(Some(bug)).is_some(), "{name} with {bug:?} passes the cases");
        }
    }
}

#[test]
fn the_refusals_hold_the_classic_illegal_rounds() {
    let all = cases(&["--rules", "european", "--refusals"]);
    let expected = [
        ("dealer-stops-short", "incomplete_round"),
        ("dealer-stops-soft-16", "incomplete_round"),
        ("dealer-hits-blackjack", "dealer_error"),
        ("dealer-hits-hard-17", "dealer_error"),
        ("split-double", "illegal_play"),
        ("split-ace-hit", "illegal_play"),
        ("insurance-no-ace", "illegal_play"),
        ("negative-stake", "invalid_amount"),
        ("same-card-7", "impossible_cards"),
    ];
    for (id, code) in expected {
        assert_eq!(all.iter().find(|case| case["id"] == id).unwrap()["refused"], code, "{id}");
    }
    assert!(cases(&["--rules", "european"]).iter().all(|case| case["refused"].is_null()));
}

#[test]
fn cases_audit_clean_in_both_formats() {
    let unusual = [
        r#"{"peek":"none","charlie":6,"charlie_beats_blackjack":true,"five_card_half_win":true,"ties":"dealer"}"#,
        r#"{"min_bet":25,"max_bet":500,"rounding":{"unit":"0.5","mode":"half_even"},"decks":"infinite"}"#,
        r#"{"max_bet":5,"surrender":"early","surrender_after_hit":true,"rounding":{"unit":"1"}}"#,
    ];
    for rules in ["classic", "macau", "single-deck-6-5"].into_iter().chain(unusual) {
        for format in ["ndjson", "csv"] {
            let text = cases_text(&["--rules", rules, "--format", format, "--refusals"]);
            let report = audit(&format!("rules={rules}"), &text);
            let rounds = text.lines().count() as u64 - u64::from(format == "csv");
            assert_eq!(
                counts(&report),
                [rounds, 0, 0, 0],
                "{rules} {format}: {}",
                report["findings"]
            );
            assert_eq!(each(&report["unexercised"], "rule"), json!([]), "{rules} {format}");
            assert_eq!(report["ignored"], json!([]));
        }
    }
}

#[test]
fn cases_are_few_named_and_always_the_same() {
    let text = cases_text(&["--rules", "uk"]);
    assert_eq!(text, cases_text(&["--rules", "uk"]));
    assert_eq!(
        text.lines().next().unwrap(),
        r#"{"id":"win","about":"the higher total: 20 beats 19","rules":"uk","dealer":["10","9"],"seats":[{"bet":"10","hands":[{"cards":["10","K"]}]}],"paid":{"net":"10"}}"#
    );
    let all = cases(&["--rules", "uk", "--refusals"]);
    let ids: std::collections::HashSet<_> = all.iter().map(|case| case["id"].as_str()).collect();
    assert_eq!(ids.len(), all.len());
    assert!(all.len() < 120);
    assert_eq!(audit("", text)["verdict"], "clean", "each line names its rules");
}
