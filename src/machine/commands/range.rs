//! /Range.

use crate::machine::Machine;
use crate::machine::dialog::Step;
use crate::machine::menu::Action::{Open, Run};
use crate::machine::menu::{Item, item};

pub const MENU: &[Item] = &[
    item("Erase", "Blank the cells, and keep their formats", Run(erase)),
    item("Name", "Create or delete range names", Open(NAME)),
];

const NAME: &[Item] = &[
    item("Create", "Name a range, or change a name's range", Run(create_name)),
    item("Delete", "Delete a name", Run(delete_name)),
];

fn erase(machine: &mut Machine) -> Step {
    let range = machine.ask_range("Enter range to erase:")?;
    Ok(machine.erase(range)?)
}

fn create_name(machine: &mut Machine) -> Step {
    let name = machine.ask_name("Enter name:")?;
    let offer = machine.book().names.get(&name).unwrap_or(machine.pointer().into());
    let range = machine.ask_range_from("Enter range:", Some(offer))?;
    Ok(machine.workbook.define_name(&name, range)?)
}

fn delete_name(machine: &mut Machine) -> Step {
    let name = machine.ask_name("Enter name to delete:")?;
    machine.book_mut().names.remove(&name);
    Ok(())
}
