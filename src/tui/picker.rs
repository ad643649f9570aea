//! The editor's own prompts, for a macro or a pattern: a list that typing narrows.

use crate::error::Result;
use crate::life::{Pattern, Structure, Turn, library};
use crate::machine::{Bar, Key, Line, Mode, Pick, View};
use crate::sheet::Book;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Macro,
    Pattern,
}

pub struct Picker {
    pub wanted: Wanted,
    all: Bar,
    matching: Bar,
    line: Line,
    turns: Vec<Turn>,
}

impl Picker {
    pub fn macros(book: &Book) -> Self {
        let macros = book.names.iter().filter(|(name, _)| name.starts_with('\\'));
        Self::new(Wanted::Macro, Bar::new(macros.map(|(name, at)| (name, at.start.to_string()))))
    }

    pub fn patterns() -> Self {
        let entries =
            library::PATTERNS.iter().map(|entry| (entry.name, entry.behaviour.to_string()));
        Self::new(Wanted::Pattern, Bar::new(entries))
    }

    fn new(wanted: Wanted, all: Bar) -> Self {
        Self { wanted, matching: all.clone(), all, line: Line::default(), turns: Vec::new() }
    }

    pub fn press(&mut self, key: Key) -> Pick {
        match key {
            Key::Escape | Key::Break => return Pick::Cancelled,
            Key::Enter if self.name().is_empty() => return Pick::Cancelled,
            Key::Enter => return Pick::Chosen(self.matching.highlight),
            Key::BigRight => self.turns.push(Turn::Clockwise),
            Key::BigLeft => self.turns.push(Turn::Horizontal),
            _ if key.is_motion() && !self.matching.choices.is_empty() => {
                return self.matching.press(key);
            }
            _ => {
                self.line.edit(key);
                let typed = self.line.text.to_lowercase();
                self.matching = self.all.clone();
                self.matching.choices.retain(|choice| {
                    let name = choice.name.to_lowercase();
                    name.starts_with(&typed) || name.trim_start_matches('\\') == typed
                });
            }
        }
        Pick::Pending
    }

    /// The highlighted choice, or what was typed if that matches none.
    pub fn name(&self) -> &str {
        self.matching
            .choices
            .get(self.matching.highlight)
            .map_or(&self.line.text, |choice| &choice.name)
    }

    /// The pattern or the file of that name, turned as the user asked.
    pub fn pattern(&self) -> Result<Pattern> {
        Ok(self.turned(Structure::find(self.name().as_ref())?.pattern))
    }

    /// As [`Picker::pattern`], but it reads no file.
    pub fn preview(&self) -> Option<Pattern> {
        let entry = library::find(self.name()).filter(|_| self.wanted == Wanted::Pattern)?;
        Some(self.turned(entry.pattern()))
    }

    fn turned(&self, pattern: Pattern) -> Pattern {
        self.turns.iter().fold(pattern, |pattern, &turn| pattern.turned(turn))
    }

    pub fn view(&self) -> View {
        let prompt = match self.wanted {
            Wanted::Macro => "Macro to run:",
            Wanted::Pattern => "Pattern or file to place:",
        };
        let bar = Some(self.matching.clone()).filter(|bar| !bar.choices.is_empty());
        let mode = if bar.is_some() { Mode::Names } else { Mode::Edit };
        View { mode, prompt: prompt.into(), line: Some(self.line.clone()), bar, ..View::default() }
    }
}
