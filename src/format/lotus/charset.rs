//! The two character sets of worksheet files, which do not say which one they use.

use super::Version;
use crate::value::lics;

/// The IBM PC's characters from 0x80 up.
const CP437: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒ\
                     áíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
                     └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀\
                     αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charset {
    Lics,
    Cp437,
}

impl Charset {
    /// Release 1A showed the PC's own characters. Later files use LICS, unless their labels draw
    /// lines or bars with the PC's, which LICS would read as `ÄÄÄ` or `ÍÍÍ`.
    pub fn guess<'a>(version: Version, mut labels: impl Iterator<Item = &'a [u8]>) -> Self {
        let is_stroke = |byte: u8| b"\xB0\xB1\xB2\xC4\xCD\xDB\xDC\xDF".contains(&byte);
        let draws = |label: &[u8]| match label {
            [b'\\', only] => is_stroke(*only),
            _ => label.windows(3).any(|run| is_stroke(run[0]) && run == [run[0]; 3]),
        };
        if version == Version::Wks || labels.any(draws) { Self::Cp437 } else { Self::Lics }
    }

    pub fn decode(self, bytes: &[u8]) -> String {
        let decode = |&byte: &u8| match (self, byte.checked_sub(0x80)) {
            (Self::Cp437, Some(high)) => CP437.chars().nth(high.into()).unwrap_or_default(),
            _ => lics::decode(byte),
        };
        bytes.iter().map(decode).collect()
    }

    /// `text` and a final zero in at most `size` bytes, or why that cannot be.
    pub fn encode(self, text: &str, size: usize) -> Result<Vec<u8>, String> {
        let encode = |symbol: char| match self {
            _ if symbol == '\0' => None,
            Self::Cp437 if !symbol.is_ascii() => {
                (0x80..=0xFF).zip(CP437.chars()).find(|code| code.1 == symbol).map(|code| code.0)
            }
            _ => lics::encode(symbol),
        };
        let code = |symbol| encode(symbol).ok_or_else(|| format!("it has no character {symbol:?}"));
        let bytes = text.chars().map(code).chain([Ok(0)]).collect::<Result<Vec<u8>, _>>()?;
        let too_long =
            || format!("it has room for {} characters here, not {}", size - 1, bytes.len() - 1);
        if bytes.len() > size { Err(too_long()) } else { Ok(bytes) }
    }

    /// As [`Charset::encode`], padded to `size`.
    pub fn field(self, text: &str, size: usize) -> Result<Vec<u8>, String> {
        let mut bytes = self.encode(text, size)?;
        bytes.resize(size, 0);
        Ok(bytes)
    }
}
