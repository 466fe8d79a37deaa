//! A case for a game that deals: the shoe and the actions that play its round.

use serde::Serialize;

use super::Case;
use super::fitting::{Stock, with_suits};
use crate::audit::entry::Entry;
use crate::cards::{Card, Cards, Rank, Total};
use crate::money::Money;
use crate::problem::Code;
use crate::referee::{Event, Extra, Made, Next, Round, Seat, To, walk};
use crate::rules::{Action, Game, RuleSet};
use crate::sorting::Arrange;

/// Cards after those that the round needs, so that a game that draws too many does not run out.
const SPARE_CARDS: usize = 8;

#[derive(Clone, Serialize)]
pub(in crate::audit) struct Deal {
    pub shoe: Cards,
    actions: Vec<Move>,
    /// The round as it will lie, with its suits.
    #[serde(skip)]
    pub round: Entry,
    /// The dealer's cards, and those that a dealer who plays on would take.
    #[serde(skip)]
    pub dealers: Cards,
}

/// An action as `/v1/rounds/play` takes it.
#[derive(Clone, Serialize)]
#[serde(untagged)]
enum Move {
    Plain(Action),
    WithAmount { action: Action, amount: Money },
}

impl Deal {
    /// None for a round that no shoe and actions could bring about, such as a dealer's error.
    pub(in crate::audit) fn of(case: &Case, rules: &RuleSet) -> Option<Self> {
        let game = rules.game();
        let round = with_suits(game.pack, &case.entry)?;
        let due = round.settle(rules).map(|settled| settled.net).map_err(|problem| problem.code());
        let is_the_players = |code| [Code::IllegalPlay, Code::BetOutOfLimits].contains(&code);
        let hands = || round.seats.iter().flat_map(|seat| &seat.hands);
        let can_be_played = due.ok() == case.net()
            && due.err().is_none_or(is_the_players)
            && hands().all(|hand| hand.cards.len() >= 2);
        if !can_be_played {
            return None;
        }
        let (mut shoe, mut made, mut dealers) = (Cards::default(), Vec::new(), Cards::default());
        walk(game, &round.dealer, &round.seats, |before, event| match event {
            Event::Card(to, card) => {
                shoe.extend([card]);
                dealers.extend((to == To::Dealer).then_some(card));
            }
            Event::Act(action) => made.push(action),
            Event::Reveal if due == Err(Code::IllegalPlay) => {
                add_unmade_move(before, &round.seats, &mut made);
            }
            Event::Peek | Event::Reveal => {}
        });
        let spares = spare_cards(game, &round);
        dealers.extend(spares.iter());
        shoe.extend(spares.iter());
        let written = |Made { action, amount }| {
            amount.map_or(Move::Plain(action), |amount| Move::WithAmount { action, amount })
        };
        Some(Self { shoe, actions: made.into_iter().map(written).collect(), round, dealers })
    }
}

/// Where a record is illegal for a move that the round never asked for, the game is sent it anyway.
fn add_unmade_move(played: &Round<'_>, seats: &[Seat], made: &mut Vec<Made>) {
    if !matches!(played.next(), Next::Reveal) {
        return;
    }
    for (seat, place) in seats.iter().zip(&played.places) {
        let offers = [
            (seat.insurance != Extra::No && place.insurance == Extra::No, Action::Insurance),
            (seat.even_money && !place.took_even_money(), Action::EvenMoney),
            (seat.switched && !place.switched, Action::Switch),
        ];
        if let Some(&(_, action)) = offers.iter().find(|offer| offer.0) {
            return made.insert(0, action.into());
        }
        for (told, held) in seat.hands.iter().zip(&place.hands) {
            let moves = [
                (seat.hands.len() > place.hands.len(), Action::Split),
                (told.times_doubled() > held.raise.doubles, Action::Double),
                (told.cards.len() > held.cards.len(), Action::Hit),
                (told.surrendered && held.ended_by.is_none(), Action::Surrender),
                (told.rescued && held.ended_by.is_none(), Action::Rescue),
                (told.half_win && held.ended_by.is_none(), Action::HalfWin),
            ];
            if let Some(&(_, action)) = moves.iter().find(|unmade| unmade.0) {
                return made.push(action.into());
            }
        }
    }
}

/// The first spare is the card that would most change the result if the dealer took it too. The
/// rest differ from their neighbours, so that a card out of place shows.
fn spare_cards(game: &Game, round: &Entry) -> Cards {
    let dealer = Total::of(&round.dealer);
    let hands = || round.seats.iter().flat_map(|seat| &seat.hands);
    let results = |dealer: Total| {
        let dealers = if dealer.is_over_21() { 0 } else { dealer.points() };
        hands().map(move |hand| Total::of(&hand.cards).points().cmp(&dealers))
    };
    let changes = |rank: Rank| {
        let pairs = results(dealer).zip(results(dealer.plus(rank.value())));
        pairs.map(|(before, after)| after as i32 - before as i32).sum::<i32>().abs()
    };
    let mut ranks = Rank::ALL;
    ranks.arrange_by_key(|&rank| std::cmp::Reverse(changes(rank)));
    let mut stock = Stock::beside(game.pack, round);
    ranks
        .into_iter()
        .filter_map(|rank| stock.take(Card::new(rank, None)))
        .take(SPARE_CARDS)
        .collect()
}
