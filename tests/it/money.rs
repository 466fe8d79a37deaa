//! Exact amounts, odds and rounding.

use pitboss::Money;
use pitboss::api::{Engine, Request, SettleRequest};
use serde_json::{Value, json};

use crate::support::refused;
use crate::support::rounds::{SETTLE, round_with, verdict};

fn blackjack(rules: Value, bet: Value) -> Value {
    round_with(rules, "9 9", "A K", json!({"bet": bet}))
}

#[test]
fn a_long_number_keeps_every_digit() {
    let body = br#"{"dealer": "9 9", "seats": [{"bet": 999999999999999.12345678, "hands": [{"cards": "A K"}]}]}"#;
    let settled = SettleRequest::from_json(body).unwrap().answer(&Engine::new()).unwrap();
    assert_eq!(settled.net.to_string(), "1499999999999998.68518517");
}

#[test]
fn amounts_read_as_people_write_them() {
    let amounts = [
        ("7.50", "7.5"),
        (" 10 ", "10"),
        (".5", "0.5"),
        ("1e2", "100"),
        ("25E-2", "0.25"),
        ("$3", "3"),
        ("3 €", "3"),
        ("-0.00000001", "-0.00000001"),
        ("1.000000000000", "1"),
        ("-0", "0"),
        ("007", "7"),
    ];
    for (written, amount) in amounts {
        assert_eq!(written.parse::<Money>().unwrap().to_string(), amount);
    }
}

#[test]
fn a_stake_out_of_range_or_unreadable_is_refused() {
    let bets = json!([
        0,
        -1,
        1e15,
        "0.000000001",
        "1,000",
        "ten",
        "",
        "NaN",
        "1e999999999999",
        "1e40",
        true,
        [5]
    ]);
    for bet in bets.as_array().unwrap() {
        refused(SETTLE, blackjack(json!({}), bet.clone()), "invalid_amount", "/seats/0/bet");
    }
}

#[test]
fn odds_are_any_ratio() {
    let odds = [
        ("3:2", "15"),
        ("6/5", "12"),
        ("7 to 5", "14"),
        ("1.25", "12.5"),
        ("30:10", "30"),
        ("4:3", "13.33333333"),
    ];
    for (pays, net) in odds {
        assert_eq!(verdict(&blackjack(json!({"blackjack_pays": pays}), json!(10))), net, "{pays}");
    }
    for pays in ["3:0", "-3:2", "0", "three to two", "1000001:1"] {
        refused(
            SETTLE,
            blackjack(json!({"blackjack_pays": pays}), json!(10)),
            "invalid_rules",
            "/rules/blackjack_pays",
        );
    }
}

#[test]
fn each_rounding_mode_takes_its_own_side() {
    // At 3:2 these bets win 7.5, 10.5, 7.8, 7.2 and 6.
    let bets = ["5", "7", "5.2", "4.8", "4"];
    let modes = [
        ("down", ["7", "10", "7", "7", "6"]),
        ("up", ["8", "11", "8", "8", "6"]),
        ("half_up", ["8", "11", "8", "7", "6"]),
        ("half_even", ["8", "10", "8", "7", "6"]),
    ];
    for (mode, nets) in modes {
        let rules = json!({"rounding": {"unit": 1, "mode": mode}});
        assert_eq!(bets.map(|bet| verdict(&blackjack(rules.clone(), json!(bet)))), nets, "{mode}");
    }
}

#[test]
fn rounding_touches_only_odds_half_wins_and_surrenders() {
    let rules = json!({"rounding": {"unit": 1}, "surrender": "late", "five_card_half_win": true});
    let net = |dealer, hands, more| verdict(&round_with(rules.clone(), dealer, hands, more));
    let bet = json!({"bet": "5.5"});
    assert_eq!(net("10 8", "10 9", bet.clone()), "5.5");
    assert_eq!(net("10 9", "10 9", bet.clone()), "0");
    assert_eq!(net("10 9", "10 6 -", bet.clone()), "-3.5");
    assert_eq!(net("10 9", "2 3 4 2 3 +", bet), "2");
    assert_eq!(net("A K", "10 9", json!({"bet": "5.5", "insurance": true})), "-0.5");
}

#[test]
fn rounding_up_never_makes_a_surrender_win() {
    let rules = json!({"rounding": {"unit": 5, "mode": "up"}, "surrender": "late"});
    assert_eq!(verdict(&round_with(rules, "10 9", "10 6 -", json!({"bet": 2}))), "0");
}
