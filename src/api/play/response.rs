//! A round as the players may see it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::api::{Extra, HandView, Id, Seat, Settlement};
use crate::cards::Cards;
use crate::money::Money;
use crate::rules::{Action, RuleSet, Rules};

/// Where a round stands. It holds no card that is not face up, so it is safe to show players.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Play {
    /// Whether a decision is awaited.
    pub status: PlayStatus,
    /// Whose decision it is.
    pub turn: Option<PlayTurn>,
    /// What may be added to `actions`.
    pub legal_actions: Vec<Action>,
    /// The up-card alone, until the round is finished.
    pub dealer: HandView,
    /// Whether the dealer has looked for a blackjack; advice takes the same field.
    pub peeked: bool,
    /// In the order given.
    pub seats: Vec<PlayedSeat>,
    /// Cards taken from the shoe, those burnt included.
    pub cards_used: usize,
    /// Once finished, if `cut_card` was given: whether it has come out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reshuffle: Option<bool>,
    /// Once finished: what the round pays.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settlement: Option<Settlement>,
    /// The rules applied.
    #[schema(value_type = Rules)]
    pub rules: RuleSet,
}

/// Whether a round is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PlayStatus {
    /// A decision is awaited.
    InProgress,
    /// The round is settled.
    Finished,
}

/// The hand whose decision is awaited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct PlayTurn {
    /// The seat, from 0.
    pub seat: usize,
    /// Its hand, from 0.
    pub hand: usize,
}

/// One box as it stands.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct PlayedSeat {
    /// As it was given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<Id>,
    /// The original bet.
    pub bet: Money,
    /// In playing order.
    pub hands: Vec<PlayedHand>,
    /// The insurance taken, as settle takes it.
    pub insurance: Extra,
    /// Whether even money was taken.
    pub even_money: bool,
}

/// One hand as it stands.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct PlayedHand {
    /// Its cards. A split hand has one until its turn comes.
    pub cards: Cards,
    /// Their best total.
    pub total: u16,
    /// Whether an ace counts 11.
    pub soft: bool,
    /// Whether it is a blackjack.
    pub blackjack: bool,
    /// Whether it is over 21.
    pub bust: bool,
    /// The player's own stake on it, with any double.
    pub stake: Money,
    /// The double made, as settle takes it.
    pub doubled: Extra,
    /// Whether it was surrendered.
    pub surrendered: bool,
    /// Whether it took the half win.
    pub half_win: bool,
}

impl From<&Seat> for PlayedSeat {
    fn from(seat: &Seat) -> Self {
        let hands = seat.hands.iter().map(|hand| {
            let HandView { cards, total, soft, blackjack, bust } =
                HandView::new(&hand.cards, seat.hands.len() > 1);
            let (doubled, surrendered, half_win) = (hand.doubled, hand.surrendered, hand.half_win);
            let stake = seat.bet + doubled.stake(seat.bet).unwrap_or_default();
            PlayedHand {
                cards,
                total,
                soft,
                blackjack,
                bust,
                stake,
                doubled,
                surrendered,
                half_win,
            }
        });
        Self {
            id: seat.id.clone(),
            bet: seat.bet,
            hands: hands.collect(),
            insurance: seat.insurance,
            even_money: seat.even_money,
        }
    }
}
