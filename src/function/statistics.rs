//! Sums, means and spreads of lists.

use super::Body::General;
use super::Param::List;
use super::{Call, Function, Outcome, Vector};
use crate::value::{Fault, Value};

pub const FUNCTIONS: &[Function] = &[
    Function::new("SUM", 80, &[List("list")], General(|call| of_list(call, sum)))
        .vector(Vector::Sum)
        .help("The sum.")
        .example("@SUM(B2..B4,100)", "160"),
    Function::new("AVG", 81, &[List("list")], General(|call| of_list(call, mean)))
        .excel("AVERAGEA")
        .help("The mean. A label counts as 0; the blanks of a range are left out.")
        .example("@AVG(B1..B9)", "15"),
    Function::new("COUNT", 82, &[List("list")], General(|call| of_list(call, count)))
        .excel("COUNTA")
        .help("How many cells are not blank. A cell that is named alone always counts.")
        .example("@COUNT(B1..B9,Z99)", "5"),
    Function::new("MIN", 83, &[List("list")], General(|call| of_list(call, min)))
        .vector(Vector::Min)
        .excel("MINA")
        .excel_guard("COUNTA(list)=0")
        .help("The least value. A label counts as 0.")
        .example("@MIN(B2..B9)", "10"),
    Function::new("MAX", 84, &[List("list")], General(|call| of_list(call, max)))
        .vector(Vector::Max)
        .excel("MAXA")
        .excel_guard("COUNTA(list)=0")
        .help("The greatest value. A label counts as 0.")
        .example("@MAX(B2..B9)", "30"),
    Function::new("VAR", 87, &[List("list")], General(|call| of_list(call, variance)))
        .excel("VARPA")
        .help("The population variance, which divides by n.")
        .example("@VAR(2,4,4,4,5,5,7,9)", "4"),
    Function::new("STD", 88, &[List("list")], General(|call| of_list(call, deviation)))
        .excel("STDEVPA")
        .help("The population standard deviation.")
        .example("@STD(2,4,4,4,5,5,7,9)", "2"),
];

/// Values that can be walked more than once, without being gathered.
pub type Sample<'a> = &'a dyn Fn(&mut dyn FnMut(Value));
pub type Statistic = fn(Sample) -> Outcome;

fn of_list(call: &Call, statistic: Statistic) -> Outcome {
    statistic(&|visitor| call.each_value(visitor))
}

/// Folds the sample's numbers, and counts them.
fn fold(sample: Sample, start: f64, step: impl Fn(f64, f64) -> f64) -> Result<(f64, f64), Fault> {
    let (mut result, mut count, mut worst) = (start, 0.0, None);
    sample(&mut |value| match value.to_number() {
        Ok(number) => (result, count) = (step(result, number), count + 1.0),
        Err(fault) => worst = worst.max(Some(fault)),
    });
    worst.map_or(Ok((result, count)), Err)
}

pub fn sum(sample: Sample) -> Outcome {
    Ok(fold(sample, 0.0, |total, x| total + x)?.0.into())
}

pub fn count(sample: Sample) -> Outcome {
    let mut count = 0.0;
    sample(&mut |_| count += 1.0);
    Ok(count.into())
}

pub fn mean(sample: Sample) -> Outcome {
    let (total, count) = fold(sample, 0.0, |total, x| total + x)?;
    Ok((total / count).into())
}

pub fn min(sample: Sample) -> Outcome {
    Ok(fold(sample, f64::INFINITY, f64::min)?.0.into())
}

pub fn max(sample: Sample) -> Outcome {
    Ok(fold(sample, f64::NEG_INFINITY, f64::max)?.0.into())
}

pub fn variance(sample: Sample) -> Outcome {
    let mean = mean(sample)?.to_number()?;
    let (squares, count) = fold(sample, 0.0, |total, x| total + (x - mean) * (x - mean))?;
    Ok((squares / count).into())
}

pub fn deviation(sample: Sample) -> Outcome {
    Ok(variance(sample)?.to_number()?.sqrt().into())
}
