//! /Data Parse. A format line such as `|L>>>*V>>` marks where each block of a long label starts,
//! and what it is: Label, Value, Date, Time, or to Skip.

use super::beside;
use crate::machine::dialog::Step;
use crate::machine::menu::Action::{Open, Run, RunAndLeave};
use crate::machine::menu::{Item, QUIT, item};
use crate::machine::{Machine, failure};
use crate::sheet::Role::{ParseInput, ParseOutput};
use crate::sheet::{Content, Lines};
use crate::value::date::{Date, parse_time};
use crate::value::{Prefix, Value, number};

#[rustfmt::skip]
pub const MENU: &[Item] = &[
    item("Format-Line", "The line that marks the blocks", Open(&[
        item("Create", "Insert one above the current label", Run(create)),
        item("Edit", "Type over the one at the pointer", Run(edit)),
    ])),
    item("Input-Column", "The format lines and the labels", Run(|m| m.remember("Enter column of labels:", ParseInput))),
    item("Output-Range", "Where the cells go", Run(|m| m.remember("Enter output range:", ParseOutput))),
    item("Reset", "Forget the ranges", Run(|m| m.forget(&[ParseInput, ParseOutput]))),
    item("Go", "Parse the labels", RunAndLeave(parse)),
    QUIT,
];

/// The number that a block of this kind stands for.
fn read(kind: char, text: &str, machine: &Machine) -> Option<f64> {
    let today = Date::from_serial(machine.workbook.engine.environment.now());
    match kind {
        'V' => number::parse_formatted(text),
        'D' => Date::parse(text, today?.year)?.serial(),
        'T' => parse_time(text),
        _ => None,
    }
}

fn create(machine: &mut Machine) -> Step {
    let at = machine.pointer();
    let Content::Label(_, text) = machine.book().content(at) else {
        return Err(failure(format!("{at} holds no label to parse")).into());
    };
    let blocks = text.split(' ').map(|word| {
        let kind = "VDT".chars().find(|&kind| read(kind, word, machine).is_some()).unwrap_or('L');
        std::iter::once(kind).chain(std::iter::repeat('>')).take(word.chars().count()).collect()
    });
    let line = blocks.collect::<Vec<String>>().join("*");
    machine.insert(Lines::Rows, at.into())?;
    Ok(machine.book_mut().set(at, Content::Label(Prefix::Unprinted, line.into()))?)
}

fn edit(machine: &mut Machine) -> Step {
    let at = machine.pointer();
    let Content::Label(Prefix::Unprinted, line) = machine.book().content(at) else {
        return Err(failure(format!("{at} holds no format line")).into());
    };
    let line = machine.ask_over("Format line:", &line)?;
    machine.write(vec![(at, Content::Label(Prefix::Unprinted, line.into()))])
}

fn parse(machine: &mut Machine) -> Step {
    let input = machine.require(ParseInput, "input column")?.column(0);
    let corner = machine.require(ParseOutput, "output range")?.start;
    let (mut format, mut format_lines, mut cells) = (Vec::new(), 0, Vec::new());
    for (at, text) in machine.labels(input) {
        if matches!(machine.book().content(at), Content::Label(Prefix::Unprinted, _)) {
            (format, format_lines) =
                (text.to_ascii_uppercase().chars().collect(), format_lines + 1);
            continue;
        } else if format.is_empty() {
            return Err(failure(format!("{input} does not start with a format line")).into());
        }
        let row = (at.row - input.start.row - format_lines) as usize;
        let blocks = blocks(&format, &text).into_iter().filter(|(kind, _)| *kind != 'S');
        for (col, (kind, text)) in blocks.enumerate().filter(|(_, (_, text))| !text.is_empty()) {
            let value = read(kind, &text, machine).map_or_else(|| Value::from(text), Value::from);
            cells.push((beside(corner, col, row)?, Content::Constant(value)));
        }
    }
    machine.write(cells)
}

/// Each block's kind and text. Text that reaches into the `*`s beside its block belongs to it.
fn blocks(format: &[char], text: &str) -> Vec<(char, String)> {
    let text: Vec<char> = text.chars().collect();
    let starts = (0..format.len()).filter(|&index| format[index].is_alphabetic());
    let edges: Vec<(char, usize)> = starts
        .map(|start| {
            let gap = start - format[..start].iter().rev().take_while(|&&mark| mark == '*').count();
            let after_space =
                |&edge: &usize| edge == 0 || text.get(edge - 1).is_none_or(|c| *c == ' ');
            (format[start], (gap..=start).rfind(after_space).unwrap_or(start).min(text.len()))
        })
        .collect();
    let ends = edges.iter().skip(1).map(|(_, start)| *start).chain([text.len()]);
    let block = |(&(kind, start), end): (&(char, usize), usize)| {
        (kind, text[start..end].iter().collect::<String>().trim().to_owned())
    };
    edges.iter().zip(ends).map(block).collect()
}
