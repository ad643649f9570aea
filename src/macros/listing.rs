//! Lists a workbook's macros, and flags what in them cannot run.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::keywords::Keyword;
use super::notation::{Token, token};
use crate::address::Address;
use crate::machine::Key;
use crate::sheet::Book;
use crate::value::Value;

pub struct Listing {
    /// Such as `\A`.
    pub name: String,
    pub cell: Address,
    /// The text of each cell from there down.
    pub lines: Vec<Arc<str>>,
    /// The commands that would stop the macro, such as `{SERVICES}`.
    pub unsupported: Vec<String>,
}

/// Whether the name is one that a key starts: `\A` to `\Z`, or `\0`.
pub fn is_macro_name(name: &str) -> bool {
    matches!(name.as_bytes(), [b'\\', key] if key.is_ascii_alphanumeric())
}

pub fn list_macros(book: &Book) -> Vec<Listing> {
    let macros = book.names.iter().filter(|(name, _)| is_macro_name(name));
    let listing = macros.map(|(name, range)| {
        let lines: Vec<_> = lines_from(book, range.start).collect();
        let unsupported: BTreeSet<_> =
            lines.iter().flat_map(|line| unknown_words(book, line)).collect();
        Listing {
            name: name.into(),
            cell: range.start,
            lines,
            unsupported: unsupported.into_iter().collect(),
        }
    });
    listing.collect()
}

fn lines_from(book: &Book, first: Address) -> impl Iterator<Item = Arc<str>> {
    std::iter::successors(Some(first), |at| at.offset(0, 1)).map_while(|at| match book.value(at) {
        Value::Text(text) => Some(text),
        _ => None,
    })
}

fn unknown_words(book: &Book, mut line: &str) -> Vec<String> {
    let mut words = Vec::new();
    while let Some(Ok((next, length))) = token(line) {
        if let Token::Braced { word, arguments } = next {
            let is_call = || {
                [word, &format!("{word} {arguments}")].iter().any(|name| book.locate(name).is_ok())
            };
            let runs = Keyword::named(word).map_or_else(is_call, |keyword| keyword.run.is_some());
            if !runs && !word.is_empty() && Key::named(word).is_none() {
                words.push(format!("{{{}}}", word.to_uppercase()));
            }
        }
        line = &line[length..];
    }
    words
}
