//! Writes the values of one sheet.

use super::field::needs_apostrophe;
use super::split::SEPARATORS;
use crate::address::{Grid, Range};
use crate::error::{Error, ErrorKind, Result, Warning};
use crate::format::SaveOptions;
use crate::sheet::{Book, MAX_CELLS};
use crate::value::Value;

/// A value as a field, in quotes if any separator is in it.
pub fn csv_field(value: &Value) -> String {
    let Value::Text(text) = value else { return value.to_string() };
    let text = format!("{}{text}", if needs_apostrophe(text) { "'" } else { "" });
    // Bare, each of these starts would tell a reader something about the file.
    let is_marker = text.starts_with([' ', '\u{feff}']) || text.starts_with("sep=");
    let is_special = |c: char| c == '"' || c.is_control() || SEPARATORS.contains(&c);
    if is_marker || text.contains(is_special) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}

pub fn write(
    book: &Book,
    separator: char,
    options: &SaveOptions,
) -> Result<(String, Vec<Warning>)> {
    let whole = options.range.unwrap_or(Grid::FULL.range(0));
    let range = options.range.or_else(|| Some(Range::new(whole.start, book.filled(whole)?.end)));
    if let Some(range) = range.filter(|range| range.area() > MAX_CELLS) {
        let message = format!("{range} has more than {MAX_CELLS} fields; save a smaller range");
        return Err(Error::new(ErrorKind::Limit, message));
    }
    let mut text = String::new();
    for at in range.into_iter().flat_map(Range::cells) {
        text += &csv_field(&book.value(at));
        text.push(if range.is_some_and(|range| at.col == range.end.col) {
            '\n'
        } else {
            separator
        });
    }
    let mut warnings = Vec::new();
    if !options.values_only && book.formula_count(whole) > 0 {
        warnings.push(Warning::new("this format holds values, so formulas are not kept"));
    }
    if options.range.is_none() {
        let others = book.sheets().skip(1).filter_map(|sheet| book.filled(sheet));
        let lost = |range: Range| format!("this format holds one sheet, so {range} is left out");
        warnings.extend(others.map(|range| Warning::at(range.start, lost(range))));
    }
    Ok((text, warnings))
}
