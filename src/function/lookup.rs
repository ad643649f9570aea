//! Picking a value from a list or a table.

use std::ops::ControlFlow::{Break, Continue};

use super::Body::General;
use super::Param::{Any, Area, Number, Values};
use super::{Call, Function, Gives, Outcome, Param, Vector};
use crate::address::{Address, Range};
use crate::value::{Fault, Value};

const LOOKUP: &[Param] = &[Any("key"), Area("table"), Number("offset")];

pub const FUNCTIONS: &[Function] = &[
    Function::new("CHOOSE", 48, &[Number("index"), Values("value")], General(choose))
        .vector(Vector::Choose)
        .gives(Gives::Argument)
        .excel("CHOOSE(index+1,value)")
        .help("One of the values, counted from 0.")
        .example("@CHOOSE(1,\"a\",\"b\",\"c\")", "b"),
    Function::new("VLOOKUP", 85, LOOKUP, General(vertical))
        .vector(Vector::VerticalLookup)
        .gives(Gives::CellOfColumn)
        .excel("VLOOKUP(key,table,offset+1)")
        .excel_guard("key<MIN(table.column)")
        .help(
            "Looks down the first column for the last number not above the key, or for exactly \
             its text, and gives the cell `offset` columns to the right.",
        )
        .example("@VLOOKUP(25,B2..C4,1)", "10"),
    Function::new("HLOOKUP", 90, LOOKUP, General(horizontal))
        .vector(Vector::HorizontalLookup)
        .gives(Gives::CellOfRow)
        .excel("HLOOKUP(key,table,offset+1)")
        .excel_guard("key<MIN(table.row)")
        .help("As @VLOOKUP, along the first row, giving the cell `offset` rows below.")
        .example("@HLOOKUP(\"Qty\",A1..C4,2)", "20"),
    Function::new("INDEX", 98, &[Area("table"), Number("column"), Number("row")], General(index))
        .vector(Vector::Index)
        .gives(Gives::Cell)
        .excel("INDEX(table,row+1,column+1)")
        .excel_guard("OR(row<=-1,column<=-1)")
        .help("The cell at a column and row of the table, counted from 0.")
        .example("@INDEX(A1..C4,1,3)", "30"),
];

fn choose(call: &Call) -> Outcome {
    let chosen = call.args[1..].get(call.count(0)?).ok_or(Fault::Err)?;
    Ok(chosen.value(call.cells))
}

fn index(call: &Call) -> Outcome {
    pick(call, call.range(0)?, call.count(1)?, call.count(2)?)
}

fn pick(call: &Call, table: Range, col: usize, row: usize) -> Outcome {
    if col >= table.width() as usize || row >= table.height() as usize {
        return Err(Fault::Err);
    }
    Ok(call.cells.value(table.cell(col as u32, row as u32)))
}

fn vertical(call: &Call) -> Outcome {
    let table = call.range(1)?;
    let row = search(call, table.column(0))?.row - table.start.row;
    found(call, row, |offset| pick(call, table, offset, row as usize))
}

fn horizontal(call: &Call) -> Outcome {
    let table = call.range(1)?;
    let col = search(call, table.row(0))?.col - table.start.col;
    found(call, col, |offset| pick(call, table, col as usize, offset))
}

/// With a text key and no offset, 1-2-3 gives the position, not the key again.
fn found(call: &Call, position: u32, at_offset: impl Fn(usize) -> Outcome) -> Outcome {
    match (call.value(0), call.count(2)?) {
        (Value::Text(_), 0) => Ok(f64::from(position).into()),
        (_, offset) => at_offset(offset),
    }
}

/// The first of `keys` that equals the key, or for a number the one before the first greater.
fn search(call: &Call, keys: Range) -> Result<Address, Fault> {
    let key = call.value(0);
    let wanted = key.to_number()?;
    let mut found = None;
    call.cells.visit(keys, &mut |at, candidate| {
        let (accept, stop) = match (&key, candidate.to_number()) {
            (Value::Text(_), _) => (candidate == key, candidate == key),
            (_, Ok(number)) => (number <= wanted, number >= wanted),
            (_, Err(_)) => (false, true),
        };
        found = if accept { Some(at) } else { found };
        if stop { Break(()) } else { Continue(()) }
    });
    found.ok_or(Fault::Err)
}
