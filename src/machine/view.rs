//! What 1-2-3's control panel shows of the machine's state.

use super::prompt::Field;
use super::{Bar, Focus, Line, Machine};
use crate::address::Range;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Ready,
    Label,
    Value,
    Edit,
    Point,
    Menu,
    Names,
    Files,
    Find,
    Error,
}

impl Mode {
    /// The mode indicator's text.
    pub fn name(self) -> String {
        format!("{self:?}").to_uppercase()
    }
}

/// The pointer and the window's corner are in the book's settings.
#[derive(Clone, Debug, Default)]
pub struct View {
    pub mode: Mode,
    /// The question before the edit line, or nothing.
    pub prompt: String,
    /// The edit line, when there is one.
    pub line: Option<Line>,
    /// A menu, or in NAMES and FILES mode a list.
    pub bar: Option<Bar>,
    /// The range to highlight.
    pub pointed: Option<Range>,
    /// The END indicator.
    pub end_pressed: bool,
    /// The message of the last key's error.
    pub error: Option<String>,
    /// What {INDICATE} shows in place of the mode's name.
    pub indicator: Option<String>,
}

impl Machine {
    pub fn view(&self) -> View {
        let mut view = View { end_pressed: self.window.end_pressed, ..View::default() };
        let pointer = self.pointer();
        match &self.focus {
            Focus::Ready => {
                if let Some(table) = self.tour.as_ref().and_then(|tour| tour.table) {
                    (view.mode, view.pointed) =
                        (Mode::Find, Some(table.row(pointer.row - table.start.row)));
                }
            }
            Focus::Menu => {
                (view.mode, view.bar) = (Mode::Menu, self.menus.last().map(|level| level.bar()))
            }
            Focus::Choice(bar) => (view.mode, view.bar) = (Mode::Menu, Some(bar.clone())),
            Focus::Entry(entry) => {
                view.line = Some(entry.line_with(pointer));
                view.pointed = entry.pointing.map(|pointing| pointing.range(pointer));
                view.bar = entry.names.clone();
                view.mode = match entry {
                    _ if view.bar.is_some() => Mode::Names,
                    _ if view.pointed.is_some() => Mode::Point,
                    entry if entry.editing => Mode::Edit,
                    entry if entry.is_value() => Mode::Value,
                    _ => Mode::Label,
                };
            }
            Focus::Prompt(prompt) => {
                view.prompt = prompt.question.into();
                view.pointed = prompt.pointing().map(|pointing| pointing.range(pointer));
                view.bar = prompt.list().cloned();
                view.line = Some(match prompt.pointing().map(|pointing| pointing.anchor) {
                    Some(Some(anchor)) => Line::new(format!("{anchor}..{}", pointer.on_sheet(0))),
                    Some(None) => Line::new(pointer.to_string()),
                    None => prompt.line.clone(),
                });
                view.mode = match prompt.field {
                    Field::File(..) if view.bar.is_some() => Mode::Files,
                    _ if view.bar.is_some() => Mode::Names,
                    _ if view.pointed.is_some() => Mode::Point,
                    _ => Mode::Edit,
                };
            }
        }
        view
    }
}
