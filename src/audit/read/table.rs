//! A table's rows, from a text file or a sheet: the search for the header, then the rounds.

use csv::StringRecord;

use super::amount::{Amounts, Habit};
use super::cells::bare;
use super::header::{Layout, Miss};
use super::lines::is_comment;
use super::row::Row;
use super::{on_line, unreadable};
use crate::audit::entry::Place;
use crate::audit::{Auditor, Field, Mapping, limits};
use crate::problem::{Problem, Result};

/// Looks past a title for the header, and remembers the nearest miss.
#[derive(Default)]
pub(super) struct HeaderSearch {
    rows: usize,
    nearest: Option<((usize, usize), Problem)>,
}

impl HeaderSearch {
    pub(super) fn consider(
        &mut self,
        line: u64,
        row: &StringRecord,
        mapping: &Mapping,
    ) -> Option<Layout> {
        let Miss { named, problem } = match Layout::of(row.iter(), mapping) {
            Ok(layout) => return Some(layout),
            Err(miss) => miss,
        };
        let likeness =
            (named, row.iter().filter(|cell| cell.contains(char::is_alphabetic)).count());
        if self.nearest.as_ref().is_none_or(|(best, _)| likeness > *best) {
            self.nearest = Some((likeness, on_line(line, &problem)));
        }
        None
    }

    /// Counts a row that was not the header, and says whether to look on.
    pub(super) fn goes_on(&mut self) -> bool {
        self.rows += 1;
        self.rows <= limits::TITLE_ROWS
    }

    pub(super) fn start_over(&mut self) {
        self.rows = 0;
    }

    pub(super) fn failure(self) -> Problem {
        self.nearest.map_or_else(|| unreadable("the log is empty"), |(_, problem)| problem)
    }
}

pub(super) fn is_empty(row: &StringRecord) -> bool {
    row.iter().all(|cell| cell.trim().is_empty())
}

/// The rows under a header.
pub(super) struct Table<'a> {
    layout: Layout,
    mapping: &'a Mapping,
    amounts: Amounts,
}

impl<'a> Table<'a> {
    pub(super) fn new(
        layout: Layout,
        mapping: &'a Mapping,
        habit: Habit,
        auditor: &mut Auditor,
    ) -> Self {
        layout.unread().for_each(|name| auditor.ignore(name));
        Self { layout, mapping, amounts: Amounts::new(mapping, habit) }
    }

    /// Learns the decimal mark from a row ahead of its turn.
    pub(super) fn preview(&mut self, cells: &StringRecord) {
        let row = Row { cells, layout: &self.layout, mapping: self.mapping };
        for field in [Field::Bet, Field::Net, Field::Returned] {
            self.amounts.learn(row.text(field));
        }
    }

    pub(super) fn read(&mut self, line: u64, cells: &StringRecord, auditor: &mut Auditor) {
        if is_empty(cells) {
            return auditor.charge(1);
        }
        let row = Row { cells, layout: &self.layout, mapping: self.mapping };
        let entry =
            self.check_width(cells).and_then(|()| row.entry(auditor.rules(), &mut self.amounts));
        match entry {
            Err(_) if self.is_aside(&row) => auditor.pass_over(line),
            entry => auditor.check(&Place { line, id: row.id() }, entry),
        }
    }

    /// Cells past the last header mean that the others may have shifted.
    fn check_width(&self, cells: &StringRecord) -> Result<()> {
        let width = self.layout.headers.len();
        if cells.len() <= width || cells.iter().skip(width).all(|cell| bare(cell).is_empty()) {
            return Ok(());
        }
        Err(unreadable(format!(
            "the row has {} cells but the header has {width}; a cell that holds the separator \
             needs quotes",
            cells.len()
        )))
    }

    /// Whether a row is the header again, a comment or a total.
    fn is_aside(&self, row: &Row<'_>) -> bool {
        let is_header = |field| {
            let header = &self.layout.headers[self.layout.columns(field)[0]];
            row.text(field).eq_ignore_ascii_case(&header.text)
        };
        let first = row.cells.iter().map(bare).find(|cell| !cell.is_empty()).unwrap_or("");
        let is_total = ["total", "subtotal", "grand total", "sum"].iter().any(|word| {
            first.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        });
        let cards = [Field::Player, Field::Dealer];
        let has_no_cards = cards.iter().all(|&field| ["", first].contains(&row.text(field)));
        cards.into_iter().all(is_header)
            || (has_no_cards && (is_total || is_comment(first.as_bytes())))
    }
}
