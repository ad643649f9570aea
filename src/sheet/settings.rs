//! Everything that a worksheet file holds beside its cells and names.

use std::collections::{BTreeMap, BTreeSet};

use crate::address::{Address, Range};
use crate::value::{Format, Prefix};

/// The order in which a recalculation visits formulas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// Each formula after those that it reads.
    #[default]
    Natural,
    /// Along row 1, then row 2 and so on, whatever a formula reads.
    Rowwise,
    /// Down column A, then column B and so on, whatever a formula reads.
    Columnwise,
}

/// The release whose rules a workbook follows where the two differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Release {
    /// `+A1` of a label is 0, and opcode 55 gives the date without the time.
    OneA,
    #[default]
    Two,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub release: Release,
    pub manual: bool,
    pub order: Order,
    /// Passes for each recalculation, from 1 to [`Settings::MAX_ITERATIONS`].
    pub iterations: u8,
    /// The prefix of a label that is typed without one.
    pub label_prefix: Prefix,
    /// Whether commands may change unprotected cells only.
    pub protection: bool,
    pub hide_zeros: bool,
    pub pointer: Address,
    /// The top left cell of the window, below and beside any titles.
    pub corner: Address,
    /// The ranges that commands offer again. They follow their cells as names do.
    pub ranges: BTreeMap<Role, Range>,
    /// For the primary and the secondary sort key.
    pub descending: [bool; 2],
    pub print: PrintSetup,
}

impl Settings {
    pub const MAX_ITERATIONS: u8 = 50;
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            release: Release::Two,
            manual: false,
            order: Order::Natural,
            iterations: 1,
            label_prefix: Prefix::Left,
            protection: false,
            hide_zeros: false,
            pointer: Address::default(),
            corner: Address::default(),
            ranges: BTreeMap::new(),
            descending: [true; 2],
            print: PrintSetup::default(),
        }
    }
}

/// What a remembered range is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Print,
    BorderRows,
    BorderColumns,
    Fill,
    Table,
    TableInput1,
    TableInput2,
    Sort,
    PrimaryKey,
    SecondaryKey,
    QueryInput,
    QueryCriteria,
    QueryOutput,
    DistributionValues,
    DistributionBins,
    ParseInput,
    ParseOutput,
    RegressionX,
    RegressionY,
    RegressionOutput,
    InvertFrom,
    InvertTo,
    MultiplyFirst,
    MultiplySecond,
    MultiplyTo,
}

/// The options of /Print.
#[derive(Clone, Debug, PartialEq)]
pub struct PrintSetup {
    pub header: String,
    pub footer: String,
    /// The printer's setup string.
    pub setup: String,
    pub left: u16,
    pub right: u16,
    pub top: u16,
    pub bottom: u16,
    pub page_length: u16,
    /// Without headers, footers and page breaks.
    pub unformatted: bool,
}

impl Default for PrintSetup {
    fn default() -> Self {
        let (header, footer, setup, unformatted) = Default::default();
        Self {
            header,
            footer,
            setup,
            left: 4,
            right: 76,
            top: 2,
            bottom: 2,
            page_length: 66,
            unformatted,
        }
    }
}

/// The look of one sheet.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// The name on its tab in Excel, or empty.
    pub name: String,
    /// For cells without a format of their own.
    pub format: Format,
    /// For columns without a width of their own.
    pub width: u8,
    pub widths: BTreeMap<u32, u8>,
    pub hidden: BTreeSet<u32>,
    /// The columns and the rows that are frozen as titles.
    pub title_cols: std::ops::Range<u32>,
    pub title_rows: std::ops::Range<u32>,
}

impl Layout {
    pub const MAX_WIDTH: u8 = 240;

    pub fn width_of(&self, col: u32) -> u8 {
        self.widths.get(&col).copied().unwrap_or(self.width)
    }
}

impl Default for Layout {
    fn default() -> Self {
        let (name, format, widths, hidden, title_cols, title_rows) = Default::default();
        Self { name, format, width: 9, widths, hidden, title_cols, title_rows }
    }
}
