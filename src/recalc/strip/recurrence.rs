//! Chains and running balances, in which each cell builds on the one above it, or below.
//!
//! What does not depend on that neighbour is computed in strips. Only the operators between the
//! neighbour and the result run one cell at a time, in the formula's own order.

use super::{Scratch, lanes};
use crate::address::{Axis, Range, Ref};
use crate::formula::{BinaryOp, Op, UnaryOp};
use crate::recalc::plan::geometry::reach;
use crate::sheet::{Block, Book};

pub struct Recurrence<'a> {
    neighbour: Ref,
    upwards: bool,
    links: Vec<Link<'a>>,
}

/// An operator that takes the running value and one other operand.
struct Link<'a> {
    op: BinaryOp,
    other: &'a [Op],
    other_is_left: bool,
}

impl<'a> Recurrence<'a> {
    /// `None` unless the neighbour is all that the block reads of itself, and only operators use it.
    pub fn new(block: &'a Block, upwards: bool) -> Option<Self> {
        let row = Axis::Relative(if upwards { 1 } else { -1 });
        let neighbour = Ref { sheet: None, col: Axis::Relative(0), row };
        let ops = block.formula.ops();
        let place = ops.iter().position(|op| *op == Op::Cell(neighbour))?;
        let mut others = ops[..place].iter().chain(&ops[place + 1..]).filter_map(Op::reference);
        if others.any(|other| reach(other, block.range).intersection(block.range).is_some()) {
            return None;
        }
        // Where each operand on the stack starts. The running value is the one that spans `place`.
        let (mut starts, mut links) = (Vec::new(), Vec::new());
        for (end, op) in ops.iter().enumerate() {
            let first = starts.len() - op.arity();
            let start = starts.get(first).copied().unwrap_or(end);
            match (op, &starts[first..]) {
                _ if !(start..end).contains(&place) => {}
                (Op::Parens | Op::Unary(UnaryOp::Plus), _) => {}
                (&Op::Binary(op), &[_, right]) => {
                    let other_is_left = right <= place;
                    let other = if other_is_left { &ops[start..right] } else { &ops[right..end] };
                    links.push(Link { op, other, other_is_left });
                }
                _ => return None,
            }
            starts.truncate(first);
            starts.push(start);
        }
        Some(Self { neighbour, upwards, links })
    }

    /// Computes and stores a part of one column, and tells whether all of it is finite numbers.
    /// If not, the caller must compute it again.
    pub fn run(&self, book: &mut Book, strip: Range, scratch: &mut Scratch) -> bool {
        let len = strip.height() as usize;
        let mut others = vec![0.0; len * self.links.len()];
        for (link, out) in self.links.iter().zip(others.chunks_exact_mut(len)) {
            scratch.forget();
            scratch.evaluate(book, link.other, strip, out);
        }
        let first = if self.upwards { strip.end } else { strip.start };
        let mut running = book.storage().packed(self.neighbour.resolve(first));
        let results = book.results_mut(strip.start, len);
        for step in 0..len {
            let lane = if self.upwards { len - 1 - step } else { step };
            for (index, link) in self.links.iter().enumerate() {
                let other = others[index * len + lane];
                let (a, b) = if link.other_is_left { (other, running) } else { (running, other) };
                running = lanes::apply(link.op, a, b);
            }
            results[lane] = running + 0.0;
        }
        // Once a value is not finite, none after it is.
        running.is_finite()
    }
}
