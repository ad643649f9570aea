//! The one error type, and the warnings that loading, saving and macros return.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::address::Address;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The system could not read or write a file.
    Io,
    /// A file is empty, cut short or damaged.
    Malformed,
    /// A format, function or command that is known but not supported.
    Unsupported,
    /// A formula does not parse.
    Syntax,
    /// Text that is no cell, range or defined name.
    Address,
    /// An option or argument that makes no sense.
    Invalid,
    /// A command or macro failed.
    Macro,
    /// A macro asked for input, and no answer was left.
    NeedsInput,
    /// A documented limit of size, nesting or steps was passed.
    Limit,
    /// The user interrupted the work.
    Interrupted,
}

/// A failure: its kind, its cause, and as much as is known of where it happened.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
struct Details {
    kind: ErrorKind,
    message: String,
    file: Option<PathBuf>,
    byte: Option<usize>,
    line: Option<usize>,
    cell: Option<Address>,
    /// A formula or a macro's line, and the byte offset in it to point at.
    excerpt: Option<(String, usize)>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let (file, byte, line, cell, excerpt) = Default::default();
        Self(Box::new(Details { kind, message: message.into(), file, byte, line, cell, excerpt }))
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file at fault, if any.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The cell at fault, if any.
    pub fn cell(&self) -> Option<Address> {
        self.0.cell
    }

    /// The place of the fault in the formula or the macro's line, counted in characters from 1.
    pub fn position(&self) -> Option<usize> {
        let (text, offset) = self.0.excerpt.as_ref()?;
        Some(text.char_indices().take_while(|(index, _)| index < offset).count() + 1)
    }

    // The innermost caller knows best, so each of these keeps a place that is already set.

    pub(crate) fn in_file(mut self, path: impl AsRef<Path>) -> Self {
        self.0.file.get_or_insert_with(|| path.as_ref().into());
        self
    }

    pub(crate) fn at_byte(mut self, byte: usize) -> Self {
        self.0.byte.get_or_insert(byte);
        self
    }

    /// `line` counts from 1.
    pub(crate) fn at_line(mut self, line: usize) -> Self {
        self.0.line.get_or_insert(line);
        self
    }

    pub(crate) fn in_cell(mut self, cell: Address) -> Self {
        self.0.cell.get_or_insert(cell);
        self
    }

    /// Shows `text` under the message, with a caret at the byte `offset`.
    pub(crate) fn pointing(mut self, text: &str, offset: usize) -> Self {
        self.0.excerpt.get_or_insert_with(|| (text.into(), offset));
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// Characters shown on each side of the caret.
        const CONTEXT: usize = 60;
        let place: Vec<String> = [
            self.0.byte.map(|byte| format!("byte {byte}")),
            self.0.line.map(|line| format!("line {line}")),
            self.0.cell.map(|cell| format!("cell {cell}")),
            self.position().map(|position| format!("position {position}")),
        ]
        .into_iter()
        .flatten()
        .collect();
        if let Some(file) = &self.0.file {
            write!(f, "{}: ", printable(&file.to_string_lossy()))?;
        }
        if !place.is_empty() {
            write!(f, "{}: ", place.join(", "))?;
        }
        let lines: Vec<String> = self.0.message.split('\n').map(printable).collect();
        f.write_str(&lines.join("\n"))?;
        if let (Some((text, _)), Some(position)) = (&self.0.excerpt, self.position()) {
            let skipped = (position - 1).saturating_sub(CONTEXT);
            let shown: String = text.chars().skip(skipped).take(2 * CONTEXT).collect();
            write!(f, "\n  {}\n  {:>2$}", printable(&shown), "^", position - skipped)?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::new(ErrorKind::Io, error.to_string())
    }
}

/// Something that was lost, changed or left undone, though the work went on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    cell: Option<Address>,
    message: String,
}

impl Warning {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { cell: None, message: message.into() }
    }

    pub(crate) fn at(cell: Address, message: impl Into<String>) -> Self {
        Self { cell: Some(cell), message: message.into() }
    }

    /// The cell concerned, if it is about one.
    pub fn cell(&self) -> Option<Address> {
        self.cell
    }

    /// What happened, without the cell.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(cell) = self.cell {
            write!(f, "cell {cell}: ")?;
        }
        f.write_str(&printable(&self.message))
    }
}

/// `text` with a stand-in for each control character, so that it cannot steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect()
}
