//! Rounds played move by move, and batches.

use serde_json::{Value, json};

use crate::support::{merged, ok, post, refused};

const PLAY: &str = "/v1/rounds/play";

fn request(rules: Value, seats: usize, shoe: &str, actions: Value) -> Value {
    json!({"rules": rules, "seats": vec![json!({"bet": 10}); seats], "shoe": shoe, "actions": actions})
}

fn play(rules: Value, shoe: &str, actions: Value) -> Value {
    ok(PLAY, request(rules, 1, shoe, actions))
}

fn hands(answer: &Value, seat: usize) -> Value {
    answer["seats"][seat]["hands"]
        .as_array()
        .unwrap()
        .iter()
        .map(|hand| hand["cards"].clone())
        .collect()
}

#[test]
fn cards_go_round_the_table_and_the_hole_card_stays_hidden() {
    for (rules, used) in [("classic", 6), ("european", 5)] {
        let answer = ok(PLAY, request(json!(rules), 2, "2 3 4 5 6 7 8", json!([])));
        assert_eq!(
            [hands(&answer, 0), hands(&answer, 1)],
            [json!([["2", "5"]]), json!([["3", "6"]])]
        );
        assert_eq!(
            [&answer["dealer"]["cards"], &answer["cards_used"]],
            [&json!(["4"]), &json!(used)]
        );
        assert_eq!(
            [&answer["status"], &answer["turn"]],
            [&json!("in_progress"), &json!({"seat": 0, "hand": 0})]
        );
        assert_eq!(answer["legal_actions"], json!(["hit", "stand", "double"]));
    }
}

#[test]
fn a_split_hand_goes_next_and_gets_its_card_in_turn() {
    let shoe = "8S 6 8H K 8D 3 9 K 2 5 10";
    assert_eq!(
        hands(&play(json!({}), shoe, json!(["split", "split"])), 0),
        json!([["8S", "3"], ["8D"], ["8H"]])
    );
    let answer =
        play(json!({}), shoe, json!(["split", "split", "double", "stand", "hit", "stand"]));
    assert_eq!(hands(&answer, 0), json!([["8S", "3", "9"], ["8D", "K"], ["8H", "2", "5"]]));
    assert_eq!(
        [&answer["status"], &answer["settlement"]["net"], &answer["seats"][0]["hands"][0]["stake"]],
        ["finished", "40", "20"]
    );
}

#[test]
fn insurance_comes_before_early_surrender_and_both_before_the_peek() {
    let turn = |actions: Value| {
        let answer = ok(PLAY, request(json!({"surrender": "early"}), 2, "A 10 A K 6 Q", actions));
        json!([
            answer["turn"]["seat"],
            answer["legal_actions"],
            answer["peeked"],
            answer["settlement"]["net"]
        ])
    };
    assert_eq!(turn(json!([])), json!([0, ["insurance", "even_money", "decline"], false, null]));
    assert_eq!(turn(json!(["even_money"])), json!([1, ["insurance", "decline"], false, null]));
    assert_eq!(
        turn(json!(["even_money", "decline"])),
        json!([1, ["surrender", "decline"], false, null])
    );
    assert_eq!(
        turn(json!(["even_money", {"action": "insurance", "amount": 2}, "surrender"])),
        json!([null, [], true, "9"])
    );
    let early =
        |shoe, actions| play(json!({"surrender": "early"}), shoe, actions)["legal_actions"].clone();
    assert_eq!(early("10 K 6 7", json!(["decline"])), json!(["hit", "stand", "double"]));
    assert_eq!(early("10 9 6 7", json!([])), json!(["hit", "stand", "double", "surrender"]));
    let two_offers =
        ok(PLAY, request(json!({"surrender": "early"}), 2, "10 10 K 6 6 7", json!(["decline"])));
    assert_eq!(
        [&two_offers["turn"]["seat"], &two_offers["legal_actions"]],
        [&json!(1), &json!(["surrender", "decline"])]
    );
}

#[test]
fn insurance_is_not_offered_where_it_could_not_be_taken() {
    for (rules, bet) in [(json!({"insurance": false}), "10"), (json!({}), "0.00000001")] {
        let answer = ok(PLAY, json!({"rules": rules, "seats": [{"bet": bet}], "shoe": "10 A 9 7"}));
        assert_eq!(answer["legal_actions"], json!(["hit", "stand", "double"]));
    }
}

#[test]
fn a_hand_with_no_choice_takes_no_action() {
    let cases = json!([
        [{}, "A 9 K 7", [], "15", 4],
        [{}, "9 K 9 A", [], "-10", 4],
        [{}, "5 9 6 9 K", ["hit"], "10", 5],
        [{}, "10 9 6 2 K", ["hit"], "-10", 5],
        [{}, "A 9 A 9 A 9", ["split"], "0", 6],
        [{"charlie": 5}, "2 9 2 2 3 3 4", "hit hit hit", "10", 7],
        [{"five_card_half_win": true}, "2 9 2 2 3 3 4", ["hit", "hit", "Hit", "half win"], "5", 7],
        ["uk", "10 K 6 K", ["hit"], "-10", 4],
        ["american", "10 9 6 2 K", ["surrender"], "-5", 4],
        ["uk", "A A K 2", ["even_money"], "10", 3],
        [{}, "A 9 A 2 K K 7", ["split"], "20", 7],
        ["macau", "10 K 2 K A", ["double"], "-10", 5],
        ["uk", "A K K 2", [], "15", 4],
        ["uk", "10 A 6 K K", ["insurance", "hit"], "0", 5],
        [{}, "6 9 5 9 K", [{"action": "double", "amount": "2.5"}], "12.5", 5]
    ]);
    for case in cases.as_array().unwrap() {
        let answer = play(case[0].clone(), case[1].as_str().unwrap(), case[2].clone());
        assert_eq!(
            [&answer["settlement"]["net"], &answer["cards_used"]],
            [&case[3], &case[4]],
            "{case}"
        );
    }
    assert_eq!(
        play(json!({"resplit_aces": true}), "A 9 A 9 A", json!(["split"]))["legal_actions"],
        json!(["stand", "split"])
    );
}

#[test]
fn an_illegal_action_is_refused_with_its_index_and_the_legal_ones() {
    let (status, problem) =
        post(PLAY, &request(json!({}), 1, "2 9 3 9 4 5", json!(["hit", "double"])));
    assert_eq!(status, 422);
    assert_eq!([&problem["code"], &problem["pointer"]], ["illegal_play", "/actions/1"]);
    assert_eq!(
        [&problem["index"], &problem["legal_actions"]],
        [&json!(1), &json!(["hit", "stand"])]
    );
    assert_eq!(
        problem["detail"],
        "`double` is not legal here: only a hand of two cards may double. The legal actions are hit, stand"
    );
    let refuse = |shoe, actions, code, pointer| {
        refused(PLAY, request(json!({}), 1, shoe, actions), code, pointer)
    };
    assert!(
        refuse("10 9 9 9", json!(["stand", "hit"]), "illegal_play", "/actions/1")
            .contains("already over")
    );
    assert!(
        refuse("10 A 9 9", json!(["hit"]), "illegal_play", "/actions/0")
            .contains("an offer is open")
    );
    refuse("10 A 9 9", json!([{"action": "insurance", "amount": 6}]), "illegal_play", "/actions/0");
    refuse("6 9 5 9 K", json!([{"action": "double", "amount": 11}]), "illegal_play", "/actions/0");
    refuse(
        "6 9 5 9 K",
        json!([{"action": "hit", "amount": 1}]),
        "invalid_field",
        "/actions/0/amount",
    );
    refuse("6 9 5 9 K", json!(["twist"]), "invalid_field", "/actions/0");
}

#[test]
fn a_shoe_that_runs_out_or_is_missing_is_a_clear_error() {
    for (shoe, actions) in
        [("10 9", json!([])), ("10 9 2 9", json!(["hit"])), ("10 9 9 2", json!(["stand"]))]
    {
        assert!(
            refused(PLAY, request(json!({}), 1, shoe, actions), "incomplete_round", "/shoe")
                .contains("ran out")
        );
    }
    refused(PLAY, json!({"seats": [{"bet": 1}]}), "invalid_field", "/seed");
    refused(
        PLAY,
        json!({"seats": [{"bet": 1}], "seed": "a", "burn": 310}),
        "incomplete_round",
        "/burn",
    );
    refused(
        PLAY,
        json!({"seats": [{"bet": 1}], "seed": "a", "rules": {"min_bet": 5}}),
        "bet_out_of_limits",
        "/seats/0/bet",
    );
}

/// The cards of a seeded shoe from `burn` on, as seven seats are dealt them.
fn dealt(decks: Value, seed: &str, burn: usize) -> Vec<String> {
    let seats = vec![json!({"bet": 1}); 7];
    let answer =
        ok(PLAY, json!({"rules": {"decks": decks}, "seats": seats, "seed": seed, "burn": burn}));
    (0..7).map(|seat| hands(&answer, seat)[0][0].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_seeded_shuffle_never_changes() {
    // From a separate implementation of docs/games.md, on OpenSSL's ChaCha20.
    assert_eq!(dealt(json!(6), "pitboss", 0).join(" "), "9D 3H 9C JS QD 10S QH");
    assert_eq!(dealt(json!(6), "pitboss", 290).join(" "), "8C 5S 9C 3D 3S AC JD");
    assert_eq!(dealt(json!(1), "é", 0).join(" "), "10C KH 2D 6H 3D 4D JD");
    assert_eq!(dealt(json!("infinite"), "pitboss", 0).join(" "), "9D 10C 8S 8S 5H 6C 9D");
}

#[test]
fn the_shuffle_puts_every_card_in_a_place_equally_often() {
    const SHUFFLES: usize = 2600;
    let mut counts = std::collections::HashMap::<String, f64>::new();
    for seed in 0..SHUFFLES {
        *counts.entry(dealt(json!(1), &seed.to_string(), 30).remove(6)).or_default() += 1.0;
    }
    let expected = SHUFFLES as f64 / 52.0;
    let chi_squared: f64 = counts.values().map(|count| (count - expected).powi(2) / expected).sum();
    // The 99.9th percentile for 51 degrees of freedom.
    assert!(counts.len() == 52 && chi_squared < 88.0, "{chi_squared}");
}

#[test]
fn one_shoe_lasts_until_the_cut_card() {
    let shoe = "2 10 9 10 9 10 7 8 10 10 8 9 10";
    let from = |burn: &Value| {
        ok(
            PLAY,
            merged(
                request(json!({}), 1, shoe, json!(["stand"])),
                json!({"burn": burn, "cut_card": 5}),
            ),
        )
    };
    let first = from(&json!(1));
    assert_eq!([&first["cards_used"], &first["reshuffle"]], [&json!(5), &json!(false)]);
    let second = from(&first["cards_used"]);
    assert_eq!([&hands(&second, 0), &second["reshuffle"]], [&json!([["10", "8"]]), &json!(true)]);
}

#[test]
fn a_batch_answers_each_request_as_it_would_be_alone() {
    let requests = [
        ("score", "/v1/hands/score", json!({"cards": [11, 12], "card_numbers": "ranks"})),
        ("advice", "/v1/advice", json!({"hand": "10 6", "daeler": "10"})),
        (
            "settle",
            "/v1/rounds/settle",
            json!({"dealer": "10 6", "seats": [{"bet": 1, "hands": [{"cards": "10 8"}]}]}),
        ),
        ("play", PLAY, json!({"seed": "a", "seats": [{"bet": 1}]})),
        ("advice", "/v1/advice", json!({"q": "8,8 v 10", "seen": "5 5"})),
    ];
    let mut items: Vec<Value> =
        requests.iter().map(|(kind, _, body)| json!({*kind: body})).collect();
    items.extend([json!({"odds": {}}), json!(7)]);
    let results = ok("/v1/batch", json!({"requests": items}))["results"].clone();
    for (place, (_, path, body)) in requests.iter().enumerate() {
        let (status, body) = post(path, body);
        assert_eq!(results[place], json!({"status": status, "body": body}));
    }
    assert_eq!([&results[5]["body"]["code"], &results[6]["body"]["code"]], ["invalid_field"; 2]);
    refused("/v1/batch", json!({"requests": vec![json!({}); 1001]}), "too_large", "/requests");
}
