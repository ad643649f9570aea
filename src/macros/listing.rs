//! Lists a workbook's macros, and flags what in them cannot run.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::input::MAX_MENU_ITEMS;
use super::keywords::Keyword;
use super::notation::{Token, split_arguments, token};
use crate::address::{Address, Range};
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
    let listing = macros.map(|(name, range)| Listing {
        name: name.into(),
        cell: range.start,
        lines: lines_from(book, range.start).collect(),
        unsupported: unknown_words(book, range.start),
    });
    listing.collect()
}

fn lines_from(book: &Book, first: Address) -> impl Iterator<Item = Arc<str>> {
    std::iter::successors(Some(first), |at| at.offset(0, 1)).map_while(|at| match book.value(at) {
        Value::Text(text) => Some(text),
        _ => None,
    })
}

/// The commands that cannot run, in the macro and in all that it branches to or calls.
fn unknown_words(book: &Book, first: Address) -> Vec<String> {
    let (mut words, mut seen, mut waiting) = (BTreeSet::new(), BTreeSet::new(), vec![first]);
    while let Some(cell) = waiting.pop() {
        let Some(line) = lines_from(book, cell).next().filter(|_| seen.insert(cell)) else {
            continue;
        };
        waiting.extend(cell.offset(0, 1));
        let mut rest = &*line;
        while let Some(Ok((next, length))) = token(rest) {
            let targets = targets(book, next, rest);
            if let Token::Braced { word, .. } = next {
                let runs = Keyword::named(word)
                    .map_or(!targets.is_empty(), |keyword| keyword.run.is_some());
                if !runs && !word.is_empty() && Key::named(word).is_none() {
                    words.insert(format!("{{{}}}", word.to_uppercase()));
                }
            }
            waiting.extend(targets);
            rest = &rest[length..];
        }
    }
    words.into_iter().collect()
}

/// The cells at which a macro may go on after the token that `text` starts with.
fn targets(book: &Book, token: Token, text: &str) -> Vec<Address> {
    let cell = |location: &str| book.locate(location).ok().map(Range::start);
    let (command, arguments) = match token {
        Token::Braced { word, .. } if Key::named(word).is_some() => return Vec::new(),
        Token::Braced { word, arguments } if Keyword::named(word).is_none() => {
            return Vec::from_iter(cell(&format!("{word} {arguments}")).or(cell(word)));
        }
        Token::Braced { word, arguments } => (word, arguments),
        Token::Key(Key::Char('/')) => {
            text.split('~').next().and_then(|text| text.split_at_checked(3)).unwrap_or_default()
        }
        Token::Key(_) => return Vec::new(),
    };
    let argument = |index: usize| cell(split_arguments(arguments).get(index)?);
    match command.to_uppercase().as_str() {
        "BRANCH" | "ONERROR" | "/XG" | "/XC" => Vec::from_iter(argument(0)),
        "FOR" => Vec::from_iter(argument(4)),
        "MENUBRANCH" | "MENUCALL" | "/XM" => {
            let names = (0..MAX_MENU_ITEMS)
                .map_while(|col| argument(0)?.offset(col, 0).filter(|&at| !book.is_blank(at)));
            names.filter_map(|name| name.offset(0, 2)).collect()
        }
        _ => Vec::new(),
    }
}
