//! /Copy.

use super::{Book, Kind, Slot};
use crate::address::{Address, Axis, Grid, Range, RangeRef, Ref};
use crate::error::{Error, ErrorKind, Result};
use crate::formula::Formula;

impl Book {
    /// The cells that a copy fills. The source repeats only along an axis on which it is one cell.
    pub fn copy_target(from: Range, to: Range) -> Result<Range> {
        let size = |source: u32, target: u32| i64::from(if source == 1 { target } else { source });
        let end = to
            .start
            .offset(size(from.width(), to.width()) - 1, size(from.height(), to.height()) - 1);
        let end = end.ok_or_else(|| {
            Error::new(ErrorKind::Invalid, "the range would pass the sheet's edge")
        })?;
        Ok(Range::new(to.start, end))
    }

    /// Copies contents and styles, and gives the cells filled. Formulas keep their old values.
    pub fn copy(&mut self, from: Range, to: Range) -> Result<Range> {
        let target = Self::copy_target(from, to)?;
        let (across, down) = (target.width() / from.width(), target.height() / from.height());
        let place = |at: Address| {
            let start = target.cell(at.col - from.start.col, at.row - from.start.row);
            Range::new(
                start,
                Address { col: start.col + across - 1, row: start.row + down - 1, ..start },
            )
        };
        let source: Vec<(Address, Slot)> = self.storage.slots(from).collect();
        if let Some(filled) = source.iter().map(|(at, _)| place(*at)).reduce(Range::hull) {
            let is_dense = source.len() as u64 * 2 > from.area() || across.max(down) > 1;
            self.make_room(if is_dense { filled } else { filled.end.into() })?;
        }
        self.clear(target);
        for (at, slot) in source {
            self.paste(at, slot, place(at));
        }
        Ok(target)
    }

    /// Fills `range` with the slot taken from `origin`, wrapping references that pass an edge.
    pub(super) fn paste(&mut self, origin: Address, slot: Slot, range: Range) {
        let Some(formula) = slot.kind.formula_id().map(|id| self.formulas.get(id).clone()) else {
            return self.write(range, slot.kind, slot.value, Some(slot.style));
        };
        let grid = if fits(&formula, origin, Grid::LOTUS) { self.grid() } else { Grid::FULL };
        if fits(&formula, range.start, grid) && fits(&formula, range.end, grid) {
            return self.write(range, slot.kind, slot.value, Some(slot.style));
        }
        for at in range.cells() {
            let kind = match fits(&formula, at, grid) {
                true => slot.kind,
                false => Kind::formula(self.formulas.intern(wrapped(&formula, at, grid).into())),
            };
            self.write(at.into(), kind, slot.value, Some(slot.style));
        }
    }
}

fn wrap(cell: Ref, home: Address, grid: Grid) -> Ref {
    let wrap = |axis: Axis, home: u32, size: u32| {
        Axis::new(axis.reach(home).rem_euclid(size.into()) as u32, home, axis.is_absolute())
    };
    Ref {
        col: wrap(cell.col, home.col, grid.cols),
        row: wrap(cell.row, home.row, grid.rows),
        ..cell
    }
}

fn fits(formula: &Formula, home: Address, grid: Grid) -> bool {
    let fits = |cell: Ref| cell.is_on_grid(home) && grid.contains(cell.resolve(home));
    formula.references().all(|range| fits(range.from) && fits(range.to))
}

fn wrapped(formula: &Formula, home: Address, grid: Grid) -> Formula {
    formula.map_references(|range| {
        Some(RangeRef { from: wrap(range.from, home, grid), to: wrap(range.to, home, grid) })
    })
}
