//! Reads formulas as Excel spells them, or as OpenFormula does.

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag};
use nom::character::complete::char;
use nom::combinator::value;
use nom::multi::fold_many0;
use nom::sequence::delimited;
use nom::{IResult, Parser};
use rustc_hash::FxHashMap;

use super::GRID;
use super::expression::{Expression, Step};
use crate::address::{Address, Axis, RangeRef, Ref, scan_letters};
use crate::error::{Error, ErrorKind, Result};
use crate::formula::builder::{Builder, syntax_error};
use crate::formula::parse::string;
use crate::formula::{BinaryOp, MAX_LENGTH, Op, UnaryOp};
use crate::value::{Fault, number};

/// In Excel a sign binds tighter than `^`.
pub const SIGN: u8 = 9;

/// Excel's precedence, on 1-2-3's scale.
pub fn precedence(op: BinaryOp) -> u8 {
    match op {
        BinaryOp::Join => 3,
        _ if op.is_comparison() => 2,
        _ => op.precedence(),
    }
}

/// The sheets and names that formulas can mention, all in capitals.
#[derive(Default)]
pub struct Scope {
    sheets: FxHashMap<String, u16>,
    /// By the sheet that a name belongs to, if any.
    names: FxHashMap<(Option<u16>, String), Vec<Step>>,
}

impl Scope {
    pub fn new<'a>(sheets: impl IntoIterator<Item = &'a String>) -> Self {
        let sheets = sheets.into_iter().map(|name| name.to_uppercase()).zip(0..).collect();
        Self { sheets, names: FxHashMap::default() }
    }

    /// Makes a name stand for a formula. Gives the reference, if that is all there is to it.
    pub fn define(
        &mut self,
        sheet: Option<u16>,
        name: &str,
        text: &str,
    ) -> Result<Option<RangeRef>> {
        // From a sheet that does not exist, every reference keeps its own.
        let nowhere = Address::default().on_sheet(u16::MAX);
        let bracketed = || Expression::parse(&format!("[{text}]"), nowhere, self);
        let expression =
            Expression::parse(text, nowhere, self).or_else(|e| bracketed().or(Err(e)))?;
        let is_fixed = |corner: Ref| {
            corner.sheet.is_some() && corner.col.is_absolute() && corner.row.is_absolute()
        };
        if !expression.references().all(|r| is_fixed(r.from) && is_fixed(r.to)) {
            return Err(syntax_error("its reference is relative"));
        }
        let range = expression.references().next().filter(|_| expression.steps.len() == 1);
        self.names.insert((sheet, name.to_uppercase()), expression.steps);
        Ok(range)
    }
}

impl Expression {
    /// Reads the formula of the cell `home`. Names become what they stand for.
    pub fn parse(text: &str, home: Address, scope: &Scope) -> Result<Self> {
        let rest = ["of:=", "oooc:=", "msoxl:=", "="].iter().find_map(|p| text.strip_prefix(p));
        let (builder, addresses, bound_to) = Default::default();
        let rest = rest.unwrap_or(text);
        let room = MAX_LENGTH.checked_sub(text.len()).ok_or_else(too_long)?;
        let mut reader = Reader { text, rest, home, scope, builder, addresses, bound_to, room };
        reader.read()?;
        let Reader { builder, addresses, bound_to, .. } = reader;
        Ok(Self { steps: builder.into_steps()?, text: text.into(), addresses, bound_to })
    }
}

fn too_long() -> Error {
    Error::new(ErrorKind::Limit, format!("the formula is longer than {MAX_LENGTH} bytes"))
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    home: Address,
    scope: &'a Scope,
    builder: Builder<Step>,
    addresses: Vec<(std::ops::Range<usize>, Ref)>,
    bound_to: [Option<u32>; 2],
    /// How many more steps the names in it may stand for.
    room: usize,
}

impl<'a> Reader<'a> {
    fn read(&mut self) -> Result<()> {
        let mut wants_operand = true;
        loop {
            self.rest = self.rest.trim_start();
            wants_operand = match wants_operand {
                true => self.before_operand()?,
                false if self.rest.is_empty() => return Ok(()),
                false => self.after_operand()?,
            };
        }
    }

    fn take(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn offset(&self, rest: &str) -> usize {
        self.text.len() - rest.len()
    }

    /// Takes one token, and tells whether an operand must follow.
    fn before_operand(&mut self) -> Result<bool> {
        let signs = [UnaryOp::Plus, UnaryOp::Minus];
        if let Some(sign) = signs.into_iter().find(|sign| self.take(sign.symbol())) {
            self.builder.prefix(Step::Op(Op::Unary(sign)), SIGN)?;
        } else if self.take("(") {
            self.builder.open_group()?;
        } else if let Some(step) = self.literal().or_else(|| self.reference().map(Step::Op)) {
            self.builder.operand(step);
            return Ok(false);
        } else {
            return self.word();
        }
        Ok(true)
    }

    fn after_operand(&mut self) -> Result<bool> {
        if let Some(op) = BinaryOp::ALL.into_iter().find(|op| self.take(op.symbol())) {
            self.builder.infix(Step::Op(Op::Binary(op)), precedence(op))?;
            Ok(true)
        } else if self.take(",") || self.take(";") {
            self.builder.separator().map(|()| true)
        } else if self.take("%") {
            self.builder.operand(Step::Percent);
            Ok(false)
        } else if self.take(")") {
            self.builder.close().map(|()| false)
        } else {
            Err(self.unreadable())
        }
    }

    fn unreadable(&self) -> Error {
        syntax_error(match self.rest.chars().next() {
            Some('{') => "array constants are not supported",
            Some('[') => "references to tables and to other files are not supported",
            Some(':') => "a range across sheets, or with a computed corner, is not supported",
            _ => "its syntax is not supported",
        })
    }

    fn literal(&mut self) -> Option<Step> {
        const ERRORS: [&str; 5] = ["#VALUE!", "#DIV/0!", "#NUM!", "#NAME?", "#NULL!"];
        if let Ok((rest, text)) = string(self.rest) {
            self.rest = rest;
            return Some(Step::Op(Op::Text(text.into())));
        }
        if let Some((number, rest)) = number::scan(self.rest).filter(|(_, r)| !r.starts_with(':')) {
            self.rest = rest;
            return Some(Step::Op(Op::number(number)));
        }
        let before = self.text[..self.offset(self.rest)].trim_end();
        let is_omitted =
            self.rest.starts_with([',', ';', ')']) && before.ends_with([',', ';', '(']);
        if is_omitted {
            Some(Step::Op(Op::number(0.0)))
        } else if self.take("#N/A") {
            Some(Step::Fault(Fault::Na))
        } else {
            ERRORS.iter().any(|error| self.take(error)).then_some(Step::Fault(Fault::Err))
        }
    }

    /// A function, a truth value or a name.
    fn word(&mut self) -> Result<bool> {
        let (sheet, text) = self.sheet(self.rest, '!').unwrap_or((self.home.sheet, self.rest));
        let (word, rest) = split_word(text);
        self.rest = rest;
        let word = word.to_uppercase();
        let truth = ["FALSE", "TRUE"].iter().position(|truth| *truth == word);
        if let Some(truth) = truth {
            self.take("()");
            self.builder.operand(Step::Truth(truth == 1));
        } else if word.is_empty() || rest.starts_with(['[', ':']) {
            return Err(self.unreadable());
        } else if self.take("(") {
            // calamine spells the newer functions of an xls file `User(_xlfn.NAME,...)`.
            let newer = self
                .rest
                .split_once(',')
                .filter(|_| word == "USER" && self.rest.starts_with("_xlfn."));
            let word = newer.map_or(word, |(name, _)| name.to_uppercase());
            self.rest = newer.map_or(self.rest, |(_, rest)| rest);
            let prefixes =
                ["_XLFN.", "_XLWS.", "_XLFNGNUMERIC.", "COM.MICROSOFT.", "ORG.GNUMERIC."];
            let name = prefixes.iter().fold(&*word, |name, p| name.trim_start_matches(p)).into();
            self.rest = self.rest.trim_start();
            if !self.take(")") {
                return self.builder.open_call(name).map(|()| true);
            }
            self.builder.operand(Step::Call(name, 0));
        } else {
            self.name(sheet, word)?;
        }
        Ok(false)
    }

    fn name(&mut self, sheet: u16, name: String) -> Result<()> {
        let find = |sheet| self.scope.names.get(&(sheet, name.clone()));
        let steps = find(Some(sheet)).or_else(|| find(None));
        let steps = steps.ok_or_else(|| syntax_error(format!("the name {name} is not usable")))?;
        self.room = self.room.checked_sub(steps.len()).ok_or_else(too_long)?;
        let local = |corner: Ref| corner.retarget(corner.resolve(self.home), self.home);
        for step in steps {
            self.builder.operand(match *step {
                Step::Op(Op::Cell(cell)) => Step::Op(Op::Cell(local(cell))),
                Step::Op(Op::Range(RangeRef { from, to })) => {
                    Step::Op(Op::Range(RangeRef { from: local(from), to: local(to) }))
                }
                _ => step.clone(),
            });
        }
        Ok(())
    }

    /// `Sheet!A1:B2`, or OpenFormula's `[$Sheet.A1:.B2]`.
    fn reference(&mut self) -> Option<Op> {
        let bracketed = self.rest.strip_prefix('[');
        let (mark, text) = bracketed.map_or(('!', self.rest), |text| ('.', text));
        let (sheet, text) = self.sheet(text, mark).unwrap_or((self.home.sheet, text));
        let second = |text: &'a str| {
            let text = text.strip_prefix(':')?;
            let (own, text) = self.sheet(text, mark).unwrap_or((sheet, text));
            (own == sheet).then_some(text)
        };
        let cell = |text: &'a str| {
            let text = text.trim_start_matches('.');
            let (cell, rest) = Ref::scan_cell(text, self.home)?;
            let is_whole = split_word(rest).0.is_empty() && !rest.starts_with(['(', '[', '!']);
            (is_whole && GRID.contains(cell.resolve(self.home)))
                .then(|| ((self.offset(text)..self.offset(rest), cell), rest))
        };
        let on_sheet =
            |corner| Ref { sheet: Some(sheet).filter(|&s| s != self.home.sheet), ..corner };
        let range = |from, to| Op::Range(RangeRef { from: on_sheet(from), to: on_sheet(to) });
        let lines = |axis: usize| {
            let (from, rest) = scan_line(text, axis, self.home)?;
            let (to, rest) = scan_line(second(rest)?, axis, self.home)?;
            let corner = |line, across: [u32; 2]| match axis {
                0 => Ref { sheet: None, col: line, row: Axis::Absolute(across[0]) },
                _ => Ref { sheet: None, col: Axis::Absolute(across[1]), row: line },
            };
            let op = range(corner(from, [0; 2]), corner(to, [GRID.rows - 1, GRID.cols - 1]));
            split_word(rest).0.is_empty().then_some((axis, op, rest))
        };
        let (op, corners, rest) = if let Some((from, rest)) = cell(text) {
            match second(rest).and_then(cell) {
                Some((to, rest)) => (range(from.1, to.1), [Some(from), Some(to)], rest),
                None => (Op::Cell(on_sheet(from.1)), [Some(from), None], rest),
            }
        } else if let Some((axis, op, rest)) = (0..2).find_map(lines) {
            self.bound_to[axis] = Some([self.home.col, self.home.row][axis]);
            (op, [None, None], rest)
        } else {
            let rest = text.trim_start_matches(['.', '$']).strip_prefix("#REF!")?;
            let remains = |c: char| c.is_ascii_alphanumeric() || "$.:#!".contains(c);
            (Op::Deleted, [None, None], rest.trim_start_matches(remains))
        };
        self.rest = if bracketed.is_some() { rest.strip_prefix(']')? } else { rest };
        self.addresses.extend(corners.into_iter().flatten());
        Some(op)
    }

    /// The sheet whose name `text` starts with, up to `mark`, and the rest.
    fn sheet(&self, text: &'a str, mark: char) -> Option<(u16, &'a str)> {
        let text = text.strip_prefix('$').unwrap_or(text);
        let (name, rest) = match quoted(text) {
            Ok((rest, name)) => (name, rest.strip_prefix(mark)?),
            Err(_) => {
                let (word, rest) = split_word(text);
                let (name, _) =
                    text[..word.len() + usize::from(rest.starts_with('!'))].split_once(mark)?;
                (name.into(), &text[name.len() + 1..])
            }
        };
        Some((*self.scope.sheets.get(&name.to_uppercase())?, rest))
    }
}

/// The `$A` of `$A:$B` for axis 0, or the `1` of `1:2`, and the rest.
fn scan_line(text: &str, axis: usize, home: Address) -> Option<(Axis, &str)> {
    let text = text.trim_start_matches('.');
    let (is_absolute, text) = text.strip_prefix('$').map_or((false, text), |rest| (true, rest));
    if axis == 0 {
        let (col, rest) = scan_letters(text)?;
        return (col < GRID.cols).then(|| (Axis::new(col, home.col, is_absolute), rest));
    }
    let (digits, rest) = split_word(text);
    let row = digits.parse::<u32>().ok()?.checked_sub(1)?;
    (row < GRID.rows).then(|| (Axis::new(row, home.row, is_absolute), rest))
}

fn split_word(text: &str) -> (&str, &str) {
    let ends_word = |c: char| c.is_ascii() && !c.is_ascii_alphanumeric() && !"_.\\?".contains(c);
    text.split_at(text.find(ends_word).unwrap_or(text.len()))
}

fn quoted(text: &str) -> IResult<&str, String, ()> {
    let piece = alt((is_not("'"), value("'", tag("''"))));
    let body = fold_many0(piece, String::new, |name, piece| name + piece);
    delimited(char('\''), body, char('\'')).parse(text)
}
