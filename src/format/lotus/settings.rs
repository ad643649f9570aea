//! The records that hold settings. A file may lack any of them.

use super::Version;
use super::charset::Charset;
use super::record::{self, Record, TEXT_SIZE, corners, push, words};
use crate::address::Grid;
use crate::sheet::{Book, Layout, Order, Release, Role, Settings};
use crate::value::{Prefix, Style};

/// The records that hold remembered ranges, and the offset of the first.
const RANGES: [(u16, usize, &[Role]); 12] = {
    use Role::*;
    [
        (record::TABLE, 1, &[Table, TableInput1, TableInput2]),
        (record::QUERY, 0, &[QueryInput, QueryOutput, QueryCriteria]),
        (0x1A, 0, &[Print]),
        (0x1B, 0, &[Sort]),
        (0x1C, 0, &[Fill]),
        (record::PRIMARY_KEY, 0, &[PrimaryKey]),
        (0x20, 0, &[DistributionValues, DistributionBins]),
        (record::SECONDARY_KEY, 0, &[SecondaryKey]),
        (0x2A, 0, &[BorderRows, BorderColumns]),
        (0x66, 0, &[ParseInput, ParseOutput]),
        (record::REGRESSION, 0, &[RegressionY, RegressionX, RegressionOutput]),
        (0x69, 0, &[InvertFrom, InvertTo, MultiplyFirst, MultiplySecond, MultiplyTo]),
    ]
};

/// The bits of [`record::EXTRAS`].
const RELEASE_1A: u8 = 1;
pub const CP437: u8 = 2;
const HIDE_ZEROS: u8 = 4;

/// Applies a record, as far as it holds a setting that makes sense.
pub fn apply(record: Record, book: &mut Book, charset: Charset) -> Option<()> {
    let (settings, layout) = (&mut book.settings, &mut book.layouts[0]);
    if let Some((_, start, roles)) = RANGES.iter().find(|(kind, ..)| *kind == record.kind) {
        let ranges = (*start..).step_by(8).map(|at| record.range(at));
        let set = roles.iter().zip(ranges).filter_map(|(role, range)| Some((*role, range?)));
        settings.ranges.extend(set);
    }
    let first = record.byte(0)?;
    let print = &mut settings.print;
    match record.kind {
        record::CALC_MODE => settings.manual = first == 0,
        record::CALC_ORDER if first == 1 => settings.order = Order::Columnwise,
        record::CALC_ORDER if first == 0xFF => settings.order = Order::Rowwise,
        record::ITERATIONS => settings.iterations = first.clamp(1, Settings::MAX_ITERATIONS),
        record::LABEL_PREFIX => settings.label_prefix = Prefix::from_char(first.into())?,
        record::PROTECTION => settings.protection = first != 0,
        record::PRIMARY_KEY => settings.descending[0] = record.byte(8)? == 0,
        record::SECONDARY_KEY => settings.descending[1] = record.byte(8)? == 0,
        record::HEADER => print.header = charset.decode(record.text(0)),
        record::FOOTER => print.footer = charset.decode(record.text(0)),
        record::SETUP => print.setup = charset.decode(record.text(0)),
        record::UNFORMATTED => print.unformatted = first != 0,
        record::MARGINS => {
            (print.left, print.right) = (record.word(0)?, record.word(2)?);
            print.page_length = record.word(4)?;
            (print.top, print.bottom) = (record.word(6)?, record.word(8)?);
        }
        record::WINDOW => window(record, settings, layout)?,
        record::SYMPHONY_WINDOW => window(record.skip(record::NAME_SIZE), settings, layout)?,
        record::COLUMN_WIDTH => {
            let col = Some(record.word(0)?.into()).filter(|&col| col < Grid::LOTUS.cols)?;
            layout.widths.insert(col, width(record.byte(2)?)?);
        }
        record::HIDDEN_COLUMNS => {
            let is_hidden = |col: u32| Some(record.byte(col as usize / 8)? >> (col % 8) & 1 == 1);
            layout.hidden = (0..Grid::LOTUS.cols).filter(|&c| is_hidden(c) == Some(true)).collect();
        }
        record::EXTRAS => {
            settings.release = if first & RELEASE_1A == 0 { Release::Two } else { Release::OneA };
            settings.hide_zeros = first & HIDE_ZEROS != 0;
        }
        _ => {}
    }
    Some(())
}

fn width(byte: u8) -> Option<u8> {
    (1..=Layout::MAX_WIDTH).contains(&byte).then_some(byte)
}

fn window(record: Record, settings: &mut Settings, layout: &mut Layout) -> Option<()> {
    settings.pointer = record.address(0).unwrap_or_default();
    settings.corner = record.address(12).unwrap_or_default();
    layout.format = Style::from_byte(record.byte(4)?).format.unwrap_or_default();
    layout.width = width(record.byte(6)?).unwrap_or(layout.width);
    let (counts, first) = (record.address(16)?, record.address(20)?);
    let titles = |first: u32, count: u32| if count == 0 { 0..0 } else { first..first + count };
    layout.title_cols = titles(first.col, counts.col);
    layout.title_rows = titles(first.row, counts.row);
    Some(())
}

/// Appends the records of a book's settings, or says why they do not fit.
pub fn write(
    file: &mut Vec<u8>,
    book: &Book,
    version: Version,
    charset: Charset,
) -> Result<(), String> {
    let (settings, layout, print) = (&book.settings, book.layout(0), &book.settings.print);
    let flag = |on: bool| if on { 0xFF } else { 0 };
    let order = match settings.order {
        Order::Natural => 0,
        Order::Columnwise => 1,
        Order::Rowwise => 0xFF,
    };
    for (kind, byte) in [
        (record::ITERATIONS, settings.iterations),
        (record::CALC_MODE, flag(!settings.manual)),
        (record::CALC_ORDER, order),
        (record::PROTECTION, flag(settings.protection)),
        (record::LABEL_PREFIX, settings.label_prefix as u8),
        (record::UNFORMATTED, flag(print.unformatted)),
    ] {
        push(file, kind, &[&[byte]]);
    }
    push(file, record::WINDOW, &[&window_body(settings, layout)]);
    for (&col, &width) in layout.widths.range(..Grid::LOTUS.cols) {
        push(file, record::COLUMN_WIDTH, &[&words(&[col]), &[width]]);
    }
    if !layout.hidden.is_empty() {
        let mut bits = [0; Grid::LOTUS.cols as usize / 8];
        for col in layout.hidden.range(..Grid::LOTUS.cols) {
            bits[*col as usize / 8] |= 1 << (col % 8);
        }
        push(file, record::HIDDEN_COLUMNS, &[&bits]);
    }
    for (kind, _, roles) in RANGES {
        let ranges = roles.iter().map(|role| settings.ranges.get(role).copied());
        let (before, after) = match kind {
            record::TABLE => (Some(ranges.clone().skip(1).flatten().count() as u8), None),
            record::QUERY | record::REGRESSION => (None, Some(0)),
            record::PRIMARY_KEY => (None, Some(flag(!settings.descending[0]))),
            record::SECONDARY_KEY => (None, Some(flag(!settings.descending[1]))),
            _ => (None, None),
        };
        let ranges: Vec<u8> = ranges.flat_map(corners).collect();
        push(file, kind, &[before.as_slice(), &ranges, after.as_slice()]);
    }
    for (kind, text, size) in [
        (record::FOOTER, &print.footer, TEXT_SIZE),
        (record::HEADER, &print.header, TEXT_SIZE),
        (record::SETUP, &print.setup, 40),
    ] {
        let field = charset.field(text, size).map_err(|cause| format!("{cause} (print options)"));
        push(file, kind, &[&field?]);
    }
    let margins = [print.left, print.right, print.page_length, print.top, print.bottom];
    push(file, record::MARGINS, &[&words(&margins.map(u32::from))]);
    let bit = |bit: u8, on: bool| bit & flag(on);
    let extras = bit(RELEASE_1A, settings.release == Release::OneA)
        | bit(CP437, charset == Charset::Cp437)
        | bit(HIDE_ZEROS, settings.hide_zeros);
    let implied = if version == Version::Wks { RELEASE_1A | CP437 } else { 0 };
    let mut values = book.values(Grid::LOTUS.range(0));
    let is_ascii = values.all(|(_, value)| value.as_text().is_none_or(str::is_ascii));
    // Without the record a reader would guess the character set, perhaps wrongly.
    if extras != implied || !is_ascii {
        push(file, record::EXTRAS, &[&[extras]]);
    }
    Ok(())
}

fn window_body(Settings { pointer, corner, .. }: &Settings, layout: &Layout) -> Vec<u8> {
    /// The size of 1-2-3's window in characters, and the width of its row numbers.
    const SCREEN: (u32, u32, u32) = (72, 20, 4);
    let (cols, rows, border) = SCREEN;
    let format = Style { format: Some(layout.format), unprotected: false }.to_byte();
    let (title_cols, title_rows) = (&layout.title_cols, &layout.title_rows);
    let width = u32::from(layout.width);
    [
        words(&[pointer.col, pointer.row, format.into(), width, (cols / width).max(1), rows]),
        words(&[corner.col, corner.row, title_cols.len() as u32, title_rows.len() as u32]),
        words(&[title_cols.start, title_rows.start, border, border, cols, 0]),
    ]
    .concat()
}
