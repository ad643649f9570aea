//! /Data, and its commands Fill, Table, Sort and Distribution.

use std::cmp::Ordering;

use super::{beside, matrix, parse, query};
use crate::address::{Address, Range};
use crate::function::compare_text;
use crate::machine::dialog::Step;
use crate::machine::menu::Action::{Open, Run, RunAndLeave, Stay};
use crate::machine::menu::{Item, QUIT, item};
use crate::machine::prompt::Field;
use crate::machine::{Machine, failure};
use crate::sheet::{Content, Role};
use crate::value::Value;

const KEYS: [Role; 2] = [Role::PrimaryKey, Role::SecondaryKey];
const TABLE: [Role; 3] = [Role::Table, Role::TableInput1, Role::TableInput2];

#[rustfmt::skip]
pub const MENU: &[Item] = &[
    item("Fill", "Fill a range with a sequence of numbers", Run(fill)),
    item("Table", "Tabulate formulas for a list of inputs", Open(&[
        item("1", "Inputs down the left, formulas along the top", Run(|m| table(m, false))),
        item("2", "Inputs down the left and along the top, a formula in the corner", Run(|m| table(m, true))),
        item("Reset", "Forget the table's ranges", Run(|m| m.forget(&TABLE))),
    ])),
    item("Sort", "Sort rows", Stay(&[
        item("Data-Range", "The rows to sort", Run(|m| m.remember("Enter data range:", Role::Sort))),
        item("Primary-Key", "The column to sort by", Run(|m| sort_key(m, 0))),
        item("Secondary-Key", "The column that breaks ties", Run(|m| sort_key(m, 1))),
        item("Reset", "Forget the range and the keys", Run(|m| m.forget(&[Role::Sort, KEYS[0], KEYS[1]]))),
        item("Go", "Sort: blanks, then labels, then numbers", RunAndLeave(sort)),
        QUIT,
    ])),
    item("Query", "Find, extract or delete the records that meet criteria", Stay(query::MENU)),
    item("Distribution", "Count the values that fall in each bin", Run(distribution)),
    item("Matrix", "Invert or multiply matrices", Open(matrix::MENU)),
    item("Regression", "Fit a line or a plane by least squares", Stay(matrix::REGRESSION)),
    item("Parse", "Split long labels into cells", Stay(parse::MENU)),
];

fn fill(machine: &mut Machine) -> Step {
    let range = machine.ask_role("Enter fill range:", Role::Fill)?;
    let last_row = f64::from(machine.book().grid().rows - 1);
    let [start, step, stop] = machine.memory.fill.unwrap_or([0.0, 1.0, last_row]);
    let start = machine.ask_number("Start:", start)?;
    let step = machine.ask_number("Step:", step)?;
    let stop = machine.ask_number("Stop:", stop)?;
    machine.memory.fill = Some([start, step, stop]);
    machine.book().storage().check_room(range)?;
    let cells = || (0..range.width()).flat_map(|col| range.column(col).cells());
    let numbers = (0..).map(|index: u32| start + f64::from(index) * step);
    // Rounding must not cost a sequence such as 0.1, 0.2, 0.3 its last term.
    let numbers = numbers.take_while(|number| (number - stop) * step.signum() <= step.abs() * 1e-9);
    machine.check_cells(cells().zip(numbers.clone()).map(|(at, _)| at))?;
    Ok(cells()
        .zip(numbers)
        .try_for_each(|(at, n)| machine.book_mut().set(at, Content::Constant(n.into())))?)
}

fn table(machine: &mut Machine, two_way: bool) -> Step {
    machine.ask_role("Enter table range:", Role::Table)?;
    machine.ask_role("Enter input cell 1:", Role::TableInput1)?;
    match two_way {
        true => machine.remember("Enter input cell 2:", Role::TableInput2),
        false => machine.forget(&[Role::TableInput2]),
    }?;
    repeat_table(machine)
}

pub fn repeat_table(machine: &mut Machine) -> Step {
    let table = machine.require(Role::Table, "table range")?;
    let first = machine.require(Role::TableInput1, "input cell")?.start;
    let second = machine.recall(Role::TableInput2).map(Range::start);
    if table.width() < 2 || table.height() < 2 {
        return Err(failure(format!("the table {table} needs two rows and two columns")).into());
    }
    let body = Range::new(table.cell(1, 1), table.end);
    machine.check_unprotected(body)?;
    matrix::check_size(body.area())?;
    let inputs: Vec<_> =
        [first].into_iter().chain(second).map(|at| (at, machine.book().content(at))).collect();
    let margins = |line: Range| line.cells().map(|at| machine.book().value(at)).collect::<Vec<_>>();
    let (left, top) = (margins(table.column(0)), margins(table.row(0)));
    let mut results = Vec::new();
    for at in body.cells() {
        let (col, row) = (at.col - table.start.col, at.row - table.start.row);
        let down = (first, Content::Constant(left[row as usize].clone()));
        let across = second.map(|cell| (cell, Content::Constant(top[col as usize].clone())));
        if across.is_some() || col == 1 {
            compute_with(machine, [down].into_iter().chain(across))?;
        }
        let formula = if second.is_some() { table.start } else { table.cell(col, 0) };
        results.push((at, Content::Constant(machine.book().value(formula))));
    }
    compute_with(machine, inputs)?;
    machine.write(results)
}

/// Stores the inputs and recalculates, in manual mode too.
fn compute_with(
    machine: &mut Machine,
    inputs: impl IntoIterator<Item = (Address, Content)>,
) -> Step {
    inputs.into_iter().try_for_each(|(at, content)| machine.book_mut().set(at, content))?;
    match machine.settings().manual {
        true => machine.workbook.recalculate(),
        false => machine.workbook.settle(),
    }
    Ok(())
}

fn sort_key(machine: &mut Machine, rank: usize) -> Step {
    machine.ask_role(["Primary sort key:", "Secondary sort key:"][rank], KEYS[rank])?;
    let offer = if machine.settings().descending[rank] { "D" } else { "A" };
    let order = machine.ask("Sort order (A or D):", |_| (Field::Short, offer.into()))?;
    machine.settings().descending[rank] = match order.trim().chars().next() {
        Some('a' | 'A') => false,
        Some('d' | 'D') => true,
        _ => return Err(failure(format!("the sort order is A or D, not {order:?}")).into()),
    };
    Ok(())
}

fn sort(machine: &mut Machine) -> Step {
    let range = machine.require(Role::Sort, "data range")?;
    machine.require(Role::PrimaryKey, "primary key")?;
    machine.check_erasable(range)?;
    let mut rows: Vec<u32> = (0..range.height()).collect();
    // The sort is stable, so the key that comes last decides first.
    for (role, descending) in KEYS.into_iter().zip(machine.settings().descending).rev() {
        let Some(Address { col, .. }) = machine.recall(role).map(Range::start) else { continue };
        if !range.cols().contains(&col) {
            return Err(failure(format!("a sort key lies outside the columns of {range}")).into());
        }
        let keys: Vec<_> = range
            .column(col - range.start.col)
            .cells()
            .map(|at| machine.book().value(at))
            .collect();
        rows.sort_by(|&a, &b| {
            let order = collate(&keys[a as usize], &keys[b as usize]);
            if descending { order.reverse() } else { order }
        });
    }
    machine.book_mut().reorder_rows(range, &rows);
    machine.workbook.entered(range);
    Ok(())
}

fn collate(a: &Value, b: &Value) -> Ordering {
    let rank = |value: &Value| match value {
        Value::Blank => 0,
        Value::Text(_) => 1,
        Value::Na => 2,
        Value::Number(_) => 3,
        Value::Err => 4,
    };
    match (a, b) {
        (Value::Text(a), Value::Text(b)) => compare_text(a, b),
        (Value::Number(a), Value::Number(b)) => a.total_cmp(b),
        _ => rank(a).cmp(&rank(b)),
    }
}

/// Each bin counts the values up to its own, and one more row counts the rest.
fn distribution(machine: &mut Machine) -> Step {
    let values = machine.ask_role("Enter values range:", Role::DistributionValues)?;
    let bins = machine.ask_role("Enter bin range:", Role::DistributionBins)?.column(0);
    let book = machine.book();
    let limits: Vec<_> =
        book.values(bins).filter_map(|(at, limit)| Some((at.row, limit.as_number()?))).collect();
    let mut counts = vec![0.0; bins.height() as usize + 1];
    for number in book.values(values).filter_map(|(_, value)| value.as_number()) {
        let row = limits
            .iter()
            .find(|(_, limit)| number <= *limit)
            .map_or(bins.end.row + 1, |(row, _)| *row);
        counts[(row - bins.start.row) as usize] += 1.0;
    }
    let cells = counts
        .into_iter()
        .enumerate()
        .map(|(row, count)| Ok((beside(bins.start, 1, row)?, Content::Constant(count.into()))));
    machine.write(cells.collect::<Step<_>>()?)
}
