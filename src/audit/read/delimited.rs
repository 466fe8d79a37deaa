//! CSV and TSV. Rows are parsed a line at a time, so that a stray quote cannot swallow the rest.

use std::collections::VecDeque;
use std::io::{BufRead, Cursor, SeekFrom};

use csv::{Position, ReaderBuilder, StringRecord};

use super::amount::Habit;
use super::lines::{Lines, is_blank};
use super::table::{HeaderSearch, Table, is_empty};
use super::{break_off, on_line, unreadable};
use crate::audit::entry::Place;
use crate::audit::{Audit, Auditor, limits};
use crate::input::decode_text;
use crate::problem::Result;

const SEPARATORS: [(u8, Habit); 4] =
    [(b',', Habit::Commas), (b';', Habit::Semicolons), (b'\t', Habit::Tabs), (b'|', Habit::Tabs)];
/// Lines that one quoted cell may run over.
const CELL_LINES: usize = 20;
/// Lines that are looked through first for the decimal mark.
const PREVIEW_LINES: usize = 500;

pub(super) fn read(
    source: &mut dyn BufRead,
    audit: &Audit<'_>,
    auditor: &mut Auditor,
) -> Result<()> {
    let mut lines = Lookahead::new(source);
    let (mut line, mut row) = (Vec::new(), StringRecord::new());
    let mut search = HeaderSearch::default();
    let mut parsers = SEPARATORS.map(|(separator, habit)| (Parser::new(separator), habit));
    let (parser, mut table) = 'search: loop {
        match lines.next(&mut line) {
            Ok(true) if is_blank(&line) || line.iter().all(|byte| b",;\t\"".contains(byte)) => {
                continue;
            }
            Ok(true) if search.goes_on() => {}
            Ok(_) => return Err(search.failure()),
            Err(problem) => return Err(on_line(lines.number, &problem)),
        }
        for (parser, habit) in &mut parsers {
            if let Some(extra) = parser.parse_on(&line, &mut lines, &mut row)
                && !is_empty(&row)
                && let Some(layout) = search.consider(lines.number, &row, audit.mapping)
            {
                lines.skip(extra);
                break 'search (parser, Table::new(layout, audit.mapping, *habit, auditor));
            }
        }
    };
    for ahead in 0..PREVIEW_LINES {
        if lines.peek(ahead).is_some_and(|line| parser.parse(line, &mut row)) {
            table.preview(&row);
        }
    }
    loop {
        auditor.check_work(audit.bounds.work).map_err(|problem| on_line(lines.number, &problem))?;
        match lines.next(&mut line) {
            Ok(true) if is_blank(&line) => continue,
            Ok(true) => {}
            Ok(false) => return Ok(()),
            Err(problem) => return break_off(lines.number, problem, auditor),
        }
        match parser.parse_on(&line, &mut lines, &mut row) {
            Some(extra) => {
                table.read(lines.number, &row, auditor);
                lines.skip(extra);
            }
            None => {
                let problem = unreadable("a quote is opened and not closed");
                auditor.check(&Place::line(lines.number), Err(problem));
            }
        }
    }
}

/// Lines, with a bounded view of those to come.
struct Lookahead<'a> {
    lines: Lines<'a>,
    /// Of the line last taken.
    number: u64,
    waiting: VecDeque<Vec<u8>>,
    waiting_bytes: usize,
    /// What follows the waiting lines, if that is not a line.
    end: Option<Result<bool>>,
}

impl<'a> Lookahead<'a> {
    fn new(source: &'a mut dyn BufRead) -> Self {
        let lines = Lines::new(source);
        Self { lines, number: 0, waiting: VecDeque::new(), waiting_bytes: 0, end: None }
    }

    fn next(&mut self, line: &mut Vec<u8>) -> Result<bool> {
        self.number += 1;
        let Some(waiting) = self.waiting.pop_front() else {
            return self.end.take().unwrap_or_else(|| self.lines.read(line));
        };
        self.waiting_bytes -= waiting.len();
        *line = waiting;
        Ok(true)
    }

    fn peek(&mut self, ahead: usize) -> Option<&[u8]> {
        while self.waiting.len() <= ahead
            && self.end.is_none()
            && self.waiting_bytes < limits::LINE_BYTES
        {
            let mut line = Vec::new();
            match self.lines.read(&mut line) {
                Ok(true) => {
                    self.waiting_bytes += line.len();
                    self.waiting.push_back(line);
                }
                end => self.end = Some(end),
            }
        }
        self.waiting.get(ahead).map(Vec::as_slice)
    }

    /// Passes over lines that have been peeked at.
    fn skip(&mut self, count: usize) {
        for line in self.waiting.drain(..count) {
            self.waiting_bytes -= line.len();
            self.number += 1;
        }
    }
}

struct Parser {
    reader: csv::Reader<Cursor<Vec<u8>>>,
    separator: u8,
}

impl Parser {
    fn new(separator: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true);
        Self { reader: builder.from_reader(Cursor::default()), separator }
    }

    /// Parses a row that may run on over the next lines, and says how many of those it took.
    fn parse_on(
        &mut self,
        line: &[u8],
        lines: &mut Lookahead<'_>,
        row: &mut StringRecord,
    ) -> Option<usize> {
        if self.parse(line, row) {
            return Some(0);
        }
        let mut joined = line.to_vec();
        for ahead in 0..CELL_LINES {
            let next = lines.peek(ahead)?;
            joined.push(b'\n');
            joined.extend_from_slice(next);
            let quotes = memchr::memchr_iter(b'"', next).count();
            // The quote that closes a cell is followed by the next cell or the end of the line.
            let after = next.splitn(2, |&byte| byte == b'"').nth(1).and_then(<[u8]>::first);
            let closes = after.is_none_or(|&byte| byte == self.separator || byte == b'"');
            match quotes % 2 {
                1 if closes && self.parse(&joined, row) => return Some(ahead + 1),
                _ if quotes > 0 && !closes => return None,
                _ => {}
            }
        }
        None
    }

    /// False if a quote is still open at the end.
    fn parse(&mut self, line: &[u8], row: &mut StringRecord) -> bool {
        let input = self.reader.get_mut().get_mut();
        input.clear();
        match str::from_utf8(line) {
            Ok(_) => input.extend_from_slice(line),
            Err(_) => input.extend_from_slice(decode_text(line).as_bytes()),
        }
        if memchr::memmem::find(input, &[self.separator, b' ', b'"']).is_some() {
            close_up_quotes(input, self.separator);
        }
        // An open quote takes this into its cell.
        input.push(b'\r');
        self.reader.seek_raw(SeekFrom::Start(0), Position::new()).is_ok()
            && self.reader.read_record(row).is_ok()
            && !row.as_slice().ends_with('\r')
    }
}

/// Removes the spaces in `a, "b, c"`, where the quote would otherwise be read as text.
fn close_up_quotes(line: &mut Vec<u8>, separator: u8) {
    let (mut in_quotes, mut cell_is_empty) = (false, true);
    line.retain(|&byte| {
        let is_padding = byte == b' ' && cell_is_empty;
        in_quotes ^= byte == b'"';
        cell_is_empty = is_padding || (byte == separator && !in_quotes);
        !is_padding
    });
}
