//! A workbook at the keyboard: what library users, the command line and the screen all drive.

use std::collections::VecDeque;
use std::fmt;
use std::path::{Path, PathBuf};

use super::Event;
use super::input::Wait;
use super::listing::is_macro_name;
use super::runner::{Cursor, Run};
use super::text_file::TextFile;
use crate::address::Address;
use crate::error::{Error, ErrorKind, Result, Warning};
use crate::machine::{Key, Machine};
use crate::workbook::Workbook;

/// A workbook with 1-2-3's keyboard, menus and macros.
///
/// A new session can touch no file. Steps, subroutine depth and `{WAIT}` all have limits, so every
/// call returns.
///
/// ```
/// use zsheet::{Session, Value, Workbook};
///
/// let mut workbook = Workbook::new();
/// workbook.enter("C1".parse()?, "{GETNUMBER \"Price? \",A1}{GOTO}A2~+A1*2~")?;
/// workbook.define_name("\\P", "C1".parse()?)?;
///
/// let mut session = Session::new(workbook);
/// session.queue_answer("21");
/// session.run_macro("P")?;
/// session.type_keys("/cA2~A3~")?;
/// assert_eq!(session.workbook().value("A3".parse()?), Value::Number(84.0));
/// # Ok::<(), zsheet::Error>(())
/// ```
pub struct Session {
    pub(super) machine: Machine,
    pub(super) run: Run,
    pub(super) answers: VecDeque<String>,
    /// A person's keys that no macro has asked for yet.
    pub(super) typed_ahead: VecDeque<Key>,
    /// The file that {OPEN} opened.
    pub(super) file: Option<TextFile>,
    pub(super) steps: u64,
    pub(super) max_steps: u64,
    pub(super) tracing: bool,
    pub(super) has_quit: bool,
    pub(super) indicator: Option<String>,
    /// The message of the error that a person's last key caused.
    pub(super) error: Option<String>,
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").field("workbook", self.workbook()).finish_non_exhaustive()
    }
}

impl Session {
    /// The steps that a macro may take, unless [`Session::set_max_steps`] says otherwise.
    pub const DEFAULT_MAX_STEPS: u64 = 1_000_000;

    /// Starts in READY mode, with the pointer where the workbook has it. `\0` is not run.
    pub fn new(workbook: Workbook) -> Self {
        Self {
            machine: Machine::new(workbook),
            run: Run::default(),
            answers: VecDeque::new(),
            typed_ahead: VecDeque::new(),
            file: None,
            steps: 0,
            max_steps: Self::DEFAULT_MAX_STEPS,
            tracing: false,
            has_quit: false,
            indicator: None,
            error: None,
        }
    }

    /// The workbook as it stands. After /File Retrieve, that is the one retrieved.
    pub fn workbook(&self) -> &Workbook {
        &self.machine.workbook
    }

    /// The workbook, to be changed directly. Protection does not apply.
    pub fn workbook_mut(&mut self) -> &mut Workbook {
        &mut self.machine.workbook
    }

    /// Ends the session. Call [`Session::finish`] first if an entry may be half typed.
    pub fn into_workbook(self) -> Workbook {
        self.machine.workbook
    }

    /// Runs a macro to its end. `Z`, `z` and `\Z` are the same, and any range name works.
    ///
    /// An error names the macro's cell and the position in it. Its kind is
    /// [`ErrorKind::NeedsInput`] if the macro asked for more answers than were queued.
    pub fn run_macro(&mut self, name: &str) -> Result<()> {
        self.run_generations(name, u64::MAX)
    }

    /// Runs a macro until it ends, or is about to `{CALC}` for time number `count + 1`.
    pub fn run_generations(&mut self, name: &str, count: u64) -> Result<()> {
        self.start_macro(name)?;
        self.drive(Some(count).filter(|&count| count < u64::MAX))
    }

    /// Types keys in macro notation. An entry, prompt or menu left open stays so for the next call.
    pub fn type_keys(&mut self, keys: &str) -> Result<()> {
        self.start_keys(keys);
        self.drive(None)
    }

    /// Returns to READY mode. A half-typed entry is entered and an open menu is left, each with a
    /// warning. A command that still has a question is dropped, with an error that shows it.
    pub fn finish(&mut self) -> Result<()> {
        if self.machine.is_asking() {
            return Err(self.give_up());
        } else if self.machine.is_typing() {
            self.feed(Key::Enter, false)?;
            // The first Enter may only have picked a name from a list.
            if self.machine.is_typing() {
                self.feed(Key::Enter, false)?;
            }
            let message = "the entry lacked its closing ~, and was entered all the same";
            self.machine.note(Warning::at(self.machine.pointer(), message));
        } else if let Some(bar) = self.machine.view().bar {
            self.machine.warn(format!("the keys ended in a menu: {}", bar.names()));
        }
        self.machine.cancel();
        Ok(())
    }

    /// Queues the answer to a later prompt, menu or pause.
    ///
    /// A menu takes a choice's name or its first letters. `{?}` takes keys in macro notation.
    pub fn queue_answer(&mut self, answer: &str) {
        self.answers.push_back(answer.into());
    }

    /// Sets the most keys and commands of one run. Under [`Session::run_generations`] the count
    /// starts again at each `{CALC}`.
    pub fn set_max_steps(&mut self, steps: u64) {
        self.max_steps = steps;
    }

    /// Lets macros read the files in a folder and below it.
    pub fn allow_reading(&mut self, folder: impl Into<PathBuf>) {
        self.machine.folders.input = Some(folder.into());
    }

    /// Lets macros write and erase files in a folder. Later reads look there first.
    pub fn allow_writing(&mut self, folder: impl Into<PathBuf>) {
        self.machine.folders.output = Some(folder.into());
    }

    /// Tells which file the workbook came from, so that /File Save can offer its name. No macro
    /// may change that file.
    pub fn set_file(&mut self, path: impl Into<PathBuf>) {
        let folders = &mut self.machine.folders;
        folders.current = Some(path.into());
        folders.original.clone_from(&folders.current);
    }

    /// The warnings since the last call.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.machine.warnings)
    }

    /// What /Print Printer has printed since the last call.
    pub fn take_printed(&mut self) -> String {
        std::mem::take(&mut self.machine.printer.text)
    }

    fn drive(&mut self, mut generations: Option<u64>) -> Result<()> {
        loop {
            match (self.resume(u64::MAX)?, &mut generations) {
                (Event::Done, _) => return Ok(()),
                (Event::NeedsInput, _) => return Err(self.give_up()),
                (Event::AboutToCalc, Some(0)) => drop(self.interrupt()),
                (Event::AboutToCalc, Some(left)) => {
                    *left -= 1;
                    self.reset_steps();
                }
                _ => {}
            }
        }
    }
}

/// For drivers that call [`Session::resume`] themselves.
impl Session {
    pub(crate) fn start_macro(&mut self, name: &str) -> Result<()> {
        let names = &self.machine.book().names;
        let found = names.get(&format!("\\{name}")).or_else(|| self.machine.locate(name).ok());
        let Some(range) = found else {
            let macros: Vec<_> =
                names.iter().map(|(name, _)| name).filter(|name| is_macro_name(name)).collect();
            let wanted = format!("\\{}", name.to_uppercase());
            let wanted = if is_macro_name(&wanted) { &wanted } else { name };
            return Err(Error::new(
                ErrorKind::Macro,
                match macros.is_empty() {
                    true => format!("there is no macro {wanted}: the worksheet has none"),
                    false => format!(
                        "there is no macro {wanted}: the worksheet has {}",
                        macros.join(", ")
                    ),
                },
            ));
        };
        self.start_at(range.start);
        Ok(())
    }

    pub(crate) fn start_keys(&mut self, keys: &str) {
        self.start_with(Cursor { cell: None, text: keys.into(), offset: 0 });
    }

    /// Ctrl-Break: ends any macro and returns to READY. Gives the cell that the macro was in.
    pub(crate) fn interrupt(&mut self) -> Option<Address> {
        self.machine.cancel();
        self.typed_ahead.clear();
        let cell = self.run.step.cell;
        self.end_run();
        cell
    }

    pub(crate) fn reset_steps(&mut self) {
        self.steps = 0;
    }

    /// Makes [`Session::resume`] report each step.
    pub(crate) fn set_tracing(&mut self, tracing: bool) {
        self.tracing = tracing;
    }

    /// The queued answers that nothing has asked for.
    pub(crate) fn unused_answers(&self) -> usize {
        self.answers.len()
    }

    /// A person's key. If [`Session::is_running`] afterwards, resume. An error shows in the view.
    pub(crate) fn press(&mut self, key: Key) {
        if self.error.take().is_some()
            && self.machine.is_ready()
            && !self.is_running()
            && matches!(key, Key::Enter | Key::Escape)
        {
            return;
        }
        let outcome = match (key, &self.run.wait) {
            (Key::Break, _) => {
                self.interrupt();
                Ok(())
            }
            (Key::Alt(letter), _) if !self.is_running() => self.start_macro(&format!("\\{letter}")),
            _ if !self.is_running() => {
                self.reset_steps();
                self.feed(key, true)
            }
            (_, None | Some(Wait::Time { .. })) => {
                self.typed_ahead.push_back(key);
                Ok(())
            }
            _ => {
                self.reset_steps();
                self.give_key(key, true)
            }
        };
        if let Err(error) = outcome {
            self.show_error(&error);
        }
    }

    /// Puts the view in ERROR mode until the next key.
    pub(crate) fn show_error(&mut self, error: &Error) {
        self.error = error.to_string().lines().next().map(String::from);
    }

    /// The CMD indicator.
    pub(crate) fn is_running(&self) -> bool {
        !self.run.frames.is_empty()
    }

    /// Whether /Quit Yes was chosen.
    pub(crate) fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Sets the characters across and the rows down that cells have, and scrolls to the pointer.
    pub(crate) fn set_window(&mut self, width: u32, rows: u32) {
        self.machine.set_window(width, rows);
    }

    /// Points at a cell, if the mode allows.
    pub(crate) fn click(&mut self, at: Address) {
        self.machine.by_user = true;
        self.machine.click(at);
    }

    /// Grows with each entry and command that is completed.
    pub(crate) fn edits(&self) -> u64 {
        self.machine.edits
    }

    /// Puts back an earlier state of the workbook, which counts as an edit.
    pub(crate) fn restore(&mut self, workbook: Workbook) {
        self.interrupt();
        self.machine.workbook = workbook;
        self.machine.edits += 1;
    }

    pub(crate) fn has_unsaved_changes(&self) -> bool {
        self.machine.edits != self.machine.saved_edits
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        self.machine.folders.current.as_deref()
    }
}
