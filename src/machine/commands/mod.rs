//! The slash menu's tree. Each file here holds a branch of it, and that branch's commands.

mod range;
mod worksheet;

use super::dialog::Step;
use super::menu::Action::{Leave, Open, Refuse, Run};
use super::menu::{Item, item};
use super::{Machine, Signal};
use crate::sheet::Book;

const NO_PROGRAMS: &str = "zsheet never starts another program";

pub const MAIN: &[Item] = &[
    item("Worksheet", "Global settings, rows, columns, titles and windows", Open(worksheet::MENU)),
    item("Range", "Format, erase, name or protect a range", Open(range::MENU)),
    item("Copy", "Copy a cell or a range", Run(copy)),
    item("Move", "Move a cell or a range", Run(move_range)),
    item("System", "Refused: it would start DOS", Refuse(NO_PROGRAMS)),
    item("Add-In", "Refused: it would start an add-in", Refuse(NO_PROGRAMS)),
    item(
        "Quit",
        "End the work",
        Open(&[
            item("No", "Go on working", Leave),
            item("Yes", "End the work, and any macro", Run(quit)),
        ]),
    ),
];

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
