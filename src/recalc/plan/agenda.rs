//! Finds the steps that an edit can concern, without a look at every formula.
//!
//! A sheet of formulas that all differ has a step for each. Most read a few single cells, and are
//! listed under those cells here. Any other step is always looked at.

use super::{Plan, Visit};
use crate::address::{Address, Range};

/// A sheet, a column and a row, so that cells sort down columns.
type Key = (u16, u32, u32);

fn key(at: Address) -> Key {
    (at.sheet, at.col, at.row)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Due {
    No,
    /// The step's blocks must be compared with what has changed.
    Perhaps,
    /// The step is one cell, and must be computed.
    Surely,
}

#[derive(Debug)]
pub struct Index {
    /// Each listed step under its own cell and under those that it reads, sorted.
    steps_by_cell: Vec<(Key, u32)>,
    before_any_edit: Vec<Due>,
}

impl Index {
    pub fn new(plan: &Plan) -> Self {
        let (mut steps_by_cell, mut before_any_edit) = (Vec::new(), Vec::new());
        for (step, (visit, blocks)) in (0..).zip(plan.steps()) {
            let (range, formula) = (blocks[0].range, &blocks[0].formula);
            let read = || formula.references().map(|reference| reference.resolve(range.start));
            let is_listed = visit == Visit::Freely
                && !formula.is_volatile()
                && read().chain([range]).all(|range| range.area() == 1);
            if is_listed {
                steps_by_cell.extend(read().chain([range]).map(|cell| (key(cell.start), step)));
            }
            before_any_edit.push(if is_listed { Due::No } else { Due::Perhaps });
        }
        steps_by_cell.sort_unstable();
        Self { steps_by_cell, before_any_edit }
    }

    pub fn agenda(&self) -> Agenda<'_> {
        Agenda { steps_by_cell: &self.steps_by_cell, due: self.before_any_edit.clone() }
    }
}

/// What is left to do in one recalculation.
pub struct Agenda<'a> {
    steps_by_cell: &'a [(Key, u32)],
    /// For each step of the plan.
    pub due: Vec<Due>,
}

impl Agenda<'_> {
    pub fn note_change(&mut self, range: Range) {
        let mut rest = self.steps_by_cell;
        for column in (0..range.width()).map(|index| range.column(index)) {
            rest = &rest[rest.partition_point(|(cell, _)| *cell < key(column.start))..];
            for (_, step) in rest.iter().take_while(|(cell, _)| *cell <= key(column.end)) {
                self.due[*step as usize] = Due::Surely;
            }
        }
    }
}
