//! Formulas to and from Excel's dialect, by their meaning.
//!
//! The two programs differ mostly over text, blanks and truth values. So a translation looks at
//! the cells that a formula reads, and adds a conversion only where they call for one.

mod export;
mod expression;
mod import;
mod parse;
mod rules;
mod site;
mod tables;
mod template;
#[cfg(test)]
mod tests;

pub use expression::{Expression, is_near};
pub use parse::Scope;
pub use site::{Site, Surroundings};
pub use template::{Template, write_reference};

use crate::address::Grid;

/// A1:XFD1048576.
pub const GRID: Grid = Grid { cols: 16_384, rows: 1_048_576 };

/// A translation, or why there is none.
pub type Translated<T> = Result<T, String>;
