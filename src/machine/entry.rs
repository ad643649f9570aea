//! Typing and editing a cell's entry, and pointing at cells from within a formula.

use super::pointer::Pointing;
use super::{Bar, Focus, Key, Line, Machine, Pick};
use crate::address::{Address, Axis, RangeRef, Ref};
use crate::error::Result;
use crate::formula::starts_value;
use crate::sheet::Content;
use crate::value::Value;

/// The characters after which a formula needs an operand.
const BEFORE_OPERAND: [char; 13] =
    ['+', '-', '*', '/', '^', '=', '<', '>', '#', '&', '(', ',', ';'];

#[derive(Default)]
pub struct Entry {
    pub line: Line,
    /// EDIT mode, in which the arrows move the cursor and not the pointer.
    pub editing: bool,
    /// While pointing, the reference stands on the line from `reference_start` on.
    pub pointing: Option<Pointing>,
    reference_start: usize,
    /// How often {ABS} was pressed while pointing.
    dollars: usize,
    /// The list that {NAME} opened.
    pub names: Option<Bar>,
}

impl Entry {
    pub fn typed(first: char) -> Self {
        Self { line: Line::new(first), ..Self::default() }
    }

    pub fn edited(text: String) -> Self {
        Self { line: Line::new(text), editing: true, ..Self::default() }
    }

    pub fn is_value(&self) -> bool {
        starts_value(&self.line.text)
    }

    fn wants_operand(&self) -> bool {
        let Line { text, cursor, .. } = &self.line;
        let in_string = || text.matches('"').count() % 2 == 1;
        self.is_value() && *cursor == text.len() && text.ends_with(BEFORE_OPERAND) && !in_string()
    }

    /// The line, with the reference to the range that is pointed at.
    pub fn line_with(&self, pointer: Address) -> Line {
        let mut line = self.line.clone();
        if let Some(Pointing { anchor, .. }) = self.pointing {
            let corners = anchor.into_iter().chain([pointer]).map(|at| at.on_sheet(0).to_string());
            line.replace_from(self.reference_start, &corners.collect::<Vec<_>>().join(".."));
            (0..self.dollars).for_each(|_| cycle_dollars(&mut line));
        }
        line
    }
}

impl Machine {
    pub(super) fn press_in_entry(&mut self, mut entry: Entry, key: Key) -> Result<()> {
        if let Some(mut names) = entry.names.take() {
            match names.press(key) {
                Pick::Chosen(index) if key == Key::Enter => {
                    entry.line.insert(&names.choices[index].name);
                }
                Pick::Pending => entry.names = Some(names),
                Pick::Cancelled => {}
                _ => entry.line.edit(key),
            }
        } else if let Some(mut pointing) = entry.pointing {
            match key {
                Key::Abs => entry.dollars = (entry.dollars + 1) % 4,
                Key::Escape | Key::Backspace if pointing.anchor.is_none() => {
                    entry.pointing = None;
                    self.go_back(pointing.origin);
                }
                _ if key.is_motion()
                    || matches!(key, Key::Char('.') | Key::Escape | Key::Backspace) =>
                {
                    self.point(&mut pointing, key);
                    entry.pointing = Some(pointing);
                }
                _ => {
                    (entry.line, entry.pointing) = (entry.line_with(self.pointer()), None);
                    self.go_back(pointing.origin);
                    return self.press_in_entry(entry, key);
                }
            }
        } else {
            return self.type_in_entry(entry, key);
        }
        self.focus = Focus::Entry(entry);
        Ok(())
    }

    fn type_in_entry(&mut self, mut entry: Entry, key: Key) -> Result<()> {
        let is_vertical = matches!(key, Key::Up | Key::Down | Key::PageUp | Key::PageDown);
        match key {
            Key::Enter => return self.commit(entry),
            Key::Escape if !entry.editing || entry.line.text.is_empty() => return Ok(()),
            Key::Edit => entry.editing ^= true,
            Key::Abs if entry.is_value() => cycle_dollars(&mut entry.line),
            Key::Name if entry.wants_operand() => entry.names = self.name_list(),
            Key::Calc if entry.is_value() => match self.workbook.evaluate(&entry.line.text) {
                Ok(value) => entry.line = Line::new(entry_of(value)),
                Err(error) => {
                    self.focus = Focus::Entry(entry);
                    return Err(error);
                }
            },
            _ if key.is_motion() && (is_vertical || !entry.editing) => {
                if entry.wants_operand() || self.typed_anchor(&entry).is_some() {
                    self.start_pointing(entry);
                    self.travel(key, true);
                    return Ok(());
                }
                self.commit(entry)?;
                return self.press_ready(key);
            }
            _ => entry.line.edit(key),
        }
        self.focus = Focus::Entry(entry);
        Ok(())
    }

    /// The `B2` of a formula that ends in `B2..`, and where it starts on the line.
    fn typed_anchor(&self, entry: &Entry) -> Option<(usize, Address)> {
        let text = entry.line.before_cursor().strip_suffix('.').filter(|_| entry.is_value())?;
        let start = text.rfind(BEFORE_OPERAND)? + 1;
        Some((start, self.locate(text[start..].trim_end_matches('.')).ok()?.start))
    }

    pub(super) fn entry_that_can_point(&mut self) -> Option<Entry> {
        match std::mem::take(&mut self.focus) {
            Focus::Entry(entry) if entry.wants_operand() => return Some(entry),
            other => self.focus = other,
        }
        None
    }

    pub(super) fn start_pointing(&mut self, entry: Entry) {
        let typed = self.typed_anchor(&entry);
        let pointing = Pointing { origin: self.place(), anchor: typed.map(|(_, at)| at) };
        if let Some(anchor) = pointing.anchor {
            self.point_at(anchor);
        }
        let reference_start = typed.map_or(entry.line.cursor, |(start, _)| start);
        self.focus =
            Focus::Entry(Entry { pointing: Some(pointing), reference_start, dollars: 0, ..entry });
    }

    /// Enters the line. One that does not parse stays, with the cursor on the fault.
    fn commit(&mut self, mut entry: Entry) -> Result<()> {
        let at = self.pointer();
        match self.book().parse_entry(&entry.line.text, at) {
            Ok(Content::Blank) => Ok(()),
            Ok(content) => self.put(at, content),
            Err(error) => {
                let fault =
                    error.position().and_then(|n| entry.line.text.char_indices().nth(n - 1));
                entry.line.cursor = fault.map_or(entry.line.text.len(), |(index, _)| index);
                self.focus = Focus::Entry(Entry { editing: true, ..entry });
                Err(error)
            }
        }
    }
}

/// What to type to get this value.
fn entry_of(value: Value) -> String {
    match value {
        Value::Text(text) => format!("'{text}"),
        Value::Err | Value::Na => format!("@{value}"),
        number => number.to_string(),
    }
}

/// {ABS} on the reference at the cursor: `A1`, `$A$1`, `A$1`, `$A1`, and round again.
fn cycle_dollars(line: &mut Line) {
    let home = Address::default();
    let start = line.before_cursor().rfind(BEFORE_OPERAND).map_or(0, |index| index + 1);
    let text = &line.text[start..];
    let (corners, rest) = match (RangeRef::scan(text, home), Ref::scan_cell(text, home)) {
        (Some((range, rest)), _) if range.from.sheet.is_none() => {
            (vec![range.from, range.to], rest)
        }
        (_, Some((cell, rest))) => (vec![cell], rest),
        _ => return,
    };
    let (col, row) = match (corners[0].col.is_absolute(), corners[0].row.is_absolute()) {
        (false, false) => (true, true),
        (true, true) => (false, true),
        (false, true) => (true, false),
        (true, false) => (false, false),
    };
    let marked = corners.iter().map(|corner| {
        let at = corner.resolve(home);
        Ref { sheet: None, col: Axis::new(at.col, 0, col), row: Axis::new(at.row, 0, row) }
            .cell_text(home)
    });
    line.cursor = line.text.len() - rest.len();
    line.replace_from(start, &marked.collect::<Vec<_>>().join(".."));
}
