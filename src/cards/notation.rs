//! Reading cards from text, in the notations that people and programs write.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use utoipa::ToSchema;

use super::{Card, Cards, Rank, Suit};
use crate::limits;
use crate::problem::{Code, Problem, Result, at_most, quoted};
use crate::wire::whole_digits;

/// What a card written as a number means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CardNumbers {
    /// 2 to 10 are themselves; 1 and 11 are aces.
    #[default]
    Values,
    /// 1 is an ace, 11 a jack, 12 a queen and 13 a king.
    Ranks,
}

/// One word of a list.
#[derive(Clone, Copy, PartialEq)]
enum Word {
    Card(Card),
    Suit(Suit),
    Of,
}

type Words = SmallVec<[Word; 16]>;

const DASHES: [char; 4] = ['-', '–', '—', '‐'];

/// Reads exactly one card.
pub(crate) fn read_card(text: &str, numbers: CardNumbers) -> Result<Card> {
    if let Some(card) = short_card(text.as_bytes()) {
        return Ok(card);
    }
    match read_cards(text, numbers)?[..] {
        [card] => Ok(card),
        ref cards => Err(Code::InvalidCard.because(format!(
            "{} is {} cards; give one here",
            quoted(text),
            cards.len()
        ))),
    }
}

/// Reads a list of cards.
pub(crate) fn read_cards(text: &str, numbers: CardNumbers) -> Result<Cards> {
    if let Some(cards) = short_cards(text) {
        return Ok(cards);
    }
    let mut cards = Cards::default();
    for phrase in text.split([',', ';', '\n']) {
        let mut words = Words::new();
        // Brackets and quotes are what is left of a pasted Python or JSON list.
        for piece in phrase.split(|c: char| c.is_whitespace() || "[]()'\"_".contains(c)) {
            if piece.len() > 1 && piece.starts_with(DASHES) && cards.is_empty() && words.is_empty()
            {
                return Err(not_a_card(piece));
            }
            for word in piece.split(DASHES) {
                read_word(word, numbers, &mut words)?;
                // A card takes up to three words.
                at_most(limits::CARDS, words.len() / 3, "cards")?;
            }
        }
        join_words(&words, phrase, &mut cards)?;
        at_most(limits::CARDS, cards.len(), "cards")?;
    }
    Ok(cards)
}

/// The usual case, such as `10H 6 A`, which logs hold by the million.
fn short_cards(text: &str) -> Option<Cards> {
    if text.len() > limits::CARDS {
        return None;
    }
    let words = text.as_bytes().split(|&byte| byte == b' ' || byte == b',');
    words.filter(|word| !word.is_empty()).map(short_card).collect()
}

fn short_card(word: &[u8]) -> Option<Card> {
    let (rank, suit) = match word {
        [b'1', b'0', suit @ ..] => (Rank::Ten, suit),
        [digit @ b'2'..=b'9', suit @ ..] => (Rank::ALL[usize::from(digit - b'1')], suit),
        [letter, suit @ ..] => (rank_letter(*letter)?, suit),
        [] => return None,
    };
    match suit {
        [] => Some(Card::new(rank, None)),
        [letter] => Some(Card::new(rank, Some(suit_letter(*letter)?))),
        _ => None,
    }
}

fn rank_letter(letter: u8) -> Option<Rank> {
    let place = b"ATJQK".iter().position(|&known| known == letter.to_ascii_uppercase())?;
    Some([Rank::Ace, Rank::Ten, Rank::Jack, Rank::Queen, Rank::King][place])
}

fn suit_letter(letter: u8) -> Option<Suit> {
    let place = b"SHDC".iter().position(|&known| known == letter.to_ascii_uppercase())?;
    Some(Suit::ALL[place])
}

/// Reads a rank on its own: a symbol, a name or a number.
pub(crate) fn read_rank(text: &str, numbers: CardNumbers) -> Result<Rank> {
    const NAMES: [&str; 13] = [
        "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack",
        "queen", "king",
    ];
    let text = text.trim();
    let digits = whole_digits(text);
    if digits.bytes().all(|byte| byte.is_ascii_digit())
        && let Ok(number) = digits.parse::<usize>()
    {
        return match (number, numbers) {
            (11, CardNumbers::Values) => Ok(Rank::Ace),
            (12 | 13, CardNumbers::Values) => Err(Code::InvalidCard.because(format!(
                "{number} is not a card value. It suggests rank numbering, in which 11 is a jack \
                 rather than an ace; if so, set card_numbers to \"ranks\""
            ))),
            (1..=13, _) => Ok(Rank::ALL[number - 1]),
            _ => Err(not_a_card(text)),
        };
    }
    let named = NAMES.iter().position(|name| text.eq_ignore_ascii_case(name));
    match text.as_bytes() {
        [letter] => rank_letter(*letter),
        _ if text.eq_ignore_ascii_case("deuce") => Some(Rank::Two),
        _ => named.map(|place| Rank::ALL[place]),
    }
    .ok_or_else(|| not_a_card(text))
}

/// Reads a suit on its own: a letter, a name or a symbol.
pub(crate) fn read_suit(text: &str) -> Option<Suit> {
    const SPELLINGS: [&[&str]; 4] = [
        &["s", "spade", "spades", "♠", "♤"],
        &["h", "heart", "hearts", "♥", "♡", "❤"],
        &["d", "diamond", "diamonds", "♦", "♢"],
        &["c", "club", "clubs", "♣", "♧"],
    ];
    let text = text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c));
    let spelt = |names: &&[&str]| names.iter().any(|name| text.eq_ignore_ascii_case(name));
    SPELLINGS.iter().position(spelt).map(|place| Suit::ALL[place])
}

/// Emoji selectors, zero-width spaces and byte order marks, which pasted text carries unseen.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{fe0e}' | '\u{fe0f}' | '\u{200b}'..='\u{200f}' | '\u{feff}')
}

/// A card from Unicode's Playing Cards block, whose rows have a knight between jack and queen.
fn pictured_card(character: char) -> Option<Card> {
    let offset = (character as usize).checked_sub(0x1F0A0)?;
    let rank = match offset % 16 {
        column @ 1..=11 => column - 1,
        column @ 13..=14 => column - 2,
        _ => return None,
    };
    Some(Card::new(Rank::ALL[rank], Some(*Suit::ALL.get(offset / 16)?)))
}

/// Splits a word into runs of digits, runs of letters and single symbols.
fn runs(word: &str) -> impl Iterator<Item = &str> {
    let mut rest = word;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| c == ':' || is_invisible(c));
        let first = rest.chars().next()?;
        let end = match first {
            '0'..='9' => rest.find(|c: char| !c.is_ascii_digit() && c != '.'),
            'a'..='z' | 'A'..='Z' => rest.find(|c: char| !c.is_ascii_alphabetic()),
            _ => Some(first.len_utf8()),
        };
        let run;
        (run, rest) = rest.split_at(end.unwrap_or(rest.len()));
        Some(run)
    })
}

/// Reads a word with no separator in it: `AS`, `H10`, `SPADE:A`, `K♠6♥`, `king` or `of`.
fn read_word(word: &str, numbers: CardNumbers, words: &mut Words) -> Result<()> {
    let mut parts = Words::new();
    let has_suit = runs(word).any(|run| read_suit(run).is_some());
    for run in runs(word) {
        let suit_first = || match *run.as_bytes() {
            [suit, rank] => short_card(&[rank, suit]),
            _ => None,
        };
        let whole = short_card(run.as_bytes()).or_else(suit_first);
        parts.push(match whole.or_else(|| run.chars().next().and_then(pictured_card)) {
            Some(card) => Word::Card(card),
            None if run.eq_ignore_ascii_case("of") => Word::Of,
            None if run == "0" && has_suit => Word::Card(Card::new(Rank::Ten, None)),
            None => match read_suit(run) {
                Some(suit) => Word::Suit(suit),
                None if run.starts_with(|c: char| c.is_ascii_digit()) => {
                    Word::Card(Card::new(read_rank(run, numbers)?, None))
                }
                None => {
                    let rank = read_rank(run, numbers).map_err(|_| not_a_card(word))?;
                    Word::Card(Card::new(rank, None))
                }
            },
        });
        at_most(limits::CARDS, parts.len() / 2, "cards")?;
    }
    if parts.len() < 2 {
        words.extend(parts);
        return Ok(());
    }
    // Cards that touch must each have a suit: `A1` or `K10` could be a slip of the finger.
    let suit_leads = matches!(parts[0], Word::Suit(_));
    let cards =
        attach_suits(&parts, suit_leads).filter(|cards| cards.iter().all(|c| c.suit.is_some()));
    words.extend(cards.ok_or_else(|| not_a_card(word))?.iter().map(|&card| Word::Card(card)));
    Ok(())
}

/// Makes cards of the words between two commas.
fn join_words(words: &[Word], phrase: &str, cards: &mut Cards) -> Result<()> {
    let refuse = |why: &str| Code::InvalidCard.because(format!("{} {why}", quoted(phrase.trim())));
    let mut spoken = phrase.split_whitespace().zip(phrase.split_whitespace().skip(1));
    let is_name = |word: &str| word.len() > 2 && read_rank(word, CardNumbers::Values).is_ok();
    if spoken.any(|(first, second)| first == "a" && is_name(second)) {
        return Err(refuse("may or may not hold an ace; write `ace` or leave out the `a`"));
    }
    let joined = match (attach_suits(words, true), attach_suits(words, false)) {
        (Some(leading), Some(trailing)) if leading != trailing => {
            return Err(refuse("has a suit between two ranks; put commas between the cards"));
        }
        (leading, trailing) => leading.or(trailing),
    };
    let joined = joined.ok_or_else(|| refuse("has a suit or an `of` that belongs to no rank"))?;
    cards.extend(joined.iter());
    Ok(())
}

/// Gives each loose suit to the rank after it, or before it; `of` always ties it to the one before.
fn attach_suits(mut words: &[Word], suit_leads: bool) -> Option<Cards> {
    let mut cards = Cards::default();
    loop {
        let (card, suit, taken) = match *words {
            [] => return Some(cards),
            [Word::Card(card), Word::Of, Word::Suit(suit), ..] => (card, Some(suit), 3),
            [Word::Suit(suit), Word::Card(card), ..] if suit_leads => (card, Some(suit), 2),
            [Word::Card(card), Word::Suit(suit), ..] if !suit_leads => (card, Some(suit), 2),
            [Word::Card(card), ..] => (card, None, 1),
            _ => return None,
        };
        if card.suit.is_some() && suit.is_some() {
            return None;
        }
        cards.extend([Card::new(card.rank, card.suit.or(suit))]);
        words = &words[taken..];
    }
}

fn not_a_card(text: &str) -> Problem {
    Code::InvalidCard.because(format!(
        "{} is not a card; write a rank (A, 2 to 10, J, Q, K) with an optional suit, such as \
         10H or \"ace of spades\", and separate cards with spaces or commas",
        quoted(text)
    ))
}
