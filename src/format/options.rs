//! What callers can choose about a save.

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
