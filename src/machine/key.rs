//! The keys of 1-2-3's keyboard, and their names in macros.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Enter,
    Escape,
    Backspace,
    Delete,
    Insert,
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    BigLeft,
    BigRight,
    Home,
    End,
    NextSheet,
    PreviousSheet,
    Menu,
    ClearEntry,
    Break,
    Help,
    Edit,
    Name,
    Abs,
    Goto,
    Window,
    Query,
    Table,
    Calc,
    Graph,
    /// Starts the macro of that letter.
    Alt(char),
}

/// Each key with its names, the usual one first, and what it does.
pub const KEY_NAMES: &[(Key, &[&str], &str)] = &[
    (Key::Down, &["DOWN", "D"], "Moves down a row."),
    (Key::Up, &["UP", "U"], "Moves up a row."),
    (Key::Right, &["RIGHT", "R"], "Moves right a column, a character or a menu item."),
    (Key::Left, &["LEFT", "L"], "Moves left a column, a character or a menu item."),
    (Key::Goto, &["GOTO"], "F5: asks for a cell or a name, and goes there."),
    (Key::Home, &["HOME"], "Goes to A1, or the first cell outside the titles."),
    (Key::End, &["END"], "Makes the next arrow go to the end of a run of cells."),
    (Key::Escape, &["ESC", "ESCAPE"], "Clears the line, unanchors a range, or goes back a step."),
    (Key::Calc, &["CALC"], "F9: recalculates, or replaces the formula being typed by its value."),
    (Key::Edit, &["EDIT"], "F2: edits the current cell."),
    (Key::Backspace, &["BS", "BACKSPACE"], "Deletes leftwards, or drops the range pointed at."),
    (Key::Delete, &["DEL", "DELETE"], "Deletes the character at the cursor."),
    (Key::Insert, &["INS", "INSERT"], "Switches between inserting and overwriting."),
    (Key::PageDown, &["PGDN"], "Moves down 20 rows."),
    (Key::PageUp, &["PGUP"], "Moves up 20 rows."),
    (Key::BigRight, &["BIGRIGHT"], "Moves right a screen of 72 characters."),
    (Key::BigLeft, &["BIGLEFT"], "Moves left a screen of 72 characters."),
    (Key::NextSheet, &["NEXTSHEET", "NS"], "Goes to the next sheet."),
    (Key::PreviousSheet, &["PREVSHEET", "PS"], "Goes to the sheet before."),
    (Key::Menu, &["MENU"], "Opens the menu, as `/` does."),
    (Key::ClearEntry, &["CE", "CLEARENTRY"], "Clears what a prompt offers."),
    (Key::Break, &["BREAK"], "Leaves any menu, prompt or entry."),
    (Key::Name, &["NAME"], "F3: lists the range names."),
    (Key::Abs, &["ABS"], "F4: cycles the `$` signs of a reference."),
    (Key::Window, &["WINDOW"], "F6: goes to the other pane of a split window."),
    (Key::Query, &["QUERY"], "F7: repeats the last /Data Query."),
    (Key::Table, &["TABLE"], "F8: repeats the last /Data Table."),
    (Key::Graph, &["GRAPH"], "F10: warns that no graph is drawn."),
    (Key::Help, &["HELP"], "F1: warns that there are no help screens."),
];

impl Key {
    pub fn named(name: &str) -> Option<Self> {
        let is_it = |known: &&str| known.eq_ignore_ascii_case(name);
        KEY_NAMES.iter().find(|(_, names, _)| names.iter().any(is_it)).map(|(key, ..)| *key)
    }

    /// Whether it moves the cell pointer.
    pub fn is_motion(self) -> bool {
        use Key::*;
        matches!(
            self,
            Up | Down | Left | Right | PageUp | PageDown | BigLeft | BigRight | Home | End
        )
    }
}

/// The key in macro notation.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Enter => f.write_str("~"),
            Self::Char(symbol @ ('~' | '{' | '}')) => write!(f, "{{{symbol}}}"),
            Self::Char(symbol) | Self::Alt(symbol) => write!(f, "{symbol}"),
            key => {
                let row = KEY_NAMES.iter().find(|(named, ..)| named == key);
                write!(f, "{{{}}}", row.map_or("", |(_, names, _)| names[0]))
            }
        }
    }
}
