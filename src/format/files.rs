//! Opening and saving a workbook, whatever the format.

use std::io::Read;
use std::path::Path;

use super::excerpt::excerpt;
use super::{
    FileKind, OpenOptions, SaveOptions, csv, excel, lotus, native, text, write_atomically,
};
use crate::error::{Error, ErrorKind, Result, Warning};
use crate::recalc::Engine;
use crate::workbook::Workbook;

/// The largest file that is opened, in bytes. It also ends the reading of an endless device.
const MAX_FILE_SIZE: u64 = 2 << 30;

impl Workbook {
    /// Opens a file, whose format is told by its content, and lists what could not be kept.
    ///
    /// Formulas keep the values that the file stores.
    ///
    /// ```
    /// use zsheet::Workbook;
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("sum.wk1");
    /// let (workbook, _) = Workbook::from_bytes(b"zsheet 1\nA1: 20\nA2: +A1*2+2")?;
    /// workbook.save(&path)?;
    /// let (reopened, warnings) = Workbook::open(&path)?;
    /// assert_eq!(reopened.entry("A2".parse()?), "+A1*2+2");
    /// assert!(warnings.is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn open(path: impl AsRef<Path>) -> Result<(Self, Vec<Warning>)> {
        Self::open_with(path, &OpenOptions::default())
    }

    /// As [`Workbook::open`], with options for CSV and TSV.
    pub fn open_with(
        path: impl AsRef<Path>,
        options: &OpenOptions,
    ) -> Result<(Self, Vec<Warning>)> {
        load(path.as_ref(), options).map(|opened| (opened.workbook, opened.warnings))
    }

    /// As [`Workbook::open`], for a file that is already in memory. Without a name to go by, text
    /// is taken for CSV only if it has several rows with equally many fields.
    pub fn from_bytes(bytes: &[u8]) -> Result<(Self, Vec<Warning>)> {
        let opened = decode(bytes, Path::new(""), &OpenOptions::default())?;
        Ok((opened.workbook, opened.warnings))
    }

    /// Saves in the format of the extension, and lists what that format could not hold.
    ///
    /// If the save fails, a file that was at `path` is untouched.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<Warning>> {
        self.save_with(path, &SaveOptions::default())
    }

    /// As [`Workbook::save`], with options.
    pub fn save_with(&self, path: impl AsRef<Path>, options: &SaveOptions) -> Result<Vec<Warning>> {
        let path = path.as_ref();
        let encoded = self.encode(FileKind::for_saving(path)?, options);
        let (bytes, warnings) = encoded.map_err(|error| error.in_file(path))?;
        write_atomically(path, &bytes)?;
        Ok(warnings)
    }

    /// The bytes of a file, and what it could not hold.
    pub(crate) fn encode(
        &self,
        kind: FileKind,
        options: &SaveOptions,
    ) -> Result<(Vec<u8>, Vec<Warning>)> {
        let table = |separator| {
            csv::write(&self.book, separator, options).map(|(text, lost)| (text.into(), lost))
        };
        match kind {
            FileKind::Excel => excel::write(self, options),
            _ if options.unroll > 0 => {
                Err(Error::new(ErrorKind::Invalid, "only xlsx can hold unrolled passes"))
            }
            FileKind::Csv => table(','),
            FileKind::Tsv => table('\t'),
            FileKind::Sheet => {
                let (book, warnings) = excerpt(&self.book, options)?;
                Ok((native::write(&book)?.into(), warnings))
            }
            FileKind::Lotus(version) => {
                let (book, warnings) = excerpt(&self.book, options)?;
                let (bytes, more) = lotus::write(&book, version)?;
                Ok((bytes, [warnings, more].concat()))
            }
        }
    }
}

pub struct Opened {
    pub workbook: Workbook,
    pub warnings: Vec<Warning>,
    pub kind: FileKind,
}

pub fn load(path: &Path, options: &OpenOptions) -> Result<Opened> {
    read(path).and_then(|bytes| decode(&bytes, path, options)).map_err(|error| error.in_file(path))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let file = std::fs::File::open(path)?;
    let mut bytes = Vec::new();
    if file.metadata()?.len() >= MAX_FILE_SIZE
        || file.take(MAX_FILE_SIZE).read_to_end(&mut bytes)? as u64 == MAX_FILE_SIZE
    {
        return Err(Error::new(ErrorKind::Limit, "the file is 2 GiB or larger"));
    }
    Ok(bytes)
}

fn decode(bytes: &[u8], path: &Path, options: &OpenOptions) -> Result<Opened> {
    let mut text = Default::default();
    let kind = match FileKind::of_binary(bytes)? {
        Some(kind) => kind,
        None => {
            text = text::decode(bytes).ok_or_else(|| FileKind::unknown("binary data"))?;
            FileKind::of_text(&text, path)?
        }
    };
    let (book, warnings) = match kind {
        FileKind::Lotus(version) => lotus::read(bytes, version)?,
        FileKind::Excel => excel::read(bytes, options.engine())?,
        FileKind::Sheet => (native::read(&text, options.engine())?, Vec::new()),
        FileKind::Csv | FileKind::Tsv => {
            let separator = || if kind == FileKind::Tsv { '\t' } else { csv::separator(&text) };
            csv::read(&text, options.separator.unwrap_or_else(separator), options)?
        }
    };
    let engine = Engine::new(options.environment.clone().unwrap_or_default());
    Ok(Opened { workbook: Workbook { engine, ..Workbook::from_book(book) }, warnings, kind })
}
