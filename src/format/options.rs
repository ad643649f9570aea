//! What callers can choose about opening and saving.

use crate::address::Range;

/// How to save a workbook. The default keeps all that the format can hold.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SaveOptions {
    /// Writes each formula's value in place of the formula.
    pub values_only: bool,
    /// Writes only this range.
    pub range: Option<Range>,
    /// For xlsx: adds a worksheet for each of so many further passes of a circular sheet.
    pub unroll: u32,
}

/// How to read a CSV or TSV file. What is `None` is told from the file's content.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OpenOptions {
    /// Reads fields that start with `=`, `+`, `-` or `@` as 1-2-3 formulas, and computes them.
    pub formulas: bool,
    /// The character between fields.
    pub separator: Option<char>,
    /// Whether `1,234` is a little over one.
    pub decimal_comma: Option<bool>,
    /// Whether `01/02/2024` is in February.
    pub day_first: Option<bool>,
}
