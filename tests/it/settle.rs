//! Settling a seat's own hands. Every figure is worked by hand from the rules.

use serde_json::{Value, json};

use crate::support::rounds::{SETTLE, round, round_with, seat, verdict, wagers};
use crate::support::{ok, refused};

fn late(takes: &str) -> Value {
    json!({"peek": "none", "dealer_blackjack_takes": takes, "five_card_half_win": true})
}

#[test]
fn a_split_is_answered_wager_by_wager() {
    let mut answer =
        ok(SETTLE, round_with(json!("european"), "9H 9C", "8S 6D KC | 8H AD", json!({"id": 7})));
    answer.as_object_mut().unwrap().remove("rules");
    let wagers = json!([
        {"kind": "hand", "hand": 0, "outcome": "lose", "stake": "10", "returned": "0", "net": "-10", "reason": "bust with 24"},
        {"kind": "hand", "hand": 1, "outcome": "win", "stake": "10", "returned": "20", "net": "10", "reason": "19 beats 18"}
    ]);
    let expected = json!({
        "dealer": {"cards": ["9H", "9C"], "total": 18, "soft": false, "blackjack": false, "bust": false},
        "seats": [{"id": 7, "wagers": wagers, "stake": "20", "returned": "20", "net": "0"}],
        "stake": "20", "returned": "20", "net": "0"
    });
    assert_eq!(answer, expected);
}

#[test]
fn each_result_pays_and_says_why() {
    let cases = json!([
        [{}, "10 9", "10 8", "-10", "18 loses to 19"],
        [{}, "10 9", "A 8", "0", "19 ties 19"],
        [{}, "5 10 K", "10 2", "10", "the dealer busts with 25"],
        [{}, "5 10 K", "10 2 K", "-10", "bust with 22"],
        [{}, "5 6 K", "K A", "15", "blackjack pays 3:2"],
        [{}, "5 6 K", "5 6 K", "0", "21 ties 21"],
        [{}, "K A", "A Q", "0", "both have blackjack"],
        [{}, "10 K", "A K | A 5", "0", "21 beats 20"],
        [{}, "5 6 K", "K A | K 9", "-10", "21 ties 21"],
        [{"split_by": "rank"}, "10 8", "K 9 | K 9", "20", "19 beats 18"],
        [{}, "10 8", "5 6 8 *", "20", "19 beats 18"],
        [{}, "10 8", "10 2 K *", "-20", "bust with 22"],
        ["uk", "K A", "5 6 K", "-10", "21 loses to the dealer's blackjack"],
        ["macau", "K A", "5 6 K *", "-10", "21 loses to the dealer's blackjack, but a late blackjack does not take the double"],
        ["macau", "K A", "10 6", "-10", "16 loses to the dealer's blackjack"],
        ["macau", "K A", "10 6 -", "-5", "surrendered 16 for half the bet"],
        [{"peek": "none", "surrender": "late"}, "K A", "10 6 -", "-10", "a late surrender loses all to the dealer's blackjack"],
        [{"peek": "none", "surrender": "early", "surrender_after_hit": true}, "K A", "10 2 4 -", "-10", "a late surrender loses all to the dealer's blackjack"],
        [{"peek": "none", "five_card_half_win": true}, "K A", "2 2 3 3 4 +", "5", "14 in five or more cards took the half win"],
        [{"charlie": 5}, "5 6 K", "2 2 3 3 4", "10", "a Charlie wins with 14"],
        [{"charlie": 5}, "10 7", "2 2 3 5 K", "-10", "bust with 22"],
        [{"blackjack_tie": "player"}, "K A", "A Q", "15", "both have blackjack, and the player's pays 3:2"],
        [{"blackjack_tie": "dealer"}, "K A", "A Q", "-10", "both have blackjack, and the dealer wins that tie"],
        [{"ties": "player"}, "10 9", "K 9", "10", "19 ties 19, and the player wins ties"],
        [{"ties": "dealer"}, "10 9", "K 9", "-10", "19 ties 19, and the dealer wins ties"],
        [{"ties": "player"}, "10 2", "5 6 K", "10", "21 wins whatever the dealer draws"],
        [{"double_on": "9-11"}, "10 7", "4 5 K *", "20", "19 beats 17"]
    ]);
    for case in cases.as_array().unwrap() {
        let answer = ok(
            SETTLE,
            round(case[0].clone(), case[1].as_str().unwrap(), case[2].as_str().unwrap()),
        );
        assert_eq!(
            [&answer["net"], &answer["seats"][0]["wagers"][0]["reason"]],
            [&case[3], &case[4]],
            "{case}"
        );
    }
}

#[test]
fn a_late_blackjack_collects_what_the_rule_says() {
    let cases = [
        ("all", ["hand lose 10 -10", "hand lose 20 -20", "hand lose 10 -10"]),
        ("original", ["hand lose 10 -10", "hand push 20 0", "hand push 10 0"]),
        ("busted_plus_one", ["hand lose 10 -10", "hand lose 20 -10", "hand push 10 0"]),
        ("one_per_hand", ["hand lose 10 -10", "hand lose 20 -10", "hand lose 10 -10"]),
    ];
    for (takes, expected) in cases {
        assert_eq!(wagers(round(late(takes), "K A", "7 6 K | 7 4 9 * | 7 K")), expected, "{takes}");
    }
    assert_eq!(verdict(&round(late("busted_plus_one"), "K A", "7 5 K * | 7 6 K")), "-30");
    assert_eq!(
        wagers(round(late("original"), "K A", "2 2 3 3 4 + | 2 K")),
        ["hand half_win 10 5", "hand lose 10 -10"]
    );
    let refunded = ok(SETTLE, round(late("original"), "K A", "7 K | 7 6 K"));
    assert_eq!(
        refunded["seats"][0]["wagers"][1]["reason"],
        "bust with 23, but a late blackjack takes only one bet from the box"
    );
    assert_eq!(verdict(&round(late("original"), "K 9", "7 K | 7 4 2 *")), "-30");
}

#[test]
fn insurance_and_even_money() {
    let insured = |dealer, hands, stake: Value| {
        wagers(round_with(json!({}), dealer, hands, json!({"insurance": stake})))
    };
    assert_eq!(insured("A K", "10 9", json!(true)), ["hand lose 10 -10", "insurance win 5 10"]);
    assert_eq!(insured("A K", "A Q", json!(5)), ["hand push 10 0", "insurance win 5 10"]);
    assert_eq!(insured("A 7", "10 9", json!("1.5")), ["hand win 10 10", "insurance lose 1.5 -1.5"]);
    let answer = ok(SETTLE, round_with(json!({}), "A K", "10 9", json!({"insurance": true})));
    assert_eq!(
        answer["seats"][0]["wagers"][1]["reason"],
        "the dealer has blackjack, so insurance pays 2:1"
    );
    let even = json!({"even_money": true});
    assert_eq!(
        wagers(round_with(json!({}), "A 5", "A K", even.clone())),
        ["hand even_money 10 10"]
    );
    let answer = ok(SETTLE, round_with(json!({}), "A 5", "A K", even.clone()));
    assert_eq!(answer["seats"][0]["wagers"][0]["reason"], "blackjack took even money");
    let illegal = [
        ("K A", "10 9", json!({"insurance": true}), "insurance"),
        ("A 7", "10 9", json!({"insurance": "5.01"}), "insurance"),
        ("K 7", "A K", even.clone(), "even_money"),
        ("A 7", "10 K", even.clone(), "even_money"),
        ("A 7", "A K | A K", even, "even_money"),
        ("A 7", "A K", json!({"even_money": true, "insurance": true}), "even_money"),
    ];
    for (dealer, hands, more, field) in illegal {
        refused(
            SETTLE,
            round_with(json!({}), dealer, hands, more),
            "illegal_play",
            &format!("/seats/0/{field}"),
        );
    }
    refused(
        SETTLE,
        round_with(json!({}), "A 7", "10 9", json!({"insurance": -1})),
        "invalid_amount",
        "/seats/0/insurance",
    );
}

#[test]
fn illegal_play_is_refused_at_its_hand() {
    let cases = json!([
        [{}, "10 7", "5 6 K 2", "/0/cards", "cannot hit hard 21 and draw 2: a hand of 21 is complete"],
        [{}, "10 7", "A K 5", "/0/cards", "21 is complete"],
        [{}, "10 7", "K 6 K 2", "/0/cards", "already bust"],
        [{}, "10 7", "6 5 *", "/0/doubled", "takes one more card"],
        [{}, "10 7", "A K 5 *", "/0/doubled", "21 is complete"],
        [{"double_on": "9-11"}, "10 7", "A 8 2 *", "/0/doubled", "hard totals"],
        [{"double_on": "12-19"}, "10 7", "A 8 2 *", "/0/doubled", "hard totals"],
        [{"double_on": "9-11"}, "10 7", "10 2 5 *", "/0/doubled", "hard totals"],
        [{"hit_split_aces": true}, "10 7", "A 2 5 * | A 9", "/0/doubled", "split aces may not"],
        [{"charlie": 5}, "10 7", "2 2 2 2 3 4", "/0/cards", "Charlie"],
        [{"five_card_half_win": true}, "10 7", "2 2 3 4 +", "/0/half_win", "cannot take the half win on hard 11"],
        [{"five_card_half_win": true}, "10 7", "2 2 3 4 K +", "/0/half_win", "21 is complete"],
        [{"surrender_after_hit": true}, "10 7", "10 2 4 -", "/0/surrendered", "no surrender"],
        ["american", "10 7", "8 8 - | 8 K", "/0/surrendered", "split hand"],
        ["american", "10 7", "A K -", "/0/surrendered", "21 is complete"],
        ["american", "10 7", "6 5 2 *-", "/0", "only one of"],
        ["american", "10 7", "6 5 -+", "/0", "only one of"],
        ["american", "10 7", "6 5 2 *+", "/0", "only one of"],
        ["american", "K A", "10 6 -", "/0/surrendered", "peeked"],
        [{}, "A K", "10 2 5", "/0/cards", "peeked"],
        [{}, "A K", "8 K | 8 K", "", "peeked"],
        [{}, "10 7", "8 K | 9 K", "/1", "only a pair"],
        [{}, "10 7", "8 K | 8 K | 8 K | 8 K | 8 K", "/4", "max_hands"],
        [{}, "10 7", "8 K | 8", "/1/cards", "second card"]
    ]);
    for case in cases.as_array().unwrap() {
        let [dealer, hands, pointer, cause] = [1, 2, 3, 4].map(|part| case[part].as_str().unwrap());
        let detail = refused(
            SETTLE,
            round(case[0].clone(), dealer, hands),
            "illegal_play",
            &format!("/seats/0/hands{pointer}"),
        );
        assert!(detail.contains(cause), "{case}: {detail}");
    }
    let doubled_for = |added| {
        round_with(json!({}), "10 7", "", json!({"hands": [{"cards": "6 5 9", "doubled": added}]}))
    };
    refused(SETTLE, doubled_for(11), "illegal_play", "/seats/0/hands/0/doubled");
    refused(SETTLE, doubled_for(0), "invalid_amount", "/seats/0/hands/0/doubled");
}

#[test]
fn the_dealer_must_draw_exactly_while_a_wager_depends_on_it() {
    let cases = json!([
        [{}, "10 6", "10 8", "incomplete_round"],
        [{}, "A 5 K", "10 8", "incomplete_round"],
        [{}, "A 2 3", "10 8", "incomplete_round"],
        ["american", "A 6", "10 8", "incomplete_round"],
        ["american", "A 6 K", "10 8", "10"],
        ["american", "A 7 2", "10 8", "dealer_error"],
        ["american", "K 7 2", "10 8", "dealer_error"],
        [{}, "A K 2", "10 8", "dealer_error"],
        [{}, "10 6 K 2", "10 8", "dealer_error"],
        [{}, "10 2", "10 6 K", "-10"],
        [{}, "10 2 3", "10 6 K", "-10"],
        [{}, "10 2 3 K", "10 6 K", "-10"],
        [{}, "10 2", "A K", "15"],
        [{}, "10 2", "5 6 K", "incomplete_round"],
        [{}, "10 2", "8 6 K | 8 K", "incomplete_round"],
        [{}, "6", "10 6 K", "incomplete_round"],
        [{}, "", "10 6 K", "incomplete_round"],
        [{}, "10 7", "10", "incomplete_round"],
        ["uk", "K", "10 6 K", "-10"],
        ["uk", "K", "10 2 K *", "-20"],
        ["uk", "9", "A K", "15"],
        ["uk", "K", "A K", "incomplete_round"],
        ["uk", "K 2", "A K", "15"],
        ["macau", "K", "10 6 K", "-10"],
        ["macau", "K", "10 6 -", "-5"],
        ["macau", "K", "10 2 K *", "incomplete_round"],
        ["macau", "K", "8 6 K | 8 6 K", "incomplete_round"],
        ["macau", "9", "8 6 K | 8 6 K", "-20"],
        ["sydney", "K", "8 6 K | 8 6 K", "-20"],
        [{"peek": "none", "surrender": "late"}, "K", "10 6 -", "incomplete_round"],
        [{"peek": "none", "charlie": 5}, "K", "2 2 3 3 4", "incomplete_round"],
        [{"peek": "none", "blackjack_tie": "player"}, "K", "A K", "15"]
    ]);
    for case in cases.as_array().unwrap() {
        assert_eq!(
            verdict(&round(case[0].clone(), case[1].as_str().unwrap(), case[2].as_str().unwrap())),
            case[3],
            "{case}"
        );
    }
    let insured =
        |dealer| verdict(&round_with(json!("uk"), dealer, "10 6 K", json!({"insurance": true})));
    assert_eq!([insured("A"), insured("A 2")], ["incomplete_round", "-15"]);
}

#[test]
fn seats_share_one_dealer_and_one_shoe() {
    let table = |rules: &str, dealer: &str, hands: &[&str]| json!({"rules": rules, "dealer": dealer, "seats": hands.iter().map(|hands| seat(hands)).collect::<Vec<_>>()});
    let answer = ok(SETTLE, table("classic", "10 8", &["A K", "10 6 K", "6 5 9 *"]));
    assert_eq!([&answer["stake"], &answer["returned"], &answer["net"]], ["40", "65", "25"]);
    refused(SETTLE, table("classic", "10 2", &["10 8", "10 6 K"]), "incomplete_round", "/dealer");
    refused(
        SETTLE,
        table("single-deck", "10 8", &["AS K", "AS 9"]),
        "impossible_cards",
        "/seats/1/hands/0/cards",
    );
    refused(SETTLE, table("classic", "10 8", &[]), "invalid_field", "/seats");
    refused(SETTLE, table("classic", "10 8", &["10 9"; 8]), "too_large", "/seats");
    assert_eq!(verdict(&table("classic", "10 8", &["10 9"; 7])), "70");
}

#[test]
fn a_typo_never_changes_a_payout() {
    let with = |more| round_with(json!({}), "10 8", "6 5 9", more);
    let detail = refused(
        SETTLE,
        with(json!({"hands": [{"cards": "6 5 9", "double": true}]})),
        "invalid_field",
        "/seats/0/hands/0/double",
    );
    assert!(detail.contains("did you mean `doubled`"), "{detail}");
    refused(SETTLE, with(json!({"bet": null})), "invalid_field", "/seats/0/bet");
    refused(SETTLE, with(json!({"hands": []})), "invalid_field", "/seats/0/hands");
    refused(SETTLE, with(json!({"hands": [["6 5 9"]]})), "invalid_field", "/seats/0/hands/0");
    assert!(
        refused(SETTLE, with(json!({"id": 1.5})), "invalid_field", "/seats/0/id")
            .contains("whole number")
    );
    assert_eq!(verdict(&with(json!({"insurance": null, "behind": null, "id": -4}))), "10");
}
