//! Views of a range in which each cell is a state: as characters, or as coloured squares.

mod picture;

pub use picture::{Animation, Colour, Look, png};

use crate::address::Range;
use crate::sheet::Book;
use crate::value::Value;

/// The state that a value stands for: a whole number below 255, or 0 for a blank or a label.
fn state(value: &Value) -> Option<u8> {
    let number = value.to_number().ok()?;
    (number.fract() == 0.0 && (0.0..255.0).contains(&number)).then_some(number as u8)
}

/// A character for each cell of the one-row `range`, and `?` where `glyphs` has none.
pub fn glyph_row(book: &Book, range: Range, glyphs: &[char]) -> String {
    let glyph = |at| glyphs.get(usize::from(state(&book.value(at))?)).copied();
    range.cells().map(|at| glyph(at).unwrap_or('?')).collect()
}

/// How many cells of `range` hold a number other than 0.
pub fn population(book: &Book, range: Range) -> usize {
    book.values(range).filter(|(_, value)| value.as_number().is_some_and(|n| n != 0.0)).count()
}
