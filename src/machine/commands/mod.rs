//! The slash menu's tree. Each file here holds a branch of it, and that branch's commands.

mod data;
mod file;
mod format;
mod global;
mod graph;
mod import;
mod matrix;
mod names;
mod parse;
mod print;
mod query;
mod range;
mod text;
mod worksheet;

pub use data::repeat_table;
pub use graph::NOT_DRAWN;
pub use query::repeat_query;

use super::dialog::{Command, Step};
use super::menu::Action::{Leave, Open, Refuse, Run, Stay};
use super::menu::{Item, item};
use super::{Machine, Signal, failure};
use crate::address::{Address, Range};
use crate::error::Result;
use crate::sheet::{Book, Content, PrintSetup, Role};

const NO_PROGRAMS: &str = "zsheet never starts another program";

#[rustfmt::skip]
pub const MAIN: &[Item] = &[
    item("Worksheet", "Global settings, rows, columns, titles and windows", Open(worksheet::MENU)),
    item("Range", "Format, erase, name or protect a range", Open(range::MENU)),
    item("Copy", "Copy a cell or a range", Run(copy)),
    item("Move", "Move a cell or a range", Run(move_range)),
    item("File", "Retrieve, save, combine or import files", Open(file::MENU)),
    item("Print", "Print a range, or write it to a text file", Open(print::MENU)),
    item("Graph", "Graph settings are accepted, but no graph is drawn", Stay(graph::MENU)),
    item("Data", "Fill, sort, query and analyse ranges", Open(data::MENU)),
    item("System", "Refused: it would start DOS", Refuse(NO_PROGRAMS)),
    item("Add-In", "Refused: it would start an add-in", Refuse(NO_PROGRAMS)),
    item("Quit", "End the work", Open(&[
        item("No", "Go on working", Leave),
        item("Yes", "End the work, and any macro", Run(quit)),
    ])),
];

/// What commands remember that no file holds.
#[derive(Default)]
pub struct Memory {
    /// The start, step and stop of /Data Fill.
    fill: Option<[f64; 3]>,
    last_query: Option<Command>,
    zero_intercept: bool,
    print_formulas: bool,
    print_defaults: PrintSetup,
}

fn copy(machine: &mut Machine) -> Step {
    let from = machine.ask_range("Enter range to copy FROM:")?;
    let to = machine.ask_range_from("Enter range to copy TO:", None)?;
    machine.check_unprotected(Book::copy_target(from, to)?)?;
    Ok(machine.workbook.copy(from, to)?)
}

fn move_range(machine: &mut Machine) -> Step {
    let from = machine.ask_range("Enter range to move FROM:")?;
    let to = machine.ask_cell("Enter range to move TO:")?;
    machine.check_erasable(from)?;
    machine.check_unprotected(Book::copy_target(from, to.into())?)?;
    Ok(machine.workbook.move_range(from, to)?)
}

fn quit(machine: &mut Machine) -> Step {
    machine.confirm_loss()?;
    machine.signal = Some(Signal::Quit);
    Ok(())
}

pub fn goto(machine: &mut Machine) -> Step {
    let at = machine.ask_cell("Enter address to go to:")?;
    machine.jump_to(at);
    Ok(())
}

/// The whole of a command that only changes a setting.
fn set<T>(setting: &mut T, value: T) -> Step {
    *setting = value;
    Ok(())
}

/// The whole of a command whose setting concerns only 1-2-3's own screen or printer.
fn accept(_: &mut Machine) -> Step {
    Ok(())
}

/// The cell so many columns and rows from `corner`.
fn beside(corner: Address, cols: usize, rows: usize) -> Result<Address> {
    corner
        .offset(cols as i64, rows as i64)
        .ok_or_else(|| failure("the range would pass the sheet's edge"))
}

impl Machine {
    /// The whole of a command that only asks for a range to remember.
    fn remember(&mut self, question: &'static str, role: Role) -> Step {
        self.ask_role(question, role).map(drop)
    }

    fn recall(&self, role: Role) -> Option<Range> {
        self.book().settings.ranges.get(&role).copied()
    }

    /// A remembered range that the command cannot do without.
    fn require(&self, role: Role, name: &str) -> Result<Range> {
        self.recall(role).ok_or_else(|| failure(format!("no {name} is set")))
    }

    fn forget(&mut self, roles: &[Role]) -> Step {
        self.settings().ranges.retain(|role, _| !roles.contains(role));
        Ok(())
    }

    /// Stores all the cells, or none if one of them is protected.
    fn write(&mut self, cells: Vec<(Address, Content)>) -> Step {
        self.check_cells(cells.iter().map(|(at, _)| *at))?;
        Ok(cells.into_iter().try_for_each(|(at, content)| self.book_mut().set(at, content))?)
    }

    /// Asks a person before work that is not saved is lost.
    fn confirm_loss(&mut self) -> Step {
        if self.by_user && self.edits != self.saved_edits {
            let warning = "The changes are not saved, and would be lost";
            self.confirm(("No", warning), ("Yes", warning))?;
        }
        Ok(())
    }
}
