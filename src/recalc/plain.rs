//! The plain evaluator: one cell at a time, for any formula. It is the reference for every fast path.

use std::ops::ControlFlow;

use super::Environment;
use crate::address::{Address, Range};
use crate::formula::{BinaryOp, Formula, Op, UnaryOp};
use crate::function::{Call, CellInfo, Cells, Operand, Outcome, compare_text, mix};
use crate::sheet::{Book, Content, Release};
use crate::value::{Fault, Value};

/// A book as its formulas see it.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub(super) book: &'a Book,
    environment: &'a Environment,
    /// Whether a criterion is being evaluated. One that runs a query of its own would recurse.
    in_criterion: bool,
}

impl<'a> Reader<'a> {
    pub fn new(book: &'a Book, environment: &'a Environment) -> Self {
        Self { book, environment, in_criterion: false }
    }

    /// What `formula` gives in the cell `home`. `stack` is scratch space.
    pub fn evaluate(&self, formula: &Formula, home: Address, stack: &mut Vec<Operand>) -> Value {
        stack.clear();
        for (place, op) in formula.ops().iter().enumerate() {
            let first = stack.len() - op.arity();
            let args = &stack[first..];
            let result = match op {
                Op::Parens | Op::Unary(UnaryOp::Plus) => continue,
                Op::Cell(cell) => Operand::Cell(cell.resolve(home)),
                Op::Range(range) => Operand::Range(range.resolve(home)),
                Op::Number(literal) => Operand::Value(Value::Number(literal.0)),
                Op::Text(text) => Operand::Value(Value::Text(text.clone())),
                Op::Deleted => Operand::Value(Value::Err),
                Op::Unary(op) => settled(self.unary(*op, &args[0])),
                Op::Binary(op) => settled(self.binary(*op, &args[0], &args[1])),
                Op::Call(function, _) => {
                    Operand::Value(Call { cells: self, args, home, place }.run(function))
                }
            };
            stack.truncate(first);
            stack.push(result);
        }
        match stack[0].value(self) {
            Value::Blank => Value::Number(0.0),
            Value::Text(_) if self.has_no_strings(formula) => Value::Number(0.0),
            value => value,
        }
    }

    /// Release 1A has no strings, so a formula that it could have written reads a label as 0.
    fn has_no_strings(&self, formula: &Formula) -> bool {
        let is_later = |op: &Op| match op {
            Op::Call(function, _) => !matches!(function.opcode, Some(..=63 | 80..=97)),
            other => matches!(other, Op::Text(_) | Op::Binary(BinaryOp::Join)),
        };
        self.book.settings.release == Release::OneA && !formula.ops().iter().any(is_later)
    }

    fn unary(&self, op: UnaryOp, operand: &Operand) -> Outcome {
        let number = operand.value(self).to_number()?;
        Ok(if op == UnaryOp::Not { (number == 0.0).into() } else { (-number).into() })
    }

    #[inline]
    fn binary(&self, op: BinaryOp, left: &Operand, right: &Operand) -> Outcome {
        let (a, b) = (left.value(self), right.value(self));
        if let (Value::Number(a), Value::Number(b)) = (&a, &b) {
            return Ok(op.apply(*a, *b).into());
        }
        if let Some(fault) = a.fault().max(b.fault()) {
            return Err(fault);
        }
        let compares_text = op.is_comparison() && self.book.settings.release != Release::OneA;
        let is_string = |operand: &Operand| matches!(operand, Operand::Value(Value::Text(_)));
        match (&a, &b) {
            (Value::Text(a), Value::Text(b)) if op == BinaryOp::Join => {
                Ok([&**a, b].concat().into())
            }
            (Value::Text(a), Value::Text(b))
                if compares_text || op.is_comparison() && (is_string(left) || is_string(right)) =>
            {
                Ok(op.apply(f64::from(compare_text(a, b) as i8), 0.0).into())
            }
            // A label is 0, but a string equals no number and no blank.
            _ if op.is_comparison() && (is_string(left) || is_string(right)) => {
                Ok((op == BinaryOp::NotEqual).into())
            }
            _ => Ok(op.apply(a.to_number()?, b.to_number()?).into()),
        }
    }
}

#[inline]
fn settled(outcome: Result<Value, Fault>) -> Operand {
    Operand::Value(outcome.unwrap_or_else(Value::from))
}

impl Cells for Reader<'_> {
    #[inline]
    fn value(&self, at: Address) -> Value {
        self.book.value(at)
    }

    fn visit(&self, range: Range, visitor: &mut dyn FnMut(Address, Value) -> ControlFlow<()>) {
        let _ = self.book.values(range).try_for_each(|(at, value)| visitor(at, value));
    }

    fn shifted(&self, at: Address, rows: u32) -> Option<Value> {
        let formula = self.book.formula(at)?;
        let home = at.offset(0, rows.into()).filter(|&home| formula.is_on_grid(home));
        Some(match home {
            Some(home) if !self.in_criterion => {
                Self { in_criterion: true, ..*self }.evaluate(formula, home, &mut Vec::new())
            }
            _ => Value::Err,
        })
    }

    fn info(&self, at: Address) -> CellInfo {
        let prefix = match self.book.content(at) {
            Content::Label(prefix, _) => Some(prefix),
            _ => None,
        };
        let (format, unprotected) = (self.book.format(at), self.book.style(at).unprotected);
        CellInfo { format, width: self.book.layout(at.sheet).width_of(at.col), unprotected, prefix }
    }

    fn locate(&self, text: &str, home: Address) -> Option<Range> {
        let range = self.book.locate(text).ok()?;
        let is_local = !text.contains(':') && self.book.names.get(text).is_none();
        Some(if is_local { Range::new(range.start.on_sheet(home.sheet), range.end) } else { range })
    }

    fn pointer(&self) -> Address {
        self.book.settings.pointer
    }

    fn now(&self) -> f64 {
        let now = self.environment.now();
        if self.book.settings.release == Release::OneA { now.floor() } else { now }
    }

    fn random_key(&self) -> u64 {
        mix(self.environment.seed) ^ self.environment.pass
    }
}
