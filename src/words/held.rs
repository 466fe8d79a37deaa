//! The player's hand at one point in a question.

use super::doubt::Doubt;
use crate::cards::{Card, Cards, Total, Value};
use crate::sorting::Arrange;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Held {
    /// One card, with its number if that could be the total.
    Lone(Card, Option<u16>),
    Cards(Cards),
    Total {
        points: u16,
        soft: Option<bool>,
        cards: Option<u8>,
    },
}

impl Held {
    pub(super) fn total(&self) -> Option<Total> {
        match *self {
            Self::Lone(_, Some(points)) => Some(Total::named(points, false)),
            Self::Lone(_, None) => None,
            Self::Cards(ref cards) => Some(Total::of(cards)),
            Self::Total { points, soft, .. } => {
                Some(Total::named(points, soft == Some(true) && points > 11))
            }
        }
    }

    pub(super) fn cards(&self) -> u8 {
        match self {
            Self::Cards(cards) => cards.len() as u8,
            Self::Total { cards: Some(cards), .. } => *cards,
            _ => 2,
        }
    }

    /// The card of a pair.
    pub(super) fn paired(&self) -> Option<Card> {
        match self {
            Self::Cards(cards) if cards.len() == 2 && cards[0].value() == cards[1].value() => {
                Some(cards[0])
            }
            _ => None,
        }
    }

    /// The fuller of two ways to say one hand.
    pub(super) fn merged(&self, other: &Self) -> Option<Self> {
        let values = |cards: &Cards| {
            let mut values: Vec<Value> = cards.iter().map(|card| card.value()).collect();
            values.arrange();
            values
        };
        let (own, theirs) = (self.total()?, other.total()?);
        let fits = |held: &Self, total: Total| !matches!(held, Self::Total { soft: Some(soft), .. } if *soft != total.is_soft());
        match (self, other) {
            _ if own.points() != theirs.points() => None,
            (Self::Cards(first), Self::Cards(second)) => {
                (values(first) == values(second)).then(|| self.clone())
            }
            (
                Self::Cards(_) | Self::Total { soft: Some(_), .. },
                Self::Lone(..) | Self::Total { .. },
            ) => fits(other, own).then(|| self.clone()),
            (Self::Total { cards: Some(_), .. }, Self::Total { soft: None, .. }) => {
                Some(self.clone())
            }
            _ => fits(self, theirs).then(|| other.clone()),
        }
    }

    pub(super) fn drawn(&self, more: &[Card], has_drawn: bool) -> Result<Self, Doubt> {
        Ok(match self {
            Self::Cards(cards) => Self::Cards(cards.iter().chain(more).copied().collect()),
            // "A 10 and then a 6" is the deal.
            Self::Lone(card, number) if !has_drawn || number.is_none_or(|points| points < 4) => {
                Self::Cards([*card].iter().chain(more).copied().collect())
            }
            _ => {
                let total = self.total().ok_or(Doubt::Story)?;
                let total = more.iter().fold(total, |total, card| total.plus(card.value()));
                let cards = Some(self.cards().saturating_add(more.len() as u8));
                Self::Total { points: total.points(), soft: Some(total.is_soft()), cards }
            }
        })
    }

    /// "Hit and now have 16": the hand after the one card that makes that total.
    pub(super) fn reached(&self, said: &Self) -> Option<Self> {
        if let (Self::Cards(before), Self::Cards(after)) = (self, said) {
            return after.starts_with(before).then(|| said.clone());
        }
        let mut hands =
            Value::ALL.iter().filter_map(|value| self.drawn(&[value.card()], true).ok());
        hands
            .find(|hand| hand.merged(said).is_some())
            .map(|hand| if let Self::Cards(_) = said { said.clone() } else { hand })
    }
}

pub(super) fn pair(card: Card) -> Cards {
    [Card::new(card.rank, None); 2].into_iter().collect()
}

/// The card of this many points, with 11 for an ace.
pub(super) fn card_of(points: u16) -> Option<Card> {
    Value::ALL
        .get((usize::from(points).checked_sub(1).filter(|&index| index <= 10)?) % 10)
        .map(|value| value.card())
}

/// A split hand's cards with the split card first, as advice takes them.
pub(super) fn split_card_first(hand: &Held, split: &Held) -> Option<Held> {
    let card = if let Held::Lone(card, _) = split { *card } else { split.paired()? };
    let cards = match hand {
        Held::Cards(cards) => cards.to_vec(),
        _ => vec![card, card_of(hand.total()?.points().checked_sub(Total::of(&[card]).points())?)?],
    };
    let place = cards.iter().take(2).position(|own| own.value() == card.value())?;
    let mut cards = cards;
    cards.swap(0, place);
    Some(Held::Cards(cards.into_iter().collect()))
}
