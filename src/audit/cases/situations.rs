//! The situations that a game is tested on. Whether each is legal, and what it pays, is for the
//! referee to say.
//!
//! Hands are parted by `|`, and a decision follows a `:`. The dealer draws from the cards given
//! for as long as the rules say, but holds all of those after a `=`.

use crate::rules::SideBet;

/// An id, the situation in words, the player's hands and the dealer's cards.
#[rustfmt::skip]
pub(super) const SITUATIONS: &[(&str, &str, &str, &str)] = &[
    ("win", "the higher total", "10 K", "10 9"),
    ("lose", "the lower total", "10 8", "10 9"),
    ("tie", "equal totals", "Q 8", "9 9"),
    ("bust", "a bust", "10 6 8", "10 7"),
    ("bust-up-card-only", "a bust, with only the dealer's up-card", "10 6 8", "=7"),
    ("dealer-bust", "a low hand against a dealer bust", "10 2", "6 10 10"),
    ("both-bust", "a bust against a dealer bust", "10 6 8", "10 6 9"),
    ("hit-on-21", "a card after 21", "7 7 7 A", "10 9"),
    ("hit-after-bust", "a card after a bust", "10 6 8 2", "10 9"),

    ("soft-hand", "an ace that counts 11", "A 8", "10 8"),
    ("two-low-aces", "two aces between other cards both drop to 1", "5 A A 5", "6 10 10"),
    ("three-aces", "three aces leave one high", "A A A 6", "10 8"),
    ("ace-lowered", "aces that count 1 from the start", "9 2 A 7 A", "10 9"),
    ("soft-turns-hard", "an ace that a later card lowers", "A 5 10 4", "10 9"),

    ("dealer-hard-17", "the dealer stands on hard 17", "10 8", "10 7"),
    ("dealer-hard-17-wins", "16 against the dealer's hard 17", "10 6", "9 8"),
    ("dealer-soft-17", "the dealer reaches soft 17", "10 8", "6 A 4"),
    ("dealer-long-soft-17", "the dealer reaches soft 17 in three cards", "10 8", "2 4 A 3"),
    ("dealer-hard-17-with-ace", "the dealer's 17 with an ace is hard", "10 8", "10 6 A"),
    ("dealer-soft-16", "the dealer draws on soft 16", "10 8", "2 3 A 4"),
    ("dealer-soft-18", "the dealer stands on soft 18", "10 7", "7 A"),
    ("dealer-turns-hard", "the dealer draws on a hand that turned hard", "10 7", "A 4 7 6"),
    ("dealer-stops-short", "the dealer stops on a hand that turned hard", "10 8", "=A 4 7"),
    ("dealer-stops-soft-16", "the dealer stops on soft 16", "10 8", "=2 3 A"),
    ("dealer-stands-soft-17", "the dealer stands on soft 17", "10 9", "=A 6"),
    ("dealer-hits-soft-17", "the dealer hits soft 17", "10 9", "=A 6 3"),
    ("dealer-hits-hard-17", "the dealer hits hard 17", "10 8", "=10 7 3"),
    ("dealer-hits-blackjack", "the dealer draws to a blackjack", "10 8", "=A K 5"),

    ("blackjack", "a blackjack", "A K", "9 9"),
    ("blackjack-v-21", "a blackjack against a drawn 21", "J A", "7 7 7"),
    ("blackjack-v-blackjack", "a blackjack against a blackjack", "A K", "A Q"),
    ("dealer-blackjack", "20 against a blackjack", "10 K", "A Q"),
    ("three-card-21", "21 in three cards is no blackjack", "7 7 7", "10 9"),
    ("21-v-21", "a drawn 21 against a drawn 21", "10 5 6", "9 4 8"),
    ("21-v-blackjack-ten", "a drawn 21 against a blackjack under a ten", "7 7 7", "K A"),
    ("21-v-blackjack-ace", "a drawn 21 against a blackjack under an ace", "7 7 7", "A K"),

    ("double-win", "a doubled win", "6 5 9: double", "10 8"),
    ("double-tie", "a doubled tie", "6 4 8: double", "10 8"),
    ("double-for-less", "a double for less", "6 5 9: double for less", "10 8"),
    ("double-for-more", "a double for more than the bet", "6 5 9: double for more", "10 8"),
    ("double-soft", "a double on a soft total", "A 7 2: double", "10 8"),
    ("double-after-hit", "a double on three cards", "2 3 6 9: double", "10 8"),
    ("double-v-blackjack", "a double against a blackjack", "6 5 9: double", "10 A"),

    ("split", "a split that wins twice", "9 10|9 A", "10 8"),
    ("split-bust-and-tie", "a bust and a tie after a split", "8 6 K|8 10", "10 8"),
    ("split-mixed-tens", "a split of a king and a queen", "K 9|Q 10", "10 8"),
    ("split-no-pair", "a split of cards that are no pair", "9 10|8 10", "10 7"),
    ("split-one-card", "a split hand left on one card", "8|8 10", "10 7"),
    ("split-aces-21", "21 on split aces is no blackjack", "A K|A Q", "10 9"),
    ("split-tens-21", "21 on a split ten against a drawn 21", "10 A|10 9", "7 7 7"),
    ("split-double", "a double after a split", "8 3 9: double|8 10", "10 7"),
    ("split-ace-hit", "a second card on a split ace", "A 2 7|A 9", "10 9"),
    ("split-ace-double", "a double on a split ace", "A 2 7: double|A 9", "10 9"),
    ("resplit-aces", "aces split again", "A 9|A 8|A K", "10 8"),
    ("split-v-blackjack", "two split hands against a blackjack", "8 10|8 9", "10 A"),
    ("split-bust-v-blackjack", "a bust and a live hand against a blackjack", "8 5 K|8 10", "10 A"),
    ("split-double-v-blackjack", "a double, a stand and a bust against a blackjack",
        "8 3 9: double|8 10|8 5 K", "10 A"),

    ("surrender", "a surrender against a ten", "10 6: surrender", "10 9"),
    ("surrender-v-ace", "a surrender against an ace", "10 6: surrender", "A 9"),
    ("surrender-v-blackjack-ten", "a surrender to a blackjack under a ten", "10 6: surrender", "K A"),
    ("surrender-v-blackjack-ace", "a surrender to a blackjack under an ace", "10 6: surrender", "A K"),
    ("surrender-after-hit", "a surrender on three cards", "10 2 4: surrender", "10 9"),
    ("surrender-after-split", "a surrender after a split", "8 7: surrender|8 10", "10 9"),
    ("half-win", "five cards take the half win", "2 3 2 4 5: half win", "10 10"),

    ("insurance-wins", "full insurance against a blackjack", "10 9: insure", "A K"),
    ("insurance-loses", "full insurance with no dealer blackjack", "10 10: insure", "A 8"),
    ("insurance-for-less", "insurance for less", "10 9: insure for less", "A K"),
    ("insurance-for-more", "insurance for the whole bet", "10 9: insure for more", "A K"),
    ("insurance-v-21", "insurance against a drawn 21", "10 9: insure", "A 4 6"),
    ("insurance-no-ace", "insurance without an ace up", "10 9: insure", "10 9"),
    ("insured-blackjack", "an insured blackjack", "A K: insure", "A 9"),
    ("even-money", "even money with no dealer blackjack", "A Q: even money", "A 9"),
    ("even-money-v-blackjack", "even money against a blackjack", "A Q: even money", "A K"),
];

/// A side bet, the line that the cards make, the player's hand and the dealer's cards.
#[rustfmt::skip]
pub(super) const SIDE_BETS: &[(SideBet, &str, &str, &str)] = {
    use SideBet::{Buster, LuckyLadies, PerfectPairs, TwentyOnePlusThree};
    &[
        (PerfectPairs, "one suit", "9H 9H", "10S 7C"),
        (PerfectPairs, "one colour", "9H 9D", "10S 7C"),
        (PerfectPairs, "mixed colours", "9H 9S", "10S 7C"),
        (PerfectPairs, "king and queen", "KH QH", "10S 7C"),
        (TwentyOnePlusThree, "suited trips", "9H 9H", "9H 8C"),
        (TwentyOnePlusThree, "straight flush", "9H 10H", "JH 8C"),
        (TwentyOnePlusThree, "trips", "9H 9S", "9D 8C"),
        (TwentyOnePlusThree, "ace-high straight", "KH QS", "AD 8C"),
        (TwentyOnePlusThree, "ace-low straight", "AH 2S 5D", "3D 4C 10C"),
        (TwentyOnePlusThree, "flush", "KH 8H", "9H 8C"),
        (TwentyOnePlusThree, "no line", "KH AS", "2D 7C 9C"),
        (LuckyLadies, "queens of hearts and a blackjack", "QH QH", "AS KC"),
        (LuckyLadies, "queens of hearts", "QH QH", "10S 7C"),
        (LuckyLadies, "matched 20", "KS KS", "10S 7C"),
        (LuckyLadies, "suited 20", "KS JS", "10S 7C"),
        (LuckyLadies, "soft 20", "AS 9H", "10S 7C"),
        (LuckyLadies, "19", "KS 9S", "10S 7C"),
        (Buster, "eight cards", "10 9", "2 2 2 2 3 3 A 10"),
        (Buster, "seven cards", "10 9", "2 2 2 3 3 3 10"),
        (Buster, "six cards", "10 9", "2 2 3 3 4 10"),
        (Buster, "five cards", "10 9", "2 3 4 5 10"),
        (Buster, "four cards", "10 9", "4 5 6 10"),
        (Buster, "three cards", "10 9", "10 6 10"),
        (Buster, "no bust", "10 9", "10 7"),
    ]
};
