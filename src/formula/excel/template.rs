//! Excel text with gaps for references, which every copy of a formula fills in its own way.

use std::fmt::Write;

use rust_xlsxwriter::quote_sheet_name;

use super::parse::{SIGN, precedence};
use super::site::{Known, Site, Types};
use super::{GRID, Translated};
use crate::address::{Address, Range, RangeRef, Ref};
use crate::formula::BinaryOp;
use crate::function::Gives;
use crate::value::number;

/// Excel's limits on a formula's characters, on a string's, and on calls within calls.
const MAX_LENGTH: usize = 8_192;
const MAX_STRING: usize = 255;
const MAX_DEPTH: usize = 64;
/// The precedence of what no operator can split.
pub const ATOM: u8 = u8::MAX;

#[derive(Clone, Debug)]
enum Piece {
    Text(String),
    Cells(RangeRef),
    Name(String, RangeRef),
}

/// A formula in Excel's dialect, or a part of one.
#[derive(Clone)]
pub struct Template {
    pieces: Vec<Piece>,
    /// The precedence of its loosest operator.
    pub(super) level: u8,
    pub(super) known: Known,
    /// Whether it is a cell that is named alone, and not as a range.
    pub(super) is_cell: bool,
    /// Whether it must be entered as an array formula.
    pub is_array: bool,
}

impl Template {
    pub(super) fn atom(text: impl Into<String>, known: Known) -> Self {
        Self {
            pieces: vec![Piece::Text(text.into())],
            level: ATOM,
            known,
            is_cell: false,
            is_array: false,
        }
    }

    pub(super) fn number(number: f64) -> Self {
        Self::atom(number::shortest(number), Known::Number(number))
    }

    pub(super) fn string(text: &str) -> Translated<Self> {
        if text.encode_utf16().count() > MAX_STRING {
            return Err(format!("Excel's strings have at most {MAX_STRING} characters"));
        }
        Ok(Self::atom(format!("\"{}\"", text.replace('"', "\"\"")), Known::Types(Types::TEXT)))
    }

    pub(super) fn cells(reference: RangeRef) -> Self {
        let known = Known::Cells(reference);
        Self {
            pieces: vec![Piece::Cells(reference)],
            level: ATOM,
            known,
            is_cell: false,
            is_array: false,
        }
    }

    pub(super) fn giving(self, types: Types) -> Self {
        self.known_as(Known::Types(types))
    }

    pub(super) fn known_as(self, known: Known) -> Self {
        Self { known, ..self }
    }

    pub(super) fn named_alone(self) -> Self {
        Self { is_cell: true, ..self }
    }

    pub(super) fn array(self) -> Self {
        Self { is_array: true, ..self }
    }

    /// Its text, if it has no references and no parts.
    pub(super) fn as_literal(&self) -> Option<&str> {
        if let [Piece::Text(text)] = &self.pieces[..] { Some(text) } else { None }
    }

    fn push_text(&mut self, text: &str) {
        match self.pieces.last_mut() {
            Some(Piece::Text(last)) => last.push_str(text),
            _ => self.pieces.push(Piece::Text(text.into())),
        }
    }

    /// Appends `other`, in parentheses if it binds less tightly than `level`.
    fn push(&mut self, other: &Self, level: u8) {
        let (open, close) = if other.level < level { ("(", ")") } else { ("", "") };
        self.push_text(open);
        for piece in &other.pieces {
            match piece {
                Piece::Text(text) => self.push_text(text),
                _ => self.pieces.push(piece.clone()),
            }
        }
        self.push_text(close);
        self.is_array |= other.is_array;
    }

    pub(super) fn in_parens(&self) -> Self {
        let mut result = Self::atom("(", self.known);
        result.push(self, 0);
        result.push_text(")");
        result
    }

    /// The terms with `separator` between them. `level` is its precedence.
    pub(super) fn joined(terms: &[Self], separator: &str, level: u8) -> Self {
        let mut result = Self::atom("", Known::Types(Types::NUMBER));
        for (index, term) in terms.iter().enumerate() {
            // Programs disagree on how `^` groups, and on whether it binds tighter than a sign.
            let needed =
                if separator == "^" { ATOM } else { level + u8::from(index > 0 && level > 0) };
            result.push_text(if index > 0 { separator } else { "" });
            result.push(term, needed);
        }
        Self { level: if level == 0 { ATOM } else { level }, ..result }
    }

    /// If this is a call of `function` and no more, its arguments.
    pub(super) fn arguments_of(&self, function: &str) -> Option<Self> {
        let mut inner = Some(self.clone()).filter(|call| call.level == ATOM)?;
        let Piece::Text(first) = inner.pieces.first_mut()? else { return None };
        *first = first.strip_prefix(function)?.strip_prefix('(')?.into();
        let Piece::Text(last) = inner.pieces.last_mut()? else { return None };
        last.pop().map(|_| Self { level: 0, ..inner })
    }

    /// `pattern` with its words in small letters replaced. A range's word may end in `.first`,
    /// `.row` or `.column` for its first cell, row or column.
    pub(super) fn fill(site: Site, pattern: &str, args: &[(&str, &Self)]) -> Translated<Self> {
        let mut result = Self::atom("", Known::Types(Types::NUMBER));
        let is_word = |c: char| c.is_ascii_lowercase() || c == '.';
        let (mut rest, mut draws) = (pattern, 0);
        while let Some(start) = rest.find(|c: char| c.is_ascii_lowercase()) {
            let (before, text) = rest.split_at(start);
            let (word, mut after) = text.split_at(text.find(|c| !is_word(c)).unwrap_or(text.len()));
            let (name, part) = word.split_once('.').unwrap_or((word, ""));
            let arg = args.iter().find(|arg| arg.0 == name).expect("a pattern names its arguments");
            let mut arg = arg.1.part(site, part);
            let is_first = before.is_empty() || before.ends_with(['(', ',']);
            let addend = after.strip_prefix('+').and_then(number::scan).filter(|_| is_first);
            if let (Known::Number(number), Some((addend, later))) = (arg.known, addend) {
                (arg, after) = (Self::number(number + addend), later);
            }
            let level = match after.chars().next() {
                None | Some(',' | ')') if is_first => 0,
                Some('+' | '-' | '<' | '>' | '=') if is_first => precedence(BinaryOp::Add),
                _ => ATOM,
            };
            result.push_text(before);
            result.push(&arg, level);
            draws += arg.draws();
            rest = after;
        }
        result.push_text(rest);
        if draws > args.iter().map(|arg| arg.1.draws()).sum() {
            return Err("Excel would draw its random number twice".into());
        }
        Self { level: loosest(pattern), ..result }.within_limits()
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.pieces.iter().map(|piece| if let Piece::Text(text) = piece { text } else { "A1" })
    }

    fn draws(&self) -> usize {
        self.texts().map(|text| text.matches("RAND()").count()).sum()
    }

    pub(super) fn within_limits(self) -> Translated<Self> {
        match self.texts().map(str::len).sum::<usize>() > MAX_LENGTH {
            true => Err(format!("Excel's formulas have at most {MAX_LENGTH} characters")),
            false => Ok(self),
        }
    }

    pub(super) fn part(&self, site: Site, part: &str) -> Self {
        let Known::Cells(range) = self.known else { return self.clone() };
        let line = match part {
            "first" => Some(site.upright(range).from.into()),
            "column" => site.line(range, Gives::CellOfColumn, 0),
            "row" => site.line(range, Gives::CellOfRow, 0),
            _ => None,
        };
        line.map_or_else(|| self.clone(), Self::cells)
    }

    /// Uses names for the ranges that have one, and that all the copies in `block` share.
    pub fn use_names<'a>(&mut self, block: Range, name_of: impl Fn(Range) -> Option<&'a str>) {
        for piece in &mut self.pieces {
            let Piece::Cells(reference) = *piece else { continue };
            let range = reference.resolve(block.start);
            if let Some(name) = name_of(range).filter(|_| range == reference.resolve(block.end)) {
                let [from, to] = [range.start, range.end].map(|at| Ref::absolute(at, block.start));
                *piece = Piece::Name(name.into(), RangeRef { from, to });
            }
        }
    }

    /// The same formula with addresses in place of names.
    pub fn without_names(&self) -> Self {
        let address = |piece: &Piece| match piece {
            Piece::Name(_, reference) => Piece::Cells(*reference),
            other => other.clone(),
        };
        Self { pieces: self.pieces.iter().map(address).collect(), ..*self }
    }

    /// Fails if Excel would refuse a copy in `block`.
    pub fn check(&self, block: Range, sheets: &[String]) -> Translated<()> {
        for piece in &self.pieces {
            let Piece::Cells(reference) = piece else { continue };
            let end = reference.resolve(block.start).hull(reference.resolve(block.end)).end;
            if !GRID.contains(end) || usize::from(end.sheet) >= sheets.len() {
                return Err(format!("Excel has no cell {end}"));
            }
        }
        let text = self.text(block.end, sheets);
        // For each open parenthesis, whether it belongs to a call.
        let (mut open, mut previous) = (Vec::new(), ' ');
        for symbol in text.split('"').step_by(2).flat_map(str::chars) {
            match symbol {
                '(' => open.push(previous.is_ascii_alphanumeric()),
                ')' => _ = open.pop(),
                _ => {}
            }
            if symbol == '(' && open.iter().filter(|&&is_call| is_call).count() > MAX_DEPTH {
                return Err(format!("Excel nests at most {MAX_DEPTH} functions"));
            }
            previous = symbol;
        }
        Self::atom(text, self.known).within_limits().map(drop)
    }

    /// The formula of the cell `home`, without its `=`.
    pub fn text(&self, home: Address, sheets: &[String]) -> String {
        let mut result = String::with_capacity(64);
        for piece in &self.pieces {
            match piece {
                Piece::Text(text) | Piece::Name(text, _) => result += text,
                Piece::Cells(reference) => write_reference(&mut result, *reference, home, sheets),
            }
        }
        result
    }
}

/// Appends a reference as Excel spells it, such as `'My sheet'!A1:$B$2`.
pub fn write_reference(
    text: &mut String,
    RangeRef { from, to }: RangeRef,
    home: Address,
    sheets: &[String],
) {
    if let Some(sheet) = from.sheet {
        _ = write!(text, "{}!", quote_sheet_name(&sheets[usize::from(sheet)]));
    }
    *text += &from.cell_text(home);
    if to != from {
        _ = write!(text, ":{}", to.cell_text(home));
    }
}

/// The precedence of the loosest operator that stands outside all parentheses.
fn loosest(pattern: &str) -> u8 {
    let mut depth = 0;
    let level = |(index, symbol): (usize, char)| {
        depth += i32::from(symbol == '(') - i32::from(symbol == ')');
        let op = BinaryOp::ALL.into_iter().find(|op| op.symbol().chars().eq([symbol]));
        op.filter(|_| depth == 0).map(|op| if index == 0 { SIGN } else { precedence(op) })
    };
    pattern.char_indices().filter_map(level).min().unwrap_or(ATOM)
}
