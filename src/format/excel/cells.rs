//! A book as the surroundings of its formulas.

use crate::address::{Address, Range};
use crate::formula::Formula;
use crate::formula::excel::Surroundings;
use crate::sheet::Book;
use crate::value::Value;

pub struct Cells<'a> {
    pub book: &'a Book,
    /// Filled where Excel has TRUE or FALSE.
    pub truths: Option<&'a Book>,
}

impl Surroundings for Cells<'_> {
    fn values(&self, range: Range) -> Box<dyn Iterator<Item = (Address, Value)> + '_> {
        Box::new(self.book.values(range))
    }

    fn formula(&self, at: Address) -> Option<&Formula> {
        self.book.formula(at).map(|formula| &**formula)
    }

    fn truths(&self, range: Range) -> usize {
        self.truths.map_or(0, |truths| truths.values(range).count())
    }
}
