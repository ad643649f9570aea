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
    fn spans(self, mut range: Range) -> (Range, Range) {
        let mut onwards = Grid::FULL.range(range.start.sheet);
        *self.of(&mut onwards.start) = *self.of(&mut range.start);
        let mut touched = onwards;
        *self.of(&mut touched.end) = *self.of(&mut range.end);
        (touched, onwards)
    }
}

/// The cells of `source` travel until its top left is at `to`, and the cells of `lost` cease to be.
#[derive(Clone, Copy)]
struct Shift {
    source: Range,
    to: Address,
    lost: Range,
}

impl Shift {
    /// Where a cell ends up.
    fn cell(self, at: Address) -> Option<Address> {
        if !self.source.contains(at) {
            return (!self.lost.contains(at)).then_some(at);
        }
        let from = self.source.start;
        self.to.offset((at.col - from.col).into(), (at.row - from.row).into())
    }

    /// A range is held by its corners, so it is lost with either of them.
    fn corners(self, a: Address, b: Address) -> Option<(Address, Address)> {
        // A range that runs to the sheet's edge, as Excel's A:A does, stays there.
        let corner = |at: Address| {
            let at_edge = at.row == Grid::FULL.rows - 1 || at.col == Grid::FULL.cols - 1;
            self.cell(at).or((a != b && at_edge).then_some(at))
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
        self.shift(Shift { source: from, to, lost: target })?;
        Ok(target)
    }

    /// Inserts as many rows or columns as `range` touches, before it.
    pub fn insert(&mut self, lines: Lines, range: Range) -> Result<()> {
        let (mut touched, source) = lines.spans(range);
        let mut to = source.start;
        *lines.of(&mut to) = *lines.of(&mut touched.end) + 1;
        self.shift(Shift { source, to, lost: touched })?;
        self.shift_columns(lines, Shift { source, to, lost: touched });
        Ok(())
    }

    /// Deletes the rows or columns that `range` touches.
    pub fn delete(&mut self, lines: Lines, range: Range) -> Result<()> {
        let (mut lost, mut source) = lines.spans(range);
        *lines.of(&mut source.start) = *lines.of(&mut lost.end) + 1;
        if !Grid::FULL.contains(source.start) {
            return Err(Error::new(ErrorKind::Invalid, "the sheet's last row and column stay"));
        }
        self.shift(Shift { source, to: lost.start, lost })?;
        self.shift_columns(lines, Shift { source, to: lost.start, lost });
        Ok(())
    }

    fn shift_columns(&mut self, lines: Lines, shift: Shift) {
        if lines == Lines::Columns {
            let moved = |col: u32| Some(shift.cell(Address { col, ..shift.lost.start })?.col);
            let layout = self.layout_mut(shift.lost.start.sheet);
            layout.widths =
                layout.widths.iter().filter_map(|(&c, &w)| Some((moved(c)?, w))).collect();
            layout.hidden = layout.hidden.iter().filter_map(|&col| moved(col)).collect();
        }
    }

    fn shift(&mut self, shift: Shift) -> Result<()> {
        let off_sheet = || Error::new(ErrorKind::Invalid, "cells would pass the sheet's edge");
        let mut moved = Vec::new();
        for (at, slot) in self.storage.slots(shift.source) {
            moved.push((shift.cell(at).ok_or_else(off_sheet)?, slot));
        }
        if let Some(filled) = moved.iter().map(|(at, _)| Range::from(*at)).reduce(Range::hull) {
            self.make_room(filled.end.into())?;
        }
        let adjusted = self.adjusted_formulas(shift);
        self.clear(shift.source);
        self.clear(shift.lost);
        for (at, slot) in moved {
            self.write(at.into(), slot.kind, slot.value, Some(slot.style));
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
