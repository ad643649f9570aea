//! The strip evaluator: runs each op of a formula over many cells at once.
//!
//! It computes numbers only. A cell for which it cannot give a finite one is left to the plain
//! evaluator, so labels, ERR and NA cost time but never change a result.

mod gather;
mod lanes;
mod ranges;
mod recurrence;

use crate::address::{Address, Axis, Range, RangeRef, Ref};
use crate::formula::BinaryOp::{self, Add};
use crate::formula::{Formula, Op, UnaryOp};
use crate::function::{Body, Function, Vector, whole};
use crate::sheet::Book;
use gather::Gathered;
use lanes::Input;
use ranges::{Memo, Total};
pub use recurrence::Recurrence;

/// The most cells in a strip. A few operands of this size fit in the first-level cache.
pub const MAX_STRIP: u32 = 1024;
/// A summed range of up to so many cells is added as that many shifted strips.
const SMALL_RANGE: u64 = 32;

/// Whether strips can compute `formula`.
pub fn supports(formula: &Formula) -> bool {
    formula.ops().iter().all(|op| match op {
        Op::Call(f, _) => f.vector.is_some() || !matches!(f.body, Body::General(_)),
        _ => !matches!(op, Op::Binary(BinaryOp::Join)),
    })
}

/// An entry of the stack: a number for each cell of the strip, column by column.
enum Operand<'a> {
    Same(f64),
    Stored(&'a [f64]),
    Computed(Vec<f64>),
    Area(RangeRef),
}

impl Operand<'_> {
    fn input(&self) -> Input<'_> {
        match self {
            Self::Same(number) => Input::Same(*number),
            Self::Stored(numbers) => Input::Each(numbers),
            Self::Computed(numbers) => Input::Each(numbers),
            Self::Area(_) => Input::Same(f64::NAN),
        }
    }
}

/// Memory that one strip leaves to the next.
#[derive(Default)]
pub struct Scratch {
    buffers: Vec<Vec<f64>>,
    /// By the index of the op.
    memos: Vec<Memo>,
    gathered: Gathered,
}

impl Scratch {
    /// To be called when the formula changes, or a cell that it reads.
    pub fn forget(&mut self) {
        self.memos.clear();
    }

    /// Computes `ops` for the cells of `range` into `out`, column by column. Tells whether all
    /// results are finite; those that are not mean nothing.
    pub fn evaluate(&mut self, book: &Book, ops: &[Op], range: Range, out: &mut [f64]) -> bool {
        let Self { buffers, memos, gathered } = self;
        gathered.fill(book.storage(), ops, range);
        let mut strip = Strip { book, range, len: out.len(), gathered, buffers, memos };
        let mut stack: Vec<Operand> = Vec::with_capacity(8);
        let mut remaining = ops.iter().enumerate();
        while let Some((place, op)) = remaining.next() {
            let first = stack.len() - op.arity();
            let result = match (op, &mut stack[first..]) {
                (Op::Parens | Op::Unary(UnaryOp::Plus), _) => continue,
                (Op::Number(literal), _) => Operand::Same(literal.0),
                (Op::Cell(cell), _) => strip.load(*cell),
                (Op::Range(range), _) => Operand::Area(*range),
                (Op::Unary(op), [a]) => {
                    let op = if *op == UnaryOp::Not { BinaryOp::Equal } else { BinaryOp::Subtract };
                    strip.binary(op, Input::Same(0.0), a.input())
                }
                (Op::Binary(Add), [a, b]) => match ops[place + 1..] {
                    [Op::Cell(c), Op::Binary(Add), Op::Cell(d), Op::Binary(Add), ..] => {
                        remaining.nth(3);
                        strip.add_four(a, b, c, d)
                    }
                    _ => strip.binary(Add, a.input(), b.input()),
                },
                (Op::Binary(op), [a, b]) => strip.binary(*op, a.input(), b.input()),
                (Op::Call(function, _), args) => {
                    Operand::Computed(strip.call(function, args, place))
                }
                _ => Operand::Same(f64::NAN),
            };
            stack.drain(first..).for_each(|operand| strip.recycle(operand));
            stack.push(result);
        }
        let are_finite = lanes::finish(out, strip.spread(&mut stack[0]));
        stack.drain(..).for_each(|operand| strip.recycle(operand));
        are_finite
    }
}

/// The cell of `range` that a lane stands for.
pub fn cell_of(range: Range, lane: usize) -> Address {
    range.cell(lane as u32 / range.height(), lane as u32 % range.height())
}

struct Strip<'a> {
    book: &'a Book,
    range: Range,
    len: usize,
    gathered: &'a Gathered,
    buffers: &'a mut Vec<Vec<f64>>,
    memos: &'a mut Vec<Memo>,
}

impl<'a> Strip<'a> {
    fn buffer(&mut self) -> Vec<f64> {
        let mut buffer = self.buffers.pop().unwrap_or_default();
        buffer.resize(self.len, 0.0);
        buffer
    }

    fn recycle(&mut self, operand: Operand) {
        if let Operand::Computed(buffer) = operand {
            self.buffers.push(buffer);
        }
    }

    /// The operand with a number for each cell, even if all are the same.
    fn spread<'o>(&mut self, operand: &'o mut Operand) -> &'o [f64] {
        if let Input::Same(number) = operand.input() {
            let mut buffer = self.buffer();
            buffer.fill(number);
            *operand = Operand::Computed(buffer);
        }
        match operand.input() {
            Input::Each(numbers) => numbers,
            Input::Same(_) => &[],
        }
    }

    fn load(&mut self, cell: Ref) -> Operand<'a> {
        let storage = self.book.storage();
        let (top, bottom) = (cell.resolve(self.range.start), cell.resolve(self.range.end));
        if top == bottom {
            return Operand::Same(storage.packed(top));
        }
        let source = Range { start: top, end: bottom };
        let stored = match self.range.width() {
            1 => storage.lane(top, self.len),
            _ => self.gathered.get(source).filter(|numbers| numbers.len() == self.len),
        };
        if let Some(stored) = stored {
            return Operand::Stored(stored);
        }
        let mut buffer = self.buffer();
        let height = self.range.height() as usize;
        storage.read(source, &mut buffer);
        // A reference with one `$` reads a single row or column, which all cells then share.
        let read = source.area() as usize;
        if source.height() < self.range.height() {
            for col in (0..read).rev() {
                let number = buffer[col];
                buffer[col * height..][..height].fill(number);
            }
        }
        if source.width() < self.range.width() {
            (height..self.len)
                .step_by(height)
                .for_each(|start| buffer.copy_within(..height, start));
        }
        Operand::Computed(buffer)
    }

    fn binary(&mut self, op: BinaryOp, a: Input, b: Input) -> Operand<'a> {
        let mut out = self.buffer();
        lanes::binary(op, &mut out, a, b);
        Operand::Computed(out)
    }

    fn add_four(&mut self, a: &mut Operand, b: &mut Operand, c: Ref, d: Ref) -> Operand<'a> {
        let (mut out, mut c, mut d) = (self.buffer(), self.load(c), self.load(d));
        lanes::add_four(
            &mut out,
            self.spread(a),
            self.spread(b),
            self.spread(&mut c),
            self.spread(&mut d),
        );
        self.recycle(c);
        self.recycle(d);
        Operand::Computed(out)
    }

    fn call(&mut self, function: &Function, args: &mut [Operand], place: usize) -> Vec<f64> {
        use Operand::Area;
        use Vector::{HorizontalLookup, HorizontalNear, VerticalLookup, VerticalNear};
        let mut out = self.buffer();
        let (book, range) = (self.book, self.range);
        let pick = move |table: Range, col: Option<u32>, row: Option<u32>| match col.zip(row) {
            Some((col, row)) if col < table.width() && row < table.height() => {
                book.storage().packed(table.cell(col, row))
            }
            _ => f64::NAN,
        };
        let resolver = |table: RangeRef| {
            let fixed = table.resolve(range.start);
            let is_fixed = is_absolute(table);
            move |lane: usize| if is_fixed { fixed } else { table.resolve(cell_of(range, lane)) }
        };
        match (function.body, function.vector, args) {
            (Body::Constant(number), ..) => out.fill(number),
            (Body::Unary(body), _, [a]) => lanes::map(&mut out, [a.input()], |_, [a]| body(a)),
            (Body::Binary(body), _, [a, b]) => {
                lanes::map(&mut out, [a.input(), b.input()], |_, [a, b]| body(a, b));
            }
            (Body::Ternary(body), _, [a, b, c]) => {
                lanes::map(&mut out, [a.input(), b.input(), c.input()], |_, [a, b, c]| {
                    body(a, b, c)
                });
            }
            (_, Some(Vector::If), [test, yes, no]) => {
                lanes::select(&mut out, self.spread(test), self.spread(yes), self.spread(no));
            }
            (_, Some(Vector::Choose), [index, options @ ..]) => {
                lanes::map(&mut out, [index.input()], |lane, [index]| {
                    let chosen = whole(index).and_then(|index| options.get(index as usize));
                    chosen.map_or(f64::NAN, |chosen| chosen.input().at(lane))
                });
            }
            (_, Some(Vector::Index), [Area(table), col, row]) => {
                let table = resolver(*table);
                lanes::map(&mut out, [col.input(), row.input()], |lane, [col, row]| {
                    pick(table(lane), whole(col), whole(row))
                });
            }
            (_, Some(vector @ (VerticalLookup | VerticalNear)), [key, Area(table), offset]) => {
                let (table, memo) = (resolver(*table), self.memo(place));
                lanes::map(&mut out, [key.input(), offset.input()], |lane, [key, offset]| {
                    let table = table(lane);
                    pick(table, whole(offset), memo.search(vector, book, table.column(0), key))
                });
            }
            (_, Some(vector @ (HorizontalLookup | HorizontalNear)), [key, Area(table), offset]) => {
                let (table, memo) = (resolver(*table), self.memo(place));
                lanes::map(&mut out, [key.input(), offset.input()], |lane, [key, offset]| {
                    let table = table(lane);
                    pick(table, memo.search(vector, book, table.row(0), key), whole(offset))
                });
            }
            (_, Some(vector @ (Vector::Sum | Vector::Min | Vector::Max)), args) => {
                self.total(Total(vector), args, place, &mut out);
            }
            _ => out.fill(f64::NAN),
        }
        out
    }

    fn memo(&mut self, place: usize) -> &mut Memo {
        self.memos.resize_with(self.memos.len().max(place + 1), Memo::default);
        &mut self.memos[place]
    }

    fn total(&mut self, total: Total, args: &[Operand], place: usize, out: &mut Vec<f64>) {
        let (book, range) = (self.book, self.range);
        out.fill(total.start());
        for (index, arg) in args.iter().enumerate() {
            let &Operand::Area(area) = arg else {
                self.accumulate(total, out, arg.input());
                continue;
            };
            if let Some(cells) =
                small_range(area).filter(|_| total.0 == Vector::Sum && self.len > 1)
            {
                for cell in cells {
                    let cell = self.load(cell);
                    self.accumulate(total, out, cell.input());
                    self.recycle(cell);
                }
                continue;
            }
            let memo = self.memo(place);
            for (lane, out) in out.iter_mut().enumerate() {
                let area = area.resolve(cell_of(range, lane));
                *out = if index == 0 {
                    memo.total(total, book, area)
                } else {
                    total.fold(book, area, *out)
                };
            }
        }
    }

    fn accumulate(&mut self, total: Total, totals: &mut Vec<f64>, numbers: Input) {
        if total.0 == Vector::Sum {
            let mut sums = self.buffer();
            lanes::binary(Add, &mut sums, Input::Each(totals), numbers);
            self.buffers.push(std::mem::replace(totals, sums));
        } else {
            (0..).zip(totals).for_each(|(lane, out)| *out = total.step(*out, numbers.at(lane)));
        }
    }
}

fn is_absolute(range: RangeRef) -> bool {
    [range.from, range.to].iter().all(|corner| corner.col.is_absolute() && corner.row.is_absolute())
}

/// The cells of a small range that moves with its formula, column by column.
fn small_range(RangeRef { from, to }: RangeRef) -> Option<impl Iterator<Item = Ref>> {
    let offsets = |from: Axis, to: Axis| match (from, to) {
        (Axis::Relative(from), Axis::Relative(to)) => Some(from.min(to)..from.max(to) + 1),
        _ => None,
    };
    let (cols, rows) = (offsets(from.col, to.col)?, offsets(from.row, to.row)?);
    let cell = move |col, row| Ref { col: Axis::Relative(col), row: Axis::Relative(row), ..from };
    (cols.len() as u64 * rows.len() as u64 <= SMALL_RANGE)
        .then(|| cols.flat_map(move |col| rows.clone().map(move |row| cell(col, row))))
}
