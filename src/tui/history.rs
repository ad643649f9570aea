//! Undo: copies of the workbook as it stood before each command, entry or macro.

use std::collections::VecDeque;
use std::path::PathBuf;

use crate::macros::Session;
use crate::workbook::Workbook;

/// The most steps that can be undone.
pub const MAX_STEPS: usize = 100;
/// The most cells in all the copies together, about 650 MB of them.
pub const MAX_CELLS: u64 = 50_000_000;

struct Snapshot {
    workbook: Workbook,
    file: Option<PathBuf>,
    stamp: Stamp,
}

/// Counts of commands, edited cells and recalculations. While they stand, so does the workbook.
type Stamp = [u64; 3];

fn stamp(session: &Session) -> Stamp {
    let Workbook { book, engine } = session.workbook();
    [session.edits(), book.changes.revision, engine.environment.pass]
}

fn cells(workbook: &Workbook) -> u64 {
    workbook.book.storage().allocated()
}

#[derive(Default)]
pub struct History {
    /// The oldest first.
    steps: VecDeque<Snapshot>,
    /// From before what is under way, which may yet change nothing.
    open: Option<Snapshot>,
}

impl History {
    pub fn can_hold(session: &Session) -> bool {
        cells(session.workbook()) <= MAX_CELLS
    }

    /// Starts a step, unless one is under way.
    pub fn begin(&mut self, session: &Session) {
        if self.open.is_none() && Self::can_hold(session) {
            let (workbook, file) = (session.workbook().clone(), session.file().map(PathBuf::from));
            self.open = Some(Snapshot { workbook, file, stamp: stamp(session) });
        } else if self.open.is_none() {
            // Undo must not skip a step.
            self.steps.clear();
        }
    }

    /// Ends the step, and tells whether it changed anything.
    pub fn end(&mut self, session: &Session) -> bool {
        let Some(step) = self.open.take().filter(|step| step.stamp != stamp(session)) else {
            return false;
        };
        self.steps.push_back(step);
        while self.steps.len() > MAX_STEPS
            || self.steps.iter().map(|step| cells(&step.workbook)).sum::<u64>() > MAX_CELLS
        {
            self.steps.pop_front();
        }
        true
    }

    /// A save is no step, and the name that it gives holds for earlier states too.
    pub fn follow_save(&mut self, session: &Session) {
        let Some(open) = &mut self.open else { return };
        open.stamp = stamp(session);
        let old = open.file.clone();
        for step in self.steps.iter_mut().chain([open]).filter(|step| step.file == old) {
            step.file = session.file().map(PathBuf::from);
        }
    }

    /// Takes back the last step, if there is one.
    pub fn undo(&mut self, session: &mut Session) -> bool {
        let Some(step) = self.steps.pop_back() else { return false };
        session.restore(step.workbook);
        session.restore_file(step.file);
        true
    }
}
