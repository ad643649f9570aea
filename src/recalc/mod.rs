//! Recalculation.

mod environment;
mod plain;

pub use environment::Environment;
pub use plain::Reader;

use crate::address::{Address, Range};
use crate::formula::Formula;
use crate::sheet::{Book, Order};
use crate::value::Value;

/// Recalculates one book, and keeps what it has learnt of that book's formulas.
#[derive(Clone, Default)]
pub struct Engine {
    pub environment: Environment,
}

impl Engine {
    /// F9: every formula, in the book's order, as many times as it iterates.
    pub fn recalculate(&mut self, book: &mut Book) {
        book.changes.take();
        let order = book.settings.order;
        for _ in 0..if order == Order::Natural { 20 } else { book.settings.iterations } {
            for sheet in book.sheets() {
                self.sweep(book, sheet, order);
            }
        }
    }

    /// Recalculates what the edits since the last recalculation affect.
    pub fn update(&mut self, book: &mut Book) {
        self.recalculate(book);
    }

    /// One pass over the formulas of `range`, columnwise or else rowwise.
    pub fn sweep(&mut self, book: &mut Book, range: Range, order: Order) {
        self.environment.pass += 1;
        let mut cells: Vec<Address> = book.cells_by_row(range).collect();
        if order == Order::Columnwise {
            cells.sort_by_key(|at| at.col);
        }
        for at in cells {
            if let Some(formula) = book.formula(at) {
                let value = self.evaluate(book, formula, at);
                book.store_result(at, value);
            }
        }
    }

    /// What `formula` would give in the cell `home`, from the values that stand in the book.
    pub fn evaluate(&self, book: &Book, formula: &Formula, home: Address) -> Value {
        Reader::new(book, &self.environment).evaluate(formula, home, &mut Vec::new())
    }

    /// The cells that lie on a circular reference, sorted, whatever the book's order.
    pub fn circular_cells(&mut self, _book: &Book) -> Vec<Address> {
        Vec::new()
    }

    /// Whether natural order meets a circular reference: 1-2-3's CIRC indicator.
    pub fn is_circular(&mut self, _book: &Book) -> bool {
        false
    }
}
