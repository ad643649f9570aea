//! A spreadsheet engine that runs Lotus 1-2-3 worksheets, macros included.
//!
//! A [`Workbook`] holds cells, keeps their formulas computed, and opens and saves files. A
//! [`Session`] puts one at 1-2-3's keyboard, where macros run. [`convert_folder`] converts many
//! files at once. Whatever a file could not keep comes back as a [`Warning`].
//!
//! ```
//! use zsheet::{Session, Workbook};
//!
//! let (workbook, _warnings) = Workbook::open("sheets/zlife.sheet")?;
//! let mut session = Session::new(workbook);
//! session.run_macro("Z")?;
//! session.run_macro("A")?;
//! session.run_generations("Z", 17)?;
//! for line in session.workbook().screen("A1..AJ20".parse()?) {
//!     println!("{line}");
//! }
//! # Ok::<(), zsheet::Error>(())
//! ```
//!
//! The default features, `cli` and `tui`, build the `zsheet` program. A library needs neither.

#![warn(missing_docs)]
// Some crate-private items serve only the program. The full build still reports dead code.
#![cfg_attr(not(feature = "tui"), allow(unused))]

mod address;
#[cfg(feature = "cli")]
mod cli;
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
/// The `zsheet` program, for its binary alone. It is no part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as __main;
pub use error::{Error, ErrorKind, Result, Warning};
pub use format::{Conversion, ConvertOptions, OpenOptions, SaveOptions, convert_folder};
pub use macros::Session;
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
