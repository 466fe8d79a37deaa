//! Why a wager won or lost, in words.

use std::fmt::{self, Display};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::check::Ended;
use super::side_bets::Won;
use crate::money::Ratio;
use crate::rules::{DealerFinish, Finish, Outcome, Payout, SideBet};

/// Why a wager won or lost. It prints as a short phrase, such as "19 beats 18".
#[derive(Clone, Debug)]
pub struct Reason(pub(super) Cause);

/// Kept as facts until it is printed, since an audit settles millions of wagers and prints few.
#[derive(Clone, Debug)]
pub(super) enum Cause {
    Hand {
        hand: Ended,
        outcome: Outcome,
        dealer: Option<DealerFinish>,
        dealer_points: u16,
        /// Whether a late blackjack handed some of the stake back.
        refunded: bool,
        blackjack_pays: Ratio,
    },
    Insurance(Payout),
    SideBet(SideBet, Won),
    /// As a server sent it.
    Text(String),
}

impl Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Cause::Hand { hand, outcome, dealer, dealer_points, refunded, blackjack_pays } => {
                write_showdown(f, hand, outcome, dealer, dealer_points)?;
                match (outcome, refunded) {
                    (Outcome::Blackjack, _) => write!(f, " pays {blackjack_pays}"),
                    (Outcome::Push, true) => {
                        f.write_str(", but a late blackjack takes only one bet from the box")
                    }
                    (_, true) => f.write_str(", but a late blackjack does not take the double"),
                    _ => Ok(()),
                }
            }
            Cause::Insurance(Payout::Wins(odds)) => {
                write!(f, "the dealer has blackjack, so insurance pays {odds}")
            }
            Cause::Insurance(_) => f.write_str("the dealer has no blackjack"),
            Cause::SideBet(_, Some((line, odds))) => {
                write!(f, "{} pays {odds}", line.replace('_', " "))
            }
            Cause::SideBet(bet, None) => write!(f, "the cards make no line that {bet} pays"),
            Cause::Text(ref text) => f.write_str(text),
        }
    }
}

fn write_showdown(
    f: &mut fmt::Formatter<'_>,
    hand: Ended,
    outcome: Outcome,
    dealer: Option<DealerFinish>,
    dealers: u16,
) -> fmt::Result {
    use DealerFinish as Dealer;
    let own = hand.points;
    match (hand.finish, dealer, outcome) {
        (Finish::Bust, ..) => write!(f, "bust with {own}"),
        (Finish::EvenMoney, ..) => f.write_str("blackjack took even money"),
        (Finish::HalfWin, ..) => write!(f, "{own} in five or more cards took the half win"),
        (Finish::Surrender { .. }, _, Outcome::Lose) => {
            f.write_str("a late surrender loses all to the dealer's blackjack")
        }
        (Finish::Surrender { .. }, ..) => write!(f, "surrendered {own} for half the bet"),
        (Finish::Blackjack, Some(Dealer::Blackjack), Outcome::Push) => {
            f.write_str("both have blackjack")
        }
        (Finish::Blackjack, Some(Dealer::Blackjack), Outcome::Lose) => {
            f.write_str("both have blackjack, and the dealer wins that tie")
        }
        (Finish::Blackjack, Some(Dealer::Blackjack), _) => {
            f.write_str("both have blackjack, and the player's")
        }
        (Finish::Blackjack, ..) => f.write_str("blackjack"),
        (Finish::Charlie, _, Outcome::Win) => write!(f, "a Charlie wins with {own}"),
        (_, Some(Dealer::Blackjack), _) => write!(f, "{own} loses to the dealer's blackjack"),
        (_, Some(Dealer::Bust), _) => write!(f, "the dealer busts with {dealers}"),
        (_, None, _) => write!(f, "{own} wins whatever the dealer draws"),
        (_, _, Outcome::Push) => write!(f, "{own} ties {dealers}"),
        (_, _, Outcome::Win) if own == dealers => {
            write!(f, "{own} ties {dealers}, and the player wins ties")
        }
        (_, _, Outcome::Win) => write!(f, "{own} beats {dealers}"),
        _ if own == dealers => write!(f, "{own} ties {dealers}, and the dealer wins ties"),
        _ => write!(f, "{own} loses to {dealers}"),
    }
}

impl Serialize for Reason {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Reason {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|text| Self(Cause::Text(text)))
    }
}
