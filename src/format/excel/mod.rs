//! Excel's formats, and OpenDocument's.

mod archive;
mod cells;
mod formats;
mod loader;
mod look;
mod losses;
mod names;
mod notes;
mod plan;
mod read;
mod restore;
mod sources;
mod unroll;
mod write;

pub use read::read;
pub use write::write;
