//! /Data Matrix and /Data Regression.

use super::{beside, set};
use crate::address::{Address, Range};
use crate::error::{Error, ErrorKind, Result};
use crate::machine::dialog::Step;
use crate::machine::menu::Action::{Open, Run, RunAndLeave};
use crate::machine::menu::{Item, QUIT, item};
use crate::machine::{Machine, failure};
use crate::sheet::Content;
use crate::sheet::Role::{self, RegressionOutput, RegressionX, RegressionY};
use crate::value::Value;

/// The most cells of a matrix or a data table: 1000 by 1000. 1-2-3's matrices stop at 90 by 90.
const MAX_MATRIX: u64 = 1_000_000;

pub const MENU: &[Item] = &[
    item("Invert", "Invert a square matrix", Run(invert)),
    item("Multiply", "Multiply two matrices", Run(multiply)),
];

#[rustfmt::skip]
pub const REGRESSION: &[Item] = &[
    item("X-Range", "A column for each independent variable", Run(|m| m.remember("Enter X range:", RegressionX))),
    item("Y-Range", "The dependent variable's column", Run(|m| m.remember("Enter Y range:", RegressionY))),
    item("Output-Range", "Where the report goes", Run(|m| m.remember("Enter output range:", RegressionOutput))),
    item("Intercept", "Whether the fit has a constant", Open(&[
        item("Compute", "Fit the constant", Run(|m| set(&mut m.memory.zero_intercept, false))),
        item("Zero", "Go through the origin", Run(|m| set(&mut m.memory.zero_intercept, true))),
    ])),
    item("Reset", "Forget the ranges and the intercept", Run(reset)),
    item("Go", "Fit, and write the report", RunAndLeave(regress)),
    QUIT,
];

/// A list of columns.
type Matrix = Vec<Vec<f64>>;

pub fn check_size(cells: u64) -> Result<()> {
    let message = || format!("a block of {cells} cells is past the limit of {MAX_MATRIX}");
    if cells > MAX_MATRIX { Err(Error::new(ErrorKind::Limit, message())) } else { Ok(()) }
}

fn read(machine: &Machine, range: Range) -> Result<Matrix> {
    check_size(range.area())?;
    let number = |at| {
        machine.book().value(at).to_number().map_err(|_| failure(format!("{at} is not a number")))
    };
    (0..range.width()).map(|col| range.column(col).cells().map(number).collect()).collect()
}

fn store(machine: &mut Machine, corner: Address, matrix: Matrix) -> Step {
    let mut cells = Vec::new();
    for (col, numbers) in matrix.into_iter().enumerate() {
        for (row, number) in numbers.into_iter().enumerate() {
            cells.push((beside(corner, col, row)?, Content::Constant(number.into())));
        }
    }
    machine.write(cells)
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The matrix times a column.
fn apply(matrix: &Matrix, column: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; matrix[0].len()];
    for (terms, factor) in matrix.iter().zip(column) {
        sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term * factor);
    }
    sums
}

/// Gauss-Jordan elimination with partial pivoting.
fn inverse(mut matrix: Matrix) -> Result<Matrix> {
    let size = matrix.len();
    // A pivot is as good as zero when rounding alone could have left it.
    let noise: Vec<f64> = (0..size)
        .map(|i| matrix.iter().map(|line| line[i].abs()).fold(0.0, f64::max) * 1e-14)
        .collect();
    for (index, line) in matrix.iter_mut().enumerate() {
        line.extend((0..size).map(|other| f64::from(other == index)));
    }
    for (index, noise) in noise.into_iter().enumerate() {
        let best = (index..size)
            .max_by(|&a, &b| matrix[a][index].abs().total_cmp(&matrix[b][index].abs()));
        matrix.swap(index, best.unwrap_or(index));
        let pivot = matrix[index][index];
        if pivot.abs() <= noise {
            return Err(failure("the matrix has no inverse"));
        }
        let unit: Vec<f64> = matrix[index].iter().map(|number| number / pivot).collect();
        for line in &mut matrix {
            let factor = line[index];
            line.iter_mut().zip(&unit).for_each(|(number, unit)| *number -= factor * unit);
        }
        matrix[index] = unit;
    }
    Ok(matrix.into_iter().map(|mut line| line.split_off(size)).collect())
}

fn invert(machine: &mut Machine) -> Step {
    let from = machine.ask_role("Enter range to invert:", Role::InvertFrom)?;
    let to = machine.ask_role("Enter output range:", Role::InvertTo)?;
    if from.width() != from.height() {
        return Err(failure(format!("{from} is not square")).into());
    }
    store(machine, to.start, inverse(read(machine, from)?)?)
}

fn multiply(machine: &mut Machine) -> Step {
    let first = machine.ask_role("Enter first range to multiply:", Role::MultiplyFirst)?;
    let second = machine.ask_role("Enter second range to multiply:", Role::MultiplySecond)?;
    let to = machine.ask_role("Enter output range:", Role::MultiplyTo)?;
    if first.width() != second.height() {
        return Err(failure(format!("{first} needs as many columns as {second} has rows")).into());
    }
    check_size(u64::from(first.height()) * u64::from(second.width()))?;
    let (first, second) = (read(machine, first)?, read(machine, second)?);
    store(machine, to.start, second.iter().map(|column| apply(&first, column)).collect())
}

fn reset(machine: &mut Machine) -> Step {
    machine.memory.zero_intercept = false;
    machine.forget(&[RegressionX, RegressionY, RegressionOutput])
}

fn regress(machine: &mut Machine) -> Step {
    let mut xs = read(machine, machine.require(RegressionX, "X range")?)?;
    let mut y = read(machine, machine.require(RegressionY, "Y range")?.column(0))?.remove(0);
    let corner = machine.require(RegressionOutput, "output range")?.start;
    let (count, has_constant) = (y.len() as f64, !machine.memory.zero_intercept);
    let freedom = count - xs.len() as f64 - f64::from(has_constant);
    if xs[0].len() != y.len() || freedom < 0.0 {
        return Err(
            failure("X and Y need the same number of rows, and more rows than variables").into()
        );
    }
    // Sums about the means lose far less to rounding, and leave the constant out of the system.
    let centre = |column: &mut Vec<f64>| {
        let mean = if has_constant { column.iter().sum::<f64>() / count } else { 0.0 };
        column.iter_mut().for_each(|number| *number -= mean);
        mean
    };
    let (x_means, y_mean): (Vec<f64>, f64) = (xs.iter_mut().map(centre).collect(), centre(&mut y));
    let against = |column: &Vec<f64>| xs.iter().map(|x| dot(x, column)).collect::<Vec<_>>();
    let inverse = inverse(xs.iter().map(against).collect())?;
    let slopes = apply(&inverse, &against(&y));
    let unexplained: f64 =
        apply(&xs, &slopes).iter().zip(&y).map(|(fit, y)| (y - fit).powi(2)).sum();
    let variance = unexplained / freedom;
    let y_rest = y.iter().sum::<f64>() / count;
    let total: f64 = y.iter().map(|y| (y - y_rest).powi(2)).sum();

    let summary = [
        ("Constant", y_mean - dot(&slopes, &x_means)),
        ("Std Err of Y Est", variance.sqrt()),
        ("R Squared", 1.0 - unexplained / total),
        ("No. of Observations", count),
        ("Degrees of Freedom", freedom),
    ];
    let mut report: Vec<(usize, usize, Value)> = vec![
        (1, 0, "Regression Output:".into()),
        (0, 7, "X Coefficient(s)".into()),
        (0, 8, "Std Err of Coef.".into()),
    ];
    for (row, (label, number)) in (1..).zip(summary) {
        report.extend([(0, row, label.into()), (3, row, number.into())]);
    }
    for (index, slope) in slopes.into_iter().enumerate() {
        let error = (variance * inverse[index][index]).sqrt();
        report.extend([(2 + index, 7, slope.into()), (2 + index, 8, error.into())]);
    }
    let cells = report
        .into_iter()
        .map(|(col, row, value)| Ok((beside(corner, col, row)?, Content::Constant(value))));
    machine.write(cells.collect::<Step<_>>()?)
}
