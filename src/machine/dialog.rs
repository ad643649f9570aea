//! How commands ask their questions.
//!
//! A command is a plain function that asks and then acts. At a question with no answer yet it
//! stops, and when the answer is in, it runs again from the top. So {ESC} only has to drop the last
//! answer, and a command must change nothing before its last question.

use super::pointer::{Place, Pointing};
use super::prompt::{Field, Prompt};
use super::{Bar, Focus, Key, Line, Machine, Pick, Signal, failure, unsupported};
use crate::address::{Address, Range};
use crate::error::{Error, Result};
use crate::sheet::Role;
use crate::value::Value;

pub type Command = fn(&mut Machine) -> Step;
pub type Step<T = ()> = Result<T, Stop>;

/// Why a command did not reach its end.
pub enum Stop {
    Ask(Box<Prompt>),
    Choose(Bar),
    Fail(Error),
    /// The user thought better of it.
    Declined,
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Fail(error)
    }
}

/// A command under way.
pub struct Dialog {
    command: Command,
    answers: Vec<String>,
    /// How many of the answers this run has taken.
    taken: usize,
    pub origin: Place,
}

impl Machine {
    pub(super) fn start(&mut self, command: Command) -> Result<()> {
        self.dialog = Some(Dialog { command, answers: Vec::new(), taken: 0, origin: self.place() });
        self.run_dialog(|_| true)
    }

    pub(super) fn answer(&mut self, text: String) -> Result<()> {
        self.run_dialog(|answers| {
            answers.push(text);
            true
        })
    }

    /// Returns to the question before, or to the menu.
    pub(super) fn back_out(&mut self) -> Result<()> {
        self.run_dialog(|answers| answers.pop().is_some())
    }

    /// Changes the answers, and runs the command unless `change` gives it up.
    fn run_dialog(&mut self, change: impl FnOnce(&mut Vec<String>) -> bool) -> Result<()> {
        let Some(dialog) = &mut self.dialog else { return Ok(()) };
        dialog.taken = 0;
        let (goes_on, command, origin) =
            (change(&mut dialog.answers), dialog.command, dialog.origin);
        self.go_back(origin);
        if !goes_on {
            self.dialog = None;
            self.show_menu();
            return Ok(());
        }
        let revision = self.book().changes.revision;
        match command(self) {
            outcome @ (Ok(()) | Err(Stop::Declined)) => {
                self.dialog = None;
                let is_edit = !self.menus.is_empty() || self.book().changes.revision != revision;
                self.edits += u64::from(
                    outcome.is_ok() && is_edit && !matches!(self.signal, Some(Signal::Quit)),
                );
                self.workbook.settle();
                self.finish_item();
                if self.tour.is_some() {
                    self.focus = Focus::Ready;
                }
            }
            Err(Stop::Ask(prompt)) => self.focus = Focus::Prompt(*prompt),
            Err(Stop::Choose(bar)) => self.focus = Focus::Choice(bar),
            Err(Stop::Fail(error)) => return Err(error),
        }
        Ok(())
    }

    pub(super) fn press_in_choice(&mut self, mut bar: Bar, key: Key) -> Result<()> {
        match bar.press(key) {
            Pick::Chosen(index) => return self.answer(bar.choices.swap_remove(index).name),
            Pick::Cancelled => return self.back_out(),
            Pick::Unknown(letter) if !self.by_user => {
                let (path, names) = (self.path(self.menus.len()), bar.names());
                return Err(unsupported(format!("{path} has no {letter:?} here, only {names}")));
            }
            _ => self.focus = Focus::Choice(bar),
        }
        Ok(())
    }

    fn next_answer(&mut self) -> Option<String> {
        let dialog = self.dialog.as_mut()?;
        dialog.taken += 1;
        dialog.answers.get(dialog.taken - 1).cloned()
    }

    /// Asks, with the field and the offer that `prepare` gives.
    pub(super) fn ask(
        &mut self,
        question: &'static str,
        prepare: impl FnOnce(&mut Self) -> (Field, String),
    ) -> Step<String> {
        self.next_answer().ok_or_else(|| {
            let (field, offer) = prepare(self);
            Stop::Ask(Box::new(Prompt::new(question, field, Line::new(offer))))
        })
    }

    /// Gives the name of the choice made. Each choice is a name and its help.
    pub(super) fn choose(&mut self, choices: &[(&str, &str)]) -> Step<String> {
        self.next_answer().ok_or_else(|| Stop::Choose(Bar::new(choices.iter().copied())))
    }

    /// Ends the command unless the second choice is made.
    pub(super) fn confirm(&mut self, no: (&str, &str), yes: (&str, &str)) -> Step {
        if self.choose(&[no, yes])? == yes.0 { Ok(()) } else { Err(Stop::Declined) }
    }

    /// Asks for text that is typed over the offer, from its start.
    pub(super) fn ask_over(&mut self, question: &'static str, offer: &str) -> Step<String> {
        let mut line = Line::new(offer);
        [Key::Home, Key::Insert].into_iter().for_each(|key| line.edit(key));
        self.next_answer()
            .ok_or_else(|| Stop::Ask(Box::new(Prompt::new(question, Field::Text, line))))
    }

    /// Asks for text, which typing adds to.
    pub(super) fn ask_text(&mut self, question: &'static str, offer: &str) -> Step<String> {
        self.ask(question, |_| (Field::Text, offer.into()))
    }

    /// Asks for a number, which may be typed as a formula.
    pub(super) fn ask_number(&mut self, question: &'static str, offer: f64) -> Step<f64> {
        let text = self.ask(question, |_| (Field::Short, Value::from(offer).to_string()))?;
        if text.trim().is_empty() {
            return Ok(offer);
        }
        let number = self.workbook.evaluate(&text)?.to_number();
        Ok(number.map_err(|_| failure(format!("{text} is not a number")))?)
    }

    pub(super) fn ask_within<T: Copy + Into<f64> + TryFrom<i64>>(
        &mut self,
        question: &'static str,
        offer: T,
        limits: std::ops::RangeInclusive<T>,
    ) -> Step<T> {
        let number = self.ask_number(question, offer.into())?.trunc();
        let (least, most): (f64, f64) = ((*limits.start()).into(), (*limits.end()).into());
        let whole = T::try_from(number as i64).ok().filter(|_| (least..=most).contains(&number));
        Ok(whole.ok_or_else(|| failure(format!("{number} is not between {least} and {most}")))?)
    }

    /// Asks for a range name, and lists those that exist.
    pub(super) fn ask_name(&mut self, question: &'static str) -> Step<String> {
        self.ask(question, |machine| (Field::Name(machine.name_list()), String::new()))
    }

    /// Asks for a range. The prompt shows `offer`, or else starts unanchored at the pointer.
    pub(super) fn ask_range_from(
        &mut self,
        question: &'static str,
        offer: Option<Range>,
    ) -> Step<Range> {
        let text = self.ask(question, |machine| {
            let pointing = Pointing { origin: machine.place(), anchor: offer.map(Range::start) };
            machine.point_at(offer.map_or(machine.pointer(), Range::end));
            (Field::Range(pointing, None), String::new())
        })?;
        Ok(self.locate(&text)?)
    }

    /// Asks for a range, anchored at the pointer.
    pub(super) fn ask_range(&mut self, question: &'static str) -> Step<Range> {
        self.ask_range_from(question, Some(self.pointer().into()))
    }

    pub(super) fn ask_cell(&mut self, question: &'static str) -> Step<Address> {
        Ok(self.ask_range_from(question, None)?.start)
    }

    /// Asks for a range that is offered again next time.
    pub(super) fn ask_role(&mut self, question: &'static str, role: Role) -> Step<Range> {
        let offer = self.book().settings.ranges.get(&role).copied();
        let range = self.ask_range_from(question, offer)?;
        self.settings().ranges.insert(role, range);
        Ok(range)
    }

    /// The range names, unless there are none.
    pub(super) fn name_list(&self) -> Option<Bar> {
        let names = &self.book().names;
        (!names.is_empty()).then(|| Bar::new(names.iter().map(|(name, at)| (name, at.to_string()))))
    }
}
