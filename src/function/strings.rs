//! Text. Positions count characters from 0.

use std::cmp::Ordering;

use super::Body::General;
use super::Param::{Any, Number, Text};
use super::{Call, Function, Gives, Outcome};
use crate::value::{Fault, Format, MAX_TEXT, Value, lics, number};

pub const FUNCTIONS: &[Function] = &[
    Function::new("LENGTH", 70, &[Text("text")], General(length))
        .excel("LEN")
        .help("The number of characters.")
        .example("@LENGTH(\"Lotus\")", "5"),
    Function::new("LEFT", 104, &[Text("text"), Number("count")], General(left))
        .gives(Gives::Text)
        .help("The first characters.")
        .example("@LEFT(\"Lotus\",3)", "Lot"),
    Function::new("RIGHT", 105, &[Text("text"), Number("count")], General(right))
        .gives(Gives::Text)
        .help("The last characters.")
        .example("@RIGHT(\"Lotus\",2)", "us"),
    Function::new("MID", 73, &[Text("text"), Number("start"), Number("count")], General(mid))
        .gives(Gives::Text)
        .excel("MID(text,start+1,count)")
        .help("The characters from a position on.")
        .example("@MID(\"Lotus\",1,2)", "ot"),
    Function::new("FIND", 76, &[Text("part"), Text("text"), Number("start")], General(find))
        .excel("FIND(part,text,start+1)-1")
        .help("Where a part first stands, from a position on, or ERR. Letter case counts.")
        .example("@FIND(\"a\",\"banana\",2)", "3"),
    Function::new(
        "REPLACE",
        106,
        &[Text("text"), Number("start"), Number("count"), Text("new")],
        General(replace),
    )
    .gives(Gives::Text)
    .excel("REPLACE(text,start+1,count,new)")
    .help("The text with some characters replaced.")
    .example("@REPLACE(\"1-2-3\",2,1,\"two\")", "1-two-3"),
    Function::new("REPEAT", 101, &[Text("text"), Number("times")], General(repeat))
        .gives(Gives::Text)
        .excel("REPT")
        .help("The text several times over.")
        .example("@REPEAT(\"ab\",3)", "ababab"),
    Function::new("UPPER", 102, &[Text("text")], General(|c| Ok(c.text(0)?.to_uppercase().into())))
        .gives(Gives::Text)
        .help("The text in capitals.")
        .example("@UPPER(\"Lotus\")", "LOTUS"),
    Function::new("LOWER", 103, &[Text("text")], General(|c| Ok(c.text(0)?.to_lowercase().into())))
        .gives(Gives::Text)
        .help("The text in small letters.")
        .example("@LOWER(\"Lotus\")", "lotus"),
    Function::new("PROPER", 107, &[Text("text")], General(proper))
        .gives(Gives::Text)
        .help("The text with a capital at the start of each word only.")
        .example("@PROPER(\"game OF life\")", "Game Of Life"),
    Function::new("TRIM", 109, &[Text("text")], General(trim))
        .gives(Gives::Text)
        .help("The text without leading, trailing or doubled spaces.")
        .example("@TRIM(\" a   b \")", "a b"),
    Function::new("CLEAN", 110, &[Text("text")], General(clean))
        .gives(Gives::Text)
        .help("The text without its control characters.")
        .example("@CLEAN(\"a\"&@CHAR(7)&\"b\")", "ab"),
    Function::new("EXACT", 113, &[Text("a"), Text("b")], General(exact))
        .gives(Gives::Truth)
        .help("1 if two texts are the same. Unlike `=`, it minds letter case.")
        .example("@EXACT(\"a\",\"A\")", "0"),
    Function::new("CHAR", 74, &[Number("code")], General(character))
        .gives(Gives::Text)
        .help("The character of a code in LICS, which is ASCII up to 127.")
        .example("@CHAR(65)", "A"),
    Function::new("CODE", 75, &[Text("text")], General(code))
        .help("The LICS code of the first character.")
        .example("@CODE(\"a\")", "97"),
    Function::new("STRING", 72, &[Number("x"), Number("places")], General(string))
        .gives(Gives::Text)
        .excel("FIXED(x,places,TRUE)")
        .excel_guard("OR(places<0,places>=16)")
        .help("A number as text, with 0 to 15 decimal places.")
        .example("@STRING(2.5,2)&\"!\"", "2.50!"),
    Function::new("VALUE", 71, &[Any("text")], General(value))
        .excel("IF(TRIM(text)=\"\",0,VALUE(text))")
        .help("The number that a text spells. A blank and an empty text are 0.")
        .example("@VALUE(\"$1,200.50\")", "1200.5"),
];

/// The order of `<` and `=` on text, which ignores letter case.
pub fn compare_text(a: &str, b: &str) -> Ordering {
    a.chars().flat_map(char::to_lowercase).cmp(b.chars().flat_map(char::to_lowercase))
}

/// Splits after `count` characters, or at the end.
fn split(text: &str, count: usize) -> (&str, &str) {
    text.split_at(text.char_indices().nth(count).map_or(text.len(), |(index, _)| index))
}

fn length(call: &Call) -> Outcome {
    Ok((call.text(0)?.chars().count() as f64).into())
}

fn left(call: &Call) -> Outcome {
    Ok(split(&call.text(0)?, call.count(1)?).0.into())
}

fn right(call: &Call) -> Outcome {
    let text = call.text(0)?;
    Ok(split(&text, text.chars().count().saturating_sub(call.count(1)?)).1.into())
}

fn mid(call: &Call) -> Outcome {
    Ok(split(split(&call.text(0)?, call.count(1)?).1, call.count(2)?).0.into())
}

fn find(call: &Call) -> Outcome {
    let text = call.text(1)?;
    let (skipped, rest) = split(&text, call.count(2)?);
    let found = rest.find(&*call.text(0)?).filter(|_| !rest.is_empty()).ok_or(Fault::Err)?;
    Ok((text[..skipped.len() + found].chars().count() as f64).into())
}

fn replace(call: &Call) -> Outcome {
    let text = call.text(0)?;
    let (before, rest) = split(&text, call.count(1)?);
    Ok([before, &call.text(3)?, split(rest, call.count(2)?).1].concat().into())
}

fn repeat(call: &Call) -> Outcome {
    let (text, times) = (call.text(0)?, call.count(1)?);
    if text.chars().count().saturating_mul(times) > MAX_TEXT {
        return Err(Fault::Err);
    }
    Ok(text.repeat(if text.is_empty() { 0 } else { times }).into())
}

fn proper(call: &Call) -> Outcome {
    let mut result = String::new();
    for c in call.text(0)?.chars() {
        if result.ends_with(char::is_alphabetic) {
            result.extend(c.to_lowercase());
        } else {
            result.extend(c.to_uppercase());
        }
    }
    Ok(result.into())
}

fn trim(call: &Call) -> Outcome {
    let text = call.text(0)?;
    Ok(text.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").into())
}

fn clean(call: &Call) -> Outcome {
    Ok(call.text(0)?.replace(|c| c < ' ', "").into())
}

fn exact(call: &Call) -> Outcome {
    Ok((call.text(0)? == call.text(1)?).into())
}

fn character(call: &Call) -> Outcome {
    let code = u8::try_from(call.count(0)?).ok().filter(|&code| code > 0).ok_or(Fault::Err)?;
    Ok(lics::decode(code).to_string().into())
}

fn code(call: &Call) -> Outcome {
    let code = call.text(0)?.chars().next().and_then(lics::encode).ok_or(Fault::Err)?;
    Ok(f64::from(code).into())
}

fn string(call: &Call) -> Outcome {
    let places = u8::try_from(call.count(1)?).ok().filter(|&places| places <= Format::MAX_PLACES);
    let text = places.and_then(|places| Format::Fixed(places).show(call.number(0), MAX_TEXT));
    let text = text.ok_or(Fault::Err)?;
    // Unlike the screen, it shows no sign on what rounds to zero.
    let is_zero = number::parse(&text) == Some(0.0);
    Ok(if is_zero { text.trim_start_matches('-') } else { &text }.into())
}

fn value(call: &Call) -> Outcome {
    match call.value(0) {
        Value::Text(text) if !text.trim().is_empty() => {
            Ok(number::parse_formatted(&text).ok_or(Fault::Err)?.into())
        }
        other => Ok(other.to_number()?.into()),
    }
}
