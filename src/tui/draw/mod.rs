//! Draws 1-2-3's screen: the control panel, the cells in their frame, and the status line.

mod grid;
mod help;
mod panel;
mod status;

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::{Color, Style};

use super::editor::{Editor, Overlay};
use crate::address::Address;
use crate::error::printable;
use crate::workbook::Workbook;
use grid::Grid;

pub struct Theme {
    /// The row numbers, the column letters and the indicators.
    frame: Style,
    /// The pointer, and a menu's choice.
    highlight: Style,
    unprotected: Style,
    warning: Style,
    error: Style,
}

impl Theme {
    pub fn from_environment() -> Self {
        let (bold, reversed) = (Style::new().bold(), Style::new().reversed());
        if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
            return Self {
                frame: reversed,
                highlight: reversed,
                unprotected: bold,
                warning: bold,
                error: bold,
            };
        }
        Self {
            frame: Style::new().fg(Color::Black).bg(Color::Cyan),
            highlight: reversed,
            unprotected: Style::new().fg(Color::Green),
            warning: Style::new().fg(Color::Black).bg(Color::Yellow),
            error: bold.fg(Color::White).bg(Color::Red),
        }
    }
}

/// What the mouse can hit in the frame that was drawn last.
#[derive(Default)]
pub struct Targets {
    grid: Grid,
    /// The choices of a menu or a list, each with its index.
    choices: Vec<(Rect, usize)>,
}

impl Targets {
    pub fn cell_at(&self, position: Position) -> Option<Address> {
        self.grid.cell_at(position)
    }

    pub fn choice_at(&self, position: Position) -> Option<usize> {
        self.choices.iter().find(|(area, _)| area.contains(position)).map(|&(_, index)| index)
    }
}

pub fn draw(frame: &mut Frame, editor: &mut Editor, theme: &Theme) -> Targets {
    let heights = [Constraint::Length(3), Constraint::Fill(1), Constraint::Length(1)];
    let [panel, cells, status] = frame.area().layout(&Layout::vertical(heights));
    if matches!(editor.overlay, Some(Overlay::Help)) {
        help::draw(frame.buffer_mut(), theme);
        return Targets::default();
    }
    // A macro scrolls as 1-2-3's own window would, so only a person's pointer is brought in sight.
    if !editor.session.is_running() || editor.player.is_asking() || editor.player.is_resting() {
        let (width, rows) = grid::room(cells);
        editor.session.set_window(width.into(), rows.into());
    }
    let Workbook { book, engine } = editor.session.workbook_mut();
    let is_circular = engine.is_circular(book);
    let (view, book) = (editor.view(), editor.book());
    let grid = Grid::new(book, cells);
    grid.draw(frame.buffer_mut(), book, view.pointed, theme);
    if let Some(pattern) = editor.picker().and_then(|picker| picker.preview()) {
        grid.draw_pattern(frame.buffer_mut(), &pattern, book.settings.pointer, theme);
    }
    let choices = panel::draw(frame, panel, book, &view, theme);
    status::draw(frame.buffer_mut(), status, editor, &view, is_circular, theme);
    Targets { grid, choices }
}

/// Writes as much of `text` as fits on the first line of `area`, and gives the part that it took.
/// All text goes through here, so no control character reaches the terminal.
fn put(buffer: &mut Buffer, area: Rect, text: &str, style: Style) -> Rect {
    let area = area.intersection(buffer.area);
    if area.is_empty() {
        return Rect { width: 0, ..area };
    }
    let (end, _) = buffer.set_stringn(area.x, area.y, printable(text), area.width.into(), style);
    Rect { width: end - area.x, height: 1, ..area }
}

/// Writes `text` at the right end of `area`, and gives what is left before it and a gap.
fn put_last(buffer: &mut Buffer, area: Rect, text: &str, style: Style) -> Rect {
    let start = area.width.saturating_sub(width(text));
    put(buffer, skip(area, start), text, style);
    Rect { width: start.saturating_sub(1), ..area }
}

/// `area` without its first `columns`.
fn skip(area: Rect, columns: u16) -> Rect {
    let columns = columns.min(area.width);
    Rect { x: area.x + columns, width: area.width - columns, ..area }
}

fn width(text: &str) -> u16 {
    unicode_width::UnicodeWidthStr::width(text).try_into().unwrap_or(u16::MAX)
}
