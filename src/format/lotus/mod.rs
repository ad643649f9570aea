//! The worksheet files of 1-2-3 Releases 1A and 2, and of Symphony.

mod bytecode;
mod charset;
mod read;
mod record;
mod settings;
mod symphony;
mod write;

pub use read::read;
pub use write::write;

use crate::address::Grid;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    Wks,
    Wrk,
    Wk1,
}

impl Version {
    fn grid(self) -> Grid {
        if self == Self::Wks { Grid { rows: 2048, ..Grid::LOTUS } } else { Grid::LOTUS }
    }
}
