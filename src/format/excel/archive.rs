//! The zip archive around an xlsx, xlsb or ods file.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{BufRead, BufReader, Cursor, Read, Write};
use std::str::FromStr;

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::error::{Error, ErrorKind, Result};

/// The most bytes that a workbook may unpack to: about 20 million formulas.
const MAX_UNPACKED: u64 = 2 << 30;
/// Past [`SMALL`] bytes, how many times its own size a workbook may unpack to. Real ones stay
/// under 50.
const MAX_RATIO: u64 = 200;
const SMALL: u64 = 64 << 20;

/// Parts of a workbook that have no place in ours.
const FOREIGN_PARTS: [(&str, &str); 6] = [
    ("xl/charts/", "charts"),
    ("xl/media/", "pictures"),
    ("xl/comments", "comments"),
    ("xl/pivotTables/", "pivot tables"),
    ("xl/vbaProject", "Visual Basic macros"),
    ("Basic/", "Basic macros"),
];

pub fn damaged(cause: impl Display) -> Error {
    Error::new(ErrorKind::Malformed, format!("the workbook is damaged: {cause}"))
}

#[derive(Clone)]
pub struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Archive<'a> {
    /// Judges the archive by the sizes that it declares, which zip holds each part to.
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut unpacked = 0_u64;
        for index in 0..zip.len() {
            unpacked = unpacked.saturating_add(zip.by_index_raw(index).map_err(damaged)?.size());
        }
        let limit = (bytes.len() as u64 * MAX_RATIO).clamp(SMALL, MAX_UNPACKED);
        if unpacked > limit {
            let (unpacked, limit) = (unpacked >> 20, limit >> 20);
            let message = format!(
                "the workbook unpacks to {unpacked} MB, past the limit of {limit} MB for its size"
            );
            return Err(Error::new(ErrorKind::Limit, message));
        }
        Ok(Self(zip))
    }

    /// The full name of the first part whose name ends so, in any letter case.
    pub fn find(&self, ending: &str) -> Option<String> {
        let ending = ending.to_ascii_lowercase();
        self.parts().find(|part| part.to_ascii_lowercase().replace('\\', "/").ends_with(&ending))
    }

    fn parts(&self) -> impl Iterator<Item = String> {
        self.0.file_names().flatten().map(String::from)
    }

    pub fn left_out(&self) -> impl Iterator<Item = &'static str> {
        let present =
            FOREIGN_PARTS.iter().filter(|(start, _)| self.parts().any(|p| p.starts_with(start)));
        present.map(|(_, things)| *things)
    }

    /// Passes on each element of an XML part, if there is such a part, as it opens. What a
    /// worksheet's cells hold may be passed over.
    pub fn elements(&self, ending: &str, mut visit: impl FnMut(Element)) -> Result<()> {
        let Some(part) = self.find(ending) else { return Ok(()) };
        let mut zip = self.0.clone();
        let file = BufReader::with_capacity(1 << 16, zip.by_name(&part).map_err(damaged)?);
        let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(file), Vec::new());
        reader.config_mut().check_end_names = false;
        loop {
            match reader
                .read_event_into(&mut buffer)
                .map_err(|e| damaged(format!("{part}: {e}")))?
            {
                Event::Start(tag) if tag.name().as_ref() == "c" => {
                    visit(Element(tag));
                    skip_cell(reader.get_mut());
                }
                Event::Start(tag) | Event::Empty(tag) => visit(Element(tag)),
                Event::Eof => return Ok(()),
                _ => {}
            }
            buffer.clear();
        }
    }
}

/// Goes past the end of a cell, if that is near. Formulas and values are most of a worksheet, and
/// calamine parses them anyway.
fn skip_cell(file: &mut BufReader<impl Read>) {
    const END: &[u8] = b"</c>";
    if let Some(start) = file.buffer().windows(END.len()).take(512).position(|bytes| bytes == END) {
        file.consume(start + END.len());
    }
}

/// The archive with `change` made to each part whose name contains `parts`.
pub fn rewritten(bytes: &[u8], parts: &str, change: impl Fn(&str) -> String) -> ZipResult<Vec<u8>> {
    let mut old = ZipArchive::new(Cursor::new(bytes))?;
    let mut new = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        let name = old.by_index_raw(index)?.name()?.into_owned();
        if name.contains(parts) {
            let xml = std::io::read_to_string(old.by_index(index)?)?;
            new.start_file(name, SimpleFileOptions::default().compression_level(Some(2)))?;
            new.write_all(change(&xml).as_bytes())?;
        } else {
            new.raw_copy_file(old.by_index_raw(index)?)?;
        }
    }
    Ok(new.finish()?.into_inner())
}

pub struct Element<'a>(BytesStart<'a>);

impl Element<'_> {
    pub fn name(&self) -> &str {
        self.0.local_name().into_inner()
    }

    pub fn text(&self, key: &str) -> Option<Cow<'_, str>> {
        let mut attributes = self.0.attributes();
        let found =
            attributes.with_checks(false).flatten().find(|a| a.key.local_name().as_ref() == key);
        found?.normalized_value(XmlVersion::Implicit1_0).ok()
    }

    pub fn number<T: FromStr>(&self, key: &str) -> Option<T> {
        self.text(key)?.parse().ok()
    }

    pub fn is(&self, key: &str) -> bool {
        self.text(key).is_some_and(|text| matches!(&*text, "1" | "true"))
    }
}
