//! /Print.

use super::file::TEXT;
use super::set;
use crate::address::{Address, Range};
use crate::error::{Result, printable};
use crate::machine::Machine;
use crate::machine::dialog::Step;
use crate::machine::folder::check_size;
use crate::machine::menu::Action::{Open, Run, RunAndStay, Stay};
use crate::machine::menu::{Item, QUIT, item};
use crate::machine::paper::{Paper, Style};
use crate::sheet::Role::{BorderColumns, BorderRows, Print};
use crate::sheet::{Book, Content, PrintSetup};
use crate::value::Prefix;

pub const MENU: &[Item] = &[
    item("Printer", "Print to standard output", RunAndStay(|m| set(&mut m.print_file, None), JOB)),
    item("File", "Print to a text file", RunAndStay(to_file, JOB)),
];

#[rustfmt::skip]
const JOB: &[Item] = &[
    item("Range", "The range to print", Run(|m| m.remember("Enter print range:", Print))),
    item("Line", "Advance a line", Run(|m| on_paper(m, |paper, _, style| paper.feed(style)))),
    item("Page", "Finish the page", Run(|m| on_paper(m, |paper, _, style| paper.eject(style)))),
    item("Options", "Margins, headers and borders", Stay(OPTIONS)),
    item("Clear", "Reset options", Open(&[
        item("All", "The range and every option", Run(clear_all)),
        item("Range", "The range", Run(|m| m.forget(&[Print]))),
        item("Borders", "The borders", Run(|m| m.forget(&[BorderRows, BorderColumns]))),
        item("Format", "The margins, the page length and the setup string", Run(clear_format)),
    ])),
    item("Align", "Take the paper to be at the top of page 1", Run(|m| on_paper(m, |paper, _, _| { paper.align(); Ok(()) }))),
    item("Go", "Print the range", Run(go)),
    QUIT,
];

#[rustfmt::skip]
const OPTIONS: &[Item] = &[
    item("Header", "A line atop each page: # is its number, @ the date, and | moves right",
        Run(|m| text(m, "Enter header:", |setup| &mut setup.header))),
    item("Footer", "As Header, at the foot", Run(|m| text(m, "Enter footer:", |setup| &mut setup.footer))),
    item("Margins", "The margins", Open(&[
        item("Left", "The spaces before each line", Run(left_margin)),
        item("Right", "The last character of each line", Run(right_margin)),
        item("Top", "The lines above the header", Run(top_margin)),
        item("Bottom", "The lines below the footer", Run(bottom_margin)),
        item("None", "No margins, and lines of 240 characters", Run(no_margins)),
    ])),
    item("Borders", "Cells to repeat on each page", Open(&[
        item("Columns", "At the left", Run(|m| m.remember("Enter border columns:", BorderColumns))),
        item("Rows", "At the top", Run(|m| m.remember("Enter border rows:", BorderRows))),
    ])),
    item("Setup", "Kept, but no codes go to the printer", Run(setup_string)),
    item("Pg-Length", "The lines of a page", Run(page_length)),
    item("Other", "Formulas, and page breaks", Open(&[
        item("As-Displayed", "Print cells as they are shown", Run(|m| set(&mut m.memory.print_formulas, false))),
        item("Cell-Formulas", "List each cell's entry", Run(|m| set(&mut m.memory.print_formulas, true))),
        item("Formatted", "With headers and page breaks", Run(|m| set(&mut m.settings().print.unformatted, false))),
        item("Unformatted", "Without them", Run(|m| set(&mut m.settings().print.unformatted, true))),
    ])),
    QUIT,
];

fn to_file(machine: &mut Machine) -> Step {
    let path = machine.ask_target("Enter print file name:", TEXT)?;
    machine.print_file = Some((path, Paper::default()));
    on_paper(machine, |_, _, _| Ok(()))
}

/// Prints on the file or the printer, whichever was chosen.
fn on_paper(
    machine: &mut Machine,
    print: impl FnOnce(&mut Paper, &Book, &Style) -> Result<()>,
) -> Step {
    let book = &machine.workbook.book;
    let style = Style::new(book, machine.workbook.engine.environment.now());
    let Some((path, paper)) = &mut machine.print_file else {
        return Ok(print(&mut machine.printer, book, &style)?);
    };
    print(paper, book, &style)?;
    Ok(crate::format::write_atomically(path, paper.text.as_bytes())?)
}

fn text(
    machine: &mut Machine,
    question: &'static str,
    field: fn(&mut PrintSetup) -> &mut String,
) -> Step {
    let offer = field(&mut machine.settings().print).clone();
    *field(&mut machine.settings().print) = machine.ask_text(question, &offer)?;
    Ok(())
}

pub fn setup_string(machine: &mut Machine) -> Step {
    text(machine, "Enter setup string:", |setup| &mut setup.setup)
}

/// A default also holds for this worksheet, unless it has a setting of its own.
fn measure(
    machine: &mut Machine,
    question: &'static str,
    limits: std::ops::RangeInclusive<u16>,
    field: fn(&mut PrintSetup) -> &mut u16,
) -> Step {
    let own = *field(&mut machine.settings().print);
    let number = machine.ask_within(question, own, limits)?;
    if !machine.came_by("Default")
        || own == std::mem::replace(field(&mut machine.memory.print_defaults), number)
    {
        *field(&mut machine.settings().print) = number;
    }
    Ok(())
}

pub fn left_margin(machine: &mut Machine) -> Step {
    measure(machine, "Enter left margin (0..1000):", 0..=1000, |setup| &mut setup.left)
}

pub fn right_margin(machine: &mut Machine) -> Step {
    measure(machine, "Enter right margin (0..1000):", 0..=1000, |setup| &mut setup.right)
}

pub fn top_margin(machine: &mut Machine) -> Step {
    measure(machine, "Enter top margin (0..32):", 0..=32, |setup| &mut setup.top)
}

pub fn bottom_margin(machine: &mut Machine) -> Step {
    measure(machine, "Enter bottom margin (0..32):", 0..=32, |setup| &mut setup.bottom)
}

pub fn page_length(machine: &mut Machine) -> Step {
    measure(machine, "Enter lines per page (1..1000):", 1..=1000, |setup| &mut setup.page_length)
}

fn no_margins(machine: &mut Machine) -> Step {
    let setup = &mut machine.settings().print;
    (setup.left, setup.right, setup.top, setup.bottom) = (0, 240, 0, 0);
    Ok(())
}

fn clear_all(machine: &mut Machine) -> Step {
    machine.settings().print = machine.memory.print_defaults.clone();
    machine.memory.print_formulas = false;
    machine.forget(&[Print, BorderRows, BorderColumns])
}

fn clear_format(machine: &mut Machine) -> Step {
    let PrintSetup { header, footer, unformatted, .. } = machine.settings().print.clone();
    let setup = PrintSetup { header, footer, unformatted, ..machine.memory.print_defaults.clone() };
    set(&mut machine.settings().print, setup)
}

fn go(machine: &mut Machine) -> Step {
    let range = machine.require(Print, "print range")?;
    check_size(range.area() as usize)?;
    match machine.memory.print_formulas {
        true => on_paper(machine, |paper, book, style| {
            let mut cells = book.cells_by_row(range).filter(|&at| !book.is_blank(at));
            cells.try_for_each(|at| paper.print(&listed(book, at), &[], style))
        }),
        false => on_paper(machine, |paper, book, style| print_range(paper, book, style, range)),
    }
}

/// A cell as the control panel shows it, such as `B7: (F2) U +A1`.
fn listed(book: &Book, at: Address) -> String {
    let style = book.style(at);
    let format = style.format.map(|format| format!("({format}) ")).unwrap_or_default();
    format!(
        "{at}: {format}{}{}",
        if style.unprotected { "U " } else { "" },
        printable(&book.entry(at))
    )
}

/// A range too wide for the margins is printed in strips of whole columns, each on new pages.
fn print_range(paper: &mut Paper, book: &Book, style: &Style, range: Range) -> Result<()> {
    let border = |role| book.settings.ranges.get(&role).copied();
    let cells = |cols: Range, row: u32| {
        book.row_cells(Range::new(Address { row, ..cols.start }, Address { row, ..cols.end }))
            .concat()
    };
    let line = |strip: Range, row| {
        border(BorderColumns).map(|cols| cells(cols, row)).unwrap_or_default() + &cells(strip, row)
    };
    let layout = book.layout(range.start.sheet);
    let width =
        |col: u32| if layout.hidden.contains(&col) { 0 } else { usize::from(layout.width_of(col)) };
    let room = style
        .width()
        .saturating_sub(border(BorderColumns).map_or(0, |cols| cols.cols().map(width).sum()));
    let mut first = range.start.col;
    while first <= range.end.col {
        let fitting = (first..=range.end.col)
            .scan(room, |room, col| room.checked_sub(width(col)).map(|left| *room = left));
        let last = first + fitting.count().max(1) as u32 - 1;
        let strip =
            Range::new(Address { col: first, ..range.start }, Address { col: last, ..range.end });
        let heading: Vec<_> = border(BorderRows)
            .into_iter()
            .flat_map(Range::rows)
            .map(|row| line(strip, row))
            .collect();
        if first > range.start.col {
            paper.break_page(style)?;
        }
        heading.iter().try_for_each(|line| paper.print(line, &[], style))?;
        for row in range.rows() {
            match book.content(Address { row, ..range.start }) {
                Content::Label(Prefix::Unprinted, text) if &*text == "::" => {
                    paper.break_page(style)?
                }
                Content::Label(Prefix::Unprinted, _) => {}
                _ => paper.print(&line(strip, row), &heading, style)?,
            }
        }
        first = last + 1;
    }
    Ok(())
}
