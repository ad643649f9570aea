//! The mouse: it points, stretches ranges, chooses from menus, scrolls, and flips a board's cells.

use ratatui::crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::draw::Targets;
use super::editor::Editor;
use super::keys::Input;
use crate::address::Address;
use crate::error::Result;
use crate::machine::{Key, Mode};

/// The rows or columns of one notch of the wheel.
const NOTCH: i64 = 3;

impl Editor {
    pub(super) fn take_mouse(&mut self, event: MouseEvent, targets: &Targets) {
        use MouseEventKind::*;
        let position = Position::new(event.column, event.row);
        let is_sideways = event.modifiers.contains(KeyModifiers::SHIFT);
        match (event.kind, targets.choice_at(position), targets.cell_at(position)) {
            (Down(MouseButton::Left), Some(index), _) => {
                let way = std::iter::once(Key::Home).chain(std::iter::repeat_n(Key::Right, index));
                way.chain([Key::Enter]).for_each(|key| self.take(Input::Key(key)));
            }
            (Moved | Up(_), ..) => {}
            _ if !self.can_point() => {}
            (Down(button), _, Some(at)) => self.act(|editor| editor.click(at, button)),
            (Drag(MouseButton::Left), _, Some(at)) => self.drag(at),
            (ScrollUp, ..) if !is_sideways => self.scroll(0, -NOTCH),
            (ScrollDown, ..) if !is_sideways => self.scroll(0, NOTCH),
            (ScrollUp | ScrollLeft, ..) => self.scroll(-NOTCH, 0),
            (ScrollDown | ScrollRight, ..) => self.scroll(NOTCH, 0),
            _ => {}
        }
    }

    fn can_point(&self) -> bool {
        self.overlay.is_none()
            && matches!(self.view().mode, Mode::Ready | Mode::Error | Mode::Point | Mode::Value)
            && (!self.session.is_running() || self.player.is_asking() || self.is_live())
    }

    fn click(&mut self, at: Address, button: MouseButton) -> Result<()> {
        self.session.clear_error();
        // As with the arrows, the titles can be entered only to point at them.
        if self.view().mode == Mode::Ready && self.outside_titles(at) != at {
            return Ok(());
        }
        self.session.click(at);
        self.grip = Some(at);
        if button == MouseButton::Left && self.is_on_board() { self.flip() } else { Ok(()) }
    }

    /// In POINT mode, the range reaches from where the button went down.
    fn drag(&mut self, to: Address) {
        let view = self.view();
        let Some(line) = view.line.filter(|_| view.mode == Mode::Point) else { return };
        if let Some(from) = self.grip.take() {
            let is_in_address = |symbol: char| symbol.is_ascii_alphanumeric() || symbol == '$';
            if line.text.trim_end_matches(is_in_address).ends_with("..") {
                self.press(Key::Escape);
            }
            self.session.click(from);
            self.press(Key::Char('.'));
        }
        self.session.click(to);
    }

    /// Moves the window and the pointer together, as paging does.
    fn scroll(&mut self, cols: i64, rows: i64) {
        if self.view().mode == Mode::Value {
            return;
        }
        let (settings, grid) = (&self.book().settings, self.book().grid());
        let moved = |from: u32, by: i64, size: u32| {
            (i64::from(from) + by).clamp(0, i64::from(size) - 1) as u32
        };
        let [corner, pointer] = [settings.corner, settings.pointer].map(|at| {
            let (col, row) = (moved(at.col, cols, grid.cols), moved(at.row, rows, grid.rows));
            self.outside_titles(Address { col, row, ..at })
        });
        self.session.workbook_mut().book.settings.corner = corner;
        self.session.click(pointer);
    }

    fn outside_titles(&self, at: Address) -> Address {
        let layout = self.book().layout(at.sheet);
        let past = |titles: &std::ops::Range<u32>, index: u32| {
            if titles.is_empty() { index } else { index.max(titles.end) }
        };
        Address {
            col: past(&layout.title_cols, at.col),
            row: past(&layout.title_rows, at.row),
            ..at
        }
    }
}
