//! `--output`: a worksheet, a picture or a Life pattern, by the file's extension.

use std::path::{Path, PathBuf};

use super::steps::{Output, Step};
use super::subject;
use crate::address::Range;
use crate::cli::console;
use crate::error::{Error, ErrorKind, Result};
use crate::format::{FileKind, SaveOptions, write_atomically};
use crate::life::{self, Board, Pattern};
use crate::render::{self, Look};
use crate::workbook::Workbook;

/// Saves all of a workbook, or the board of an automaton, with no options.
pub fn save_as(workbook: &mut Workbook, path: PathBuf) -> Result<()> {
    save(workbook, &Output { path, ..Output::default() }, &Look::default())
}

pub fn save(workbook: &mut Workbook, output: &Output, look: &Look) -> Result<()> {
    let Output { path, values_only, unroll, .. } = output;
    let range = output.range.as_deref();
    let (book, area) = (&workbook.book, || subject(workbook, range));
    let bytes = match extension(path).as_str() {
        "png" => render::png(book, area()?, look).map_err(|error| error.in_file(path))?,
        "rle" => area().and_then(|area| rle(workbook, area))?.into(),
        "cells" => life::to_cells(&Pattern::from_range(book, area()?)?).into(),
        _ => {
            let range = range.map(|range| book.locate(range)).transpose()?;
            let options = SaveOptions { values_only: *values_only, range, unroll: *unroll };
            console::warn(path, &workbook.save_with(path, &options)?);
            return Ok(());
        }
    };
    write_atomically(path, &bytes)
}

/// With the rule, if there is a board, and with its edges too if the range is all of it.
fn rle(workbook: &mut Workbook, range: Range) -> Result<String> {
    let board = Board::find(&workbook.book).ok();
    let rule = board.as_ref().and_then(|board| board.rule(workbook));
    let edges = board.filter(|board| board.range == range).map(|board| board.edges(&workbook.book));
    Ok(life::to_rle(&Pattern::from_range(&workbook.book, range)?, rule, edges))
}

/// Refuses, before any work is done, a step that could not write its file or must not.
pub fn check_ahead(step: &Step, input: &Path) -> Result<()> {
    let path = match step {
        Step::Output(Output { path, .. }) => check_extension(path).map(|()| path)?,
        Step::Gif(path, _) | Step::Log(path, _) => path,
        _ => return Ok(()),
    };
    let refuse = |kind, message| Err(Error::new(kind, message).in_file(path));
    if !folder_of(path).is_dir() {
        return refuse(ErrorKind::Io, "its folder does not exist");
    }
    if path.canonicalize().is_ok_and(|path| input.canonicalize().is_ok_and(|input| input == path)) {
        return refuse(
            ErrorKind::Invalid,
            "run never changes its own FILE: save under another name",
        );
    }
    Ok(())
}

fn check_extension(path: &Path) -> Result<()> {
    match extension(path).as_str() {
        "gif" => console::usage_error("a GIF films a run: put --gif FILE before the macro"),
        "png" | "rle" | "cells" => Ok(()),
        _ => FileKind::for_saving(path).map(drop).map_err(|error| {
            let message = format!("{}, .png, .rle, .cells", error.message());
            Error::new(error.kind(), message).in_file(path)
        }),
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
