//! The loops over a strip's cells, compiled once for each width of vector unit.
//!
//! A lane that is not finite stands for "ask the plain evaluator". Sums and products pass that on
//! by themselves; every other operation adds [`taint`] so that it is not swallowed.

use std::hint::select_unpredictable;

use multiversion::multiversion;

use crate::formula::BinaryOp;

/// An operand: one number for all the cells, or one for each.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    Same(f64),
    Each(&'a [f64]),
}

impl Input<'_> {
    #[inline(always)]
    pub fn at(self, lane: usize) -> f64 {
        match self {
            Self::Same(number) => number,
            Self::Each(numbers) => numbers[lane],
        }
    }
}

/// Zero for a finite number, and NaN otherwise.
#[inline(always)]
pub fn taint(number: f64) -> f64 {
    number * 0.0
}

/// Plain loops, since a closure would not be compiled for the caller's vector unit.
#[inline(always)]
fn zip(op: BinaryOp, out: &mut [f64], a: Input, b: Input) {
    match (a, b) {
        (Input::Same(a), Input::Same(b)) => out.fill(apply(op, a, b)),
        (Input::Same(a), Input::Each(b)) => {
            for (out, &b) in out.iter_mut().zip(b) {
                *out = apply(op, a, b);
            }
        }
        (Input::Each(a), Input::Same(b)) => {
            for (out, &a) in out.iter_mut().zip(a) {
                *out = apply(op, a, b);
            }
        }
        (Input::Each(a), Input::Each(b)) => {
            for ((out, &a), &b) in out.iter_mut().zip(a).zip(b) {
                *out = apply(op, a, b);
            }
        }
    }
}

/// The operator on lanes that may not be finite.
#[inline(always)]
pub fn apply(op: BinaryOp, a: f64, b: f64) -> f64 {
    match op {
        BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply => op.apply(a, b),
        _ => op.apply(a, b) + taint(a - b),
    }
}

#[multiversion(targets("x86_64+avx2"))]
pub fn binary(op: BinaryOp, out: &mut [f64], a: Input, b: Input) {
    // Naming the operator in each arm gives each its own loop, with no branch inside.
    macro_rules! loops {
        ($($name:ident)*) => {
            match op {
                $(BinaryOp::$name => zip(BinaryOp::$name, out, a, b),)*
            }
        };
    }
    loops!(
        Add Subtract Multiply Divide Power Equal NotEqual Less LessOrEqual Greater GreaterOrEqual
        And Or Join
    );
}

/// Three additions, from left to right, in one trip through memory.
#[multiversion(targets("x86_64+avx2"))]
pub fn add_four(out: &mut [f64], a: &[f64], b: &[f64], c: &[f64], d: &[f64]) {
    for ((((out, a), b), c), d) in out.iter_mut().zip(a).zip(b).zip(c).zip(d) {
        *out = a + b + c + d;
    }
}

#[multiversion(targets("x86_64+avx2"))]
pub fn select(out: &mut [f64], test: &[f64], yes: &[f64], no: &[f64]) {
    for (((out, &test), &yes), &no) in out.iter_mut().zip(test).zip(yes).zip(no) {
        // An `if` would be compiled to a branch for each lane.
        *out = select_unpredictable(test != 0.0, yes, no) + taint(test);
    }
}

/// Copies the results as cells store them, without -0. Tells whether all are finite.
#[multiversion(targets("x86_64+avx2"))]
pub fn finish(out: &mut [f64], results: &[f64]) -> bool {
    let mut tainted = 0;
    for (out, &result) in out.iter_mut().zip(results) {
        *out = result + 0.0;
        tainted |= taint(result).to_bits();
    }
    tainted << 1 == 0
}

/// Calls a function of finite numbers for each cell.
pub fn map<const N: usize>(
    out: &mut [f64],
    args: [Input; N],
    mut body: impl FnMut(usize, [f64; N]) -> f64,
) {
    for (lane, out) in out.iter_mut().enumerate() {
        let args: [f64; N] = std::array::from_fn(|index| args[index].at(lane) + 0.0);
        *out = if args.iter().all(|arg| arg.is_finite()) { body(lane, args) } else { f64::NAN };
    }
}
