//! What a field means: a number or a date in any common spelling, or else text.

use chrono::{Datelike, NaiveDate};

use crate::value::date::{self, Date};
use crate::value::{Format, Value, number};

/// What a field gives under each of two conventions.
#[derive(Clone, Copy)]
pub struct Readings {
    /// With a decimal point, or the month first; then with a decimal comma, or the day first.
    pub values: [Option<f64>; 2],
    pub is_date: bool,
    pub format: Option<Format>,
}

/// `None` for text.
pub fn readings(field: &str) -> Option<Readings> {
    /// Longer than any number or date, but for one with many places.
    const LONGEST: usize = 64;
    if field.trim().len() > LONGEST || !field.contains(char::is_numeric) {
        return None;
    }
    // East Asian keyboards give full-width forms of ASCII.
    let narrow = |symbol: char| match symbol {
        '！'..='～' => char::from((u32::from(symbol) - u32::from('！')) as u8 + b'!'),
        _ => symbol,
    };
    let field = &field.trim().chars().map(narrow).collect::<String>();
    let found = |readings: &Readings| readings.values != [None; 2];
    Some(amount(field)).filter(found).or_else(|| moment(field).filter(found))
}

pub fn fault(field: &str) -> Option<Value> {
    [Value::Err, Value::Na].into_iter().zip(["ERR", "NA"]).find(|f| f.1 == field).map(|f| f.0)
}

/// Whether a spreadsheet would take this text for a formula or a number. An apostrophe goes before
/// such text, and so also before what looks as if it had one already.
pub fn needs_apostrophe(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    text.starts_with(['\t', '\r'])
        || text.trim_start().starts_with(['=', '+', '-', '@'])
        || number::parse(text.trim()).is_some()
        || fault(text).is_some()
        || readings(text).is_some()
}

/// A number, perhaps with a currency sign, thousands, a percent sign or an accountant's minus.
fn amount(field: &str) -> Readings {
    const CURRENCIES: [char; 4] = ['$', '€', '£', '¥'];
    let bare = field.trim_matches(CURRENCIES).trim();
    let negated = (bare.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')))
        .or_else(|| bare.strip_prefix(['-', '−']))
        .or_else(|| bare.strip_suffix('-'));
    let bare = negated.unwrap_or(bare.strip_prefix('+').unwrap_or(bare));
    let bare = bare.trim_matches(CURRENCIES).trim();
    let (bare, percent) = bare.strip_suffix('%').map_or((bare, ""), |bare| (bare.trim_end(), "%"));
    let read = |point: char, comma: char| {
        let digits = without_thousands(bare, point, comma)?;
        let (magnitude, "") = number::scan(&(digits.clone() + percent))? else { return None };
        // 007 and a card's sixteen digits are codes, which a number would not give back.
        let is_code = digits.bytes().all(|byte| byte.is_ascii_digit())
            && (digits.starts_with('0') || digits.len() > 15)
            && number::parse(&digits).map(number::shortest) != Some(digits);
        let signed = if negated.is_some() { -magnitude } else { magnitude };
        (signed.is_finite() && !is_code).then_some(signed)
    };
    let format = match percent {
        "%" => Some(Format::Percent(2)),
        _ => field.contains('$').then_some(Format::Currency(2)),
    };
    Readings { values: [read('.', ','), read(',', '.')], is_date: false, format }
}

/// The number with a decimal point, if its whole part is grouped in threes or not at all.
fn without_thousands(text: &str, point: char, comma: char) -> Option<String> {
    let (whole, fraction) = text.split_at(text.find(point).unwrap_or(text.len()));
    let groups: Vec<&str> = whole.split([comma, ' ', '\u{a0}', '\u{202f}', '\'']).collect();
    let is_grouped = (1..=3).contains(&groups[0].len())
        && !whole.starts_with('0')
        && groups[1..].iter().all(|g| g.len() == 3 && g.bytes().all(|b| b.is_ascii_digit()));
    let is_valid = (groups.len() == 1 || is_grouped) && !fraction.contains(comma);
    is_valid.then(|| groups.concat() + &fraction.replace(point, "."))
}

/// A date with a year, perhaps with a time after it.
fn moment(field: &str) -> Option<Readings> {
    /// With the parts set apart by spaces.
    const CERTAIN: [&str; 3] = ["%Y %m %d", "%d %B %Y", "%B %d %Y"];
    let (day, time) = match field.find(':') {
        Some(colon) => {
            let (day, time) = field.split_at(field[..colon].rfind([' ', 'T'])?);
            (day, date::parse_time(time[1..].trim_end_matches('Z'))?)
        }
        None => (field, 0.0),
    };
    let parts: Vec<&str> = day.split(['-', '/', '.', ',', ' ']).filter(|p| !p.is_empty()).collect();
    let [first, _, last] = parts[..] else { return None };
    // 1.2.10 is a version, and 10-11-12 a part number, as often as a date.
    let is_named = day.contains(char::is_alphabetic);
    let short_year = first.len() < 4 && last.len() == 2 && (is_named || day.contains('/'));
    let text = parts.join(" ");
    let read = |pattern: &str| {
        let pattern = if short_year { pattern.replace(" %Y", " %y") } else { pattern.into() };
        let day = NaiveDate::parse_from_str(&text, &pattern).ok()?;
        let year = u32::try_from(day.year() - 1900).ok()?;
        Some(Date { year, month: day.month(), day: day.day() }.serial()? + time)
    };
    let values = match CERTAIN.into_iter().find_map(read) {
        Some(serial) => [Some(serial); 2],
        None if day.contains(',') || !is_named && day.contains(' ') => return None,
        // Dots are written only where the day comes first.
        None if day.contains('.') => [read("%d %m %Y"); 2],
        None => [read("%m %d %Y"), read("%d %m %Y")],
    };
    Some(Readings { values, is_date: true, format: Some(Format::Date(1)) })
}
