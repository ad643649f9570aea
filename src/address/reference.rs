//! References in relative form, so that all copies of a formula are the same formula.

use super::{Address, MAX_COLUMNS, MAX_ROWS, Range, letters, scan_letters};

/// One coordinate of a reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// An offset from the formula's own cell.
    Relative(i32),
    /// A fixed index, written with `$`.
    Absolute(u32),
}

impl Axis {
    pub fn new(target: u32, home: u32, absolute: bool) -> Self {
        if absolute { Self::Absolute(target) } else { Self::Relative(target as i32 - home as i32) }
    }

    pub fn is_absolute(self) -> bool {
        matches!(self, Self::Absolute(_))
    }

    /// The index meant, which may lie off the grid.
    pub fn reach(self, home: u32) -> i64 {
        match self {
            Self::Relative(offset) => i64::from(home) + i64::from(offset),
            Self::Absolute(index) => index.into(),
        }
    }

    /// The index meant. Whoever stores a formula sees to it that this is on the grid.
    #[inline]
    pub fn resolve(self, home: u32) -> u32 {
        self.reach(home) as u32
    }
}

/// A reference to one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ref {
    /// `None` for the formula's own sheet.
    pub sheet: Option<u16>,
    pub col: Axis,
    pub row: Axis,
}

impl Ref {
    /// The reference, without `$`, from `home` to `target`.
    pub fn relative(target: Address, home: Address) -> Self {
        Self { sheet: None, col: Axis::Relative(0), row: Axis::Relative(0) }.retarget(target, home)
    }

    /// The reference, with `$` on both axes, from `home` to `target`.
    pub fn absolute(target: Address, home: Address) -> Self {
        Self { sheet: None, col: Axis::Absolute(0), row: Axis::Absolute(0) }.retarget(target, home)
    }

    /// A reference with the same `$` signs from `home` to `target`.
    pub fn retarget(self, target: Address, home: Address) -> Self {
        Self {
            sheet: (target.sheet != home.sheet).then_some(target.sheet),
            col: Axis::new(target.col, home.col, self.col.is_absolute()),
            row: Axis::new(target.row, home.row, self.row.is_absolute()),
        }
    }

    #[inline]
    pub fn resolve(self, home: Address) -> Address {
        Address {
            sheet: self.sheet.unwrap_or(home.sheet),
            col: self.col.resolve(home.col),
            row: self.row.resolve(home.row),
        }
    }

    /// Whether the cell meant from `home` exists.
    pub fn is_on_grid(self, home: Address) -> bool {
        (0..MAX_COLUMNS.into()).contains(&self.col.reach(home.col))
            && (0..MAX_ROWS.into()).contains(&self.row.reach(home.row))
    }

    /// Column and row as typed at `home`, such as `$B7`, without the sheet.
    pub fn cell_text(self, home: Address) -> String {
        let dollar = |axis: Axis| if axis.is_absolute() { "$" } else { "" };
        let target = self.resolve(home);
        let (col, row) = (letters(target.col), target.row + 1);
        format!("{}{col}{}{row}", dollar(self.col), dollar(self.row))
    }

    /// Reads the `B7`, `$B$7` or `C:B7` that `text` starts with, and gives the rest.
    pub fn scan(text: &str, home: Address) -> Option<(Self, &str)> {
        let qualified = scan_letters(text).and_then(|(sheet, rest)| {
            let (reference, rest) = Self::scan_cell(rest.strip_prefix(':')?, home)?;
            let sheet = Some(sheet as u16).filter(|&sheet| sheet != home.sheet);
            Some((Self { sheet, ..reference }, rest))
        });
        qualified.or_else(|| Self::scan_cell(text, home))
    }

    /// Like [`Ref::scan`], but takes no sheet.
    pub fn scan_cell(text: &str, home: Address) -> Option<(Self, &str)> {
        let (fixed_col, text) = scan_dollar(text);
        let (col, text) = scan_letters(text)?;
        let (fixed_row, text) = scan_dollar(text);
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let target = Address::new(col, digits.parse::<u32>().ok()?.checked_sub(1)?)?;
        let col = Axis::new(target.col, home.col, fixed_col);
        let row = Axis::new(target.row, home.row, fixed_row);
        Some((Self { sheet: None, col, row }, rest))
    }
}

fn scan_dollar(text: &str) -> (bool, &str) {
    text.strip_prefix('$').map_or((false, text), |rest| (true, rest))
}

/// A reference to a range, held by two opposite corners in the order typed. Both name one sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RangeRef {
    pub from: Ref,
    pub to: Ref,
}

impl RangeRef {
    #[inline]
    pub fn resolve(self, home: Address) -> Range {
        Range::new(self.from.resolve(home), self.to.resolve(home))
    }

    /// Reads the `A1..B2`, `A1.B2` or `A1:B2` that `text` starts with, and gives the rest.
    pub fn scan(text: &str, home: Address) -> Option<(Self, &str)> {
        let (from, rest) = Ref::scan(text, home)?;
        let rest = match rest.trim_start_matches('.') {
            undotted if undotted.len() < rest.len() => undotted,
            _ => rest.strip_prefix(':')?,
        };
        let (to, rest) = match Ref::scan_cell(rest, home) {
            Some(corner) => corner,
            None => Ref::scan(rest, home).filter(|(to, _)| to.sheet == from.sheet)?,
        };
        Some((Self { from, to: Ref { sheet: from.sheet, ..to } }, rest))
    }
}

impl From<Ref> for RangeRef {
    fn from(cell: Ref) -> Self {
        Self { from: cell, to: cell }
    }
}
