//! The keystroke machine: one key in, state changed. It knows no terminal and no macros.

mod commands;
mod dialog;
mod entry;
pub mod folder;
mod key;
mod line;
mod menu;
mod paper;
mod pointer;
mod prompt;
#[cfg(feature = "tui")]
mod saving;
mod tour;
mod view;

pub use commands::NOT_DRAWN;
pub use key::Key;
pub use line::Line;
pub use menu::{Bar, Pick};
pub use view::{Mode, View};
#[cfg(test)]
pub use {
    commands::MAIN,
    key::KEY_NAMES,
    menu::{Action, Item},
};

use std::path::PathBuf;

use crate::address::{Address, Range};
use crate::error::{Error, ErrorKind, Result, Warning};
use crate::sheet::{Book, Content, MAX_SHEETS, Settings, Shift};
use crate::workbook::Workbook;
use commands::Memory;
use dialog::Dialog;
use entry::Entry;
use folder::Folders;
use menu::Level;
use paper::Paper;
use pointer::Window;
use prompt::Prompt;
use tour::Tour;

/// The most warnings kept until someone takes them.
const MAX_WARNINGS: usize = 100;

/// What the next key goes to.
#[derive(Default)]
enum Focus {
    #[default]
    Ready,
    Entry(Entry),
    /// The last of the open menus.
    Menu,
    /// A command's question.
    Prompt(Prompt),
    /// A command's own little menu, such as Cancel or Replace.
    Choice(Bar),
}

/// What a command asks of whoever drives the machine.
#[derive(Clone, Copy)]
pub enum Signal {
    /// Rows or columns were inserted or deleted, and a macro may have moved with them.
    Shifted(Shift),
    /// Another worksheet has taken this one's place.
    Replaced,
    Quit,
}

#[derive(Default)]
pub struct Machine {
    pub workbook: Workbook,
    pub folders: Folders,
    /// Whether the keys come from a person, whose window may have any size.
    pub by_user: bool,
    pub signal: Option<Signal>,
    pub warnings: Vec<Warning>,
    pub printer: Paper,
    /// Counts the entries and commands completed.
    pub edits: u64,
    /// The count of edits when the worksheet was last saved or retrieved.
    pub saved_edits: u64,
    /// Whether a person typed all of the present command, which may then use any file.
    is_trusted: bool,
    focus: Focus,
    menus: Vec<Level>,
    dialog: Option<Dialog>,
    window: Window,
    tour: Option<Tour>,
    memory: Memory,
    /// Where /Print goes instead of the printer.
    print_file: Option<(PathBuf, Paper)>,
}

impl Machine {
    pub fn new(workbook: Workbook) -> Self {
        Self { workbook, ..Self::default() }
    }

    /// After an error the machine is READY, unless a person has a faulty entry to put right.
    pub fn press(&mut self, key: Key) -> Result<()> {
        self.is_trusted = self.by_user && (self.is_trusted || self.is_ready());
        if !key.is_motion() {
            self.window.end_pressed = false;
        }
        if key == Key::Break {
            self.cancel();
            return Ok(());
        }
        let outcome = match std::mem::take(&mut self.focus) {
            Focus::Ready => self.press_ready(key),
            Focus::Entry(entry) => self.press_in_entry(entry, key),
            Focus::Menu => self.press_in_menu(key),
            Focus::Prompt(prompt) => self.press_in_prompt(prompt, key),
            Focus::Choice(bar) => self.press_in_choice(bar, key),
        };
        if outcome.is_err() && !(self.by_user && self.is_typing()) {
            self.cancel();
        }
        outcome
    }

    fn press_ready(&mut self, key: Key) -> Result<()> {
        match key {
            _ if self.press_on_tour(key) => {}
            Key::Char('/' | '<') | Key::Menu if self.tour.is_none() => self.open_menu(),
            Key::Char(symbol) => self.focus = Focus::Entry(Entry::typed(symbol)),
            Key::Edit => {
                self.focus = Focus::Entry(Entry::edited(self.book().entry(self.pointer())));
            }
            Key::Calc => self.workbook.recalculate(),
            Key::Goto => return self.start(commands::goto),
            Key::Query => return self.start(commands::repeat_query),
            Key::Table => return self.start(commands::repeat_table),
            Key::Window => self.switch_pane(),
            Key::NextSheet => self.turn_sheet(1),
            Key::PreviousSheet => self.turn_sheet(-1),
            Key::Graph => self.warn(NOT_DRAWN),
            Key::Help => self.warn("1-2-3's help screens are not shown"),
            key if key.is_motion() => self.travel(key, false),
            _ => {}
        }
        Ok(())
    }

    /// Leaves any entry, prompt or menu.
    pub fn cancel(&mut self) {
        if let Focus::Entry(entry) = std::mem::take(&mut self.focus)
            && let Some(pointing) = entry.pointing
        {
            self.go_back(pointing.origin);
        }
        if let Some(dialog) = self.dialog.take() {
            self.go_back(dialog.origin);
        }
        if let Some(tour) = self.tour.take() {
            self.go_back(tour.origin);
        }
        self.menus.clear();
    }

    pub fn is_ready(&self) -> bool {
        self.has_no_line() && self.tour.is_none()
    }

    /// Whether the control panel is free of entries, prompts and menus.
    pub fn has_no_line(&self) -> bool {
        matches!(self.focus, Focus::Ready)
    }

    pub fn is_typing(&self) -> bool {
        matches!(self.focus, Focus::Entry(_))
    }

    /// Whether a command is under way that still has a question to be answered.
    pub fn is_asking(&self) -> bool {
        self.dialog.is_some()
    }

    pub fn book(&self) -> &Book {
        &self.workbook.book
    }

    fn book_mut(&mut self) -> &mut Book {
        &mut self.workbook.book
    }

    fn settings(&mut self) -> &mut Settings {
        &mut self.workbook.book.settings
    }

    pub fn pointer(&self) -> Address {
        self.book().settings.pointer
    }

    /// Notes a warning, once.
    pub fn warn(&mut self, message: impl Into<String>) {
        self.note(Warning::new(message));
    }

    pub fn note(&mut self, warning: Warning) {
        if self.warnings.len() <= MAX_WARNINGS && !self.warnings.contains(&warning) {
            let is_full = self.warnings.len() == MAX_WARNINGS;
            self.warnings.push(if is_full {
                Warning::new("further warnings are left out")
            } else {
                warning
            });
        }
    }

    /// The range typed at a prompt: an address on the pointer's sheet, a name, or two of either.
    pub fn locate(&self, text: &str) -> Result<Range> {
        let names = &self.book().names;
        // The way of `\Z`, which loops take at every turn.
        if let Some(range) = text.starts_with('\\').then(|| names.get(text)).flatten() {
            return Ok(range);
        }
        let one = |text: &str| {
            let range = self.book().locate(text)?;
            let is_local = !text.contains(':') && text.parse::<Range>().ok() == Some(range);
            let sheet = if is_local { self.pointer().sheet } else { range.start.sheet };
            if usize::from(sheet) >= MAX_SHEETS {
                return Err(failure(format!("{text} lies past the last of {MAX_SHEETS} sheets")));
            }
            Ok(Range::new(range.start.on_sheet(sheet), range.end))
        };
        one(text).or_else(|error: Error| {
            let corners = text.split('.').filter(|corner| !corner.is_empty()).map(one);
            let corners = corners.collect::<Result<Vec<_>>>().unwrap_or_default();
            corners.into_iter().reduce(Range::hull).ok_or(error)
        })
    }

    /// Stores a cell's content, if protection allows.
    pub fn put(&mut self, at: Address, content: Content) -> Result<()> {
        self.check_unprotected(at.into())?;
        self.edits += 1;
        self.workbook.put(at, content)
    }

    /// Blanks the cells, if protection allows.
    pub fn erase(&mut self, range: Range) -> Result<()> {
        self.check_erasable(range)?;
        self.edits += 1;
        self.workbook.erase(range);
        Ok(())
    }

    /// Fails if protection is on and holds for any cell of `range`.
    fn check_unprotected(&self, range: Range) -> Result<()> {
        self.check_cells(range.cells())
    }

    /// Fails if protection is on and holds for any filled cell of `range`.
    fn check_erasable(&self, range: Range) -> Result<()> {
        self.check_cells(self.book().values(range).map(|(at, _)| at))
    }

    fn check_cells(&self, mut cells: impl Iterator<Item = Address>) -> Result<()> {
        let book = self.book();
        match book.settings.protection.then(|| cells.find(|&at| !book.style(at).unprotected)) {
            Some(Some(at)) => Err(failure(format!("{at} is a protected cell"))),
            _ => Ok(()),
        }
    }
}

/// An error that 1-2-3 would have raised too.
pub fn failure(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Macro, message)
}

/// An error for what 1-2-3 or one of its kin can do, and this machine cannot.
pub fn unsupported(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Unsupported, message)
}
