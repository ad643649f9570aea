//! Statistics that leave text and blanks out, as Excel's do.

use crate::function::Body::General;
use crate::function::Param::{List, Number};
use crate::function::statistics::{self, Sample, Statistic};
use crate::function::{Call, Function, Gives, Operand, Outcome, Param};
use crate::value::{Fault, Value};

const LIST: &[Param] = &[List("list")];

pub const FUNCTIONS: &[Function] = &[
    Function::later("PUREAVG", LIST, General(|call| of_list(call, statistics::mean)))
        .excel("AVERAGE")
        .help("The mean of the numbers.")
        .example("@PUREAVG(B1..B9)", "20"),
    Function::later("PURECOUNT", LIST, General(|call| of_list(call, count)))
        .excel("COUNT")
        .help("How many of the values are numbers.")
        .example("@PURECOUNT(B1..B9,Z99)", "3"),
    Function::later("PUREMIN", LIST, General(|call| of_list(call, min)))
        .excel("MIN")
        .help("The least number, or 0 if there is none.")
        .example("@PUREMIN(B1..B9)", "10"),
    Function::later("PUREMAX", LIST, General(|call| of_list(call, max)))
        .excel("MAX")
        .help("The greatest number, or 0 if there is none.")
        .example("@PUREMAX(A1..A4,-5)", "-5"),
    Function::later("PUREVAR", LIST, General(|call| of_list(call, statistics::variance)))
        .excel("VARP")
        .help("The population variance of the numbers.")
        .example("@PUREVAR(B1..B3)", "25"),
    Function::later("PURESTD", LIST, General(|call| of_list(call, statistics::deviation)))
        .excel("STDEVP")
        .help("The population standard deviation of the numbers.")
        .example("@PURESTD(B1..B3)", "5"),
    Function::later("PUREVARS", LIST, General(|call| of_list(call, sample_variance)))
        .excel("VAR")
        .help("The sample variance of the numbers, which divides by n-1.")
        .example("@PUREVARS(B1..B4)", "100"),
    Function::later("PURESTDS", LIST, General(|call| of_list(call, sample_deviation)))
        .excel("STDEV")
        .help("The sample standard deviation of the numbers.")
        .example("@PURESTDS(B1..B4)", "10"),
    Function::later("MEDIAN", LIST, General(|call| of_list(call, median)))
        .help("The middle number, or the mean of the middle two.")
        .example("@MEDIAN(B1..B4,100)", "25"),
    Function::later("PRODUCT", LIST, General(|call| of_list(call, product)))
        .help("The product of the numbers, or 0 if there is none.")
        .example("@PRODUCT(B1..B4)", "6000"),
    Function::later("ALL", LIST, General(|call| of_list(call, |all| test(all, f64::min))))
        .gives(Gives::Truth)
        .excel("AND")
        .help("1 if none of the numbers is 0.")
        .example("@ALL(B1..B9)", "1"),
    Function::later("ANY", LIST, General(|call| of_list(call, |any| test(any, f64::max))))
        .gives(Gives::Truth)
        .excel("OR")
        .help("1 if one of the numbers is not 0.")
        .example("@ANY(A1..A4,0)", "0"),
    Function::later("PURENPV", &[Number("rate"), List("flows")], General(net_present_value))
        .excel("NPV")
        .help("As @NPV, but only a number takes up a period.")
        .example("@PURENPV(1,B1..B4)", "13.75"),
    Function::later("SUMPRODUCT", &[List("ranges")], General(sum_of_products))
        .help("The sum of the products of matching cells, in ranges of one shape.")
        .example("@SUMPRODUCT(B1..B4,B1..B4)", "1400"),
];

fn of_list(call: &Call, statistic: Statistic) -> Outcome {
    without_text(&|visitor| call.each_value(visitor), statistic)
}

/// The statistic of what is neither text nor blank.
pub fn without_text(sample: Sample, statistic: Statistic) -> Outcome {
    statistic(&|visitor| {
        sample(&mut |value| {
            if !matches!(value, Value::Text(_) | Value::Blank) {
                visitor(value);
            }
        });
    })
}

fn numbers(sample: Sample) -> Result<Vec<f64>, Fault> {
    let mut results = Vec::new();
    sample(&mut |value| results.push(value.to_number()));
    results.into_iter().collect()
}

pub fn count(sample: Sample) -> Outcome {
    let mut count = 0.0;
    sample(&mut |value| count += f64::from(value.as_number().is_some()));
    Ok(count.into())
}

fn reduce(sample: Sample, step: fn(f64, f64) -> f64) -> Outcome {
    Ok(numbers(sample)?.into_iter().reduce(step).unwrap_or(0.0).into())
}

pub fn min(sample: Sample) -> Outcome {
    reduce(sample, f64::min)
}

pub fn max(sample: Sample) -> Outcome {
    reduce(sample, f64::max)
}

fn product(sample: Sample) -> Outcome {
    reduce(sample, |a, b| a * b)
}

fn test(sample: Sample, step: fn(f64, f64) -> f64) -> Outcome {
    let truths = numbers(sample)?.into_iter().map(|number| f64::from(number != 0.0));
    Ok(truths.reduce(step).ok_or(Fault::Err)?.into())
}

fn sample_variance(sample: Sample) -> Outcome {
    let size = count(sample)?.to_number()?;
    Ok((statistics::variance(sample)?.to_number()? * size / (size - 1.0)).into())
}

fn sample_deviation(sample: Sample) -> Outcome {
    Ok(sample_variance(sample)?.to_number()?.sqrt().into())
}

fn median(sample: Sample) -> Outcome {
    let mut sorted = numbers(sample)?;
    sorted.sort_by(f64::total_cmp);
    let upper = sorted.get(sorted.len() / 2).ok_or(Fault::Err)?;
    Ok(upper.midpoint(sorted[(sorted.len() - 1) / 2]).into())
}

fn net_present_value(call: &Call) -> Outcome {
    let mut flows = Vec::new();
    for arg in &call.args[1..] {
        let first = flows.len();
        match arg {
            Operand::Range(range) => call.each_cell(*range, |at, value| flows.push((at, value))),
            single => flows.push((call.home, single.value(call.cells))),
        }
        // Excel reads a range row by row.
        flows[first..].sort_by_key(|(at, _)| *at);
    }
    flows.retain(|(_, flow)| !matches!(flow, Value::Text(_) | Value::Blank));
    let growth = 1.0 + call.number(0);
    let discount = |later: f64, (_, flow): &(_, Value)| Ok((later + flow.to_number()?) / growth);
    flows.iter().try_rfold(0.0, discount).map(Value::from)
}

fn sum_of_products(call: &Call) -> Outcome {
    let ranges: Vec<_> = (0..call.args.len()).map(|i| call.range(i)).collect::<Result<_, _>>()?;
    let first = ranges[0];
    if ranges.iter().any(|r| (r.width(), r.height()) != (first.width(), first.height())) {
        return Err(Fault::Err);
    }
    // An error spreads even where the first range is blank.
    statistics::sum(&|visitor| call.each_value(visitor))?;
    let mut total = 0.0;
    call.each_cell(first, |at, _| {
        let (col, row) = (at.col - first.start.col, at.row - first.start.row);
        let factors = ranges.iter().map(|range| call.cells.value(range.cell(col, row)));
        total += factors.map(|factor| factor.as_number().unwrap_or(0.0)).product::<f64>();
    });
    Ok(total.into())
}
