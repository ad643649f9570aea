//! Writes a `.sheet` file: each rectangle of like cells as one statement, in reading order.

use super::words::{push_item, spell};
use super::{BEGIN, END, MAGIC, VERSION, settings};
use crate::address::{Address, Range};
use crate::error::Result;
use crate::formula::{Formula, MAX_LENGTH};
use crate::recalc::Engine;
use crate::sheet::{Block, Book, Content, Kind, Order, Slot, join_runs};
use crate::value::{Style, Value, number};

/// The items of a line, in the list of a single column.
const ITEMS_A_LINE: usize = 10;

pub fn write(book: &Book) -> Result<String> {
    let mut text = format!("{MAGIC} {VERSION}\n{BEGIN}\n");
    paragraph(&mut text, &settings::workbook_lines(book));
    let mut engine = Engine::default();
    let is_derived =
        !book.settings.manual && book.settings.order == Order::Natural && !engine.is_circular(book);
    for (sheet, layout) in book.sheets().zip(&book.layouts) {
        if !layout.name.is_empty() {
            paragraph(&mut text, &format!("sheet {}\n", spell(&layout.name)));
        } else if book.layouts.len() > 1 {
            paragraph(&mut text, "sheet\n");
        }
        paragraph(&mut text, &(settings::layout_lines(layout) + &styles(book, sheet)));
        paragraph(&mut text, &cells(book, sheet)?);
        let mut blocks = book.blocks_in(sheet);
        // Results that a load computes again would only go stale when an input is edited by hand.
        blocks.retain(|block| !(is_derived && is_reproducible(book, block, &engine)));
        blocks.sort_by_key(|block| block.range.start);
        text += if blocks.is_empty() { "" } else { "\n" };
        blocks.iter().for_each(|block| list(&mut text, "results", book, block.range));
    }
    text.extend(["\n", END, "\n"]);
    Ok(text)
}

fn paragraph(text: &mut String, lines: &str) {
    if !lines.is_empty() {
        text.extend(["\n", lines]);
    }
}

fn is_reproducible(book: &Book, Block { range, formula }: &Block, engine: &Engine) -> bool {
    !formula.functions().any(|function| function.volatile || function.indirect)
        && range.cells().all(|at| engine.evaluate(book, formula, at) == book.value(at))
}

/// `range` as its own sheet's lines spell it.
fn local(range: Range) -> Range {
    Range::new(range.start.on_sheet(0), range.end)
}

/// The rectangles of stored cells that have the same key, in reading order.
fn rectangles<K: PartialEq>(
    book: &Book,
    sheet: Range,
    key: impl Fn(Slot) -> Option<K>,
) -> Vec<(Range, K)> {
    let mut runs: Vec<(Range, K)> = Vec::new();
    for (top, segment, indices) in book.storage().parts(sheet) {
        for index in indices {
            let at = Address { row: segment.start + index as u32, ..top };
            match (runs.last_mut(), key(segment.slot(index))) {
                (Some((run, same)), Some(key))
                    if *same == key && run.end.col == at.col && run.end.row + 1 == at.row =>
                {
                    run.end = at;
                }
                (_, key) => runs.extend(key.map(|key| (at.into(), key))),
            }
        }
    }
    let mut rectangles = join_runs(runs.into_iter());
    rectangles.sort_by_key(|(range, _)| range.start);
    rectangles
}

fn styles(book: &Book, sheet: Range) -> String {
    let own = |byte: u8| (byte != Style::DEFAULT_BYTE).then(|| Style::from_byte(byte));
    let formats = rectangles(book, sheet, |slot| own(slot.style)?.format);
    let unprotected = rectangles(book, sheet, |slot| own(slot.style)?.unprotected.then_some(()));
    let formats = formats.iter().map(|(range, code)| format!("format {} {code}\n", local(*range)));
    let unprotected =
        unprotected.iter().map(|(range, ())| format!("unprotect {}\n", local(*range)));
    formats.chain(unprotected).collect()
}

fn cells(book: &Book, sheet: Range) -> Result<String> {
    // Constants that are not numbers are NaNs, and alike only if their bits are.
    let likeness = |slot: Slot| {
        let is_special = slot.kind == Kind::CONSTANT && slot.value.is_nan();
        (slot.kind != Kind::BLANK).then(|| (slot.kind, is_special.then(|| slot.value.to_bits())))
    };
    let mut text = String::new();
    for (range, _) in rectangles(book, sheet, likeness) {
        let entry = book.entry(range.start);
        match book.content(range.start) {
            Content::Constant(value) if range.area() > 1 || value.fault().is_some() => {
                list(&mut text, "values", book, range);
            }
            Content::Formula(..) if number::parse(&entry).is_some() => {
                text += &format!("formula {} {entry}\n", local(range));
            }
            content => {
                if matches!(content, Content::Formula(..)) && entry.len() > MAX_LENGTH {
                    // What could not be read again is refused now, for the same reason.
                    Formula::parse(&entry, range.start, &book.names)
                        .map_err(|error| error.in_cell(range.start))?;
                }
                text += &format!("{}: {}\n", local(range), spell(&entry));
            }
        }
    }
    Ok(text)
}

/// The values of `range`: a line for each row, or for each run of rows that hold one value.
fn list(text: &mut String, keyword: &str, book: &Book, range: Range) {
    let (width, height) = (u64::from(range.width()), range.height() as usize);
    let lanes: Vec<&[f64]> =
        range.row(0).cells().filter_map(|top| book.storage().lane(top, height)).collect();
    let is_all = |row: usize, bits: u64| lanes.iter().all(|lane| lane[row].to_bits() == bits);
    let value = |bits: u64| -> Value { book.unpack(f64::from_bits(bits)) };
    *text += &format!("{keyword} {}", local(range));
    let (mut row, mut items) = (0, 0);
    while row < height {
        let cells: Vec<u64> = lanes.iter().map(|lane| lane[row].to_bits()).collect();
        let uniform_rows = (row..height).take_while(|&row| is_all(row, cells[0])).count();
        let starts_line = match width {
            1 => items > 0 && items % ITEMS_A_LINE == 0,
            _ => height > 1 && uniform_rows < height,
        };
        *text += if starts_line { "\n " } else { "" };
        for run in cells.chunk_by(|a, b| a == b) {
            text.push(' ');
            push_item(text, (run.len() * uniform_rows.max(1)) as u64, &value(run[0]));
        }
        (row, items) = (row + uniform_rows.max(1), items + 1);
    }
    text.push('\n');
}
