//! The inputs of a strip that spans several columns, copied side by side.
//!
//! References that differ only by a column or two read almost the same cells, and share one copy.

use crate::address::Range;
use crate::formula::Op;
use crate::sheet::Storage;

/// Further references are gathered one at a time, so that a long formula costs no long searches.
const MAX_WINDOWS: usize = 16;

#[derive(Default)]
pub struct Gathered {
    windows: Vec<Range>,
    /// The windows one after another, each column by column.
    numbers: Vec<f64>,
}

impl Gathered {
    /// Copies what the references among `ops` read for the cells of `strip`.
    pub fn fill(&mut self, storage: &Storage, ops: &[Op], strip: Range) {
        self.windows.clear();
        for op in ops.iter().take_while(|_| strip.width() > 1) {
            let Op::Cell(cell) = op else { continue };
            let source = Range { start: cell.resolve(strip.start), end: cell.resolve(strip.end) };
            if source.area() != strip.area() {
                continue;
            }
            let is_full = self.windows.len() == MAX_WINDOWS;
            match self.windows.iter_mut().find(|window| overlap_in_line(**window, source)) {
                Some(window) => *window = window.hull(source),
                None if is_full => {}
                None => self.windows.push(source),
            }
        }
        let len = self.windows.iter().map(|window| window.area() as usize).sum();
        self.numbers.resize(self.numbers.len().max(len), 0.0);
        self.windows.iter().fold(0, |start, &window| {
            storage.read(window, &mut self.numbers[start..]);
            start + window.area() as usize
        });
    }

    /// The numbers of `source`, if they were copied.
    pub fn get(&self, source: Range) -> Option<&[f64]> {
        let mut start = 0;
        for &window in &self.windows {
            if overlap_in_line(window, source) && window.hull(source) == window {
                start += ((source.start.col - window.start.col) * window.height()) as usize;
                return Some(&self.numbers[start..][..source.area() as usize]);
            }
            start += window.area() as usize;
        }
        None
    }
}

/// Whether the ranges have the same rows, and share a column.
fn overlap_in_line(a: Range, b: Range) -> bool {
    (a.start.sheet, a.start.row, a.end.row) == (b.start.sheet, b.start.row, b.end.row)
        && a.start.col <= b.end.col
        && b.start.col <= a.end.col
}
