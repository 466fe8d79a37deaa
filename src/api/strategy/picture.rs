//! A chart as SVG and as HTML. Every cell carries its code, so colour is only an aid.

use maud::{Markup, html};

use super::tables::{ChartCode, ChartTable};
use crate::cards::Value;
use crate::html::document;
use crate::rules::Action;
use crate::solver::Cell;

const TITLE: &str = "Blackjack strategy";
const INK: &str = "#17212b";
const FAINT: &str = "#55616e";

/// The fill and the text colour. The fills differ in lightness too, for printing in grey.
fn colours(cell: Option<Cell>) -> (&'static str, &'static str) {
    match cell.map_or(Action::Hit, |cell| cell.actions()[0]) {
        Action::Stand => ("#ffd966", INK),
        Action::Double => ("#6cb8ec", INK),
        Action::Split => ("#12795a", "#ffffff"),
        Action::Surrender | Action::Rescue => ("#5b2340", "#ffffff"),
        _ => ("#f1f3f5", INK),
    }
}

pub(super) fn html(notes: &[String], tables: &[ChartTable], legend: &[ChartCode]) -> String {
    let is_long = tables.len() > 3 || columns(tables) > Value::COUNT;
    let fill = |cell: Cell| {
        let (fill, ink) = colours(Some(cell));
        format!(".{cell}{{background:{fill};color:{ink}}}")
    };
    // Only the tables after a double, which make a chart long, say to rescue.
    let cells =
        Cell::ALL.into_iter().filter(|cell| is_long || !cell.actions().contains(&Action::Rescue));
    let mut styles: String = cells.map(fill).collect();
    styles += if is_long { include_str!("long.css") } else { "" };
    let body = html! {
        h1 { (TITLE) }
        p { (notes.join(" ")) }
        main {
            @for table in tables { (html_table(table)) }
            ul { @for code in legend { li { b class=[code.cell] { (code.code) } (code.meaning) } } }
        }
    };
    document(TITLE, &[include_str!("chart.css"), &styles], body)
}

fn columns(tables: &[ChartTable]) -> usize {
    tables.iter().map(|table| table.columns.len()).max().unwrap_or(0)
}

fn html_table(table: &ChartTable) -> Markup {
    html! {
        table class=(table.name) {
            caption { (table.title) " " small { "by " (table.columns_are) } }
            tr { td {} @for column in &table.columns { th scope="col" { (column) } } }
            @for row in &table.rows {
                tr {
                    th scope="row" { (row.hand) }
                    @for cell in &row.cells {
                        td class=[cell.cell] title=[cell.cell.map(Cell::meaning)] { (cell.code) }
                    }
                }
            }
        }
    }
}

const MARGIN: usize = 28;
const LABEL: usize = 48;
const WIDE: usize = 38;
const TALL: usize = 27;
const LINE: usize = 20;
/// Characters of a note that fit across the picture in a wide sans-serif font.
const NOTE_COLUMNS: usize = 112;

/// Where things go in a picture. Each table of hard totals begins a band on the left, and the
/// others are stacked on its right.
struct Page {
    table_width: usize,
    /// The left and top of each table.
    corners: Vec<(usize, usize)>,
    /// Where each side ends.
    bottoms: [usize; 2],
}

impl Page {
    fn new(tables: &[ChartTable], top: usize) -> Self {
        let table_width = LABEL + columns(tables).max(Value::COUNT) * WIDE;
        let mut bottoms = [top; 2];
        let corners = tables.iter().map(|table| {
            let side = usize::from(!table.name.ends_with("hard"));
            if side == 0 {
                bottoms = [bottoms[0].max(bottoms[1]); 2];
            }
            let corner = (MARGIN + side * (MARGIN + table_width), bottoms[side]);
            bottoms[side] += (table.rows.len() + 2) * TALL + LINE / 2;
            corner
        });
        Self { table_width, corners: corners.collect(), bottoms }
    }
}

pub(super) fn svg(notes: &[String], tables: &[ChartTable], legend: &[ChartCode]) -> String {
    let notes: Vec<String> = notes.iter().flat_map(|note| wrapped(note)).collect();
    let Page { table_width, corners, bottoms } = Page::new(tables, 3 * MARGIN + notes.len() * LINE);
    // Plain codes fit two to a line under the hard totals. Others take a line each, under it all.
    let is_plain =
        legend.iter().all(|code| code.cell.is_some_and(|cell| cell.meaning() == code.meaning));
    let (across, legend_top) =
        if is_plain { (2, bottoms[0]) } else { (1, bottoms[0].max(bottoms[1])) };
    let width = 3 * MARGIN + 2 * table_width;
    let height =
        bottoms[1].max(legend_top + LINE / 2 + legend.len().div_ceil(across) * TALL) + LINE / 2;
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) }
            role="img" font-family="Helvetica, Arial, sans-serif" font-size="14" fill=(INK) {
            title { (TITLE) }
            rect width="100%" height="100%" fill="#ffffff" {}
            text x=(MARGIN) y=(MARGIN + LINE) font-size="26" font-weight="bold" { (TITLE) }
            @for (line, note) in notes.iter().enumerate() {
                text x=(MARGIN) y=(2 * MARGIN + (line + 1) * LINE) fill=(FAINT) { (note) }
            }
            @for (table, (left, top)) in tables.iter().zip(corners) { (svg_table(table, table_width, left, top)) }
            @for (place, code) in legend.iter().enumerate() {
                @let (x, y) = (MARGIN + place % across * (table_width / 2), legend_top + LINE / 2 + place / across * TALL);
                (svg_cell(&code.code, code.cell, x, y))
                text x=(x + WIDE + 6) y=(y + 18) font-size="13" { (code.meaning) }
            }
        }
    };
    picture.into_string()
}

fn svg_table(table: &ChartTable, width: usize, left: usize, top: usize) -> Markup {
    html! {
        text x=(left) y=(top + 18) font-size="16" font-weight="bold" { (table.title) }
        text x=(left + width) y=(top + 18) font-size="12" text-anchor="end" fill=(FAINT) { (table.columns_are) }
        g font-weight="bold" text-anchor="middle" {
            @for (column, heading) in table.columns.iter().enumerate() {
                text x=(left + LABEL + column * WIDE + WIDE / 2) y=(top + TALL + 18) { (heading) }
            }
        }
        @for (line, row) in table.rows.iter().enumerate() {
            @let y = top + (line + 2) * TALL;
            text x=(left + LABEL - 8) y=(y + 18) font-weight="bold" text-anchor="end" { (row.hand) }
            @for (column, cell) in row.cells.iter().enumerate().filter(|(_, cell)| !cell.code.is_empty()) {
                (svg_cell(&cell.code, cell.cell, left + LABEL + column * WIDE, y))
            }
        }
    }
}

fn svg_cell(code: &str, cell: Option<Cell>, x: usize, y: usize) -> Markup {
    let (fill, ink) = colours(cell);
    html! {
        rect x=(x + 1) y=(y + 1) width=(WIDE - 2) height=(TALL - 2) rx="3" fill=(fill) {}
        text x=(x + WIDE / 2) y=(y + 18) text-anchor="middle" fill=(ink) font-size=[(code.len() > 4).then_some(11)] { (code) }
    }
}

/// SVG text does not wrap by itself.
fn wrapped(note: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in note.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < NOTE_COLUMNS) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}
