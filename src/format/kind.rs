//! Tells formats apart: by content for reading, by extension for writing.

use std::fmt;
use std::path::Path;

use super::lotus::Version;
use super::{csv, native};
use crate::error::{Error, ErrorKind, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Lotus(Version),
    /// xlsx, xlsb, xls or ods.
    Excel,
    Sheet,
    Csv,
    Tsv,
}

const WRITABLE: [(&str, FileKind); 6] = [
    ("sheet", FileKind::Sheet),
    ("xlsx", FileKind::Excel),
    ("wk1", FileKind::Lotus(Version::Wk1)),
    ("wks", FileKind::Lotus(Version::Wks)),
    ("csv", FileKind::Csv),
    ("tsv", FileKind::Tsv),
];

const SIGNATURES: [(&[u8], FileKind); 5] = [
    (b"\0\0\x02\0\x04\x04", FileKind::Lotus(Version::Wks)),
    (b"\0\0\x02\0\x05\x04", FileKind::Lotus(Version::Wrk)),
    (b"\0\0\x02\0\x06\x04", FileKind::Lotus(Version::Wk1)),
    (b"PK\x03\x04", FileKind::Excel),
    (b"\xD0\xCF\x11\xE0", FileKind::Excel),
];

/// Formats that are refused by name.
const RELATIVES: [(&[u8], &str); 10] = [
    (b"\0\0\x1A\0\x00\x10", "a Lotus 1-2-3 Release 3 (WK3) file"),
    (b"\0\0\x1A\0\x02\x10", "a Lotus 1-2-3 Release 4 or 5 (WK4) file"),
    (b"\0\0\x1A\0\x03\x10", "a Lotus 1-2-3 97 (123) file"),
    (b"\0\0\x1A\0\x05\x10", "a Lotus 1-2-3 Millennium (123) file"),
    (b"\0\0\x1A\0\x07\x80", "a Lotus 1-2-3 formatting (FM3) file"),
    (b"\0\0\x02\0\x20\x51", "a Quattro (WQ1) file"),
    (b"\0\0\x02\0\x21\x51", "a Quattro Pro (WQ2) file"),
    (b"\0\0\x02\0\x01\x10", "a Quattro Pro (WB1) file"),
    (b"\0\0\x02\0\x02\x10", "a Quattro Pro (WB2) file"),
    (b"\xFF\0\x02\0\x04\x04", "a Microsoft Works file"),
];

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

impl FileKind {
    /// The format that a save to `path` writes.
    pub fn for_saving(path: &Path) -> Result<Self> {
        let known = WRITABLE.iter().find(|(extension, _)| has_extension(path, extension));
        known.map(|(_, kind)| *kind).ok_or_else(|| {
            let extensions = WRITABLE.map(|(extension, _)| format!(".{extension}")).join(", ");
            let message =
                format!("the extension chooses the format, and must be one of {extensions}");
            Error::new(ErrorKind::Unsupported, message).in_file(path)
        })
    }

    /// `None` for a file without a signature, which may be text.
    pub(super) fn of_binary(bytes: &[u8]) -> Result<Option<Self>> {
        if let Some((_, name)) = RELATIVES.iter().find(|(start, _)| bytes.starts_with(start)) {
            let message = format!("this is {name}, which is not supported; save it as WK1 or xlsx");
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        match bytes {
            [] => Err(Error::new(ErrorKind::Malformed, "the file is empty")),
            [0] | [0, 0] | [0, 0, 2] | [0, 0, 2, 0] | [0, 0, 2, 0, _] => {
                Err(Error::new(ErrorKind::Malformed, "the file is cut short"))
            }
            _ => Ok(SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)).map(|s| s.1)),
        }
    }

    /// Any text can be read as CSV, so the name has a say unless the text is plainly a table.
    pub(super) fn of_text(text: &str, path: &Path) -> Result<Self> {
        let is_named = |extensions: &[&str]| extensions.iter().any(|e| has_extension(path, e));
        if native::is_sheet(text) {
            Ok(Self::Sheet)
        } else if is_named(&["csv", "tsv", "tab", "txt"]) || csv::is_table(text) {
            let is_tabbed =
                csv::separator(text) == '\t' || is_named(&["tsv"]) && !csv::is_table(text);
            Ok(if is_tabbed { Self::Tsv } else { Self::Csv })
        } else if is_named(&["sheet"]) {
            Ok(Self::Sheet)
        } else {
            Err(Self::unknown("text that is no table"))
        }
    }

    /// Whether a file in a folder is meant as a worksheet, going by its first bytes and its name.
    pub(super) fn is_worksheet(head: &[u8], path: &Path) -> bool {
        const OURS: &str = "wks wk1 wrk wr1 sheet csv tsv xlsx xlsm xlsb xls ods";
        /// These share their containers with Excel's formats.
        const OTHERS: &str = "zip jar doc docx ppt pptx odt odp epub msi msg db";
        let is_named = |extensions: &str| extensions.split(' ').any(|e| has_extension(path, e));
        is_named(OURS)
            || match Self::of_binary(head) {
                Ok(Some(kind)) => kind != Self::Excel || !is_named(OTHERS),
                Ok(None) => native::is_sheet(&String::from_utf8_lossy(head)),
                Err(refusal) => refusal.kind() == ErrorKind::Unsupported,
            }
    }

    pub(super) fn unknown(content: &str) -> Error {
        let message = format!("this is not a worksheet in any known format: it holds {content}");
        Error::new(ErrorKind::Malformed, message)
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Lotus(Version::Wks) => "WKS (1-2-3 Release 1A)",
            Self::Lotus(Version::Wk1) => "WK1 (1-2-3 Release 2)",
            Self::Lotus(Version::Wrk) => "WRK (Symphony)",
            Self::Excel => "Excel or OpenDocument workbook",
            Self::Sheet => "zsheet text (.sheet)",
            Self::Csv => "CSV",
            Self::Tsv => "TSV",
        })
    }
}
