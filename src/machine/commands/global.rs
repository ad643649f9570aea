//! /Worksheet Global.

use super::worksheet::ask_width;
use super::{accept, format, print, set};
use crate::machine::Machine;
use crate::machine::dialog::Step;
use crate::machine::menu::Action::{Open, Refuse, Run, Stay};
use crate::machine::menu::{Item, QUIT, item};
use crate::sheet::{Order, Settings};

#[rustfmt::skip]
pub const MENU: &[Item] = &[
    item("Format", "The format of cells without their own", Open(format::FORMATS)),
    item("Label-Prefix", "The alignment of new labels", Open(format::ALIGNMENTS)),
    item("Column-Width", "The width of columns without their own", Run(width)),
    item("Recalculation", "When formulas are computed, and in what order", Open(&[
        item("Natural", "Each formula after those that it reads", Run(|m| order(m, Order::Natural))),
        item("Columnwise", "Column by column", Run(|m| order(m, Order::Columnwise))),
        item("Rowwise", "Row by row", Run(|m| order(m, Order::Rowwise))),
        item("Automatic", "After every change", Run(|m| set(&mut m.settings().manual, false))),
        item("Manual", "Only on {CALC}", Run(|m| set(&mut m.settings().manual, true))),
        item("Iteration", "The passes of each recalculation", Run(iterations)),
    ])),
    item("Protection", "Whether protected cells can be changed", Open(&[
        item("Enable", "Turn protection on", Run(|m| set(&mut m.settings().protection, true))),
        item("Disable", "Turn protection off", Run(|m| set(&mut m.settings().protection, false))),
    ])),
    item("Default", "The settings that 1-2-3 starts with", Stay(DEFAULT)),
    item("Zero", "Whether zeros are hidden", Open(&[
        item("No", "Show zeros", Run(|m| set(&mut m.settings().hide_zeros, false))),
        item("Yes", "Hide zeros", Run(|m| set(&mut m.settings().hide_zeros, true))),
        item("Label", "Refused", Refuse("zeros can be hidden, but not shown as a label")),
    ])),
];

#[rustfmt::skip]
const DEFAULT: &[Item] = &[
    item("Printer", "The options that /Print starts with", Stay(&[
        item("Interface", "Accepted", Run(|m| pick(m, &["1", "2", "3", "4", "5", "6", "7", "8"]))),
        item("AutoLF", "Accepted", Run(yes_or_no)),
        item("Left", "The left margin", Run(print::left_margin)),
        item("Right", "The right margin", Run(print::right_margin)),
        item("Top", "The top margin", Run(print::top_margin)),
        item("Bottom", "The bottom margin", Run(print::bottom_margin)),
        item("Pg-Length", "The lines of a page", Run(print::page_length)),
        item("Wait", "Accepted", Run(yes_or_no)),
        item("Setup", "Accepted: no codes go to the printer", Run(print::setup_string)),
        item("Name", "Accepted", Run(|m| pick(m, &["1", "2", "3", "4"]))),
        QUIT,
    ])),
    item("Directory", "As /File Directory", Run(super::file::directory)),
    item("Status", "Accepted", Run(accept)),
    item("Update", "Accepted: defaults last until the work ends", Run(accept)),
    item("Other", "Settings of 1-2-3's own screen", Open(&[
        item("International", "Refused", Refuse("numbers and dates have one style only")),
        item("Help", "Accepted", Run(|m| pick(m, &["Instant", "Removable"]))),
        item("Clock", "Accepted", Run(|m| pick(m, &["Standard", "International", "None", "Clock", "Filename"]))),
        item("Undo", "Accepted", Run(|m| pick(m, &["Enable", "Disable"]))),
        item("Beep", "Accepted", Run(yes_or_no)),
    ])),
    QUIT,
];

/// Takes a choice that has no effect here.
pub fn pick(machine: &mut Machine, names: &[&str]) -> Step {
    machine.choose(&names.iter().map(|&name| (name, "")).collect::<Vec<_>>()).map(drop)
}

fn yes_or_no(machine: &mut Machine) -> Step {
    pick(machine, &["Yes", "No"])
}

fn width(machine: &mut Machine) -> Step {
    machine.layout_mut().width = ask_width(machine, machine.layout().width)?;
    Ok(())
}

fn order(machine: &mut Machine, order: Order) -> Step {
    set(&mut machine.settings().order, order)
}

fn iterations(machine: &mut Machine) -> Step {
    let (offer, limits) = (machine.settings().iterations, 1..=Settings::MAX_ITERATIONS);
    machine.settings().iterations =
        machine.ask_within("Enter iteration count (1..50):", offer, limits)?;
    Ok(())
}
