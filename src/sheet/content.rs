//! What fills a cell, and how typed text becomes it.

use std::sync::Arc;

use super::Book;
use crate::address::{Address, Range};
use crate::error::{Error, ErrorKind, Result};
use crate::formula::{Formula, Op, starts_value};
use crate::value::{MAX_TEXT, Prefix, Value, number};

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Blank,
    /// A number, ERR or NA. Text is stored as a left-aligned label.
    Constant(Value),
    Label(Prefix, Arc<str>),
    /// A formula, and the value that it last gave.
    Formula(Arc<Formula>, Value),
}

impl Book {
    /// What typing `entry` into `home` means. A formula is not yet computed; its value is 0.
    pub fn parse_entry(&self, entry: &str, home: Address) -> Result<Content> {
        if entry.is_empty() {
            Ok(Content::Blank)
        } else if !starts_value(entry) {
            let (prefix, text) =
                Prefix::split(entry).unwrap_or((self.settings.label_prefix, entry));
            let Value::Text(text) = text.into() else {
                let message = format!("the label is longer than {MAX_TEXT} characters");
                return Err(Error::new(ErrorKind::Limit, message).in_cell(home));
            };
            Ok(Content::Label(prefix, text))
        } else if let Some(number) = number::parse(without_currency(entry.trim_end())) {
            Ok(Content::Constant(number.into()))
        } else {
            let formula = Formula::parse(entry, home, &self.names).map_err(|e| e.in_cell(home))?;
            // `- 5` shows as `-5`, and must be what that is.
            let is_bare = matches!(formula.ops(), [Op::Number(_)] | [Op::Number(_), Op::Unary(_)]);
            Ok(match is_bare.then(|| number::parse(&formula.text(home, &self.names))).flatten() {
                Some(number) => Content::Constant(number.into()),
                None => Content::Formula(formula.into(), Value::Number(0.0)),
            })
        }
    }

    /// How many cells of `range` hold a formula.
    pub fn formula_count(&self, range: Range) -> u64 {
        let runs = self.storage.runs(range).filter(|(_, kind)| kind.formula_id().is_some());
        runs.map(|(run, _)| run.area()).sum()
    }

    /// The text that {EDIT} offers for a cell.
    pub fn entry(&self, at: Address) -> String {
        match self.content(at) {
            Content::Blank => String::new(),
            Content::Constant(Value::Err) => "@ERR".into(),
            Content::Constant(Value::Na) => "@NA".into(),
            Content::Constant(value) => value.to_string(),
            Content::Label(prefix, text) => format!("{}{text}", prefix.char()),
            Content::Formula(formula, _) => formula.text(at, &self.names),
        }
    }
}

/// 1-2-3 takes `$5` for 5.
fn without_currency(entry: &str) -> &str {
    entry.strip_prefix('$').unwrap_or(entry)
}
