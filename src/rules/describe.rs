//! Rules in words.

use super::{BlackjackTakes, DoubleOn, Peek, Rules, SideBet, SplitBy, Surrender, Tie};
use crate::money::{Money, RoundingMode};

/// The fields that a table's sign always shows.
const ALWAYS_SHOWN: [&str; 7] = [
    "decks",
    "dealer_hits_soft_17",
    "peek",
    "blackjack_pays",
    "double_on",
    "double_after_split",
    "surrender",
];

impl Rules {
    /// The main rules, and any others that are not those of `classic`.
    pub(crate) fn summary(&self) -> String {
        self.phrases_unlike(&Self::default(), &ALWAYS_SHOWN).join(", ")
    }

    /// How these rules differ from `base`, such as "blackjack pays 6:5".
    pub(crate) fn differences_from(&self, base: &Self) -> String {
        self.phrases_unlike(base, &[]).join(", ")
    }

    fn phrases_unlike(&self, base: &Self, always: &[&str]) -> Vec<String> {
        let others = base.phrases();
        let phrases = self.phrases().into_iter().zip(others).enumerate();
        let is_always =
            |place: usize| Self::FIELDS.get(place).is_some_and(|field| always.contains(field));
        phrases
            .filter(|(place, (own, other))| own != other || is_always(*place))
            .map(|(_, (own, _))| own)
            .collect()
    }

    /// One phrase for each field, in order, except that each side bet line has its own.
    fn phrases(&self) -> Vec<String> {
        let Self {
            decks,
            dealer_hits_soft_17,
            peek,
            dealer_blackjack_takes,
            blackjack_pays,
            double_on,
            double_after_split,
            double_after_hit,
            double_for_less,
            max_hands,
            split_by,
            resplit_aces,
            hit_split_aces,
            double_split_aces,
            surrender,
            surrender_after_hit,
            five_card_half_win,
            charlie,
            charlie_beats_blackjack,
            insurance,
            insurance_pays,
            even_money,
            blackjack_tie,
            ties,
            min_bet,
            max_bet,
            rounding,
            side_bets,
        } = self;
        let offered = |is_offered: &bool, what: &str| {
            format!("{}{what}", if *is_offered { "" } else { "no " })
        };
        let tie = |rule: &Tie, what: &str| match rule {
            Tie::Push => format!("{what} push"),
            Tie::Player => format!("player wins {what}"),
            Tie::Dealer => format!("dealer wins {what}"),
        };
        let limit = |amount: &Option<Money>, what: &str| match amount {
            Some(amount) => format!("{what} bet {amount}"),
            None => format!("no {what} bet"),
        };
        let mut phrases = vec![
            decks.to_string(),
            format!("dealer {} soft 17", if *dealer_hits_soft_17 { "hits" } else { "stands on" }),
            match peek {
                Peek::AceAndTen => "dealer peeks",
                Peek::Ace => "dealer peeks under aces only",
                Peek::None => "no hole card",
            }
            .to_owned(),
            format!(
                "a late blackjack takes {}",
                match dealer_blackjack_takes {
                    BlackjackTakes::All => "every stake",
                    BlackjackTakes::Original => "the original bet only",
                    BlackjackTakes::BustedPlusOne => "bust hands plus one bet",
                    BlackjackTakes::OnePerHand => "bust hands plus one bet a hand",
                }
            ),
            format!("blackjack pays {blackjack_pays}"),
            match double_on {
                DoubleOn::Any => "double on any total".to_owned(),
                DoubleOn::None => "no doubling".to_owned(),
                DoubleOn::Hard(least, most) => format!("double on hard {least}-{most}"),
            },
            offered(double_after_split, "double after split"),
            offered(double_after_hit, "double after a hit"),
            offered(double_for_less, "double for less"),
            if *max_hands == 1 {
                "no splitting".to_owned()
            } else {
                format!("split to {max_hands} hands")
            },
            format!("pairs go by {}", if *split_by == SplitBy::Rank { "rank" } else { "value" }),
            offered(resplit_aces, "resplitting aces"),
            offered(hit_split_aces, "hitting split aces"),
            offered(double_split_aces, "doubling split aces"),
            match surrender {
                Surrender::None => "no surrender",
                Surrender::Late => "late surrender",
                Surrender::Early => "early surrender",
                Surrender::EarlyExceptAce => "early surrender except against an ace",
            }
            .to_owned(),
            offered(surrender_after_hit, "surrender after a hit"),
            offered(five_card_half_win, "five-card half win"),
            charlie.map_or("no Charlie".to_owned(), |cards| format!("{cards}-card Charlie")),
            format!(
                "a Charlie {} a blackjack",
                if *charlie_beats_blackjack { "beats" } else { "loses to" }
            ),
            offered(insurance, "insurance"),
            format!("insurance pays {insurance_pays}"),
            offered(even_money, "even money"),
            tie(blackjack_tie, "blackjack ties"),
            tie(ties, "ties"),
            limit(min_bet, "minimum"),
            limit(max_bet, "maximum"),
            format!(
                "winnings round {} to {}",
                match rounding.mode {
                    RoundingMode::Down => "down",
                    RoundingMode::Up => "up",
                    RoundingMode::HalfUp => "half up",
                    RoundingMode::HalfEven => "half even",
                },
                rounding.unit
            ),
        ];
        for bet in SideBet::ALL {
            phrases.extend(bet.lines().iter().map(|line| match side_bets.odds(bet, line) {
                Some(odds) => format!("{bet} pays {odds} for {line}"),
                None => format!("{bet} does not pay for {line}"),
            }));
        }
        phrases
    }
}
