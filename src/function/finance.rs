//! Annuities, cash flows and depreciation.

use super::Body::{General, Ternary};
use super::Param::{Area, Number};
use super::{Call, Function, Outcome, Param};
use crate::address::Range;
use crate::value::Fault;

const ANNUITY: &[Param] = &[Number("payment"), Number("rate"), Number("periods")];
const ASSET: &[Param] = &[Number("cost"), Number("salvage"), Number("life"), Number("period")];

pub const FUNCTIONS: &[Function] = &[
    Function::new(
        "PMT",
        56,
        &[Number("loan"), Number("rate"), Number("periods")],
        Ternary(payment),
    )
    .excel("PMT(rate,periods,-loan)")
    .excel_guard("rate<=-1")
    .help("The payment, at the end of each period, that pays off a loan.")
    .example("@PMT(2100,0.1,2)", "1210"),
    Function::new("PV", 57, ANNUITY, Ternary(|pay, rate, n| pay * annuity_factor(rate, n)))
        .excel("PV(rate,periods,-payment)")
        .help("The present value of equal payments.")
        .example("@PV(1210,0.1,2)", "2100"),
    Function::new("FV", 58, ANNUITY, Ternary(future_value))
        .excel("FV(rate,periods,-payment)")
        .help("The future value of equal payments.")
        .example("@FV(100,0.1,3)", "331"),
    Function::new("TERM", 117, &[Number("payment"), Number("rate"), Number("goal")], Ternary(term))
        .excel("NPER(rate,-payment,0,goal)")
        .help("The periods until equal payments grow to a goal.")
        .example("@TERM(100,0.1,331)", "3"),
    Function::new(
        "CTERM",
        118,
        &[Number("rate"), Number("future"), Number("present")],
        Ternary(|rate, future, present| (future / present).ln() / (1.0 + rate).ln()),
    )
    .excel("LN(future/present)/LN(1+rate)")
    .help("The periods until one sum grows to another.")
    .example("@CTERM(0.1,121,100)", "2"),
    Function::new(
        "RATE",
        116,
        &[Number("future"), Number("present"), Number("periods")],
        Ternary(rate),
    )
    .excel("(future/present)^(1/periods)-1")
    .help("The rate at which one sum grows to another.")
    .example("@RATE(121,100,2)", "0.1"),
    Function::new("NPV", 86, &[Number("rate"), Area("flows")], General(net_present_value))
        .excel("NPV(rate,flows)")
        .help("The present value of cash flows, the first of them one period away.")
        .example("@NPV(1,B2..B4)", "13.75"),
    Function::new("IRR", 89, &[Number("guess"), Area("flows")], General(internal_rate))
        .excel("IRR(flows,guess)")
        .help("The rate at which the flows are worth 0. ERR if 30 tries do not find it.")
        .example("@IRR(0.5,C2..C4)", "0.1"),
    Function::new(
        "SLN",
        119,
        &[Number("cost"), Number("salvage"), Number("life")],
        Ternary(|cost, salvage, life| (cost - salvage) / life),
    )
    .help("Straight-line depreciation for one period.")
    .example("@SLN(1000,100,9)", "100"),
    Function::new("SYD", 120, ASSET, General(sum_of_years))
        .help("Sum-of-the-years'-digits depreciation for a period.")
        .example("@SYD(1100,100,4,1)", "400"),
    Function::new("DDB", 121, ASSET, General(double_declining))
        .help("Double-declining-balance depreciation for a period.")
        .example("@DDB(1000,100,5,2)", "240"),
];

/// What 1 a period is worth now.
fn annuity_factor(rate: f64, periods: f64) -> f64 {
    if rate == 0.0 { periods } else { (1.0 - (1.0 + rate).powf(-periods)) / rate }
}

fn payment(loan: f64, rate: f64, periods: f64) -> f64 {
    if rate <= -1.0 { f64::NAN } else { loan / annuity_factor(rate, periods) }
}

fn future_value(payment: f64, rate: f64, periods: f64) -> f64 {
    payment * if rate == 0.0 { periods } else { ((1.0 + rate).powf(periods) - 1.0) / rate }
}

fn term(payment: f64, rate: f64, goal: f64) -> f64 {
    if rate == 0.0 {
        goal / payment
    } else {
        (1.0 + goal * rate / payment).ln() / (1.0 + rate).ln()
    }
}

fn rate(future: f64, present: f64, periods: f64) -> f64 {
    if periods == 0.0 || present == 0.0 {
        return f64::NAN;
    }
    (future / present).powf(1.0 / periods) - 1.0
}

/// Each flow with its period, counted from 0. A blank takes up a period too.
fn flows(call: &Call, range: Range) -> Result<Vec<(f64, f64)>, Fault> {
    let (mut flows, mut worst) = (Vec::new(), None);
    call.each_cell(range, |at, value| {
        let before = f64::from(at.col - range.start.col) * f64::from(range.height());
        match value.to_number() {
            Ok(amount) => flows.push((before + f64::from(at.row - range.start.row), amount)),
            Err(fault) => worst = worst.max(Some(fault)),
        }
    });
    worst.map_or(Ok(flows), Err)
}

fn net_present_value(call: &Call) -> Outcome {
    let growth = 1.0 + call.number(0);
    let discount = |(period, amount): (f64, f64)| amount / growth.powf(period + 1.0);
    Ok(flows(call, call.range(1)?)?.into_iter().map(discount).sum::<f64>().into())
}

/// Newton's method, with 1-2-3's number of tries and tolerance.
fn internal_rate(call: &Call) -> Outcome {
    let flows = flows(call, call.range(1)?)?;
    let mut growth = 1.0 + call.number(0);
    for _ in 0..30 {
        let (mut worth, mut slope) = (0.0, 0.0);
        for &(period, amount) in &flows {
            let discounted = amount / growth.powf(period);
            worth += discounted;
            slope -= period * discounted / growth;
        }
        let step = worth / slope;
        if step.abs() < 1e-7 {
            return Ok((growth - step - 1.0).into());
        }
        // A step past -100% would leave the curve, so go half the way there.
        growth = if step < growth { growth - step } else { growth / 2.0 };
    }
    Err(Fault::Err)
}

fn asset(call: &Call) -> Result<[f64; 4], Fault> {
    let asset @ [_, _, life, period] = [0, 1, 2, 3].map(|index| call.number(index));
    if life > 0.0 && period >= 1.0 { Ok(asset) } else { Err(Fault::Err) }
}

fn sum_of_years(call: &Call) -> Outcome {
    let [cost, salvage, life, period] = asset(call)?;
    Ok(((cost - salvage) * (life - period + 1.0) / (life * (life + 1.0) / 2.0)).into())
}

fn double_declining(call: &Call) -> Outcome {
    let [cost, salvage, life, period] = asset(call)?;
    let rate = (2.0 / life).min(1.0);
    let book_value = cost * (1.0 - rate).powf(period - 1.0);
    Ok((book_value * rate).min(book_value - salvage).max(0.0).into())
}
