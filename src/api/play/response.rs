//! A round as the players may see it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::coaching::ReviewedDecision;
use super::events::PlayEvent;
use super::table::Table;
use crate::api::{Advice, Extra, HandView, Id, Seat, Settlement};
use crate::cards::{Cards, CardsInput};
use crate::money::Money;
use crate::problem::Result;
use crate::referee;
use crate::rules::{Action, RuleSet, Rules, RulesSpec};
use crate::sorting::map_of;
use crate::wire::is_default;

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
    /// For each legal action, the money that it would add to the table.
    #[serde(default)]
    #[schema(value_type = BTreeMap<String, Money>, required = true)]
    pub costs: BTreeMap<Action, Money>,
    /// Where the rules and the bankroll allow a double for more than one bet: each `amount` that
    /// is a whole number of bets.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub larger_doubles: Vec<Money>,
    /// If it was asked for: advice for this turn, from the cards face up and any `seen`. Its
    /// `action` is one of `legal_actions`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hint: Option<Advice>,
    /// The face-up cards alone, until the round is finished.
    pub dealer: HandView,
    /// Whether the dealer has looked for a blackjack; advice takes the same field.
    pub peeked: bool,
    /// In the order given.
    pub seats: Vec<PlayedSeat>,
    /// All that has happened, in order. A later answer only adds to them.
    #[serde(default)]
    #[schema(required = true)]
    pub events: Vec<PlayEvent>,
    /// If it was asked for: each decision so far, against the best.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub review: Option<Vec<ReviewedDecision>>,
    /// Cards taken from the shoe, those burnt included.
    pub cards_used: usize,
    /// Once finished, if `cut_card` was given: whether it has come out. It is also true once the
    /// discards have been shuffled.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reshuffle: Option<bool>,
    /// Once finished: what the round pays.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settlement: Option<Settlement>,
    /// Once finished: the round as a line of a log that the audit reads.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub record: Option<RoundRecord>,
    /// The rules applied.
    #[schema(value_type = Rules)]
    pub rules: RuleSet,
}

/// A finished round, and what it paid.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct RoundRecord {
    /// As the request gave them.
    pub rules: RulesSpec,
    /// The dealer's cards.
    #[schema(value_type = CardsInput)]
    pub dealer: Cards,
    /// As settle takes them.
    pub seats: Vec<Seat>,
    /// Of all the seats together.
    pub net: Money,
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
    /// Whether its second card was exchanged.
    #[serde(default, skip_serializing_if = "is_default")]
    pub switched: bool,
    /// If one was given: what is left of it off the table, and once finished, after the round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bankroll: Option<Money>,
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
    /// The house's tokens on it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tokens: u8,
    /// The first double made, as settle takes it.
    pub doubled: Extra,
    /// How often it doubled, after a redouble.
    #[serde(default, skip_serializing_if = "is_default")]
    pub doubles: Option<u8>,
    /// Whether it was surrendered.
    pub surrendered: bool,
    /// Whether it took the half win.
    pub half_win: bool,
    /// Whether it was given up after a double.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rescued: bool,
}

impl Play {
    /// Where a table stands, with the dealer played if no decision is left.
    pub(super) fn of(mut table: Table<'_>, rules: &RuleSet) -> Result<Self> {
        let (request, turn) = (table.request, table.turn);
        for (place, seat) in table.seats.iter_mut().enumerate() {
            table.round.write_record(place, seat);
        }
        table.finish()?;
        let settle = || referee::settle(rules, &table.round.dealer.cards, &table.seats);
        let settlement = turn.is_none().then(settle).transpose()?;
        settlement.iter().for_each(|settlement| table.purses.collect(settlement));
        let legal =
            || turn.iter().flat_map(|turn| turn.legal.iter().map(move |action| (turn, action)));
        let is_past_the_cut = request.cut_card.map(|cut_card| table.shoe.used > cut_card);
        Ok(Self {
            status: if turn.is_none() { PlayStatus::Finished } else { PlayStatus::InProgress },
            turn: turn.map(|turn| PlayTurn { seat: turn.seat, hand: turn.hand }),
            legal_actions: legal().map(|(_, action)| action).collect(),
            costs: map_of(legal().map(|(turn, action)| (action, table.cost(turn, action.into())))),
            larger_doubles: turn.map(|turn| table.larger_doubles(&turn)).unwrap_or_default(),
            hint: None,
            dealer: HandView::new(table.round.shown(), true),
            peeked: table.round.has_peeked(),
            seats: (0..table.seats.len()).map(|seat| PlayedSeat::of(&table, seat)).collect(),
            review: None,
            cards_used: table.shoe.used,
            reshuffle: table
                .shoe
                .discards_are_back
                .then_some(true)
                .or(is_past_the_cut)
                .filter(|_| turn.is_none()),
            record: settlement
                .as_ref()
                .map(|settled| RoundRecord::of(&request.rules, table.seats, settled)),
            events: table.events,
            settlement,
            rules: rules.clone(),
        })
    }
}

impl RoundRecord {
    fn of(rules: &RulesSpec, mut seats: Vec<Seat>, settled: &Settlement) -> Self {
        for seat in &mut seats {
            let may_be_hidden = seat.hands.len() > 2 || seat.switched;
            seat.dealt.take_if(|_| !may_be_hidden || seat.side_bets.iter().next().is_none());
        }
        Self {
            rules: rules.spelt_out(),
            dealer: settled.dealer.cards.clone(),
            seats,
            net: settled.net,
        }
    }
}

impl PlayedSeat {
    fn of(table: &Table<'_>, place: usize) -> Self {
        let (round, seat) = (&table.round, &table.seats[place]);
        let hands = seat.hands.iter().zip(&round.places[place].hands).enumerate();
        let hands = hands.map(|(number, (hand, held))| {
            let HandView { cards, total, soft, blackjack, bust } =
                HandView::new(&hand.cards, round.game.may_be_blackjack(&round.spot(place, number)));
            let stake = held.raise.stake(seat.bet);
            PlayedHand {
                cards,
                total,
                soft,
                blackjack,
                bust,
                stake: stake.own,
                tokens: stake.tokens,
                doubled: hand.doubled,
                doubles: hand.doubles,
                surrendered: hand.surrendered,
                half_win: hand.half_win,
                rescued: hand.rescued,
            }
        });
        Self {
            id: seat.id.clone(),
            bet: seat.bet,
            hands: hands.collect(),
            insurance: seat.insurance,
            even_money: seat.even_money,
            switched: seat.switched,
            bankroll: table.purses.left(place),
        }
    }
}
