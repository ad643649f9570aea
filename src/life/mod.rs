//! Builds and edits cellular automata. They are ordinary sheets: no layer below knows of them.

mod board;
mod edit;
pub mod library;
mod line;
mod pattern;
mod read;
mod rule;
#[cfg(test)]
mod tests;
mod write;

pub use board::{Design, Law};
pub use edit::Board;
pub use line::{Line, LineRule};
pub use pattern::{Pattern, Size, Turn};
pub use read::Structure;
pub use rule::{Edges, Rule};
pub use write::{to_cells, to_rle};

use crate::address::{Address, Range};
use crate::error::{Error, ErrorKind, Result};
use crate::formula::Formula;
use crate::sheet::{Book, Content};
use crate::value::Prefix;

fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Invalid, message)
}

/// Fills `range` with copies of a formula that is written for its first cell.
fn fill_formula(book: &mut Book, range: Range, text: &str) -> Result<()> {
    let formula = Formula::parse(text, range.start, &book.names)?;
    book.fill(range, Content::Formula(formula.into(), 0.0.into()))
}

fn set_label(book: &mut Book, at: Address, text: &str) -> Result<()> {
    book.set(at, Content::Label(Prefix::Left, text.into()))
}

/// Writes each line of `text` down column A from `row`, and gives the next row but one.
fn set_paragraph(book: &mut Book, mut row: u32, text: &str) -> Result<u32> {
    for line in text.lines() {
        set_label(book, Address::at(0, row), line)?;
        row += 1;
    }
    Ok(row + 1)
}
