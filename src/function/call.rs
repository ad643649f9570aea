//! What a function's body sees: its arguments, and the cells behind them.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Body, Function, Param, whole};
use crate::address::{Address, Range};
use crate::value::{Fault, Format, Prefix, Value};

pub type Outcome = Result<Value, Fault>;

/// The workbook, as far as functions can see it.
pub trait Cells {
    fn value(&self, at: Address) -> Value;
    /// Visits the cells of `range` that are not blank, column by column.
    fn visit(&self, range: Range, visitor: &mut dyn FnMut(Address, Value) -> ControlFlow<()>);
    /// What the formula in `at` would give if it were copied `rows` down. `None` if there is none.
    fn shifted(&self, at: Address, rows: u32) -> Option<Value>;
    fn info(&self, at: Address) -> CellInfo;
    /// The range that an address or a name stands for, seen from `home`.
    fn locate(&self, text: &str, home: Address) -> Option<Range>;
    fn pointer(&self) -> Address;
    fn now(&self) -> f64;
    /// The key of @RAND for this pass.
    fn random_key(&self) -> u64;
}

/// What @CELL can tell beside the value.
pub struct CellInfo {
    pub format: Format,
    pub width: u8,
    pub unprotected: bool,
    pub prefix: Option<Prefix>,
}

/// An argument, or an entry of the evaluator's stack. References stay references until read.
#[derive(Clone, Debug)]
pub enum Operand {
    Value(Value),
    Cell(Address),
    Range(Range),
}

impl Operand {
    /// A range of several cells is ERR where a value is wanted.
    #[inline]
    pub fn value<C: Cells + ?Sized>(&self, cells: &C) -> Value {
        match self {
            Self::Value(value) => value.clone(),
            Self::Cell(at) => cells.value(*at),
            Self::Range(range) if range.start == range.end => cells.value(range.start),
            Self::Range(_) => Value::Err,
        }
    }
}

/// One call of a function.
pub struct Call<'a> {
    pub cells: &'a dyn Cells,
    pub args: &'a [Operand],
    /// The formula's cell.
    pub home: Address,
    /// The call's place in the formula, which keeps two @RANDs apart.
    pub place: usize,
}

impl Call<'_> {
    /// Runs `function`, unless a number or text that it needs is ERR or NA.
    pub fn run(&self, function: &Function) -> Value {
        let strict =
            |&index: &usize| matches!(function.param(index), Param::Number(_) | Param::Text(_));
        let faults = (0..self.args.len()).filter(strict).filter_map(|i| self.value(i).fault());
        if let Some(fault) = faults.max() {
            return fault.into();
        }
        match function.body {
            Body::Constant(number) => number.into(),
            Body::Unary(body) => body(self.number(0)).into(),
            Body::Binary(body) => body(self.number(0), self.number(1)).into(),
            Body::Ternary(body) => body(self.number(0), self.number(1), self.number(2)).into(),
            Body::General(body) => body(self).unwrap_or_else(Value::from),
        }
    }

    pub fn value(&self, index: usize) -> Value {
        self.args[index].value(self.cells)
    }

    /// A [`Param::Number`].
    pub fn number(&self, index: usize) -> f64 {
        self.value(index).as_number().unwrap_or(0.0)
    }

    /// A [`Param::Number`] that counts something.
    pub fn count(&self, index: usize) -> Result<usize, Fault> {
        whole(self.number(index)).map(|count| count as usize).ok_or(Fault::Err)
    }

    pub fn text(&self, index: usize) -> Result<Arc<str>, Fault> {
        match self.value(index) {
            Value::Text(text) => Ok(text),
            _ => Err(Fault::Err),
        }
    }

    pub fn range(&self, index: usize) -> Result<Range, Fault> {
        match self.args[index] {
            Operand::Cell(at) => Ok(at.into()),
            Operand::Range(range) => Ok(range),
            Operand::Value(_) => Err(Fault::Err),
        }
    }

    /// Visits the cells of `range` that are not blank, column by column.
    pub fn each_cell(&self, range: Range, mut visitor: impl FnMut(Address, Value)) {
        self.cells.visit(range, &mut |at, value| {
            visitor(at, value);
            ControlFlow::Continue(())
        });
    }

    /// Visits every argument's values. A blank counts when named alone, but not within a range.
    pub fn each_value(&self, visitor: &mut dyn FnMut(Value)) {
        for arg in self.args {
            match arg {
                Operand::Range(range) => self.each_cell(*range, |_, value| visitor(value)),
                single => visitor(single.value(self.cells)),
            }
        }
    }
}
