//! Making a situation's cards ones that a given shoe holds.

use crate::audit::entry::Entry;
use crate::cards::{Card, Cards, Pack, Pool, Rank, Suit, Total, Value};

/// What stands in for a card whose rank the shoe lacks. Any of the same value comes first.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
    /// Two cards with its points, so that totals are kept.
    SamePoints,
    /// The next card up, so that the number of cards is kept, and a bust stays one.
    SameLength,
    AsWritten,
}

impl Fit {
    pub(super) fn hand(self, pack: Pack, cards: &[Card]) -> Cards {
        // Searching the ranks within each search below takes the optimiser many minutes at level 3.
        let mut first_of_value = [None; Value::COUNT];
        for rank in Rank::ALL.into_iter().filter(|&rank| pack.has(rank)) {
            first_of_value[rank.value().index()].get_or_insert(rank);
        }
        let worth = |points: u8| first_of_value[usize::from(points) - 1];
        let mut fitted = Cards::default();
        for &card in cards {
            let points = card.value().points();
            let ranks = match self {
                _ if self == Self::AsWritten || pack.has(card.rank) => None,
                _ if let Some(rank) = worth(points) => Some(vec![rank]),
                Self::SamePoints => (2..=points / 2)
                    .rev()
                    .find_map(|low| Some(vec![worth(low)?, worth(points - low)?])),
                _ => (points..=10).chain((2..points).rev()).find_map(worth).map(|rank| vec![rank]),
            };
            let ranks = ranks.unwrap_or(vec![card.rank]);
            fitted.extend(ranks.into_iter().map(|rank| Card::new(rank, card.suit)));
        }
        fitted
    }

    pub(super) fn dealer(self, pack: Pack, cards: &[Card]) -> Cards {
        let fit = match self {
            Self::AsWritten => self,
            _ if Total::of(cards).is_over_21() => Self::SameLength,
            _ => Self::SamePoints,
        };
        fit.hand(pack, cards)
    }
}

/// Hands out real cards from one shoe. It goes round the suits, so that no hand is suited by chance.
pub(super) struct Stock {
    pool: Pool,
    turn: usize,
}

impl Stock {
    /// The shoe without the round's cards whose suits are known.
    pub(super) fn beside(pack: Pack, entry: &Entry) -> Self {
        let hands = entry.seats.iter().flat_map(|seat| &seat.hands);
        let cards = hands.flat_map(|hand| hand.cards.iter()).chain(entry.dealer.iter());
        let suited: Vec<Card> = cards.copied().filter(|card| card.suit.is_some()).collect();
        Self { pool: Pool::full(pack).without(&suited), turn: 0 }
    }

    /// A card that is left and that `like` could stand for.
    pub(super) fn take(&mut self, like: Card) -> Option<Card> {
        self.turn += 1;
        let fits = |rank: &Rank| match like.is_bare_ten() {
            true => rank.value() == Value::TEN,
            false => *rank == like.rank,
        };
        let suits = Suit::ALL.into_iter().cycle().skip(self.turn).take(Suit::ALL.len());
        let suits = suits.filter(|&suit| like.suit.is_none_or(|wanted| wanted == suit));
        let ranks = Rank::ALL.into_iter().filter(fits);
        let mut cards = ranks.flat_map(|rank| suits.clone().map(move |suit| (rank, suit)));
        let (rank, suit) = cards.find(|&(rank, suit)| self.pool.of_card(rank, suit) > 0)?;
        let card = Card::new(rank, Some(suit));
        self.pool = self.pool.without(&[card]);
        Some(card)
    }
}

/// The round with a suit on every card, unless the shoe runs out.
pub(super) fn with_suits(pack: Pack, entry: &Entry) -> Option<Entry> {
    let (mut stock, mut entry) = (Stock::beside(pack, entry), entry.clone());
    let hands = entry.seats.iter_mut().flat_map(|seat| &mut seat.hands);
    for cards in hands.map(|hand| &mut hand.cards).chain([&mut entry.dealer]) {
        let real = |&card: &Card| if card.suit.is_some() { Some(card) } else { stock.take(card) };
        *cards = cards.iter().map(real).collect::<Option<_>>()?;
    }
    Some(entry)
}
