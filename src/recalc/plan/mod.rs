//! Turns a recalculation order into steps over whole blocks that give the same result.

mod agenda;
mod direction;
pub mod geometry;
mod graph;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

pub use agenda::Due;
pub use direction::Direction;

use crate::sheet::Block;
use agenda::{Agenda, Index};
use direction::Timing;
use geometry::Offsets;
use graph::{Cursor, Graph, components};

/// A cycle of more blocks than this is ordered cell by cell, which keeps edits to it cheap.
const MAX_SWEPT_BLOCKS: usize = 256;
/// Past this many edges for each block, sorting blocks costs more than sweeping them as they lie.
const MAX_EDGES_PER_BLOCK: usize = 64;
/// A strip of fewer cells is no faster than one cell at a time.
pub const MIN_STRIP: u32 = 6;

/// How the cells of one step are visited.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Visit {
    /// One block, none of whose cells reads another: any order will do.
    Freely,
    /// Blocks that read each other, line by line.
    Sweep(Direction),
    /// The cells of a circular reference, in reading order.
    Cycle,
}

#[derive(Debug, Default)]
pub struct Plan {
    blocks: Vec<Block>,
    /// Each with the index one past its last block.
    steps: Vec<(Visit, usize)>,
    pub is_circular: bool,
    /// Whether some formula reads cells that the plan cannot know of.
    pub is_indirect: bool,
    /// Made at the first edit.
    index: OnceLock<Index>,
}

impl Plan {
    pub fn steps(&self) -> impl Iterator<Item = (Visit, &[Block])> {
        self.steps.iter().scan(0, |first, &(visit, end)| {
            Some((visit, &self.blocks[std::mem::replace(first, end)..end]))
        })
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    pub fn agenda(&self) -> Agenda<'_> {
        self.index.get_or_init(|| Index::new(self)).agenda()
    }

    fn push(&mut self, visit: Visit, blocks: impl IntoIterator<Item = Block>) {
        self.blocks.extend(blocks);
        self.steps.push((visit, self.blocks.len()));
        self.is_circular |= visit == Visit::Cycle;
    }

    fn for_blocks(blocks: &[Block]) -> Self {
        Self { is_indirect: blocks.iter().any(is_indirect), ..Self::default() }
    }

    /// Natural order. A cycle of blocks need not be a cycle of cells: a running balance is swept.
    pub fn natural(blocks: &[Block]) -> Self {
        let mut plan = Self::for_blocks(blocks);
        dependency_order(blocks, |group, is_cycle| match group {
            _ if !is_cycle => plan.push(Visit::Freely, group.iter().cloned()),
            _ => match backward_sweep(group) {
                Some(direction) => plan.push(Visit::Sweep(direction), group.iter().cloned()),
                None => plan.push_cells(group),
            },
        });
        plan
    }

    /// Natural order with no shortcut, as the reference for [`Plan::natural`].
    pub fn natural_by_cell(blocks: &[Block]) -> Self {
        let mut plan = Self::for_blocks(blocks);
        plan.push_cells(blocks);
        plan
    }

    fn push_cells(&mut self, blocks: &[Block]) {
        let cells = blocks.iter().flat_map(|block| {
            block.range.cells().map(|at| Block { range: at.into(), formula: block.formula.clone() })
        });
        dependency_order(&cells.collect::<Vec<_>>(), |group, is_cycle| {
            self.push(if is_cycle { Visit::Cycle } else { Visit::Freely }, group.iter().cloned());
        });
    }

    /// Rowwise or columnwise order. A block can run whole if it runs after the blocks in which it
    /// reads earlier cells, and before those in which it reads later ones.
    pub fn swept(blocks: &[Block], direction: Direction) -> Self {
        let mut plan = Self::default();
        for sheet in blocks.chunk_by(|a, b| a.range.start.sheet == b.range.start.sheet) {
            let Some(waits) = waits(sheet, direction) else {
                plan.push(Visit::Sweep(direction), sheet.iter().cloned());
                continue;
            };
            let next_edge = |block: usize, cursor: &mut Cursor| {
                cursor.position += 1;
                waits[block].get(cursor.position - 1).copied()
            };
            components(sheet.len(), next_edge, |group| {
                let group: Vec<Block> = group.iter().map(|&index| sheet[index].clone()).collect();
                plan.push(equivalent_visit(&group, direction), group);
            });
        }
        plan
    }

    /// Rowwise or columnwise order with no shortcut, as the reference for [`Plan::swept`].
    pub fn swept_by_cell(blocks: &[Block], direction: Direction) -> Self {
        let mut plan = Self::default();
        plan.push(Visit::Sweep(direction), blocks.iter().cloned());
        plan
    }
}

pub fn is_indirect(block: &Block) -> bool {
    block.formula.functions().any(|function| function.indirect)
}

/// Gives `emit` each block after those that it reads, or each cycle of blocks as one group.
fn dependency_order(blocks: &[Block], mut emit: impl FnMut(&[Block], bool)) {
    let graph = Graph::new(blocks);
    let next_edge = |block: usize, cursor: &mut Cursor| graph.next_read(block, cursor);
    components(blocks.len(), next_edge, |group| match group {
        &[only] => emit(&blocks[only..=only], own_reads(&blocks[only]).next().is_some()),
        _ => emit(&group.iter().map(|&index| blocks[index].clone()).collect::<Vec<_>>(), true),
    });
}

fn own_reads(block: &Block) -> impl Iterator<Item = Offsets> {
    block.formula.references().filter_map(|r| Offsets::new(r, block.range, block.range))
}

fn reads_within(group: &[Block]) -> Vec<Offsets> {
    let graph = Graph::new(group);
    (0..group.len()).flat_map(|reader| graph.reads(reader)).map(|(_, offsets)| offsets).collect()
}

/// The quickest sweep in which every read within `group` is of an earlier cell.
fn backward_sweep(group: &[Block]) -> Option<Direction> {
    let sheet = group[0].range.start.sheet;
    if group.len() > MAX_SWEPT_BLOCKS || group.iter().any(|b| b.range.start.sheet != sheet) {
        return None;
    }
    let reads = reads_within(group);
    let is_backward = |d: &Direction| reads.iter().all(|&read| d.timing(read) == Timing::Earlier);
    Direction::all().filter(is_backward).min_by_key(|&direction| strip_count(group, direction))
}

fn strip_count(group: &[Block], direction: Direction) -> u64 {
    let strips = |block: &Block| match direction.strip_limit(block) {
        limit @ MIN_STRIP.. => block.range.area() / u64::from(limit),
        _ => block.range.area(),
    };
    group.iter().map(strips).sum()
}

/// For each block, those that must run before it. `None` if that cannot be known, or not cheaply.
fn waits(blocks: &[Block], direction: Direction) -> Option<Vec<Vec<usize>>> {
    // A formula in a criteria range is evaluated on behalf of the function that uses it.
    let has_criteria = |block: &Block| block.formula.functions().any(|f| f.has_criteria());
    if blocks.iter().any(|block| is_indirect(block) || has_criteria(block)) {
        return None;
    }
    let graph = Graph::new(blocks);
    let mut waits = vec![Vec::new(); blocks.len()];
    let mut edges_left = blocks.len() * MAX_EDGES_PER_BLOCK;
    for reader in 0..blocks.len() {
        for (read, offsets) in graph.reads(reader) {
            edges_left = edges_left.checked_sub(1)?;
            let timing = direction.timing(offsets);
            waits[reader].extend((timing != Timing::Later).then_some(read));
            waits[read].extend((timing != Timing::Earlier).then_some(reader));
        }
    }
    Some(waits)
}

/// The quickest visit in which each read within `group` sees the values that it would in `sweep`.
fn equivalent_visit(group: &[Block], sweep: Direction) -> Visit {
    if matches!(group, [only] if own_reads(only).all(Offsets::are_zero)) {
        return Visit::Freely;
    }
    let reads = reads_within(group);
    let agrees = |other: &Direction| {
        let same = |&read: &Offsets| other.timing(read) == sweep.timing(read);
        let is_clear = |&read: &Offsets| sweep.timing(read) != Timing::Mixed;
        *other == sweep || reads.iter().all(|read| is_clear(read) && same(read))
    };
    let quickest = Direction::all().filter(agrees).min_by_key(|&other| strip_count(group, other));
    Visit::Sweep(quickest.unwrap_or(sweep))
}
