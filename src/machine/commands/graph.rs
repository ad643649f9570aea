//! /Graph. Its menus take the keys that 1-2-3's do, so that a macro goes on, but nothing is drawn.

use super::global::pick;
use crate::machine::Machine;
use crate::machine::dialog::{Command, Step};
use crate::machine::menu::Action::{self, Open, Run, RunAndLeave, Stay};
use crate::machine::menu::{Item, QUIT, item};
use crate::machine::prompt::Field;

pub const NOT_DRAWN: &str = "graph settings are accepted, but no graph is drawn";

const fn accepted(name: &'static str, action: Action) -> Item {
    item(name, "Accepted", action)
}

const fn run(name: &'static str, command: Command) -> Item {
    accepted(name, Run(command))
}

#[rustfmt::skip]
pub const MENU: &[Item] = &[
    run("Type", |m| option(m, &["Line", "Bar", "XY", "Stacked-Bar", "Pie"])),
    run("X", range), run("A", range), run("B", range), run("C", range),
    run("D", range), run("E", range), run("F", range),
    accepted("Reset", Stay(&[
        accepted("Graph", RunAndLeave(nothing)),
        run("X", nothing), run("A", nothing), run("B", nothing), run("C", nothing),
        run("D", nothing), run("E", nothing), run("F", nothing),
        run("Ranges", nothing), run("Options", nothing),
        QUIT,
    ])),
    run("View", nothing),
    run("Save", save),
    accepted("Options", Stay(OPTIONS)),
    accepted("Name", Open(&[run("Use", text), run("Create", text), run("Delete", text), run("Reset", nothing)])),
    run("Group", |m| range(m).and_then(|()| option(m, &["Columnwise", "Rowwise"]))),
    QUIT,
];

#[rustfmt::skip]
const OPTIONS: &[Item] = &[
    accepted("Legend", Open(&[
        run("A", text), run("B", text), run("C", text), run("D", text), run("E", text), run("F", text),
        run("Range", range),
    ])),
    accepted("Format", Stay(&[
        run("Graph", style), run("A", style), run("B", style), run("C", style),
        run("D", style), run("E", style), run("F", style),
        QUIT,
    ])),
    accepted("Titles", Open(&[run("First", text), run("Second", text), run("X-Axis", text), run("Y-Axis", text)])),
    run("Grid", |m| option(m, &["Horizontal", "Vertical", "Both", "Clear"])),
    accepted("Scale", Open(&[accepted("Y-Scale", Stay(SCALE)), accepted("X-Scale", Stay(SCALE)), run("Skip", number)])),
    run("Color", nothing),
    run("B&W", nothing),
    accepted("Data-Labels", Stay(&[
        run("A", labels), run("B", labels), run("C", labels), run("D", labels), run("E", labels), run("F", labels),
        QUIT,
    ])),
    QUIT,
];

#[rustfmt::skip]
const SCALE: &[Item] = &[
    run("Automatic", nothing), run("Manual", nothing), run("Lower", number), run("Upper", number),
    accepted("Format", Open(&[
        run("Fixed", number), run("Scientific", number), run("Currency", number), run(",", number),
        run("General", nothing), run("+/-", nothing), run("Percent", number),
        run("Date", |m| option(m, &["1", "2", "3", "4", "5"])),
        run("Text", nothing), run("Hidden", nothing),
    ])),
    run("Indicator", |m| option(m, &["Yes", "No"])),
    QUIT,
];

fn nothing(machine: &mut Machine) -> Step {
    machine.warn(NOT_DRAWN);
    Ok(())
}

fn option(machine: &mut Machine, names: &[&str]) -> Step {
    pick(machine, names)?;
    nothing(machine)
}

fn style(machine: &mut Machine) -> Step {
    option(machine, &["Lines", "Symbols", "Both", "Neither"])
}

fn range(machine: &mut Machine) -> Step {
    machine.ask_range("Enter graph range:")?;
    nothing(machine)
}

fn labels(machine: &mut Machine) -> Step {
    range(machine)?;
    option(machine, &["Center", "Left", "Above", "Right", "Below"])
}

fn number(machine: &mut Machine) -> Step {
    machine.ask_number("Enter number:", 0.0)?;
    nothing(machine)
}

/// A macro may press {ESC} to clear the text that it set before.
fn text(machine: &mut Machine) -> Step {
    machine.ask("Enter text:", |_| (Field::File(None, 1), String::new()))?;
    nothing(machine)
}

fn save(machine: &mut Machine) -> Step {
    let name = machine.ask("Enter graph file name:", |_| (Field::File(None, 2), String::new()))?;
    if machine.folders.find(&name, &["pic"])?.is_some() {
        pick(machine, &["Cancel", "Replace"])?;
    }
    nothing(machine)
}
