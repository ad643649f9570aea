//! Commands on the text of cells: /Range Justify and /Range Search.

use std::sync::Arc;

use super::beside;
use crate::address::{Address, Grid, Range};
use crate::machine::dialog::Step;
use crate::machine::{Machine, failure};
use crate::sheet::Content;

impl Machine {
    /// The labels of `range`, column by column.
    pub(super) fn labels(&self, range: Range) -> Vec<(Address, Arc<str>)> {
        let label = |(at, _)| match self.book().content(at) {
            Content::Label(_, text) => Some((at, text)),
            _ => None,
        };
        self.book().values(range).filter_map(label).collect()
    }
}

/// A range of one row takes as many as it needs, and the cells below make way.
pub fn justify(machine: &mut Machine) -> Step {
    let range = machine.ask_range("Enter justify range:")?;
    let (top, is_open) = (range.start, range.height() == 1);
    let bottom = Address { row: if is_open { Grid::FULL.rows - 1 } else { range.end.row }, ..top };
    let labels = machine.labels(Range::new(top, bottom)).into_iter().zip(top.row..);
    let paragraph: Vec<_> =
        labels.take_while(|((at, _), row)| at.row == *row).map(|((_, text), _)| text).collect();
    let Content::Label(prefix, _) = machine.book().content(top) else { return Ok(()) };
    let width: usize = range.cols().map(|col| usize::from(machine.layout().width_of(col))).sum();
    let lines = wrap(paragraph.iter().flat_map(|text| text.split_whitespace()), width);
    if !is_open && lines.len() > range.height() as usize {
        return Err(failure(format!("the text does not fit in {range}")).into());
    }
    let old = Range::new(top, beside(top, 0, paragraph.len() - 1)?);
    let below =
        machine.book().filled(Range::new(beside(old.end, 0, 1)?, bottom)).filter(|_| is_open);
    machine.check_erasable(below.map_or(old, |below| below.hull(old)))?;
    machine.book_mut().erase(old);
    if let Some(below) = below {
        let gap = (below.start.row - old.end.row - 1) as usize;
        machine.book_mut().move_range(below, beside(top, 0, lines.len() + gap)?)?;
    }
    let cells = lines
        .into_iter()
        .enumerate()
        .map(|(row, line)| Ok((beside(top, 0, row)?, Content::Label(prefix, line.into()))));
    machine.write(cells.collect::<Step<_>>()?)
}

fn wrap<'a>(words: impl Iterator<Item = &'a str>, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.chars().count() + 1 + word.chars().count() <= width => {
                line.extend([" ", word])
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// Goes through the matches column by column. Letter case does not matter.
pub fn search(machine: &mut Machine) -> Step {
    const NEXT: (&str, &str) = ("Next", "Go to the next match");
    const QUIT: (&str, &str) = ("Quit", "Stop here");
    let range = machine.ask_range("Enter range to search:")?;
    let wanted = machine.ask_text("Enter string to search for:", "")?.to_ascii_lowercase();
    let scope = machine.choose(&[
        ("Formulas", "Search formulas"),
        ("Labels", "Search labels"),
        ("Both", "Search both"),
    ])?;
    let replacement = match machine
        .choose(&[("Find", "Go to each match"), ("Replace", "Replace matches")])?
        .as_str()
    {
        "Find" => None,
        _ => Some(machine.ask_text("Enter replacement string:", "")?),
    };
    let matches = matches(machine, range, &wanted, &scope);
    if matches.is_empty() {
        return Err(failure(format!("{wanted:?} is not found in {range}")).into());
    }
    let (mut chosen, mut choice) = (Vec::new(), String::new());
    for (at, offset) in matches {
        machine.point_at(at);
        if choice != "All" {
            choice = machine.choose(match replacement {
                Some(_) => &[
                    ("Replace", "Replace this match"),
                    ("All", "Replace all the rest"),
                    NEXT,
                    QUIT,
                ],
                None => &[NEXT, QUIT],
            })?;
        }
        match choice.as_str() {
            "Quit" => break,
            "Next" => {}
            _ => chosen.push((at, offset)),
        }
    }
    let mut cells = Vec::new();
    for in_cell in chosen.chunk_by(|a, b| a.0 == b.0) {
        let (at, mut entry) = (in_cell[0].0, machine.book().entry(in_cell[0].0));
        for (_, offset) in in_cell.iter().rev() {
            entry.replace_range(
                *offset..offset + wanted.len(),
                replacement.as_deref().unwrap_or(""),
            );
        }
        cells.push((at, machine.book().parse_entry(&entry, at)?));
    }
    machine.check_cells(cells.iter().map(|(at, _)| *at))?;
    Ok(cells.into_iter().try_for_each(|(at, content)| machine.workbook.put(at, content))?)
}

/// Each match, as a cell and an offset in its entry.
fn matches(machine: &Machine, range: Range, wanted: &str, scope: &str) -> Vec<(Address, usize)> {
    let mut matches = Vec::new();
    for (at, _) in machine.book().values(range).filter(|_| !wanted.is_empty()) {
        let start = match machine.book().content(at) {
            Content::Label(..) if scope != "Formulas" => 1,
            Content::Formula(..) if scope != "Labels" => 0,
            _ => continue,
        };
        let entry = machine.book().entry(at).to_ascii_lowercase();
        matches
            .extend(entry[start..].match_indices(wanted).map(|(offset, _)| (at, start + offset)));
    }
    matches
}
