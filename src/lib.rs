//! A spreadsheet engine that runs Lotus 1-2-3 worksheets, macros included.

#![warn(missing_docs)]
// Some crate-private items serve only the program. The full build still reports dead code.
#![cfg_attr(not(feature = "tui"), allow(unused))]

mod address;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod error;
mod format;
mod formula;
mod function;
#[cfg(any(feature = "cli", fuzzing))]
mod life;
mod machine;
mod macros;
mod recalc;
#[cfg(feature = "cli")]
mod render;
mod sheet;
#[cfg(feature = "tui")]
mod tui;
mod value;
mod workbook;

pub use address::{Address, Range};
pub use error::{Error, ErrorKind, Result, Warning};
pub use format::public::*;
pub use macros::public::*;
pub use sheet::Order;
pub use value::Value;
pub use workbook::Workbook;

/// Lets the fuzzer reach the pattern readers, which have no public API.
#[cfg(fuzzing)]
pub fn fuzz_pattern(data: &[u8]) {
    if let Ok(structure) = life::Structure::parse(&String::from_utf8_lossy(data)) {
        let _ = (structure.rule(), structure.grid());
    }
}
