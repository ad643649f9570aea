//! What an export keeps on a hidden worksheet, so that the file comes back whole.
//!
//! Each note is a row of text, which any program keeps when it saves the file again. A note about
//! a cell says what was written there, and holds only while the cell is still so.

use calamine::{DataType, XlsxFormulaMetadata};
use rust_xlsxwriter::{Worksheet, XlsxError};

use super::names::sheet_names;
use super::sources::Source;
use super::write::absolute;
use crate::address::{Address, Range};
use crate::error::Result;
use crate::format::native::settings;
use crate::formula::Names;
use crate::sheet::Book;
use crate::value::{MAX_TEXT, Value};

pub const SHEET: &str = "zsheet notes";
const HEADING: [&str; 2] = [
    "zsheet notes 1",
    "What Excel cannot hold, for zsheet to read back. It can safely be deleted.",
];
/// So many values fit in one cell of a note.
const VALUES_A_CELL: usize = 1000;

/// Rows whose first field is the kind of note:
///
/// | Kind | Fields |
/// |---|---|
/// | `setting` | a line of a `.sheet` file |
/// | `layout` | a worksheet, and such a line about it |
/// | `sheet` | a worksheet, and its original name |
/// | `name` | a name in Excel, and the original |
/// | `pass` | a worksheet of an unrolled export |
/// | `extent` | a sheet's active area, and a formula that follows it as Excel inserts and deletes |
/// | `formula` | a block, its first formula, and that formula in Excel |
/// | `entry` | a block, its first entry, and the values that were written |
/// | `style` | a block, and its style's byte |
#[derive(Default)]
pub struct Notes(Vec<Vec<String>>);

impl Notes {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add<const N: usize>(&mut self, fields: [&str; N]) {
        self.0.push(fields.map(String::from).into());
    }

    pub fn of_kind<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a [String]> {
        self.0
            .iter()
            .filter_map(move |row| row.split_first().filter(|row| row.0 == kind))
            .map(|row| row.1)
    }

    /// Names are left to Excel, where they can be edited.
    pub fn keep_settings(&mut self, book: &Book) {
        let lines = settings::workbook_lines(book);
        lines
            .lines()
            .filter(|line| !line.starts_with("name "))
            .for_each(|line| self.add(["setting", line]));
        for (layout, name) in book.layouts.iter().zip(sheet_names(&book.layouts)) {
            settings::layout_lines(layout)
                .lines()
                .for_each(|line| self.add(["layout", &name, line]));
            if !layout.name.is_empty() && layout.name != name {
                self.add(["sheet", &name, &layout.name]);
            }
        }
    }

    pub fn keep_formula(&mut self, book: &Book, block: Range, in_excel: String) {
        self.add(["formula", &block.to_string(), &entry(book, block.start), &in_excel]);
    }

    /// For cells that are written as their values, though they are more than that.
    pub fn keep_entry(&mut self, book: &Book, block: Range) {
        let mut row = vec!["entry".into(), block.to_string(), entry(book, block.start)];
        for (index, at) in block.cells().enumerate() {
            if index % VALUES_A_CELL == 0 {
                row.push(String::new());
            }
            let last = row.len() - 1;
            row[last].extend([&token(&book.value(at)), ";"]);
        }
        self.0.push(row);
    }

    pub fn write(
        mut self,
        sheet: &mut Worksheet,
        book: &Book,
        sheets: &[String],
    ) -> Result<(), XlsxError> {
        self.0.retain(|row| row.iter().all(|field| field.len() <= MAX_TEXT));
        sheet.set_name(SHEET)?.set_very_hidden(true).write_row(0, 0, HEADING)?;
        for (fields, row) in self.0.iter().zip(1..) {
            sheet.write_row(row, 0, fields)?;
        }
        let has_blocks = self.of_kind("formula").chain(self.of_kind("entry")).next().is_some();
        let areas = (0..sheets.len() as u16).filter_map(|sheet| book.active_area(sheet));
        for (area, row) in areas.filter(|_| has_blocks).zip(self.0.len() as u32 + 1..) {
            let anchor = rust_xlsxwriter::Formula::new(format!("ROWS({})", absolute(area, sheets)));
            let anchor = anchor.set_result(area.height().to_string());
            sheet
                .write_row(row, 0, ["extent", &area.to_string()])?
                .write_formula(row, 2, anchor)?;
        }
        Ok(())
    }

    /// Reads the notes, if there are any, and takes the sheets that only an export has off the list.
    pub fn read<'a>(file: &mut impl Source<'a>, sheets: &mut Vec<String>) -> Result<Self> {
        let mut rows: Vec<Vec<String>> = Vec::new();
        if sheets.iter().any(|name| name == SHEET) {
            file.stream(SHEET, |cell| {
                rows.extend((cell.at.col == 0 || rows.is_empty()).then(Vec::new));
                let last = rows.len() - 1;
                rows[last].extend(match cell.formula {
                    Some(XlsxFormulaMetadata::Normal { formula }) => Some(formula),
                    _ => cell.data.as_string(),
                });
                Ok(())
            })?;
        }
        if rows.first().and_then(|row| row.first()).is_none_or(|first| first != HEADING[0]) {
            return Ok(Self::default());
        }
        let notes = Self(rows);
        sheets
            .retain(|name| name != SHEET && notes.of_kind("pass").all(|pass| !pass.contains(name)));
        Ok(notes)
    }
}

/// As typed, but with addresses for names, which may change meanwhile.
fn entry(book: &Book, at: Address) -> String {
    book.formula(at).map_or_else(|| book.entry(at), |formula| formula.text(at, &Names::default()))
}

/// A short stand-in for a value: a number itself, or a hash.
pub fn token(value: &Value) -> String {
    let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    match value {
        Value::Text(text) => format!("T{:x}", text.bytes().fold(0x811C_9DC5, step)),
        other => other.to_string(),
    }
}
