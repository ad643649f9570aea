//! The keys that edit a Life board, also while its macro runs.

use super::editor::{Editor, Overlay};
use super::picker::Picker;
use crate::error::Result;
use crate::life::{Board, Pattern};
use crate::machine::{Key, failure};
use crate::sheet::Content;
use crate::value::Value;
use crate::workbook::Workbook;

impl Editor {
    /// Whether the cells may be changed: in READY mode, and between the generations of a macro.
    pub(super) fn can_edit(&self) -> bool {
        self.session.machine().is_ready()
            && (!self.session.is_running() || self.player.is_resting())
    }

    /// Whether a macro is running on a board, which the user may roam meanwhile.
    pub(super) fn is_live(&self) -> bool {
        self.session.is_running() && self.can_edit() && Board::find(self.book()).is_ok()
    }

    pub(super) fn is_on_board(&self) -> bool {
        self.can_edit() && self.board_at_pointer().is_some()
    }

    fn board_at_pointer(&self) -> Option<Board> {
        Board::find(self.book())
            .ok()
            .filter(|board| board.range.contains(self.book().settings.pointer))
    }

    /// Tells whether the key has a meaning of its own on a board.
    pub(super) fn press_on_board(&mut self, key: Key) -> Result<bool> {
        match key {
            Key::Char(' ') if self.is_on_board() => self.flip()?,
            Key::Char(sign @ ('+' | '-')) if self.is_live() => self.player.change_pace(sign == '+'),
            _ if key.is_motion() && self.is_live() => self.session.steer(key)?,
            _ => return Ok(false),
        }
        self.session.clear_error();
        Ok(true)
    }

    /// Flips a cell of the board. Elsewhere it types 1 over a 0 or a blank, and 0 over a 1.
    pub(super) fn flip(&mut self) -> Result<()> {
        let at = self.book().settings.pointer;
        if let Some(board) = self.board_at_pointer().filter(|_| self.can_edit()) {
            return self.change(|workbook| board.toggle(workbook, at));
        }
        if self.session.is_at_rest() {
            let digit = match self.book().content(at) {
                Content::Blank | Content::Constant(Value::Number(0.0)) => '1',
                Content::Constant(Value::Number(1.0)) => '0',
                _ => {
                    return Err(failure(format!(
                        "{at} is not on a board, and holds neither 0 nor 1"
                    )));
                }
            };
            [Key::Char(digit), Key::Enter].into_iter().for_each(|key| self.press(key));
        }
        Ok(())
    }

    pub(super) fn offer_patterns(&mut self) -> Result<()> {
        if self.can_edit() {
            Board::find(self.book())?;
            self.overlay = Some(Overlay::Picker(Picker::patterns()));
        }
        Ok(())
    }

    /// Adds the pattern, with its top left corner at the pointer.
    pub(super) fn place(&mut self, pattern: &Pattern) -> Result<()> {
        let (board, at) = (Board::find(self.book())?, self.book().settings.pointer);
        self.change(|workbook| board.place(workbook, pattern, Some(at)))
    }

    fn change(&mut self, change: impl FnOnce(&mut Workbook) -> Result<()>) -> Result<()> {
        self.history.begin(&self.session);
        change(self.session.workbook_mut())?;
        self.session.note_edit();
        Ok(())
    }
}
