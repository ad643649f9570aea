//! /File Import.

use super::beside;
use super::file::TEXT;
use crate::machine::Machine;
use crate::machine::dialog::Step;
use crate::machine::folder::{decode, read_bytes};
use crate::sheet::Content;
use crate::value::{Value, number};

/// Ends a DOS text file.
const END_OF_FILE: char = '\u{1a}';

pub fn text(machine: &mut Machine) -> Step {
    import(machine, |line| vec![line.into()])
}

pub fn numbers(machine: &mut Machine) -> Step {
    import(machine, fields)
}

fn import(machine: &mut Machine, split: fn(&str) -> Vec<Value>) -> Step {
    let path = machine.ask_source("Enter name of file to import:", TEXT)?;
    let text = decode(&read_bytes(&path)?).replace("\r\n", "\n");
    let lines = text.split(END_OF_FILE).next().unwrap_or_default().split_terminator(['\n', '\r']);
    let mut cells = Vec::new();
    for (row, line) in lines.enumerate().filter(|(_, line)| !line.is_empty()) {
        for (col, value) in split(line).into_iter().enumerate() {
            cells.push((beside(machine.pointer(), col, row)?, Content::Constant(value)));
        }
    }
    machine.write(cells)
}

/// The numbers and the quoted texts of a line. 1-2-3 passes over everything else.
fn fields(line: &str) -> Vec<Value> {
    let mut fields = Vec::new();
    for (index, part) in line.split('"').enumerate() {
        if index % 2 == 1 {
            fields.push(part.into());
        } else {
            let words = part.split([',', ';', ':', ' ', '\t']);
            fields.extend(words.filter_map(number::parse_formatted).map(Value::from));
        }
    }
    fields
}
