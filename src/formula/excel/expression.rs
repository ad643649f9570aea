//! An Excel formula as it was written, before any question of its meaning.

use crate::address::{Address, RangeRef, Ref};
use crate::error::Result;
use crate::formula::builder::Postfix;
use crate::formula::{Op, UnaryOp};
use crate::value::{Fault, Value};

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// An operand or operator that 1-2-3 has too.
    Op(Op),
    Truth(bool),
    Fault(Fault),
    Percent,
    /// A function's name in capitals, and its number of arguments.
    Call(Box<str>, u16),
}

impl Postfix for Step {
    type Callee = Box<str>;
    const PARENS: Self = Self::Op(Op::Parens);

    fn call(name: Box<str>, count: u16) -> Result<Self> {
        Ok(Self::Call(name, count))
    }
}

impl Step {
    pub fn arity(&self) -> usize {
        match self {
            Self::Op(op) => op.arity(),
            Self::Percent => 1,
            Self::Call(_, count) => (*count).into(),
            Self::Truth(_) | Self::Fault(_) => 0,
        }
    }
}

/// Postfix steps in relative form, and enough of their text to recognise a copy without parsing it.
#[derive(Debug)]
pub struct Expression {
    pub(super) steps: Vec<Step>,
    pub(super) text: Box<str>,
    /// The addresses in `text`, in order, with their bytes.
    pub(super) addresses: Vec<(std::ops::Range<usize>, Ref)>,
    /// The column that copies must be in, as the text has a relative `A:B`, and likewise the row.
    pub(super) bound_to: [Option<u32>; 2],
}

impl Expression {
    pub fn references(&self) -> impl Iterator<Item = RangeRef> {
        self.steps
            .iter()
            .filter_map(|step| if let Step::Op(op) = step { op.reference() } else { None })
    }

    /// Whether `text`, in the cell `home` of the same sheet, is a copy of this formula.
    pub fn is_copied_as(&self, mut text: &str, home: Address) -> bool {
        let mut done = 0;
        for (bytes, wanted) in &self.addresses {
            let rest = text.strip_prefix(&self.text[done..bytes.start]);
            match rest.and_then(|rest| Ref::scan_cell(rest, home)) {
                Some((found, rest)) if found == *wanted => (text, done) = (rest, bytes.end),
                _ => return false,
            }
        }
        let [col, row] = self.bound_to;
        text == &self.text[done..]
            && col.is_none_or(|col| col == home.col)
            && row.is_none_or(|row| row == home.row)
    }

    /// Whether the two differ in no more than another program may change when it saves a file.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let matters =
            |step: &&Step| !matches!(step, Step::Op(Op::Parens | Op::Unary(UnaryOp::Plus)));
        let (mut ours, mut theirs) =
            (self.steps.iter().filter(matters), other.steps.iter().filter(matters));
        let is_next = |step| match (step, theirs.next()) {
            (&Step::Op(Op::Number(a)), Some(Step::Op(Op::Number(b)))) => is_near(a.0, b.0),
            (Step::Op(a), Some(Step::Op(b))) if a.reference().is_some() => {
                a.reference() == b.reference()
            }
            (_, found) => Some(step) == found,
        };
        ours.all(is_next) && theirs.next().is_none()
    }

    /// An error value or an empty label, which an export can only write as a formula.
    pub fn as_constant(&self) -> Option<Value> {
        match &self.steps[..] {
            [Step::Fault(fault)] => Some((*fault).into()),
            [Step::Op(Op::Text(text))] if text.is_empty() => Some("".into()),
            _ => None,
        }
    }

    /// Whether its outermost operator or function gives TRUE or FALSE.
    pub fn gives_truth(&self) -> bool {
        match self.steps.iter().rfind(|step| **step != Step::PARENS) {
            Some(Step::Op(Op::Binary(op))) => op.is_comparison(),
            Some(Step::Call(name, _)) => {
                name.starts_with("IS") || matches!(&**name, "AND" | "OR" | "NOT" | "EXACT")
            }
            last => matches!(last, Some(Step::Truth(_))),
        }
    }
}

/// Whether two numbers agree in the 15 digits that every program keeps when it saves.
pub fn is_near(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-14 * a.abs()
}
