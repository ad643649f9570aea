//! A file is a series of records: a type, a length and a body.

use nom::multi::length_data;
use nom::number::complete::le_u16;
use nom::{IResult, Parser};

use crate::address::{Address, Grid, Range};
use crate::error::{Error, ErrorKind, Result};

pub const BOF: u16 = 0x00;
pub const EOF: u16 = 0x01;
pub const CALC_MODE: u16 = 0x02;
pub const CALC_ORDER: u16 = 0x03;
pub const EXTENT: u16 = 0x06;
pub const WINDOW: u16 = 0x07;
pub const COLUMN_WIDTH: u16 = 0x08;
pub const NAME: u16 = 0x0B;
pub const BLANK: u16 = 0x0C;
pub const INTEGER: u16 = 0x0D;
pub const NUMBER: u16 = 0x0E;
pub const LABEL: u16 = 0x0F;
pub const FORMULA: u16 = 0x10;
pub const TABLE: u16 = 0x18;
pub const QUERY: u16 = 0x19;
pub const PRIMARY_KEY: u16 = 0x1D;
pub const SECONDARY_KEY: u16 = 0x23;
pub const PROTECTION: u16 = 0x24;
pub const FOOTER: u16 = 0x25;
pub const HEADER: u16 = 0x26;
pub const SETUP: u16 = 0x27;
pub const MARGINS: u16 = 0x28;
pub const LABEL_PREFIX: u16 = 0x29;
pub const GRAPH: u16 = 0x2D;
pub const NAMED_GRAPH: u16 = 0x2E;
pub const ITERATIONS: u16 = 0x2F;
pub const UNFORMATTED: u16 = 0x30;
pub const SYMPHONY_WINDOW: u16 = 0x32;
pub const STRING_RESULT: u16 = 0x33;
pub const SYMPHONY_QUERY: u16 = 0x3C;
pub const SYMPHONY_PRINT: u16 = 0x3E;
pub const SYMPHONY_GRAPH: u16 = 0x40;
pub const LATER_NAME: u16 = 0x47;
pub const SYMPHONY_AUTOEXEC: u16 = 0x49;
pub const PASSWORD: u16 = 0x4B;
pub const HIDDEN_COLUMNS: u16 = 0x64;
pub const REGRESSION: u16 = 0x67;
/// zsheet's own, which other programs skip: what a WK1 file has no other place for.
pub const EXTRAS: u16 = 0x7A73;

/// The bytes of a name, with its final zero.
pub const NAME_SIZE: usize = 16;
/// The most bytes of a label: a prefix, 240 characters and a zero.
pub const TEXT_SIZE: usize = 242;

#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub kind: u16,
    pub body: &'a [u8],
    /// Where it starts in the file.
    pub offset: usize,
}

/// Appends a record to a file.
pub fn push(file: &mut Vec<u8>, kind: u16, parts: &[&[u8]]) {
    let body = parts.concat();
    file.extend(words(&[kind.into(), body.len() as u32]));
    file.extend(body);
}

/// The bytes of numbers that fit in 16 bits.
pub fn words(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u16).to_le_bytes()).collect()
}

/// The inverse of [`Record::range`].
pub fn corners(range: Option<Range>) -> Vec<u8> {
    words(
        &range.map_or([0xFFFF, 0, 0xFFFF, 0], |r| [r.start.col, r.start.row, r.end.col, r.end.row]),
    )
}

/// The records up to and with the end mark, if there is one. Whatever follows that is padding.
pub fn split(bytes: &[u8]) -> Result<Vec<Record<'_>>> {
    let mut records = Vec::new();
    let mut rest = bytes;
    while !rest.is_empty() {
        let offset = bytes.len() - rest.len();
        let parsed: IResult<_, _, ()> = (le_u16, length_data(le_u16)).parse(rest);
        let Ok((after, (kind, body))) = parsed else {
            let message = "the file ends inside a record: it is cut short or damaged";
            return Err(Error::new(ErrorKind::Malformed, message).at_byte(offset));
        };
        if kind == PASSWORD {
            let message = "the file is encrypted with a password, which is not supported";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        records.push(Record { kind, body, offset });
        rest = if kind == EOF { &[] } else { after };
    }
    Ok(records)
}

impl<'a> Record<'a> {
    /// The record without the first bytes of its body.
    pub fn skip(self, count: usize) -> Self {
        Self { body: self.body.get(count..).unwrap_or_default(), ..self }
    }

    pub fn byte(self, at: usize) -> Option<u8> {
        self.body.get(at).copied()
    }

    pub fn word(self, at: usize) -> Option<u16> {
        Some(u16::from_le_bytes(*self.skip(at).body.first_chunk()?))
    }

    pub fn float(self, at: usize) -> Option<f64> {
        Some(f64::from_le_bytes(*self.skip(at).body.first_chunk()?))
    }

    /// `None` off the sheet, which is how a file says "not set".
    pub fn address(self, at: usize) -> Option<Address> {
        let address = Address::at(self.word(at)?.into(), self.word(at + 2)?.into());
        Grid::LOTUS.contains(address).then_some(address)
    }

    pub fn range(self, at: usize) -> Option<Range> {
        Some(Range::new(self.address(at)?, self.address(at + 4)?))
    }

    /// The bytes from `at` up to a zero.
    pub fn text(self, at: usize) -> &'a [u8] {
        self.skip(at).body.split(|&byte| byte == 0).next().unwrap_or_default()
    }
}
