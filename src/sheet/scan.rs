//! Walks over a book's cells. Each costs what the stored cells cost, not the area walked.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Book, Kind, Slot};
use crate::address::{Address, Grid, Range};
use crate::formula::Formula;
use crate::value::Value;

/// A rectangle of copies of one formula.
#[derive(Clone, Debug)]
pub struct Block {
    pub range: Range,
    pub formula: Arc<Formula>,
}

impl Book {
    /// The whole of each sheet.
    pub fn sheets(&self) -> impl Iterator<Item = Range> + use<> {
        (0..self.layouts.len() as u16).map(|sheet| Grid::FULL.range(sheet))
    }

    /// The cells of `range` that are not blank, column by column.
    pub fn values(&self, range: Range) -> impl Iterator<Item = (Address, Value)> {
        let filled = self.storage.slots(range).filter(|(_, slot)| slot.kind != Kind::BLANK);
        filled.map(|(at, slot)| (at, self.unpack(slot.value)))
    }

    /// The cells of `range` that are filled or have a style of their own, row by row.
    pub fn cells_by_row(&self, range: Range) -> impl Iterator<Item = Address> {
        let parts = self.storage.parts(range).map(|(top, _, indices)| (top, indices.len() as u32));
        row_by_row(parts).filter(|&at| self.storage.slot(at) != Slot::EMPTY)
    }

    /// The least range that holds the filled cells of `range`.
    pub fn filled(&self, range: Range) -> Option<Range> {
        self.storage.runs(range).map(|(run, _)| run).reduce(Range::hull)
    }

    /// 1-2-3's active area: from A1 to the last column and row that are filled or styled.
    pub fn active_area(&self, sheet: u16) -> Option<Range> {
        let whole = Grid::FULL.range(sheet);
        let last_cells = self.storage.parts(whole).filter_map(|(top, segment, mut indices)| {
            let last = indices.rfind(|&index| segment.slot(index) != Slot::EMPTY)?;
            Some(Range::new(whole.start, Address { row: segment.start + last as u32, ..top }))
        });
        last_cells.reduce(Range::hull)
    }

    /// The formulas of `range` as blocks, sorted by their top left cells' column, then row.
    pub fn blocks_in(&self, range: Range) -> Vec<Block> {
        let runs =
            self.storage.runs(range).filter_map(|(run, kind)| Some((run, kind.formula_id()?)));
        let block = |(range, id)| Block { range, formula: self.formulas.get(id).clone() };
        join_runs(runs).into_iter().map(block).collect()
    }

    /// All formulas as blocks, sheet by sheet.
    pub fn blocks(&self) -> Vec<Block> {
        self.sheets().flat_map(|sheet| self.blocks_in(sheet)).collect()
    }
}

/// Joins runs down columns, given from left to right, to their neighbours with equal rows and keys.
pub fn join_runs<K: PartialEq>(runs: impl Iterator<Item = (Range, K)>) -> Vec<(Range, K)> {
    let mut blocks: Vec<(Range, K)> = Vec::new();
    let mut latest_by_top: FxHashMap<u32, usize> = FxHashMap::default();
    for (run, key) in runs {
        let latest = latest_by_top.entry(run.start.row).or_insert(blocks.len());
        match blocks.get_mut(*latest) {
            Some((block, same)) if *same == key && block.end.offset(1, 0) == Some(run.end) => {
                block.end = run.end;
            }
            _ => {
                *latest = blocks.len();
                blocks.push((run, key));
            }
        }
    }
    blocks
}

/// Merges runs down columns, each a top cell and a length, into reading order.
fn row_by_row(runs: impl Iterator<Item = (Address, u32)>) -> impl Iterator<Item = Address> {
    let mut waiting: BinaryHeap<Reverse<(Address, u32)>> = runs.map(Reverse).collect();
    // Runs under way rejoin in the order that they leave, so a queue keeps them sorted.
    let mut under_way = std::collections::VecDeque::new();
    std::iter::from_fn(move || {
        let (at, len) = match (under_way.front(), waiting.peek()) {
            (Some(next), Some(Reverse(new))) if new < next => waiting.pop()?.0,
            (None, _) => waiting.pop()?.0,
            _ => under_way.pop_front()?,
        };
        if len > 1 {
            under_way.push_back((Address { row: at.row + 1, ..at }, len - 1));
        }
        Some(at)
    })
}
