//! The flow of control: lines, branches, subroutines, loops and error handlers.

use super::Session;
use super::arguments::split_suffix;
use super::runner::{Cursor, Run};
use crate::address::Address;
use crate::error::{Error, ErrorKind, Result, Warning};
use crate::machine::failure;
use crate::sheet::{Content, Shift};
use crate::value::Value;

/// The most subroutines and loops open at once. 1-2-3 itself stops at 32.
pub const MAX_DEPTH: usize = 1000;

/// The macro itself, or one call of a subroutine.
#[derive(Default)]
pub struct Frame {
    pub cursor: Cursor,
    /// As written in the call, for {DEFINE}.
    arguments: Vec<String>,
    repeat: Option<Loop>,
}

#[derive(Clone, Copy)]
struct Loop {
    counter: Address,
    stop: f64,
    step: f64,
    body: Address,
}

/// What {ONERROR} set up.
#[derive(Clone, Copy)]
pub struct Handler {
    pub branch: Address,
    pub message: Option<Address>,
}

impl Session {
    /// The start of a cell's line, or the end of a macro if the cell holds no text.
    fn line_at(&self, cell: Address) -> Cursor {
        match self.workbook().value(cell) {
            Value::Text(text) => Cursor { cell: Some(cell), text, offset: 0 },
            _ => Cursor::default(),
        }
    }

    /// Starts a run at a cell, in place of any other.
    pub(super) fn start_at(&mut self, cell: Address) {
        let cursor = self.line_at(cell);
        if cursor.cell.is_none() {
            self.machine
                .note(Warning::at(cell, "the macro is empty: its first cell holds no label"));
        }
        self.start_with(cursor);
    }

    pub(super) fn start_with(&mut self, cursor: Cursor) {
        self.run = Run::default();
        self.run.frames.push(Frame { cursor, ..Frame::default() });
        (self.steps, self.has_quit) = (0, false);
    }

    /// After /File Retrieve the old worksheet's macro is gone, and the new one's \0 runs. Typed keys
    /// go on after it.
    pub(super) fn start_over(&mut self) {
        let mut frames = std::mem::take(&mut self.run).frames;
        frames.retain(|frame| frame.cursor.cell.is_none());
        if let Some(range) = self.machine.book().names.get("\\0") {
            frames.push(Frame { cursor: self.line_at(range.start), ..Frame::default() });
        }
        self.run.frames = frames;
    }

    /// A macro goes on at its next line, though it has inserted or deleted rows above itself.
    pub(super) fn follow(&mut self, shift: Shift) {
        let Run { frames, handler, .. } = &mut self.run;
        let in_frames = frames.iter_mut().flat_map(|Frame { cursor, repeat, .. }| {
            cursor
                .cell
                .iter_mut()
                .chain(repeat.iter_mut().flat_map(|repeat| [&mut repeat.counter, &mut repeat.body]))
        });
        let in_handler = handler
            .iter_mut()
            .flat_map(|Handler { branch, message }| message.iter_mut().chain([branch]));
        for cell in in_frames.chain(in_handler) {
            *cell = shift.cell(*cell).unwrap_or(*cell);
        }
    }

    fn line_below(&self) -> Option<Cursor> {
        let below = self.run.frames.last()?.cursor.cell?.offset(0, 1)?;
        Some(self.line_at(below)).filter(|line| line.cell.is_some())
    }

    fn go_on_at(&mut self, cursor: Cursor) {
        if let Some(frame) = self.run.frames.last_mut() {
            frame.cursor = cursor;
        }
    }

    pub(super) fn next_line(&mut self) -> Result<()> {
        let Some(line) = self.line_below() else { return self.return_from_call() };
        self.go_on_at(line);
        Ok(())
    }

    /// The next character, from the next line if need be.
    pub(super) fn read_char(&mut self) -> Option<char> {
        loop {
            let cursor = &mut self.run.frames.last_mut()?.cursor;
            if let Some(symbol) = cursor.text[cursor.offset..].chars().next() {
                cursor.offset += symbol.len_utf8();
                return Some(symbol);
            }
            self.go_on_at(self.line_below()?);
        }
    }

    /// The text up to the next `~`, which is an argument of a /X command.
    pub(super) fn read_argument(&mut self) -> Result<String> {
        let mut argument = String::new();
        loop {
            match self.read_char() {
                Some('~') => return Ok(argument),
                Some(symbol) => argument.push(symbol),
                None => {
                    return Err(Error::new(ErrorKind::Syntax, "this command lacks its closing ~"));
                }
            }
        }
    }

    /// The location that comes next in a /X command. None at all means the pointer's cell.
    pub(super) fn read_cell(&mut self) -> Result<Address> {
        let argument = self.read_argument()?;
        if argument.is_empty() { Ok(self.machine.pointer()) } else { self.cell(&argument) }
    }

    pub(super) fn branch(&mut self, cell: Address) -> Result<()> {
        self.go_on_at(self.line_at(cell));
        Ok(())
    }

    /// {DISPATCH}: branches to where a cell's text says. A blank cell ends the macro.
    pub(super) fn dispatch(&mut self, arguments: &[&str]) -> Result<()> {
        let range = self.range(arguments[0])?;
        match self.workbook().value(range.start) {
            _ if range.area() > 1 => self.branch(range.start),
            Value::Text(location) => self.branch(self.cell(&location)?),
            _ => self.quit(),
        }
    }

    /// Skips the rest of the cell unless the condition holds.
    pub(super) fn skip_unless(&mut self, condition: &str) -> Result<()> {
        if !self.condition(condition)? {
            self.skip_line();
        }
        Ok(())
    }

    pub(super) fn skip_line(&mut self) {
        self.move_on(usize::MAX);
    }

    /// Passes so many bytes of the line, or all that is left of it.
    pub(super) fn move_on(&mut self, bytes: usize) {
        if let Some(Frame { cursor, .. }) = self.run.frames.last_mut() {
            cursor.offset += bytes.min(cursor.text.len() - cursor.offset);
        }
    }

    pub(super) fn call(&mut self, cell: Address, arguments: &[&str]) -> Result<()> {
        let arguments = arguments.iter().map(|&argument| argument.into()).collect();
        self.push(Frame { cursor: self.line_at(cell), arguments, repeat: None })
    }

    fn push(&mut self, frame: Frame) -> Result<()> {
        if self.run.frames.len() > MAX_DEPTH {
            let message = format!("subroutines are nested past the limit of {MAX_DEPTH} calls");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        self.run.frames.push(frame);
        Ok(())
    }

    /// {DEFINE}: stores the call's arguments, as text unless marked `:value`.
    pub(super) fn define(&mut self, locations: &[&str]) -> Result<()> {
        let given = self.run.frames.last().map(|frame| frame.arguments.clone()).unwrap_or_default();
        if given.len() > locations.len() {
            return Err(failure(format!(
                "{{DEFINE}} has no place for argument {}",
                locations.len() + 1
            )));
        }
        for (location, argument) in locations.iter().zip(given) {
            let (location, is_value) = split_suffix(location);
            let kind = if is_value == Some(true) { "value" } else { "string" };
            self.store(self.cell(location)?, self.value(&format!("{argument}:{kind}"))?)?;
        }
        Ok(())
    }

    pub(super) fn return_from_call(&mut self) -> Result<()> {
        let Some(repeat) = self.run.frames.pop().and_then(|frame| frame.repeat) else {
            return Ok(());
        };
        self.count_step()?;
        let count = self.workbook().value(repeat.counter).as_number().unwrap_or(0.0);
        self.take_turn(repeat, count + repeat.step)
    }

    /// {FOR counter,start,stop,step,subroutine}
    pub(super) fn start_loop(&mut self, arguments: &[&str]) -> Result<()> {
        let (counter, body) = (self.cell(arguments[0])?, self.cell(arguments[4])?);
        let (stop, step) = (self.number(arguments[2])?, self.number(arguments[3])?);
        self.take_turn(Loop { counter, stop, step, body }, self.number(arguments[1])?)
    }

    fn take_turn(&mut self, repeat: Loop, count: f64) -> Result<()> {
        self.store(repeat.counter, count.into())?;
        if if repeat.step < 0.0 { count < repeat.stop } else { count > repeat.stop } {
            return Ok(());
        }
        self.push(Frame {
            cursor: self.line_at(repeat.body),
            repeat: Some(repeat),
            arguments: Vec::new(),
        })
    }

    pub(super) fn break_loop(&mut self) -> Result<()> {
        let depth = self.run.frames.iter().rposition(|frame| frame.repeat.is_some());
        self.run.frames.truncate(depth.ok_or_else(|| failure("{FORBREAK} is outside any {FOR}"))?);
        Ok(())
    }

    /// {RESTART}: forgets all callers, so that the macro ends with this subroutine.
    pub(super) fn restart(&mut self) -> Result<()> {
        let cursor = self.run.frames.pop().unwrap_or_default().cursor;
        self.run.frames = vec![Frame { cursor, ..Frame::default() }];
        Ok(())
    }

    pub(super) fn quit(&mut self) -> Result<()> {
        self.run.frames.clear();
        Ok(())
    }

    pub(super) fn handle(&mut self, handler: Handler, error: &Error) -> Result<()> {
        if let Some(cell) = handler.message {
            self.store(cell, error.message().into())?;
        }
        self.restart()?;
        self.branch(handler.branch)
    }

    /// Puts a number or a label in a cell.
    pub(super) fn store(&mut self, cell: Address, value: Value) -> Result<()> {
        let prefix = self.machine.book().settings.label_prefix;
        self.machine.put(
            cell,
            match value {
                Value::Text(text) => Content::Label(prefix, text),
                value => Content::Constant(value),
            },
        )
    }
}
