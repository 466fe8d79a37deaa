//! An .xlsx workbook, read a row at a time.

use std::io::{Cursor, Read};
use std::ops::ControlFlow;

use calamine::{DataRef, Reader, Xlsx};
use csv::StringRecord;

use super::amount::Habit;
use super::archive::{cells_only, damaged};
use super::header::Layout;
use super::table::{HeaderSearch, Table, is_empty};
use super::{too_large, unreadable};
use crate::audit::{Audit, Auditor, Bounds, limits};
use crate::problem::{Result, at_most, quoted, unknown_name};

type Workbook = Xlsx<Cursor<Vec<u8>>>;

pub(super) fn read(source: &mut dyn Read, audit: &Audit<'_>, auditor: &mut Auditor) -> Result<()> {
    let mut workbook = Xlsx::new(cells_only(source, audit.bounds)?).map_err(damaged)?;
    let mut budget = audit.bounds.text;
    let (sheet, header_line, layout) = find_log(&mut workbook, audit, &mut budget)?;
    let mut table = Table::new(layout, audit.mapping, Habit::Tabs, auditor);
    for_each_row(&mut workbook, &sheet, &mut budget, &mut |line, row| {
        if line > header_line {
            table.read(line, row, auditor);
        }
        ControlFlow::Continue(())
    })
}

/// The one sheet that has a log's header, with that header's row.
fn find_log(
    workbook: &mut Workbook,
    audit: &Audit<'_>,
    budget: &mut u64,
) -> Result<(String, u64, Layout)> {
    let is_grid = |sheet: &&calamine::Sheet| sheet.typ == calamine::SheetType::WorkSheet;
    let sheets = workbook.sheets_metadata().iter().filter(is_grid);
    let mut sheets: Vec<String> = sheets.map(|sheet| sheet.name.clone()).collect();
    at_most(limits::SHEETS, sheets.len(), "sheets")?;
    if let Some(wanted) = &audit.mapping.sheet {
        let Some(found) = sheets.iter().find(|name| name.eq_ignore_ascii_case(wanted)) else {
            let names: Vec<String> = sheets.iter().map(|name| quoted(name)).collect();
            let names: Vec<&str> = names.iter().map(|name| name.trim_matches('`')).collect();
            return Err(unreadable(unknown_name("sheet", wanted, &names)));
        };
        sheets = vec![found.clone()];
    }
    let (mut search, mut log) = (HeaderSearch::default(), None::<(String, u64, Layout)>);
    for sheet in sheets {
        let mut header = None;
        search.start_over();
        for_each_row(workbook, &sheet, budget, &mut |line, row| {
            header = search.consider(line, row, audit.mapping).map(|layout| (line, layout));
            let goes_on = header.is_none() && search.goes_on();
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        match (header, &log) {
            (Some(_), Some((first, ..))) => {
                return Err(unreadable(format!(
                    "the sheets {} and {} both hold rounds; choose one with --sheet NAME (in a \
                     query, sheet=NAME)",
                    quoted(first),
                    quoted(&sheet)
                )));
            }
            (Some((line, layout)), None) => log = Some((sheet, line, layout)),
            (None, _) => {}
        }
    }
    log.ok_or_else(|| search.failure())
}

/// Visits the rows that are not empty. `budget` bounds the text, since many cells can share one
/// long string.
fn for_each_row(
    workbook: &mut Workbook,
    sheet: &str,
    budget: &mut u64,
    visit: &mut dyn FnMut(u64, &StringRecord) -> ControlFlow<()>,
) -> Result<()> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let (mut row, mut line) = (StringRecord::new(), 0);
    loop {
        let cell = cells.next_cell().map_err(damaged)?;
        let next_line = cell.as_ref().map(|cell| u64::from(cell.get_position().0) + 1);
        if next_line != Some(line) {
            if !is_empty(&row) && visit(line, &row).is_break() {
                return Ok(());
            }
            row.clear();
        }
        let Some((cell, next_line)) = cell.zip(next_line) else { return Ok(()) };
        line = next_line;
        let (column, number) = (cell.get_position().1 as usize, text_of_number(cell.get_value()));
        let text = match cell.get_value() {
            DataRef::Empty => continue,
            DataRef::SharedString(text) => text,
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
                &**text
            }
            _ => &number,
        };
        at_most(limits::COLUMNS, column + 1, "columns")?;
        if column < row.len() {
            return Err(damaged(format_args!("the cells of row {line} are out of order")));
        }
        if row.as_slice().len() + text.len() > limits::LINE_BYTES {
            return Err(too_large(&format!("text of row {line}"), limits::LINE_BYTES as u64));
        }
        let rest = budget.checked_sub((text.len() + column - row.len()) as u64);
        *budget = rest.ok_or_else(|| too_large("text of the sheet", Bounds::SHARED.text))?;
        (row.len()..column).for_each(|_| row.push_field(""));
        row.push_field(text);
    }
}

fn text_of_number(value: &DataRef<'_>) -> String {
    match value {
        DataRef::Int(number) => number.to_string(),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(date) => date.to_string(),
        DataRef::Float(number) => {
            // The shortest digits that give this float are the ones that were typed.
            let digits = number.to_string();
            // A fourth decimal keeps 1.125 from looking like thousands.
            let has_three = digits.split_once('.').is_some_and(|(_, places)| places.len() == 3);
            if has_three { digits + "0" } else { digits }
        }
        _ => String::new(),
    }
}
