//! Reads a `.sheet` file.

use super::words::{self, expected, malformed, split_word};
use super::{BEGIN, END, MAGIC, VERSION, settings};
use crate::address::{Address, Range};
use crate::error::{Error, ErrorKind, Result};
use crate::formula::Formula;
use crate::recalc::Engine;
use crate::sheet::{Book, Content, MAX_CELLS, MAX_SHEETS};
use crate::value::{Style, Value};

/// The most cells that a file's lines may cover in all, counting each time: a few short lines could
/// otherwise fill the same huge range for ever.
const MAX_COVERED: u64 = 4 * MAX_CELLS;

/// Stands in a formula's cell until it has a result. U+FFFF is no character, so no real text has it.
const UNCOMPUTED: &str = "\u{ffff}uncomputed";

/// The lines that say something, trimmed, with their numbers.
fn statements(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.lines().map(str::trim));
    lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

/// The version that the file's first statement gives.
fn version(text: &str) -> Option<&str> {
    let (word, version) = split_word(statements(text).next()?.1);
    let is_number = version.starts_with(|c: char| c.is_ascii_digit());
    (word.eq_ignore_ascii_case(MAGIC) && is_number).then_some(version)
}

pub fn is_sheet(text: &str) -> bool {
    version(text).is_some()
}

/// `engine` computes the formulas that have no results.
pub fn read(text: &str, engine: Engine) -> Result<Book> {
    match version(text) {
        Some(VERSION) => {}
        Some(other) => {
            let message = format!("the file is of version {other}; this zsheet reads {VERSION}");
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        None => return Err(malformed(format!("the first line must be `{MAGIC} {VERSION}`"))),
    }
    let begins = statements(text).nth(1).is_some_and(|(_, line)| line.eq_ignore_ascii_case(BEGIN));
    if begins && !text.lines().rev().any(|line| line.trim().eq_ignore_ascii_case(END)) {
        let message = format!("the file is cut short: it has `{BEGIN}`, but no `{END}`");
        return Err(malformed(message).at_line(text.lines().count()));
    }
    let mut reader = Reader::default();
    // What decides the meaning of entries comes first, wherever it stands.
    let is_early = |line: &str| {
        let is_keyword =
            |word: &str| line.get(..word.len()).is_some_and(|w| w.eq_ignore_ascii_case(word));
        is_keyword("name") || is_keyword("labels")
    };
    for early in [true, false] {
        for (number, line) in statements(text).skip(1).filter(|(_, line)| is_early(line) == early) {
            reader.line(number, line).map_err(|error| error.at_line(number))?;
        }
    }
    if let Some(list) = reader.list {
        let message = format!("{} lacks {} of its values", list.range, list.left());
        return Err(malformed(message).at_line(list.line));
    }
    compute_missing(&mut reader.book, engine)?;
    Ok(reader.book)
}

#[derive(Default)]
struct Reader {
    book: Book,
    sheet: u16,
    /// Whether the present sheet has had a `sheet` line or a cell.
    sheet_begun: bool,
    /// The range of the last entry.
    last: Option<Range>,
    /// A list that goes on in the next line.
    list: Option<List>,
    covered: u64,
}

/// The items of a `values` or `results` statement, which fill a range row by row.
struct List {
    range: Range,
    are_results: bool,
    done: u64,
    line: usize,
}

impl Reader {
    fn line(&mut self, number: usize, line: &str) -> Result<()> {
        if let Some(list) = self.list.take() {
            return self.extend(list, line);
        }
        let (word, rest) = split_word(line);
        let (first, second) = split_word(rest);
        match word.to_ascii_lowercase().as_str() {
            BEGIN | END if rest.is_empty() => Ok(()),
            "sheet" => self.begin_sheet(rest),
            keyword @ ("values" | "results") => {
                let (range, are_results) = (self.range(first)?, keyword == "results");
                if are_results && self.book.formula_count(range) < range.area() {
                    return Err(malformed(format!(
                        "{range} has results for cells without formulas"
                    )));
                }
                self.extend(List { range, are_results, done: 0, line: number }, second)
            }
            "formula" => {
                let range = self.range(first)?;
                let formula = Formula::parse(&words::text(second)?, range.start, &self.book.names);
                let formula = formula.map_err(|error| error.in_cell(range.start))?;
                self.book.fill(range, Content::Formula(formula.into(), UNCOMPUTED.into()))
            }
            "format" if !second.is_empty() => {
                let (range, format) = (self.range(first)?, Some(settings::format(second)?));
                self.book.restyle(range, |style| Style { format, ..style })
            }
            "unprotect" => {
                let range = self.range(rest)?;
                self.book.restyle(range, |style| Style { unprotected: true, ..style })
            }
            _ => match line.split_once(':').map(|(cells, entry)| (cells.trim_end(), entry)) {
                Some((cells, entry)) if cells.is_empty() || cells.parse::<Range>().is_ok() => {
                    self.enter(cells, entry.trim_start())
                }
                _ => settings::apply(line, &mut self.book, self.sheet),
            },
        }
    }

    fn begin_sheet(&mut self, name: &str) -> Result<()> {
        self.sheet += u16::from(self.sheet_begun);
        if usize::from(self.sheet) == MAX_SHEETS {
            let message = format!("a workbook has at most {MAX_SHEETS} sheets");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        (self.sheet_begun, self.last) = (true, None);
        self.book.layout_mut(self.sheet).name = words::text(name)?.into();
        Ok(())
    }

    /// Cells of the present sheet.
    fn range(&mut self, text: &str) -> Result<Range> {
        let range: Range = text.parse()?;
        if range.start.sheet != 0 {
            return Err(expected("a range without a sheet's letter", text));
        }
        self.cover(Range::new(range.start.on_sheet(self.sheet), range.end))
    }

    fn cover(&mut self, range: Range) -> Result<Range> {
        self.sheet_begun = true;
        self.book.storage().check_room(range)?;
        self.covered += range.area();
        if self.covered > MAX_COVERED {
            let message = format!("the lines cover more than {MAX_COVERED} cells in all");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        Ok(range)
    }

    /// `cells` is empty for the cell below the last entry.
    fn enter(&mut self, cells: &str, entry: &str) -> Result<()> {
        let range = if cells.is_empty() {
            let below = self.last.and_then(|last| last.start.offset(0, last.height().into()));
            let no_cell = || malformed("a line that starts with : must follow a cell's line");
            self.cover(below.ok_or_else(no_cell)?.into())?
        } else {
            self.range(cells)?
        };
        // `A1:B2: 5` would otherwise put the label `B2: 5` in A1.
        let corner = entry.split_once(':').filter(|(corner, _)| corner.parse::<Address>().is_ok());
        if let Some((corner, _)) = corner.filter(|_| !cells.is_empty()) {
            return Err(malformed(format!(
                "write {cells}..{corner} for a range, or ' before a label"
            )));
        }
        if let Some(formula) = entry.strip_prefix('=').filter(|rest| !rest.starts_with('=')) {
            return Err(malformed(format!("write +{formula} for a formula, or ' before a label")));
        }
        self.last = Some(range);
        let content = match self.book.parse_entry(&words::text(entry)?, range.start)? {
            Content::Formula(formula, _) => Content::Formula(formula, UNCOMPUTED.into()),
            other => other,
        };
        self.book.fill(range, content)
    }

    fn extend(&mut self, mut list: List, mut items: &str) -> Result<()> {
        while !items.is_empty() {
            let (count, value, rest) = words::item(items).map_err(|error| match list.left() {
                0 => error,
                left => malformed(format!("{} lacks {left} of its values: {error}", list.range)),
            })?;
            if count > list.left() {
                return Err(malformed(format!("there are too many values for {}", list.range)));
            }
            list.put(count, &value, &mut self.book)?;
            items = rest;
        }
        self.list = Some(list).filter(|list| list.left() > 0);
        Ok(())
    }
}

impl List {
    fn left(&self) -> u64 {
        self.range.area() - self.done
    }

    fn put(&mut self, count: u64, value: &Value, book: &mut Book) -> Result<()> {
        let (width, end) = (u64::from(self.range.width()), self.done + count);
        while self.done < end {
            // Whole rows where the run has some, and else what it has of one row.
            let (col, row, left) = (self.done % width, self.done / width, end - self.done);
            let rows = if col == 0 { (left / width).max(1) } else { 1 };
            let cols = left.min(width - col);
            let cell = |col: u64, row: u64| self.range.cell(col as u32, row as u32);
            let part = Range::new(cell(col, row), cell(col + cols - 1, row + rows - 1));
            match value {
                Value::Blank => {}
                _ if self.are_results => store_results(book, part, value),
                _ => book.fill(part, Content::Constant(value.clone()))?,
            }
            self.done += part.area();
        }
        Ok(())
    }
}

fn store_results(book: &mut Book, range: Range, value: &Value) {
    let Value::Number(number) = value else {
        return range.cells().for_each(|at| book.store_result(at, value.clone()));
    };
    for top in range.row(0).cells() {
        book.results_mut(top, range.height() as usize).fill(*number);
    }
}

/// Gives the formulas without a result those of one recalculation, in which the others stand still.
fn compute_missing(book: &mut Book, mut engine: Engine) -> Result<()> {
    let (mut missing, mut given) = (Vec::new(), Vec::new());
    let is_missing =
        |packed: f64| packed.is_nan() && book.unpack(packed).as_text() == Some(UNCOMPUTED);
    let are_alike =
        |a: &f64, b: &f64| a.to_bits() == b.to_bits() || is_missing(*a) == is_missing(*b);
    let runs = book.sheets().flat_map(|sheet| book.storage().runs(sheet));
    for (run, _) in runs.filter(|(_, kind)| kind.formula_id().is_some()) {
        let lane = book.storage().lane(run.start, run.height() as usize).unwrap_or_default();
        let mut row = 0;
        for part in lane.chunk_by(are_alike) {
            let cells = Range::new(run.cell(0, row), run.cell(0, row + part.len() as u32 - 1));
            if is_missing(part[0]) { &mut missing } else { &mut given }.push(cells);
            row += cells.height();
        }
    }
    if missing.is_empty() {
        return Ok(());
    }
    missing.iter().for_each(|&cells| store_results(book, cells, &Value::Number(0.0)));
    if given.is_empty() {
        engine.recalculate(book);
        return Ok(());
    }
    let mut frozen = book.clone();
    for at in given.into_iter().flat_map(Range::cells) {
        frozen.set(at, Content::Constant(book.value(at)))?;
    }
    engine.recalculate(&mut frozen);
    missing
        .into_iter()
        .flat_map(Range::cells)
        .for_each(|at| book.store_result(at, frozen.value(at)));
    Ok(())
}
