//! The Lotus International Character Set: Latin-1, but for the codes listed here.

#[rustfmt::skip]
const EXCEPTIONS: [(u8, char); 20] = [
    (0x95, 'ı'), (0x97, '▲'), (0x98, '▼'), (0x9A, '•'), (0x9B, '←'), (0xA0, 'ƒ'), (0xA4, '„'),
    (0xA6, '₧'), (0xA8, '¤'), (0xAC, 'Δ'), (0xAD, 'π'), (0xAE, '≥'), (0xAF, '÷'), (0xB4, '“'),
    (0xB8, '™'), (0xBE, '≤'), (0xD7, 'Œ'), (0xDD, 'Ÿ'), (0xF7, 'œ'), (0xFD, 'ÿ'),
];

/// Every code has a character of its own, so decoding loses nothing.
pub fn decode(code: u8) -> char {
    match EXCEPTIONS.iter().find(|exception| exception.0 == code) {
        Some(exception) => exception.1,
        // Unassigned, and Latin-1's ÿ is taken: a private-use character keeps it apart.
        None if code == 0xFF => '\u{f8ff}',
        None => char::from(code),
    }
}

pub fn encode(symbol: char) -> Option<u8> {
    let ascii = u8::try_from(symbol).ok().filter(u8::is_ascii);
    ascii.or_else(|| (0x80..=0xFF).find(|&code| decode(code) == symbol))
}
