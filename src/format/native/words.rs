//! The pieces of a line: words, quoted text and values.

use std::borrow::Cow;
use std::fmt::Write;

use crate::error::{Error, ErrorKind, Result};
use crate::value::{Value, number};

const QUOTE: char = '`';
const ESCAPES: [(char, char); 5] =
    [('\\', '\\'), (QUOTE, QUOTE), ('n', '\n'), ('r', '\r'), ('t', '\t')];

pub fn malformed(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::Malformed, cause)
}

/// The error for `found` where something else was wanted.
pub fn expected(wanted: &str, found: &str) -> Error {
    const SHOWN: usize = 40;
    let found: String = found.chars().take(SHOWN).collect();
    malformed(format!(
        "expected {wanted}, found {}",
        if found.is_empty() { "nothing" } else { &found }
    ))
}

/// The first word, and what follows it without the space between.
pub fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// Text that ends a line, in quotes only if it would not survive without.
pub fn spell(text: &str) -> Cow<'_, str> {
    let is_safe = !text.is_empty()
        && text.trim() == text
        && !text.starts_with(QUOTE)
        && !text.contains(char::is_control);
    if is_safe { text.into() } else { quote(text).into() }
}

/// The inverse of [`spell`].
pub fn text(field: &str) -> Result<Cow<'_, str>> {
    match field.strip_prefix(QUOTE).map(unquote).transpose()? {
        None => Ok(field.into()),
        Some((text, "")) => Ok(text.into()),
        Some((_, rest)) => Err(expected("nothing after the closing `", rest)),
    }
}

pub fn quote(text: &str) -> String {
    let mut quoted = String::from(QUOTE);
    for symbol in text.chars() {
        match ESCAPES.iter().find(|(_, meaning)| *meaning == symbol) {
            Some((letter, _)) => quoted.extend(['\\', *letter]),
            None if symbol.is_control() => quoted.extend(symbol.escape_unicode()),
            None => quoted.push(symbol),
        }
    }
    quoted.push(QUOTE);
    quoted
}

/// Reads from after an opening quote, and gives what follows the closing one.
fn unquote(mut rest: &str) -> Result<(String, &str)> {
    let mut text = String::new();
    loop {
        let stop = rest.find([QUOTE, '\\']).ok_or_else(|| malformed("a closing ` is missing"))?;
        text += &rest[..stop];
        let after = &rest[stop + 1..];
        if rest[stop..].starts_with(QUOTE) {
            return Ok((text, after));
        }
        let wanted = r"one of \\ \` \n \r \t \u{1b}";
        let (symbol, after) = escape(after).ok_or_else(|| expected(wanted, &rest[stop..]))?;
        text.push(symbol);
        rest = after;
    }
}

fn escape(text: &str) -> Option<(char, &str)> {
    if let Some((hex, rest)) = text.strip_prefix("u{").and_then(|code| code.split_once('}')) {
        return Some((char::from_u32(u32::from_str_radix(hex, 16).ok()?)?, rest));
    }
    ESCAPES.iter().find_map(|(letter, meaning)| Some((*meaning, text.strip_prefix(*letter)?)))
}

/// Appends `count` equal values as one item of a list.
pub fn push_item(list: &mut String, count: u64, value: &Value) {
    // Writing to a `String` cannot fail.
    if count > 1 {
        let _ = write!(list, "{count}*");
    }
    match value {
        Value::Text(text) => *list += &quote(text),
        // Most of a large board is small whole numbers, which print much faster as such.
        Value::Number(number) if f64::from(*number as i32) == *number => {
            let _ = write!(list, "{}", *number as i32);
        }
        other => *list += &other.to_string(),
    }
}

/// Reads the item that `list` starts with: a count, a value, and the rest of the list.
pub fn item(list: &str) -> Result<(u64, Value, &str)> {
    let digits = list.bytes().take_while(u8::is_ascii_digit).count();
    let counted = list[digits..].strip_prefix('*').zip(list[..digits].parse().ok());
    let (list, count) = counted.unwrap_or((list, 1));
    if let Some(quoted) = list.strip_prefix(QUOTE) {
        let (text, rest) = unquote(quoted)?;
        let too_long = || Error::new(ErrorKind::Limit, "the text is too long for a cell");
        let value = Some(Value::from(text)).filter(|value| *value != Value::Err);
        return Ok((count, value.ok_or_else(too_long)?, rest.trim_start()));
    }
    let (word, rest) = split_word(list);
    let value = match word.parse::<i32>().ok().map(f64::from).or_else(|| number::parse(word)) {
        Some(number) => number.into(),
        None if word == "_" => Value::Blank,
        None if word.eq_ignore_ascii_case("ERR") => Value::Err,
        None if word.eq_ignore_ascii_case("NA") => Value::Na,
        None => return Err(expected("a number, ERR, NA, _ or `text`", word)),
    };
    Ok((count, value, rest))
}
