//! The lines that hold settings, names and layouts. Only what differs from the default is written.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::words::{self, expected, spell, split_word};
use crate::address::{Range, letters, scan_letters};
use crate::error::Result;
use crate::sheet::{Book, Layout, Order, Release, Role, Settings};
use crate::value::{Format, Prefix};

type Words<T> = &'static [(&'static str, T)];

const RELEASES: Words<Release> = &[("1a", Release::OneA), ("2", Release::Two)];
const MODES: Words<bool> = &[("automatic", false), ("manual", true)];
const ORDERS: Words<Order> =
    &[("natural", Order::Natural), ("rowwise", Order::Rowwise), ("columnwise", Order::Columnwise)];
const SWITCH: Words<bool> = &[("on", true), ("off", false)];
const DIRECTIONS: Words<bool> = &[("ascending", false), ("descending", true)];
const PREFIXES: Words<Prefix> = &[
    ("left", Prefix::Left),
    ("right", Prefix::Right),
    ("center", Prefix::Center),
    ("repeat", Prefix::Repeat),
    ("unprinted", Prefix::Unprinted),
];
const ROLES: Words<Role> = &[
    ("print", Role::Print),
    ("border-rows", Role::BorderRows),
    ("border-columns", Role::BorderColumns),
    ("fill", Role::Fill),
    ("table", Role::Table),
    ("table-input-1", Role::TableInput1),
    ("table-input-2", Role::TableInput2),
    ("sort", Role::Sort),
    ("primary-key", Role::PrimaryKey),
    ("secondary-key", Role::SecondaryKey),
    ("query-input", Role::QueryInput),
    ("query-criteria", Role::QueryCriteria),
    ("query-output", Role::QueryOutput),
    ("distribution-values", Role::DistributionValues),
    ("distribution-bins", Role::DistributionBins),
    ("parse-input", Role::ParseInput),
    ("parse-output", Role::ParseOutput),
    ("regression-x", Role::RegressionX),
    ("regression-y", Role::RegressionY),
    ("regression-output", Role::RegressionOutput),
    ("invert-from", Role::InvertFrom),
    ("invert-to", Role::InvertTo),
    ("multiply-first", Role::MultiplyFirst),
    ("multiply-second", Role::MultiplySecond),
    ("multiply-to", Role::MultiplyTo),
];

fn word<T: PartialEq>(words: Words<T>, meaning: T) -> &'static str {
    words.iter().find(|(_, own)| *own == meaning).map_or("", |(word, _)| word)
}

fn meaning<T: Copy>(words: Words<T>, word: &str) -> Result<T> {
    let found = words.iter().find(|(own, _)| own.eq_ignore_ascii_case(word));
    let all = || words.iter().map(|(word, _)| *word).collect::<Vec<_>>().join(" or ");
    found.map(|(_, meaning)| *meaning).ok_or_else(|| expected(&all(), word))
}

fn count<T: FromStr + PartialOrd + Display>(word: &str, valid: RangeInclusive<T>) -> Result<T> {
    let wanted = || format!("a number from {} to {}", valid.start(), valid.end());
    word.parse().ok().filter(|count| valid.contains(count)).ok_or_else(|| expected(&wanted(), word))
}

/// The lines of `all` that `defaults` lacks, each with its end.
fn changed(all: Vec<String>, defaults: &[String]) -> String {
    all.into_iter().filter(|line| !defaults.contains(line)).map(|line| line + "\n").collect()
}

/// The settings and the names of a workbook.
pub fn workbook_lines(book: &Book) -> String {
    let mut lines = setting_lines(&book.settings);
    lines.extend(book.names.iter().map(|(name, range)| format!("name {} {range}", spell(name))));
    changed(lines, &setting_lines(&Settings::default()))
}

fn setting_lines(settings: &Settings) -> Vec<String> {
    let print = &settings.print;
    let mut lines = vec![
        format!("release {}", word(RELEASES, settings.release)),
        format!("recalculation {}", word(MODES, settings.manual)),
        format!("order {}", word(ORDERS, settings.order)),
        format!("iterations {}", settings.iterations),
        format!("labels {}", word(PREFIXES, settings.label_prefix)),
        format!("protection {}", word(SWITCH, settings.protection)),
        format!("hide-zeros {}", word(SWITCH, settings.hide_zeros)),
        format!("pointer {}", settings.pointer),
        format!("corner {}", settings.corner),
        format!("primary-order {}", word(DIRECTIONS, settings.descending[0])),
        format!("secondary-order {}", word(DIRECTIONS, settings.descending[1])),
        format!("header {}", spell(&print.header)),
        format!("footer {}", spell(&print.footer)),
        format!("printer-setup {}", spell(&print.setup)),
        format!("margin-left {}", print.left),
        format!("margin-right {}", print.right),
        format!("margin-top {}", print.top),
        format!("margin-bottom {}", print.bottom),
        format!("page-length {}", print.page_length),
        format!("unformatted {}", word(SWITCH, print.unformatted)),
    ];
    let ranges = settings.ranges.iter();
    lines.extend(ranges.map(|(role, range)| format!("range {} {range}", word(ROLES, *role))));
    lines
}

/// The look of a sheet, without its name.
pub fn layout_lines(layout: &Layout) -> String {
    let mut lines = vec![format!("format {}", layout.format), format!("width {}", layout.width)];
    let widths: Vec<(u32, u8)> = layout.widths.iter().map(|(col, width)| (*col, *width)).collect();
    for run in widths.chunk_by(|a, b| a.0 + 1 == b.0 && a.1 == b.1) {
        let (first, width) = run[0];
        lines.push(format!("width {} {width}", span(first..first + run.len() as u32, letters)));
    }
    lines.extend(layout.hidden.iter().map(|&col| format!("hide {}", letters(col))));
    if !layout.title_cols.is_empty() {
        lines.push(format!("titles {}", span(layout.title_cols.clone(), letters)));
    }
    if !layout.title_rows.is_empty() {
        let number = |row: u32| (row + 1).to_string();
        lines.push(format!("titles {}", span(layout.title_rows.clone(), number)));
    }
    let default = Layout::default();
    changed(lines, &[format!("format {}", default.format), format!("width {}", default.width)])
}

fn span(indices: std::ops::Range<u32>, name: fn(u32) -> String) -> String {
    match indices.len() {
        1 => name(indices.start),
        _ => format!("{}..{}", name(indices.start), name(indices.end - 1)),
    }
}

fn parse_span(text: &str, index: fn(&str) -> Option<u32>) -> Option<std::ops::Range<u32>> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let (first, last) = (index(first)?, index(last)?);
    Some(first.min(last)..first.max(last) + 1)
}

fn columns(text: &str) -> Result<std::ops::Range<u32>> {
    let column = |text: &str| scan_letters(text).filter(|(_, rest)| rest.is_empty()).map(|c| c.0);
    parse_span(text, column).ok_or_else(|| expected("columns such as B or B..D", text))
}

fn rows(text: &str) -> Option<std::ops::Range<u32>> {
    parse_span(text, |row| Some(count(row, 1..=crate::address::MAX_ROWS).ok()? - 1))
}

pub fn format(code: &str) -> Result<Format> {
    Format::parse(code).ok_or_else(|| expected("a format such as G, F2, C0, ,2, P1, D1 or +", code))
}

/// Applies one of the lines that this module writes. A layout's line goes to `sheet`.
pub fn apply(line: &str, book: &mut Book, sheet: u16) -> Result<()> {
    let (keyword, rest) = split_word(line);
    let (first, second) = split_word(rest);
    let (settings, layout) = (&mut book.settings, &mut book.layouts[usize::from(sheet)]);
    let print = &mut settings.print;
    let width = |word: &str| count(word, 1..=Layout::MAX_WIDTH);
    let lines = || count(rest, 0..=u16::MAX);
    match keyword.to_ascii_lowercase().as_str() {
        "release" => settings.release = meaning(RELEASES, rest)?,
        "recalculation" => settings.manual = meaning(MODES, rest)?,
        "order" => settings.order = meaning(ORDERS, rest)?,
        "iterations" => settings.iterations = count(rest, 1..=Settings::MAX_ITERATIONS)?,
        "labels" => settings.label_prefix = meaning(PREFIXES, rest)?,
        "protection" => settings.protection = meaning(SWITCH, rest)?,
        "hide-zeros" => settings.hide_zeros = meaning(SWITCH, rest)?,
        "pointer" => settings.pointer = rest.parse()?,
        "corner" => settings.corner = rest.parse()?,
        "primary-order" => settings.descending[0] = meaning(DIRECTIONS, rest)?,
        "secondary-order" => settings.descending[1] = meaning(DIRECTIONS, rest)?,
        "header" => print.header = words::text(rest)?.into(),
        "footer" => print.footer = words::text(rest)?.into(),
        "printer-setup" => print.setup = words::text(rest)?.into(),
        "margin-left" => print.left = lines()?,
        "margin-right" => print.right = lines()?,
        "margin-top" => print.top = lines()?,
        "margin-bottom" => print.bottom = lines()?,
        "page-length" => print.page_length = lines()?,
        "unformatted" => print.unformatted = meaning(SWITCH, rest)?,
        "range" => drop(settings.ranges.insert(meaning(ROLES, first)?, second.parse()?)),
        "name" => {
            let parts = rest.rsplit_once(char::is_whitespace);
            let (name, range) = parts.ok_or_else(|| expected("a name and a range", rest))?;
            book.names.define(&words::text(name.trim_end())?, range.parse::<Range>()?)?;
        }
        "format" => layout.format = format(rest)?,
        "width" if second.is_empty() => layout.width = width(rest)?,
        "width" => {
            let width = width(second)?;
            layout.widths.extend(columns(first)?.map(|col| (col, width)));
        }
        "hide" => layout.hidden.extend(columns(rest)?),
        "titles" => match rows(rest) {
            Some(rows) => layout.title_rows = rows,
            None => layout.title_cols = columns(rest)?,
        },
        _ => return Err(expected("a keyword, or a cell and a colon as in A1: 5", keyword)),
    }
    Ok(())
}
