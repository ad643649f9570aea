//! calamine's four readers, behind one way to stream a sheet's cells.

use std::fmt::Display;
use std::io::Cursor;
use std::iter::{from_fn, repeat_with};
use std::sync::mpsc::sync_channel;

use calamine::{CellType, Data, DataRef, Ods, Reader, Xls, Xlsb, Xlsx, XlsxFormulaMetadata};
use rustc_hash::FxHashMap;

use super::archive::damaged;
use crate::address::Address;
use crate::error::{Error, ErrorKind, Result};

/// The cells that pass from the parsing thread at once.
const BATCH: usize = 2048;

pub type Bytes<'a> = Cursor<&'a [u8]>;
/// A row and a column.
type Place = (u32, u32);

pub struct Cell<'a> {
    /// On the first sheet.
    pub at: Address,
    pub data: DataRef<'a>,
    pub formula: Option<XlsxFormulaMetadata>,
}

impl<'a> Cell<'a> {
    fn new((row, col): Place, data: DataRef<'a>, formula: Option<&String>) -> Result<Self> {
        let at =
            Address::new(col, row).ok_or_else(|| damaged("a cell lies beyond the sheet's edge"))?;
        let formula = formula.filter(|text| !text.is_empty()).cloned();
        Ok(Self {
            at,
            data,
            formula: formula.map(|formula| XlsxFormulaMetadata::Normal { formula }),
        })
    }
}

pub fn refused(cause: impl Display) -> Error {
    let cause = cause.to_string();
    if cause.contains("password") {
        Error::new(ErrorKind::Unsupported, "the workbook has a password")
    } else if cause.contains("limit exceeded") {
        Error::new(ErrorKind::Limit, format!("a sheet's cells lie too far apart: {cause}"))
    } else {
        damaged(cause)
    }
}

pub trait Source<'a>: Reader<Bytes<'a>, Error: Display> {
    /// Whether formulas are stored as tokens, some of which calamine turns into the wrong text.
    const HAS_TOKENS: bool = false;

    fn counts_from_1904(&self) -> bool;

    /// Passes on the cells of a sheet, row by row.
    fn stream(&mut self, sheet: &str, mut visit: impl FnMut(Cell) -> Result<()>) -> Result<()> {
        let values = self.worksheet_range(sheet).map_err(refused)?;
        let formulas = self.worksheet_formula(sheet).map_err(refused)?;
        let mut places: Vec<Place> = used_places(&values).chain(used_places(&formulas)).collect();
        places.sort();
        places.dedup();
        places.into_iter().try_for_each(|place| {
            let data = values.get_value(place).cloned().map_or(DataRef::Empty, streamed);
            let mut cell = Cell::new(place, data, formulas.get_value(place))?;
            // In ods, Gnumeric stores a formula's error as text.
            if let (DataRef::String(text), Some(_)) = (&cell.data, &cell.formula) {
                cell.data = text.parse().map_or(cell.data.clone(), DataRef::Error);
            }
            visit(cell)
        })
    }
}

impl<'a> Source<'a> for Xlsx<Bytes<'a>> {
    fn counts_from_1904(&self) -> bool {
        self.has_1904_epoch()
    }

    fn stream(&mut self, sheet: &str, mut visit: impl FnMut(Cell) -> Result<()>) -> Result<()> {
        let mut cells = self.worksheet_cells_reader(sheet).map_err(refused)?;
        // Parsing the XML is most of a load, so it goes on while the cells before are stored.
        let (sender, batches) = sync_channel(2);
        let parse = move || {
            let mut cells = from_fn(|| cells.next_cell_with_formula_metadata().transpose()).fuse();
            let batch =
                || cells.by_ref().take(BATCH).collect::<Result<Vec<_>, _>>().map_err(refused);
            let mut batches =
                repeat_with(batch).take_while(|b| !b.as_ref().is_ok_and(Vec::is_empty));
            // The receiver hangs up at the first error, its own or ours.
            let _ = batches.try_for_each(|batch| sender.send(batch));
        };
        std::thread::scope(|threads| {
            threads.spawn(parse);
            for batch in batches {
                for cell in batch? {
                    visit(Cell {
                        formula: cell.formula,
                        ..Cell::new(cell.pos, cell.value, None)?
                    })?;
                }
            }
            Ok(())
        })
    }
}

impl<'a> Source<'a> for Xlsb<Bytes<'a>> {
    const HAS_TOKENS: bool = true;

    fn counts_from_1904(&self) -> bool {
        self.has_1904_epoch()
    }

    fn stream(&mut self, sheet: &str, mut visit: impl FnMut(Cell) -> Result<()>) -> Result<()> {
        let formulas = self.worksheet_cells_reader(sheet).and_then(|mut cells| cells.formulas());
        let formulas = formulas.map_err(refused)?;
        let by_place: FxHashMap<_, _> =
            formulas.iter().map(|f| (f.get_position(), f.get_value())).collect();
        let mut cells = self.worksheet_cells_reader(sheet).map_err(refused)?;
        while let Some(cell) = cells.next_cell().map_err(refused)? {
            let place = cell.get_position();
            visit(Cell::new(place, cell.get_value().clone(), by_place.get(&place).copied())?)?;
        }
        Ok(())
    }
}

impl<'a> Source<'a> for Xls<Bytes<'a>> {
    const HAS_TOKENS: bool = true;

    fn counts_from_1904(&self) -> bool {
        self.has_1904_epoch()
    }
}

impl<'a> Source<'a> for Ods<Bytes<'a>> {
    fn counts_from_1904(&self) -> bool {
        false
    }
}

fn used_places<T: CellType>(range: &calamine::Range<T>) -> impl Iterator<Item = Place> {
    let (top, left) = range.start().unwrap_or_default();
    range.used_cells().map(move |(row, col, _)| (top + row as u32, left + col as u32))
}

fn streamed(data: Data) -> DataRef<'static> {
    match data {
        Data::Int(number) => DataRef::Int(number),
        Data::Float(number) => DataRef::Float(number),
        Data::String(text) => DataRef::String(text),
        Data::Bool(truth) => DataRef::Bool(truth),
        Data::DateTime(moment) => DataRef::DateTime(moment),
        Data::DateTimeIso(text) => DataRef::DateTimeIso(text),
        Data::DurationIso(text) => DataRef::DurationIso(text),
        Data::Error(error) => DataRef::Error(error),
        Data::Empty => DataRef::Empty,
    }
}
