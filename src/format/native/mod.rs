//! The `.sheet` format: a workbook as lines of text. `docs/sheet-format.md` specifies it.

mod read;
pub(super) mod settings;
mod words;
mod write;

pub use read::{is_sheet, read};
pub use write::write;

/// The first word of a file, before its version.
const MAGIC: &str = "zsheet";
const VERSION: &str = "1";
/// A saved file stands between these statements, so that one that was cut short can be told.
const BEGIN: &str = "begin";
const END: &str = "end";
