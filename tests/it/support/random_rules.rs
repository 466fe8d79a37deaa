//! Rules with every field chosen at random.

use serde_json::{Value, json};

use super::Dice;

pub fn random_rules(dice: &mut Dice) -> Value {
    let choices = json!({
        "decks": [1, 2, 6, 8, "infinite"],
        "peek": ["ace_and_ten", "ace", "none"],
        "dealer_blackjack_takes": ["all", "original", "busted_plus_one", "one_per_hand"],
        "blackjack_pays": ["3:2", "6:5", "1:1", "4:3"],
        "double_on": ["any", "any", "none", "9-11"],
        "max_hands": [1, 2, 3, 4],
        "split_by": ["value", "rank"],
        "surrender": ["none", "late", "early", "early_except_ace"],
        "charlie": [null, null, 5, 6],
        "insurance_pays": ["2:1", "3:2"],
        "blackjack_tie": ["push", "player", "dealer"],
        "ties": ["push", "player", "dealer"],
        "rounding": [{}, {"unit": 1, "mode": "up"}, {"unit": "0.5", "mode": "half_even"}, {"unit": "0.01", "mode": "half_up"}],
    });
    let flags = [
        "dealer_hits_soft_17",
        "double_after_split",
        "double_after_hit",
        "double_for_less",
        "resplit_aces",
        "hit_split_aces",
        "double_split_aces",
        "surrender_after_hit",
        "five_card_half_win",
        "charlie_beats_blackjack",
        "insurance",
        "even_money",
    ];
    let mut rules = json!({});
    for (field, values) in choices.as_object().unwrap() {
        rules[field] = dice.pick(values.as_array().unwrap());
    }
    for flag in flags {
        rules[flag] = dice.one_in(2).into();
    }
    rules
}
