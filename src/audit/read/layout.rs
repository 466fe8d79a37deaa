//! Which column holds what, from a row of headers and a mapping.

use super::header::{Header, key_of};
use super::spellings::{self, is_among};
use super::trouble::{column_flag, net_or_gross, unreadable};
use crate::audit::{Basis, Field, Mapping, limits};
use crate::money::Money;
use crate::problem::{Problem, Result, at_most, quoted, unknown_name};
use crate::sorting::Arrange;

/// In a mapping, these join the columns that each hold one hand's share of a field.
pub(super) const HAND_JOINS: [char; 2] = ['|', '+'];

pub(super) struct Layout {
    pub headers: Vec<Header>,
    columns: [Vec<usize>; Field::COUNT],
    /// Whether a field's columns are one for each hand, rather than one for each card.
    by_hand: [bool; Field::COUNT],
    /// The fields that have a column.
    pub fields: Vec<Field>,
    /// The bet, where no column has it.
    pub stake: Option<Money>,
}

/// A layout as far as names alone can settle it.
pub(super) struct Draft {
    pub layout: Layout,
    /// What is wrong with the mapping itself.
    pub mistake: Option<Problem>,
    /// The fields for which several columns have a fitting name, or whose basis is not known.
    pub doubts: Vec<(Field, Problem)>,
}

impl Draft {
    pub(super) fn of<'a>(row: impl Iterator<Item = &'a str>, mapping: &Mapping) -> Self {
        let headers = row.take(limits::COLUMNS + 1).map(|text| Header::new(text.trim())).collect();
        let mut layout = Layout {
            headers,
            columns: std::array::from_fn(|_| Vec::new()),
            by_hand: [false; Field::COUNT],
            fields: Vec::new(),
            stake: mapping.stake,
        };
        let width = at_most(limits::COLUMNS, layout.headers.len(), "columns");
        let mistake = width.and(layout.follow(mapping)).err();
        let doubts = layout.recognise(mapping);
        layout.fields = Field::all().filter(|&field| layout.has(field)).collect();
        Self { layout, mistake, doubts }
    }

    /// The layout, if nothing about it is left open.
    pub(super) fn settled(self, mapping: &Mapping) -> Result<Layout> {
        let Self { layout, mistake, doubts } = self;
        let doubt = doubts.into_iter().next().map(|(_, problem)| problem);
        mistake.or(doubt).map_or_else(|| layout.require(mapping), Err).map(|()| layout)
    }
}

impl Layout {
    pub(super) fn of<'a>(row: impl Iterator<Item = &'a str>, mapping: &Mapping) -> Result<Self> {
        Draft::of(row, mapping).settled(mapping)
    }

    pub(super) fn columns(&self, field: Field) -> &[usize] {
        &self.columns[field.index()]
    }

    pub(super) fn has(&self, field: Field) -> bool {
        !self.columns(field).is_empty()
    }

    pub(super) fn is_by_hand(&self, field: Field) -> bool {
        self.by_hand[field.index()]
    }

    /// The header of a field's first column.
    pub(super) fn header(&self, field: Field) -> Option<&Header> {
        self.columns(field).first().map(|&column| &self.headers[column])
    }

    /// A field's columns, as a mapping names them.
    pub(super) fn name(&self, field: Field) -> String {
        let names: Vec<&str> =
            self.columns(field).iter().map(|&c| &*self.headers[c].text).collect();
        names.join(if self.is_by_hand(field) { "|" } else { "," })
    }

    pub(super) fn reads(&self, column: usize) -> bool {
        self.columns.iter().any(|taken| taken.contains(&column))
    }

    /// The headers of the columns that nothing reads.
    pub(super) fn unread(&self) -> impl Iterator<Item = &str> {
        let is_worth_telling = |header: &&Header| !["", "deal"].contains(&&*header.key);
        let unread = (0..self.headers.len()).filter(|&column| !self.reads(column));
        unread.map(|column| &self.headers[column]).filter(is_worth_telling).map(|h| &*h.text)
    }

    /// The columns not yet given to a field whose keys pass a test. Any can group the report.
    fn free(&self, passes: impl Fn(&str) -> bool) -> Vec<usize> {
        let is_taken = |column| {
            Field::all().any(|field| field != Field::GROUP && self.columns(field).contains(&column))
        };
        let columns = 0..self.headers.len();
        columns.filter(|&column| passes(&self.headers[column].key) && !is_taken(column)).collect()
    }

    /// The free columns named by a stem and a number, such as `card1`, in order of number.
    fn numbered(&self, stem: &str) -> Vec<usize> {
        let number = |key: &str| key.strip_prefix(stem)?.parse::<u8>().ok();
        let mut columns = self.free(|key| number(key).is_some());
        columns.arrange_by_key(|&column| number(&self.headers[column].key));
        columns
    }

    fn follow(&mut self, mapping: &Mapping) -> Result<()> {
        let mut outcome = Ok(());
        for (&field, name) in mapping.columns.iter().filter(|(_, name)| !name.is_empty()) {
            let holds_cards = matches!(field, Field::PLAYER | Field::DEALER | Field::DEALT);
            let is_whole = self.headers.iter().any(|header| header.text == name.trim());
            let found = match self.named(name) {
                _ if name.contains(HAND_JOINS) && !is_whole && !name.starts_with("21") => {
                    self.by_hand[field.index()] = true;
                    name.split(HAND_JOINS).map(|one| self.named(one)).collect()
                }
                Ok(column) => Ok(vec![column]),
                Err(problem) if !holds_cards => Err(problem),
                Err(_) => match self.numbered(&key_of(name)) {
                    none if none.is_empty() => name.split(',').map(|one| self.named(one)).collect(),
                    columns => Ok(columns),
                },
            };
            outcome = outcome.and(found.map(|columns| self.columns[field.index()] = columns));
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

    fn recognise(&mut self, mapping: &Mapping) -> Vec<(Field, Problem)> {
        let mut doubts = Vec::new();
        let is_paid = |field: &Field| matches!(*field, Field::NET | Field::RETURNED);
        let paid_is_mapped = mapping.columns.keys().any(is_paid);
        for field in Field::all() {
            if mapping.columns.contains_key(&field) || (paid_is_mapped && is_paid(&field)) {
                continue;
            }
            let [sure, possible] = spellings::of(field);
            let mut found = self.free(|key| is_among(sure, key));
            if field.side_bet().is_some() {
                let names = spellings::of_side_bet(field);
                let is_it = |key: &str| names.iter().any(|name| name == key);
                found = self.free(|key| is_it(key) || key.strip_suffix("bet").is_some_and(is_it));
            }
            let stems = match field {
                Field::PLAYER => spellings::PLAYER_CARD,
                Field::DEALER => spellings::DEALER_CARD,
                _ => "",
            };
            let mut spread = stems.split_terminator(' ').map(|stem| self.numbered(stem));
            if found.is_empty()
                && let Some(columns) = spread.find(|columns| columns.len() > 1)
            {
                self.columns[field.index()] = columns;
                continue;
            }
            if found.is_empty() {
                found = self.free(|key| is_among(possible, key));
            }
            // Any id will do to find a round by.
            if found.len() > 1 && field != Field::ID {
                doubts.push((field, self.either(&found, field)));
            }
            self.columns[field.index()].extend(found.first());
        }
        let has = |key: &&str| self.headers.iter().any(|header| header.key == *key);
        let is_simulator = spellings::SIMULATOR.iter().all(has);
        if is_simulator {
            self.stake = self.stake.or(Some(Money::from(1)));
        }
        if !paid_is_mapped && !self.has(Field::NET) && !self.has(Field::RETURNED) {
            doubts.extend(self.find_paid(mapping.amounts.or(is_simulator.then_some(Basis::Net))));
        }
        doubts
    }

    /// Takes a column such as `win`, once it is known whether that is net or gross.
    fn find_paid(&mut self, basis: Option<Basis>) -> Option<(Field, Problem)> {
        let mut ranks = spellings::PAID.iter().map(|names| self.free(|key| is_among(names, key)));
        let found = ranks.find(|found| !found.is_empty())?;
        let field = if basis == Some(Basis::Gross) { Field::RETURNED } else { Field::NET };
        self.columns[field.index()].push(found[0]);
        match (basis, found.len()) {
            (None, _) => Some((field, unreadable(net_or_gross(&self.headers[found[0]].text)))),
            (_, 1) => None,
            _ => Some((field, self.either(&found, field))),
        }
    }

    fn either(&self, found: &[usize], field: Field) -> Problem {
        let [first, second] = [0, 1].map(|which| shown(&self.headers[found[which]]));
        let flag = column_flag(field, "NAME");
        unreadable(format!("both {first} and {second} could be `{field}`; choose with {flag}"))
    }

    /// Names all that is missing at once. A mapping can say that a log does without a field.
    fn require(&self, mapping: &Mapping) -> Result<()> {
        let lacks = |field| !self.has(field) && !mapping.columns.contains_key(&field);
        let flag = |field| column_flag(field, "NAME");
        let needs = [
            (lacks(Field::PLAYER), "the player's cards", flag(Field::PLAYER)),
            (lacks(Field::DEALER), "the dealer's cards", flag(Field::DEALER)),
            (
                lacks(Field::NET) && lacks(Field::RETURNED),
                "what the game paid",
                format!("--column returned=NAME or {}", flag(Field::NET)),
            ),
            (
                lacks(Field::BET) && self.stake.is_none(),
                "the bet",
                format!("{}, or give a flat one with --stake 1", flag(Field::BET)),
            ),
        ];
        let missing = needs.into_iter().filter(|(is_missing, ..)| *is_missing);
        let missing: Vec<String> =
            missing.map(|(_, what, remedy)| format!("{what}; name it with {remedy}")).collect();
        if missing.is_empty() {
            return Ok(());
        }
        let found: Vec<String> = self.headers.iter().take(12).map(shown).collect();
        let (found, missing) = (found.join(", "), missing.join(". Nor "));
        Err(unreadable(format!("nothing among {found} holds {missing}")))
    }
}

fn shown(header: &Header) -> String {
    quoted(&header.text)
}
