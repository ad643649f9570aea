//! A rectangle of live and dead cells.

use std::fmt;
use std::str::FromStr;

use super::invalid;
use crate::address::{Address, MAX_COLUMNS, Range};
use crate::error::{Error, ErrorKind, Result};
use crate::sheet::Book;

/// A width and a height that a board can have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    /// The cells of 7000x7000. Three such pages are nearly all that a workbook stores.
    pub const MAX_CELLS: u64 = 49_000_000;
    pub const MAX_HEIGHT: u32 = 4_000_000;

    pub fn new(width: u64, height: u64) -> Result<Self> {
        let max_height = Self::MAX_HEIGHT;
        if width > MAX_COLUMNS.into()
            || height > max_height.into()
            || width * height > Self::MAX_CELLS
        {
            let message = format!(
                "{width}x{height} is too large: a board has at most {MAX_COLUMNS} columns, \
                 {max_height} rows and {} cells",
                Self::MAX_CELLS
            );
            return Err(Error::new(ErrorKind::Limit, message));
        }
        Ok(Self { width: width as u32, height: height as u32 })
    }

    pub fn of(range: Range) -> Self {
        Self { width: range.width(), height: range.height() }
    }

    pub fn holds(self, other: Self) -> bool {
        other.width <= self.width && other.height <= self.height
    }

    /// The range of this size from A1. It must not be empty.
    pub fn range(self) -> Range {
        Range::new(Address::default(), Address::at(self.width - 1, self.height - 1))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let side = |text: &str| text.trim().parse().ok();
        let sides = text.split_once(['x', 'X', '×']).and_then(|(w, h)| side(w).zip(side(h)));
        let (width, height) = sides.ok_or_else(|| invalid("expected a size such as 36x20"))?;
        Self::new(width, height)
    }
}

/// A way to turn a pattern over or round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Clockwise,
    Half,
    Anticlockwise,
    /// Left and right change places.
    Horizontal,
    /// Top and bottom change places.
    Vertical,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    size: Size,
    /// Row by row.
    cells: Vec<bool>,
}

impl Pattern {
    pub fn from_fn(size: Size, mut is_live: impl FnMut(u32, u32) -> bool) -> Self {
        let places = (0..size.height).flat_map(|y| (0..size.width).map(move |x| (x, y)));
        Self { size, cells: places.map(|(x, y)| is_live(x, y)).collect() }
    }

    /// The least rectangle that holds `runs`, each a row and some live columns of it.
    pub(super) fn from_runs(runs: &[(i64, std::ops::Range<i64>)]) -> Result<Self> {
        let spans = runs.iter().map(|(y, xs)| (xs.start, *y, xs.end, y + 1));
        let hull = spans.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1), a.2.max(b.2), a.3.max(b.3)));
        let (left, top, right, bottom) = hull.unwrap_or_default();
        let size = Size::new(right.abs_diff(left), bottom.abs_diff(top))?;
        let mut cells = vec![false; size.width as usize * size.height as usize];
        for (y, xs) in runs {
            let index = |x: i64| ((y - top) * (right - left) + x - left) as usize;
            cells[index(xs.start)..index(xs.end)].fill(true);
        }
        Ok(Self { size, cells })
    }

    /// The cells of `range`, which must hold only 0 and 1, blanks and labels.
    pub fn from_range(book: &Book, range: Range) -> Result<Self> {
        let size = Size::new(range.width().into(), range.height().into())?;
        let mut cells = vec![false; range.area() as usize];
        for (at, value) in book.values(range) {
            let index = (at.row - range.start.row) * size.width + at.col - range.start.col;
            cells[index as usize] = match value.to_number() {
                Ok(0.0) => false,
                Ok(1.0) => true,
                _ => {
                    let message = format!("a Life pattern holds 0 and 1, not {value}");
                    return Err(invalid(message).in_cell(at));
                }
            };
        }
        Ok(Self { size, cells })
    }

    /// Each cell lives with the chance `density`. A seed gives the same soup in every release.
    pub fn soup(size: Size, density: f64, mut seed: u64) -> Self {
        Self::from_fn(size, |_, _| {
            // SplitMix64.
            seed = seed.wrapping_add(0x9E37_79B9_7F4A_7C15);
            let bits = (seed ^ (seed >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
            let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
            (((bits ^ (bits >> 31)) >> 11) as f64) < density * (1u64 << 53) as f64
        })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn is_live(&self, x: u32, y: u32) -> bool {
        self.cells[(y * self.size.width + x) as usize]
    }

    pub fn population(&self) -> usize {
        self.cells.iter().filter(|&&live| live).count()
    }

    pub fn rows(&self) -> impl Iterator<Item = &[bool]> {
        self.cells.chunks(self.size.width.max(1) as usize)
    }

    pub fn turned(&self, turn: Turn) -> Self {
        let Size { width, height } = self.size;
        let on_its_side = matches!(turn, Turn::Clockwise | Turn::Anticlockwise);
        let size = if on_its_side { Size { width: height, height: width } } else { self.size };
        Self::from_fn(size, |x, y| match turn {
            Turn::Clockwise => self.is_live(y, height - 1 - x),
            Turn::Half => self.is_live(width - 1 - x, height - 1 - y),
            Turn::Anticlockwise => self.is_live(width - 1 - y, x),
            Turn::Horizontal => self.is_live(width - 1 - x, y),
            Turn::Vertical => self.is_live(x, height - 1 - y),
        })
    }
}
