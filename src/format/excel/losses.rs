//! Reports about cells, gathered so that a large block gets one line.

use crate::address::{Address, Range};
use crate::error::Warning;
use crate::sheet::join_runs;

/// A block of more cells than this is reported as a whole.
const MOST_LISTED: u64 = 24;

/// Cells with a key each, taken down each column, as rectangles of equal keys.
pub struct Runs<K>(Vec<(Range, K)>);

impl<K> Default for Runs<K> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: PartialEq> Runs<K> {
    pub fn add(&mut self, run: Range, key: K) {
        match self.0.last_mut() {
            Some((last, same))
                if *same == key && last.cols() == run.cols() && is_above(*last, run.start) =>
            {
                last.end = run.end;
            }
            _ => self.0.push((run, key)),
        }
    }

    pub fn into_blocks(mut self) -> Vec<(Range, K)> {
        self.0.sort_by_key(|(run, _)| (run.start.sheet, run.start.col, run.start.row));
        let mut joined = Self::default();
        self.0.into_iter().for_each(|(run, key)| joined.add(run, key));
        let mut blocks = join_runs(joined.0.into_iter());
        blocks.sort_by_key(|(block, _)| block.start);
        blocks
    }
}

/// Whether `range` ends in the row before that of `at`.
pub fn is_above(range: Range, at: Address) -> bool {
    (range.end.sheet, range.end.row + 1) == (at.sheet, at.row)
}

/// What happened to cells.
pub type Losses = Runs<String>;

impl Losses {
    pub fn into_warnings(self) -> impl Iterator<Item = Warning> {
        self.into_blocks().into_iter().flat_map(|(block, message)| {
            if block.area() > MOST_LISTED {
                let message = format!("{message} (all {} cells of {block})", block.area());
                return vec![Warning::at(block.start, message)];
            }
            block.cells().map(|at| Warning::at(at, message.clone())).collect()
        })
    }
}
