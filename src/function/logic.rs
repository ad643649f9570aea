//! Conditions, truth values and tests of a value's type.

use super::Body::{Constant, General};
use super::Param::{Any, Number};
use super::{Call, Function, Gives, Outcome, Vector};
use crate::value::Value;

pub const FUNCTIONS: &[Function] = &[
    Function::new("IF", 59, &[Number("test"), Any("yes"), Any("no")], General(branch))
        .vector(Vector::If)
        .gives(Gives::Argument)
        .help("`yes` if the test is not 0, else `no`. An error in the other branch does no harm.")
        .example("@IF(B2>5,\"many\",1/0)", "many"),
    Function::new("TRUE", 52, &[], Constant(1.0))
        .excel("1")
        .help("The number 1.")
        .example("@TRUE", "1"),
    Function::new("FALSE", 51, &[], Constant(0.0))
        .excel("0")
        .help("The number 0.")
        .example("@FALSE", "0"),
    Function::new("ERR", 32, &[], Constant(f64::NAN))
        .excel("#VALUE!")
        .help("The value ERR, which spreads to every formula that uses it.")
        .example("@ERR+1", "ERR"),
    Function::new("NA", 31, &[], General(|_| Ok(Value::Na)))
        .help("The value NA, \"not available\", which spreads as ERR does.")
        .example("@NA+1", "NA"),
    Function::new("ISERR", 50, &[Any("x")], General(|c| Ok((c.value(0) == Value::Err).into())))
        .gives(Gives::Truth)
        .help("1 if x is ERR.")
        .example("@ISERR(1/0)", "1"),
    Function::new("ISNA", 49, &[Any("x")], General(|c| Ok((c.value(0) == Value::Na).into())))
        .gives(Gives::Truth)
        .help("1 if x is NA.")
        .example("@ISNA(1/0)", "0"),
    Function::new("ISNUMBER", 68, &[Any("x")], General(|c| Ok((!is_text(c)).into())))
        .gives(Gives::Truth)
        .excel("ISNONTEXT")
        .help("1 if x is anything but text: a number, a blank, ERR or NA.")
        .example("@ISNUMBER(Z99)", "1"),
    Function::new("ISSTRING", 69, &[Any("x")], General(|c| Ok(is_text(c).into())))
        .gives(Gives::Truth)
        .excel("ISTEXT")
        .help("1 if x is text.")
        .example("@ISSTRING(A2)", "1"),
];

fn branch(call: &Call) -> Outcome {
    Ok(call.value(if call.number(0) != 0.0 { 1 } else { 2 }))
}

fn is_text(call: &Call) -> bool {
    call.value(0).as_text().is_some()
}
