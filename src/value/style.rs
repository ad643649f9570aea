//! A cell's format and protection, and a label's prefix.

use super::Format;

/// The character that starts a label, and sets its alignment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Prefix {
    #[default]
    Left = b'\'',
    Right = b'"',
    Center = b'^',
    Repeat = b'\\',
    /// Its row is left out of printed reports.
    Unprinted = b'|',
}

impl Prefix {
    pub fn from_char(symbol: char) -> Option<Self> {
        [Self::Left, Self::Right, Self::Center, Self::Repeat, Self::Unprinted]
            .into_iter()
            .find(|prefix| prefix.char() == symbol)
    }

    pub fn char(self) -> char {
        char::from(self as u8)
    }

    /// The prefix that `entry` starts with, and the text after it.
    pub fn split(entry: &str) -> Option<(Self, &str)> {
        let prefix = Self::from_char(entry.chars().next()?)?;
        Some((prefix, &entry[1..]))
    }
}

/// What stays with a cell when its content is erased.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Style {
    /// `None` follows the sheet's global format.
    pub format: Option<Format>,
    pub unprotected: bool,
}

const PROTECTED: u8 = 0x80;
const SPECIAL: u8 = 0x70;
/// The low bits that stand for D1 to D9.
const DATE_CODES: [u8; 9] = [2, 3, 4, 9, 10, 7, 8, 11, 12];

impl Style {
    /// The byte of [`Style::default`].
    pub const DEFAULT_BYTE: u8 = 0xFF;

    /// The style as 1-2-3 packs it, which is how cells store it too.
    pub fn to_byte(self) -> u8 {
        let format = match self.format {
            Some(Format::Fixed(places)) => places,
            Some(Format::Scientific(places)) => 0x10 | places,
            Some(Format::Currency(places)) => 0x20 | places,
            Some(Format::Percent(places)) => 0x30 | places,
            Some(Format::Comma(places)) => 0x40 | places,
            Some(Format::PlusMinus) => SPECIAL,
            Some(Format::General) => SPECIAL | 1,
            Some(Format::Text) => SPECIAL | 5,
            Some(Format::Hidden) => SPECIAL | 6,
            Some(Format::Date(style)) => SPECIAL | DATE_CODES[usize::from(style) - 1],
            None => SPECIAL | 15,
        };
        if self.unprotected { format } else { format | PROTECTED }
    }

    /// A code that 1-2-3 leaves unused gives the global format.
    pub fn from_byte(byte: u8) -> Self {
        let low = byte & 0x0F;
        let format = match (byte & SPECIAL, low) {
            (0x00, _) => Some(Format::Fixed(low)),
            (0x10, _) => Some(Format::Scientific(low)),
            (0x20, _) => Some(Format::Currency(low)),
            (0x30, _) => Some(Format::Percent(low)),
            (0x40, _) => Some(Format::Comma(low)),
            (SPECIAL, 0) => Some(Format::PlusMinus),
            (SPECIAL, 1) => Some(Format::General),
            (SPECIAL, 5) => Some(Format::Text),
            (SPECIAL, 6) => Some(Format::Hidden),
            (SPECIAL, _) => (1..).zip(DATE_CODES).find(|c| c.1 == low).map(|c| Format::Date(c.0)),
            _ => None,
        };
        Self { format, unprotected: byte & PROTECTED == 0 }
    }
}
