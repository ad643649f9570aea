//! Carries out the steps of a plan, with the quickest evaluator that fits each block.

use rayon::prelude::*;

use super::plan::{Direction, MIN_STRIP, Visit};
use super::strip::{self, MAX_STRIP, Recurrence, Scratch, cell_of};
use super::{Engine, Environment, Reader, scalar};
use crate::address::{Address, Range};
use crate::formula::{BinaryOp, Formula, Op};
use crate::function::{Operand, Vector};
use crate::sheet::{Block, Book};
use crate::value::Value;

/// The least work that is worth waking a second thread for, in simple ops on one cell.
const MIN_THREADED_WORK: u64 = 400_000;
/// What a power or a function costs, in those units.
const SLOW_OP: u64 = 20;
/// Threads compute so many cells, then store them. Their shares fit in the second-level cache.
const BATCH: u32 = 65_536;

/// Memory that one pass leaves to the next, since a small sheet takes less time than its allocation.
#[derive(Default)]
pub struct Workspace {
    scratch: Scratch,
    /// Results between reading and writing, column by column.
    numbers: Vec<f64>,
}

impl Clone for Workspace {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// One pass over some of a book's formulas.
pub struct Pass<'a> {
    book: &'a mut Book,
    environment: &'a Environment,
    /// Whether anything but the plain evaluator may be used.
    fast: bool,
    scratch: &'a mut Scratch,
    numbers: &'a mut Vec<f64>,
    stack: Vec<Operand>,
}

impl<'a> Pass<'a> {
    pub fn new(book: &'a mut Book, engine: &'a mut Engine) -> Self {
        let Engine { environment, plain_only, workspace: Workspace { scratch, numbers }, .. } =
            engine;
        Self { book, environment, fast: !*plain_only, scratch, numbers, stack: Vec::new() }
    }

    pub fn step(&mut self, visit: Visit, blocks: &[Block]) {
        match visit {
            Visit::Freely => blocks.iter().for_each(|part| self.freely(&part.formula, part.range)),
            Visit::Sweep(direction) => self.sweep(direction, blocks),
            Visit::Cycle => self.sweep(Direction::ROWWISE, blocks),
        }
    }

    /// Computes cells of which none reads another.
    fn freely(&mut self, formula: &Formula, range: Range) {
        self.scratch.forget();
        if range.start == range.end && self.number(formula, range.start) {
            return;
        }
        if !self.suits_strips(formula, range.area()) {
            let columns = (0..range.width()).flat_map(|col| range.column(col).cells());
            columns.for_each(|at| self.cell(formula, at));
        } else if suits_threads(formula, range) {
            // Within the pool, threads stay awake from one batch to the next.
            rayon::scope(|_| tiles(range, BATCH).for_each(|batch| self.on_threads(formula, batch)));
        } else {
            strips(range).for_each(|strip| self.strip(formula, strip));
        }
    }

    fn sweep(&mut self, direction: Direction, blocks: &[Block]) {
        if let [block] = blocks
            && !direction.by_rows
            && self.suits_strips(&block.formula, block.range.height().into())
            && let Some(recurrence) = Recurrence::new(block, direction.upwards)
        {
            for (_, line) in direction.lines(&[block.range]) {
                direction.strips(line, MAX_STRIP).for_each(|strip| {
                    if !recurrence.run(self.book, strip, self.scratch) {
                        direction
                            .strips(strip, 1)
                            .for_each(|at| self.cell(&block.formula, at.start));
                    }
                });
            }
            return;
        }
        let limit = |block: &Block| {
            let limit = direction.strip_limit(block).min(MAX_STRIP);
            self.suits_strips(&block.formula, limit.into()).then_some(limit)
        };
        let limits: Vec<Option<u32>> = blocks.iter().map(limit).collect();
        let ranges: Vec<Range> = blocks.iter().map(|block| block.range).collect();
        for (index, line) in direction.lines(&ranges) {
            let formula = &*blocks[index].formula;
            match limits[index] {
                Some(limit) => direction.strips(line, limit).for_each(|strip| {
                    self.scratch.forget();
                    self.strip(formula, strip);
                }),
                None => direction.strips(line, 1).for_each(|cell| self.cell(formula, cell.start)),
            }
        }
    }

    /// Strips pay for several cells at once, and for even one cell that adds up a range.
    fn suits_strips(&self, formula: &Formula, cells: u64) -> bool {
        let sums = || formula.functions().any(|function| function.vector == Some(Vector::Sum));
        self.fast && (cells >= MIN_STRIP.into() || sums()) && strip::supports(formula)
    }

    /// Computes one cell if it meets only numbers, and tells whether it did.
    #[inline]
    fn number(&mut self, formula: &Formula, at: Address) -> bool {
        let number = self.fast.then(|| scalar::evaluate(self.book.storage(), formula, at));
        number.flatten().map(|number| self.book.results_mut(at, 1)[0] = number).is_some()
    }

    fn cell(&mut self, formula: &Formula, at: Address) {
        if !self.number(formula, at) {
            let value =
                Reader::new(self.book, self.environment).evaluate(formula, at, &mut self.stack);
            self.book.store_result(at, value);
        }
    }

    fn strip(&mut self, formula: &Formula, range: Range) {
        let (reader, numbers) =
            (Reader::new(self.book, self.environment), first(self.numbers, range));
        let others = compute(reader, formula, range, self.scratch, numbers);
        let columns = numbers.chunks_exact(range.height() as usize);
        self.book
            .result_columns(range)
            .zip(columns)
            .for_each(|(cells, new)| cells.copy_from_slice(new));
        others.into_iter().for_each(|(at, value)| self.book.store_result(at, value));
    }

    fn on_threads(&mut self, formula: &Formula, range: Range) {
        let (reader, numbers) =
            (Reader::new(self.book, self.environment), first(self.numbers, range));
        let mut rest = &mut *numbers;
        let share = |strip: Range| Some((strip, rest.split_off_mut(..strip.area() as usize)?));
        let shares: Vec<(Range, &mut [f64])> = strips(range).map_while(share).collect();
        let work =
            |scratch: &mut Scratch, (strip, out)| compute(reader, formula, strip, scratch, out);
        let shares = shares.into_par_iter().with_min_len(8);
        let others: Vec<_> = shares.map_init(Scratch::default, work).flatten_iter().collect();
        let columns: Vec<&mut [f64]> = self.book.result_columns(range).collect();
        let columns =
            columns.into_par_iter().zip(numbers.par_chunks_exact(range.height() as usize));
        columns.for_each(|(cells, new)| cells.copy_from_slice(new));
        others.into_iter().for_each(|(at, value)| self.book.store_result(at, value));
    }
}

/// Room for a number for each cell of `range`.
fn first(numbers: &mut Vec<f64>, range: Range) -> &mut [f64] {
    let len = range.area() as usize;
    numbers.resize(numbers.len().max(len), 0.0);
    &mut numbers[..len]
}

/// Computes one strip into `out`. Gives the cells that took the plain evaluator, with their values.
fn compute(
    reader: Reader,
    formula: &Formula,
    strip: Range,
    scratch: &mut Scratch,
    out: &mut [f64],
) -> Vec<(Address, Value)> {
    if scratch.evaluate(reader.book, formula.ops(), strip, out) {
        return Vec::new();
    }
    let mut stack = Vec::new();
    let failed =
        (0..out.len()).filter(|&lane| !out[lane].is_finite()).map(|lane| cell_of(strip, lane));
    failed.map(|at| (at, reader.evaluate(formula, at, &mut stack))).collect()
}

/// Totals are left out: a running sum is quickest in one go.
fn suits_threads(formula: &Formula, range: Range) -> bool {
    let cost = |op: &Op| match op {
        Op::Call(function, _) => match function.vector {
            Some(Vector::Sum | Vector::Min | Vector::Max) => None,
            Some(Vector::If) => Some(1),
            _ => Some(SLOW_OP),
        },
        Op::Binary(BinaryOp::Power) => Some(SLOW_OP),
        _ => Some(1),
    };
    let cost: Option<u64> = formula.ops().iter().map(cost).sum();
    cost.is_some_and(|cost| cost * range.area() >= MIN_THREADED_WORK)
}

/// A long column is read where it lies. Short ones are gathered, several side by side.
fn strips(range: Range) -> impl Iterator<Item = Range> {
    const LONG: u32 = 96;
    tiles(range, if range.height() < LONG { MAX_STRIP } else { range.height().min(MAX_STRIP) })
}

/// `range` cut, column by column, into pieces of at most `cells`: whole columns or parts of one.
fn tiles(range: Range, cells: u32) -> impl Iterator<Item = Range> {
    let height = range.height().div_ceil(range.height().div_ceil(cells));
    let width = (cells / range.height()).max(1);
    range.cols().step_by(width as usize).flat_map(move |col| {
        range.rows().step_by(height as usize).map(move |row| {
            let last = (range.end.col.min(col + width - 1), range.end.row.min(row + height - 1));
            let end = Address { col: last.0, row: last.1, ..range.end };
            Range { start: Address { col, row, ..end }, end }
        })
    })
}
