//! Naming what explains the findings.

use serde_json::{Value, json};

use super::game::{Bug, Game, decimal};
use super::{audit, cases, counts, each, ndjson};
use crate::support::http::get;

#[test]
fn a_changed_rule_is_named() {
    let changes = [
        (json!({"blackjack_pays": "6:5"}), "blackjack pays 6:5"),
        (json!({"dealer_hits_soft_17": true}), "dealer hits soft 17"),
        (json!({"ties": "dealer"}), "dealer wins ties"),
        (json!({"insurance_pays": "1:1"}), "insurance pays 1:1"),
        (json!({"resplit_aces": true}), "resplitting aces"),
        (json!({"rounding": {"unit": "1", "mode": "down"}}), "winnings round down to 1"),
    ];
    for (change, words) in changes {
        let report = audit("rules=classic", ndjson(&cases(&["--rules", &change.to_string()])));
        let [_, mismatched, illegal, _] = counts(&report);
        let expected =
            json!([{"rules": change, "description": words, "explains": mismatched + illegal}]);
        assert_eq!(report["diagnosis"], expected);
    }
}

#[test]
fn a_classic_bug_is_named() {
    let bugs = [
        (Bug::DealerBustLoses, "a dealer bust is paid as a loss"),
        (Bug::Split21IsBlackjack, "21 after a split is paid as blackjack"),
        (Bug::BothBustPushes, "a bust hand is paid as a push when the dealer busts too"),
        (Bug::BlackjackTies21, "a blackjack and a drawn 21 are paid as a tie"),
        (Bug::DoubleWinsOneBet, "a doubled win is paid on the original bet only"),
        (Bug::DoubleIsAlwaysFull, "a double for less is settled as a full double"),
        (Bug::OnlyLastHandCounts, "only the last hand of a split is settled"),
        (Bug::InsuranceNeverPays, "insurance is lost even to a dealer blackjack"),
        (Bug::InsuranceIsAlwaysFull, "insurance for less is settled as full insurance"),
        (Bug::EvenMoneyIsIgnored, "even money is settled as if it had been declined"),
    ];
    let mut rounds = cases(&["--no-side-bets"]);
    for (bug, words) in bugs {
        let game =
            Game { rules: get("/v1/rulesets/classic").json()["rules"].clone(), bug: Some(bug) };
        for round in &mut rounds {
            round["paid"]["net"] = decimal(game.net(round)).into();
        }
        let report = audit("", ndjson(&rounds));
        assert_eq!(each(&report["diagnosis"], "description"), json!([words]), "{bug:?}");
        assert_eq!(report["diagnosis"][0]["explains"], report["mismatched"], "{bug:?}");
    }
}

fn audit_rows(rows: &[(usize, &str)]) -> Value {
    let rows: String = rows.iter().map(|(count, row)| format!("{row}\n").repeat(*count)).collect();
    audit("", format!("bet,player,dealer,net\n{rows}"))
}

#[test]
fn several_causes_are_counted_in_full_and_ranked() {
    let report = audit_rows(&[
        (600, "10,10 8,10 6 9,-10"),
        (3, "10,10 K,10 9,3"),
        (2, "10,8|8 10,10 7,0"),
        (700, "10,A K,9 9,12"),
    ]);
    assert_eq!(counts(&report), [1305, 1303, 2, 0]);
    assert_eq!(each(&report["diagnosis"], "explains"), json!([700, 600, 2]));
    assert_eq!(
        each(&report["diagnosis"], "bug"),
        json!([null, "dealer_bust_loses", "split_hand_not_dealt"])
    );
    assert_eq!(each(&report["groups"], "count"), json!([700, 603, 2]));
    assert_eq!(
        (report["findings"].as_array().unwrap().len(), &report["unlisted"]),
        (1000, &json!(305))
    );
    assert_eq!(report["underpaid"], "14121", "600 x 20 + 3 x 7 + 700 x 3");
}

#[test]
fn rightly_paid_rounds_decide_between_two_explanations() {
    // A blackjack that wins 1 on 1 fits even money, until another is seen to win 15 on 10.
    let alone = audit_rows(&[(1, "1,A K,9 9,1")]);
    assert_eq!(alone["diagnosis"][0]["rules"], json!({"blackjack_pays": "1:1"}));
    let beside = audit_rows(&[(1, "1,A K,9 9,1"), (1, "10,A K,9 9,15")]);
    assert_eq!(beside["diagnosis"][0]["rules"], json!({"rounding": {"unit": "1", "mode": "down"}}));
}

#[test]
fn a_net_that_includes_the_stake_is_recognised() {
    let report =
        audit_rows(&[(1, "10,10 K,10 9,20"), (1, "10,10 8,10 9,0"), (1, "10,10 9,10 9,10")]);
    assert_eq!(each(&report["diagnosis"], "bug"), json!(["net_is_gross"]));
}
