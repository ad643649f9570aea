//! A command's question on the edit line, answered by typing, pointing or picking from a list.

use super::pointer::Pointing;
use super::{Bar, Focus, Key, Line, Machine};
use crate::error::Result;

pub struct Prompt {
    pub question: &'static str,
    pub field: Field,
    pub line: Line,
    /// Whether the line still holds the offer, which the first character typed replaces.
    untouched: bool,
}

/// What is asked for.
pub enum Field {
    Text,
    /// A number or a letter.
    Short,
    /// With the list of names, once {NAME} has opened it.
    Range(Pointing, Option<Bar>),
    Name(Option<Bar>),
    /// With the presses of {ESC} that go to clearing the directory, which is not shown.
    File(Option<Bar>, u8),
}

impl Prompt {
    pub fn new(question: &'static str, field: Field, line: Line) -> Self {
        Self { question, untouched: !matches!(field, Field::Text), field, line }
    }

    /// The range being pointed at, unless one is being typed or picked.
    pub fn pointing(&self) -> Option<Pointing> {
        match self.field {
            Field::Range(pointing, None) if self.line.text.is_empty() => Some(pointing),
            _ => None,
        }
    }

    /// The list to pick from, which shows while nothing is typed.
    pub fn list(&self) -> Option<&Bar> {
        match &self.field {
            Field::Range(_, list) | Field::Name(list) | Field::File(list, _) => {
                list.as_ref().filter(|_| self.line.text.is_empty())
            }
            _ => None,
        }
    }
}

impl Machine {
    pub(super) fn press_in_prompt(&mut self, mut prompt: Prompt, key: Key) -> Result<()> {
        if key == Key::Enter {
            return self.answer(match (prompt.pointing(), prompt.list()) {
                (Some(pointing), _) => pointing.range(self.pointer()).to_string(),
                (_, Some(list)) => list.choices[list.highlight].name.clone(),
                _ => prompt.line.text,
            });
        }
        let line = &mut prompt.line;
        let is_empty = line.text.is_empty();
        match (&mut prompt.field, key) {
            (Field::Range(_, list @ Some(_)) | Field::Name(list @ Some(_)), Key::Escape)
                if is_empty =>
            {
                *list = None
            }
            (Field::Range(_, list), Key::Name) => {
                (*list, *line) = (self.name_list(), Line::default())
            }
            (
                Field::Range(_, Some(list)) | Field::Name(Some(list)) | Field::File(Some(list), _),
                _,
            ) if is_empty && key.is_motion() => {
                list.press(key);
            }
            (Field::Range(Pointing { anchor: None, .. }, _), Key::Escape) if is_empty => {
                return self.back_out();
            }
            (Field::Range(pointing, None), _)
                if is_empty && !matches!(key, Key::Char(symbol) if symbol != '.') =>
            {
                self.point(pointing, key);
            }
            // After `B2.`, an arrow stretches a range from B2.
            (Field::Range(pointing, _), _) if key.is_motion() && line.text.ends_with('.') => {
                let anchor = self.locate(&std::mem::take(line).text)?.start;
                pointing.anchor = Some(anchor);
                self.point_at(anchor);
                self.travel(key, true);
            }
            (Field::Range(pointing, _), Key::Escape) => {
                line.edit(key);
                self.point(pointing, Key::Backspace);
            }
            (Field::File(_, spare @ 1..), Key::Escape) if is_empty => *spare -= 1,
            (_, Key::Escape) if is_empty => return self.back_out(),
            (Field::Short, Key::Escape) if prompt.untouched => return self.back_out(),
            // The arrows widen and narrow a column.
            (Field::Short, Key::Left | Key::Right) if prompt.untouched => {
                if let Ok(number) = line.text.parse::<f64>() {
                    *line =
                        Line::new((number + if key == Key::Left { -1.0 } else { 1.0 }).to_string());
                }
            }
            _ => {
                if std::mem::take(&mut prompt.untouched) && matches!(key, Key::Char(_)) {
                    *line = Line::default();
                }
                line.edit(key);
            }
        }
        self.focus = Focus::Prompt(prompt);
        Ok(())
    }
}
