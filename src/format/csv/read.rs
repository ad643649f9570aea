//! Reads a table of values.

use super::field::{self, Readings};
use super::split::Rows;
use crate::address::{Address, MAX_COLUMNS, MAX_ROWS};
use crate::error::{Error, ErrorKind, Result, Warning};
use crate::format::OpenOptions;
use crate::formula::Formula;
use crate::sheet::{Book, Content, Layout};
use crate::value::{Format, MAX_TEXT, Style, Value};

/// The choice between a decimal point and a comma, or between the month and the day first.
#[derive(Default)]
struct Convention {
    /// For each side, the fields that only it can read.
    votes: [usize; 2],
    /// The first field that the sides read differently.
    doubt: Option<(Address, String)>,
}

impl Convention {
    fn note(&mut self, at: Address, field: &str, values: [Option<f64>; 2]) {
        match values {
            [Some(a), Some(b)] if a == b => {}
            [Some(_), Some(_)] => drop(self.doubt.get_or_insert_with(|| (at, field.into()))),
            [_, second] => self.votes[usize::from(second.is_some())] += 1,
        }
    }

    /// Whether the fields speak for the second side.
    fn verdict(&self) -> Option<bool> {
        (self.votes != [0; 2]).then_some(self.votes[1] > self.votes[0])
    }
}

pub fn read(text: &str, separator: char, options: &OpenOptions) -> Result<(Book, Vec<Warning>)> {
    let (mut numbers, mut dates) = (Convention::default(), Convention::default());
    each_field(text, separator, |at, field| {
        if let Some(readings) = field::readings(field) {
            if readings.is_date { &mut dates } else { &mut numbers }.note(
                at,
                field,
                readings.values,
            );
        }
        Ok(())
    })?;
    let mut warnings = Vec::new();
    let day_first = options.day_first.or(dates.verdict());
    if let (None, Some((at, field))) = (day_first, &dates.doubt) {
        let message = format!(
            "{field} and dates like it are kept as text, since either the day or the month may \
             come first; choose with --dates"
        );
        warnings.push(Warning::at(*at, message));
    }
    let decimal_comma = options.decimal_comma.or(numbers.verdict()).unwrap_or_else(|| {
        let Some((at, field)) = &numbers.doubt else { return false };
        let comma = separator == ';' && field.contains(',');
        if separator == ';' || field.contains(',') {
            let mark = if comma { "comma" } else { "point" };
            let message = format!(
                "{field} is ambiguous, and is read with a decimal {mark}; choose with --decimal"
            );
            warnings.push(Warning::at(*at, message));
        }
        comma
    });
    let formulas = options.formulas;
    let mut reader = Reader { book: Book::default(), warnings, decimal_comma, day_first, formulas };
    each_field(text, separator, |at, field| reader.field(at, field))?;
    if formulas {
        options.engine().recalculate(&mut reader.book);
    }
    Ok((reader.book, reader.warnings))
}

/// Visits the fields that are not empty.
fn each_field(
    text: &str,
    separator: char,
    mut visit: impl FnMut(Address, &str) -> Result<()>,
) -> Result<()> {
    for (row, fields) in (0..).zip(Rows::new(text, &[separator])) {
        for (col, (field, _)) in (0..).zip(fields?).filter(|(_, (field, _))| !field.is_empty()) {
            let at = Address::new(col, row).ok_or_else(|| {
                let message =
                    format!("a sheet has at most {MAX_COLUMNS} columns and {MAX_ROWS} rows");
                Error::new(ErrorKind::Limit, message)
            })?;
            visit(at, &field)?;
        }
    }
    Ok(())
}

struct Reader {
    book: Book,
    warnings: Vec<Warning>,
    decimal_comma: bool,
    day_first: Option<bool>,
    formulas: bool,
}

impl Reader {
    fn field(&mut self, at: Address, field: &str) -> Result<()> {
        if let Some(readings) = field::readings(field) {
            if let Some(number) = self.choose(at, field, readings) {
                return self.number(at, number, readings.format);
            }
        } else if let Some(fault) = field::fault(field) {
            return self.book.set(at, Content::Constant(fault));
        } else if self.formulas && field.starts_with(['=', '+', '-', '@']) {
            match Formula::parse(field.trim_start_matches('='), at, &self.book.names) {
                Ok(formula) => {
                    return self.book.set(at, Content::Formula(formula.into(), Value::Blank));
                }
                Err(error) => {
                    let message = format!("the formula is kept as text: {}", error.message());
                    self.warnings.push(Warning::at(at, message));
                }
            }
        }
        let text = field.strip_prefix('\'').filter(|text| field::needs_apostrophe(text));
        let label @ Value::Text(_) = text.unwrap_or(field).into() else {
            let message = format!("the field is longer than {MAX_TEXT} characters");
            return Err(Error::new(ErrorKind::Limit, message).in_cell(at));
        };
        self.book.set(at, Content::Constant(label))
    }

    fn choose(&mut self, at: Address, field: &str, readings: Readings) -> Option<f64> {
        let side = if readings.is_date { self.day_first } else { Some(self.decimal_comma) };
        let Some(side) = side else {
            return readings.values[0].filter(|_| readings.values[0] == readings.values[1]);
        };
        let number = readings.values[usize::from(side)];
        if number.is_none() {
            let kind = if readings.is_date { "dates" } else { "numbers" };
            let message = format!("{field} is kept as text: the file spells {kind} another way");
            self.warnings.push(Warning::at(at, message));
        }
        number
    }

    fn number(&mut self, at: Address, number: f64, format: Option<Format>) -> Result<()> {
        self.book.set(at, Content::Constant(number.into()))?;
        let Some(shown) = format else { return Ok(()) };
        // Else the column would show asterisks.
        let needed = shown.show(number, Layout::MAX_WIDTH.into()).map_or(0, |text| text.len() + 1);
        let layout = self.book.layout_mut(0);
        if needed > layout.width_of(at.col).into() {
            layout.widths.insert(at.col, needed.min(Layout::MAX_WIDTH.into()) as u8);
        }
        self.book.restyle(at.into(), |style| Style { format, ..style })
    }
}
