//! The cell pointer, and the window that follows it.

use super::{Focus, Key, Machine};
use crate::address::{Address, Range};
use crate::sheet::Layout;

/// The characters across and the rows down of 1-2-3's own window, on which macros count.
const LOTUS_WINDOW: (u32, u32) = (72, 20);

#[derive(Default)]
pub struct Window {
    /// The size of a person's window, if it is not 1-2-3's.
    size: Option<(u32, u32)>,
    pub end_pressed: bool,
    /// The pane of a split window that the pointer is not in.
    pub other_pane: Option<Place>,
}

/// Where the pointer and the window stand.
#[derive(Clone, Copy)]
pub struct Place {
    pub pointer: Address,
    pub corner: Address,
}

/// A range being pointed at. The cell pointer is its free corner.
#[derive(Clone, Copy)]
pub struct Pointing {
    pub origin: Place,
    pub anchor: Option<Address>,
}

impl Pointing {
    pub fn range(self, pointer: Address) -> Range {
        Range::new(self.anchor.unwrap_or(pointer), pointer)
    }
}

impl Machine {
    pub(super) fn place(&self) -> Place {
        Place { pointer: self.pointer(), corner: self.book().settings.corner }
    }

    pub(super) fn go_back(&mut self, place: Place) {
        (self.settings().pointer, self.settings().corner) = (place.pointer, place.corner);
    }

    pub(super) fn layout(&self) -> &Layout {
        self.book().layout(self.pointer().sheet)
    }

    pub(super) fn layout_mut(&mut self) -> &mut Layout {
        let sheet = self.pointer().sheet;
        self.book_mut().layout_mut(sheet)
    }

    /// Sets the room that a person has for cells, titles included, and scrolls to the pointer.
    pub fn set_window(&mut self, width: u32, rows: u32) {
        self.window.size = Some((width, rows));
        let by_user = std::mem::replace(&mut self.by_user, true);
        self.point_at(self.pointer());
        self.by_user = by_user;
    }

    /// A click: moves the pointer, or the free corner of the range being pointed at.
    pub fn click(&mut self, at: Address) {
        let can_move = match &self.focus {
            Focus::Ready => self.tour.is_none(),
            Focus::Entry(entry) => entry.pointing.is_some(),
            Focus::Prompt(prompt) => prompt.pointing().is_some(),
            _ => false,
        };
        if can_move {
            self.point_at(at);
        } else if let Some(entry) = self.entry_that_can_point() {
            self.start_pointing(entry);
            self.point_at(at);
        }
    }

    /// The characters and rows that scroll.
    fn room(&self) -> (u32, u32) {
        let (width, rows) = self.window.size.filter(|_| self.by_user).unwrap_or(LOTUS_WINDOW);
        let layout = self.layout();
        let titles: u32 = layout.title_cols.clone().map(|col| self.shown_width(col)).sum();
        (width.saturating_sub(titles), rows.saturating_sub(layout.title_rows.len() as u32).max(1))
    }

    fn shown_width(&self, col: u32) -> u32 {
        if self.layout().hidden.contains(&col) { 0 } else { self.layout().width_of(col).into() }
    }

    /// How many of `columns` fit in the window: at least one.
    fn fitting(&self, columns: impl Iterator<Item = u32>) -> u32 {
        let fit = columns.scan(self.room().0, |room, col| {
            room.checked_sub(self.shown_width(col)).map(|left| *room = left)
        });
        fit.count().max(1) as u32
    }

    /// The first cell outside the titles.
    fn home(&self) -> Address {
        let layout = self.layout();
        let end = |titles: &std::ops::Range<u32>| if titles.is_empty() { 0 } else { titles.end };
        Address { col: end(&layout.title_cols), row: end(&layout.title_rows), ..self.pointer() }
    }

    /// Puts the pointer on a cell, and scrolls no more than it takes to show it.
    pub(super) fn point_at(&mut self, at: Address) {
        self.settings().pointer = at;
        let (corner, home) = (self.book().settings.corner, self.home());
        let least_col = at.col + 1 - self.fitting((0..=at.col).rev());
        let least_row = (at.row + 1).saturating_sub(self.room().1);
        self.settings().corner = Address {
            col: corner.col.max(least_col).max(home.col).min(at.col),
            row: corner.row.max(least_row).max(home.row).min(at.row),
            ..at
        };
    }

    /// {GOTO}: a cell that is out of sight becomes the window's corner.
    pub(super) fn jump_to(&mut self, at: Address) {
        let corner = self.book().settings.corner;
        self.book_mut().layout_mut(at.sheet);
        self.point_at(at);
        if self.book().settings.corner != corner {
            self.settings().corner = at;
        }
    }

    /// Applies a motion key. Only while `pointing` can the pointer enter the titles.
    pub(super) fn travel(&mut self, key: Key, pointing: bool) {
        let to_end = std::mem::take(&mut self.window.end_pressed);
        let Place { pointer, corner } = self.place();
        let home = if pointing { Address::default().on_sheet(pointer.sheet) } else { self.home() };
        let last = self.book().grid().range(pointer.sheet).end;
        let bounds = Range::new(home, last).hull(pointer.into());
        let shifted = |at: Address, cols: i64, rows: i64| Address {
            col: (i64::from(at.col) + cols).clamp(bounds.start.col.into(), last.col.into()) as u32,
            row: (i64::from(at.row) + rows).clamp(bounds.start.row.into(), last.row.into()) as u32,
            ..at
        };
        let arrow = |cols, rows| match to_end {
            true => self.end_of_run(cols, rows, bounds),
            false => shifted(pointer, cols, rows),
        };
        let page = |rows| (shifted(pointer, 0, rows), shifted(corner, 0, rows));
        let screen = |cols| {
            let corner = shifted(corner, cols, 0);
            (Address { col: corner.col, ..pointer }, corner)
        };
        let (target, corner) = match key {
            Key::Up => (arrow(0, -1), corner),
            Key::Down => (arrow(0, 1), corner),
            Key::Left => (arrow(-1, 0), corner),
            Key::Right => (arrow(1, 0), corner),
            Key::PageUp => page(-i64::from(self.room().1)),
            Key::PageDown => page(self.room().1.into()),
            Key::BigLeft => screen(-i64::from(self.fitting((0..corner.col).rev()))),
            Key::BigRight => screen(self.fitting(corner.col..=last.col).into()),
            Key::Home if to_end => {
                (self.book().active_area(pointer.sheet).map_or(home, Range::end), corner)
            }
            Key::Home => (home, home),
            _ => return self.window.end_pressed = !to_end,
        };
        self.settings().corner = corner;
        self.point_at(if pointing { target } else { self.past_hidden(target, bounds) });
    }

    pub(super) fn leave_hidden_column(&mut self) {
        let pointer = self.pointer();
        self.point_at(self.past_hidden(pointer, self.book().grid().range(pointer.sheet)));
    }

    /// The nearest column that is shown, first looking on in the direction of travel.
    fn past_hidden(&self, target: Address, bounds: Range) -> Address {
        let is_shown = |col: &u32| !self.layout().hidden.contains(col);
        let right = || (target.col..=bounds.end.col).find(is_shown);
        let left = || (bounds.start.col..=target.col).rfind(is_shown);
        let col = if target.col < self.pointer().col {
            left().or_else(right)
        } else {
            right().or_else(left)
        };
        Address { col: col.unwrap_or(target.col), ..target }
    }

    /// Where {END} and an arrow lead: the end of this run, the next filled cell, or the edge.
    fn end_of_run(&self, cols: i64, rows: i64, bounds: Range) -> Address {
        let (book, pointer) = (self.book(), self.pointer());
        let next = |at: &Address| at.offset(cols, rows).filter(|&at| bounds.contains(at));
        let Some(first) = next(&pointer) else { return pointer };
        if !book.is_blank(pointer) && !book.is_blank(first) {
            let run = std::iter::successors(Some(first), next).take_while(|&at| !book.is_blank(at));
            return run.last().unwrap_or(first);
        }
        let forwards = cols + rows > 0;
        let far = if forwards { bounds.end } else { bounds.start };
        let edge = if cols == 0 {
            Address { row: far.row, ..pointer }
        } else {
            Address { col: far.col, ..pointer }
        };
        let filled = book.filled(Range::new(first, edge));
        filled.map_or(edge, if forwards { Range::start } else { Range::end })
    }

    /// Applies a key that shapes the range being pointed at.
    pub(super) fn point(&mut self, pointing: &mut Pointing, key: Key) {
        let pointer = self.pointer();
        match (key, pointing.anchor) {
            (Key::Char('.'), None) => pointing.anchor = Some(pointer),
            // The next corner clockwise becomes the free one.
            (Key::Char('.'), Some(anchor)) => {
                let level = Address { col: anchor.col, ..pointer };
                let plumb = Address { row: anchor.row, ..pointer };
                let (free, fixed) =
                    match (anchor.col.cmp(&pointer.col), anchor.row.cmp(&pointer.row)) {
                        (across, down) if across.is_eq() || down.is_eq() => (anchor, pointer),
                        (across, down) if across == down => (level, plumb),
                        _ => (plumb, level),
                    };
                pointing.anchor = Some(fixed);
                self.point_at(free);
            }
            (Key::Escape, Some(anchor)) => {
                pointing.anchor = None;
                self.point_at(anchor);
            }
            (Key::Backspace | Key::ClearEntry, _) => {
                pointing.anchor = None;
                self.go_back(pointing.origin);
            }
            _ if key.is_motion() => self.travel(key, true),
            _ => {}
        }
    }

    pub(super) fn switch_pane(&mut self) {
        if let Some(other) = self.window.other_pane {
            self.window.other_pane = Some(self.place());
            self.go_back(other);
        }
    }

    pub(super) fn turn_sheet(&mut self, step: i16) {
        let sheet = self.pointer().sheet.checked_add_signed(step);
        if let Some(sheet) = sheet.filter(|&sheet| usize::from(sheet) < self.book().layouts.len()) {
            self.point_at(self.pointer().on_sheet(sheet));
        }
    }
}
