//! The record of edits, from which recalculation learns what to redo.

use crate::address::Range;

/// Past this many edits, going through them costs more than it saves.
const MAX_EDITS: usize = 4096;

#[derive(Clone, Debug, Default)]
pub struct Changes {
    edits: Vec<Range>,
    /// Grows whenever a cell gains, loses or changes a formula; never when only a number does.
    pub formula_revision: u64,
    /// Grows with every edit of a cell's content.
    pub revision: u64,
}

impl Changes {
    pub(super) fn note(&mut self, range: Range, formulas_changed: bool) {
        self.formula_revision += u64::from(formulas_changed);
        self.revision += 1;
        if self.edits.len() < MAX_EDITS {
            self.edits.push(range);
        }
    }

    /// Whether a recalculation is due: 1-2-3's CALC indicator.
    pub fn are_pending(&self) -> bool {
        !self.edits.is_empty()
    }

    /// Hands over the edited ranges, or `None` if there were too many to keep.
    pub fn take(&mut self) -> Option<Vec<Range>> {
        Some(std::mem::take(&mut self.edits)).filter(|edits| edits.len() < MAX_EDITS)
    }
}
