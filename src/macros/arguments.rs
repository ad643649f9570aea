//! The arguments of a macro command: numbers, strings, conditions and locations.

use super::Session;
use crate::address::{Address, Range};
use crate::error::Result;
use crate::formula::starts_value;
use crate::machine::failure;
use crate::value::Value;

/// The text without the quotes round it, if it is one quoted string.
fn unquoted(text: &str) -> Option<&str> {
    text.trim().strip_prefix('"')?.strip_suffix('"').filter(|inner| !inner.contains('"'))
}

/// Splits off `:value` or `:string`, or a short form of either, and says whether it was `:value`.
pub fn split_suffix(argument: &str) -> (&str, Option<bool>) {
    let typed = argument.rsplit_once(':').and_then(|(text, suffix)| {
        let suffix = suffix.trim().to_lowercase();
        let kind = ["string", "value"].iter().position(|kind| kind.starts_with(&suffix));
        kind.filter(|_| !suffix.is_empty()).map(|kind| (text, Some(kind == 1)))
    });
    typed.unwrap_or((argument, None))
}

impl Session {
    pub(super) fn evaluate(&self, formula: &str) -> Result<Value> {
        self.workbook().evaluate(formula.trim())
    }

    pub(super) fn number(&self, argument: &str) -> Result<f64> {
        let value = self.evaluate(argument)?;
        value
            .to_number()
            .map_err(|_| failure(format!("{} is {value}, not a number", argument.trim())))
    }

    /// Blanks, text, ERR and NA are false.
    pub(super) fn condition(&self, argument: &str) -> Result<bool> {
        Ok(self.evaluate(argument)?.as_number().is_some_and(|number| number != 0.0))
    }

    /// A quoted string, the text that a formula gives, or else the argument as it stands.
    pub(super) fn string(&self, argument: &str) -> String {
        match (unquoted(argument), self.evaluate(argument)) {
            (Some(text), _) => text.into(),
            (_, Ok(Value::Text(text))) => text.to_string(),
            _ => argument.into(),
        }
    }

    /// As [`Session::string`], but a bare word is itself even if it names a range.
    pub(super) fn prompt(&self, argument: &str) -> String {
        match starts_value(argument) {
            true => self.string(argument),
            false => unquoted(argument).unwrap_or(argument).into(),
        }
    }

    /// What {LET} stores: the value of the argument if it is a formula, and else its text.
    pub(super) fn value(&self, argument: &str) -> Result<Value> {
        let value = match split_suffix(argument) {
            (formula, Some(true)) => self.evaluate(formula)?,
            (text, Some(false)) => unquoted(text).unwrap_or(text).into(),
            (text, None) => self.evaluate(text).unwrap_or_else(|_| text.into()),
        };
        Ok(value)
    }

    /// A cell, a range or a name, or a formula that gives one as text.
    pub(super) fn range(&self, argument: &str) -> Result<Range> {
        self.machine.locate(argument).or_else(|error| match self.evaluate(argument) {
            Ok(Value::Text(text)) => self.machine.locate(&text),
            _ => Err(error),
        })
    }

    pub(super) fn cell(&self, argument: &str) -> Result<Address> {
        self.range(argument).map(Range::start)
    }
}
