//! Reads patterns: RLE, plaintext `.cells`, Life 1.05 and Life 1.06, told apart by content.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::{Edges, Pattern, Rule, Size, library};
use crate::error::{Error, ErrorKind, Result};
use crate::format::decode;

/// The largest pattern file, in bytes.
pub const MAX_FILE: u64 = 128 << 20;
/// The greatest run count.
const MAX_RUN: i64 = 1_000_000_000;

/// Rows, each with some live columns.
type Runs = Vec<(i64, std::ops::Range<i64>)>;
/// A line that is no comment, and its number.
type Line<'a> = (usize, &'a str);

/// A pattern, cut down to its live cells, and what its file says of the board.
#[derive(Debug, Default)]
pub struct Structure {
    pub pattern: Pattern,
    /// As written, and not yet judged: the user may give another.
    rule: Option<String>,
}

impl Structure {
    /// Reads the file of this name if there is one, or else takes the library's pattern.
    pub fn find(name: &Path) -> Result<Self> {
        let listed = name.to_str().filter(|_| !name.is_file()).and_then(library::find);
        if let Some(entry) = listed {
            return Ok(Self { pattern: entry.pattern(), rule: None });
        }
        let read = || {
            let mut bytes = Vec::new();
            let file = File::open(name).map_err(|error| {
                let hint = "nor does `zsheet life patterns` list that name";
                Error::new(ErrorKind::Io, format!("{error}; {hint}"))
            })?;
            if file.take(MAX_FILE + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE {
                let message = format!("a pattern file has at most {MAX_FILE} bytes");
                return Err(Error::new(ErrorKind::Limit, message));
            }
            if bytes.starts_with(b"\x1f\x8b") || bytes.starts_with(b"PK\x03\x04") {
                return Err(Error::new(ErrorKind::Unsupported, "it is compressed: unpack it"));
            }
            Self::parse(
                &decode(&bytes).ok_or_else(|| malformed("a pattern is text, and this is not"))?,
            )
        };
        read().map_err(|error| error.in_file(name))
    }

    pub fn parse(text: &str) -> Result<Self> {
        let (mut rule, mut body) = (None, Vec::new());
        for (number, line) in (1..).zip(text.lines()) {
            let trimmed = line.trim();
            match trimmed.as_bytes() {
                [b'#', b'R' | b'r', ..] if is_rule_line(&trimmed[2..]) => {
                    rule = Some(trimmed[2..].trim().to_string());
                }
                [b'#', b'P' | b'p'] | [b'#', b'P' | b'p', b' ' | b'\t' | b'-', ..] => {
                    body.push((number, trimmed));
                }
                [b'!', ..] if body.last().is_some_and(|(_, line)| is_rle(line)) => break,
                [b'#' | b'!', ..] => {}
                [] if body.is_empty() => {}
                _ => body.push((number, line.trim_end())),
            }
        }
        let mut content = body.iter().filter(|(_, line)| !is_position(line) && !line.is_empty());
        let runs = match content.next() {
            None if text.trim().is_empty() => return Err(malformed("the file is empty")),
            None => return Err(malformed("the file has only comments, and no pattern")),
            Some((_, line)) if line.starts_with("[M2]") => {
                let message = "Golly's macrocell format is not supported: save it as RLE";
                return Err(Error::new(ErrorKind::Unsupported, message));
            }
            Some((_, line)) if coordinates(line).is_some() => read_coordinates(&body)?,
            Some((_, line)) if is_rle(line) => read_rle(&body, &mut rule)?,
            Some(_) => read_pictures(&body)?,
        };
        Ok(Self { pattern: Pattern::from_runs(&runs)?, rule })
    }

    /// The file's rule, if it gives one.
    pub fn rule(&self) -> Result<Option<Rule>> {
        let name = self.rule.as_ref().and_then(|rule| rule.split(':').next());
        name.map(str::parse).transpose()
    }

    /// The board that follows the rule, as in `B3/S23:T36,20`.
    pub fn grid(&self) -> Result<Option<(Edges, Size)>> {
        let Some((_, grid)) = self.rule.as_ref().and_then(|rule| rule.split_once(':')) else {
            return Ok(None);
        };
        let grid = grid.trim().to_ascii_uppercase();
        let known = [Edges::Wrapped, Edges::Dead].into_iter().find_map(|edges| {
            let sides = grid.strip_prefix(edges.letter())?;
            let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
            let size: Size = format!("{width}x{height}").parse().ok()?;
            (size.width > 0 && size.height > 0).then_some((edges, size))
        });
        known.map(Some).ok_or_else(|| {
            let message =
                format!("the grid :{grid} is no finite torus or plane that a sheet holds");
            Error::new(ErrorKind::Unsupported, message)
        })
    }
}

fn malformed(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Malformed, message)
}

/// `#R` gives the rule in Life 1.05, but a position in some RLE files.
fn is_rule_line(rest: &str) -> bool {
    rest.starts_with([' ', '\t']) && coordinates(rest).is_none()
}

fn is_position(line: &str) -> bool {
    line.starts_with('#')
}

fn is_header(line: &str) -> bool {
    line.trim_start().strip_prefix(['x', 'X']).is_some_and(|rest| rest.trim().starts_with('='))
}

fn is_rle(line: &str) -> bool {
    let is_telling = |c: char| c.is_ascii_digit() || "b$!".contains(c);
    !is_position(line) && (is_header(line) || line.contains(is_telling))
}

fn coordinates(text: &str) -> Option<(i64, i64)> {
    let words = text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    let mut numbers = words.map(|word| word.parse::<i32>().ok().map(i64::from));
    match (numbers.next(), numbers.next(), numbers.next()) {
        (Some(x), Some(y), None) => x.zip(y),
        _ => None,
    }
}

fn expect_coordinates((number, line): Line, text: &str) -> Result<(i64, i64)> {
    let error = || malformed("expected a column and a row").at_line(number).pointing(line, 0);
    coordinates(text).ok_or_else(error)
}

/// Life 1.06: a live cell on each line.
fn read_coordinates(body: &[Line]) -> Result<Runs> {
    let lines = body.iter().filter(|(_, line)| !line.is_empty() && !is_position(line));
    lines.map(|&line| expect_coordinates(line, line.1).map(|(x, y)| (y, x..x + 1))).collect()
}

/// Plaintext, or Life 1.05, whose pictures each follow a `#P` line with their position.
fn read_pictures(body: &[Line]) -> Result<Runs> {
    let (mut runs, mut left, mut y) = (Runs::new(), 0, 0);
    for &(number, line) in body {
        if is_position(line) {
            let bare = line.len() == 2;
            (left, y) = if bare { (0, 0) } else { expect_coordinates((number, line), &line[2..])? };
            continue;
        }
        for (x, (offset, symbol)) in (left..).zip(line.char_indices()) {
            match (symbol, runs.last_mut()) {
                ('.' | ' ', _) => {}
                ('O' | 'o' | '*' | 'X' | 'x' | '+', last) => match last {
                    Some((row, xs)) if *row == y && xs.end == x => xs.end += 1,
                    _ => runs.push((y, x..x + 1)),
                },
                _ => return Err(unexpected(symbol, (number, line), offset)),
            }
        }
        y += 1;
    }
    Ok(runs)
}

fn read_rle(body: &[Line], rule: &mut Option<String>) -> Result<Runs> {
    let (mut runs, mut x, mut y, mut count) = (Runs::new(), 0, 0, None);
    for &(number, line) in body.iter().filter(|(_, line)| !is_position(line)) {
        if is_header(line) && runs.is_empty() {
            let after_rule = line.to_ascii_lowercase().find("rule").map(|start| &line[start..]);
            if let Some((_, name)) = after_rule.and_then(|rest| rest.split_once('=')) {
                *rule = Some(name.trim().trim_end_matches(',').into());
            }
            continue;
        }
        // With no `A` beside it, `B` is a dead cell in capitals and not a third state.
        let is_capitals = line.contains('O') && !line.contains(['A', '.']);
        for (offset, symbol) in line.char_indices().filter(|(_, c)| !c.is_whitespace()) {
            if let Some(digit) = symbol.to_digit(10) {
                count = Some(count.unwrap_or(0) * 10 + i64::from(digit));
                if count > Some(MAX_RUN) {
                    let message = format!("a run of over {MAX_RUN} cells fits no board");
                    let error = Error::new(ErrorKind::Limit, message);
                    return Err(error.at_line(number).pointing(line, offset));
                }
                continue;
            }
            let length = count.take().unwrap_or(1).max(1);
            match if is_capitals { symbol.to_ascii_lowercase() } else { symbol } {
                'b' | '.' => x += length,
                'o' | 'A' | 'x' | 'y' | 'z' => {
                    runs.push((y, x..x + length));
                    x += length;
                }
                '$' => (x, y) = (0, y + length),
                '!' => return Ok(runs),
                'B'..='X' => {
                    let message = "the pattern has more than two states";
                    let error = Error::new(ErrorKind::Unsupported, message);
                    return Err(error.at_line(number).pointing(line, offset));
                }
                _ => return Err(unexpected(symbol, (number, line), offset)),
            }
        }
    }
    count.map_or(Ok(runs), |_| Err(malformed("the file is cut short after a run count")))
}

fn unexpected(symbol: char, (number, line): Line, offset: usize) -> Error {
    let message = format!("{symbol:?} belongs in no RLE, .cells, Life 1.05 or Life 1.06 pattern");
    malformed(message).at_line(number).pointing(line, offset)
}
