//! /Worksheet, but for its Global branch.

use super::{accept, global, set};
use crate::address::{Address, Range};
use crate::machine::dialog::Step;
use crate::machine::menu::Action::{Leave, Open, Run};
use crate::machine::menu::{Item, item};
use crate::machine::pointer::Place;
use crate::machine::{Machine, Signal, failure};
use crate::sheet::{Content, Layout, Lines};
use crate::value::Prefix;
use crate::workbook::Workbook;

#[rustfmt::skip]
pub const MENU: &[Item] = &[
    item("Global", "Settings of the whole worksheet", Open(global::MENU)),
    item("Insert", "Insert blank columns or rows", Open(&[
        item("Column", "Insert columns left of the range", Run(|m| insert(m, Lines::Columns))),
        item("Row", "Insert rows above the range", Run(|m| insert(m, Lines::Rows))),
    ])),
    item("Delete", "Delete whole columns or rows", Open(&[
        item("Column", "Delete the range's columns", Run(|m| delete(m, Lines::Columns))),
        item("Row", "Delete the range's rows", Run(|m| delete(m, Lines::Rows))),
    ])),
    item("Column", "Widths, and hidden columns", Open(&[
        item("Set-Width", "Set the current column's width", Run(set_width)),
        item("Reset-Width", "Give the current column the global width", Run(reset_width)),
        item("Hide", "Hide columns", Run(|m| hide(m, true))),
        item("Display", "Show hidden columns again", Run(|m| hide(m, false))),
        item("Column-Range", "The widths of several columns", Open(&[
            item("Set-Width", "Set the columns' width", Run(set_width)),
            item("Reset-Width", "Give the columns the global width", Run(reset_width)),
        ])),
    ])),
    item("Erase", "Start again with an empty worksheet", Open(&[
        item("No", "Keep the worksheet", Leave),
        item("Yes", "Erase the worksheet, and end any macro in it", Run(erase)),
    ])),
    item("Titles", "Freeze rows or columns at the window's edge", Open(&[
        item("Both", "Freeze what is above and left of the pointer", Run(|m| titles(m, true, true))),
        item("Horizontal", "Freeze the rows above the pointer", Run(|m| titles(m, false, true))),
        item("Vertical", "Freeze the columns left of the pointer", Run(|m| titles(m, true, false))),
        item("Clear", "Unfreeze all titles", Run(|m| titles(m, false, false))),
    ])),
    item("Window", "Keep two pointers, between which {WINDOW} switches", Open(&[
        item("Horizontal", "Split above the pointer", Run(|m| split(m, 0, -1))),
        item("Vertical", "Split left of the pointer", Run(|m| split(m, -1, 0))),
        item("Sync", "Accepted: one pane shows at a time", Run(accept)),
        item("Unsync", "Accepted: one pane shows at a time", Run(accept)),
        item("Clear", "Go back to one pane", Run(|m| set(&mut m.window.other_pane, None))),
    ])),
    item("Status", "Accepted: `zsheet info` shows the settings", Run(accept)),
    item("Page", "Insert a row with a page break above the pointer", Run(page_break)),
];

impl Machine {
    pub(super) fn insert(&mut self, lines: Lines, range: Range) -> Step {
        self.signal = Some(Signal::Shifted(self.book_mut().insert(lines, range)?));
        Ok(())
    }
}

fn insert(machine: &mut Machine, lines: Lines) -> Step {
    let range = machine.ask_range(match lines {
        Lines::Columns => "Enter column insert range:",
        Lines::Rows => "Enter row insert range:",
    })?;
    machine.insert(lines, range)
}

fn delete(machine: &mut Machine, lines: Lines) -> Step {
    let range = machine.ask_range(match lines {
        Lines::Columns => "Enter range of columns to delete:",
        Lines::Rows => "Enter range of rows to delete:",
    })?;
    machine.check_erasable(lines.spans(range).0)?;
    machine.signal = Some(Signal::Shifted(machine.book_mut().delete(lines, range)?));
    Ok(())
}

fn columns(machine: &mut Machine) -> Step<Range> {
    match machine.came_by("Column-Range") {
        true => machine.ask_range("Enter range for column width change:"),
        false => Ok(machine.pointer().into()),
    }
}

fn set_width(machine: &mut Machine) -> Step {
    let range = columns(machine)?;
    let width = ask_width(machine, machine.layout().width_of(range.start.col))?;
    machine.layout_mut().widths.extend(range.cols().map(|col| (col, width)));
    Ok(())
}

pub fn ask_width(machine: &mut Machine, offer: u8) -> Step<u8> {
    machine.ask_within("Enter column width (1..240):", offer, 1..=Layout::MAX_WIDTH)
}

fn reset_width(machine: &mut Machine) -> Step {
    let range = columns(machine)?;
    machine.layout_mut().widths.retain(|col, _| !range.cols().contains(col));
    Ok(())
}

fn hide(machine: &mut Machine, hides: bool) -> Step {
    let question = if hides { "Specify column to hide:" } else { "Specify column to unhide:" };
    let range = machine.ask_range_from(question, None)?;
    let hidden = &mut machine.layout_mut().hidden;
    hidden.retain(|col| !range.cols().contains(col));
    hidden.extend(range.cols().filter(|_| hides));
    machine.leave_hidden_column();
    Ok(())
}

fn erase(machine: &mut Machine) -> Step {
    machine.confirm_loss()?;
    machine.replace_workbook(Workbook::new(), None);
    Ok(())
}

fn titles(machine: &mut Machine, cols: bool, rows: bool) -> Step {
    let Place { pointer, corner } = machine.place();
    let layout = machine.layout_mut();
    // Titles that are frozen already count as on the screen.
    let frozen = |wanted: bool, old: &std::ops::Range<u32>, corner: u32, pointer: u32| {
        let first = if old.is_empty() || corner > old.end { corner } else { old.start };
        (first, if wanted && first < pointer { first..pointer } else { 0..0 })
    };
    let (col, title_cols) = frozen(cols, &layout.title_cols, corner.col, pointer.col);
    let (row, title_rows) = frozen(rows, &layout.title_rows, corner.row, pointer.row);
    (layout.title_cols, layout.title_rows) = (title_cols, title_rows);
    machine.settings().corner = Address { col, row, ..corner };
    machine.point_at(pointer);
    Ok(())
}

/// The pointer goes to the last cell of the first pane.
fn split(machine: &mut Machine, cols: i64, rows: i64) -> Step {
    let pointer = machine.pointer();
    let first =
        pointer.offset(cols, rows).ok_or_else(|| failure("there is no room to split here"))?;
    machine.window.other_pane = Some(Place { pointer, corner: pointer });
    machine.point_at(first);
    Ok(())
}

fn page_break(machine: &mut Machine) -> Step {
    let at = machine.pointer();
    machine.insert(Lines::Rows, at.into())?;
    Ok(machine.book_mut().set(at, Content::Label(Prefix::Unprinted, "::".into()))?)
}
