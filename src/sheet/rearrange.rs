//! /Move, and inserting and deleting rows and columns: cells travel, and references follow them.

use std::sync::Arc;

use super::{Book, Kind, Slot};
use crate::address::{Address, Grid, Range, RangeRef};
use crate::error::{Error, ErrorKind, Result};
use crate::formula::Formula;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lines {
    Rows,
    Columns,
}

impl Lines {
    /// The cell's row or column.
    fn of(self, at: &mut Address) -> &mut u32 {
        if self == Self::Rows { &mut at.row } else { &mut at.col }
    }

    /// The whole rows or columns that `range` touches, and all of them from there to the edge.
    pub fn spans(self, mut range: Range) -> (Range, Range) {
        let mut onwards = Grid::FULL.range(range.start.sheet);
        *self.of(&mut onwards.start) = *self.of(&mut range.start);
        let mut touched = onwards;
        *self.of(&mut touched.end) = *self.of(&mut range.end);
        (touched, onwards)
    }
}

/// The cells of `source` travel until its top left is at `to`, and the cells of `lost` cease to be.
#[derive(Clone, Copy)]
pub struct Shift {
    source: Range,
    to: Address,
    lost: Range,
    /// A range that is pushed past the edge of this grid stops there.
    grid: Grid,
}

impl Shift {
    /// Where a cell ends up.
    pub fn cell(self, at: Address) -> Option<Address> {
        if !self.source.contains(at) {
            return (!self.lost.contains(at)).then_some(at);
        }
        let from = self.source.start;
        self.to.offset((at.col - from.col).into(), (at.row - from.row).into())
    }

    /// A range is held by its corners, so it is lost with either of them.
    fn corners(self, a: Address, b: Address) -> Option<(Address, Address)> {
        let corner = |at: Address| match self.source.contains(at) && a != b {
            true => {
                let last = if self.grid.contains(at) { self.grid } else { Grid::FULL }.range(0).end;
                let from = self.source.start;
                let (col, row) = (self.to.col + at.col - from.col, self.to.row + at.row - from.row);
                Some(Address { col: col.min(last.col), row: row.min(last.row), ..self.to })
            }
            false => self.cell(at),
        };
        corner(a).zip(corner(b)).filter(|(a, b)| a.sheet == b.sheet)
    }

    fn range(self, range: Range) -> Option<Range> {
        self.corners(range.start, range.end).map(|(a, b)| Range::new(a, b))
    }

    fn reference(self, range: RangeRef, home: Address, new_home: Address) -> Option<RangeRef> {
        let (from, to) = self.corners(range.from.resolve(home), range.to.resolve(home))?;
        Some(RangeRef {
            from: range.from.retarget(from, new_home),
            to: range.to.retarget(to, new_home),
        })
    }
}

impl Book {
    /// Moves contents and styles so that the top left lands on `to`. Gives the cells filled.
    pub fn move_range(&mut self, from: Range, to: Address) -> Result<Range> {
        let target = Self::copy_target(from, to.into())?;
        self.shift(Shift { source: from, to, lost: target, grid: Grid::FULL })?;
        Ok(target)
    }

    /// Inserts as many rows or columns as `range` touches, before it.
    pub fn insert(&mut self, lines: Lines, range: Range) -> Result<Shift> {
        let (mut touched, source) = lines.spans(range);
        let mut to = source.start;
        *lines.of(&mut to) = *lines.of(&mut touched.end) + 1;
        let mut shift = Shift { source, to, lost: touched, grid: self.grid() };
        // A sheet outgrows 1-2-3's grid only when a filled cell needs it to.
        if self
            .filled(source)
            .is_some_and(|filled| !shift.cell(filled.end).is_some_and(|at| shift.grid.contains(at)))
        {
            shift.grid = Grid::FULL;
        }
        self.shift_lines(lines, shift)
    }

    /// Deletes the rows or columns that `range` touches.
    pub fn delete(&mut self, lines: Lines, range: Range) -> Result<Shift> {
        let (mut lost, mut source) = lines.spans(range);
        *lines.of(&mut source.start) = *lines.of(&mut lost.end) + 1;
        if !Grid::FULL.contains(source.start) {
            return Err(Error::new(ErrorKind::Invalid, "the sheet's last row and column stay"));
        }
        self.shift_lines(lines, Shift { source, to: lost.start, lost, grid: Grid::FULL })
    }

    /// Makes the formulas that refer to exactly `old`, a range of several cells, refer to `new`.
    pub fn redirect(&mut self, old: Range, new: Range) {
        let mut changed = Vec::new();
        for block in self.blocks() {
            let can_match = |range: RangeRef| {
                range
                    .resolve(block.range.start)
                    .hull(range.resolve(block.range.end))
                    .contains(old.start)
            };
            for home in block
                .formula
                .references()
                .any(can_match)
                .then(|| block.range.cells())
                .into_iter()
                .flatten()
            {
                let matches =
                    |range: RangeRef| range.from != range.to && range.resolve(home) == old;
                let to_new = |range: RangeRef| RangeRef {
                    from: range.from.retarget(new.start, home),
                    to: range.to.retarget(new.end, home),
                };
                if block.formula.references().any(matches) {
                    changed.push((
                        home,
                        block
                            .formula
                            .map_references(|r| Some(if matches(r) { to_new(r) } else { r })),
                    ));
                }
            }
        }
        for (at, formula) in changed {
            let kind = Kind::formula(self.formulas.intern(formula.into()));
            self.write(at.into(), kind, self.storage.slot(at).value, None);
        }
    }

    /// Columns take their widths along.
    fn shift_lines(&mut self, lines: Lines, shift: Shift) -> Result<Shift> {
        self.shift(shift)?;
        if lines == Lines::Columns {
            let moved = |col: u32| Some(shift.cell(Address { col, ..shift.lost.start })?.col);
            let layout = self.layout_mut(shift.lost.start.sheet);
            layout.widths =
                layout.widths.iter().filter_map(|(&c, &w)| Some((moved(c)?, w))).collect();
            layout.hidden = layout.hidden.iter().filter_map(|&col| moved(col)).collect();
        }
        Ok(shift)
    }

    fn shift(&mut self, shift: Shift) -> Result<()> {
        let off_sheet = || Error::new(ErrorKind::Invalid, "cells would pass the sheet's edge");
        let mut moved = Vec::new();
        for (at, slot) in self.storage.slots(shift.source) {
            match shift.cell(at).filter(|&to| shift.grid.contains(to)) {
                Some(to) => moved.push((to, slot)),
                None if slot.kind == Kind::BLANK => {}
                None => return Err(off_sheet()),
            }
        }
        if let Some(filled) = moved.iter().map(|(at, _)| Range::from(*at)).reduce(Range::hull) {
            self.make_room(filled.end.into())?;
        }
        let adjusted = self.adjusted_formulas(shift);
        self.clear(shift.source);
        self.clear(shift.lost);
        for run in
            moved.chunk_by(|(a, first), (b, second)| a.offset(0, 1) == Some(*b) && first == second)
        {
            let (top, slot) = run[0];
            self.write(
                Range::new(top, run[run.len() - 1].0),
                slot.kind,
                slot.value,
                Some(slot.style),
            );
        }
        for (at, kind) in adjusted {
            let Slot { value, .. } = self.storage.slot(at);
            self.write(at.into(), kind, value, None);
        }
        self.names.map_ranges(|range| shift.range(range));
        let ranges = self.settings.ranges.iter();
        self.settings.ranges =
            ranges.filter_map(|(&role, &r)| Some((role, shift.range(r)?))).collect();
        Ok(())
    }

    /// The cells, at their new places, whose formulas must change to keep their targets.
    fn adjusted_formulas(&mut self, shift: Shift) -> Vec<(Address, Kind)> {
        let mut adjusted = Vec::new();
        for block in self.blocks() {
            let touches = |range: Range| {
                [shift.source, shift.lost].iter().any(|r| r.intersection(range).is_some())
            };
            let reach = |range: RangeRef| {
                range.resolve(block.range.start).hull(range.resolve(block.range.end))
            };
            if !touches(block.range) && !block.formula.references().map(reach).any(touches) {
                continue;
            }
            // Neighbours nearly always change alike, which saves building the formula again.
            let mut latest: Option<(Arc<Formula>, Kind)> = None;
            for home in (0..block.range.width()).flat_map(|col| block.range.column(col).cells()) {
                let Some(new_home) = shift.cell(home) else { continue };
                let adjust = |range: RangeRef| shift.reference(range, home, new_home);
                let gives = |formula: &Formula| {
                    let mut pairs = block.formula.ops().iter().zip(formula.ops());
                    pairs.all(|(old, new)| old.reference().and_then(adjust) == new.reference())
                };
                if gives(&block.formula) {
                    continue;
                }
                let (_, kind) = match latest.take().filter(|(formula, _)| gives(formula)) {
                    Some(same) => latest.insert(same),
                    None => {
                        let formula = Arc::new(block.formula.map_references(adjust));
                        let kind = Kind::formula(self.formulas.intern(formula.clone()));
                        latest.insert((formula, kind))
                    }
                };
                adjusted.push((new_home, *kind));
            }
        }
        adjusted
    }
}
