//! /Range.

use super::{beside, format, names, text};
use crate::address::{Address, Range};
use crate::machine::dialog::Step;
use crate::machine::menu::Action::{Open, Run};
use crate::machine::menu::{Item, item};
use crate::machine::{Machine, failure};
use crate::sheet::Book;
use crate::value::Style;

pub const MENU: &[Item] = &[
    item("Format", "How numbers are shown", Open(format::FORMATS)),
    item("Label", "Align the labels of a range", Open(format::ALIGNMENTS)),
    item("Erase", "Blank the cells, and keep their formats", Run(erase)),
    item("Name", "Create, delete or list range names", Open(names::MENU)),
    item("Justify", "Fit a paragraph of labels to the range's width", Run(text::justify)),
    item("Protect", "Protect cells while protection is on", Run(|m| protect(m, true))),
    item("Unprotect", "Allow changes while protection is on", Run(|m| protect(m, false))),
    item("Input", "Visit only the unprotected cells, until a lone Enter", Run(input)),
    item("Value", "Copy values in place of formulas", Run(value)),
    item("Transpose", "Copy values, with rows as columns", Run(transpose)),
    item("Search", "Find or replace text in labels and formulas", Run(text::search)),
];

fn erase(machine: &mut Machine) -> Step {
    let range = machine.ask_range("Enter range to erase:")?;
    Ok(machine.erase(range)?)
}

fn protect(machine: &mut Machine, protects: bool) -> Step {
    let question = if protects { "Enter range to protect:" } else { "Enter range to unprotect:" };
    let range = machine.ask_range(question)?;
    Ok(machine.book_mut().restyle(range, |style| Style { unprotected: !protects, ..style })?)
}

fn input(machine: &mut Machine) -> Step {
    let range = machine.ask_range("Enter data input range:")?;
    let book = machine.book();
    let fields: Vec<_> =
        book.cells_by_row(range).filter(|&at| book.style(at).unprotected).collect();
    if fields.is_empty() {
        return Err(failure(format!("{range} has no unprotected cell")).into());
    }
    machine.start_tour(fields, None);
    Ok(())
}

fn value(machine: &mut Machine) -> Step {
    let from = machine.ask_range("Enter range to copy FROM:")?;
    let to = machine.ask_range_from("Enter range to copy TO:", None)?;
    machine.check_unprotected(Book::copy_target(from, to)?)?;
    Ok(machine.book_mut().copy_values(from, to)?)
}

fn transpose(machine: &mut Machine) -> Step {
    let from = machine.ask_range("Enter range to copy FROM:")?;
    let to = machine.ask_cell("Enter range to copy TO:")?;
    let end = beside(to, from.height() as usize - 1, from.width() as usize - 1)?;
    let target = Range::new(to, end);
    machine.check_unprotected(target)?;
    let turned = |at: Address| target.cell(at.row - from.start.row, at.col - from.start.col);
    let book = machine.book_mut();
    let cells: Vec<_> = book.cells_by_row(from).map(|at| (turned(at), book.frozen(at))).collect();
    book.clear(target);
    Ok(cells.into_iter().try_for_each(|(at, slot)| book.set_constant(at, slot))?)
}
