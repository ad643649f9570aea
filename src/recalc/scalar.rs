//! The quick way for one cell whose formula meets only finite numbers and blanks.

use crate::address::Address;
use crate::formula::{Formula, Op, UnaryOp};
use crate::function::{Body, Vector};
use crate::sheet::Storage;

/// Deep enough for any formula that a person writes.
const DEPTH: usize = 16;

/// What `formula` gives in `home`, or `None` if that takes the plain evaluator.
#[inline]
pub fn evaluate(storage: &Storage, formula: &Formula, home: Address) -> Option<f64> {
    let (mut stack, mut len) = ([0.0; DEPTH], 0);
    for op in formula.ops() {
        let (taken, result) = match (op, &stack[..len]) {
            (Op::Number(literal), _) => (0, literal.0),
            (Op::Cell(cell), _) => (0, storage.packed(cell.resolve(home))),
            (Op::Binary(op), &[.., a, b]) => (2, op.apply(a, b) + 0.0),
            (Op::Parens | Op::Unary(UnaryOp::Plus), _) => continue,
            (Op::Unary(UnaryOp::Minus), &[.., a]) => (1, 0.0 - a),
            (Op::Unary(UnaryOp::Not), &[.., a]) => (1, (a == 0.0).into()),
            (Op::Call(function, _), args) => match (function.body, function.vector, args) {
                (Body::Constant(number), ..) => (0, number),
                (Body::Unary(body), _, &[.., a]) => (1, body(a) + 0.0),
                (Body::Binary(body), _, &[.., a, b]) => (2, body(a, b) + 0.0),
                (Body::Ternary(body), _, &[.., a, b, c]) => (3, body(a, b, c) + 0.0),
                (_, Some(Vector::If), &[.., test, yes, no]) => {
                    (3, if test != 0.0 { yes } else { no })
                }
                _ => return None,
            },
            _ => return None,
        };
        len -= taken;
        *stack.get_mut(len).filter(|_| result.is_finite())? = result;
        len += 1;
    }
    Some(stack[0])
}
