//! Cells as 1-2-3's screen shows them.

use unicode_width::UnicodeWidthChar;

use super::{Book, Content};
use crate::address::{Address, Range};
use crate::error::printable;
use crate::value::{Format, Prefix, Value};

impl Book {
    /// One row of `range`, counted from its top, with its columns side by side.
    pub fn row_text(&self, range: Range, row: u32) -> String {
        self.row_cells(range.row(row)).concat()
    }

    /// The text of each cell of the one-row `range`: exactly as wide as its column on a terminal,
    /// empty for a hidden column, and free of control characters.
    pub fn row_cells(&self, range: Range) -> Vec<String> {
        let layout = self.layout(range.start.sheet);
        let is_shown = |col: u32| !layout.hidden.contains(&col);
        let cell = |col: u32, running_on: &mut String| {
            let at = Address { col, ..range.start };
            if !is_shown(col) {
                return String::new();
            }
            let width = layout.width_of(col).into();
            if !self.is_blank(at) {
                *running_on = self.shown(at, self.format(at), width);
            }
            take_columns(running_on, width)
        };
        // A label left of the range may run on into it.
        let is_source =
            |&col: &u32| is_shown(col) && !self.is_blank(Address { col, ..range.start });
        let stored = 0..(range.start.col + 1).min(self.storage.column_count(range.start.sheet));
        let mut running_on = String::new();
        for col in stored.rev().find(is_source).unwrap_or(range.start.col)..range.start.col {
            cell(col, &mut running_on);
            if running_on.is_empty() {
                break;
            }
        }
        range.cols().map(|col| cell(col, &mut running_on)).collect()
    }

    /// The cell in `format`, placed in `width` columns. Only text can be wider, and none is padded
    /// on the right.
    pub fn shown(&self, at: Address, format: Format, width: usize) -> String {
        let room = width.saturating_sub(1);
        let value = match self.content(at) {
            _ if format == Format::Hidden => return String::new(),
            Content::Blank => return String::new(),
            Content::Label(prefix, text) => return aligned(prefix, printable(&text), width),
            Content::Formula(formula, _) if format == Format::Text => {
                return take_columns(&mut printable(&formula.text(at, &self.names)), room);
            }
            Content::Constant(value) | Content::Formula(_, value) => value,
        };
        let text = match value {
            Value::Text(text) => return printable(&text),
            Value::Number(0.0) if self.settings.hide_zeros => return String::new(),
            Value::Number(number) => match format.show(number, room) {
                Some(bar) if format == Format::PlusMinus => return bar,
                text => text,
            },
            fault => Some(fault.to_string()).filter(|text| text.len() <= room),
        };
        text.map_or_else(|| "*".repeat(width), |text| format!("{text:>room$}"))
    }
}

fn columns(symbol: char) -> usize {
    symbol.width().unwrap_or(0)
}

fn aligned(prefix: Prefix, text: String, width: usize) -> String {
    let used: usize = text.chars().map(columns).sum();
    let indent = match prefix {
        Prefix::Repeat if used > 0 => {
            return take_columns(&mut text.repeat(width.div_ceil(used)), width);
        }
        // The last column stays free, so that the label lines up with numbers.
        Prefix::Right => width.saturating_sub(used + 1),
        Prefix::Center => width.saturating_sub(used) / 2,
        _ => 0,
    };
    " ".repeat(indent) + &text
}

/// Takes what fits in `width` columns off the front of `text`, and pads it to that width.
fn take_columns(text: &mut String, width: usize) -> String {
    let mut used = 0;
    let overflow = text.char_indices().find(|&(_, symbol)| {
        let fits = used + columns(symbol) <= width;
        used += if fits { columns(symbol) } else { 0 };
        !fits
    });
    let rest = text.split_off(overflow.map_or(text.len(), |(index, _)| index));
    std::mem::replace(text, rest) + &" ".repeat(width - used)
}
