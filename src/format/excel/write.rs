//! Writes xlsx files.

use std::borrow::Cow;
use std::fmt::Display;

use rust_xlsxwriter::{
    ConditionalFormatCell, ConditionalFormatCellRule, FormatAlign, Worksheet, XlsxError,
};
use rustc_hash::FxHashMap;

use super::look::as_imported;
use super::losses::{Losses, Runs};
use super::notes::Notes;
use super::plan::{Context, Plan};
use super::unroll::unrolled;
use super::{archive, formats, names};
use crate::address::{Address, Range, RangeRef, Ref};
use crate::error::{Error, ErrorKind, Result, Warning};
use crate::format::excerpt::excerpt;
use crate::format::options::SaveOptions;
use crate::formula::excel::{GRID, write_reference};
use crate::sheet::{Book, Content, Layout};
use crate::value::{Format, Prefix, Style, Value};
use crate::workbook::Workbook;

/// From so many cells on, rows go to a temporary file as they are written.
const STREAMED_FROM: u64 = 50_000;
/// The fill of a +/- cell that holds 1.
const LIVE: u32 = 0x9B_D3_9B;
/// rust_xlsxwriter would store the results `007`, `TRUE` and the empty text as other types. With
/// this before them they stay text; it is cut out of the finished file.
const TEXT_MARK: &str = "\u{10FFFD}\u{10FFFC}";

/// The bytes of an xlsx file, and what it could not hold.
pub fn write(workbook: &Workbook, options: &SaveOptions) -> Result<(Vec<u8>, Vec<Warning>)> {
    let (mut notes, mut losses) = (Notes::default(), Losses::default());
    let (mut book, mut warnings) =
        excerpt(&workbook.book, &SaveOptions { values_only: false, ..*options })?;
    warnings.retain(|_| !options.values_only);
    notes.keep_settings(&book);
    let own_sheets = book.layouts.len();
    if options.unroll > 0 {
        book =
            Cow::Owned(unrolled(&book, &workbook.engine.environment, options.unroll, &mut losses)?);
    }
    let book = &*book;
    check_size(book)?;
    let (sheets, names) = (names::sheet_names(&book.layouts), names::legal_names(&book.names));
    let context = Context { book, sheets: &sheets, names: &names };
    let plan = match options.values_only {
        true => Plan::default(),
        false => Plan::new(&context, &mut notes, &mut losses)?,
    };
    sheets[own_sheets..].iter().for_each(|pass| notes.add(["pass", pass]));
    let mut file = rust_xlsxwriter::Workbook::new();
    let mut writer = Writer {
        book,
        sheets: &sheets,
        plan,
        notes,
        formats: FxHashMap::default(),
        has_marks: false,
    };
    for (name, range) in book.names.iter() {
        if GRID.contains(range.end) && usize::from(range.start.sheet) < sheets.len() {
            file.define_name(&names[name], &absolute(range, &sheets)).map_err(failed)?;
            if names[name] != name {
                writer.notes.add(["name", &names[name], name]);
            }
        } else {
            warnings
                .push(Warning::new(format!("the name {name} is left out: Excel has no {range}")));
        }
    }
    let bytes = writer.finish(file).map_err(failed)?;
    Ok((bytes, losses.into_warnings().chain(warnings).collect()))
}

fn failed(cause: impl Display) -> Error {
    Error::new(ErrorKind::Io, format!("the workbook cannot be written: {cause}"))
}

fn check_size(book: &Book) -> Result<()> {
    let mut areas = (0..book.layouts.len() as u16).filter_map(|sheet| book.active_area(sheet));
    let beyond = areas.find(|area| !GRID.contains(area.end));
    let cell = beyond.and_then(|area| book.cells_by_row(area).find(|&at| !GRID.contains(at)));
    cell.map_or(Ok(()), |at| {
        Err(Error::new(ErrorKind::Limit, "Excel's sheets end at XFD1048576").in_cell(at))
    })
}

/// A range with its sheet, as a defined name has it.
pub fn absolute(range: Range, sheets: &[String]) -> String {
    let (nowhere, mut text) = (Address::default().on_sheet(u16::MAX), String::new());
    let [from, to] = [range.start, range.end].map(|at| Ref::absolute(at, nowhere));
    write_reference(&mut text, RangeRef { from, to }, nowhere, sheets);
    text
}

struct Writer<'a> {
    book: &'a Book,
    sheets: &'a [String],
    plan: Plan,
    notes: Notes,
    formats: FxHashMap<(Format, bool, Prefix), rust_xlsxwriter::Format>,
    has_marks: bool,
}

impl Writer<'_> {
    fn finish(mut self, mut file: rust_xlsxwriter::Workbook) -> Result<Vec<u8>, XlsxError> {
        let is_large = self.book.storage().allocated() >= STREAMED_FROM;
        file.set_zip_compression_level(2);
        for (area, name) in self.book.sheets().zip(self.sheets) {
            let sheet = if is_large {
                file.add_worksheet_with_constant_memory()?
            } else {
                file.add_worksheet()
            };
            self.lay_out(sheet.set_name(name)?, area.start.sheet)?;
            self.survey(sheet, area)?;
            self.book.cells_by_row(area).try_for_each(|at| self.write_cell(sheet, at))?;
        }
        if !self.notes.is_empty() {
            self.notes.write(file.add_worksheet(), self.book, self.sheets)?;
        }
        let bytes = file.save_to_buffer()?;
        Ok(if self.has_marks {
            archive::rewritten(&bytes, "worksheets", |xml| xml.replace(TEXT_MARK, ""))?
        } else {
            bytes
        })
    }

    fn lay_out(&mut self, sheet: &mut Worksheet, index: u16) -> Result<(), XlsxError> {
        let (settings, layout) = (&self.book.settings, self.book.layout(index));
        let Layout { widths, hidden, title_cols, title_rows, .. } = layout;
        // 1-2-3's own columns have the global width and format, even where they are empty.
        let used = self.book.active_area(index).map_or(0, Range::width).max(256);
        let last = used as u16 - 1;
        sheet.set_column_range_width(0, last, layout.width)?;
        if !matches!(layout.format, Format::General | Format::Text) {
            sheet.set_column_range_format(
                0,
                last,
                self.format(layout.format, false, Prefix::Left),
            )?;
        }
        for (&col, &width) in widths.range(..GRID.cols) {
            sheet.set_column_width(col as u16, width)?;
        }
        for &col in hidden.range(..GRID.cols) {
            sheet.set_column_hidden(col as u16)?;
        }
        if GRID.contains(Address::at(title_cols.end, title_rows.end)) {
            sheet.set_freeze_panes(title_rows.end, title_cols.end as u16)?;
        }
        if settings.protection {
            sheet.protect();
        }
        sheet.set_hidden_zeroes(settings.hide_zeros);
        Ok(())
    }

    /// Shades the live cells of +/- ranges, and notes the styles that an import would not restore.
    fn survey(&mut self, sheet: &mut Worksheet, area: Range) -> Result<(), XlsxError> {
        let global = self.book.layout(area.start.sheet).format;
        let (mut bars, mut unrestored) = (Runs::default(), Runs::default());
        for (at, slot) in self.book.storage().slots(area) {
            let style = Style::from_byte(slot.style);
            if style.format.unwrap_or(global) == Format::PlusMinus && slot.value.is_finite() {
                bars.add(at.into(), ());
            }
            if as_imported(style, global) != style {
                unrestored.add(at.into(), slot.style);
            }
        }
        for (block, style) in unrestored.into_blocks() {
            self.notes.add(["style", &block.to_string(), &style.to_string()]);
        }
        let fill = rust_xlsxwriter::Format::new().set_background_color(LIVE);
        let shading = ConditionalFormatCell::new()
            .set_rule(ConditionalFormatCellRule::EqualTo(1))
            .set_format(fill);
        for (Range { start, end }, ()) in bars.into_blocks() {
            // On paper a board stays in one piece.
            sheet.set_print_fit_to_pages(1, 0).add_conditional_format(
                start.row,
                start.col as u16,
                end.row,
                end.col as u16,
                &shading,
            )?;
        }
        Ok(())
    }

    fn write_cell(&mut self, sheet: &mut Worksheet, at: Address) -> Result<(), XlsxError> {
        let (row, col, value) = (at.row, at.col as u16, self.book.value(at));
        let prefix = match self.book.content(at) {
            Content::Label(prefix, _) => prefix,
            _ => Prefix::Left,
        };
        if prefix == Prefix::Unprinted {
            self.notes.keep_entry(self.book, at.into());
        }
        let template = self.plan.template(at);
        let is_array = template.is_some_and(|template| template.is_array);
        let text =
            template.map(|template| template.text(at, self.sheets)).or_else(|| match &value {
                Value::Err | Value::Na => Some(result(&value)),
                Value::Text(text) if text.is_empty() => Some("\"\"".into()),
                _ => None,
            });
        let formula =
            text.map(|text| rust_xlsxwriter::Formula::new(text).set_result(result(&value)));
        self.has_marks |= formula.is_some() && value.as_text().is_some_and(needs_mark);
        let format = self.format(self.book.format(at), self.book.style(at).unprotected, prefix);
        match (formula, value) {
            (Some(formula), _) if is_array => {
                sheet.write_array_formula_with_format(row, col, row, col, formula, format)
            }
            (Some(formula), _) => sheet.write_formula_with_format(row, col, formula, format),
            (None, Value::Number(number)) => {
                sheet.write_number_with_format(row, col, number, format)
            }
            (None, Value::Text(text)) => sheet.write_string_with_format(row, col, &*text, format),
            (None, _) => sheet.write_blank(row, col, format),
        }
        .map(drop)
    }

    fn format(
        &mut self,
        format: Format,
        unprotected: bool,
        prefix: Prefix,
    ) -> &rust_xlsxwriter::Format {
        self.formats.entry((format, unprotected, prefix)).or_insert_with(|| {
            let mut result = rust_xlsxwriter::Format::new();
            if !matches!(format, Format::General | Format::Text) {
                result = result.set_num_format(formats::code(format));
            }
            if unprotected {
                result = result.set_unlocked();
            }
            match prefix {
                Prefix::Right => result.set_align(FormatAlign::Right),
                Prefix::Center => result.set_align(FormatAlign::Center),
                Prefix::Repeat => result.set_align(FormatAlign::Fill),
                Prefix::Left | Prefix::Unprinted => result,
            }
        })
    }
}

fn result(value: &Value) -> String {
    match value {
        Value::Err => "#VALUE!".into(),
        Value::Na => "#N/A".into(),
        Value::Text(text) if needs_mark(text) => format!("{TEXT_MARK}{text}"),
        other => other.to_string(),
    }
}

fn needs_mark(text: &str) -> bool {
    matches!(text, "" | "TRUE" | "FALSE") || text.starts_with('#') || text.parse::<f64>().is_ok()
}
