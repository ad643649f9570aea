//! /File.

use std::path::{Path, PathBuf};

use super::{import, set};
use crate::address::Range;
use crate::error::{Error, Result, Warning};
use crate::format::{FileKind, OpenOptions, write_atomically};
use crate::machine::dialog::{Step, Stop};
use crate::machine::folder::read_bytes;
use crate::machine::menu::Action::{Open, Run};
use crate::machine::menu::{Item, item};
use crate::machine::prompt::Field;
use crate::machine::{Bar, Machine, Signal, failure};
use crate::sheet::{Content, Release};
use crate::value::Value;
use crate::workbook::Workbook;

#[rustfmt::skip]
pub const MENU: &[Item] = &[
    item("Retrieve", "Replace this worksheet by another, and run its \\0", Run(retrieve)),
    item("Save", "Save the worksheet", Run(save)),
    item("Combine", "Bring in another worksheet's cells at the pointer", Open(&[
        item("Copy", "Its filled cells replace these", Open(PARTS)),
        item("Add", "Its values are added to numbers and blanks", Open(PARTS)),
        item("Subtract", "Its values are taken from numbers and blanks", Open(PARTS)),
    ])),
    item("Xtract", "Save a range as a worksheet of its own", Open(&[
        item("Formulas", "Keep the formulas", Run(extract)),
        item("Values", "Save values in place of formulas", Run(extract)),
    ])),
    item("Erase", "Erase a file", Open(KINDS)),
    item("List", "Show the files", Open(KINDS)),
    item("Import", "Read a text file in at the pointer", Open(&[
        item("Text", "Each line becomes a label", Run(import::text)),
        item("Numbers", "Numbers and quoted text go to cells of their own", Run(import::numbers)),
    ])),
    item("Directory", "Set the directory of file names without one", Run(directory)),
];

const PARTS: &[Item] = &[
    item("Entire-File", "All its cells", Run(combine)),
    item("Named/Specified-Range", "One range of it", Run(combine)),
];

const KINDS: &[Item] = &[
    item("Worksheet", "Worksheet files", Run(|m| erase_or_list(m, m.worksheet_extensions()))),
    item("Print", "Text files: .PRN", Run(|m| erase_or_list(m, TEXT))),
    item("Graph", "Pictures: .PIC", Run(|m| erase_or_list(m, &["pic"]))),
    item("Other", "Any file", Run(|m| erase_or_list(m, &[]))),
];

pub const TEXT: &[&str] = &["prn"];

type Extensions = &'static [&'static str];

impl Machine {
    /// What a worksheet's name may end in, starting with what a new one gets.
    fn worksheet_extensions(&self) -> Extensions {
        match self.book().settings.release {
            _ if self.is_trusted => {
                &["wk1", "wks", "sheet", "wrk", "xlsx", "xlsb", "xls", "ods", "csv", "tsv"]
            }
            Release::OneA => &["wks", "wk1", "sheet"],
            Release::Two => &["wk1", "wks", "sheet"],
        }
    }

    fn ask_file(
        &mut self,
        question: &'static str,
        extensions: Extensions,
        offer: String,
    ) -> Step<String> {
        self.ask(question, |machine| {
            let names = machine.folders.list(extensions, machine.is_trusted);
            let list =
                (!names.is_empty()).then(|| Bar::new(names.into_iter().map(|name| (name, ""))));
            // Release 2 shows a directory and a pattern, and macros press {ESC} to clear each.
            (Field::File(list, 2), offer)
        })
    }

    pub(super) fn ask_source(
        &mut self,
        question: &'static str,
        extensions: Extensions,
    ) -> Step<PathBuf> {
        let name = self.ask_file(question, extensions, String::new())?;
        Ok(match self.is_trusted {
            true => self.folders.for_user(&name, extensions),
            false => self.folders.to_read(&name, extensions)?,
        })
    }

    /// The path to write to, once the user has agreed to replace any file of that name.
    fn target(&mut self, name: &str, extensions: Extensions) -> Step<PathBuf> {
        let path = match self.is_trusted {
            true => self.folders.for_user(name, extensions),
            false => self.folders.to_write(name, extensions)?,
        };
        let old = match self.is_trusted {
            true => path.exists().then(|| path.clone()),
            false => self.folders.find(name, extensions)?,
        };
        let Some(old) = old else { return Ok(path) };
        let choices = [
            ("Cancel", "Leave the file as it is"),
            ("Replace", "Replace the file"),
            ("Backup", "Replace it, and keep the old one as .BAK"),
        ];
        match self.choose(&choices)?.as_str() {
            "Cancel" => return Err(Stop::Declined),
            "Backup" => {
                let backup = match self.is_trusted {
                    true => path.with_extension("bak"),
                    false => self
                        .folders
                        .to_write(&Path::new(name).with_extension("bak").to_string_lossy(), &[])?,
                };
                write_atomically(&backup, &read_bytes(&old)?)?;
            }
            _ => {}
        }
        Ok(path)
    }

    pub(super) fn ask_target(
        &mut self,
        question: &'static str,
        extensions: Extensions,
    ) -> Step<PathBuf> {
        let name = self.ask_file(question, extensions, String::new())?;
        self.target(&name, extensions)
    }

    fn load(&mut self, path: &Path) -> Result<Workbook> {
        let environment = Some(self.workbook.engine.environment.clone());
        let options = OpenOptions { environment, ..OpenOptions::default() };
        let (workbook, warnings) = Workbook::open_with(path, &options)?;
        self.note_for(path, warnings);
        Ok(workbook)
    }

    /// Puts another worksheet in this one's place. The clock and the seed go on.
    pub(super) fn replace_workbook(&mut self, mut workbook: Workbook, file: Option<PathBuf>) {
        workbook.engine.environment = self.workbook.engine.environment.clone();
        (self.workbook, self.window.other_pane) = (workbook, None);
        self.signal = Some(Signal::Replaced);
        self.mark_saved(file);
    }

    fn mark_saved(&mut self, file: Option<PathBuf>) {
        // The command that is running is about to count as an edit.
        self.saved_edits = self.edits + 1;
        self.folders.current = file;
        if self.is_trusted {
            self.folders.user_directory.clear();
        }
    }

    fn note_for(&mut self, path: &Path, warnings: Vec<Warning>) {
        let file = path.file_name().unwrap_or_default().display();
        warnings.into_iter().for_each(|warning| self.warn(format!("{file}: {warning}")));
    }
}

fn retrieve(machine: &mut Machine) -> Step {
    machine.confirm_loss()?;
    let path = machine.ask_source("Name of file to retrieve:", machine.worksheet_extensions())?;
    let workbook = machine.load(&path)?;
    if machine.is_trusted && machine.folders.input.is_some() {
        machine.folders.input = path.parent().map(PathBuf::from);
    }
    machine.replace_workbook(workbook, Some(path));
    Ok(())
}

fn save(machine: &mut Machine) -> Step {
    let extensions = machine.worksheet_extensions();
    let offer = machine.folders.current.as_deref().and_then(Path::file_name).unwrap_or_default();
    let name =
        machine.ask_file("Enter save file name:", extensions, offer.to_string_lossy().into())?;
    let path = machine.target(&name, extensions)?;
    let warnings = machine.workbook.save(&path)?;
    // A table that has lost formulas or sheets is an export, and the work is still to be saved.
    let is_table = matches!(FileKind::for_saving(&path)?, FileKind::Csv | FileKind::Tsv);
    let is_whole = !is_table || warnings.is_empty();
    machine.note_for(&path, warnings);
    if is_whole {
        machine.mark_saved(Some(path));
    }
    Ok(())
}

fn extract(machine: &mut Machine) -> Step {
    let extensions = machine.worksheet_extensions();
    let name = machine.ask_file("Enter xtract file name:", extensions, String::new())?;
    let range = machine.ask_range("Enter xtract range:")?;
    let path = machine.target(&name, extensions)?;
    let book = machine.book().extract(range, machine.came_by("Values"))?;
    let warnings = Workbook::from_book(book).save(&path)?;
    machine.note_for(&path, warnings);
    Ok(())
}

fn combine(machine: &mut Machine) -> Step {
    let part = match machine.came_by("Entire-File") {
        true => None,
        false => Some(machine.ask_text("Enter range name or address:", "")?),
    };
    let path = machine.ask_source("Name of file to combine:", machine.worksheet_extensions())?;
    let other = machine.load(&path)?.book;
    let part =
        part.map(|name| other.locate(&name).map_err(|error| error.in_file(&path))).transpose()?;
    let Some(from) = part.or(other.active_area(0)) else { return Ok(()) };
    let corner = machine.pointer();
    let mut cells = Vec::new();
    for (at, value) in other.values(from) {
        let (cols, rows) = (at.col - from.start.col, at.row - from.start.row);
        cells.push((super::beside(corner, cols as usize, rows as usize)?, value));
    }
    if machine.came_by("Copy") {
        machine.check_cells(cells.iter().map(|(at, _)| *at))?;
        machine.book_mut().transplant(&other, from, corner, false)?;
        if let Some(filled) = cells.iter().map(|(at, _)| Range::from(*at)).reduce(Range::hull) {
            machine.workbook.entered(filled);
        }
        return Ok(());
    }
    let sign = if machine.came_by("Add") { 1.0 } else { -1.0 };
    let sums = cells.into_iter().filter_map(|(at, value)| {
        let own = match machine.book().content(at) {
            Content::Blank => Value::Blank,
            Content::Constant(own) => own,
            _ => return None,
        };
        let sum = own.to_number().and_then(|own| Ok(own + sign * value.to_number()?));
        let sum = Content::Constant(sum.map_or_else(Value::from, Value::from));
        value.as_text().is_none().then_some((at, sum))
    });
    machine.write(sums.collect())
}

fn erase_or_list(machine: &mut Machine, extensions: Extensions) -> Step {
    if machine.came_by("List") {
        return machine.ask_file("Names of files:", extensions, String::new()).map(drop);
    }
    let name = machine.ask_file("Enter name of file to erase:", extensions, String::new())?;
    let path = match machine.is_trusted {
        true => machine.folders.for_user(&name, extensions),
        false => machine.folders.to_read(&name, extensions)?,
    };
    if !path.is_file() {
        return Err(failure(format!("the file {name} does not exist")).into());
    }
    machine.confirm(("No", "Keep the file"), ("Yes", "Erase the file"))?;
    Ok(match machine.is_trusted {
        true => std::fs::remove_file(&path).map_err(|error| Error::from(error).in_file(path)),
        false => machine.folders.erase(&name, extensions),
    }?)
}

pub fn directory(machine: &mut Machine) -> Step {
    let directory =
        machine.ask("Enter current directory:", |_| (Field::File(None, 1), String::new()))?;
    match machine.is_trusted {
        _ if directory.is_empty() => Ok(()),
        true => set(&mut machine.folders.user_directory, directory),
        false => set(&mut machine.folders.directory, directory),
    }
}
