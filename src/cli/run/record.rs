//! Files that grow with each recalculation: animated GIFs and CSV logs.
//!
//! Each is gathered in a nameless file, so that memory does not grow and its own name only ever
//! holds a whole one.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::output::folder_of;
use super::{one_cell, subject};
use crate::address::{Address, Range};
use crate::error::{Error, Result};
use crate::format::{copy_atomically, csv_field};
use crate::formula::Formula;
use crate::render::{self, Animation, Look};
use crate::value::Value;
use crate::workbook::Workbook;

pub struct Recording {
    path: PathBuf,
    spool: File,
    medium: Medium,
}

enum Medium {
    Film(Animation<BufWriter<File>>),
    Log { out: BufWriter<File>, columns: Vec<Column>, generation: u64 },
}

enum Column {
    Population(Range),
    Cell(Address),
    Formula(Formula),
}

impl Column {
    fn parse(workbook: &Workbook, text: &str) -> Result<Self> {
        if workbook.locate(text).is_ok() || !crate::formula::starts_value(text) {
            return one_cell(workbook, text).map(Self::Cell);
        }
        Formula::parse(text, Address::default(), &workbook.book.names).map(Self::Formula)
    }

    fn value(&self, Workbook { book, engine }: &Workbook) -> Value {
        match self {
            Self::Population(range) => (render::population(book, *range) as f64).into(),
            Self::Cell(at) => book.value(*at),
            Self::Formula(formula) => engine.evaluate(book, formula, Address::default()),
        }
    }
}

impl Recording {
    pub fn film(
        workbook: &Workbook,
        path: &Path,
        range: Range,
        look: &Look,
        delay: Duration,
    ) -> Result<Self> {
        Self::start(workbook, path, |file| {
            Animation::new(range, look, delay, BufWriter::new(file)).map(Medium::Film)
        })
    }

    /// A column for each of `cells`, or else one for the board's population.
    pub fn log(workbook: &Workbook, path: &Path, cells: &[String]) -> Result<Self> {
        let columns = cells.iter().map(|text| Column::parse(workbook, text));
        let (headings, columns) = match cells {
            [] => (&["population".into()][..], vec![Column::Population(subject(workbook, None)?)]),
            _ => (cells, columns.collect::<Result<_>>()?),
        };
        Self::start(workbook, path, |file| {
            let mut out = BufWriter::new(file);
            write_row(&mut out, "generation", headings.iter().map(|text| text.as_str().into()))?;
            Ok(Medium::Log { out, columns, generation: 0 })
        })
    }

    fn start(
        workbook: &Workbook,
        path: &Path,
        medium: impl FnOnce(File) -> Result<Medium>,
    ) -> Result<Self> {
        let start = || {
            let spool = tempfile::tempfile_in(folder_of(path))?;
            let medium = medium(spool.try_clone()?)?;
            let mut recording = Self { path: path.into(), spool, medium };
            recording.capture(workbook).map(|()| recording)
        };
        start().map_err(|error: Error| error.in_file(path))
    }

    pub fn capture(&mut self, workbook: &Workbook) -> Result<()> {
        let outcome = match &mut self.medium {
            Medium::Film(animation) => animation.add_frame(&workbook.book),
            Medium::Log { out, columns, generation } => {
                *generation += 1;
                write_row(out, *generation - 1, columns.iter().map(|column| column.value(workbook)))
            }
        };
        outcome.map_err(|error| error.in_file(&self.path))
    }

    pub fn finish(self) -> Result<()> {
        let Self { path, mut spool, medium } = self;
        let flushed = match medium {
            Medium::Film(animation) => animation.finish(),
            Medium::Log { mut out, .. } => out.flush().map_err(Error::from),
        };
        flushed.and_then(|()| Ok(spool.rewind()?)).map_err(|error| error.in_file(&path))?;
        copy_atomically(&path, spool)
    }
}

fn write_row(
    out: &mut impl Write,
    first: impl Display,
    rest: impl Iterator<Item = Value>,
) -> Result<()> {
    let fields: Vec<String> = rest.map(|value| csv_field(&value)).collect();
    Ok(writeln!(out, "{first},{}", fields.join(","))?)
}
