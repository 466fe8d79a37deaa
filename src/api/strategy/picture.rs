//! A chart as SVG and as HTML. Every cell carries its code, so colour is only an aid.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Section, Strategy};
use crate::cards::Value;
use crate::rules::Action;
use crate::solver::Cell;

const TITLE: &str = "Blackjack strategy";
const INK: &str = "#17212b";
const FAINT: &str = "#55616e";

/// The fill and the text colour. The fills differ in lightness too, for printing in grey.
fn colours(cell: Cell) -> (&'static str, &'static str) {
    match cell.actions()[0] {
        Action::Stand => ("#ffd966", INK),
        Action::Double => ("#6cb8ec", INK),
        Action::Split => ("#12795a", "#ffffff"),
        Action::Surrender => ("#5b2340", "#ffffff"),
        _ => ("#f1f3f5", INK),
    }
}

pub(super) fn html(strategy: &Strategy) -> String {
    let fills = Cell::ALL
        .map(|cell| format!(".{cell}{{background:{};color:{}}}", colours(cell).0, colours(cell).1));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (TITLE) }
                style { (PreEscaped(include_str!("chart.css"))) (PreEscaped(fills.concat())) }
            }
            body {
                h1 { (TITLE) }
                p { (strategy.notes().join(" ")) }
                main {
                    @for section in strategy.sections() { (html_table(&section)) }
                    ul { @for cell in strategy.legend() { li { b class=(cell) { (cell) } (cell.meaning()) } } }
                }
            }
        }
    };
    page.into_string()
}

fn html_table(section: &Section) -> Markup {
    html! {
        table class=(section.field) {
            caption { (section.title) " " small { "by dealer's up-card" } }
            tr { td {} @for up in Value::PRINTED { th scope="col" { (up) } } }
            @for (row, cells) in &section.rows {
                tr {
                    th scope="row" { (row.label()) }
                    @for cell in cells { td class=(cell) title=(cell.meaning()) { (cell) } }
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
const TABLE_WIDTH: usize = LABEL + Value::COUNT * WIDE;
const WIDTH: usize = 3 * MARGIN + 2 * TABLE_WIDTH;
/// Characters of a note that fit across the picture in a wide sans-serif font.
const NOTE_COLUMNS: usize = 112;

pub(super) fn svg(strategy: &Strategy) -> String {
    let [hard, soft, pairs] = strategy.sections();
    let notes: Vec<String> = strategy.notes().iter().flat_map(|note| wrapped(note)).collect();
    let top = 3 * MARGIN + notes.len() * LINE;
    let below = |top: usize, section: &Section| top + (section.rows.len() + 2) * TALL + LINE / 2;
    let right = 2 * MARGIN + TABLE_WIDTH;
    let height = below(below(top, &soft), &pairs) + LINE / 2;
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(WIDTH) height=(height) viewBox={ "0 0 " (WIDTH) " " (height) }
            role="img" font-family="Helvetica, Arial, sans-serif" font-size="14" fill=(INK) {
            title { (TITLE) }
            rect width="100%" height="100%" fill="#ffffff" {}
            text x=(MARGIN) y=(MARGIN + LINE) font-size="26" font-weight="bold" { (TITLE) }
            @for (line, note) in notes.iter().enumerate() {
                text x=(MARGIN) y=(2 * MARGIN + (line + 1) * LINE) fill=(FAINT) { (note) }
            }
            (svg_table(&hard, MARGIN, top))
            (svg_table(&soft, right, top))
            (svg_table(&pairs, right, below(top, &soft)))
            @for (place, cell) in strategy.legend().into_iter().enumerate() {
                @let (x, y) = (MARGIN + place % 2 * (TABLE_WIDTH / 2), below(top, &hard) + LINE / 2 + place / 2 * TALL);
                (svg_cell(cell, x, y))
                text x=(x + WIDE + 6) y=(y + 18) font-size="13" { (cell.meaning()) }
            }
        }
    };
    picture.into_string()
}

fn svg_table(section: &Section, left: usize, top: usize) -> Markup {
    html! {
        text x=(left) y=(top + 18) font-size="16" font-weight="bold" { (section.title) }
        text x=(left + TABLE_WIDTH) y=(top + 18) font-size="12" text-anchor="end" fill=(FAINT) { "dealer's up-card" }
        g font-weight="bold" text-anchor="middle" {
            @for (column, up) in Value::PRINTED.iter().enumerate() {
                text x=(left + LABEL + column * WIDE + WIDE / 2) y=(top + TALL + 18) { (up) }
            }
        }
        @for (line, (row, cells)) in section.rows.iter().enumerate() {
            @let y = top + (line + 2) * TALL;
            text x=(left + LABEL - 8) y=(y + 18) font-weight="bold" text-anchor="end" { (row.label()) }
            @for (column, &cell) in cells.iter().enumerate() { (svg_cell(cell, left + LABEL + column * WIDE, y)) }
        }
    }
}

fn svg_cell(cell: Cell, x: usize, y: usize) -> Markup {
    let (fill, ink) = colours(cell);
    html! {
        rect x=(x + 1) y=(y + 1) width=(WIDE - 2) height=(TALL - 2) rx="3" fill=(fill) {}
        text x=(x + WIDE / 2) y=(y + 18) text-anchor="middle" fill=(ink) { (cell) }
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
