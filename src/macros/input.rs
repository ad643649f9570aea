//! A macro that waits: for a pause to end, a key, a line, a menu's choice, or a time.

use std::time::Duration;

use super::notation::keys;

use super::{Event, Session};
use crate::address::Address;
use crate::error::{Error, ErrorKind, Result, Warning};
use crate::machine::{Bar, Key, Line, Mode, Pick, View, failure};
use crate::value::Value;
use crate::value::date::SECONDS_A_DAY;

/// The longest {WAIT}, in hours.
pub const MAX_WAIT_HOURS: f64 = 24.0;
pub const MAX_MENU_ITEMS: i64 = 8;

pub enum Wait {
    /// {?}: keys go to the machine until Enter.
    Pause,
    /// /Range Input: keys go to the machine until the form is left.
    Form,
    /// {GET}
    Key(Address),
    Line(Question, Line),
    /// `calls` tells {MENUCALL} from {MENUBRANCH}.
    Menu {
        bar: Bar,
        first: Address,
        calls: bool,
    },
    /// {WAIT} until a serial time, of which the driver may have been `told`.
    Time {
        until: f64,
        told: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Label,
    Number,
}

/// {GETLABEL} and {GETNUMBER} always go on. /XL and /XN end the macro on {ESC}, and /XN insists
/// on a number.
pub struct Question {
    pub prompt: String,
    pub target: Address,
    pub wanted: Wanted,
    pub is_strict: bool,
}

impl Session {
    pub(super) fn wait_for(&mut self, wait: Wait) -> Result<()> {
        self.run.wait = Some(wait);
        Ok(())
    }

    pub(super) fn ask(&mut self, question: Question) -> Result<()> {
        self.wait_for(Wait::Line(question, Line::default()))
    }

    pub(super) fn show_menu(&mut self, first: Address, calls: bool) -> Result<()> {
        let text = |col, row| Some(self.workbook().value(first.offset(col, row)?).to_string());
        let choices = (0..MAX_MENU_ITEMS)
            .map_while(|col| text(col, 0).filter(|name| !name.is_empty()).zip(text(col, 1)));
        let bar = Bar::new(choices);
        if bar.choices.is_empty() {
            return Err(failure(format!("there is no menu at {first}: the cell is blank")));
        }
        self.wait_for(Wait::Menu { bar, first, calls })
    }

    pub(super) fn wait_until(&mut self, until: f64) -> Result<()> {
        let hours = (until - self.workbook().engine.environment.now()) * 24.0;
        if hours > MAX_WAIT_HOURS {
            let message =
                format!("a {{WAIT}} of {hours:.0} hours is past the limit of {MAX_WAIT_HOURS}");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        self.wait_for(Wait::Time { until, told: false })
    }

    /// {LOOK}: stores the first key that was typed ahead, and leaves it there.
    pub(super) fn look(&mut self, cell: Address) -> Result<()> {
        let answered = || self.answers.front().map(|answer| first_key(answer));
        let key = self.typed_ahead.front().copied().or_else(answered);
        self.run.looked_in_vain = key.is_none().then_some(self.steps);
        self.store(cell, key.map(key_text).unwrap_or_default().into())
    }

    /// Gives the waiting macro the next key or answer, if there is one.
    pub(super) fn attend(&mut self) -> Result<Option<Event>> {
        if let Some(Wait::Time { until, told }) = &mut self.run.wait {
            let clock = &mut self.machine.workbook.engine.environment;
            let days = (*until - clock.now()).max(0.0);
            if !std::mem::replace(told, true) {
                return Ok(Some(Event::Wait(Duration::from_secs_f64(days * SECONDS_A_DAY))));
            }
            clock.skipped += days;
            self.run.wait = None;
        } else if let Some(key) = self.typed_ahead.pop_front() {
            self.give_key(key, true)?;
        } else if let Some(answer) = self.answers.pop_front() {
            self.give_answer(&answer)?;
        } else {
            return Ok(Some(Event::NeedsInput));
        }
        Ok(None)
    }

    /// A macro that ends in the middle of a command leaves the rest to the user, and so to the
    /// answers that are queued.
    pub(super) fn wind_up(&mut self) -> Result<Option<Event>> {
        let left_open = self.run.step.cell.is_some() && !self.machine.is_ready();
        let Some(answer) = left_open.then(|| self.answers.pop_front()).flatten() else {
            self.flush_file()?;
            self.run = Default::default();
            return Ok(Some(Event::Done));
        };
        self.keys_for(&answer).into_iter().try_for_each(|key| self.feed(key, false))?;
        Ok(None)
    }

    /// The keys that give an answer to the machine, ending with Enter.
    fn keys_for(&self, answer: &str) -> Vec<Key> {
        let mut keys = keys(answer);
        if let View { mode: Mode::Menu, bar: Some(bar), .. } = self.machine.view()
            && let Some(index) = bar.find(answer).filter(|_| !answer.is_empty())
        {
            keys =
                std::iter::once(Key::Home).chain(std::iter::repeat_n(Key::Right, index)).collect();
        }
        if keys.last() != Some(&Key::Enter) {
            keys.push(Key::Enter);
        }
        keys
    }

    fn give_answer(&mut self, answer: &str) -> Result<()> {
        match &mut self.run.wait {
            Some(Wait::Key(_)) => self.give_key(first_key(answer), false),
            Some(Wait::Line(..) | Wait::Menu { .. }) if keys(answer) == [Key::Escape] => {
                self.give_key(Key::Escape, false)
            }
            Some(Wait::Line(_, line)) => {
                *line = Line::new(answer);
                self.give_key(Key::Enter, false)
            }

            Some(Wait::Menu { bar, .. }) => {
                bar.highlight = bar.find(answer.trim_end_matches('~')).ok_or_else(|| {
                    let message = format!("the answer {answer:?} is none of {}", bar.names());
                    Error::new(ErrorKind::Invalid, message)
                })?;
                self.give_key(Key::Enter, false)
            }
            Some(Wait::Form) => {
                self.keys_for(answer).into_iter().try_for_each(|key| self.give_key(key, false))
            }
            // The last Enter ends the pause. Any before it is the machine's.
            _ => {
                let keys = self.keys_for(answer);
                keys[..keys.len() - 1].iter().try_for_each(|&key| self.feed(key, false))?;
                self.give_key(Key::Enter, false)
            }
        }
    }

    pub(super) fn give_key(&mut self, key: Key, by_user: bool) -> Result<()> {
        let Some(mut wait) = self.run.wait.take() else { return Ok(()) };
        match &mut wait {
            Wait::Pause if key == Key::Enter => return Ok(()),
            Wait::Pause => {
                self.run.wait = Some(wait);
                return self.feed(key, by_user);
            }
            Wait::Form => {
                let outcome = self.feed(key, by_user);
                self.run.wait = (!self.machine.is_ready()).then_some(wait);
                return outcome;
            }
            Wait::Key(cell) => return self.store(*cell, key_text(key).into()),
            Wait::Line(question, line)
                if key == Key::Enter || key == Key::Escape && line.text.is_empty() =>
            {
                if key == Key::Escape && question.is_strict {
                    return self.quit();
                }
                let value = match question.wanted {
                    Wanted::Label => Some(line.text.as_str().into()),
                    Wanted::Number => {
                        self.evaluate(&line.text).ok().filter(|value| value.as_text().is_none())
                    }
                };
                let fault = || format!("the answer {:?} is not a number", line.text);
                match value {
                    Some(value) => return self.store(question.target, value),
                    None if !question.is_strict => {
                        self.machine
                            .note(Warning::at(question.target, fault() + ", so ERR is stored"));
                        return self.store(question.target, Value::Err);
                    }
                    None if by_user => self.error = Some("a number is needed".into()),
                    None => return Err(failure(fault())),
                }
            }
            Wait::Line(_, line) => line.edit(key),
            Wait::Menu { bar, first, calls } => match bar.press(key) {
                Pick::Chosen(index) => {
                    let start = first
                        .offset(index as i64, 2)
                        .ok_or_else(|| failure("the menu has no macros"))?;
                    return if *calls { self.call(start, &[]) } else { self.branch(start) };
                }
                Pick::Cancelled => return Ok(()),
                Pick::Pending | Pick::Unknown(_) => {}
            },
            Wait::Time { .. } => {}
        }
        self.wait_for(wait)
    }

    /// All that the control panel shows.
    pub(crate) fn view(&self) -> View {
        let view = match &self.run.wait {
            Some(Wait::Line(Question { prompt, .. }, line)) => View {
                mode: Mode::Edit,
                prompt: prompt.clone(),
                line: Some(line.clone()),
                ..View::default()
            },
            Some(Wait::Menu { bar, .. }) => {
                View { mode: Mode::Menu, bar: Some(bar.clone()), ..View::default() }
            }
            _ => self.machine.view(),
        };
        let mode =
            if self.error.is_some() && view.line.is_none() { Mode::Error } else { view.mode };
        View { mode, error: self.error.clone(), indicator: self.indicator.clone(), ..view }
    }

    /// What is being asked: a prompt, or a menu's choices with their descriptions, a line each.
    pub(crate) fn question(&self) -> String {
        let View { mode, prompt, bar, line, .. } = self.view();
        match (&self.run.wait, bar) {
            (Some(Wait::Key(_)), _) => "Press a key:".into(),
            (_, Some(bar)) if mode == Mode::Menu => {
                let width =
                    bar.choices.iter().map(|choice| choice.name.trim().chars().count()).max();
                let width = width.unwrap_or(0);
                let rows = bar.choices.iter().map(|choice| {
                    format!("\n  {:width$}  {}", choice.name.trim(), choice.help.trim())
                        .trim_end()
                        .to_owned()
                });
                std::iter::once("Choose one of:".into()).chain(rows).collect()
            }
            _ if !prompt.trim().is_empty() => prompt.trim().into(),
            (Some(Wait::Line(Question { target, .. }, _)), _) => format!("Entry for {target}:"),
            _ => {
                let typed = line.map(|line| format!(" {}", line.text)).unwrap_or_default();
                format!("Entry for {}:{typed}", self.machine.pointer())
            }
        }
    }

    /// Ends the macro for want of an answer, and gives the error that shows the question.
    pub(crate) fn give_up(&mut self) -> Error {
        let message = format!("input is needed, and no answer is left\n{}", self.question());
        let error = self.at_step(Error::new(ErrorKind::NeedsInput, message));
        self.interrupt();
        error
    }
}

/// An empty answer is Enter.
fn first_key(answer: &str) -> Key {
    keys(answer).first().copied().unwrap_or(Key::Enter)
}

/// A key as {GET} stores it.
fn key_text(key: Key) -> String {
    match key {
        Key::Escape => "{ESCAPE}".into(),
        Key::Backspace => "{BACKSPACE}".into(),
        Key::Delete => "{DELETE}".into(),
        Key::Insert => "{INSERT}".into(),
        key => key.to_string(),
    }
}
