//! Infix tokens to postfix ops, for any dialect. It keeps its own stack: nesting costs no recursion.

use super::{Formula, MAX_NESTING, Op};
use crate::error::{Error, ErrorKind, Result};
use crate::function::Function;

enum Pending {
    Operator(Op, u8),
    Group,
    /// A function, and how many of its arguments have begun.
    Call(&'static Function, u16),
}

/// Takes tokens in the order written. The caller alternates operands and operators.
#[derive(Default)]
pub struct Builder {
    ops: Vec<Op>,
    pending: Vec<Pending>,
}

pub fn syntax_error(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::Syntax, cause)
}

impl Builder {
    pub fn operand(&mut self, op: Op) {
        self.ops.push(op);
    }

    pub fn prefix(&mut self, op: Op, precedence: u8) -> Result<()> {
        self.hold(Pending::Operator(op, precedence))
    }

    pub fn infix(&mut self, op: Op, precedence: u8) -> Result<()> {
        self.release(precedence);
        self.hold(Pending::Operator(op, precedence))
    }

    pub fn open_group(&mut self) -> Result<()> {
        self.hold(Pending::Group)
    }

    pub fn open_call(&mut self, function: &'static Function) -> Result<()> {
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
            Some(Pending::Group) => Op::Parens,
            Some(Pending::Call(function, count)) if function.accepts(count.into()) => {
                Op::Call(function, count)
            }
            Some(Pending::Call(function, count)) => {
                let wanted = function.params.len();
                return Err(syntax_error(format!(
                    "{function} takes {wanted} arguments, not {count}"
                )));
            }
            _ => return Err(syntax_error("this ) closes nothing")),
        };
        self.ops.push(op);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Formula> {
        self.release(0);
        if !self.pending.is_empty() {
            return Err(syntax_error("a ) is missing"));
        }
        Formula::new(self.ops)
    }

    fn hold(&mut self, pending: Pending) -> Result<()> {
        if self.pending.len() == MAX_NESTING {
            let message = format!("the formula is nested more than {MAX_NESTING} deep");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        self.pending.push(pending);
        Ok(())
    }

    /// Emits the waiting operators that bind at least as tightly as `precedence`.
    fn release(&mut self, precedence: u8) {
        let due = |top: &mut Pending| matches!(top, Pending::Operator(_, p) if *p >= precedence);
        while let Some(Pending::Operator(op, _)) = self.pending.pop_if(due) {
            self.ops.push(op);
        }
    }
}
