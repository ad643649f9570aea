//! Tells /File Save from the commands that change the worksheet, for the sake of undo.

use super::Machine;

impl Machine {
    /// Whether the next key goes to /File Save.
    pub fn is_saving(&self) -> bool {
        self.is_asking() && self.came_by("File") && self.came_by("Save")
    }
}
