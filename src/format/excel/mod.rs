//! Excel's formats, and OpenDocument's.

use super::options::SaveOptions;
use crate::error::{Error, ErrorKind, Result, Warning};
use crate::sheet::Book;
use crate::workbook::Workbook;

/// Reads an xlsx, xlsb, xls or ods file.
pub fn read(_bytes: &[u8]) -> Result<(Book, Vec<Warning>)> {
    Err(Error::new(ErrorKind::Unsupported, "Excel files cannot be read"))
}

/// The bytes of an xlsx file, and what it could not hold.
pub fn write(_workbook: &Workbook, _options: &SaveOptions) -> Result<(Vec<u8>, Vec<Warning>)> {
    Err(Error::new(ErrorKind::Unsupported, "Excel files cannot be written"))
}
