//! Recalculation: a plan orders the blocks, and a pass runs the evaluators over them.

mod dirty;
mod environment;
mod pass;
mod plain;
mod plan;
mod scalar;
mod strip;

use std::borrow::Cow;
use std::sync::Arc;

pub use environment::Environment;
pub use plain::Reader;

use crate::address::{Address, Range};
use crate::formula::Formula;
use crate::sheet::{Block, Book, Order};
use crate::value::Value;
use dirty::Region;
use pass::{Pass, Workspace};
use plan::{Direction, Due, Plan, Visit};

/// How many @@ references in a row one recalculation in natural order follows.
const MAX_INDIRECTIONS: usize = 32;

/// Recalculates one book, and keeps what it has learnt of that book's formulas.
#[derive(Clone, Default)]
pub struct Engine {
    pub environment: Environment,
    /// Whether to go without every fast path, as the reference for them.
    plain_only: bool,
    /// The latest plan, with the order and the revision of the formulas that it was made for.
    plan: Option<((Order, u64), Arc<Plan>)>,
    workspace: Workspace,
}

impl Engine {
    pub fn new(environment: Environment) -> Self {
        Self { environment, plain_only: false, plan: None, workspace: Workspace::default() }
    }

    pub fn set_fast_paths(&mut self, enabled: bool) {
        (self.plain_only, self.plan) = (!enabled, None);
    }

    /// F9: every formula, in the book's order, as many times as it iterates.
    pub fn recalculate(&mut self, book: &mut Book) {
        book.changes.take();
        let plan = self.plan(book, book.settings.order);
        for _ in 0..passes(book, &plan) {
            self.run(book, &plan);
        }
        self.follow_indirections(book, &plan);
    }

    /// Recalculates what the edits since the last recalculation affect. Only natural order can
    /// tell: a sweep may change any cell.
    pub fn update(&mut self, book: &mut Book) {
        let plan = self.plan(book, book.settings.order);
        let is_minimal = book.settings.order == Order::Natural && passes(book, &plan) == 1;
        let Some(edits) = book.changes.take().filter(|_| is_minimal && !self.plain_only) else {
            return self.recalculate(book);
        };
        self.environment.pass += 1;
        self.run_affected(book, &plan, edits, |block| block.formula.is_volatile());
        self.follow_indirections(book, &plan);
    }

    /// One pass over the formulas of `range`, columnwise or else rowwise.
    pub fn sweep(&mut self, book: &mut Book, range: Range, order: Order) {
        let order = if order == Order::Natural { Order::Rowwise } else { order };
        let plan = self.new_plan(&book.blocks_in(range), order);
        self.run(book, &plan);
    }

    /// What `formula` would give in the cell `home`, from the values that stand in the book.
    pub fn evaluate(&self, book: &Book, formula: &Formula, home: Address) -> Value {
        Reader::new(book, &self.environment).evaluate(formula, home, &mut Vec::new())
    }

    /// The cells that lie on a circular reference, sorted, whatever the book's order.
    pub fn circular_cells(&mut self, book: &Book) -> Vec<Address> {
        let plan = self.plan(book, Order::Natural);
        let cycles = plan.steps().filter(|(visit, _)| *visit == Visit::Cycle);
        let mut cells: Vec<Address> =
            cycles.flat_map(|step| step.1).map(|cell| cell.range.start).collect();
        cells.sort_unstable();
        cells
    }

    /// Whether the book is in natural order and has a circular reference: 1-2-3's CIRC indicator.
    pub fn is_circular(&mut self, book: &Book) -> bool {
        book.settings.order == Order::Natural && self.plan(book, Order::Natural).is_circular
    }

    fn plan(&mut self, book: &Book, order: Order) -> Arc<Plan> {
        let key = (order, book.changes.formula_revision);
        let kept = self.plan.take().filter(|(made_for, _)| *made_for == key);
        let plan = kept.unwrap_or_else(|| (key, self.new_plan(&book.blocks(), order).into()));
        self.plan.insert(plan).1.clone()
    }

    fn new_plan(&self, blocks: &[Block], order: Order) -> Plan {
        let direction =
            if order == Order::Rowwise { Direction::ROWWISE } else { Direction::COLUMNWISE };
        match (order, self.plain_only) {
            (Order::Natural, false) => Plan::natural(blocks),
            (Order::Natural, true) => Plan::natural_by_cell(blocks),
            (_, false) => Plan::swept(blocks, direction),
            (_, true) => Plan::swept_by_cell(blocks, direction),
        }
    }

    fn run(&mut self, book: &mut Book, plan: &Plan) {
        self.environment.pass += 1;
        let mut pass = Pass::new(book, self);
        plan.steps().for_each(|(visit, blocks)| pass.step(visit, blocks));
    }

    /// Runs what depends on `edits`, on a block that is `always_stale`, or on a cycle, since each
    /// pass moves a cycle on.
    fn run_affected(
        &mut self,
        book: &mut Book,
        plan: &Plan,
        edits: Vec<Range>,
        always_stale: fn(&Block) -> bool,
    ) {
        let (mut dirty, mut agenda) = (Region::default(), plan.agenda());
        for range in edits {
            dirty.insert(range);
            agenda.note_change(range);
        }
        let mut pass = Pass::new(book, self);
        for (step, (visit, blocks)) in plan.steps().enumerate() {
            let is_sure = match agenda.due[step] {
                Due::No => continue,
                Due::Perhaps => visit == Visit::Cycle,
                Due::Surely => true,
            };
            let stale = blocks.iter().filter(|block| is_sure || always_stale(block));
            stale.for_each(|block| dirty.insert(block.range));
            let parts = match (visit, blocks) {
                _ if is_sure => Cow::Borrowed(blocks),
                (Visit::Freely, [block]) => dirty.spread_freely(block).into(),
                _ => dirty.spread_along(blocks).into(),
            };
            pass.step(visit, &parts);
            parts.iter().for_each(|part| agenda.note_change(part.range));
        }
    }

    /// No plan knows what @@ reads, so those formulas run again until they come to rest.
    fn follow_indirections(&mut self, book: &mut Book, plan: &Plan) {
        if !plan.is_indirect || plan.is_circular {
            return;
        }
        let results = |book: &Book| -> Vec<(Address, Value)> {
            let indirect = plan.blocks().iter().filter(|block| plan::is_indirect(block));
            indirect.flat_map(|block| book.values(block.range)).collect()
        };
        for _ in 0..MAX_INDIRECTIONS {
            let before = results(book);
            self.run_affected(book, plan, Vec::new(), plan::is_indirect);
            if results(book) == before {
                break;
            }
        }
    }
}

/// Iteration always applies to the sweeps, and to natural order only if there is a cycle.
fn passes(book: &Book, plan: &Plan) -> u8 {
    let iterates = book.settings.order != Order::Natural || plan.is_circular;
    if iterates { book.settings.iterations } else { 1 }
}
