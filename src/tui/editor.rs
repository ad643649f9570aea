//! The editor's state, and what each input does to it.

use std::time::Duration;

use super::history::{self, History};
use super::keys::Input;
use super::picker::{Picker, Wanted};
use super::player::{Player, note_recalculation};
use crate::address::Address;
use crate::error::{Result, Warning};
use crate::machine::{Key, Pick, View};
use crate::macros::Session;
use crate::sheet::Book;

/// What covers the machine's own state. A macro stands still meanwhile.
pub enum Overlay {
    Help,
    Picker(Picker),
}

pub struct Editor {
    pub(super) session: Session,
    pub(super) player: Player,
    pub(super) history: History,
    pub(super) overlay: Option<Overlay>,
    /// Warnings and remarks, which show until the next input.
    pub(super) notices: Vec<String>,
    /// Where the mouse's button went down, until it is dragged from there.
    pub(super) grip: Option<Address>,
    /// The bytes of the printer's output that the user has been told of.
    printed: usize,
}

impl Editor {
    /// `delay` is the least time from one {CALC} of a macro to the next.
    pub fn new(mut session: Session, delay: Duration) -> Self {
        // A person can stop a macro.
        session.set_max_steps(u64::MAX);
        let (history, overlay, notices, grip, printed) = Default::default();
        Self { session, player: Player::new(delay), history, overlay, notices, grip, printed }
    }

    pub fn warn(&mut self, warnings: &[Warning]) {
        self.notices.extend(warnings.iter().map(Warning::to_string));
    }

    /// Starts `\0`, if there is one.
    pub fn autoexec(&mut self) {
        if self.book().names.get("\\0").is_some() {
            self.press(Key::Alt('0'));
        }
    }

    /// What /Print Printer has printed.
    pub fn take_printed(&mut self) -> String {
        self.session.take_printed()
    }

    pub(super) fn book(&self) -> &Book {
        &self.session.workbook().book
    }

    pub(super) fn view(&self) -> View {
        self.picker().map_or_else(|| self.session.view(), Picker::view)
    }

    pub(super) fn picker(&self) -> Option<&Picker> {
        match &self.overlay {
            Some(Overlay::Picker(picker)) => Some(picker),
            _ => None,
        }
    }

    pub(super) fn has_quit(&self) -> bool {
        self.session.has_quit()
    }

    /// How long there is nothing to do, or `None` if there is nothing until the user acts.
    pub(super) fn patience(&self) -> Option<Duration> {
        self.player.patience().filter(|_| self.session.is_running() && self.overlay.is_none())
    }

    pub(super) fn has_fresh_work(&self) -> bool {
        self.patience().is_some() && self.player.is_fresh()
    }

    pub(super) fn take(&mut self, input: Input) {
        if !self.has_quit() {
            self.act(|editor| editor.obey(input));
        }
    }

    /// Does what the user asked for, and shows what comes of it.
    pub(super) fn act(&mut self, action: impl FnOnce(&mut Self) -> Result<()>) {
        self.notices.clear();
        let was_running = self.session.is_running();
        let outcome = action(self);
        self.settle(was_running, outcome);
    }

    /// Gives a running macro its turn.
    pub(super) fn play(&mut self) {
        if self.patience() != Some(Duration::ZERO) {
            return;
        }
        let outcome = self.player.play(&mut self.session);
        let failed = outcome.is_err();
        self.settle(true, outcome);
        if !self.session.is_running() {
            let typed_ahead = self.session.take_typed_ahead();
            if self.session.has_quit() && self.session.has_unsaved_changes() {
                // A macro's /Quit asks nothing, and the user's does.
                self.session.revoke_quit();
                self.choose("qy");
            } else if !failed {
                typed_ahead.into_iter().for_each(|key| self.take(Input::Key(key)));
            }
        }
    }

    fn settle(&mut self, was_running: bool, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.session.show_error(&error);
        }
        if was_running && !self.session.is_running() {
            self.player.reset();
        }
        if self.session.is_at_rest() {
            self.history.end(&self.session);
        }
        let warnings = self.session.take_warnings();
        self.warn(&warnings);
        let printed = self.session.machine().printer.text.len();
        let notice = "What was printed will be on the terminal when you quit".to_owned();
        if std::mem::replace(&mut self.printed, printed) < printed
            && !self.notices.contains(&notice)
        {
            self.notices.push(notice);
        }
    }

    fn obey(&mut self, input: Input) -> Result<()> {
        if !matches!(input, Input::Key(_)) {
            self.session.clear_error();
        }
        match (self.overlay.take(), input) {
            (Some(Overlay::Picker(picker)), Input::Key(key)) => {
                self.press_in_picker(picker, key)?
            }
            (_, Input::Key(Key::Break)) => self.stop(),
            (_, Input::Menu(letters)) => self.choose(letters),
            (Some(Overlay::Help), _) => {}
            (_, Input::Key(key)) if self.press_on_board(key)? => {}
            (_, Input::Key(key)) => self.press(key),
            (_, Input::Help) => self.overlay = Some(Overlay::Help),
            (_, Input::Undo) => self.undo(),
            (_, Input::PickMacro) if self.session.is_running() => {}
            (_, Input::PickMacro) => {
                self.overlay = Some(Overlay::Picker(Picker::macros(self.book())))
            }
            (_, Input::PickPattern) => self.offer_patterns()?,
            (_, Input::Flip) => self.flip()?,
            (_, Input::Pause) => self.player.toggle_pause(self.session.is_running()),
            (_, Input::StepKey | Input::StepCalc) if !self.session.is_running() => {
                self.notices
                    .push("No macro is running. After Ctrl-P, the next one starts paused".into());
            }
            (_, Input::StepKey) => self.player.step(),
            (_, Input::StepCalc) => self.player.step_to_calc(),
            (_, Input::Faster | Input::Slower) => {
                self.player.change_pace(input == Input::Faster);
                if !self.session.is_running() {
                    self.notices.push(format!("Delay {} ms", self.player.delay.as_millis()));
                }
            }
        }
        Ok(())
    }

    /// Gives a key to the machine, or to the macro that runs.
    pub(super) fn press(&mut self, key: Key) {
        let was_at_rest = self.session.is_at_rest();
        let was_saving = self.session.machine().is_saving() && !self.session.is_running();
        // Only keys that can lead to a change are worth a copy of the workbook.
        let is_harmless = key.is_motion() || matches!(key, Key::Escape | Key::Enter | Key::Goto);
        if was_at_rest && !is_harmless || matches!(key, Key::Alt(_)) {
            self.history.begin(&self.session);
        }
        self.session.press(key);
        self.player.answer();
        if was_saving {
            self.history.follow_save(&self.session);
        } else if was_at_rest && key == Key::Calc {
            note_recalculation(&mut self.session);
        }
    }

    fn press_in_picker(&mut self, mut picker: Picker, key: Key) -> Result<()> {
        match (picker.press(key), picker.wanted) {
            (Pick::Chosen(_), Wanted::Macro) => {
                self.history.begin(&self.session);
                self.session.start_macro(picker.name())?;
            }
            (Pick::Chosen(_), Wanted::Pattern) => self.place(&picker.pattern()?)?,
            (Pick::Cancelled, _) => {}
            _ => self.overlay = Some(Overlay::Picker(picker)),
        }
        Ok(())
    }

    /// Ctrl-Break.
    fn stop(&mut self) {
        self.session.clear_error();
        let (was_at_rest, calcs) = (self.session.is_at_rest(), self.player.calcs);
        match self.session.interrupt() {
            Some(cell) if calcs > 0 => {
                self.notices.push(format!("Stopped in {cell}, after calc {calcs}"))
            }
            Some(cell) => self.notices.push(format!("Stopped in {cell}")),
            None if was_at_rest => self.notices.push("Ctrl-Q quits".into()),
            None => {}
        }
    }

    /// Leaves whatever is under way, and chooses from the slash menu.
    fn choose(&mut self, letters: &str) {
        // A half-typed entry is kept, or else stays on the line with its error.
        if self.session.machine().is_typing() && !self.session.is_running() {
            self.press(Key::Enter);
            if self.session.machine().is_typing() {
                return;
            }
        }
        self.session.interrupt();
        self.history.end(&self.session);
        self.press(Key::Menu);
        letters.chars().for_each(|letter| self.press(Key::Char(letter)));
    }

    fn undo(&mut self) {
        let was_at_rest = self.session.is_at_rest();
        self.session.interrupt();
        // Of something under way that has changed nothing yet, leaving it is the whole undoing.
        if self.history.end(&self.session) || was_at_rest {
            self.notices.push(match self.history.undo(&mut self.session) {
                true => "Undone".into(),
                false if History::can_hold(&self.session) => "There is nothing to undo".into(),
                false => format!("There is no undo past {} cells", history::MAX_CELLS),
            });
        }
    }
}
