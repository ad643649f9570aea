//! Carries out the steps of a plan, with the quickest evaluator that fits each block.

use rayon::prelude::*;

use super::plan::{Direction, MIN_STRIP, Visit};
use super::strip::{self, MAX_STRIP, Recurrence, Scratch, cell_of};
use super::{Environment, Reader, scalar};
use crate::address::{Address, Range};
use crate::formula::{BinaryOp, Formula, Op};
use crate::function::{Operand, Vector};
use crate::sheet::{Block, Book};
use crate::value::Value;

/// A smaller block is done before a second thread has woken.
const MIN_THREADED_CELLS: u64 = 16_384;
/// Threads hand over their results after so many strips, which bounds the memory for them.
const STRIPS_PER_BATCH: usize = 256;

/// One pass over some of a book's formulas.
pub struct Pass<'a> {
    pub book: &'a mut Book,
    environment: &'a Environment,
    /// Whether anything but the plain evaluator may be used.
    fast: bool,
    scratch: Scratch,
    results: Results,
    stack: Vec<Operand>,
}

impl<'a> Pass<'a> {
    pub fn new(book: &'a mut Book, environment: &'a Environment, fast: bool) -> Self {
        let (scratch, results, stack) = Default::default();
        Self { book, environment, fast, scratch, results, stack }
    }

    pub fn step(&mut self, visit: Visit, blocks: &[Block]) {
        match visit {
            Visit::Freely => self.freely(&blocks[0].formula, blocks[0].range),
            Visit::Sweep(direction) => self.sweep(direction, blocks),
            Visit::Cycle => self.sweep(Direction::ROWWISE, blocks),
        }
    }

    /// Computes cells of which none reads another.
    pub fn freely(&mut self, formula: &Formula, range: Range) {
        self.scratch.forget();
        if range.start == range.end && self.number(formula, range.start) {
            return;
        }
        if !self.suits_strips(formula, range.area()) {
            let columns = (0..range.width()).flat_map(|col| range.column(col).cells());
            columns.for_each(|at| self.cell(formula, at));
        } else if range.area() >= MIN_THREADED_CELLS && is_heavy(formula) {
            self.on_threads(formula, &tiles(range).collect::<Vec<_>>());
        } else {
            tiles(range).for_each(|tile| self.strip(formula, tile));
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
                    if !recurrence.run(self.book, strip, &mut self.scratch) {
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
        self.results.compute(self.book, self.environment, formula, range, &mut self.scratch);
        self.results.store(self.book, range);
    }

    fn on_threads(&mut self, formula: &Formula, tiles: &[Range]) {
        let mut results = vec![Results::default(); tiles.len().min(STRIPS_PER_BATCH)];
        for batch in tiles.chunks(STRIPS_PER_BATCH) {
            let (book, environment) = (&*self.book, self.environment);
            let work = results.par_iter_mut().zip(batch).with_min_len(8);
            work.for_each_init(Scratch::default, |scratch, (results, &tile)| {
                results.compute(book, environment, formula, tile, scratch);
            });
            results
                .iter_mut()
                .zip(batch)
                .for_each(|(results, &tile)| results.store(self.book, tile));
        }
    }
}

/// Whether computing a cell takes far longer than storing it, which one thread does for all.
/// Totals are left out: a running sum is quickest in one go.
fn is_heavy(formula: &Formula) -> bool {
    let is_total = |op: &Op| matches!(op, Op::Call(f, _) if matches!(f.vector, Some(Vector::Sum | Vector::Min | Vector::Max)));
    let is_slow = |op: &Op| match op {
        Op::Call(function, _) => function.vector != Some(Vector::If),
        other => *other == Op::Binary(BinaryOp::Power),
    };
    formula.ops().iter().any(is_slow) && !formula.ops().iter().any(is_total)
}

/// `range` cut into strips: parts of a long column, or several short columns side by side.
fn tiles(range: Range) -> impl Iterator<Item = Range> {
    /// A column this long is worth reading where it lies, without gathering.
    const LONG: u32 = 96;
    let height = range.height().div_ceil(range.height().div_ceil(MAX_STRIP));
    let width = if height >= LONG { 1 } else { MAX_STRIP / height };
    range.cols().step_by(width as usize).flat_map(move |col| {
        range.rows().step_by(height as usize).map(move |row| {
            let last = (range.end.col.min(col + width - 1), range.end.row.min(row + height - 1));
            let end = Address { col: last.0, row: last.1, ..range.end };
            Range { start: Address { col, row, ..end }, end }
        })
    })
}

/// The values of one strip, between reading and writing.
#[derive(Clone, Default)]
struct Results {
    numbers: Vec<f64>,
    /// The cells that took the plain evaluator.
    others: Vec<(Address, Value)>,
}

impl Results {
    fn compute(
        &mut self,
        book: &Book,
        environment: &Environment,
        formula: &Formula,
        range: Range,
        scratch: &mut Scratch,
    ) {
        self.numbers.resize(range.area() as usize, 0.0);
        if !scratch.evaluate(book, formula.ops(), range, &mut self.numbers) {
            let (reader, mut stack) = (Reader::new(book, environment), Vec::new());
            let failed = self.numbers.iter().enumerate().filter(|(_, number)| !number.is_finite());
            let cells = failed.map(|(lane, _)| cell_of(range, lane));
            self.others.extend(cells.map(|at| (at, reader.evaluate(formula, at, &mut stack))));
        }
    }

    fn store(&mut self, book: &mut Book, range: Range) {
        for (col, numbers) in (0..).zip(self.numbers.chunks_exact(range.height() as usize)) {
            book.results_mut(range.cell(col, 0), numbers.len()).copy_from_slice(numbers);
        }
        self.others.drain(..).for_each(|(at, value)| book.store_result(at, value));
    }
}
