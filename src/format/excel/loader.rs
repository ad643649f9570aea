//! Builds a book from the cells of any of Excel's formats.
//!
//! Values go straight in. Formulas wait, as runs of copies, until all values are there: their
//! translation depends on the cells that they read.

use std::rc::Rc;
use std::sync::Arc;

use calamine::{CellErrorType, DataRef};

use super::cells::Cells;
use super::losses::{Losses, is_above};
use crate::address::{Address, Range};
use crate::error::{Result, Warning};
use crate::formula::Formula;
use crate::formula::excel::{Expression, Scope, Site, Surroundings, Translated};
use crate::recalc::Engine;
use crate::sheet::{Book, Content, Kind, Order, join_runs};
use crate::value::{Value, date};

/// The days from Excel's first epoch, in 1900, to its second, in 1904.
const DAYS_TO_1904: f64 = 1462.0;
const KEPT: &str = "the formula is kept as its value";

/// A formula as the file has it. Two are equal if they are the very same.
#[derive(Clone)]
pub struct Written(pub Rc<Translated<Expression>>);

impl Written {
    pub fn expression(&self) -> Result<&Expression, &String> {
        (*self.0).as_ref()
    }

    pub fn is_constant(&self) -> bool {
        self.expression().is_ok_and(|expression| expression.as_constant().is_some())
    }
}

impl PartialEq for Written {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// How far the results that a file stores can be trusted.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Results {
    #[default]
    Current,
    /// They count for more than the formulas, which may have been misread.
    Decisive,
    /// They need not follow from their inputs, as in manual mode or on a cycle.
    State,
    /// The program that wrote the file asks for a recalculation.
    Doubtful,
    /// The program that wrote the file did not compute.
    Missing,
}

#[derive(Default)]
pub struct Loader {
    pub book: Book,
    pub scope: Scope,
    pub warnings: Vec<Warning>,
    pub results: Results,
    pub engine: Engine,
    counts_from_1904: bool,
    truths: Book,
    /// Down columns.
    runs: Vec<(Range, Written)>,
    /// For each column, the index of its latest run.
    latest: Vec<usize>,
}

impl Loader {
    pub fn new(scope: Scope, counts_from_1904: bool) -> Self {
        Self { scope, counts_from_1904, ..Self::default() }
    }

    /// The formula `text` of the cell `at`. A copy of the one above or beside it is not parsed.
    pub fn formula(&self, at: Address, text: &str) -> Written {
        let neighbours = [at.col, at.col.wrapping_sub(1)].into_iter();
        let mut runs = neighbours.filter_map(|col| self.runs.get(*self.latest.get(col as usize)?));
        let is_copied = |(run, source): &&(Range, Written)| {
            run.start.sheet == at.sheet
                && source.expression().is_ok_and(|known| known.is_copied_as(text, at))
        };
        runs.find(is_copied).map(|(_, source)| source.clone()).unwrap_or_else(|| {
            let parsed = Expression::parse(text, at, &self.scope);
            Written(Rc::new(parsed.map_err(|error| error.message().into())))
        })
    }

    /// Takes one cell. It is quickest if each column's come from the top down.
    pub fn add(&mut self, at: Address, value: Value, source: Option<Written>) -> Result<()> {
        let expression = source.as_ref().and_then(|source| source.expression().ok());
        if expression.is_some_and(Expression::gives_truth) {
            self.truths.set(at, Content::Constant(1.0.into()))?;
        }
        let value = expression.and_then(Expression::as_constant).unwrap_or(value);
        let Some(source) = source else {
            return match value {
                Value::Blank => Ok(()),
                value => self.book.set(at, Content::Constant(value)),
            };
        };
        if value == Value::Blank {
            self.results = Results::Missing;
        }
        let value = if value == Value::Blank { 0.0.into() } else { value };
        self.book.set(at, Content::Constant(value))?;
        self.latest.resize(self.latest.len().max(at.col as usize + 1), usize::MAX);
        let latest = &mut self.latest[at.col as usize];
        match self.runs.get_mut(*latest) {
            Some((run, same)) if *same == source && is_above(*run, at) => run.end = at,
            _ => {
                *latest = self.runs.len();
                self.runs.push((at.into(), source));
            }
        }
        Ok(())
    }

    pub fn value(&mut self, at: Address, data: DataRef) -> Result<Value> {
        Ok(match data {
            DataRef::Empty => Value::Blank,
            DataRef::Int(number) => (number as f64).into(),
            DataRef::Float(number) => number.into(),
            DataRef::Bool(truth) => {
                self.truths.set(at, Content::Constant(truth.into()))?;
                truth.into()
            }
            DataRef::String(text) => text.into(),
            DataRef::SharedString(text) => text.into(),
            DataRef::DateTime(moment) => {
                let is_day = moment.is_datetime() && moment.as_f64() >= 1.0;
                let shift = if is_day && self.counts_from_1904 { DAYS_TO_1904 } else { 0.0 };
                (moment.as_f64() + shift).into()
            }
            DataRef::DateTimeIso(text) => {
                let serial = date::parse_iso(&text).or_else(|| date::parse_time(&text));
                serial.map_or_else(|| text.into(), Value::from)
            }
            DataRef::DurationIso(text) => days(&text).map_or_else(|| text.into(), Value::from),
            DataRef::Error(CellErrorType::NA) => Value::Na,
            DataRef::Error(_) => Value::Err,
        })
    }

    /// Ends the adding of cells. Gives the runs of formulas, sorted by sheet, column and row.
    pub fn take_runs(&mut self) -> Vec<(Range, Written)> {
        let mut runs = std::mem::take(&mut self.runs);
        runs.sort_by_key(|(run, _)| (run.start.sheet, run.start.col, run.start.row));
        runs
    }

    /// Translates the formulas of those cells of `runs` that have none yet.
    pub fn translate_rest(&mut self, runs: &[(Range, Written)]) -> Result<()> {
        let formulas = runs.iter().filter(|(_, source)| !source.is_constant());
        let blocks = join_runs(formulas.flat_map(|(run, source)| {
            let parts = self.book.storage().runs(*run).filter(|(_, kind)| *kind == Kind::CONSTANT);
            parts.map(move |(part, _)| (part, source.clone()))
        }));
        let mut losses = self.translate(&blocks)?;
        if self.results == Results::Missing
            || self.results == Results::Doubtful && self.has_no_results()
        {
            // A 0 in place of a formula that nobody has computed would pass for its result.
            let lost = blocks.iter().filter(|(block, _)| self.book.formula(block.start).is_none());
            let zeros = lost
                .flat_map(|(block, _)| self.book.values(*block))
                .filter(|cell| cell.1 == 0.0.into());
            for (at, _) in zeros.collect::<Vec<_>>() {
                self.book.set(at, Content::Constant(Value::Na))?;
            }
            let order = std::mem::replace(&mut self.book.settings.order, Order::Natural);
            self.engine.recalculate(&mut self.book);
            // Only now is it known which formulas give text.
            losses = self.translate(&blocks)?;
            if self.book.changes.are_pending() {
                self.engine.recalculate(&mut self.book);
            }
            self.book.settings.order = order;
        }
        self.warnings.extend(losses.into_warnings());
        Ok(())
    }

    /// Whether the formulas hold what programs write when they do not compute.
    fn has_no_results(&self) -> bool {
        let is_empty = |(_, value): (_, Value)| value == 0.0.into() || value.as_text() == Some("");
        self.book.blocks().iter().all(|block| self.book.values(block.range).all(is_empty))
    }

    fn translate(&mut self, blocks: &[(Range, Written)]) -> Result<Losses> {
        let mut losses = Losses::default();
        for (block, source) in blocks {
            let cells = Cells { book: &self.book, truths: Some(&self.truths) };
            let (site, present) =
                (Site { book: &cells, block: *block }, cells.formula(block.start));
            match source.expression().map_err(String::clone).and_then(|e| e.translate(site)) {
                Ok(formula) if present != Some(&formula) => {
                    match self.disagreement(&formula, block.start) {
                        Some(cause) if self.results == Results::Decisive => {
                            losses.add(*block, format!("{KEPT}: as it is read, {cause}"));
                            continue;
                        }
                        Some(cause) => losses.add(block.start.into(), cause),
                        None => {}
                    }
                    attach(&mut self.book, *block, formula.into())?;
                }
                Err(cause) if present.is_none() => losses.add(*block, format!("{KEPT}: {cause}")),
                _ => {}
            }
        }
        Ok(losses)
    }

    /// The last guard against a difference in meaning that the translation has not foreseen.
    fn disagreement(&self, formula: &Formula, at: Address) -> Option<String> {
        let is_steady = formula.functions().all(|function| function.indirect || !function.volatile);
        if !is_steady || !matches!(self.results, Results::Current | Results::Decisive) {
            return None;
        }
        let (ours, stored) = (self.engine.evaluate(&self.book, formula, at), self.book.value(at));
        (!agrees(&ours, &stored))
            .then(|| format!("the formula gives {ours}, but the file holds {stored}"))
    }
}

/// Gives the cells of `block` a formula, and keeps their values as its results.
pub fn attach(book: &mut Book, block: Range, formula: Arc<Formula>) -> Result<()> {
    for column in (0..block.width()).map(|index| block.column(index)) {
        let results: Vec<Value> = column.cells().map(|at| book.value(at)).collect();
        book.fill(column, Content::Formula(formula.clone(), Value::Blank))?;
        column.cells().zip(results).for_each(|(at, result)| book.store_result(at, result));
    }
    Ok(())
}

fn agrees(ours: &Value, stored: &Value) -> bool {
    match (ours, stored) {
        (Value::Number(a), Value::Number(b)) => (a - b).abs() <= 1e-6 * b.abs().max(1.0),
        _ => ours == stored,
    }
}

/// The length of a duration such as `PT12H30M05S`.
fn days(text: &str) -> Option<f64> {
    let (sign, text) = text.strip_prefix('-').map_or((1.0, text), |rest| (-1.0, rest));
    let parts = text.strip_prefix('P')?.replace('T', "");
    let seconds = parts.split_inclusive(['D', 'H', 'M', 'S']).map(|part| {
        let (count, unit) = part.split_at_checked(part.len() - 1)?;
        Some(count.parse::<f64>().ok()? * [86_400.0, 3600.0, 60.0, 1.0]["DHMS".find(unit)?])
    });
    Some(sign * seconds.sum::<Option<f64>>()? / date::SECONDS_A_DAY)
}
