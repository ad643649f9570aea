//! Opening and saving a workbook, whatever the format.

use std::path::Path;

use super::{FileKind, SaveOptions, excel, lotus, write_atomically};
use crate::error::{Error, ErrorKind, Result, Warning};
use crate::workbook::Workbook;

impl Workbook {
    /// Opens a file, whose format is told by its content, and lists what could not be kept.
    ///
    /// Formulas keep the values that the file stores.
    pub fn open(path: impl AsRef<Path>) -> Result<(Self, Vec<Warning>)> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(Error::from);
        bytes.and_then(|bytes| Self::from_bytes(&bytes)).map_err(|error| error.in_file(path))
    }

    /// As [`Workbook::open`], for a file that is already in memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<(Self, Vec<Warning>)> {
        let (book, warnings) = match FileKind::detect(bytes)? {
            FileKind::Lotus(version) => lotus::read(bytes, version)?,
            _ => excel::read(bytes)?,
        };
        Ok((Self::from_book(book), warnings))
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
        let encoded = match FileKind::for_saving(path)? {
            FileKind::Excel => excel::write(self, options),
            kind => Err(Error::new(ErrorKind::Unsupported, format!("{kind} cannot be written"))),
        };
        let (bytes, warnings) = encoded.map_err(|error| error.in_file(path))?;
        write_atomically(path, &bytes)?;
        Ok(warnings)
    }
}
