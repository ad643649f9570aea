//! Excel's lookups. They give NA for a key that is not found, and ignore letter case.

use std::cmp::Ordering;
use std::ops::ControlFlow::{Break, Continue};

use crate::address::Range;
use crate::function::Body::General;
use crate::function::Param::{Any, Area, Number, Text};
use crate::function::{Call, Function, Gives, Outcome, Param, Vector, compare_text};
use crate::value::{Fault, Value};

const LOOKUP: &[Param] = &[Any("key"), Area("table"), Number("offset")];

pub const FUNCTIONS: &[Function] = &[
    Function::later("MATCH", &[Any("key"), Area("keys"), Number("kind")], General(position))
        .excel("MATCH(key,keys,kind)-1")
        .help(
            "The key's position, from 0. Kind 0 wants an equal key, or a pattern with `*` and \
             `?`; 1 the last not above it, in rising keys; -1 the last not below, in falling keys.",
        )
        .example("@MATCH(25,B2..B4,1)", "1"),
    Function::later("VNEAR", LOOKUP, General(|call| vertical(call, Ordering::Greater)))
        .vector(Vector::VerticalNear)
        .gives(Gives::CellOfColumn)
        .excel("VLOOKUP(key,table,offset+1)")
        .help("As @VLOOKUP, finding the row as @MATCH of kind 1 does.")
        .example("@VNEAR(5,B1..C4,1)", "NA"),
    Function::later("VEXACT", LOOKUP, General(|call| vertical(call, Ordering::Equal)))
        .gives(Gives::CellOfColumn)
        .excel("VLOOKUP(key,table,offset+1,FALSE)")
        .help("As @VLOOKUP, finding the row as @MATCH of kind 0 does.")
        .example("@VEXACT(\"PEAR\",A1..C4,1)", "10"),
    Function::later("HNEAR", LOOKUP, General(|call| horizontal(call, Ordering::Greater)))
        .vector(Vector::HorizontalNear)
        .gives(Gives::CellOfRow)
        .excel("HLOOKUP(key,table,offset+1)")
        .help("As @HLOOKUP, finding the column as @MATCH of kind 1 does.")
        .example("@HNEAR(\"R\",A1..B4,2)", "20"),
    Function::later("HEXACT", LOOKUP, General(|call| horizontal(call, Ordering::Equal)))
        .gives(Gives::CellOfRow)
        .excel("HLOOKUP(key,table,offset+1,FALSE)")
        .help("As @HLOOKUP, finding the column as @MATCH of kind 0 does.")
        .example("@HEXACT(\"q*\",A1..C4,3)", "30"),
    Function::later("SEARCH", &[Text("pattern"), Text("text"), Number("start")], General(search))
        .excel("SEARCH(pattern,text,start+1)-1")
        .help("As @FIND, for a pattern with `*` and `?`, in any letter case.")
        .example("@SEARCH(\"T?S\",\"Lotus\",0)", "2"),
];

/// The order of two numbers, or of two texts.
pub fn compare_alike(a: &Value, b: &Value) -> Option<Ordering> {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.partial_cmp(b),
        (Value::Text(a), Value::Text(b)) => Some(compare_text(a, b)),
        _ => None,
    }
}

/// `?` stands for any character, `*` for any number of them, and `~` makes the next one plain.
pub fn is_like(pattern: &str, text: &str) -> bool {
    let (mut pattern, mut text) = (pattern.chars(), text.chars());
    // Where to try again, one character further on, if what follows the last `*` fails.
    let mut retry = None;
    loop {
        let fits = match pattern.next() {
            Some('*') => {
                retry = Some((pattern.clone(), text.clone()));
                true
            }
            Some('?') => text.next().is_some(),
            Some(symbol) => {
                let wanted = if symbol == '~' { pattern.next().unwrap_or('~') } else { symbol };
                text.next().is_some_and(|found| found.to_lowercase().eq(wanted.to_lowercase()))
            }
            None if text.as_str().is_empty() => return true,
            None => false,
        };
        if !fits {
            let Some((after_star, skipped)) = &mut retry else { return false };
            if skipped.next().is_none() {
                return false;
            }
            (pattern, text) = (after_star.clone(), skipped.clone());
        }
    }
}

/// The position of the first equal key, or else of the last before one that lies `beyond` it.
/// A blank equals no key, but lies among them where 0 would.
fn find(call: &Call, keys: Range, beyond: Ordering) -> Result<u32, Fault> {
    let key = match call.value(0) {
        Value::Blank if beyond.is_ne() => Value::Number(0.0),
        key => key.to_number().map(|_| key)?,
    };
    let mut found = None;
    call.cells.visit(keys, &mut |at, candidate| {
        let (accept, stop) = match (&key, &candidate) {
            (Value::Text(key), Value::Text(text)) if beyond.is_eq() => {
                let is_match = is_like(key, text);
                (is_match, is_match)
            }
            _ => compare_alike(&candidate, &key).map_or((false, false), |order| {
                (beyond.is_eq() == (order == beyond), order == beyond)
            }),
        };
        found = if accept { Some(at) } else { found };
        if stop { Break(()) } else { Continue(()) }
    });
    found.map(|at| at.row - keys.start.row + at.col - keys.start.col).ok_or(Fault::Na)
}

fn position(call: &Call) -> Outcome {
    let keys = Some(call.range(1)?).filter(|keys| keys.width() == 1 || keys.height() == 1);
    let beyond = call.number(2).total_cmp(&0.0);
    Ok(f64::from(find(call, keys.ok_or(Fault::Na)?, beyond)?).into())
}

fn offset(call: &Call, limit: u32) -> Result<u32, Fault> {
    Some(call.count(2)? as u32).filter(|&offset| offset < limit).ok_or(Fault::Err)
}

fn vertical(call: &Call, beyond: Ordering) -> Outcome {
    let table = call.range(1)?;
    let row = find(call, table.column(0), beyond)?;
    Ok(call.cells.value(table.cell(offset(call, table.width())?, row)))
}

fn horizontal(call: &Call, beyond: Ordering) -> Outcome {
    let table = call.range(1)?;
    let col = find(call, table.row(0), beyond)?;
    Ok(call.cells.value(table.cell(col, offset(call, table.height())?)))
}

fn search(call: &Call) -> Outcome {
    let (pattern, text) = (format!("{}*", call.text(0)?), call.text(1)?);
    let mut starts = text.char_indices().enumerate().skip(call.count(2)?);
    let found = starts.find(|(_, (byte, _))| is_like(&pattern, &text[*byte..]));
    Ok((found.ok_or(Fault::Err)?.0 as f64).into())
}
