//! The records that hold settings. A file may lack any of them.

use super::charset::Charset;
use super::record::{self, Record};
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
