//! Writes a WK1 or WKS file. What does not fit is refused, never wrapped or cut.

use super::bytecode::{Codec, integer};
use super::charset::Charset;
use super::record::{self, NAME_SIZE, TEXT_SIZE, corners, push, words};
use super::{Version, settings};
use crate::address::{Address, Range};
use crate::error::{Error, ErrorKind, Result, Warning};
use crate::recalc::Engine;
use crate::sheet::{Book, Content, Release};
use crate::value::Value;

/// Stands for a formula's text, which the next record holds.
const TEXT_RESULT: u64 = 0x7FF0_0000_0000_0001;

pub fn write(book: &Book, version: Version) -> Result<(Vec<u8>, Vec<Warning>)> {
    check_extent(book, version)?;
    let (usual, other) = match version {
        Version::Wks => (Charset::Cp437, Charset::Lics),
        _ => (Charset::Lics, Charset::Cp437),
    };
    let attempt = |charset| records(book, version, Codec { grid: version.grid(), charset });
    let file = attempt(usual).or_else(|error| attempt(other).map_err(|_| error))?;
    Ok((file, losses(book, version)))
}

fn refusal(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Limit, format!("this does not fit the format: {cause}"))
}

fn check_extent(book: &Book, version: Version) -> Result<()> {
    let grid = version.grid().range(0);
    let check = |what: &str, range: Range| match grid.contains(range.end) {
        true => Ok(()),
        false if range.end.sheet > 0 => {
            Err(refusal(format!("it holds one sheet, but {what} {range}")))
        }
        false => Err(refusal(format!("it ends at {}, but {what} {range}", grid.end))),
    };
    for sheet in book.sheets() {
        book.storage()
            .slots(sheet)
            .try_for_each(|(at, _)| check("the workbook uses", at.into()))?;
    }
    book.names.iter().try_for_each(|(name, range)| check(&format!("the name {name} is"), range))?;
    book.settings.ranges.values().try_for_each(|range| check("a command remembers", *range))
}

fn records(book: &Book, version: Version, codec: Codec) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let revision = if version == Version::Wks { 0x0404 } else { 0x0406 };
    push(&mut file, record::BOF, &[&words(&[revision])]);
    push(&mut file, record::EXTENT, &[&corners(book.active_area(0))]);
    settings::write(&mut file, book, version, codec.charset).map_err(refusal)?;
    for (name, range) in book.names.iter() {
        let field = codec.charset.field(name, NAME_SIZE);
        let field = field.map_err(|cause| refusal(format!("{cause} (the name {name})")))?;
        push(&mut file, record::NAME, &[&field, &corners(Some(range))]);
    }
    for at in book.cells_by_row(codec.grid.range(0)) {
        cell(&mut file, book, at, codec).map_err(|cause| refusal(cause).in_cell(at))?;
    }
    push(&mut file, record::EOF, &[]);
    Ok(file)
}

fn cell(file: &mut Vec<u8>, book: &Book, at: Address, codec: Codec) -> Result<(), String> {
    let head = [vec![book.style(at).to_byte()], words(&[at.col, at.row])].concat();
    match book.content(at) {
        Content::Blank => push(file, record::BLANK, &[&head]),
        Content::Constant(value) => match value.as_number().and_then(integer) {
            Some(integer) => push(file, record::INTEGER, &[&head, &integer.to_le_bytes()]),
            None => push(file, record::NUMBER, &[&head, &float(&value)]),
        },
        Content::Label(prefix, text) => {
            let text = codec.charset.encode(&text, TEXT_SIZE - 1)?;
            push(file, record::LABEL, &[&head, &[prefix as u8], &text]);
        }
        Content::Formula(formula, value) => {
            let code = codec.encode(&formula, at)?;
            let size = words(&[code.len() as u32]);
            push(file, record::FORMULA, &[&head, &float(&value), &size, &code]);
            if let Value::Text(text) = value {
                let text = codec.charset.encode(&text, TEXT_SIZE - 1)?;
                push(file, record::STRING_RESULT, &[&head, &text]);
            }
        }
    }
    Ok(())
}

fn float(value: &Value) -> [u8; 8] {
    let number = match value {
        Value::Number(number) => *number,
        Value::Text(_) => f64::from_bits(TEXT_RESULT),
        Value::Na => f64::NEG_INFINITY,
        Value::Err => f64::INFINITY,
        Value::Blank => 0.0,
    };
    number.to_le_bytes()
}

/// What fits the file, but not 1-2-3 itself.
fn losses(book: &Book, version: Version) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let layout = book.layout(0);
    let past_edge = version.grid().cols..;
    if layout.widths.range(past_edge.clone()).count() + layout.hidden.range(past_edge).count() > 0 {
        warnings.push(Warning::new("the widths of columns past IV are not kept"));
    }
    let (release, name) =
        if version == Version::Wks { (Release::OneA, "1A") } else { (Release::Two, "2") };
    if book.settings.release == release {
        return warnings;
    }
    let mut other = book.clone();
    other.settings.release = release;
    let engine = Engine::default();
    for block in book.blocks() {
        for at in block.range.cells() {
            let [ours, theirs] =
                [book, &other].map(|book| engine.evaluate(book, &block.formula, at));
            if ours != theirs {
                let message =
                    format!("1-2-3 Release {name} would give \"{theirs}\", not \"{ours}\"");
                warnings.push(Warning::at(at, message));
            }
        }
    }
    warnings
}
