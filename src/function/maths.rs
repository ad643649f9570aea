//! Arithmetic and trigonometry.

use std::f64::consts::PI;

use super::Body::{Binary, Constant, General, Unary};
use super::Param::Number;
use super::{Call, Function, Outcome};

pub const FUNCTIONS: &[Function] = &[
    Function::new("ABS", 33, &[Number("x")], Unary(f64::abs))
        .help("The absolute value of x.")
        .example("@ABS(-2.5)", "2.5"),
    Function::new("INT", 34, &[Number("x")], Unary(f64::trunc))
        .excel("TRUNC")
        .help("x without its fraction, cut toward zero.")
        .example("@INT(-7.9)", "-7"),
    Function::new("MOD", 47, &[Number("x"), Number("y")], Binary(|x, y| x % y))
        .excel("x-y*TRUNC(x/y)")
        .help("The remainder of x/y, with the sign of x.")
        .example("@MOD(-7,3)", "-1"),
    Function::new("ROUND", 63, &[Number("x"), Number("places")], Binary(round))
        .help(
            "x rounded, halves away from zero. Negative places round to tens, hundreds and so on.",
        )
        .example("@ROUND(1250,-2)", "1300"),
    Function::new("SQRT", 35, &[Number("x")], Unary(f64::sqrt))
        .help("The square root of x.")
        .example("@SQRT(6.25)", "2.5"),
    Function::new("EXP", 46, &[Number("x")], Unary(f64::exp))
        .help("e to the power x.")
        .example("@EXP(1)", "2.718281828"),
    Function::new("LN", 37, &[Number("x")], Unary(f64::ln))
        .help("The natural logarithm of x.")
        .example("@LN(10)", "2.302585093"),
    Function::new("LOG", 36, &[Number("x")], Unary(f64::log10))
        .excel("LOG10")
        .help("The logarithm of x to base 10.")
        .example("@LOG(1000)", "3"),
    Function::new("PI", 38, &[], Constant(PI)).help("The number π.").example("@PI", "3.141592654"),
    Function::new("SIN", 39, &[Number("radians")], Unary(f64::sin))
        .help("The sine of an angle.")
        .example("@SIN(@PI/6)", "0.5"),
    Function::new("COS", 40, &[Number("radians")], Unary(f64::cos))
        .help("The cosine of an angle.")
        .example("@COS(@PI/3)", "0.5"),
    Function::new("TAN", 41, &[Number("radians")], Unary(f64::tan))
        .help("The tangent of an angle.")
        .example("@TAN(@PI/4)", "1"),
    Function::new("ASIN", 44, &[Number("x")], Unary(f64::asin))
        .help("The angle whose sine is x.")
        .example("@ASIN(0.5)*180/@PI", "30"),
    Function::new("ACOS", 45, &[Number("x")], Unary(f64::acos))
        .help("The angle whose cosine is x.")
        .example("@ACOS(0.5)*180/@PI", "60"),
    Function::new("ATAN", 43, &[Number("x")], Unary(f64::atan))
        .help("The angle whose tangent is x.")
        .example("@ATAN(1)*180/@PI", "45"),
    Function::new("ATAN2", 42, &[Number("x"), Number("y")], Binary(angle))
        .help("The angle of the point (x, y), from -π to π.")
        .example("@ATAN2(-1,1)*180/@PI", "135"),
    Function::new("RAND", 53, &[], General(random))
        .volatile()
        .help("A random number from 0 up to 1, new at each recalculation.")
        .example("@INT(@RAND)", "0"),
];

fn angle(x: f64, y: f64) -> f64 {
    if x == 0.0 && y == 0.0 { f64::NAN } else { y.atan2(x) }
}

fn round(x: f64, places: f64) -> f64 {
    /// From here on a double has no fraction to speak of.
    const WHOLE: f64 = 1e15;
    let scale = 10_f64.powi(places.abs().min(300.0) as i32);
    let scaled = if places < 0.0 { x.abs() / scale } else { x.abs() * scale };
    if scaled >= WHOLE {
        return x;
    }
    // The double nearest 1.005 lies just below it, and should still count as a half.
    let rounded = (scaled + scaled * f64::EPSILON + 0.5) as i64 as f64;
    if places < 0.0 { rounded * scale } else { rounded / scale }.copysign(x)
}

/// A hash of the pass and the place, so that no order of evaluation changes it.
fn random(call: &Call) -> Outcome {
    let at = call.home;
    let parts = [at.sheet.into(), at.row.into(), at.col.into(), call.place as u64];
    let hash = parts.into_iter().fold(call.cells.random_key(), |hash, part| mix(mix(hash) ^ part));
    Ok(((hash >> 11) as f64 / (1_u64 << 53) as f64).into())
}

/// One step of the SplitMix64 generator, which scatters neighbouring inputs.
pub fn mix(state: u64) -> u64 {
    let state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let state = (state ^ (state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let state = (state ^ (state >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    state ^ (state >> 31)
}
