//! One column of cells: dense segments, with nothing stored for the gaps between them.

use std::ops::Range;

use super::slot::{Kind, Packed, Slot};

/// Cells up to this far apart share a segment, whose own bookkeeping costs about as much.
const GAP: u32 = 16;

/// Consecutive rows, one lane for each part of a [`Slot`].
#[derive(Clone, Debug, Default)]
pub struct Segment {
    pub start: u32,
    pub values: Vec<Packed>,
    pub kinds: Vec<Kind>,
    pub styles: Vec<u8>,
}

impl Segment {
    #[inline]
    pub fn end(&self) -> u32 {
        self.start + self.values.len() as u32
    }

    #[inline]
    pub fn slot(&self, index: usize) -> Slot {
        Slot { value: self.values[index], kind: self.kinds[index], style: self.styles[index] }
    }

    /// The indices in the lanes of those `rows` that lie here.
    #[inline]
    pub fn indices(&self, rows: &Range<u32>) -> Range<usize> {
        let index = |row: u32| (row.clamp(self.start, self.end()) - self.start) as usize;
        index(rows.start)..index(rows.end)
    }

    pub fn fill(&mut self, indices: Range<usize>, slot: Slot) {
        self.values[indices.clone()].fill(slot.value);
        self.kinds[indices.clone()].fill(slot.kind);
        self.styles[indices].fill(slot.style);
    }

    fn grow_down(&mut self, end: u32) {
        let len = (end.max(self.end()) - self.start) as usize;
        self.values.resize(len, Slot::EMPTY.value);
        self.kinds.resize(len, Slot::EMPTY.kind);
        self.styles.resize(len, Slot::EMPTY.style);
    }

    fn absorb(&mut self, other: &Self) {
        self.grow_down(other.end());
        let indices = self.indices(&(other.start..other.end()));
        self.values[indices.clone()].copy_from_slice(&other.values);
        self.kinds[indices.clone()].copy_from_slice(&other.kinds);
        self.styles[indices].copy_from_slice(&other.styles);
    }
}

#[derive(Clone, Debug, Default)]
pub struct Column {
    /// Sorted and disjoint.
    pub segments: Vec<Segment>,
}

impl Column {
    /// The index of the first segment that ends after `row`.
    #[inline]
    fn search(&self, row: u32) -> usize {
        match self.segments.first() {
            Some(first) if row < first.end() => 0,
            _ => self.segments.partition_point(|segment| segment.end() <= row),
        }
    }

    /// The segment that holds `row`, and the index in its lanes.
    #[inline]
    pub fn find(&self, row: u32) -> Option<(&Segment, usize)> {
        let segment = self.segments.get(self.search(row))?;
        Some((segment, row.checked_sub(segment.start)? as usize))
    }

    #[inline]
    pub fn find_mut(&mut self, row: u32) -> Option<(&mut Segment, usize)> {
        let position = self.search(row);
        let segment = self.segments.get_mut(position)?;
        let index = row.checked_sub(segment.start)? as usize;
        Some((segment, index))
    }

    fn touching(&self, rows: &Range<u32>) -> Range<usize> {
        let first = self.search(rows.start);
        first..first + self.segments[first..].partition_point(|segment| segment.start < rows.end)
    }

    pub fn overlapping(&self, rows: &Range<u32>) -> &[Segment] {
        &self.segments[self.touching(rows)]
    }

    /// Makes one segment cover `rows`. Gives it, and how many cells had to be added.
    pub fn cover(&mut self, rows: &Range<u32>) -> (&mut Segment, usize) {
        let around = |start: u32| start.saturating_sub(GAP)..rows.end + GAP;
        let mut start = rows.start;
        let mut near = self.touching(&around(start));
        let longest = self.segments[near.clone()].iter().max_by_key(|s| s.values.len());
        if let Some(longest) = longest.filter(|longest| start < longest.start) {
            // Growing upwards copies the lanes, so take room ahead, as a Vec does downwards.
            start = start.min(longest.start.saturating_sub(longest.values.len() as u32 / 4));
            near = self.touching(&around(start));
        }
        let before: usize = self.segments[near.clone()].iter().map(|s| s.values.len()).sum();
        if near.is_empty() || start < self.segments[near.start].start {
            self.segments.reserve_exact(usize::from(self.segments.is_empty()));
            self.segments.insert(near.start, Segment { start, ..Segment::default() });
            near.end += 1;
        }
        let later: Vec<Segment> = self.segments.drain(near.start + 1..near.end).collect();
        let merged = &mut self.segments[near.start];
        merged.grow_down(later.last().map_or(0, Segment::end).max(rows.end));
        later.iter().for_each(|segment| merged.absorb(segment));
        let added = merged.values.len() - before;
        (merged, added)
    }

    /// Empties `rows`, styles too. Gives how many cells that freed.
    pub fn clear(&mut self, rows: &Range<u32>) -> usize {
        let touched = self.touching(rows);
        for segment in &mut self.segments[touched.clone()] {
            segment.fill(segment.indices(rows), Slot::EMPTY);
        }
        let is_inside =
            |segment: &mut Segment| rows.start <= segment.start && segment.end() <= rows.end;
        self.segments.extract_if(touched, is_inside).map(|segment| segment.values.len()).sum()
    }
}
