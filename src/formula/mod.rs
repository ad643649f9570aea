//! Formulas: text to postfix ops and back.

mod builder;
mod canonical;
pub mod excel;
mod names;
mod op;
mod parse;
mod print;

pub use names::Names;
pub use op::{BinaryOp, Op, UnaryOp};

use crate::address::{Address, RangeRef};
use crate::error::Result;
use crate::function::Function;

/// The longest text of a formula, in bytes.
pub const MAX_LENGTH: usize = 65_536;
/// The most parentheses, calls and signs that may be open at once.
pub const MAX_NESTING: usize = 4_096;

/// A formula in relative form: all its copies are equal. Its ops leave exactly one value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Formula {
    ops: Box<[Op]>,
}

impl Formula {
    /// Checks ops from any source, and gives them the form that parsing their 1-2-3 text would.
    pub fn new(ops: Vec<Op>) -> Result<Self> {
        Ok(Self { ops: canonical::canonical(ops)?.into() })
    }

    pub fn ops(&self) -> &[Op] {
        &self.ops
    }

    pub fn references(&self) -> impl Iterator<Item = RangeRef> {
        self.ops.iter().filter_map(Op::reference)
    }

    pub fn functions(&self) -> impl Iterator<Item = &'static Function> {
        self.ops.iter().filter_map(|op| match op {
            Op::Call(function, _) => Some(*function),
            _ => None,
        })
    }

    pub fn is_volatile(&self) -> bool {
        self.functions().any(|function| function.volatile)
    }

    /// Whether every cell that it names from `home` exists.
    pub fn is_on_grid(&self, home: Address) -> bool {
        self.references().all(|range| range.from.is_on_grid(home) && range.to.is_on_grid(home))
    }

    /// The formula with each reference replaced; `None` deletes it. A cell is passed as a range
    /// with equal corners.
    pub fn map_references(&self, mut map: impl FnMut(RangeRef) -> Option<RangeRef>) -> Self {
        let ops = self.ops.iter().map(|op| match op {
            Op::Cell(cell) => map((*cell).into()).map_or(Op::Deleted, |to| Op::Cell(to.from)),
            Op::Range(range) => map(*range).map_or(Op::Deleted, Op::Range),
            other => other.clone(),
        });
        Self { ops: ops.collect() }
    }
}

/// Whether 1-2-3 takes an entry that starts so for a number or a formula, and not for a label.
pub fn starts_value(entry: &str) -> bool {
    entry.starts_with(|c: char| c.is_ascii_digit() || "+-.(@#$".contains(c))
}
