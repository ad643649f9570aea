//! Readers and writers of files.

mod atomic;
mod batch;
mod csv;
mod excel;
mod excerpt;
mod files;
mod kind;
mod lotus;
mod native;
mod options;
mod text;

pub use atomic::{copy_atomically, write_atomically};
pub use batch::{Conversion, ConvertOptions, convert_folder};
#[cfg(feature = "cli")]
pub use batch::{convert_file, worksheets_in};
pub use csv::csv_field;
pub use files::{Opened, load};
pub use kind::FileKind;
pub use options::{OpenOptions, SaveOptions};
pub use text::decode;
