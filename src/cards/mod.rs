//! Cards, their notations, the totals they make and the shoes they come from.

mod card;
mod notation;
mod serde_forms;
mod shoe;
mod shuffle;
mod total;

pub use self::card::{Card, Rank, Suit, Value};
pub use self::notation::CardNumbers;
pub(crate) use self::notation::{read_card, read_cards, read_rank, read_suit};
pub use self::serde_forms::Cards;
pub(crate) use self::serde_forms::{CardInput, CardsInput};
pub use self::shoe::Decks;
pub(crate) use self::shoe::{Shoe, Tally};
pub(crate) use self::shuffle::SeededShoe;
pub(crate) use self::total::Total;
