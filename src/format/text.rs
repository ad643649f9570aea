//! Text files as people save them: any common encoding, and any kind of line end.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text of a file, or `None` for one that is not text.
pub fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    /// How much of a file is looked at for signs that it is binary.
    const SAMPLE: usize = 4096;
    let unmarked_utf16 = match bytes {
        [1..=0xFF, 0, 1..=0xFF, 0, ..] => Some((UTF_16LE, 0)),
        [0, 1..=0xFF, 0, 1..=0xFF, ..] => Some((UTF_16BE, 0)),
        _ => None,
    };
    let text = match Encoding::for_bom(bytes).or(unmarked_utf16) {
        Some((encoding, mark)) => {
            encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..])?
        }
        None => match std::str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(_) => {
                let is_odd = |byte: &&u8| byte.is_ascii_control() && !b"\t\n\r\x1A".contains(byte);
                let sample = &bytes[..bytes.len().min(SAMPLE)];
                if sample.iter().filter(is_odd).count() * 50 > sample.len() {
                    return None;
                }
                WINDOWS_1252.decode_without_bom_handling(bytes).0
            }
        },
    };
    if text.chars().take(SAMPLE).any(|symbol| symbol == '\0') {
        return None;
    }
    // DOS ends a text file with Ctrl-Z, and the first Macs ended lines with a lone CR.
    Some(match text.strip_suffix('\x1A').unwrap_or(&text) {
        body if !body.contains('\n') => body.replace('\r', "\n").into(),
        body if body.len() < text.len() => body.to_owned().into(),
        _ => text,
    })
}
