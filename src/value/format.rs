//! Display formats.

use std::fmt;

use super::date::{self, Date};
use super::number::Decimal;

/// How a number is shown. A count of decimal places runs from 0 to 15.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Format {
    #[default]
    General,
    Fixed(u8),
    Scientific(u8),
    Currency(u8),
    Percent(u8),
    Comma(u8),
    /// A bar of one sign for each whole unit.
    PlusMinus,
    /// The formula in place of its value.
    Text,
    Hidden,
    /// By 1-2-3's numbering: 1 to 5 are dates, 6 to 9 times.
    Date(u8),
}

impl Format {
    pub const MAX_PLACES: u8 = 15;

    /// The text of `number` in at most `room` characters, or `None` if it does not fit.
    pub fn show(self, number: f64, room: usize) -> Option<String> {
        let decimal = || Decimal::new(number);
        let sign = if number < 0.0 { "-" } else { "" };
        let money = |symbol: &str, places: u8| {
            let amount = format!("{symbol}{}", with_commas(&decimal().rounded(places.into())));
            if number < 0.0 { format!("({amount})") } else { amount }
        };
        let text = match self {
            Self::General | Self::Text => {
                format!("{sign}{}", general(number, room.checked_sub(sign.len())?)?)
            }
            Self::Fixed(places) => format!("{sign}{}", decimal().rounded(places.into())),
            Self::Scientific(places) => format!("{sign}{}", decimal().scientific(places.into())),
            Self::Percent(places) => {
                format!("{sign}{}%", decimal().times_100().rounded(places.into()))
            }
            Self::Currency(places) => money("$", places),
            Self::Comma(places) => money("", places),
            Self::PlusMinus => match number.abs() as usize {
                0 => ".".into(),
                units if units > room => return None,
                units => if number < 0.0 { "-" } else { "+" }.repeat(units),
            },
            Self::Hidden => String::new(),
            Self::Date(style @ ..=5) => Date::from_serial(number)?.show(style),
            Self::Date(style) => date::show_time(date::clock(number)?, style),
        };
        (text.len() <= room).then_some(text)
    }

    /// Reads the code that the control panel shows, such as `F2`, `,0`, `+` or `D1`.
    pub fn parse(code: &str) -> Option<Self> {
        let (letter, digits) = code.split_at_checked(1)?;
        let count = digits.parse::<u8>().ok().filter(|&count| count <= Self::MAX_PLACES);
        Some(match (letter.to_ascii_uppercase().as_str(), count) {
            ("F", Some(places)) => Self::Fixed(places),
            ("S", Some(places)) => Self::Scientific(places),
            ("C", Some(places)) => Self::Currency(places),
            ("P", Some(places)) => Self::Percent(places),
            (",", Some(places)) => Self::Comma(places),
            ("D", Some(style @ 1..=9)) => Self::Date(style),
            ("+", _) if matches!(digits, "" | "/-") => Self::PlusMinus,
            ("G", _) if digits.is_empty() => Self::General,
            ("T", _) if digits.is_empty() => Self::Text,
            ("H", _) if digits.is_empty() => Self::Hidden,
            _ => return None,
        })
    }
}

/// The code that [`Format::parse`] reads.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::General => write!(f, "G"),
            Self::Fixed(places) => write!(f, "F{places}"),
            Self::Scientific(places) => write!(f, "S{places}"),
            Self::Currency(places) => write!(f, "C{places}"),
            Self::Percent(places) => write!(f, "P{places}"),
            Self::Comma(places) => write!(f, ",{places}"),
            Self::PlusMinus => write!(f, "+"),
            Self::Text => write!(f, "T"),
            Self::Hidden => write!(f, "H"),
            Self::Date(style) => write!(f, "D{style}"),
        }
    }
}

/// The magnitude with the digits that fit, or in scientific form if no significant one would.
fn general(number: f64, room: usize) -> Option<String> {
    let decimal = Decimal::new(number);
    let plain = room.checked_sub(decimal.whole_digits());
    let plain = plain.map(|spare| decimal.cut(decimal.places().min(spare.saturating_sub(1))));
    let significant = |text: &String| number == 0.0 || text.contains(|c| matches!(c, '1'..='9'));
    let scientific = || {
        // This form keeps a place for the sign, even where there is none.
        let most_places = room.saturating_sub("1.E+00".len() + usize::from(number > 0.0)).min(14);
        let mut forms = (0..=most_places).rev().map(|n| Decimal::new(number).scientific(n));
        forms.find(|text| text.len() <= room)
    };
    plain.clone().filter(significant).or_else(scientific).or(plain)
}

fn with_commas(digits: &str) -> String {
    let mut text = digits.to_owned();
    let point = digits.find('.').unwrap_or(digits.len());
    for index in (1..point).rev().skip(2).step_by(3) {
        text.insert(index, ',');
    }
    text
}
