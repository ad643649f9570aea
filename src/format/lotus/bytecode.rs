//! Formulas as files hold them: postfix opcodes.

use nom::bytes::complete::{tag, take_till};
use nom::combinator::map;
use nom::number::complete::{le_f64, le_i16, le_u8, le_u16};
use nom::sequence::terminated;
use nom::{IResult, Parser};

use super::charset::Charset;
use super::record::{TEXT_SIZE, words};
use crate::address::{Address, Axis, Grid, RangeRef, Ref};
use crate::formula::{BinaryOp, Formula, Op, UnaryOp};
use crate::function::Function;

const FLOAT: u8 = 0;
const CELL: u8 = 1;
const RANGE: u8 = 2;
const END: u8 = 3;
const INTEGER: u8 = 5;
const STRING: u8 = 6;

const OPERATORS: [(u8, Op); 18] = [
    (4, Op::Parens),
    (8, Op::Unary(UnaryOp::Minus)),
    (9, Op::Binary(BinaryOp::Add)),
    (10, Op::Binary(BinaryOp::Subtract)),
    (11, Op::Binary(BinaryOp::Multiply)),
    (12, Op::Binary(BinaryOp::Divide)),
    (13, Op::Binary(BinaryOp::Power)),
    (14, Op::Binary(BinaryOp::Equal)),
    (15, Op::Binary(BinaryOp::NotEqual)),
    (16, Op::Binary(BinaryOp::LessOrEqual)),
    (17, Op::Binary(BinaryOp::GreaterOrEqual)),
    (18, Op::Binary(BinaryOp::Less)),
    (19, Op::Binary(BinaryOp::Greater)),
    (20, Op::Binary(BinaryOp::And)),
    (21, Op::Binary(BinaryOp::Or)),
    (22, Op::Unary(UnaryOp::Not)),
    (23, Op::Unary(UnaryOp::Plus)),
    (24, Op::Binary(BinaryOp::Join)),
];

/// Marks a coordinate as an offset.
const RELATIVE: u16 = 0x8000;
/// The column of a deleted reference.
const DELETED: u16 = 0xFFFF;

const OFFSET_BITS: u32 = 0x3FFF;
const MAX_CODE: usize = 2048;

/// The number, if a file holds it in two bytes.
pub fn integer(number: f64) -> Option<i16> {
    Some(number as i16).filter(|&integer| f64::from(integer) == number && integer != i16::MIN)
}

type Parsed<'a, T> = IResult<&'a [u8], T, ()>;

/// How one file spells its formulas.
#[derive(Clone, Copy)]
pub struct Codec {
    /// Offsets wrap round at its edges.
    pub grid: Grid,
    pub charset: Charset,
}

impl Codec {
    /// The formula of the cell `home`, or why there is none.
    pub fn decode(self, mut code: &[u8], home: Address) -> Result<Formula, String> {
        let mut ops = Vec::new();
        loop {
            let parsed = match code.split_first() {
                Some((&END, _)) => return Formula::new(ops).map_err(|e| e.message().into()),
                Some((&opcode, rest)) => self.op(opcode, rest, home).ok_or_else(|| {
                    format!("opcode {opcode} is an add-in's, or another program's")
                })?,
                None => Err(nom::Err::Error(())),
            };
            let (rest, op) = parsed.map_err(|_| "it is cut short")?;
            ops.push(op);
            code = rest;
        }
    }

    /// Reads what follows `opcode`. `None` if that is unknown.
    fn op(self, opcode: u8, rest: &[u8], home: Address) -> Option<Parsed<'_, Op>> {
        let cell = || map((le_u16, le_u16), |(col, row)| self.reference(col, row, home));
        let range = |(from, to): (Option<Ref>, Option<Ref>)| {
            from.zip(to).map_or(Op::Deleted, |(from, to)| Op::Range(RangeRef { from, to }))
        };
        Some(match opcode {
            FLOAT => map(le_f64, Op::number).parse(rest),
            INTEGER => map(le_i16, |integer| Op::number(integer.into())).parse(rest),
            CELL => map(cell(), |cell| cell.map_or(Op::Deleted, Op::Cell)).parse(rest),
            RANGE => map((cell(), cell()), range).parse(rest),
            STRING => terminated(take_till(|byte| byte == 0), tag("\0"))
                .map(|text| Op::Text(self.charset.decode(text).into()))
                .parse(rest),
            _ => match Function::with_opcode(opcode) {
                Some(function) if function.is_variadic() => {
                    map(le_u8, |count| Op::Call(function, count.into())).parse(rest)
                }
                Some(function) => Ok((rest, Op::Call(function, function.params.len() as u16))),
                None => Ok((rest, OPERATORS.into_iter().find(|(code, _)| *code == opcode)?.1)),
            },
        })
    }

    /// The code of the formula in the cell `home`, or why there can be none.
    pub fn encode(self, formula: &Formula, home: Address) -> Result<Vec<u8>, String> {
        let mut code = Vec::new();
        for op in formula.ops() {
            let (opcode, operand) = match op {
                Op::Number(literal) => match integer(literal.0) {
                    Some(integer) => (INTEGER, integer.to_le_bytes().into()),
                    None => (FLOAT, literal.0.to_le_bytes().into()),
                },
                Op::Text(text) => (STRING, self.charset.encode(text, TEXT_SIZE)?),
                Op::Cell(cell) => (CELL, self.coordinates(*cell, home)?),
                Op::Range(RangeRef { from, to }) => {
                    (RANGE, [self.coordinates(*from, home)?, self.coordinates(*to, home)?].concat())
                }
                Op::Deleted => (CELL, words(&[DELETED.into(); 2])),
                Op::Call(function, count) => {
                    let lacking = || format!("it has no @{}", function.name);
                    let count = u8::try_from(*count).map_err(|_| "it allows 255 arguments")?;
                    let operand = function.is_variadic().then_some(count);
                    (function.opcode.ok_or_else(lacking)?, operand.into_iter().collect())
                }
                operator => {
                    let known = OPERATORS.into_iter().find(|(_, known)| known == operator);
                    (known.ok_or("it lacks one of the formula's operators")?.0, Vec::new())
                }
            };
            code.push(opcode);
            code.extend(operand);
        }
        code.push(END);
        if code.len() > MAX_CODE {
            return Err(format!("a formula has at most {MAX_CODE} bytes of code"));
        }
        Ok(code)
    }

    fn coordinates(self, cell: Ref, home: Address) -> Result<Vec<u8>, String> {
        let target = cell.resolve(home);
        if target.sheet != 0 || !self.grid.contains(target) {
            return Err(format!("the formula reads {target}, outside {}", self.grid.range(0)));
        }
        let word = |axis: Axis| match axis {
            Axis::Absolute(index) => index,
            Axis::Relative(offset) => u32::from(RELATIVE) | offset as u32 & OFFSET_BITS,
        };
        Ok(words(&[word(cell.col), word(cell.row)]))
    }

    fn reference(self, col: u16, row: u16, home: Address) -> Option<Ref> {
        let axis = |word: u16, home: u32, size: u32| match word & RELATIVE {
            0 => Axis::Absolute(word.into()),
            _ => Axis::new((home + u32::from(word)) % size, home, false),
        };
        let reference = Ref {
            sheet: None,
            col: axis(col, home.col, self.grid.cols),
            row: axis(row, home.row, self.grid.rows),
        };
        (col != DELETED && Grid::LOTUS.contains(reference.resolve(home))).then_some(reference)
    }
}
