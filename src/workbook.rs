//! The workbook that library users hold: cells, and the engine that keeps them computed.

use std::fmt;

use crate::address::{Address, Range};
use crate::error::{Error, ErrorKind, Result};
use crate::formula::Formula;
use crate::recalc::Engine;
use crate::sheet::{Book, Content, Order, Settings};
use crate::value::{MAX_TEXT, Value};

/// A spreadsheet of one or more sheets.
///
/// A new one recalculates automatically and in natural order.
///
/// ```
/// use zsheet::{Value, Workbook};
///
/// let mut workbook = Workbook::new();
/// workbook.enter("A1".parse()?, "20")?;
/// workbook.enter("A2".parse()?, "+A1*2+2")?;
/// assert_eq!(workbook.value("A2".parse()?), Value::Number(42.0));
/// # Ok::<(), zsheet::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Workbook {
    pub(crate) book: Book,
    pub(crate) engine: Engine,
}

impl fmt::Debug for Workbook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let filled = Vec::from_iter(self.filled_ranges());
        f.debug_struct("Workbook").field("filled", &filled).finish_non_exhaustive()
    }
}

impl Workbook {
    /// An empty workbook.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the stored values of `book` as they stand.
    pub(crate) fn from_book(mut book: Book) -> Self {
        book.changes.take();
        Self { book, engine: Engine::default() }
    }

    /// The value that stands in a cell.
    pub fn value(&self, at: Address) -> Value {
        self.book.value(at)
    }

    /// The cell as it would be typed: a label with its prefix, a number, or a formula.
    pub fn entry(&self, at: Address) -> String {
        self.book.entry(at)
    }

    /// For each sheet that is not empty, the least range that holds its filled cells.
    pub fn filled_ranges(&self) -> impl Iterator<Item = Range> {
        self.book.sheets().filter_map(|sheet| self.book.filled(sheet))
    }

    /// The range that an address (`B7`), a range (`A1..AJ20`) or a range name stands for.
    pub fn locate(&self, text: &str) -> Result<Range> {
        self.book.locate(text)
    }

    /// The range as 1-2-3's screen shows it: a line for each row, without trailing spaces.
    pub fn screen(&self, range: Range) -> impl Iterator<Item = String> {
        (0..range.height()).map(move |row| self.book.row_text(range, row).trim_end().into())
    }

    /// Enters a number, a label or a formula as if typed. An empty entry blanks the cell.
    ///
    /// In automatic mode each new formula has the order of recalculation worked out again. To enter
    /// thousands, use [`Workbook::set_manual`] first.
    pub fn enter(&mut self, at: Address, entry: &str) -> Result<()> {
        let content = self.book.parse_entry(entry, at)?;
        self.put(at, content)
    }

    /// Puts a constant in a cell. Text is a label, whatever it looks like. A number that is not
    /// finite, or text of more than 32,767 characters, becomes ERR.
    pub fn set_value(&mut self, at: Address, value: impl Into<Value>) -> Result<()> {
        let value = match value.into() {
            Value::Text(text) if text.len() > MAX_TEXT => Value::from(&*text),
            value => value,
        };
        self.put(at, Content::Constant(value))
    }

    /// Stores `content`. A formula is computed at once, even in manual mode.
    pub(crate) fn put(&mut self, at: Address, content: Content) -> Result<()> {
        self.book.set(at, content)?;
        self.entered(at.into());
        Ok(())
    }

    /// /Copy: relative references shift, and a single row, column or cell repeats to fill `to`.
    pub fn copy(&mut self, from: Range, to: Range) -> Result<()> {
        let filled = self.book.copy(from, to)?;
        self.entered(filled);
        Ok(())
    }

    /// /Move: references and names follow the cells.
    pub fn move_range(&mut self, from: Range, to: Address) -> Result<()> {
        self.book.move_range(from, to)?;
        self.settle();
        Ok(())
    }

    /// /Range Erase: blanks the cells and keeps their formats.
    pub fn erase(&mut self, range: Range) {
        self.book.erase(range);
        self.settle();
    }

    /// Names a range, in place of what had that name before. Letter case does not matter.
    pub fn define_name(&mut self, name: &str, range: Range) -> Result<()> {
        self.book.names.define(name, range)
    }

    /// The range names, in capitals and in alphabetical order.
    pub fn names(&self) -> impl Iterator<Item = (&str, Range)> {
        self.book.names.iter()
    }

    /// In manual mode, only [`Workbook::recalculate`] brings formulas up to date.
    pub fn set_manual(&mut self, manual: bool) {
        self.book.settings.manual = manual;
        self.settle();
    }

    /// Sets the order of later recalculations.
    pub fn set_order(&mut self, order: Order) {
        self.book.settings.order = order;
    }

    /// Sets the passes of a recalculation, from 1 to 50. Natural order repeats only for a cycle.
    pub fn set_iterations(&mut self, passes: u8) -> Result<()> {
        if !(1..=Settings::MAX_ITERATIONS).contains(&passes) {
            let message =
                format!("the iteration count runs from 1 to {}", Settings::MAX_ITERATIONS);
            return Err(Error::new(ErrorKind::Invalid, message));
        }
        self.book.settings.iterations = passes;
        Ok(())
    }

    /// With `false`, formulas are computed one cell at a time by the plain evaluator. The results
    /// are the same, bit for bit: this is for checking that, and for benchmarks.
    pub fn set_fast_paths(&mut self, enabled: bool) {
        self.engine.set_fast_paths(enabled);
    }

    /// Makes @RAND repeatable.
    pub fn set_seed(&mut self, seed: u64) {
        (self.engine.environment.seed, self.engine.environment.pass) = (seed, 0);
    }

    /// Stops the clock of @NOW at a time such as `1985-06-30` or `1985-06-30T14:30`.
    pub fn set_now(&mut self, moment: &str) -> Result<()> {
        self.engine.environment.stop_clock(moment)
    }

    /// F9: recalculates every formula.
    pub fn recalculate(&mut self) {
        self.engine.recalculate(&mut self.book);
    }

    /// The value of a formula, from the values that stand in the cells. Nothing is changed.
    pub fn evaluate(&self, formula: &str) -> Result<Value> {
        let home = self.book.settings.pointer;
        let formula = Formula::parse(formula, home, &self.book.names)?;
        Ok(self.engine.evaluate(&self.book, &formula, home))
    }

    /// The cells that lie on a circular reference, in reading order.
    pub fn circular_cells(&mut self) -> Vec<Address> {
        self.engine.circular_cells(&self.book)
    }

    /// Ends a command that typed or copied into `range`: in manual mode only the formulas there
    /// are computed.
    pub(crate) fn entered(&mut self, range: Range) {
        if self.book.settings.manual {
            self.engine.sweep(&mut self.book, range, Order::Rowwise);
        }
        self.settle();
    }

    /// Ends any command that changed cells: in automatic mode, recalculates what depends on them.
    pub(crate) fn settle(&mut self) {
        if !self.book.settings.manual && self.book.changes.are_pending() {
            self.engine.update(&mut self.book);
        }
        self.book.tidy();
    }
}
