//! Puts back what the notes of an export keep, wherever the file is still as it was written.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::loader::{Loader, Written, attach};
use super::look::as_imported;
use super::losses::Losses;
use super::notes::{Notes, token};
use crate::address::{Address, Range};
use crate::error::{Result, Warning};
use crate::format::native::settings;
use crate::formula::excel::{Expression, Scope, is_near};
use crate::formula::{Formula, Names};
use crate::sheet::{Book, Content, Layout};
use crate::value::{Style, Value};

const MOVED: &str = "rows, columns or sheets were moved since the export, \
    so its formulas are read as Excel has them";
const EDITED: &str = "it was edited since the export, and keeps the edit";

/// The file's formulas, sorted by sheet, column and row.
type Runs<'a> = &'a [(Range, Written)];

impl Notes {
    /// By their names in Excel, in capitals.
    pub fn original_names(&self) -> FxHashMap<String, String> {
        let pair =
            |fields: &[String]| Some((fields.first()?.to_uppercase(), fields.get(1)?.clone()));
        self.of_kind("name").filter_map(pair).collect()
    }

    /// Gives the book its settings, and a layout for each of `sheets`.
    pub fn restore_settings(&self, loader: &mut Loader, sheets: &[String]) {
        let Loader { book, warnings, .. } = loader;
        book.layouts.resize_with(sheets.len(), Layout::default);
        for ((layout, name), number) in book.layouts.iter_mut().zip(sheets).zip(1..) {
            let mut renamed = self.of_kind("sheet").filter(|fields| fields.first() == Some(name));
            let original = renamed.find_map(|fields| fields.get(1)).unwrap_or(name);
            if *original != format!("Sheet{number}") {
                layout.name = original.clone();
            }
        }
        let of_sheets = self.of_kind("layout").filter_map(|fields| {
            // A lone sheet is still the same if its tab was renamed.
            let sheet =
                sheets.iter().position(|name| Some(name) == fields.first() || sheets.len() == 1);
            sheet.zip(fields.get(1))
        });
        for (sheet, line) in
            self.of_kind("setting").flatten().map(|line| (0, line)).chain(of_sheets)
        {
            if let Err(error) = settings::apply(line, book, sheet as u16) {
                warnings.push(Warning::new(format!("a setting is lost: {}", error.message())));
            }
        }
    }

    /// Gives all cells their formulas: the noted ones, or else translations.
    pub fn restore_cells(&self, loader: &mut Loader) -> Result<()> {
        let (runs, sheets) = (loader.take_runs(), loader.book.layouts.len());
        let is_in_place = |(area, fields): (Range, &[String])| {
            fields.first().is_some_and(|text| spans(text, area, &loader.scope))
        };
        if !self.blocks("extent", sheets).all(is_in_place) {
            loader.warnings.push(Warning::new(MOVED));
            return loader.translate_rest(&runs);
        }
        for (block, fields) in self.blocks("formula", sheets) {
            let [entry, in_excel] = fields else { continue };
            let formula = Formula::parse(entry, block.start, &Names::default());
            let written = Expression::parse(in_excel, block.start, &loader.scope);
            if let (Ok(formula), Ok(written)) = (formula, written) {
                restore_formula(&mut loader.book, block, formula.into(), &written, &runs)?;
            }
        }
        // If results are missing, they are computed before any cycle is closed again.
        loader.translate_rest(&runs)?;
        let edited = self.restore_entries(&mut loader.book, &runs)?;
        loader.warnings.extend(edited.into_warnings());
        self.restore_styles(&mut loader.book)
    }

    /// The notes of a kind that is about blocks, with their other fields. Unrolled passes lie
    /// beyond the book's `sheets`.
    fn blocks<'a>(
        &'a self,
        kind: &'a str,
        sheets: usize,
    ) -> impl Iterator<Item = (Range, &'a [String])> {
        let notes = self
            .of_kind(kind)
            .filter_map(|fields| Some((fields.first()?.parse::<Range>().ok()?, &fields[1..])));
        notes.filter(move |(block, _)| usize::from(block.start.sheet) < sheets)
    }

    /// Gives the formulas that are not restored, as their values were edited.
    fn restore_entries(&self, book: &mut Book, runs: Runs) -> Result<Losses> {
        let mut edited = Losses::default();
        for (block, fields) in self.blocks("entry", book.layouts.len()) {
            let Some((entry, values)) = fields.split_first() else { continue };
            let Ok(content) = Book::default().parse_entry(entry, block.start) else { continue };
            let values = values.iter().flat_map(|cell| cell.split_terminator(';'));
            for (at, written) in block.cells().zip(values) {
                let value = book.value(at);
                let is_constant =
                    overlapping(runs, at.into()).iter().all(|run| run.1.is_constant());
                match (content.clone(), is_constant && is_token_of(written, &value)) {
                    (Content::Formula(formula, _), true) => {
                        book.set(at, Content::Formula(formula, value))?
                    }
                    (Content::Formula(..), false) => edited.add(at.into(), EDITED.into()),
                    (label, true) => book.set(at, label)?,
                    (_, false) => {}
                }
            }
        }
        Ok(edited)
    }

    fn restore_styles(&self, book: &mut Book) -> Result<()> {
        for (block, fields) in self.blocks("style", book.layouts.len()) {
            let Some(Ok(byte)) = fields.first().map(|byte| byte.parse()) else { continue };
            let style = Style::from_byte(byte);
            let imported = as_imported(style, book.layout(block.start.sheet).format);
            book.restyle(block, |found| if found == imported { style } else { found })?;
        }
        Ok(())
    }
}

/// Whether the formula `text` still refers to `area`.
fn spans(text: &str, area: Range, scope: &Scope) -> bool {
    let nowhere = Address::default().on_sheet(u16::MAX);
    let anchor = Expression::parse(text, nowhere, scope);
    anchor.is_ok_and(|anchor| anchor.references().map(|range| range.resolve(nowhere)).eq([area]))
}

/// The runs that share a cell with `column`.
fn overlapping(runs: Runs, column: Range) -> Runs {
    let key = |at: Address| (at.sheet, at.col, at.row);
    let later = &runs[runs.partition_point(|(run, _)| key(run.end) < key(column.start))..];
    &later[..later.partition_point(|(run, _)| key(run.start) <= key(column.end))]
}

fn restore_formula(
    book: &mut Book,
    block: Range,
    formula: Arc<Formula>,
    written: &Expression,
    runs: Runs,
) -> Result<()> {
    for column in (0..block.width()).map(|index| block.column(index)) {
        for (run, found) in overlapping(runs, column) {
            let is_intact = found.expression().is_ok_and(|found| found.is_same_as(written));
            if let Some(part) = run.intersection(column).filter(|_| is_intact) {
                attach(book, part, formula.clone())?;
            }
        }
    }
    Ok(())
}

fn is_token_of(written: &str, value: &Value) -> bool {
    match (written.parse(), value) {
        (Ok(written), Value::Number(number)) => is_near(written, *number),
        _ => written == token(value),
    }
}
