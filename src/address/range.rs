//! A rectangle of cells.

use std::fmt;
use std::str::FromStr;

use super::{Address, RangeRef};
use crate::error::{Error, ErrorKind};

/// A rectangle of cells on one sheet, written `A1..AJ20`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Range {
    pub(crate) start: Address,
    pub(crate) end: Address,
}

impl Range {
    /// The range between any two opposite corners, on the sheet of the first.
    pub fn new(a: Address, b: Address) -> Self {
        Self {
            start: Address { col: a.col.min(b.col), row: a.row.min(b.row), ..a },
            end: Address { col: a.col.max(b.col), row: a.row.max(b.row), ..a },
        }
    }

    /// The top left cell.
    pub fn start(self) -> Address {
        self.start
    }

    /// The bottom right cell.
    pub fn end(self) -> Address {
        self.end
    }

    /// The number of columns.
    pub fn width(self) -> u32 {
        self.end.col - self.start.col + 1
    }

    /// The number of rows.
    pub fn height(self) -> u32 {
        self.end.row - self.start.row + 1
    }

    /// Whether the cell lies inside.
    pub fn contains(self, at: Address) -> bool {
        at.sheet == self.start.sheet
            && self.cols().contains(&at.col)
            && self.rows().contains(&at.row)
    }

    /// Every address, row by row.
    pub fn cells(self) -> impl Iterator<Item = Address> {
        self.rows()
            .flat_map(move |row| self.cols().map(move |col| Address { col, row, ..self.start }))
    }

    pub(crate) fn area(self) -> u64 {
        u64::from(self.width()) * u64::from(self.height())
    }

    pub(crate) fn cols(self) -> std::ops::Range<u32> {
        self.start.col..self.end.col + 1
    }

    pub(crate) fn rows(self) -> std::ops::Range<u32> {
        self.start.row..self.end.row + 1
    }

    /// The cell so many columns and rows from the top left.
    pub(crate) fn cell(self, col: u32, row: u32) -> Address {
        Address { col: self.start.col + col, row: self.start.row + row, ..self.start }
    }

    /// One of the range's columns, counted from its left.
    pub(crate) fn column(self, index: u32) -> Self {
        Self { start: self.cell(index, 0), end: self.cell(index, self.height() - 1) }
    }

    /// One of the range's rows, counted from its top.
    pub(crate) fn row(self, index: u32) -> Self {
        Self { start: self.cell(0, index), end: self.cell(self.width() - 1, index) }
    }

    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let (col, row) = (self.start.col.max(other.start.col), self.start.row.max(other.start.row));
        let start = Address { col, row, ..self.start };
        let (col, row) = (self.end.col.min(other.end.col), self.end.row.min(other.end.row));
        (start.sheet == other.start.sheet && start.col <= col && start.row <= row)
            .then_some(Self { start, end: Address { col, row, ..start } })
    }

    /// The smallest range that holds both.
    pub(crate) fn hull(self, other: Self) -> Self {
        let (start, end) = (Self::new(self.start, other.start), Self::new(self.end, other.end));
        Self { start: start.start, end: end.end }
    }
}

impl From<Address> for Range {
    fn from(at: Address) -> Self {
        Self { start: at, end: at }
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.start == self.end {
            write!(f, "{}", self.start)
        } else {
            write!(f, "{}..{}", self.start, self.end.on_sheet(0))
        }
    }
}

impl fmt::Debug for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Range {
    type Err = Error;

    /// Reads `A1..B2`, `a1.b2`, `A1:B2` or one cell.
    fn from_str(text: &str) -> Result<Self, Error> {
        let home = Address::default();
        match RangeRef::scan(text.trim(), home) {
            Some((range, "")) => Ok(range.resolve(home)),
            _ => text.parse::<Address>().map(Self::from).map_err(|_| {
                Error::new(ErrorKind::Address, format!("{text:?} is not a range such as A1..B2"))
            }),
        }
    }
}
