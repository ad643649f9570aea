//! The steps of a formula, in postfix order.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::address::{RangeRef, Ref};
use crate::function::Function;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Number(Literal),
    Text(Arc<str>),
    Cell(Ref),
    Range(RangeRef),
    /// A reference whose cell was deleted or overwritten. It is ERR.
    Deleted,
    /// Changes nothing, but lets the formula print as it was typed.
    Parens,
    Unary(UnaryOp),
    Binary(BinaryOp),
    /// A function and its number of arguments.
    Call(&'static Function, u16),
}

impl Op {
    pub fn number(number: f64) -> Self {
        Self::Number(Literal(number))
    }

    /// How many operands it takes from the stack.
    pub fn arity(&self) -> usize {
        match self {
            Self::Parens | Self::Unary(_) => 1,
            Self::Binary(_) => 2,
            Self::Call(_, count) => (*count).into(),
            _ => 0,
        }
    }

    /// The cells that it names; one cell is a range with equal corners.
    pub fn reference(&self) -> Option<RangeRef> {
        match self {
            Self::Cell(cell) => Some((*cell).into()),
            Self::Range(range) => Some(*range),
            _ => None,
        }
    }
}

/// A number that can be hashed. In a formula it is finite and not negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Literal(pub f64);

impl Eq for Literal {}

impl Hash for Literal {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Plus,
    Minus,
    Not,
}

impl UnaryOp {
    pub const ALL: [Self; 3] = [Self::Plus, Self::Minus, Self::Not];

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Plus => "+",
            Self::Minus => "-",
            Self::Not => "#NOT#",
        }
    }

    /// 1-2-3's precedence; the higher binds tighter.
    pub fn precedence(self) -> u8 {
        if self == Self::Not { 2 } else { 6 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Equal,
    NotEqual,
    LessOrEqual,
    GreaterOrEqual,
    Less,
    Greater,
    And,
    Or,
    Join,
}

impl BinaryOp {
    /// No symbol comes after one that it starts with.
    pub const ALL: [Self; 14] = {
        use BinaryOp::*;
        [
            Add,
            Subtract,
            Multiply,
            Divide,
            Power,
            Equal,
            NotEqual,
            LessOrEqual,
            GreaterOrEqual,
            Less,
            Greater,
            And,
            Or,
            Join,
        ]
    };

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Power => "^",
            Self::Equal => "=",
            Self::NotEqual => "<>",
            Self::LessOrEqual => "<=",
            Self::GreaterOrEqual => ">=",
            Self::Less => "<",
            Self::Greater => ">",
            Self::And => "#AND#",
            Self::Or => "#OR#",
            Self::Join => "&",
        }
    }

    /// 1-2-3's precedence; the higher binds tighter, and equals group leftwards.
    pub fn precedence(self) -> u8 {
        match self {
            Self::Power => 7,
            Self::Multiply | Self::Divide => 5,
            Self::Add | Self::Subtract => 4,
            Self::And | Self::Or | Self::Join => 1,
            _ => 3,
        }
    }

    pub fn is_comparison(self) -> bool {
        self.precedence() == Self::Equal.precedence()
    }

    /// The result for two finite numbers. It is not finite where 1-2-3 gives ERR.
    #[inline(always)]
    pub fn apply(self, a: f64, b: f64) -> f64 {
        let truth = |holds: bool| if holds { 1.0 } else { 0.0 };
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Power => a.powf(b),
            Self::Equal => truth(a == b),
            Self::NotEqual => truth(a != b),
            Self::LessOrEqual => truth(a <= b),
            Self::GreaterOrEqual => truth(a >= b),
            Self::Less => truth(a < b),
            Self::Greater => truth(a > b),
            Self::And => truth((a != 0.0) & (b != 0.0)),
            Self::Or => truth((a != 0.0) | (b != 0.0)),
            Self::Join => f64::NAN,
        }
    }
}
