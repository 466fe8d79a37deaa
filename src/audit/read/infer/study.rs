//! A mapping as it is being worked out, with what was assumed and what is left open.

use super::survey::{Column, Survey};
use super::trial::Trial;
use crate::audit::read::layout::{Draft, HAND_JOINS, Layout};
use crate::audit::read::trouble::unreadable;
use crate::audit::{Audit, Field, Mapping, limits};
use crate::problem::{Result, quoted};
use crate::sorting::Arrange;

/// Rows on which each of many readings is first tried.
const QUICK_ROWS: usize = 250;

pub(in crate::audit::read) struct Inferred {
    pub mapping: Mapping,
    pub assumptions: Vec<String>,
}

pub(super) struct Study<'a> {
    pub survey: &'a Survey,
    pub audit: &'a Audit<'a>,
    pub mapping: Mapping,
    /// What the tester and the names alone make of the columns.
    pub named: Layout,
    /// The fields that the names left in doubt.
    pub doubts: Vec<Field>,
    pub assumptions: Vec<String>,
    pub questions: Vec<String>,
}

/// The part of a study that does not depend on a log being a table.
pub(super) struct Notes<'a> {
    pub mapping: &'a mut Mapping,
    pub assumptions: &'a mut Vec<String>,
    pub questions: &'a mut Vec<String>,
}

impl<'a> Notes<'a> {
    pub(super) fn new(
        mapping: &'a mut Mapping,
        assumptions: &'a mut Vec<String>,
        questions: &'a mut Vec<String>,
    ) -> Self {
        Self { mapping, assumptions, questions }
    }
}

/// Some columns that may hold a field between them.
#[derive(Clone)]
pub(super) struct Candidate<'a> {
    /// As a mapping names them.
    pub name: String,
    pub first: &'a Column,
}

impl<'a> Study<'a> {
    pub(super) fn new(survey: &'a Survey, audit: &'a Audit<'a>) -> Result<Self> {
        let mut mapping = Mapping { seats: survey.seats.clone(), ..audit.mapping.clone() };
        let Draft { layout: named, mistake, doubts } = Draft::of(survey.names(), &mapping);
        mistake.map_or(Ok(()), Err)?;
        mapping.stake = named.stake;
        let doubts: Vec<Field> = doubts.into_iter().map(|(field, _)| field).collect();
        let is_plain = |field: &&Field| !doubts.contains(field) && !survey.is_empty();
        for &field in named.fields.iter().filter(is_plain) {
            mapping.columns.entry(field).or_insert_with(|| named.name(field));
        }
        Ok(Self { survey, audit, mapping, named, doubts, assumptions: vec![], questions: vec![] })
    }

    pub(super) fn notes(&mut self) -> Notes<'_> {
        Notes::new(&mut self.mapping, &mut self.assumptions, &mut self.questions)
    }

    pub(super) fn is_given(&self, field: Field) -> bool {
        self.audit.mapping.columns.contains_key(&field)
    }

    pub(super) fn has(&self, field: Field) -> bool {
        self.mapping.column(field).is_some()
    }

    /// The place of a field's first column.
    pub(super) fn place(&self, field: Field) -> Option<usize> {
        let name = self.mapping.column(field)?;
        let first = name.split([',', HAND_JOINS[0], HAND_JOINS[1]]).next();
        let mut columns = self.survey.columns.iter();
        let found = columns.position(|column| column.name == name || Some(&*column.name) == first);
        found.or_else(|| self.named.columns(field).first().copied())
    }

    pub(super) fn column(&self, field: Field) -> Option<&'a Column> {
        self.place(field).map(|place| &self.survey.columns[place])
    }

    /// The columns that hold something and that no field has.
    pub(super) fn free(&self) -> Vec<&'a Column> {
        let layout = Draft::of(self.survey.names(), &self.without_guesses()).layout;
        let is_taken = |place| {
            layout.fields.iter().any(|&f| f != Field::GROUP && layout.columns(f).contains(&place))
        };
        let columns = self.survey.columns.iter().enumerate().take(limits::PATHS);
        let is_alone =
            |own: &Column| self.survey.names().filter(|&name| name == own.name).count() == 1;
        let is_nameable = |own: &Column| {
            !own.name.is_empty() && (!self.survey.is_json() || !own.name.contains([',', '|']))
        };
        let free = columns.filter(|&(place, column)| column.filled > 0 && !is_taken(place));
        free.map(|(_, column)| column)
            .filter(|column| is_nameable(column) && is_alone(column))
            .collect()
    }

    /// The mapping, with every field that it does not name said to be absent.
    fn without_guesses(&self) -> Mapping {
        let mut mapping = self.mapping.clone();
        Field::all().for_each(|field| _ = mapping.columns.entry(field).or_default());
        mapping
    }

    /// Each free column that passes a test; and before them, each set that differs only by hand.
    pub(super) fn candidates(&self, test: impl Fn(&Column) -> bool) -> Vec<Candidate<'a>> {
        let mut columns = self.free();
        columns.retain(|column| test(column));
        Self::alone_and_in_sets(&columns)
    }

    fn alone_and_in_sets(columns: &[&'a Column]) -> Vec<Candidate<'a>> {
        let mut sets = Vec::<Candidate<'a>>::new();
        for column in columns {
            let mut alike: Vec<_> = columns.iter().filter(|c| c.stem == column.stem).collect();
            // The hand that is always played comes first.
            alike.arrange_by_key(|other| std::cmp::Reverse(other.filled));
            if alike.len() > 1 && alike[0].name == column.name {
                let names: Vec<&str> = alike.iter().map(|other| &*other.name).collect();
                sets.push(Candidate { name: names.join("|"), first: column });
            }
        }
        sets.extend(columns.iter().map(|&first| Candidate { name: first.name.clone(), first }));
        sets
    }

    /// Gives a field its columns, and says so unless their name does.
    pub(super) fn assume(&mut self, field: Field, name: &str) {
        let is_plain = self.named.name(field) == name && !self.doubts.contains(&field);
        if !name.is_empty() && !is_plain && name != field.name() {
            self.assumptions.push(format!("{} is {}", shown(name), field.meaning()));
        }
        self.mapping.columns.insert(field, name.to_owned());
    }

    /// The mapping with some fields changed, and nothing left to names.
    pub(super) fn with(&self, changes: &[(Field, &str)]) -> Mapping {
        let mut mapping = self.without_guesses();
        mapping.columns.extend(changes.iter().map(|&(field, name)| (field, name.to_owned())));
        mapping
    }

    pub(super) fn quick_trial(&self, mapping: &Mapping) -> Trial {
        self.survey.read_first(QUICK_ROWS, mapping, self.audit)
    }

    pub(super) fn trial(&self, mapping: &Mapping) -> Trial {
        self.survey.read(mapping, self.audit)
    }

    /// Shuts out each column whose name would put it to a use that the study did not.
    pub(super) fn pin(&mut self) {
        let Draft { layout, doubts, .. } = Draft::of(self.survey.names(), &self.mapping);
        let filled =
            |field| layout.columns(field).iter().any(|&c| self.survey.columns[c].filled > 0);
        for &field in &layout.fields {
            let is_doubted = doubts.iter().any(|(doubted, _)| *doubted == field);
            if !self.mapping.columns.contains_key(&field) && (is_doubted || filled(field)) {
                self.mapping.columns.insert(field, String::new());
            }
        }
    }

    pub(super) fn finish(self) -> Result<Inferred> {
        ask(self.questions)?;
        Ok(Inferred { mapping: self.mapping, assumptions: self.assumptions })
    }
}

/// Columns as a message names them.
pub(super) fn shown(name: &str) -> String {
    let parts: Vec<String> = name.split([',', '|', '+']).map(quoted).collect();
    parts.join(" with ")
}

/// Refuses a log with every open question at once.
pub(super) fn ask(questions: Vec<String>) -> Result<()> {
    let numbered = |(question, number): (&String, usize)| format!("({number}) {question}");
    match &questions[..] {
        [] => Ok(()),
        [only] => Err(unreadable(only)),
        _ => {
            let all: Vec<String> = questions.iter().zip(1..).map(numbered).collect();
            Err(unreadable(format!("{} things are open: {}", all.len(), all.join(". "))))
        }
    }
}
