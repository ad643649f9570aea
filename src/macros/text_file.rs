//! {OPEN} and the keywords that read and write the open file.
//!
//! Each skips the rest of its cell when it succeeds, so that what follows there handles a failure.

use std::path::PathBuf;

use super::Session;
use crate::error::Result;
use crate::format::write_atomically;
use crate::machine::failure;
use crate::machine::folder::{check_size, decode, read_bytes};
use crate::value::Value;

/// The file is held in memory, and saved whole when it is closed or the macro ends.
pub struct TextFile {
    bytes: Vec<u8>,
    position: usize,
    /// `None` if it is open only for reading.
    target: Option<PathBuf>,
}

impl TextFile {
    fn rest(&self) -> &[u8] {
        self.bytes.get(self.position..).unwrap_or_default()
    }

    fn take(&mut self, count: usize) -> String {
        let taken = &self.rest()[..count.min(self.rest().len())];
        let (text, length) = (decode(taken), taken.len());
        self.position += length;
        text
    }
}

impl Session {
    /// {OPEN name,mode}
    pub(super) fn open_file(&mut self, arguments: &[&str]) -> Result<()> {
        let (name, mode) =
            (self.string(arguments[0]), self.prompt(arguments[1].trim()).to_uppercase());
        self.close_file()?;
        let folders = &self.machine.folders;
        let mode = mode.chars().next().filter(|&mode| "RWMA".contains(mode));
        let mode = mode.ok_or_else(|| failure("the mode of {OPEN} is R, W, M or A"))?;
        let target = (mode != 'R').then(|| folders.to_write(&name, &[])).transpose()?;
        let bytes = match mode {
            'W' => Vec::new(),
            _ if folders.is_allowed() && folders.find(&name, &[])?.is_none() => return Ok(()),
            _ => read_bytes(&folders.to_read(&name, &[])?)?,
        };
        let position = if mode == 'A' { bytes.len() } else { 0 };
        self.file = Some(TextFile { bytes, position, target });
        self.skip_line();
        Ok(())
    }

    pub(super) fn close_file(&mut self) -> Result<()> {
        self.flush_file()?;
        self.file = None;
        Ok(())
    }

    pub(super) fn flush_file(&self) -> Result<()> {
        match &self.file {
            Some(TextFile { bytes, target: Some(path), .. }) => write_atomically(path, bytes),
            _ => Ok(()),
        }
    }

    /// Stores what `read` gets from the open file, if there is one and it gets anything.
    fn read_into(
        &mut self,
        location: &str,
        read: impl FnOnce(&mut TextFile) -> Option<Value>,
    ) -> Result<()> {
        let cell = self.cell(location)?;
        let Some(value) = self.file.as_mut().and_then(read) else { return Ok(()) };
        self.skip_line();
        self.store(cell, value)
    }

    /// {READ count,location}
    pub(super) fn read(&mut self, arguments: &[&str]) -> Result<()> {
        let count = self.number(arguments[0])? as usize;
        self.read_into(arguments[1], |file| {
            (!file.rest().is_empty()).then(|| file.take(count).into())
        })
    }

    pub(super) fn read_line(&mut self, arguments: &[&str]) -> Result<()> {
        self.read_into(arguments[0], |file| {
            let length = file.rest().split_inclusive(|&byte| byte == b'\n').next()?.len();
            let line = file.take(length);
            (line != "\u{1a}").then(|| line.trim_end_matches(['\r', '\n', '\u{1a}']).into())
        })
    }

    pub(super) fn get_position(&mut self, arguments: &[&str]) -> Result<()> {
        self.read_into(arguments[0], |file| Some((file.position as f64).into()))
    }

    pub(super) fn file_size(&mut self, arguments: &[&str]) -> Result<()> {
        self.read_into(arguments[0], |file| Some((file.bytes.len() as f64).into()))
    }

    pub(super) fn set_position(&mut self, arguments: &[&str]) -> Result<()> {
        let position = self.number(arguments[0])? as usize;
        check_size(position)?;
        if let Some(file) = &mut self.file {
            file.position = position;
            self.skip_line();
        }
        Ok(())
    }

    pub(super) fn write(&mut self, arguments: &[&str], ending: &str) -> Result<()> {
        let text = arguments.first().map(|text| self.string(text)).unwrap_or_default() + ending;
        let Some(file) = self.file.as_mut().filter(|file| file.target.is_some()) else {
            return Ok(());
        };
        let end = file.position + text.len();
        check_size(end)?;
        file.bytes.resize(file.bytes.len().max(end), 0);
        file.bytes[file.position..end].copy_from_slice(text.as_bytes());
        file.position = end;
        self.skip_line();
        Ok(())
    }
}
