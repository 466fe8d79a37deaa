//! Which column holds what, from a row of headers and the tester's mapping.

use super::spellings::{self, is_among};
use super::unreadable;
use crate::audit::{Basis, Field, Mapping, limits};
use crate::money::Money;
use crate::problem::{Problem, Result, at_most, quoted, unknown_name};

pub(super) struct Header {
    pub text: String,
    /// As `spellings` has it.
    key: String,
    pub is_in_cents: bool,
}

impl Header {
    fn new(text: &str) -> Self {
        let lower = text.to_lowercase();
        let is_in_cents = lower.trim_end_matches([' ', ')', ']']).ends_with("cents");
        // A unit in brackets, as in `Bet (EUR)`, is not part of the name.
        let unit = lower.find(['(', '[']).filter(|&at| at > 0 && lower.ends_with([')', ']']));
        let unit = unit.filter(|&at| !lower[at..].contains(|c: char| c.is_ascii_digit()));
        let mut key = key_of(&lower[..unit.unwrap_or(lower.len())]);
        key.truncate(key.strip_suffix("cents").map_or(key.len(), str::len));
        Self { text: text.to_owned(), key, is_in_cents }
    }

    /// Whether the header says that a `1` under it is money rather than a yes.
    pub(super) fn names_an_amount(&self) -> bool {
        self.is_in_cents || ["amount", "bet", "stake"].iter().any(|end| self.key.ends_with(end))
    }
}

fn key_of(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) struct Layout {
    pub headers: Vec<Header>,
    /// Cards may be spread over several columns; anything else has one at most.
    columns: [Vec<usize>; Field::COUNT],
    /// The bet, where no column has it.
    pub stake: Option<Money>,
}

/// Why a row is not the header, and how many fields it did name.
pub(super) struct Miss {
    pub named: usize,
    pub problem: Problem,
}

impl Layout {
    pub(super) fn of<'a>(
        row: impl Iterator<Item = &'a str>,
        mapping: &Mapping,
    ) -> Result<Self, Miss> {
        let headers = row.take(limits::COLUMNS + 1).map(|text| Header::new(text.trim())).collect();
        let mut layout = Self { headers, columns: Default::default(), stake: mapping.stake };
        // Everything is tried, so that the row most like a header gives the message.
        let steps = [
            at_most(limits::COLUMNS, layout.headers.len(), "columns"),
            layout.follow(mapping),
            layout.recognise(mapping),
            layout.require(),
        ];
        let named = layout.columns.iter().filter(|columns| !columns.is_empty()).count();
        match steps.into_iter().find_map(Result::err) {
            Some(problem) => Err(Miss { named, problem }),
            None => Ok(layout),
        }
    }

    pub(super) fn columns(&self, field: Field) -> &[usize] {
        &self.columns[field as usize]
    }

    pub(super) fn reads(&self, column: usize) -> bool {
        self.columns.iter().any(|taken| taken.contains(&column))
    }

    /// The headers of the columns that nothing reads.
    pub(super) fn unread(&self) -> impl Iterator<Item = &str> {
        let is_worth_telling = |header: &&Header| !["", spellings::ABOUT].contains(&&*header.key);
        let free = self.free(|_| true).into_iter().map(|column| &self.headers[column]);
        free.filter(is_worth_telling).map(|header| &*header.text)
    }

    /// The columns not yet given to a field whose keys pass a test.
    fn free(&self, passes: impl Fn(&str) -> bool) -> Vec<usize> {
        let columns = 0..self.headers.len();
        columns.filter(|&column| passes(&self.headers[column].key) && !self.reads(column)).collect()
    }

    /// The free columns named by a stem and a number, such as `card1`, in order of number.
    fn numbered(&self, stem: &str) -> Vec<usize> {
        let number = |key: &str| key.strip_prefix(stem)?.parse::<u8>().ok();
        let mut columns = self.free(|key| number(key).is_some());
        columns.sort_by_key(|&column| number(&self.headers[column].key));
        columns
    }

    fn follow(&mut self, mapping: &Mapping) -> Result<()> {
        let mut outcome = Ok(());
        for (&field, name) in &mapping.columns {
            let takes_several = matches!(field, Field::Player | Field::Dealer | Field::Dealt);
            let found = match self.named(name) {
                Ok(column) => Ok(vec![column]),
                Err(problem) if !takes_several => Err(problem),
                Err(_) => match self.numbered(&key_of(name)) {
                    none if none.is_empty() => name.split(',').map(|one| self.named(one)).collect(),
                    columns => Ok(columns),
                },
            };
            outcome = outcome.and(found.map(|columns| self.columns[field as usize] = columns));
        }
        outcome
    }

    fn named(&self, name: &str) -> Result<usize> {
        let key = Header::new(name.trim()).key;
        let matching = |is_it: &dyn Fn(&Header) -> bool| -> Vec<usize> {
            (0..self.headers.len()).filter(|&column| is_it(&self.headers[column])).collect()
        };
        let mut found = matching(&|header| header.text == name.trim());
        if found.is_empty() && !key.is_empty() {
            found = matching(&|header| header.key == key);
        }
        match found[..] {
            [column] => Ok(column),
            [] => {
                let known: Vec<String> = self.headers.iter().take(30).map(shown).collect();
                let known: Vec<&str> = known.iter().map(|name| name.trim_matches('`')).collect();
                Err(unreadable(unknown_name("column", name, &known)))
            }
            _ => Err(unreadable(format!("several columns are named {}", quoted(name)))),
        }
    }

    fn recognise(&mut self, mapping: &Mapping) -> Result<()> {
        let mut outcome = Ok(());
        let is_paid = |field: &Field| matches!(field, Field::Net | Field::Returned);
        let paid_is_mapped = mapping.columns.keys().any(is_paid);
        for (field, sure, possible) in spellings::FIELDS {
            if mapping.columns.contains_key(&field) || (paid_is_mapped && is_paid(&field)) {
                continue;
            }
            let mut found = self.free(|key| is_among(sure, key));
            let stems = match field {
                Field::Player => spellings::PLAYER_CARD,
                Field::Dealer => spellings::DEALER_CARD,
                _ => "",
            };
            let mut spread = stems.split_terminator(' ').map(|stem| self.numbered(stem));
            if found.is_empty()
                && let Some(columns) = spread.find(|columns| columns.len() > 1)
            {
                self.columns[field as usize] = columns;
                continue;
            }
            if found.is_empty() {
                found = self.free(|key| !key.is_empty() && is_among(possible, key));
            }
            // Any id will do to find a round by.
            if found.len() > 1 && field != Field::Id {
                outcome = outcome.and(Err(self.either(&found, field)));
            }
            self.columns[field as usize].extend(found.first());
        }
        let has = |key: &&str| self.headers.iter().any(|header| header.key == *key);
        let is_simulator = spellings::SIMULATOR.iter().all(has);
        if is_simulator {
            self.stake = self.stake.or(Some(Money::from(1)));
        }
        if self.columns(Field::Net).is_empty() && self.columns(Field::Returned).is_empty() {
            outcome =
                outcome.and(self.find_paid(mapping.amounts.or(is_simulator.then_some(Basis::Net))));
        }
        outcome
    }

    /// Takes a column such as `win`, once it is known whether that is net or gross.
    fn find_paid(&mut self, basis: Option<Basis>) -> Result<()> {
        let mut ranks = spellings::PAID.iter().map(|names| self.free(|key| is_among(names, key)));
        let Some(found) = ranks.find(|found| !found.is_empty()) else { return Ok(()) };
        let field = if basis == Some(Basis::Gross) { Field::Returned } else { Field::Net };
        self.columns[field as usize].push(found[0]);
        match (basis, found.len()) {
            (None, _) => Err(unreadable(net_or_gross(&self.headers[found[0]].text))),
            (_, 1) => Ok(()),
            _ => Err(self.either(&found, field)),
        }
    }

    fn either(&self, found: &[usize], field: Field) -> Problem {
        let [first, second] = [0, 1].map(|which| shown(&self.headers[found[which]]));
        let field = name_of(field);
        unreadable(format!(
            "both {first} and {second} could be `{field}`; choose with {}",
            column_flag(&field)
        ))
    }

    fn require(&self) -> Result<()> {
        let lacks = |field| self.columns(field).is_empty();
        let (what, remedy) = if lacks(Field::Player) {
            ("the player's cards", column_flag("player"))
        } else if lacks(Field::Dealer) {
            ("the dealer's cards", column_flag("dealer"))
        } else if lacks(Field::Net) && lacks(Field::Returned) {
            ("what the game paid", format!("--column returned=NAME or {}", column_flag("net")))
        } else if lacks(Field::Bet) && self.stake.is_none() {
            ("the bet", format!("{}, or give a flat one with --stake 1", column_flag("bet")))
        } else {
            return Ok(());
        };
        let found: Vec<String> = self.headers.iter().take(12).map(shown).collect();
        let found = found.join(", ");
        Err(unreadable(format!("nothing among {found} holds {what}; name it with {remedy}")))
    }
}

fn shown(header: &Header) -> String {
    quoted(&header.text)
}

/// A field's name in a mapping.
fn name_of(field: Field) -> String {
    let mut name = String::new();
    for letter in format!("{field:?}").chars() {
        if letter.is_ascii_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(letter.to_ascii_lowercase());
    }
    name
}

fn column_flag(field: &str) -> String {
    format!("--column {field}=NAME (in a query, columns={{\"{field}\":\"NAME\"}})")
}

pub(super) fn net_or_gross(name: &str) -> String {
    format!(
        "{} could be the player's net gain, or all that came back with the stake; say which with \
         --amounts net or --amounts gross (in a query, amounts=net)",
        quoted(name)
    )
}
