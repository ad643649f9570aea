//! /Data Query.

use std::collections::HashSet;

use crate::address::{Address, Grid, Range};
use crate::function::{Criteria, field_named};
use crate::machine::dialog::{Command, Step};
use crate::machine::menu::Action::Run;
use crate::machine::menu::{Item, QUIT, item};
use crate::machine::{Machine, failure};
use crate::recalc::Reader;
use crate::sheet::Role::{QueryCriteria, QueryInput, QueryOutput};
use crate::value::Value;

#[rustfmt::skip]
pub const MENU: &[Item] = &[
    item("Input", "The table, with its field names", Run(|m| m.remember("Enter input range:", QueryInput))),
    item("Criteria", "Field names over rows of tests", Run(|m| m.remember("Enter criteria range:", QueryCriteria))),
    item("Output", "The names of the fields to extract", Run(|m| m.remember("Enter output range:", QueryOutput))),
    item("Find", "Visit the matching records, until Enter", Run(|m| run(m, find))),
    item("Extract", "Copy the matching records' values", Run(|m| run(m, |m| extract(m, false)))),
    item("Unique", "As Extract, without duplicates", Run(|m| run(m, |m| extract(m, true)))),
    item("Delete", "Delete the matching records", Run(|m| run(m, delete))),
    item("Reset", "Forget the three ranges", Run(|m| m.forget(&[QueryInput, QueryCriteria, QueryOutput]))),
    QUIT,
];

fn run(machine: &mut Machine, query: Command) -> Step {
    machine.memory.last_query = Some(query);
    query(machine)
}

/// A file remembers a query's ranges but not its kind, so with an output range it is an Extract.
pub fn repeat_query(machine: &mut Machine) -> Step {
    match machine.memory.last_query {
        Some(query) => query(machine),
        None if machine.recall(QueryOutput).is_some() => extract(machine, false),
        None => find(machine),
    }
}

fn reader(machine: &Machine) -> Reader<'_> {
    Reader::new(machine.book(), &machine.workbook.engine.environment)
}

/// The table, and the sheet's rows of the records that match.
fn select(machine: &Machine) -> Step<(Range, Vec<u32>)> {
    let table = machine.require(QueryInput, "input range")?;
    let cells = reader(machine);
    let criteria = Criteria::new(&cells, table, machine.require(QueryCriteria, "criteria range")?);
    let last = machine.book().filled(table).map_or(0, |filled| filled.end.row);
    Ok((table, (table.start.row + 1..=last).filter(|&row| criteria.select(row)).collect()))
}

fn find(machine: &mut Machine) -> Step {
    let (table, rows) = select(machine)?;
    machine.start_tour(
        rows.into_iter().map(|row| Address { row, ..table.start }).collect(),
        Some(table),
    );
    Ok(())
}

/// An output range of one row has all the rows below it.
fn extract(machine: &mut Machine, unique: bool) -> Step {
    let (table, mut rows) = select(machine)?;
    let output = machine.require(QueryOutput, "output range")?;
    let book = machine.book();
    let mut fields = Vec::new();
    for (at, heading) in book.values(output.row(0)) {
        match field_named(&reader(machine), table, &heading) {
            Some(col) => fields.push((col, at.col)),
            None if heading.to_string().trim().is_empty() => {}
            None => {
                return Err(failure(format!("{heading}, in {at}, is no field of {table}")).into());
            }
        }
    }
    let source = |col, row| Address { col, row, ..table.start };
    if unique {
        let mut seen = HashSet::new();
        let key = |value: Value| (value.as_text().is_some(), value.to_string());
        rows.retain(|&row| {
            seen.insert(
                fields
                    .iter()
                    .map(|&(col, _)| key(book.value(source(col, row))))
                    .collect::<Vec<_>>(),
            )
        });
    }
    let last_row = if output.height() == 1 { Grid::FULL.rows - 1 } else { output.end.row };
    let body =
        Range::new(super::beside(output.start, 0, 1)?, Address { row: last_row, ..output.end });
    let mut cells = Vec::new();
    for (&from, row) in rows.iter().zip(body.rows()) {
        cells.extend(fields.iter().map(|&(field, col)| {
            (Address { col, row, ..body.start }, book.frozen(source(field, from)))
        }));
    }
    machine.check_cells(cells.iter().map(|(at, _)| *at))?;
    machine.check_erasable(body)?;
    machine.book_mut().erase(body);
    cells.into_iter().try_for_each(|(at, slot)| machine.book_mut().set_constant(at, slot))?;
    if rows.len() > body.height() as usize {
        return Err(failure(format!("{} records are too many for {output}", rows.len())).into());
    }
    Ok(())
}

/// The records below close up, and the table shrinks.
fn delete(machine: &mut Machine) -> Step {
    machine.confirm(("Cancel", "Keep the records"), ("Delete", "Delete the records"))?;
    let (table, rows) = select(machine)?;
    if rows.is_empty() {
        return Ok(());
    }
    machine.check_erasable(Range::new(Address { row: rows[0], ..table.start }, table.end))?;
    let is_kept = |index: &u32| rows.binary_search(&(table.start.row + index)).is_err();
    let kept: Vec<u32> = (0..table.height()).filter(is_kept).collect();
    let shrunk = Range::new(table.start, table.cell(table.width() - 1, kept.len() as u32 - 1));
    let book = machine.book_mut();
    book.reorder_rows(table, &kept);
    book.redirect(table, shrunk);
    book.names.map_ranges(|range| Some(if range == table { shrunk } else { range }));
    book.settings.ranges.insert(QueryInput, shrunk);
    Ok(())
}
