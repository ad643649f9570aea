//! Totals and lookups over ranges, which neighbouring cells can mostly share.

use crate::address::{Address, Range};
use crate::function::Vector;
use crate::sheet::{Book, Kind, Packed};

/// What arithmetic sees in a filled cell: 0 for a label, NaN for ERR and NA.
#[inline]
fn number(book: &Book, packed: Packed) -> f64 {
    if packed.is_nan() { book.unpack(packed).to_number().unwrap_or(f64::NAN) } else { packed }
}

/// @SUM, @MIN or @MAX.
#[derive(Clone, Copy)]
pub struct Total(pub Vector);

impl Total {
    pub fn start(self) -> f64 {
        match self.0 {
            Vector::Min => f64::INFINITY,
            Vector::Max => f64::NEG_INFINITY,
            _ => 0.0,
        }
    }

    #[inline(always)]
    pub fn step(self, total: f64, number: f64) -> f64 {
        match self.0 {
            Vector::Sum => total + number,
            _ if total.is_nan() || !number.is_finite() => f64::NAN,
            Vector::Min => total.min(number),
            _ => total.max(number),
        }
    }

    /// Takes in the filled cells of `range`, in the plain evaluator's order.
    pub fn fold(self, book: &Book, range: Range, start: f64) -> f64 {
        book.storage().parts(range).fold(start, |total, (_, segment, indices)| {
            let values = &segment.values[indices.clone()];
            let quick_sum =
                (self.0 == Vector::Sum).then(|| values.iter().fold(total, |a, b| a + b));
            quick_sum.filter(|sum| !sum.is_nan()).unwrap_or_else(|| {
                let filled =
                    values.iter().zip(&segment.kinds[indices]).filter(|c| *c.1 != Kind::BLANK);
                filled.fold(total, |total, (&value, _)| self.step(total, number(book, value)))
            })
        })
    }
}

/// What one call in a formula has learnt of its range. It holds while those cells are not written.
#[derive(Default)]
pub struct Memo {
    range: Option<Range>,
    total: f64,
    /// For a lookup: the greatest key up to each filled cell, and that cell's position.
    keys: Vec<f64>,
    positions: Vec<u32>,
    /// Whether the keys are all numbers, each greater than the last.
    is_rising: bool,
}

impl Memo {
    /// The total of `range`. If the last range is where this one's cells begin, as in a running
    /// sum, it goes on from there: the additions are the same, in the same order.
    pub fn total(&mut self, total: Total, book: &Book, range: Range) -> f64 {
        let rest = |start: Address| Range { start, end: range.end };
        let Range { start, end } = range;
        self.total = match self.range.replace(range).filter(|last| last.start == start) {
            Some(last) if last.end == end => self.total,
            Some(last) if last.end.row < end.row && last.width().max(range.width()) == 1 => {
                total.fold(book, rest(Address { row: last.end.row + 1, ..start }), self.total)
            }
            Some(last) if last.end.col < end.col && last.end.row == end.row => {
                total.fold(book, rest(Address { col: last.end.col + 1, ..start }), self.total)
            }
            _ => total.fold(book, range, total.start()),
        };
        self.total
    }

    /// The position in the row or column `keys` at which a lookup of `wanted` stops.
    pub fn search(&mut self, lookup: Vector, book: &Book, keys: Range, wanted: f64) -> Option<u32> {
        if self.range.replace(keys) != Some(keys) {
            self.index(book, keys);
        }
        // Excel's lookups agree with 1-2-3's only on such keys.
        if !self.is_rising && matches!(lookup, Vector::VerticalNear | Vector::HorizontalNear) {
            return None;
        }
        // The first key that is not below is also the first running maximum that is not, so a
        // binary search is right even if the keys are out of order.
        let stop = self.keys.partition_point(|&key| key < wanted);
        let found = if self.keys.get(stop) == Some(&wanted) { stop } else { stop.checked_sub(1)? };
        Some(self.positions[found])
    }

    fn index(&mut self, book: &Book, keys: Range) {
        self.keys.clear();
        self.positions.clear();
        self.is_rising = true;
        let mut greatest = f64::NEG_INFINITY;
        for (at, value) in book.values(keys) {
            self.is_rising &= value.as_number().is_some_and(|key| key > greatest);
            let Ok(key) = value.to_number() else { break };
            greatest = greatest.max(key);
            self.keys.push(greatest);
            self.positions.push(at.row - keys.start.row + at.col - keys.start.col);
        }
    }
}
