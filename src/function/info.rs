//! Facts about cells and ranges.

use super::Body::General;
use super::Param::{Any, Area, Text};
use super::{Call, Function, Gives, Outcome};
use crate::address::{Address, Ref};
use crate::value::{Fault, Value};

pub const FUNCTIONS: &[Function] = &[
    Function::new("CELL", 108, &[Text("attribute"), Area("range")], General(cell))
        .volatile()
        .gives(Gives::Anything)
        .excel("CELL(attribute,range.first)")
        .help(
            "The \"address\", \"row\", \"col\", \"contents\", \"type\", \"prefix\", \"protect\", \
             \"width\" or \"format\" of the range's first cell.",
        )
        .example("@CELL(\"address\",B2..C4)", "$B$2"),
    Function::new("CELLPOINTER", 79, &[Text("attribute")], General(cell_pointer))
        .volatile()
        .gives(Gives::Anything)
        .excel("")
        .help("As @CELL, for the cell that the pointer is on.")
        .example("@CELLPOINTER(\"contents\")", "Item"),
    Function::new("@", 115, &[Any("cell")], General(indirect))
        .volatile()
        .indirect()
        .gives(Gives::Anything)
        .excel("INDIRECT")
        .help("The value of the cell whose address or name is the text in `cell`.")
        .example("@@(\"B\"&\"3\")", "20"),
    Function::new("COLS", 99, &[Area("range")], General(|c| count(c.range(0)?.width())))
        .excel("COLUMNS")
        .help("The number of columns.")
        .example("@COLS(A1..C4)", "3"),
    Function::new("ROWS", 100, &[Area("range")], General(|c| count(c.range(0)?.height())))
        .help("The number of rows.")
        .example("@ROWS(A1..C4)", "4"),
    Function::new("N", 112, &[Area("range")], General(|c| Ok(first(c).to_number()?.into())))
        .excel("N(range.first)")
        .help("The number in the range's first cell, or 0 for a label.")
        .example("@N(A2..A2)", "0"),
    Function::new("S", 111, &[Area("range")], General(first_text))
        .gives(Gives::Text)
        .excel("T(range.first)")
        .help("The text in the range's first cell, or empty text for a number.")
        .example("@S(B2..B2)&@S(A2..A2)", "pear"),
];

fn count(count: u32) -> Outcome {
    Ok(f64::from(count).into())
}

fn first(call: &Call) -> Value {
    call.range(0).map_or_else(|_| call.value(0), |range| call.cells.value(range.start))
}

fn first_text(call: &Call) -> Outcome {
    Ok(first(call).as_text().unwrap_or("").into())
}

fn indirect(call: &Call) -> Outcome {
    let target = call.cells.locate(&call.text(0)?, call.home).filter(|range| range.area() == 1);
    Ok(call.cells.value(target.ok_or(Fault::Err)?.start))
}

fn cell(call: &Call) -> Outcome {
    attribute(call, call.range(1)?.start)
}

fn cell_pointer(call: &Call) -> Outcome {
    attribute(call, call.cells.pointer())
}

fn attribute(call: &Call, at: Address) -> Outcome {
    let info = call.cells.info(at);
    Ok(match call.text(0)?.to_ascii_lowercase().as_str() {
        "address" => Ref::absolute(at, at).cell_text(at).into(),
        "row" => f64::from(at.row + 1).into(),
        "col" => f64::from(at.col + 1).into(),
        "contents" => call.cells.value(at),
        "type" if info.prefix.is_some() => "l".into(),
        "type" if call.cells.value(at) == Value::Blank => "b".into(),
        "type" => "v".into(),
        "prefix" => info.prefix.map(|prefix| prefix.char().to_string()).unwrap_or_default().into(),
        "protect" => (!info.unprotected).into(),
        "width" => f64::from(info.width).into(),
        "format" => info.format.to_string().into(),
        _ => Value::Err,
    })
}
