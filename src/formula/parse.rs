//! Reads formulas as 1-2-3 spells them.

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, tag_no_case};
use nom::character::complete::{alphanumeric1, char};
use nom::combinator::value;
use nom::multi::fold_many0;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::builder::{Builder, syntax_error};
use super::{BinaryOp, Formula, MAX_LENGTH, Names, Op, UnaryOp};
use crate::address::{Address, Grid, RangeRef, Ref};
use crate::error::{Error, ErrorKind, Result};
use crate::function::Function;
use crate::value::number;

type Token<'a, T> = IResult<&'a str, T, ()>;

impl Formula {
    /// Reads `text` as typed into the cell `home`. Names become the addresses that they stand for.
    pub fn parse(text: &str, home: Address, names: &Names) -> Result<Self> {
        if text.len() > MAX_LENGTH {
            let message = format!("the formula is longer than {MAX_LENGTH} bytes");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        let mut reader = Reader { rest: text, home, names, builder: Builder::default() };
        let outcome = reader.read();
        let offset = text.len() - reader.rest.len();
        outcome.and_then(|()| reader.builder.finish()).map_err(|e| e.pointing(text, offset))
    }
}

struct Reader<'a> {
    /// On an error, it starts with the token at fault.
    rest: &'a str,
    home: Address,
    names: &'a Names,
    builder: Builder,
}

impl<'a> Reader<'a> {
    fn read(&mut self) -> Result<()> {
        let mut wants_operand = true;
        loop {
            self.rest = self.rest.trim_start();
            (self.rest, wants_operand) = match wants_operand {
                true => self.before_operand()?,
                false if self.rest.is_empty() => return Ok(()),
                false => self.after_operand()?,
            };
        }
    }

    /// Takes one token. Gives the text after it, and whether an operand must follow.
    fn before_operand(&mut self) -> Result<(&'a str, bool)> {
        if let Some((op, rest)) = self.operand()? {
            self.builder.operand(op);
            Ok((rest, false))
        } else if let Some((op, rest)) = symbol(self.rest, &UnaryOp::ALL, UnaryOp::symbol) {
            self.builder.prefix(Op::Unary(op), op.precedence())?;
            Ok((rest, true))
        } else if let Some(rest) = self.rest.strip_prefix('(') {
            self.builder.open_group()?;
            Ok((rest, true))
        } else if let Ok((rest, name)) = function_name(self.rest) {
            self.call(name, rest.trim_start())
        } else {
            let word = self.rest.split(|c: char| ends_operand(c.encode_utf8(&mut [0; 4]))).next();
            Err(syntax_error(match word.unwrap_or_default() {
                "" => "a value is missing here".into(),
                word => format!("{word} is neither a cell nor a range name"),
            }))
        }
    }

    fn after_operand(&mut self) -> Result<(&'a str, bool)> {
        if let Some((op, rest)) = symbol(self.rest, &BinaryOp::ALL, BinaryOp::symbol) {
            self.builder.infix(Op::Binary(op), op.precedence())?;
            Ok((rest, true))
        } else if let Some(rest) = self.rest.strip_prefix([',', ';']) {
            self.builder.separator()?;
            Ok((rest, true))
        } else if let Some(rest) = self.rest.strip_prefix(')') {
            self.builder.close()?;
            Ok((rest, false))
        } else {
            Err(syntax_error("an operator is missing here"))
        }
    }

    fn call(&mut self, name: &str, rest: &'a str) -> Result<(&'a str, bool)> {
        let function = Function::named(name);
        let function =
            function.ok_or_else(|| syntax_error(format!("there is no function @{name}")))?;
        if function.params.is_empty() {
            self.builder.operand(Op::Call(function, 0));
            return Ok((rest.strip_prefix("()").unwrap_or(rest), false));
        }
        let rest = rest.strip_prefix('(');
        let rest = rest.ok_or_else(|| syntax_error(format!("{function} needs its arguments")))?;
        self.builder.open_call(function)?;
        Ok((rest, true))
    }

    /// A name may look like anything, even `1985 SALES` or `TAX1`. It yields only to a whole
    /// number, and to an address that 1-2-3 itself has.
    fn operand(&self) -> Result<Option<(Op, &'a str)>> {
        let text = self.rest;
        if text.starts_with('"') {
            let (rest, text) = string(text).map_err(|_| syntax_error("this string never ends"))?;
            return Ok(Some((Op::Text(text.into()), rest)));
        }
        let literal = number::scan(text).map(|(number, rest)| (Op::number(number), rest));
        let literal = literal.or_else(|| reference(text, self.home));
        let is_certain = literal.as_ref().is_some_and(|(op, rest)| {
            let past_lotus = |cell: &Ref| !Grid::LOTUS.contains(cell.resolve(self.home));
            ends_operand(rest) && !matches!(op, Op::Cell(cell) if past_lotus(cell))
        });
        let name = if is_certain { None } else { self.name() };
        let is_whole = |(_, rest): &(Op, &str)| !rest.starts_with(char::is_alphanumeric);
        let deleted = || symbol(text, &[Op::Deleted], |_| "ERR");
        Ok(name.or_else(|| literal.or_else(deleted).filter(is_whole)))
    }

    /// The longest name that the text starts with.
    fn name(&self) -> Option<(Op, &'a str)> {
        if self.names.is_empty() || self.rest.starts_with(['@', '(', '+', '-']) {
            return None;
        }
        let unmarked = self.rest.strip_prefix('$').map(|text| (text, true));
        [(self.rest, false)].into_iter().chain(unmarked).find_map(|(text, absolute)| {
            let splits = (1..=text.len().min(Names::MAX_LENGTH)).rev();
            let mut splits = splits.filter_map(|end| text.split_at_checked(end));
            let (range, rest) = splits.find_map(|(name, rest)| {
                ends_operand(rest).then(|| self.names.get(name)).flatten().zip(Some(rest))
            })?;
            let refer = if absolute { Ref::absolute } else { Ref::relative };
            let (from, to) = (refer(range.start, self.home), refer(range.end, self.home));
            Some((if from == to { Op::Cell(from) } else { Op::Range(RangeRef { from, to }) }, rest))
        })
    }
}

fn ends_operand(rest: &str) -> bool {
    rest.trim_start().chars().next().is_none_or(|next| "+-*/^=<>#&),;".contains(next))
}

fn reference(text: &str, home: Address) -> Option<(Op, &str)> {
    let range = RangeRef::scan(text, home).map(|(range, rest)| (Op::Range(range), rest));
    range.or_else(|| Ref::scan(text, home).map(|(cell, rest)| (Op::Cell(cell), rest)))
}

/// The first of `options` whose symbol starts `text`, in any letter case.
fn symbol<'a, T: Clone>(
    text: &'a str,
    options: &[T],
    symbol: fn(T) -> &'static str,
) -> Option<(T, &'a str)> {
    options.iter().find_map(|option| {
        let found: Token<&str> = tag_no_case(symbol(option.clone()))(text);
        found.ok().map(|(rest, _)| (option.clone(), rest))
    })
}

fn function_name(text: &str) -> Token<'_, &str> {
    preceded(char('@'), alt((alphanumeric1, tag("@")))).parse(text)
}

/// A string in quotes, within which two quotes stand for one.
pub fn string(text: &str) -> Token<'_, String> {
    let piece = alt((is_not("\""), value("\"", tag("\"\""))));
    let body = fold_many0(piece, String::new, |text, piece| text + piece);
    delimited(char('"'), body, char('"')).parse(text)
}
