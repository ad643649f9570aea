//! Macro notation: splits a line into keys and braced commands.

use crate::error::{Error, ErrorKind, Result};
use crate::machine::Key;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Key(Key),
    /// `{WORD arguments}`: a named key, a keyword or a subroutine.
    Braced {
        word: &'a str,
        arguments: &'a str,
    },
}

/// The token that `text` starts with, and its length in bytes. `None` at the end.
pub fn token(text: &str) -> Option<Result<(Token<'_>, usize)>> {
    let first = text.chars().next()?;
    let key = |key, length| Some(Ok((Token::Key(key), length)));
    match text.as_bytes() {
        [b'~', ..] => key(Key::Enter, 1),
        [b'{', literal @ (b'~' | b'{' | b'}'), b'}', ..] => key(Key::Char(char::from(*literal)), 3),
        [b'{', ..] => {
            // A lone quote, as in a prompt for inches, must not hide the brace.
            let Some(end) =
                outside_quotes(text).find(|&(_, c)| c == '}').map(|(at, _)| at).or(text.find('}'))
            else {
                return Some(Err(Error::new(
                    ErrorKind::Syntax,
                    "this { is not closed in its cell",
                )));
            };
            let inside = text[1..end].trim_start();
            let (word, arguments) = inside.split_once(' ').unwrap_or((inside, ""));
            Some(Ok((Token::Braced { word, arguments }, end + 1)))
        }
        _ => key(Key::Char(first), first.len_utf8()),
    }
}

fn outside_quotes(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut quoted = false;
    text.char_indices().filter(move |&(_, symbol)| {
        quoted ^= symbol == '"';
        !quoted
    })
}

/// Splits at the commas and semicolons that are outside quotes and parentheses.
pub fn split_arguments(text: &str) -> Vec<&str> {
    let (mut arguments, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (index, symbol) in outside_quotes(text) {
        match symbol {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            ',' | ';' if depth == 0 => {
                arguments.push(&text[start..index]);
                start = index + 1;
            }
            _ => {}
        }
    }
    if !text.trim().is_empty() {
        arguments.push(&text[start..]);
    }
    arguments
}

/// The keys of an answer. Braces that name no key stand for themselves.
pub fn keys(mut text: &str) -> Vec<Key> {
    let mut keys = Vec::new();
    while let Some(token) = token(text) {
        let named = |word, count: &str| {
            let count = if count.is_empty() { 1 } else { count.trim().parse::<u16>().ok()? };
            Some((Key::named(word)?, count))
        };
        let known = match token {
            Ok((Token::Key(key), length)) => Some(((key, 1), length)),
            Ok((Token::Braced { word, arguments }, length)) => {
                named(word, arguments).zip(Some(length))
            }
            Err(_) => None,
        };
        let ((key, count), length) = known.unwrap_or(((Key::Char('{'), 1), 1));
        keys.extend(std::iter::repeat_n(key, count.into()));
        text = &text[length..];
    }
    keys
}
