//! The menus of formats and of alignments, which /Range and /Worksheet Global share.

use super::set;
use crate::machine::Machine;
use crate::machine::dialog::Step;
use crate::machine::menu::Action::{Open, Run};
use crate::machine::menu::{Item, item};
use crate::sheet::Content;
use crate::value::{Format, Prefix, Style};

#[rustfmt::skip]
pub const FORMATS: &[Item] = &[
    item("Fixed", "1234.50", Run(|m| with_places(m, Format::Fixed))),
    item("Scientific", "1.23E+03", Run(|m| with_places(m, Format::Scientific))),
    item("Currency", "$1,234.50", Run(|m| with_places(m, Format::Currency))),
    item(",", "1,234.50", Run(|m| with_places(m, Format::Comma))),
    item("General", "1234.5", Run(|m| apply(m, Some(Format::General)))),
    item("+/-", "A bar of signs", Run(|m| apply(m, Some(Format::PlusMinus)))),
    item("Percent", "12.50%", Run(|m| with_places(m, Format::Percent))),
    item("Date", "Dates and times", Open(&[
        item("1", "30-Jun-85", Run(|m| date(m, 1))),
        item("2", "30-Jun", Run(|m| date(m, 2))),
        item("3", "Jun-85", Run(|m| date(m, 3))),
        item("4", "06/30/85", Run(|m| date(m, 4))),
        item("5", "06/30", Run(|m| date(m, 5))),
        item("Time", "Times of day", Open(&[
            item("1", "02:30:05 PM", Run(|m| date(m, 6))),
            item("2", "02:30 PM", Run(|m| date(m, 7))),
            item("3", "14:30:05", Run(|m| date(m, 8))),
            item("4", "14:30", Run(|m| date(m, 9))),
        ])),
    ])),
    item("Text", "The formula in place of its value", Run(|m| apply(m, Some(Format::Text)))),
    item("Hidden", "Nothing", Run(|m| apply(m, Some(Format::Hidden)))),
    item("Reset", "The global format, or globally General", Run(|m| apply(m, None))),
];

pub const ALIGNMENTS: &[Item] = &[
    item("Left", "Align labels left", Run(|m| align(m, Prefix::Left))),
    item("Right", "Align labels right", Run(|m| align(m, Prefix::Right))),
    item("Center", "Centre labels", Run(|m| align(m, Prefix::Center))),
];

fn with_places(machine: &mut Machine, format: fn(u8) -> Format) -> Step {
    let places =
        machine.ask_within("Enter number of decimal places (0..15):", 2, 0..=Format::MAX_PLACES)?;
    apply(machine, Some(format(places)))
}

fn date(machine: &mut Machine, style: u8) -> Step {
    apply(machine, Some(Format::Date(style)))
}

fn apply(machine: &mut Machine, format: Option<Format>) -> Step {
    if machine.came_by("Global") {
        return set(&mut machine.layout_mut().format, format.unwrap_or_default());
    }
    let range = machine.ask_range("Enter range to format:")?;
    Ok(machine.book_mut().restyle(range, |style| Style { format, ..style })?)
}

fn align(machine: &mut Machine, prefix: Prefix) -> Step {
    if machine.came_by("Global") {
        return set(&mut machine.settings().label_prefix, prefix);
    }
    let range = machine.ask_range("Enter range of labels:")?;
    for (at, text) in machine.labels(range) {
        machine.book_mut().set(at, Content::Label(prefix, text))?;
    }
    Ok(())
}
