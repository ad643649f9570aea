//! Menus: the nodes of the slash menu's tree, and moving about in any row of choices.

use super::dialog::Command;
use super::{Focus, Key, Machine, commands, unsupported};
use crate::error::Result;

/// A node of the tree. The first character of its name chooses it.
pub struct Item {
    pub name: &'static str,
    pub help: &'static str,
    pub action: Action,
}

#[derive(Clone, Copy)]
pub enum Action {
    Open(&'static [Item]),
    /// Opens a menu that comes back after each of its commands, until it is left.
    Stay(&'static [Item]),
    /// Runs a command, then opens a menu that stays.
    RunAndStay(Command, &'static [Item]),
    Run(Command),
    /// Runs a command, then leaves the menu that stays.
    RunAndLeave(Command),
    Leave,
    /// Stops with this reason.
    Refuse(&'static str),
}

pub const fn item(name: &'static str, help: &'static str, action: Action) -> Item {
    Item { name, help, action }
}

pub const QUIT: Item = item("Quit", "Leave this menu", Action::Leave);

/// One of the menus that are open.
pub struct Level {
    pub items: &'static [Item],
    pub highlight: usize,
    stays: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub name: String,
    pub help: String,
}

/// A row of choices, or a list of names, with one highlighted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bar {
    pub choices: Vec<Choice>,
    pub highlight: usize,
}

/// What a key does to a row of choices.
pub enum Pick {
    Pending,
    Chosen(usize),
    Cancelled,
    /// No choice starts with this character.
    Unknown(char),
}

impl Bar {
    pub fn new(choices: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>) -> Self {
        let choices =
            choices.into_iter().map(|(name, help)| Choice { name: name.into(), help: help.into() });
        Self { choices: choices.collect(), highlight: 0 }
    }

    pub fn press(&mut self, key: Key) -> Pick {
        pick(self.choices.iter().map(|choice| choice.name.as_str()), &mut self.highlight, key)
    }

    /// The choice that has this name, or else the first whose name starts so.
    pub fn find(&self, answer: &str) -> Option<usize> {
        let answer = answer.trim().to_lowercase();
        let names = || self.choices.iter().map(|choice| choice.name.trim().to_lowercase());
        names()
            .position(|name| name == answer)
            .or(names().position(|name| name.starts_with(&answer)))
    }

    pub fn names(&self) -> String {
        self.choices.iter().map(|choice| choice.name.trim()).collect::<Vec<_>>().join(", ")
    }
}

fn pick<'a>(
    mut names: impl ExactSizeIterator<Item = &'a str>,
    highlight: &mut usize,
    key: Key,
) -> Pick {
    let count = names.len();
    match key {
        Key::Right | Key::Down | Key::Char(' ') => *highlight = (*highlight + 1) % count,
        Key::Left | Key::Up => *highlight = (*highlight + count - 1) % count,
        Key::Home => *highlight = 0,
        Key::End => *highlight = count - 1,
        Key::Enter => return Pick::Chosen(*highlight),
        Key::Escape => return Pick::Cancelled,
        Key::Char(letter) => {
            let is_letter = |first: char| first.to_lowercase().eq(letter.to_lowercase());
            let found = names.position(|name| name.trim_start().starts_with(is_letter));
            return found.map_or(Pick::Unknown(letter), Pick::Chosen);
        }
        _ => {}
    }
    Pick::Pending
}

impl Level {
    pub fn bar(&self) -> Bar {
        Bar { highlight: self.highlight, ..Bar::new(self.items.iter().map(|i| (i.name, i.help))) }
    }

    fn chosen(&self) -> &'static Item {
        &self.items[self.highlight]
    }
}

impl Machine {
    pub(super) fn open_menu(&mut self) {
        self.descend(commands::MAIN, false);
    }

    /// Whether `/` was the last key, so that an `x` would start one of a macro's commands.
    pub fn is_at_main_menu(&self) -> bool {
        matches!(self.focus, Focus::Menu) && self.menus.len() == 1
    }

    /// Whether the way to the running command led through this item.
    pub(super) fn came_by(&self, name: &str) -> bool {
        self.menus.iter().any(|level| level.chosen().name == name)
    }

    /// The items chosen in the first `depth` menus, as in `/Range Name`.
    pub(super) fn path(&self, depth: usize) -> String {
        let names: Vec<_> = self.menus[..depth].iter().map(|level| level.chosen().name).collect();
        format!("/{}", names.join(" "))
    }

    pub(super) fn press_in_menu(&mut self, key: Key) -> Result<()> {
        let depth = self.menus.len();
        let level = &mut self.menus[depth - 1];
        match pick(level.items.iter().map(|item| item.name), &mut level.highlight, key) {
            Pick::Chosen(index) => {
                level.highlight = index;
                match level.chosen().action {
                    Action::Open(items) => self.descend(items, false),
                    Action::Stay(items) => self.descend(items, true),
                    Action::Run(command)
                    | Action::RunAndStay(command, _)
                    | Action::RunAndLeave(command) => {
                        return self.start(command);
                    }
                    Action::Leave => self.finish_item(),
                    Action::Refuse(reason) => {
                        return Err(unsupported(format!(
                            "{} is refused: {reason}",
                            self.path(depth)
                        )));
                    }
                }
                return Ok(());
            }
            // A person's slip is no reason to close the menu.
            Pick::Unknown(letter) if !self.by_user => {
                let (names, path) = (level.bar().names(), self.path(depth - 1));
                return Err(unsupported(format!(
                    "the menu {path} has no {letter:?}, only {names}"
                )));
            }
            Pick::Cancelled => drop(self.menus.pop()),
            Pick::Pending | Pick::Unknown(_) => {}
        }
        self.show_menu();
        Ok(())
    }

    fn descend(&mut self, items: &'static [Item], stays: bool) {
        self.menus.push(Level { items, highlight: 0, stays });
        self.show_menu();
    }

    /// Gives the keys to the last open menu, if there is one.
    pub(super) fn show_menu(&mut self) {
        self.focus = if self.menus.is_empty() { Focus::Ready } else { Focus::Menu };
    }

    /// Goes where the chosen item leads once its command is done.
    pub(super) fn finish_item(&mut self) {
        let leaves = match self.menus.last().map(|level| level.chosen().action) {
            Some(Action::RunAndStay(_, items)) => return self.descend(items, true),
            action => matches!(action, Some(Action::Leave | Action::RunAndLeave(_))),
        };
        let staying = self.menus.iter().enumerate().rev().filter(|(_, level)| level.stays);
        let depth = staying.map(|(index, _)| index + 1).nth(leaves.into());
        self.menus.truncate(depth.unwrap_or(0));
        self.show_menu();
    }
}
