//! Reads xlsx, xlsb, xls and ods files.

use std::collections::BTreeSet;
use std::panic::{catch_unwind, resume_unwind};
use std::rc::Rc;

use calamine::{
    DataRef, Ods, OdsError, Reader, SheetType, Xls, XlsOptions, Xlsb, Xlsx, XlsxFormulaMetadata,
};
use rustc_hash::FxHashMap;

use super::archive::{self, Archive, damaged};
use super::loader::{Loader, Results, Written};
use super::look::{self, Look, Outline};
use super::names::{self, Definition};
use super::notes::Notes;
use super::sources::{Bytes, Cell, Source, refused};
use crate::error::{Error, ErrorKind, Result, Warning};
use crate::formula::excel::Scope;
use crate::recalc::Engine;
use crate::sheet::{Book, MAX_SHEETS, Settings};
use crate::value::{Format, Style};

/// The most cells, blank ones too, between the corners of a sheet that calamine holds whole. It is
/// all that an xls sheet has.
const MAX_DENSE_CELLS: usize = 256 * 65_536;

/// A workbook whose values are in, and whose formulas wait for their translation.
struct Unfinished {
    loader: Loader,
    notes: Notes,
    /// What the file has that ours have no place for, each in the plural.
    left_out: Vec<&'static str>,
}

type Loaded = Result<Unfinished>;

/// Reads an xlsx, xlsb, xls or ods file. `engine` computes the results that it lacks.
pub fn read(bytes: &[u8], engine: Engine) -> Result<(Book, Vec<Warning>)> {
    // calamine trusts some of the lengths and indices that it reads.
    let Unfinished { mut loader, notes, left_out } = catch_unwind(|| read_any(bytes))
        .unwrap_or_else(|_| Err(damaged("its parts do not fit together")))?;
    if notes.is_empty() {
        look::widen_for_dates(&mut loader.book);
    }
    loader.engine = engine;
    notes.restore_cells(&mut loader)?;
    let report = |things| Warning::new(format!("the workbook's {things} are left out"));
    loader.warnings.extend(left_out.into_iter().map(report));
    Ok((loader.book, loader.warnings))
}

fn read_any(bytes: &[u8]) -> Loaded {
    let file = Bytes::new(bytes);
    if !bytes.starts_with(b"PK") {
        return read_unstyled(open_xls(file)?);
    }
    let archive = Archive::open(bytes)?;
    let has = |ending| archive.find(ending).is_some();
    let mut loaded = if has("workbook.bin") {
        read_unstyled(Xlsb::new(file).map_err(refused)?)?
    } else if has("content.xml") && has("mimetype") {
        check_ods_extent(&archive)?;
        read_ods(bytes)?
    } else if has("workbook.xml")
        || has(".rels") && !has("document.xml") && !has("presentation.xml")
    {
        read_xlsx(Xlsx::new(file).map_err(refused)?, &archive)?
    } else {
        return Err(Error::new(ErrorKind::Unsupported, "this zip archive is not a workbook"));
    };
    loaded.left_out.extend(archive.left_out());
    Ok(loaded)
}

/// A few bytes of ods can put two cells far apart, and calamine would fill all the room between.
fn check_ods_extent(archive: &Archive) -> Result<()> {
    let (mut rows, mut cols, mut width, mut area) = (0_usize, 0_usize, 0, 0);
    archive.elements("content.xml", |element| match element.name() {
        "table" => (rows, width) = (0, 0),
        "table-row" => {
            (rows, cols) =
                (rows.saturating_add(element.number("number-rows-repeated").unwrap_or(1)), 0)
        }
        "table-cell" | "covered-table-cell" => {
            cols = cols.saturating_add(element.number("number-columns-repeated").unwrap_or(1));
            if element.text("value-type").or_else(|| element.text("formula")).is_some() {
                width = width.max(cols);
                area = area.max(rows.saturating_mul(width));
            }
        }
        _ => {}
    })?;
    if area > MAX_DENSE_CELLS {
        let message = format!("a sheet spans more than {MAX_DENSE_CELLS} cells; save it as xlsx");
        return Err(Error::new(ErrorKind::Limit, message));
    }
    Ok(())
}

/// calamine stumbles over the line breaks that Gnumeric puts between names.
fn read_ods(bytes: &[u8]) -> Loaded {
    let unindented = |xml: &str| {
        let pieces =
            xml.split("<table:named-").map(str::trim_end).collect::<Vec<_>>().join("<table:named-");
        pieces.split("</table:named-").map(str::trim_end).collect::<Vec<_>>().join("</table:named-")
    };
    match Ods::new(Bytes::new(bytes)) {
        Err(OdsError::Mismatch { .. }) => {
            let bytes = archive::rewritten(bytes, "content.xml", unindented).map_err(damaged)?;
            read_unstyled(Ods::new(Bytes::new(&bytes)).map_err(refused)?)
        }
        ods => read_unstyled(ods.map_err(refused)?),
    }
}

fn open_xls(file: Bytes) -> Result<Xls<Bytes>> {
    let mut options = XlsOptions::default();
    options.max_cells = MAX_DENSE_CELLS;
    // An xlsx file with a password lies in the same container as an xls file.
    Xls::new_with_options(file.clone(), options).map_err(|error| {
        let as_xlsx = Xlsx::new(file).err().map(refused);
        as_xlsx.filter(|e| e.kind() == ErrorKind::Unsupported).unwrap_or_else(|| refused(error))
    })
}

/// Cells stream through calamine, while another thread reads what it does not tell.
fn read_xlsx(mut xlsx: Xlsx<Bytes>, archive: &Archive) -> Loaded {
    let outline = Outline::read(archive)?;
    let (mut loader, sheets, notes) = open(&mut xlsx, &outline)?;
    let read_look = |(name, sheet): (&String, u16)| {
        let part = outline.sheets.iter().find(|(own, _)| own == name);
        part.map_or_else(|| Ok(Look::default()), |(_, part)| Look::read(archive, part, sheet))
    };
    let looks: Vec<Look> = std::thread::scope(|threads| {
        let looks = threads.spawn(|| sheets.iter().zip(0..).map(read_look).collect::<Result<_>>());
        for (name, sheet) in sheets.iter().zip(0..) {
            load_sheet(&mut xlsx, name, sheet, &mut loader, |_, _| Ok(()))?;
        }
        looks.join().unwrap_or_else(|panic| resume_unwind(panic))
    })?;
    let cells = xlsx.worksheet_cells_reader(&sheets[0]).map_err(refused)?;
    let styles: Vec<_> = cells.styles().iter().map(look::style).collect();
    let left_out: BTreeSet<_> =
        looks.iter().flat_map(|look| look.left_out(cells.styles(), !notes.is_empty())).collect();
    for (look, sheet) in looks.into_iter().zip(0..) {
        look.apply(&mut loader.book, sheet, &styles)?;
    }
    Ok(Unfinished { loader, notes, left_out: Vec::from_iter(left_out) })
}

/// Only xlsx comes with its formats. Of the others, calamine tells which numbers are dates.
fn read_unstyled<'a>(mut file: impl Source<'a>) -> Loaded {
    let (mut loader, sheets, notes) = open(&mut file, &Outline::default())?;
    for (name, sheet) in sheets.iter().zip(0..) {
        load_sheet(&mut file, name, sheet, &mut loader, |book, cell| {
            let style = match &cell.data {
                DataRef::DateTime(moment) if moment.is_datetime() && moment.as_f64() >= 1.0 => 4,
                DataRef::DateTimeIso(_) => 4,
                DataRef::DateTime(_) | DataRef::DurationIso(_) => 8,
                _ => return Ok(()),
            };
            let format = Some(Format::Date(style));
            book.restyle(cell.at.into(), |style| Style { format, ..style })
        })?;
    }
    Ok(Unfinished { loader, notes, left_out: vec!["cell formats and column widths"] })
}

/// Reads all but the cells. Gives the names of the worksheets too.
fn open<'a, S: Source<'a>>(
    file: &mut S,
    outline: &Outline,
) -> Result<(Loader, Vec<String>, Notes)> {
    let worksheets =
        file.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let mut sheets: Vec<String> = worksheets.map(|sheet| sheet.name.clone()).collect();
    let notes = Notes::read(file, &mut sheets)?;
    if !(1..=MAX_SHEETS).contains(&sheets.len()) {
        let message = format!("a workbook has 1 to {MAX_SHEETS} worksheets, not {}", sheets.len());
        return Err(Error::new(ErrorKind::Limit, message));
    }
    let mut loader = Loader::new(Scope::new(&sheets), file.counts_from_1904());
    notes.restore_settings(&mut loader, &sheets);
    let settings = &mut loader.book.settings;
    settings.manual |= outline.is_manual;
    // Gnumeric turns iteration on in every file that it saves.
    if let Some(count) = outline.iterations.filter(|_| notes.is_empty()) {
        settings.iterations = count.clamp(1, Settings::MAX_ITERATIONS.into()) as u8;
    }
    if outline.is_stale && notes.is_empty() {
        loader.results = Results::Doubtful;
    } else if !notes.is_empty() || outline.is_manual || outline.iterations.is_some() {
        loader.results = Results::State;
    } else if S::HAS_TOKENS {
        loader.results = Results::Decisive;
    }
    let position = |owner: usize| {
        sheets.iter().position(|name| Some(name) == outline.sheets.get(owner).map(|s| &s.0))
    };
    let definition = |(index, (name, text)): (usize, &(String, String))| {
        let sheet = match outline.scopes.get(index) {
            Some(&Some(owner)) => Some(position(owner)? as u16),
            _ => None,
        };
        Some(Definition { sheet, name: name.clone(), text: text.clone() })
    };
    let definitions = file.defined_names().iter().enumerate().filter_map(definition);
    names::import(&mut loader, definitions.collect(), &notes.original_names());
    Ok((loader, sheets, notes))
}

fn load_sheet<'a>(
    file: &mut impl Source<'a>,
    name: &str,
    sheet: u16,
    loader: &mut Loader,
    restyle: impl Fn(&mut Book, &Cell) -> Result<()>,
) -> Result<()> {
    let mut shared: FxHashMap<usize, Written> = FxHashMap::default();
    // The cell that holds a shared formula need not be the first to use it.
    let mut early = Vec::new();
    file.stream(name, |cell| {
        let cell = Cell { at: cell.at.on_sheet(sheet), ..cell };
        restyle(&mut loader.book, &cell)?;
        let (at, value) = (cell.at, loader.value(cell.at, cell.data)?);
        let formula = match cell.formula {
            Some(XlsxFormulaMetadata::Normal { formula }) => Some(loader.formula(at, &formula)),
            Some(XlsxFormulaMetadata::Shared { shared_index, formula, .. }) => Some(
                shared.entry(shared_index).insert_entry(loader.formula(at, &formula)).get().clone(),
            ),
            Some(XlsxFormulaMetadata::SharedDerived { shared_index: group }) => {
                if !shared.contains_key(&group) {
                    early.push((at, value, group));
                    return Ok(());
                }
                shared.get(&group).cloned()
            }
            _ => None,
        };
        loader.add(at, value, formula)
    })?;
    let orphan = Written(Rc::new(Err("the file lacks its text".into())));
    early.into_iter().try_for_each(|(at, value, group)| {
        loader.add(at, value, Some(shared.get(&group).unwrap_or(&orphan).clone()))
    })
}
