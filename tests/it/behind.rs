//! Bets behind a box, tips and table limits.

use serde_json::{Value, json};

use crate::support::rounds::{SETTLE, round_with, verdict, wagers};
use crate::support::{ok, refused};

/// The wagers other than the player's own hands.
fn riding(rules: Value, dealer: &str, hands: &str, more: Value) -> Vec<String> {
    wagers(round_with(rules, dealer, hands, more))
        .into_iter()
        .filter(|wager| !wager.starts_with("hand"))
        .collect()
}

#[test]
fn a_backer_follows_or_declines_doubles_and_splits() {
    let backed =
        |backer: Value| riding(json!({}), "10 8", "8 3 9 * | 8 9", json!({"behind": [backer]}));
    assert_eq!(backed(json!({"bet": 4})), ["behind win 8 8", "behind lose 4 -4"]);
    assert_eq!(
        backed(json!({"bet": 4, "follows_double": false})),
        ["behind win 4 4", "behind lose 4 -4"]
    );
    assert_eq!(backed(json!({"bet": 4, "follows_split": false})), ["behind win 8 8"]);
    let for_less = json!({"hands": [{"cards": "6 5 9", "doubled": 1}], "behind": [{"bet": 4}]});
    assert_eq!(
        wagers(round_with(json!({}), "10 8", "", for_less)),
        ["hand win 11 11", "behind win 8 8"]
    );
}

#[test]
fn a_backer_shares_surrender_and_even_money_but_insures_alone() {
    let backer = json!({"behind": [{"bet": 4}]});
    assert_eq!(riding(json!("american"), "10 8", "10 6 -", backer), ["behind surrender 4 -2"]);
    assert_eq!(
        riding(json!({}), "A K", "A K", json!({"behind": [{"bet": 4}], "even_money": true})),
        ["behind even_money 4 4"]
    );
    let insured = json!({"behind": [{"bet": 4}, {"bet": 6, "insurance": true, "id": "b"}]});
    let answer = ok(SETTLE, round_with(json!({}), "A K", "10 9", insured.clone()));
    let insurance = &answer["seats"][0]["wagers"][3];
    assert_eq!(
        [&insurance["behind"], &insurance["id"], &insurance["net"]],
        [&json!(1), &json!("b"), &json!("6")]
    );
    assert_eq!([&answer["stake"], &answer["net"]], ["23", "-14"]);
    assert_eq!(
        verdict(&round_with(json!("uk"), "A", "10 6 K", insured.clone())),
        "incomplete_round"
    );
    refused(
        SETTLE,
        round_with(json!({}), "K 8", "10 9", insured),
        "illegal_play",
        "/seats/0/behind/1/insurance",
    );
}

#[test]
fn a_late_blackjack_collects_from_each_backer_by_the_same_rule() {
    let behind = json!({"behind": [{"bet": 1}, {"bet": 100, "follows_split": false}]});
    // The player loses 40, 10, 20 or 30; the first backer a tenth of that; the second rides the double.
    for (takes, net) in [
        ("all", "-244"),
        ("original", "-111"),
        ("busted_plus_one", "-122"),
        ("one_per_hand", "-133"),
    ] {
        let rules = json!({"peek": "none", "dealer_blackjack_takes": takes});
        assert_eq!(
            verdict(&round_with(rules, "K A", "8 3 9 * | 8 K | 8 5 K", behind.clone())),
            net,
            "{takes}"
        );
    }
}

#[test]
fn each_backers_winnings_are_rounded_apart() {
    let behind = json!({"behind": [{"bet": 5}, {"bet": 7}]});
    for (mode, net) in [("down", "32"), ("up", "34"), ("half_up", "34"), ("half_even", "33")] {
        assert_eq!(
            verdict(&round_with(
                json!({"rounding": {"unit": 1, "mode": mode}}),
                "10 8",
                "A K",
                behind.clone()
            )),
            net,
            "{mode}"
        );
    }
}

#[test]
fn a_tip_rides_the_first_hand_undoubled_and_stays_out_of_the_sums() {
    let tipped = round_with(json!({}), "10 8", "8 3 9 * | 8 9", json!({"tip": 2}));
    assert_eq!(wagers(tipped.clone())[2..], ["tip win 2 2"]);
    assert_eq!(ok(SETTLE, tipped)["stake"], "30");
    assert_eq!(riding(json!({}), "10 8", "A K", json!({"tip": 2})), ["tip blackjack 2 3"]);
    refused(
        SETTLE,
        round_with(json!({}), "10 8", "A K", json!({"tip": 0})),
        "invalid_amount",
        "/seats/0/tip",
    );
}

#[test]
fn the_maximum_covers_a_box_and_its_backers_but_not_its_doubles() {
    let backed = |bet| {
        round_with(
            json!({"min_bet": 10, "max_bet": 15}),
            "10 8",
            "6 5 9 *",
            json!({"behind": [{"bet": 2}, {"bet": bet}]}),
        )
    };
    assert_eq!(verdict(&backed(3)), "30");
    let detail = refused(SETTLE, backed(4), "bet_out_of_limits", "/seats/0/behind");
    assert_eq!(detail, "16 bet on this box is above the maximum of 15");
    refused(SETTLE, backed(-1), "invalid_amount", "/seats/0/behind/1/bet");
    let crowd = json!({"behind": vec![json!({"bet": 1}); 101]});
    refused(SETTLE, round_with(json!({}), "10 8", "10 9", crowd), "too_large", "/seats/0/behind");
}
