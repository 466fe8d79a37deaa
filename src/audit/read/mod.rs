//! Finding the rounds in a log. Its format is told from its first bytes, never from its name.

mod actions;
mod amount;
mod archive;
mod cells;
mod delimited;
mod flat;
mod header;
mod json;
mod lines;
mod native;
mod plain;
mod row;
mod spellings;
mod table;
mod workbook;

use std::io::{self, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

#[cfg(feature = "cli")]
pub(super) use self::native::read_reply;
use super::entry::Place;
use super::{Audit, Auditor};
use crate::problem::{Code, Problem, Result};

/// Enough to tell any format, past a title or blank lines.
const HEAD_BYTES: u64 = 4096;
const BUFFER_BYTES: usize = 64 << 10;
const GZIP: &[u8] = b"\x1f\x8b";
const ZIP: &[u8] = b"PK\x03\x04";
/// What other containers start with.
const UNREAD_FORMATS: [(&[u8], &str); 7] = [
    (b"\xd0\xcf\x11\xe0", "an .xls workbook, or one with a password"),
    (GZIP, "gzipped twice"),
    (b"\x28\xb5\x2f\xfd", "packed with zstd"),
    (b"\xfd7zXZ", "packed with xz"),
    (b"BZh9", "packed with bzip2"),
    (b"PAR1", "a Parquet file"),
    (b"%PDF", "a PDF"),
];

/// Hands each round of a log to the auditor.
pub(super) fn read_log(log: impl Read, audit: &Audit<'_>, auditor: &mut Auditor) -> Result<()> {
    let (head, log) = peek(log)?;
    if head.starts_with(GZIP) {
        let limit = audit.bounds.text;
        let mut unpacked = Capped { inner: MultiGzDecoder::new(log), left: limit, limit };
        return read_unpacked(&mut unpacked, audit, auditor);
    }
    read_unpacked(&mut { log }, audit, auditor)
}

fn read_unpacked(log: &mut dyn Read, audit: &Audit<'_>, auditor: &mut Auditor) -> Result<()> {
    let (head, mut log) = peek(log)?;
    if head.starts_with(ZIP) {
        return workbook::read(&mut log, audit, auditor);
    }
    if let Some((_, what)) = UNREAD_FORMATS.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Err(unreadable(format!("the log is {what}; give CSV, JSON or .xlsx")));
    }
    // A byte order mark overrides the guess.
    let encoding = match head[..] {
        [0, 1..=255, ..] => Some(encoding_rs::UTF_16BE),
        [1..=255, 0, ..] => Some(encoding_rs::UTF_16LE),
        _ => None,
    };
    let mut decoder = DecodeReaderBytesBuilder::new();
    let (head, mut text) =
        peek(decoder.encoding(encoding).utf8_passthru(true).strip_bom(true).build(log))?;
    let mut text = BufReader::with_capacity(BUFFER_BYTES, &mut text as &mut dyn Read);
    match json::Framing::of(&head) {
        Some(framing) => json::read(&mut text, framing, audit, auditor),
        None => delimited::read(&mut text, audit, auditor),
    }
}

/// The first bytes, and a reader that still starts with them.
fn peek(mut source: impl Read) -> Result<(Vec<u8>, impl Read)> {
    let mut head = Vec::new();
    source.by_ref().take(HEAD_BYTES).read_to_end(&mut head).map_err(broken)?;
    Ok((head.clone(), Cursor::new(head).chain(source)))
}

/// Fails, rather than ends, past a limit.
struct Capped<R> {
    inner: R,
    left: u64,
    limit: u64,
}

impl<R: Read> Read for Capped<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        let left = self.left.checked_sub(count as u64);
        self.left = left.ok_or_else(|| io::Error::other(too_large("unpacked log", self.limit)))?;
        Ok(count)
    }
}

fn unreadable(detail: impl Into<String>) -> Problem {
    Code::InvalidField.because(detail)
}

fn too_large(what: &str, limit: u64) -> Problem {
    Code::TooLarge.because(format!("the {what} is too large: the limit is {limit} bytes"))
}

fn broken(error: io::Error) -> Problem {
    error.downcast().unwrap_or_else(|error| unreadable(format!("the log breaks off: {error}")))
}

/// Ends a log that cannot be read on. What came before it still counts, unless a limit is passed.
fn break_off(line: u64, problem: Problem, auditor: &mut Auditor) -> Result<()> {
    if problem.code() == Code::TooLarge {
        return Err(on_line(line, &problem));
    }
    auditor.check(&Place::line(line), Err(problem));
    Ok(())
}

fn on_line(line: u64, problem: &Problem) -> Problem {
    problem.code().because(format!("line {line}: {}", problem.detail()))
}
