//! Reads a WKS, WK1 or WRK file.

use std::collections::BTreeSet;

use super::bytecode::Codec;
use super::charset::Charset;
use super::record::{self, Record};
use super::{Version, settings, symphony};
use crate::address::{Address, Grid};
use crate::error::{Error, ErrorKind, Result, Warning};
use crate::sheet::{Book, Content, Release};
use crate::value::{Prefix, Style, Value};

/// Where a cell's content starts, after its style and its address.
const CONTENT: usize = 5;

pub fn read(bytes: &[u8], version: Version) -> Result<(Book, Vec<Warning>)> {
    let records = record::split(bytes)?;
    let codec = codec(&records, version);
    let mut reader = Reader { book: Book::default(), warnings: Vec::new(), codec, version };
    if version == Version::Wks {
        reader.book.settings.release = Release::OneA;
    }
    let mut windows = 0;
    for (index, &record) in records.iter().enumerate() {
        windows += usize::from(record.kind == record::SYMPHONY_WINDOW);
        let outcome = match record.kind {
            record::BOF if index > 0 => Err(damaged("a second file starts inside this one")),
            record::BLANK..=record::FORMULA => reader.cell(record, records.get(index + 1)),
            record::NAME | record::LATER_NAME => reader.name(record),
            // Each of Symphony's windows has its own widths. The first is the one in use.
            record::SYMPHONY_WINDOW | record::COLUMN_WIDTH if windows > 1 => continue,
            _ => {
                settings::apply(record, &mut reader.book, codec.charset);
                continue;
            }
        };
        outcome.map_err(|error| error.at_byte(record.offset))?;
    }
    let lost: BTreeSet<&str> = records.iter().filter_map(|&record| unsupported(record)).collect();
    reader.warnings.extend(lost.iter().map(|what| Warning::new(format!("{what} are not kept"))));
    if records.last().is_none_or(|last| last.kind != record::EOF) {
        reader.warnings.insert(0, Warning::new("the file has no end mark, and may be cut short"));
    }
    Ok((reader.book, reader.warnings))
}

fn damaged(cause: &str) -> Error {
    Error::new(ErrorKind::Malformed, format!("the file is damaged: {cause}"))
}

fn codec(records: &[Record], version: Version) -> Codec {
    let of_kind = |kind: u16| records.iter().filter(move |record| record.kind == kind);
    let charset = match of_kind(record::EXTRAS).find_map(|record| record.byte(0)) {
        Some(bits) if bits & settings::CP437 != 0 => Charset::Cp437,
        Some(_) => Charset::Lics,
        None => Charset::guess(version, of_kind(record::LABEL).map(|label| label.text(CONTENT))),
    };
    // Other programs wrote WKS files with more rows than Release 1A had.
    let cells = records.iter().filter(|r| (record::BLANK..=record::FORMULA).contains(&r.kind));
    let fits = cells.filter_map(|cell| cell.address(1)).all(|at| version.grid().contains(at));
    Codec { grid: if fits { version.grid() } else { Grid::LOTUS }, charset }
}

/// What a record holds that a workbook has no place for.
fn unsupported(record: Record) -> Option<&'static str> {
    let has_series = || (0..7).any(|series| record.range(8 * series).is_some_and(|r| r.area() > 1));
    match record.kind {
        record::GRAPH if has_series() => Some("graphs"),
        record::NAMED_GRAPH | record::SYMPHONY_GRAPH => Some("graphs"),
        record::SYMPHONY_QUERY => Some("Symphony's database settings"),
        record::SYMPHONY_PRINT => Some("Symphony's print settings"),
        record::SYMPHONY_AUTOEXEC => record.range(0).map(|_| "Symphony's auto-execute settings"),
        _ => None,
    }
}

struct Reader {
    book: Book,
    warnings: Vec<Warning>,
    codec: Codec,
    version: Version,
}

impl Reader {
    fn cell(&mut self, record: Record, next: Option<&Record>) -> Result<()> {
        let at = record.address(1).ok_or_else(|| damaged("a cell lies outside A1..IV8192"))?;
        let content = self.content(record.skip(CONTENT), at, next);
        let content =
            content.ok_or_else(|| damaged("the cell's record is too short").in_cell(at))?;
        self.book.set(at, content)?;
        match record.body[0] {
            Style::DEFAULT_BYTE => Ok(()),
            style => self.book.restyle(at.into(), |_| Style::from_byte(style)),
        }
    }

    fn content(&mut self, record: Record, at: Address, next: Option<&Record>) -> Option<Content> {
        let charset = self.codec.charset;
        Some(match record.kind {
            record::INTEGER => Content::Constant(f64::from(record.word(0)? as i16).into()),
            record::NUMBER => Content::Constant(value(record.float(0)?)),
            record::LABEL => {
                let entry = charset.decode(record.text(0));
                let (prefix, text) = Prefix::split(&entry).unwrap_or((Prefix::Left, &entry));
                Content::Label(prefix, Value::from(text).as_text()?.into())
            }
            record::FORMULA => {
                let stored = match next {
                    Some(next) if next.kind == record::STRING_RESULT => {
                        charset.decode(next.text(CONTENT)).into()
                    }
                    _ => value(record.float(0)?),
                };
                match self.codec.decode(record.skip(10).body, at) {
                    Ok(formula) if self.version == Version::Wrk => {
                        Content::Formula(symphony::translate(&formula, at).ok()?.into(), stored)
                    }
                    Ok(formula) => Content::Formula(formula.into(), stored),
                    Err(cause) => {
                        let message = format!("the formula is kept as its value: {cause}");
                        self.warnings.push(Warning::at(at, message));
                        Content::Constant(stored)
                    }
                }
            }
            _ => Content::Blank,
        })
    }

    fn name(&mut self, record: Record) -> Result<()> {
        let field = record.body.get(..record::NAME_SIZE).unwrap_or_default();
        let name = self.codec.charset.decode(Record { body: field, ..record }.text(0));
        match record.range(record::NAME_SIZE) {
            Some(range) if !name.is_empty() => return self.book.names.define(&name, range),
            _ => self.warnings.push(Warning::new(format!(
                "the range name \"{name}\" is left out: it stands for no valid range"
            ))),
        }
        Ok(())
    }
}

fn value(number: f64) -> Value {
    if number == f64::NEG_INFINITY { Value::Na } else { number.into() }
}
