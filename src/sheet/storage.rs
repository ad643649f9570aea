//! Where cells are kept. It knows slots and addresses, but not what the slots mean.

use super::column::{Column, Segment};
use super::slot::{Kind, Packed, Slot};
use crate::address::{Address, Range};
use crate::error::{Error, ErrorKind, Result};

/// The most cells that a workbook stores, about 2 GB of them. A fuzzer should meet the limit, not
/// spend its time and memory below it.
pub const MAX_CELLS: u64 = if cfg!(fuzzing) { 30_000 } else { 150_000_000 };

#[derive(Clone, Debug, Default)]
pub struct Storage {
    sheets: Vec<Vec<Column>>,
    /// Cells with room in a segment, blank ones too.
    allocated: u64,
}

impl Storage {
    pub fn allocated(&self) -> u64 {
        self.allocated
    }

    #[inline]
    fn columns(&self, sheet: u16) -> &[Column] {
        self.sheets.get(usize::from(sheet)).map_or(&[], Vec::as_slice)
    }

    /// No cell is stored in this column or beyond.
    pub fn column_count(&self, sheet: u16) -> u32 {
        self.columns(sheet).len() as u32
    }

    /// The segment that holds a cell, and the index in its lanes.
    #[inline]
    pub fn find(&self, at: Address) -> Option<(&Segment, usize)> {
        self.columns(at.sheet).get(at.col as usize)?.find(at.row)
    }

    #[inline]
    fn find_mut(&mut self, at: Address) -> Option<(&mut Segment, usize)> {
        self.sheets.get_mut(usize::from(at.sheet))?.get_mut(at.col as usize)?.find_mut(at.row)
    }

    #[inline]
    pub fn slot(&self, at: Address) -> Slot {
        self.find(at).map_or(Slot::EMPTY, |(segment, index)| segment.slot(index))
    }

    #[inline]
    pub fn packed(&self, at: Address) -> Packed {
        self.find(at).map_or(0.0, |(segment, index)| segment.values[index])
    }

    /// The values of `len` cells from `top` down, if they lie in one segment.
    #[inline]
    pub fn lane(&self, top: Address, len: usize) -> Option<&[Packed]> {
        let (segment, index) = self.find(top)?;
        segment.values.get(index..index + len)
    }

    /// Copies the values of `range` to the start of `out`, column by column.
    pub fn read(&self, range: Range, out: &mut [Packed]) {
        let (top, height) = (range.start.row, range.height() as usize);
        let columns = self.columns(range.start.sheet).get(range.start.col as usize..);
        let mut columns = columns.unwrap_or_default().iter();
        for out in out[..range.area() as usize].chunks_exact_mut(height) {
            let column = columns.next();
            let found = column.and_then(|column| column.find(top));
            match found.and_then(|(segment, index)| segment.values.get(index..index + height)) {
                // A call to copy memory would cost more than the one number.
                Some(&[value]) => out[0] = value,
                Some(values) => out.copy_from_slice(values),
                None => {
                    out.fill(0.0);
                    for segment in
                        column.map_or(&[][..], |column| column.overlapping(&range.rows()))
                    {
                        let values = &segment.values[segment.indices(&range.rows())];
                        let first = segment.start.saturating_sub(top) as usize;
                        out[first..first + values.len()].copy_from_slice(values);
                    }
                }
            }
        }
    }

    /// As [`Storage::lane`], for cells that are filled: such cells always share a segment.
    #[inline]
    pub fn lane_mut(&mut self, top: Address, len: usize) -> &mut [Packed] {
        let (segment, index) = self.find_mut(top).expect("only filled cells are recalculated");
        &mut segment.values[index..index + len]
    }

    /// As [`Storage::lane_mut`], for each column of `range`.
    pub fn lanes_mut(&mut self, range: Range) -> impl Iterator<Item = &mut [Packed]> {
        let Range { start, end } = range;
        let columns =
            &mut self.sheets[usize::from(start.sheet)][start.col as usize..=end.col as usize];
        columns.iter_mut().map(move |column| {
            let (segment, index) =
                column.find_mut(start.row).expect("only filled cells are recalculated");
            &mut segment.values[index..][..range.height() as usize]
        })
    }

    /// The stored parts of `range`, column by column: each one's top cell, segment and indices.
    pub fn parts(
        &self,
        range: Range,
    ) -> impl Iterator<Item = (Address, &Segment, std::ops::Range<usize>)> {
        let columns = self.columns(range.start.sheet).get(range.start.col as usize..);
        range.cols().zip(columns.unwrap_or_default()).flat_map(move |(col, column)| {
            column.overlapping(&range.rows()).iter().map(move |segment| {
                let top = Address { col, row: segment.start.max(range.start.row), ..range.start };
                (top, segment, segment.indices(&range.rows()))
            })
        })
    }

    /// The cells of `range` that are not [`Slot::EMPTY`], column by column.
    pub fn slots(&self, range: Range) -> impl Iterator<Item = (Address, Slot)> {
        self.parts(range)
            .flat_map(|(top, segment, indices)| {
                let place = move |index| Address { row: segment.start + index as u32, ..top };
                indices.map(move |index| (place(index), segment.slot(index)))
            })
            .filter(|(_, slot)| *slot != Slot::EMPTY)
    }

    /// The runs of filled cells of one kind down each column of `range`.
    pub fn runs(&self, range: Range) -> impl Iterator<Item = (Range, Kind)> {
        self.parts(range).flat_map(|(mut top, segment, indices)| {
            segment.kinds[indices].chunk_by(|a, b| a == b).filter_map(move |run| {
                let start = top;
                top.row += run.len() as u32;
                let end = Address { row: top.row - 1, ..start };
                (run[0] != Kind::BLANK).then_some((Range { start, end }, run[0]))
            })
        })
    }

    /// Fails if there is no room for every cell of `range`.
    pub fn check_room(&self, range: Range) -> Result<()> {
        let stored = || self.parts(range).map(|(_, _, indices)| indices.len() as u64).sum::<u64>();
        let needed = self.allocated + range.area();
        if needed > MAX_CELLS && needed - stored() > MAX_CELLS {
            let message = format!("{range} would take the workbook past {MAX_CELLS} cells");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        Ok(())
    }

    /// Makes room for `range`, and passes each column's part of it to `change`.
    pub fn update(
        &mut self,
        range: Range,
        mut change: impl FnMut(&mut Segment, std::ops::Range<usize>),
    ) {
        let sheet = usize::from(range.start.sheet);
        self.sheets.resize_with(self.sheets.len().max(sheet + 1), Vec::new);
        let columns = &mut self.sheets[sheet];
        columns.resize_with(columns.len().max(range.end.col as usize + 1), Column::default);
        let rows = range.rows();
        for column in &mut columns[range.start.col as usize..=range.end.col as usize] {
            let (segment, added) = column.cover(&rows);
            self.allocated += added as u64;
            let indices = segment.indices(&rows);
            change(segment, indices);
        }
    }

    /// Empties `range`, styles too, at the cost of the cells stored there.
    pub fn clear(&mut self, range: Range) {
        let columns = self.sheets.get_mut(usize::from(range.start.sheet)).into_iter().flatten();
        for column in columns.skip(range.start.col as usize).take(range.width() as usize) {
            self.allocated -= column.clear(&range.rows()) as u64;
        }
    }
}
