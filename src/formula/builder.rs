//! Infix tokens to postfix ops, for any dialect. It keeps its own stack: nesting costs no recursion.

use super::{Formula, MAX_NESTING, Op};
use crate::error::{Error, ErrorKind, Result};
use crate::function::Function;

/// A step of a postfix program, as far as a [`Builder`] must know it.
pub trait Postfix: Sized {
    /// What names a function.
    type Callee;
    const PARENS: Self;
    fn call(callee: Self::Callee, count: u16) -> Result<Self>;
}

impl Postfix for Op {
    type Callee = &'static Function;
    const PARENS: Self = Self::Parens;

    fn call(function: &'static Function, count: u16) -> Result<Self> {
        if !function.accepts(count.into()) {
            let wanted = function.params.len();
            return Err(syntax_error(format!("{function} takes {wanted} arguments, not {count}")));
        }
        Ok(Self::Call(function, count))
    }
}

enum Pending<S: Postfix> {
    Operator(S, u8),
    Group,
    /// A function, and how many of its arguments have begun.
    Call(S::Callee, u16),
}

/// Takes tokens in the order written. The caller alternates operands and operators.
pub struct Builder<S: Postfix = Op> {
    ops: Vec<S>,
    pending: Vec<Pending<S>>,
}

impl<S: Postfix> Default for Builder<S> {
    fn default() -> Self {
        Self { ops: Vec::new(), pending: Vec::new() }
    }
}

pub fn syntax_error(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::Syntax, cause)
}

impl Builder {
    pub fn finish(self) -> Result<Formula> {
        Formula::new(self.into_steps()?)
    }
}

impl<S: Postfix> Builder<S> {
    pub fn operand(&mut self, op: S) {
        self.ops.push(op);
    }

    pub fn prefix(&mut self, op: S, precedence: u8) -> Result<()> {
        self.hold(Pending::Operator(op, precedence))
    }

    pub fn infix(&mut self, op: S, precedence: u8) -> Result<()> {
        self.release(precedence);
        self.hold(Pending::Operator(op, precedence))
    }

    pub fn open_group(&mut self) -> Result<()> {
        self.hold(Pending::Group)
    }

    pub fn open_call(&mut self, function: S::Callee) -> Result<()> {
        self.hold(Pending::Call(function, 1))
    }

    pub fn separator(&mut self) -> Result<()> {
        self.release(0);
        match self.pending.last_mut() {
            Some(Pending::Call(_, count)) => *count = count.saturating_add(1),
            _ => return Err(syntax_error("an argument separator stands outside any function")),
        }
        Ok(())
    }

    pub fn close(&mut self) -> Result<()> {
        self.release(0);
        let op = match self.pending.pop() {
            Some(Pending::Group) => S::PARENS,
            Some(Pending::Call(function, count)) => S::call(function, count)?,
            _ => return Err(syntax_error("this ) closes nothing")),
        };
        self.ops.push(op);
        Ok(())
    }

    pub fn into_steps(mut self) -> Result<Vec<S>> {
        self.release(0);
        if !self.pending.is_empty() {
            return Err(syntax_error("a ) is missing"));
        }
        Ok(self.ops)
    }

    fn hold(&mut self, pending: Pending<S>) -> Result<()> {
        if self.pending.len() == MAX_NESTING {
            let message = format!("the formula is nested more than {MAX_NESTING} deep");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        self.pending.push(pending);
        Ok(())
    }

    /// Emits the waiting operators that bind at least as tightly as `precedence`.
    fn release(&mut self, precedence: u8) {
        let due = |top: &mut Pending<S>| matches!(top, Pending::Operator(_, p) if *p >= precedence);
        while let Some(Pending::Operator(op, _)) = self.pending.pop_if(due) {
            self.ops.push(op);
        }
    }
}
