//! The runner's loop: it takes one key or command at a time, and reports what its driver must know.

use std::sync::Arc;
use std::time::Duration;

use super::Session;
use super::flow::{Frame, Handler};
use super::input::Wait;
use super::keywords::{Keyword, SlashX};
use super::notation::{Token, split_arguments, token};
use crate::address::Address;
use crate::error::{Error, ErrorKind, Result};
use crate::machine::{Key, Signal, unsupported};

/// Why [`Session::resume`] returned.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// No macro is running any more.
    Done,
    /// The macro waits for a key or an answer. See [`Session::question`].
    NeedsInput,
    /// The next step is a {CALC} that recalculates.
    AboutToCalc,
    Recalculated,
    /// {WAIT}. Whatever part of this the driver does not sleep, the clock skips.
    Wait(Duration),
    BudgetSpent,
    /// When tracing, the step that comes next. Typed keys have no cell.
    Step {
        cell: Option<Address>,
        text: String,
    },
}

/// A line of a macro, and a byte offset in it.
#[derive(Clone, Default)]
pub struct Cursor {
    /// `None` for typed keys.
    pub cell: Option<Address>,
    pub text: Arc<str>,
    pub offset: usize,
}

/// The state of one run of a macro.
#[derive(Default)]
pub struct Run {
    /// The macro and the subroutines that it is in. Empty when none runs.
    pub frames: Vec<Frame>,
    /// Where the latest step starts.
    pub step: Cursor,
    pub wait: Option<Wait>,
    pub handler: Option<Handler>,
    /// The step at which {LOOK} last found no key.
    pub looked_in_vain: Option<u64>,
    /// A key still to be pressed, and how often.
    pending: Option<(Key, u64)>,
    /// Whether the driver has been told of the coming step, and of the coming recalculation.
    traced: bool,
    announced: bool,
}

impl Session {
    /// Runs the macro for at most `budget` steps. An error ends it.
    pub(crate) fn resume(&mut self, budget: u64) -> Result<Event> {
        for _ in 0..budget {
            match self.advance() {
                Ok(None) => {}
                Ok(Some(event)) => return Ok(event),
                Err(error) => self.recover(error)?,
            }
        }
        Ok(Event::BudgetSpent)
    }

    fn advance(&mut self) -> Result<Option<Event>> {
        if self.run.wait.is_some() {
            return self.attend();
        }
        if let Some((key, count)) = self.run.pending {
            let recalculates = key == Key::Calc && self.machine.has_no_line();
            self.run.announced = recalculates && !self.run.announced;
            if self.run.announced {
                return Ok(Some(Event::AboutToCalc));
            }
            self.run.pending = (count > 1).then(|| (key, count - 1));
            self.count_step()?;
            self.feed(key, false)?;
            return Ok(recalculates.then_some(Event::Recalculated));
        }
        let Some(frame) = self.run.frames.last() else { return self.wind_up() };
        let Cursor { cell, text, offset } = frame.cursor.clone();
        let rest = &text[offset..];
        let Some(next) = token(rest) else { return self.next_line().map(|()| None) };
        self.run.step = frame.cursor.clone();
        let (next, length) = next?;
        if cell.is_some() && self.machine.is_in_form() && !is_for_form(next) {
            return self.wait_for(Wait::Form).map(|()| None);
        }
        let slash_x = match rest.as_bytes() {
            [b'/', b'x' | b'X', ..] if self.machine.is_ready() => Some(2),
            [b'x' | b'X', ..] if self.machine.is_at_main_menu() => Some(1),
            _ => None,
        };
        self.run.traced = self.tracing && !self.run.traced;
        if self.run.traced {
            let length =
                slash_x.map_or(length, |_| rest.find('~').map_or(rest.len(), |end| end + 1));
            return Ok(Some(Event::Step { cell, text: rest[..length].into() }));
        }
        self.move_on(slash_x.unwrap_or(length));
        match next {
            _ if slash_x.is_some() => self.slash_x()?,
            // Release 1A has no {BEEP}, so its macros ring the bell with `/bbb`.
            Token::Key(Key::Char('b' | 'B'))
                if self.machine.is_at_main_menu() && text.to_lowercase().contains("/bb") => {}
            Token::Key(Key::Char('/')) if self.machine.is_at_main_menu() => {}
            Token::Key(key) => self.run.pending = Some((key, 1)),
            Token::Braced { word, arguments } => self.braced(word, arguments)?,
        }
        Ok(None)
    }

    fn braced(&mut self, word: &str, arguments: &str) -> Result<()> {
        if let Some(key) = Key::named(word) {
            let count =
                if arguments.trim().is_empty() { 1 } else { self.number(arguments)? as u64 };
            self.run.pending = (count > 0).then_some((key, count));
            return if count > 0 { Ok(()) } else { self.count_step() };
        }
        self.count_step()?;
        let list = split_arguments(arguments);
        // A range with a keyword's name is called only where the keyword cannot be meant.
        let is_meant =
            |keyword: &&Keyword| keyword.accepts(list.len()) || self.machine.locate(word).is_err();
        if let Some(keyword) = Keyword::named(word).filter(is_meant) {
            return keyword.call(self, &list);
        }
        // A subroutine's name may hold spaces.
        match (self.machine.locate(&format!("{word} {arguments}")), self.machine.locate(word)) {
            _ if word.is_empty() => Ok(()),
            (Ok(range), _) => self.call(range.start, &[]),
            (_, Ok(range)) => self.call(range.start, &list),
            _ => Err(unsupported(format!("{{{word}}} is not a key, a command or a range name"))),
        }
    }

    /// Runs the /X command whose letter comes next.
    fn slash_x(&mut self) -> Result<()> {
        self.count_step()?;
        self.machine.cancel();
        let letter = self.read_char().unwrap_or(' ');
        (SlashX::lettered(letter)?.run)(self)
    }

    pub(super) fn count_step(&mut self) -> Result<()> {
        self.steps += 1;
        if self.steps <= self.max_steps {
            return Ok(());
        }
        let message = format!("the macro was stopped at the limit of {} steps", self.max_steps);
        // A loop that is still looking for a key would have ended with an answer.
        Err(match self.run.looked_in_vain.is_some_and(|step| step > self.max_steps / 2) {
            true => Error::new(
                ErrorKind::NeedsInput,
                message + ": {LOOK} found no key, and no answer is left",
            ),
            false => Error::new(ErrorKind::Limit, message),
        })
    }

    /// Presses a key on the machine, and does what its command asks of the runner.
    pub(super) fn feed(&mut self, key: Key, by_user: bool) -> Result<()> {
        self.machine.by_user = by_user;
        self.machine.press(key)?;
        match self.machine.signal.take() {
            Some(Signal::Quit) => (self.run, self.has_quit) = (Run::default(), true),
            Some(Signal::Shifted(shift)) => self.follow(shift),
            Some(Signal::Replaced) => self.start_over(),
            None => {}
        }
        Ok(())
    }

    /// Goes to the {ONERROR} branch if there is one and the error is 1-2-3's. Else ends the macro.
    fn recover(&mut self, error: Error) -> Result<()> {
        use ErrorKind::{Limit, NeedsInput, Unsupported};
        self.machine.cancel();
        (self.run.pending, self.run.wait) = (None, None);
        let is_ours = matches!(error.kind(), Limit | NeedsInput | Unsupported);
        let outcome = match self.run.handler.take().filter(|_| !is_ours) {
            Some(handler) => self.handle(handler, &error),
            None => Err(error),
        };
        outcome.map_err(|error| {
            let error = self.at_step(error);
            self.end_run();
            error
        })
    }

    /// Saves what was written to the open file, which stays open for the next macro.
    pub(super) fn end_run(&mut self) {
        self.run = Run::default();
        if let Err(error) = self.flush_file() {
            self.machine.warn(error.to_string());
        }
    }

    /// The error, placed at the latest step.
    pub(super) fn at_step(&self, error: Error) -> Error {
        let Cursor { cell, text, offset } = &self.run.step;
        if text.is_empty() {
            return error;
        }
        // An error with a place of its own, as in an entry or a file, keeps that in its message.
        let cause = error.to_string();
        let cause =
            cause.lines().next().filter(|_| error.cell().is_some() || error.file().is_some());
        let error =
            Error::new(error.kind(), cause.unwrap_or(error.message())).pointing(text, *offset);
        match cell {
            Some(cell) => error.in_cell(*cell),
            None => error,
        }
    }
}

/// Whether a macro can mean this for /Range Input. At anything else the user fills in the form.
fn is_for_form(token: Token) -> bool {
    match token {
        Token::Key(key) => key != Key::Char('/'),
        Token::Braced { word, .. } => {
            word == "?"
                || Key::named(word)
                    .is_some_and(|key| !matches!(key, Key::Goto | Key::Calc | Key::Menu))
        }
    }
}
