//! Someone else's game, written apart from the referee, with a switch for each classic bug.
//! It knows the rules in which the named sets differ, and no side bets.

use serde_json::Value;

/// Money in hundred-millionths.
const ONE: i128 = 100_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    OnlyOneAceDrops,
    AllAcesDropTogether,
    AceIsFixedWhenDealt,
    Any21IsBlackjack,
    BlackjackTies21,
    DealerWinsBlackjackTie,
    DealerStopsOnceOver16,
    DealerStandsOnSoft16,
    DealerDrawsToBlackjack,
    DealerHitsHard17,
    BothBustPushes,
    DealerBustLoses,
    WholeChipsOnly,
    CentsOnly,
    Split21IsBlackjack,
    OnlyLastHandCounts,
    DoubleWinsOneBet,
    DoubleIsAlwaysFull,
    InsuranceNeverPays,
    InsuranceIsAlwaysFull,
    EvenMoneyIsIgnored,
}

use Bug::*;

#[rustfmt::skip]
pub const BUGS: [Bug; 21] = [
    OnlyOneAceDrops, AllAcesDropTogether, AceIsFixedWhenDealt, Any21IsBlackjack, BlackjackTies21,
    DealerWinsBlackjackTie, DealerStopsOnceOver16, DealerStandsOnSoft16, DealerDrawsToBlackjack,
    DealerHitsHard17, BothBustPushes, DealerBustLoses, WholeChipsOnly, CentsOnly,
    Split21IsBlackjack, OnlyLastHandCounts, DoubleWinsOneBet, DoubleIsAlwaysFull,
    InsuranceNeverPays, InsuranceIsAlwaysFull, EvenMoneyIsIgnored,
];

#[derive(Clone)]
pub struct Game {
    /// Resolved rules, as an answer echoes them.
    pub rules: Value,
    pub bug: Option<Bug>,
}

pub fn units(amount: &Value) -> i128 {
    let text = amount.as_str().unwrap();
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    format!("{whole}{fraction:0<8}").parse().unwrap()
}

pub fn decimal(units: i128) -> String {
    format!("{}{}.{:08}", if units < 0 { "-" } else { "" }, units.abs() / ONE, units.abs() % ONE)
}

/// Points, with an ace as 11.
fn points(cards: &Value) -> Vec<u32> {
    let of = |card: &Value| match card.as_str().unwrap().as_bytes()[0] {
        b'A' => 11,
        digit @ b'2'..=b'9' => u32::from(digit - b'0'),
        _ => 10,
    };
    cards.as_array().unwrap().iter().map(of).collect()
}

impl Game {
    fn has(&self, bug: Bug) -> bool {
        self.bug == Some(bug)
    }

    /// The total, and whether it is soft.
    fn total(&self, cards: &[u32]) -> (u32, bool) {
        if self.has(AceIsFixedWhenDealt) {
            let add = |sum, &card| if card == 11 && sum > 10 { sum + 1 } else { sum + card };
            return (cards.iter().fold(0, add), cards.contains(&11));
        }
        let mut total: u32 = cards.iter().sum();
        let mut high = cards.iter().filter(|&&card| card == 11).count();
        let drops_all = total > 21 && self.has(AllAcesDropTogether);
        while (total > 21 || drops_all) && high > 0 {
            (total, high) = (total - 10, high - 1);
            if self.has(OnlyOneAceDrops) {
                break;
            }
        }
        (total, high > 0)
    }

    /// The dealer draws from the cards given, and then fives.
    fn play_dealer(&self, shoe: &[u32]) -> Vec<u32> {
        let mut hand = shoe[..1].to_vec();
        loop {
            let draws = match self.total(&hand) {
                _ if self.has(DealerStopsOnceOver16) && hand.iter().sum::<u32>() > 21 => false,
                (16, true) => !self.has(DealerStandsOnSoft16),
                (17, true) => self.rules["dealer_hits_soft_17"] == true,
                (17, false) => self.has(DealerHitsHard17),
                (21, _) => self.has(DealerDrawsToBlackjack) && hand.len() == 2,
                (total, _) => total < 17,
            };
            if !draws {
                return hand;
            }
            hand.push(shoe.get(hand.len()).copied().unwrap_or(5));
        }
    }

    fn blackjack_win(&self, bet: i128) -> i128 {
        let (won, staked) = self.rules["blackjack_pays"].as_str().unwrap().split_once(':').unwrap();
        let win = bet * won.parse::<i128>().unwrap() / staked.parse::<i128>().unwrap();
        match self.bug {
            Some(WholeChipsOnly) => win / ONE * ONE,
            Some(CentsOnly) => win / (ONE / 100) * (ONE / 100),
            _ => win,
        }
    }

    /// The net of a one-seat round.
    pub fn net(&self, round: &Value) -> i128 {
        let (seat, dealer) = (&round["seats"][0], self.play_dealer(&points(&round["dealer"])));
        let (bet, hands) = (units(&seat["bet"]), seat["hands"].as_array().unwrap());
        let dealers = self.total(&dealer).0;
        let dealer_blackjack = dealers == 21 && dealer.len() == 2;
        if seat["even_money"] == true && !self.has(EvenMoneyIsIgnored) {
            return bet;
        }
        let added = |field: &Value, full: i128, bug| match field {
            Value::Null => 0,
            Value::String(_) if !self.has(bug) => units(field),
            _ => full,
        };
        let (mut net, mut one_bet_taken) = (0, false);
        let first = if self.has(OnlyLastHandCounts) { hands.len() - 1 } else { 0 };
        for hand in &hands[first..] {
            let cards = points(&hand["cards"]);
            let (own, stake) =
                (self.total(&cards).0, bet + added(&hand["doubled"], bet, DoubleIsAlwaysFull));
            let is_dealt = cards.len() == 2 && (hands.len() == 1 || self.has(Split21IsBlackjack));
            let blackjack = own == 21 && (is_dealt || self.has(Any21IsBlackjack));
            let win = if self.has(DoubleWinsOneBet) { bet } else { stake };
            net += if hand["surrendered"] == true {
                -(bet - bet / 2)
            } else if own == 21 && dealers == 21 && self.has(BlackjackTies21) {
                0
            } else if blackjack && dealer_blackjack {
                if self.has(DealerWinsBlackjackTie) { -bet } else { 0 }
            } else if blackjack {
                self.blackjack_win(stake)
            } else if dealer_blackjack {
                match self.rules["dealer_blackjack_takes"].as_str().unwrap() {
                    "all" => -stake,
                    "busted_plus_one" if own > 21 => -stake,
                    _ if std::mem::replace(&mut one_bet_taken, true) => 0,
                    _ => -bet,
                }
            } else if own > 21 {
                if dealers > 21 && self.has(BothBustPushes) { 0 } else { -stake }
            } else if dealers > 21 {
                if self.has(DealerBustLoses) { -stake } else { win }
            } else {
                [-stake, 0, win][(own.cmp(&dealers) as i8 + 1) as usize]
            };
        }
        let insurance = added(&seat["insurance"], bet / 2, InsuranceIsAlwaysFull);
        net + if dealer_blackjack && !self.has(InsuranceNeverPays) {
            2 * insurance
        } else {
            -insurance
        }
    }
}
