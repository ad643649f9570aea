//! Excel's conversions between types, and its arithmetic where that differs from 1-2-3's.

use std::cmp::Ordering;

use super::matching::compare_alike;
use crate::function::Body::{Binary, General, Ternary, Unary};
use crate::function::Param::{Any, Number, Text};
use crate::function::{Call, Function, Gives, Outcome, Param};
use crate::value::date::{self, Date};
use crate::value::{Fault, MAX_TEXT, Value, number};

const ROUNDING: &[Param] = &[Number("x"), Number("places")];
const LOAN: &[Param] = &[
    Number("periods"),
    Number("payment"),
    Number("present"),
    Number("future"),
    Number("due"),
    Number("guess"),
];

pub const FUNCTIONS: &[Function] = &[
    Function::later("IFERROR", &[Any("x"), Any("otherwise")], General(if_error))
        .gives(Gives::Argument)
        .help("x, unless it is ERR or NA.")
        .example("@IFERROR(1/0,\"none\")", "none"),
    Function::later("TONUMBER", &[Any("x")], General(to_number))
        .excel("x+0")
        .help("x as Excel's arithmetic sees it: text must spell a number, a date or a time.")
        .example("@TONUMBER(\"2000-01-01\")", "36526"),
    Function::later("TOTEXT", &[Any("x")], General(to_text))
        .gives(Gives::Text)
        .excel("x&\"\"")
        .help("x as Excel's `&` sees it: a number has up to 15 digits, and a blank is empty.")
        .example("@TOTEXT(B2)&@TOTEXT(Z99)&\"!\"", "10!"),
    Function::later("COMPARE", &[Any("a"), Any("b")], General(compare))
        .excel("(a>b)-(a<b)")
        .help("-1, 0 or 1 by Excel's order: text lies above numbers; a blank equals 0 and \"\".")
        .example("@COMPARE(A2,1000)", "1"),
    Function::later("FLOOR", &[Number("x")], Unary(f64::floor))
        .excel("INT")
        .help("The greatest whole number that is not above x.")
        .example("@FLOOR(-7.1)", "-8"),
    Function::later("MODULO", &[Number("x"), Number("y")], Binary(modulo))
        .excel("MOD")
        .help("The remainder of x/y, with the sign of y.")
        .example("@MODULO(-7,3)", "2"),
    Function::later("ROUNDUP", ROUNDING, Binary(|x, places| round(x, places, f64::ceil)))
        .help("x rounded away from zero.")
        .example("@ROUNDUP(-1.21,1)", "-1.3"),
    Function::later("ROUNDDOWN", ROUNDING, Binary(|x, places| round(x, places, f64::floor)))
        .help("x rounded toward zero.")
        .example("@ROUNDDOWN(4.35,2)", "4.35"),
    Function::later("MAKEDATE", &[Number("year"), Number("month"), Number("day")], Ternary(day))
        .excel("DATE")
        .help("As @DATE, with a year such as 1985. Spare days and months carry over.")
        .example("@MAKEDATE(1999,14,0)", "36556"),
    Function::later("IRATE", LOAN, General(interest_rate))
        .excel("RATE")
        .help("The rate of an annuity. Money paid out is negative; `due` is 1 if paid in advance.")
        .example("@IRATE(2,-1210,2100,0,0,0.2)", "0.1"),
    Function::later("SUBSTITUTE", &[Text("text"), Text("old"), Text("new")], General(substitute))
        .gives(Gives::Text)
        .help("The text with each `old` replaced.")
        .example("@SUBSTITUTE(\"1-2-3\",\"-\",\"+\")", "1+2+3"),
    Function::later("ROW", &[], General(|call| Ok(f64::from(call.home.row + 1).into())))
        .help("The number of the formula's own row.")
        .example("@ROW>0", "1"),
    Function::later("COLUMN", &[], General(|call| Ok(f64::from(call.home.col + 1).into())))
        .help("The number of the formula's own column, 1 for A.")
        .example("@COLUMN>0", "1"),
];

fn if_error(call: &Call) -> Outcome {
    Ok(call.value(call.value(0).fault().map_or(0, |_| 1)))
}

/// The number, date or time that Excel would read in `text`.
pub fn read_number(text: &str) -> Option<f64> {
    let day = || {
        let day = Date::parse(text, 0).filter(|_| text.matches(['/', '-']).count() == 2)?;
        let is_short = text.trim().rsplit(['/', '-']).next()?.len() <= 2;
        Date { year: day.year + if is_short && day.year < 30 { 100 } else { 0 }, ..day }.serial()
    };
    let moment = || date::parse_iso(text).or_else(day).or_else(|| date::parse_time(text));
    // `1,5` is no number where the point is the decimal mark.
    let is_grouped = text
        .split(',')
        .skip(1)
        .all(|group| group.bytes().take_while(u8::is_ascii_digit).count() == 3);
    number::parse_formatted(text).filter(|_| is_grouped).or_else(moment)
}

fn to_number(call: &Call) -> Outcome {
    match call.value(0) {
        Value::Text(text) => Ok(read_number(&text).ok_or(Fault::Err)?.into()),
        other => Ok(other.to_number()?.into()),
    }
}

/// `x` without the digits past the 15th, which Excel neither shows nor minds.
fn significant(x: f64) -> f64 {
    format!("{x:.14e}").parse().unwrap_or(x)
}

fn to_text(call: &Call) -> Outcome {
    Ok(match call.value(0) {
        Value::Number(number) => number::shortest(significant(number)).into(),
        Value::Blank => "".into(),
        other => other,
    })
}

fn compare(call: &Call) -> Outcome {
    let [a, b] = [(0, 1), (1, 0)].map(|(own, other)| match (call.value(own), call.value(other)) {
        (Value::Blank, Value::Text(_)) => "".into(),
        (Value::Blank, _) => 0.0.into(),
        (value, _) => value,
    });
    a.to_number().and(b.to_number())?;
    let by_type = if a.as_text().is_some() { Ordering::Greater } else { Ordering::Less };
    Ok(f64::from(compare_alike(&a, &b).unwrap_or(by_type) as i8).into())
}

fn modulo(x: f64, y: f64) -> f64 {
    let remainder = x % y;
    if remainder != 0.0 && (remainder < 0.0) != (y < 0.0) { remainder + y } else { remainder }
}

fn round(x: f64, places: f64, direction: fn(f64) -> f64) -> f64 {
    let scale = 10_f64.powi(places.clamp(-300.0, 300.0) as i32);
    let scaled = x.abs() * scale;
    if scaled >= 1e15 { x } else { significant(direction(significant(scaled)) / scale).copysign(x) }
}

fn day(year: f64, month: f64, day: f64) -> f64 {
    let year = if year < 1900.0 { year } else { year - 1900.0 };
    let months = year.trunc() * 12.0 + month.trunc() - 1.0;
    let first = Date { year: months as u32 / 12, month: months as u32 % 12 + 1, day: 1 };
    first.serial().filter(|_| months >= 0.0).map_or(f64::NAN, |first| first + day.trunc() - 1.0)
}

/// The secant method.
fn interest_rate(call: &Call) -> Outcome {
    let [periods, payment, present, future, due, guess] =
        [0, 1, 2, 3, 4, 5].map(|index| call.number(index));
    let worth = |rate: f64| {
        let discount = (1.0 + rate).powf(-periods);
        let annuity = if rate == 0.0 { periods } else { (1.0 - discount) / rate };
        present + payment * (1.0 + rate * f64::from(due != 0.0)) * annuity + future * discount
    };
    let (mut earlier, mut rate) = (if guess == 0.0 { 0.01 } else { 0.0 }, guess);
    for _ in 0..100 {
        let step = worth(rate) * (rate - earlier) / (worth(rate) - worth(earlier));
        if step.abs() < 1e-12 {
            return Ok((rate - step).into());
        }
        (earlier, rate) = (rate, (rate - step).max((rate - 1.0) / 2.0));
    }
    Err(Fault::Err)
}

fn substitute(call: &Call) -> Outcome {
    let (text, old, new) = (call.text(0)?, call.text(1)?, call.text(2)?);
    if old.is_empty() {
        return Ok(Value::Text(text));
    }
    if text.matches(&*old).count() * new.chars().count() > MAX_TEXT {
        return Err(Fault::Err);
    }
    Ok(text.replace(&*old, &new).into())
}
