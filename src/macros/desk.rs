//! What a person at a screen needs of a session, beyond pressing keys.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::Session;
use crate::error::Result;
use crate::machine::{Key, Machine};

impl Session {
    pub(crate) fn machine(&self) -> &Machine {
        &self.machine
    }

    /// Whether no macro, command or entry is under way.
    pub(crate) fn is_at_rest(&self) -> bool {
        self.machine.is_ready() && !self.is_running()
    }

    /// Presses a key on the machine, behind the back of a running macro.
    pub(crate) fn steer(&mut self, key: Key) -> Result<()> {
        self.feed(key, true)
    }

    /// The keys that were typed during a macro, and that it never asked for.
    pub(crate) fn take_typed_ahead(&mut self) -> VecDeque<Key> {
        std::mem::take(&mut self.typed_ahead)
    }

    /// Counts a change that no command made as one to be saved.
    pub(crate) fn note_edit(&mut self) {
        self.machine.edits += 1;
    }

    pub(crate) fn clear_error(&mut self) {
        self.error = None;
    }

    /// Goes on after /Quit Yes.
    pub(crate) fn revoke_quit(&mut self) {
        self.has_quit = false;
    }

    /// Returns to the file that was open before a /File Retrieve, and to its folder.
    pub(crate) fn restore_file(&mut self, file: Option<PathBuf>) {
        let folders = &mut self.machine.folders;
        if folders.current != file {
            folders.input =
                Some(file.as_deref().and_then(Path::parent).unwrap_or(".".as_ref()).into());
            folders.current = file;
        }
    }
}
