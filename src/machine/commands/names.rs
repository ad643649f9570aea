//! /Range Name.

use super::{beside, set};
use crate::formula::Names;
use crate::machine::Machine;
use crate::machine::dialog::Step;
use crate::machine::menu::Action::{Open, Run};
use crate::machine::menu::{Item, item};
use crate::sheet::Content;

#[rustfmt::skip]
pub const MENU: &[Item] = &[
    item("Create", "Name a range, or give a name another range", Run(create)),
    item("Delete", "Delete a name", Run(delete)),
    item("Labels", "Name cells after the labels beside them", Open(&[
        item("Right", "Each label names the cell to its right", Run(|m| labels(m, 1, 0))),
        item("Down", "Each label names the cell below", Run(|m| labels(m, 0, 1))),
        item("Left", "Each label names the cell to its left", Run(|m| labels(m, -1, 0))),
        item("Up", "Each label names the cell above", Run(|m| labels(m, 0, -1))),
    ])),
    item("Reset", "Delete all names", Run(|m| set(&mut m.book_mut().names, Names::default()))),
    item("Table", "List the names and their ranges in two columns", Run(table)),
];

/// Formulas that refer to the name's old range follow it to the new one.
fn create(machine: &mut Machine) -> Step {
    let name = machine.ask_name("Enter name:")?;
    let old = machine.book().names.get(&name);
    let range = machine.ask_range_from("Enter range:", old.or(Some(machine.pointer().into())))?;
    machine.workbook.define_name(&name, range)?;
    if let Some(old) = old.filter(|&old| old != range) {
        machine.book_mut().redirect(old, range);
    }
    Ok(())
}

/// Macros delete a name in case it exists, so one that does not is no error.
fn delete(machine: &mut Machine) -> Step {
    let name = machine.ask_name("Enter name to delete:")?;
    machine.book_mut().names.remove(&name);
    Ok(())
}

fn labels(machine: &mut Machine, cols: i64, rows: i64) -> Step {
    let range = machine.ask_range("Enter label range:")?;
    for (at, name) in machine.labels(range) {
        if let Some(cell) = at.offset(cols, rows).filter(|_| !name.is_empty()) {
            machine.workbook.define_name(&name, cell.into())?;
        }
    }
    Ok(())
}

fn table(machine: &mut Machine) -> Step {
    let corner = machine.ask_range("Enter range for table:")?.start;
    let mut cells = Vec::new();
    for (row, (name, range)) in machine.book().names.iter().enumerate() {
        cells.push((beside(corner, 0, row)?, Content::Constant(name.into())));
        cells.push((beside(corner, 1, row)?, Content::Constant(range.to_string().into())));
    }
    machine.write(cells)
}
