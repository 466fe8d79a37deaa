//! Cards from the JSON forms that they come in.

use super::Json;
use crate::cards::{
    Card, CardNumbers, Cards, Rank, Suit, read_card, read_cards, read_rank, read_suit,
};
use crate::limits;
use crate::problem::{At, Code, Result, at_most, quoted, unknown_name};

/// Reads an array of cards, a string of them, or one on its own.
pub(crate) fn cards_from(json: &Json<'_>, numbers: CardNumbers) -> Result<Cards> {
    match json {
        Json::Text(text) => read_cards(text, numbers),
        Json::List(items) => {
            at_most(limits::CARDS, items.len(), "cards")?;
            items
                .iter()
                .enumerate()
                .map(|(place, item)| card_from(item, numbers).at(place))
                .collect()
        }
        _ => Ok(Cards::from_iter([card_from(json, numbers)?])),
    }
}

/// Reads one card from a string, a number or an object.
pub(crate) fn card_from(json: &Json<'_>, numbers: CardNumbers) -> Result<Card> {
    match json {
        Json::Text(text) => read_card(text, numbers),
        Json::Number(digits) => Ok(Card::new(read_rank(digits, numbers)?, None)),
        Json::Object(fields) => fields
            .iter()
            .try_fold(CardParts::default(), |parts, (name, value)| {
                parts.with(name, value, numbers).at(name)
            })?
            .card(),
        Json::List(items) if items.len() == 1 => card_from(&items[0], numbers).at(0),
        _ => Err(Code::InvalidCard.because(
            "give one card here: a string such as \"10H\", a number, or {\"rank\", \"suit\"}",
        )),
    }
}

#[derive(Default)]
struct CardParts {
    rank: Option<Rank>,
    value: Option<Rank>,
    suit: Option<Suit>,
}

impl CardParts {
    fn with(mut self, name: &str, json: &Json<'_>, numbers: CardNumbers) -> Result<Self> {
        const FIELDS: [&str; 3] = ["rank", "value", "suit"];
        // Card objects from public deck APIs also carry these, which say nothing new.
        const DECORATION: [&str; 3] = ["code", "image", "images"];
        if DECORATION.contains(&name) || (FIELDS.contains(&name) && *json == Json::Null) {
            return Ok(self);
        }
        let text = || {
            json.text().ok_or_else(|| Code::InvalidCard.because(format!("give the {name} as text")))
        };
        let repeated = match name {
            "rank" => self.rank.replace(read_rank(text()?, numbers)?).is_some(),
            "value" => self.value.replace(read_rank(text()?, numbers)?).is_some(),
            "suit" => {
                let text = text()?;
                let suit = read_suit(text).ok_or_else(|| {
                    let text = quoted(text);
                    Code::InvalidCard
                        .because(format!("{text} is not spades, hearts, diamonds or clubs"))
                })?;
                self.suit.replace(suit).is_some()
            }
            _ => return Err(Code::InvalidField.because(unknown_name("field", name, &FIELDS))),
        };
        if repeated {
            return Err(Code::InvalidField.because(format!("`{name}` is given twice")));
        }
        Ok(self)
    }

    fn card(self) -> Result<Card> {
        match (self.rank, self.value) {
            (Some(rank), Some(value)) if rank.value() != value.value() => {
                Err(Code::InvalidCard.because("this card's `rank` and `value` disagree"))
            }
            (Some(rank), _) | (None, Some(rank)) => Ok(Card::new(rank, self.suit)),
            (None, None) => Err(Code::InvalidCard.because("a card needs a `rank` or a `value`")),
        }
    }
}
