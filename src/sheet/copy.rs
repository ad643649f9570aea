//! /Copy and its kin, in which a formula keeps its relative references.

use super::{Book, Content, Kind, Layout, Settings, Slot};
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
        self.copy_slots(from, to, |slot| slot)
    }

    /// /Range Value: as [`Book::copy`], with each formula's value in its place.
    pub fn copy_values(&mut self, from: Range, to: Range) -> Result<()> {
        self.copy_slots(from, to, frozen).map(drop)
    }

    fn copy_slots(&mut self, from: Range, to: Range, change: fn(Slot) -> Slot) -> Result<Range> {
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
            self.paste(at, change(slot), place(at));
        }
        Ok(target)
    }

    /// The cell with its style, and its value in place of any formula.
    pub fn frozen(&self, at: Address) -> Slot {
        frozen(self.storage.slot(at))
    }

    /// Stores what [`Book::frozen`] gave.
    pub fn set_constant(&mut self, at: Address, slot: Slot) -> Result<()> {
        self.make_room(at.into())?;
        self.write(at.into(), slot.kind, slot.value, Some(slot.style));
        Ok(())
    }

    /// Fills `range` from the top with copies of the rows listed, counted from its top, and clears
    /// the rest.
    pub fn reorder_rows(&mut self, range: Range, rows: &[u32]) {
        let mut places = vec![None; range.height() as usize];
        range.rows().zip(rows).for_each(|(place, &row)| places[row as usize] = Some(place));
        let placed = |(at, slot): (Address, Slot)| {
            Some((Address { row: places[(at.row - range.start.row) as usize]?, ..at }, at, slot))
        };
        let mut moves: Vec<_> = self.storage.slots(range).filter_map(placed).collect();
        // Columns grow fastest at their ends.
        moves.sort_by_key(|(to, ..)| (to.col, to.row));
        self.clear(range);
        for (to, origin, slot) in moves {
            self.paste(origin, slot, to.into());
        }
    }

    /// Copies the filled cells of another book's range to `corner`. Absolute references shift too,
    /// since the cells that they name have come along.
    pub fn transplant(
        &mut self,
        other: &Self,
        from: Range,
        corner: Address,
        values_only: bool,
    ) -> Result<()> {
        let target = Self::copy_target(from, corner.into())?;
        for (at, value) in other.values(from) {
            let to = target.cell(at.col - from.start.col, at.row - from.start.row);
            let content = match other.content(at) {
                Content::Formula(..) if values_only => Content::Constant(value),
                Content::Formula(formula, _) => {
                    let is_small = fits(&formula, at, Grid::LOTUS) && Grid::LOTUS.contains(to);
                    let grid = if is_small { Grid::LOTUS } else { Grid::FULL };
                    Content::Formula(wrapped(&formula, at, to, grid).into(), value)
                }
                content => content,
            };
            self.set(to, content)?;
            self.restyle(to.into(), |_| other.style(at))?;
        }
        Ok(())
    }

    /// /File Xtract: a book with `range` at A1, and the names, widths and settings that go with it.
    pub fn extract(&self, range: Range, values_only: bool) -> Result<Self> {
        let moved = |at: Address| Address::at(at.col - range.start.col, at.row - range.start.row);
        let inside = |part: Range| {
            (range.intersection(part) == Some(part))
                .then(|| Range::new(moved(part.start), moved(part.end)))
        };
        let (pointer, corner, ranges) = Default::default();
        let settings = Settings { pointer, corner, ranges, ..self.settings.clone() };
        let own = self.layout(range.start.sheet);
        let widths =
            own.widths.range(range.cols()).map(|(col, &width)| (col - range.start.col, width));
        let layout = Layout {
            format: own.format,
            width: own.width,
            widths: widths.collect(),
            ..Layout::default()
        };
        let mut book =
            Self { settings, names: self.names.clone(), layouts: vec![layout], ..Self::default() };
        book.names.map_ranges(inside);
        book.transplant(self, range, Address::default(), values_only)?;
        Ok(book)
    }

    /// Fills `range` with the slot taken from `origin`, wrapping references that pass an edge.
    fn paste(&mut self, origin: Address, slot: Slot, range: Range) {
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
                false => {
                    Kind::formula(self.formulas.intern(wrapped(&formula, at, at, grid).into()))
                }
            };
            self.write(at.into(), kind, slot.value, Some(slot.style));
        }
    }
}

fn frozen(slot: Slot) -> Slot {
    Slot { kind: if slot.kind == Kind::BLANK { Kind::BLANK } else { Kind::CONSTANT }, ..slot }
}

fn fits(formula: &Formula, home: Address, grid: Grid) -> bool {
    let fits = |cell: Ref| cell.is_on_grid(home) && grid.contains(cell.resolve(home));
    formula.references().all(|range| fits(range.from) && fits(range.to))
}

/// The formula for the cell `to`, with all that it names from `from` shifted alike, round the edges.
fn wrapped(formula: &Formula, from: Address, to: Address, grid: Grid) -> Formula {
    let axis = |axis: Axis, from: u32, to: u32, size: u32| {
        let target = axis.reach(from) + i64::from(to) - i64::from(from);
        Axis::new(target.rem_euclid(size.into()) as u32, to, axis.is_absolute())
    };
    let wrap = |cell: Ref| Ref {
        col: axis(cell.col, from.col, to.col, grid.cols),
        row: axis(cell.row, from.row, to.row, grid.rows),
        ..cell
    };
    formula.map_references(|range| Some(RangeRef { from: wrap(range.from), to: wrap(range.to) }))
}
