//! Which cards a hand holds, carried beside it for as long as a bonus could still ask.

use foldhash::HashMap;

use crate::cards::{Card, Cards, Pool, Value};
use crate::rules::{Game, Marks, Spot};
use crate::sorting::Arrange;

/// The number of a hand's look. Most hands are `PLAIN`: only their values matter.
pub(super) type LookId = u32;
pub(super) const PLAIN: LookId = 0;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Look {
    /// With no suits, once they no longer matter.
    cards: Cards,
    /// The cards before this place are already out of the pool.
    drawn_from: usize,
    /// Which pool that is.
    pool: usize,
}

/// One way for a hand to grow: a card's value, the look that it makes, and the share of that
/// value's cards that make it.
pub(super) type Growth = (Value, LookId, f64);

pub(super) struct Looks<'a> {
    game: &'a Game,
    pools: &'a [Pool],
    /// From look 1 on.
    all: Vec<Look>,
    ids: HashMap<Look, LookId>,
}

impl<'a> Looks<'a> {
    pub(super) fn new(game: &'a Game, pools: &'a [Pool]) -> Self {
        Self { game, pools, all: Vec::new(), ids: HashMap::default() }
    }

    /// The look of these cards, in a hand that is split or switched as `spot` is.
    pub(super) fn of(
        &mut self,
        cards: &[Card],
        drawn_from: usize,
        pool: usize,
        spot: &Spot,
    ) -> LookId {
        let Some(needs_suit) = needs_suit(self.game, cards, spot) else { return PLAIN };
        let blurred = |card: &Card| Card::new(card.rank, card.suit.filter(|_| needs_suit));
        let mut cards: smallvec::SmallVec<[Card; 8]> = cards.iter().map(blurred).collect();
        cards[drawn_from..].arrange();
        *self.ids.entry(Look { cards: cards[..].into(), drawn_from, pool }).or_insert_with_key(
            |look| {
                self.all.push(look.clone());
                self.all.len() as LookId
            },
        )
    }

    pub(super) fn marks(&self, look: LookId) -> Marks {
        match look {
            PLAIN => Marks::default(),
            _ => self.game.patterns.marks(&self.all[look as usize - 1].cards),
        }
    }

    /// Lists the ways in which a hand that is not plain grows by one card of each of `values`.
    pub(super) fn grow(&mut self, look: LookId, spot: &Spot, values: &[Value]) -> Vec<Growth> {
        let Look { cards, drawn_from, pool } = self.all[look as usize - 1].clone();
        let with = |card: Card| -> Cards { cards.iter().copied().chain([card]).collect() };
        let (pools, mut growths) = (self.pools, Vec::<Growth>::new());
        for &value in values {
            if !self.game.patterns.could_reach(&with(value.card())) {
                growths.push((value, PLAIN, 1.0));
                continue;
            }
            for (card, share) in pools[pool].shares(value, &cards[drawn_from..]) {
                let next = self.of(&with(card), drawn_from, pool, spot);
                match growths.iter_mut().find(|known| (known.0, known.1) == (value, next)) {
                    Some(known) => known.2 += share,
                    None => growths.push((value, next, share)),
                }
            }
        }
        growths
    }
}

/// `None` if only the values of these cards matter; otherwise whether their suit does.
#[inline]
pub(super) fn needs_suit(game: &Game, cards: &[Card], spot: &Spot) -> Option<bool> {
    game.patterns.needs_suit(cards, spot.split.is_some(), game.may_be_blackjack(spot))
}
