//! Follows edits through a plan, to the parts of each block that depend on them.

use std::collections::BTreeMap;

use super::plan::geometry::{reach, readers};
use crate::address::{Address, Range};
use crate::sheet::{Block, join_runs};

/// A set of cells, as runs down columns.
#[derive(Default)]
pub struct Region {
    /// From each run's sheet, column and last row to its first row. No two runs touch.
    runs: BTreeMap<(u16, u32, u32), u32>,
}

impl Region {
    pub fn insert(&mut self, range: Range) {
        let sheet = range.start.sheet;
        for col in range.cols() {
            let (mut first, mut last) = (range.start.row, range.end.row);
            let below = (sheet, col, first.saturating_sub(1))..=(sheet, col, u32::MAX);
            while let Some((&key, &top)) = self.runs.range(below.clone()).next()
                && top <= last + 1
            {
                self.runs.remove(&key);
                (first, last) = (first.min(top), last.max(key.2));
            }
            self.runs.insert((sheet, col, last), first);
        }
    }

    /// The part of the set that lies in `range`, as disjoint ranges.
    fn within(&self, range: Range) -> Vec<Range> {
        let Range { start, end } = range;
        let mut from = (start.sheet, start.col, start.row);
        let runs = std::iter::from_fn(|| {
            loop {
                let (&(sheet, col, last), &first) = self.runs.range(from..).next()?;
                if (sheet, col) > (end.sheet, end.col) {
                    return None;
                }
                let (top, bottom) =
                    (Address { sheet, col, row: first }, Address { sheet, col, row: last });
                let is_past = last >= end.row;
                from = (
                    sheet,
                    col + u32::from(is_past),
                    if is_past { start.row } else { start.row.max(last + 1) },
                );
                if let Some(run) = range.intersection(Range { start: top, end: bottom }) {
                    return Some((run, ()));
                }
            }
        });
        join_runs(runs).into_iter().map(|(range, ())| range).collect()
    }

    /// As [`Region::within`] and not empty, but quick for one column.
    fn meets(&self, range: Range) -> bool {
        let Range { start, end } = range;
        if start.col != end.col {
            return !self.within(range).is_empty();
        }
        let next = self.runs.range((start.sheet, start.col, start.row)..).next();
        next.is_some_and(|(key, &first)| (key.0, key.1, first) <= (end.sheet, end.col, end.row))
    }

    /// The parts of `block` that are in the set or read from it. They may overlap.
    fn affected(&self, block: &Block) -> Vec<Range> {
        let home = block.range.start;
        if home == block.range.end {
            let mut read = block.formula.references().map(|reference| reference.resolve(home));
            let is_affected = self.meets(block.range) || read.any(|range| self.meets(range));
            return Vec::from_iter(is_affected.then_some(block.range));
        }
        let mut parts = self.within(block.range);
        for reference in block.formula.references() {
            let changed = self.within(reach(reference, block.range));
            parts.extend(changed.into_iter().filter_map(|c| readers(reference, block.range, c)));
        }
        if parts.contains(&block.range) { vec![block.range] } else { parts }
    }

    /// Adds the cells that depend on the set, in a block that does not read itself, and gives them.
    pub fn spread_freely(&mut self, block: &Block) -> Vec<Block> {
        let parts = self.affected(block);
        parts.iter().for_each(|&part| self.insert(part));
        let disjoint = if parts.len() > 1 { self.within(block.range) } else { parts };
        disjoint.into_iter().map(|range| Block { range, ..block.clone() }).collect()
    }

    /// Adds the cells that may depend on the set, in blocks that read each other, and gives them.
    pub fn spread_along(&mut self, group: &[Block]) -> Vec<Block> {
        let mut stale: Vec<Option<Range>> = vec![None; group.len()];
        let mut is_spreading = true;
        while std::mem::take(&mut is_spreading) {
            for (block, stale) in group.iter().zip(&mut stale) {
                let part = self.affected(block).into_iter().reduce(Range::hull);
                let Some(part) = part.filter(|&part| Some(part) != *stale) else { continue };
                let part = stale.map_or(part, |before| run_on(before, part, block.range));
                self.insert(*stale.insert(part));
                is_spreading = true;
            }
        }
        let part = |(block, stale): (&Block, Option<Range>)| {
            Some(Block { range: stale?, ..block.clone() })
        };
        group.iter().zip(stale).filter_map(part).collect()
    }
}

/// A change that has come round a cycle once will do so again, so each side that has grown from
/// `before` to `after` goes straight to the block's edge.
fn run_on(before: Range, after: Range, block: Range) -> Range {
    let corner = |before: Address, after: Address, edge: Address| Address {
        col: if after.col == before.col { before.col } else { edge.col },
        row: if after.row == before.row { before.row } else { edge.row },
        ..edge
    };
    Range {
        start: corner(before.start, after.start, block.start),
        end: corner(before.end, after.end, block.end),
    }
}
