//! A JSON round in a game's own shape, read as a row whose headers are its fields and paths.

use std::collections::BTreeMap;
use std::fmt::Write;

use csv::StringRecord;

use super::amount::{Amounts, Habit};
use super::header::Layout;
use super::native::id_of;
use super::row::Row;
use super::unreadable;
use crate::audit::entry::Entry;
use crate::audit::{Auditor, Field, Mapping, limits};
use crate::input::{Json, card_from};
use crate::problem::{At, Result, at_most};
use crate::referee::Id;

/// Rounds leave out the fields that they do not need, so a log has a few sets of them.
const REMEMBERED: usize = 16;

pub(super) struct Flat<'a> {
    mapping: &'a Mapping,
    /// Each mapped path, with its steps.
    paths: BTreeMap<&'a str, Vec<&'a str>>,
    layouts: Vec<(StringRecord, Result<Layout>)>,
    amounts: Amounts,
}

impl<'a> Flat<'a> {
    pub(super) fn new(mapping: &'a Mapping) -> Self {
        let steps = |path: &'a str| {
            let steps = path.strip_prefix("$.").unwrap_or(path).split(['.', '/', '[', ']']);
            (path, steps.filter(|step| !step.is_empty()).collect())
        };
        let paths = mapping.columns.values().flat_map(|paths| paths.split(',')).map(str::trim);
        let amounts = Amounts::new(mapping, Habit::Json);
        Self { mapping, paths: paths.map(steps).collect(), layouts: Vec::new(), amounts }
    }

    pub(super) fn read(
        &mut self,
        round: &Json<'_>,
        auditor: &mut Auditor,
    ) -> (Option<Id>, Result<Entry>) {
        let mut id = id_of(round);
        let entry = self.entry(round, &mut id, auditor);
        (id, entry)
    }

    fn entry(
        &mut self,
        round: &Json<'_>,
        id: &mut Option<Id>,
        auditor: &mut Auditor,
    ) -> Result<Entry> {
        let (names, values) = self.columns(round)?;
        auditor.charge(names.len() / 4);
        let known = self.layouts.iter().position(|(known, _)| *known == names);
        let place = known.unwrap_or_else(|| {
            auditor.charge(names.len() * 4);
            let layout = Layout::of(names.iter(), self.mapping).map_err(|miss| miss.problem);
            let is_on_a_path =
                |name: &str| self.paths.values().any(|path| path.first() == Some(&name));
            let unread = layout.iter().flat_map(Layout::unread);
            unread.filter(|name| !is_on_a_path(name)).for_each(|name| auditor.ignore(name));
            self.layouts.truncate(REMEMBERED - 1);
            self.layouts.insert(0, (names, layout));
            0
        });
        let layout = self.layouts[place].1.as_ref().map_err(Clone::clone)?;
        let (mut cells, mut cell) = (StringRecord::new(), String::new());
        for (column, found) in values.iter().enumerate() {
            cell.clear();
            if layout.reads(column) {
                self.write_all(found, &mut cell).at(&layout.headers[column].text)?;
            }
            cells.push_field(&cell);
            at_most(limits::LINE_BYTES, cells.as_slice().len(), "bytes in the mapped fields")?;
        }
        let row = Row { cells: &cells, layout, mapping: self.mapping };
        if id.is_none() || self.mapping.columns.contains_key(&Field::Id) {
            *id = row.id();
        }
        row.entry(auditor.rules(), &mut self.amounts)
    }

    /// The round's own fields, those of its `paid`, and the mapped paths, with what each holds.
    fn columns<'j>(&self, round: &'j Json<'j>) -> Result<(StringRecord, Vec<Vec<&'j Json<'j>>>)> {
        let Json::Object(fields) = round else { return Err(unreadable("a round is an object")) };
        let (mut names, mut values) = (StringRecord::new(), Vec::new());
        for (name, value) in fields {
            match value {
                Json::Object(paid) if name == "paid" => paid.iter().for_each(|(name, value)| {
                    names.push_field(&format!("paid.{name}"));
                    values.push(vec![value]);
                }),
                _ => {
                    names.push_field(name);
                    values.push(vec![value]);
                }
            }
            at_most(limits::COLUMNS, names.len(), "fields")?;
        }
        for (&path, steps) in &self.paths {
            let is_stem =
                |name: &str| name.strip_prefix(path).is_some_and(|n| n.parse::<u8>().is_ok());
            if !names.iter().any(|name| name == path || is_stem(name)) {
                let mut found = Vec::new();
                follow(round, steps, &mut found);
                names.push_field(path);
                values.push(found);
            }
        }
        Ok((names, values))
    }

    /// Writes values as a cell would hold them, one for each hand.
    fn write_all(&self, values: &[&Json<'_>], cell: &mut String) -> Result<()> {
        for (place, value) in values.iter().enumerate() {
            cell.push_str(if place == 0 { "" } else { "|" });
            self.write(value, cell)?;
        }
        Ok(())
    }

    fn write(&self, value: &Json<'_>, cell: &mut String) -> Result<()> {
        match value {
            Json::Null => {}
            Json::Bool(flag) => cell.push_str(if *flag { "true" } else { "false" }),
            Json::Number(text) | Json::Text(text) => cell.push_str(text),
            Json::Object(_) => _ = write!(cell, "{}", card_from(value, self.mapping.card_numbers)?),
            Json::List(items) => {
                cell.push('[');
                for (place, item) in items.iter().enumerate() {
                    cell.push_str(if place == 0 { "" } else { "," });
                    self.write(item, cell).at(place)?;
                }
                cell.push(']');
            }
        }
        Ok(())
    }
}

/// Gathers what a path leads to: one value, or with `*` one for each item of an array.
fn follow<'j>(json: &'j Json<'j>, path: &[&str], found: &mut Vec<&'j Json<'j>>) {
    let next = match (path, json) {
        ([], _) => return found.push(json),
        (["*", rest @ ..], Json::List(items)) => {
            // One hand too many is enough to refuse.
            let room = (crate::limits::HANDS + 1).saturating_sub(found.len());
            return items.iter().take(room).for_each(|item| follow(item, rest, found));
        }
        ([index, ..], Json::List(items)) => index.parse().ok().and_then(|at: usize| items.get(at)),
        ([name, ..], _) => json.get(name),
    };
    match next {
        Some(next) => follow(next, &path[1..], found),
        None => found.push(&Json::Null),
    }
}
