//! PNG pictures and animated GIFs, with a square for each cell.

use std::borrow::Cow;
use std::io::{self, Write};
use std::str::FromStr;
use std::time::Duration;

use crate::address::Range;
use crate::error::{Error, ErrorKind, Result};
use crate::sheet::Book;

/// The most pixels in a picture.
pub const MAX_PIXELS: u64 = 1 << 28;
/// The longest side of a picture whose scale is left to us, unless one pixel a cell is longer.
const COMFORTABLE_SIDE: u32 = 800;
const COMFORTABLE_SCALE: u32 = 16;

/// For the states 0 to 9. Higher states go through 1 to 9 again.
const COLOURS: [u32; 10] = [
    0xFFFFFF, 0x1B2A41, 0xE69F00, 0x56B4E9, 0x009E73, 0xD55E00, 0xCC79A7, 0x0072B2, 0xF0E442,
    0x999999,
];
/// The palette's index and the colour for a value that is no state, such as ERR or 0.5.
const NO_STATE: (u8, Colour) = (255, Colour(0xFF00FF));

/// Red, green and blue, as 0xRRGGBB.
#[derive(Clone, Copy, Debug)]
pub struct Colour(u32);

impl FromStr for Colour {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let digits = text.trim().trim_start_matches('#');
        let digits: String = match digits.len() {
            3 => digits.chars().flat_map(|digit| [digit; 2]).collect(),
            _ => digits.into(),
        };
        let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let colour = u32::from_str_radix(&digits, 16).ok().filter(|_| is_hex).map(Self);
        colour.ok_or_else(|| Error::new(ErrorKind::Invalid, "expected a colour such as ff8800"))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Look {
    /// The side of a cell in pixels, or `None` to suit the range.
    pub scale: Option<u32>,
    /// For the first states; the others keep their usual colours.
    pub colours: Vec<Colour>,
}

impl Look {
    fn palette(&self) -> Vec<u8> {
        let usual = COLOURS.iter().chain(COLOURS[1..].iter().cycle()).map(|&rgb| Colour(rgb));
        let colours = self.colours.iter().copied().chain(usual.skip(self.colours.len()));
        let colours = colours.take(NO_STATE.0.into()).chain([NO_STATE.1]);
        colours.flat_map(|Colour(rgb)| rgb.to_be_bytes().into_iter().skip(1)).collect()
    }
}

/// A range at a scale that gives a picture of a bearable size.
#[derive(Clone, Copy)]
struct Canvas {
    range: Range,
    scale: usize,
    width: u32,
    height: u32,
}

impl Canvas {
    fn new(range: Range, look: &Look, max_side: u32) -> Result<Self> {
        let fitting = COMFORTABLE_SIDE / range.width().max(range.height());
        let scale = look.scale.unwrap_or(fitting.clamp(1, COMFORTABLE_SCALE));
        let [width, height] = [range.width(), range.height()].map(|n| n as u64 * u64::from(scale));
        if width.max(height) > max_side.into() || width * height > MAX_PIXELS {
            let message = format!(
                "{range} at scale {scale} is {width}x{height} pixels; the most is {max_side} a \
                 side and {MAX_PIXELS} in all"
            );
            return Err(Error::new(ErrorKind::Limit, message));
        }
        Ok(Self { range, scale: scale as usize, width: width as u32, height: height as u32 })
    }

    /// Each pixel's index in the palette, row by row.
    fn paint(self, book: &Book) -> Vec<u8> {
        let (width, scale) = (self.width as usize, self.scale);
        let mut pixels = vec![0; width * self.height as usize];
        for (at, value) in book.values(self.range) {
            let state = super::state(&value).unwrap_or(NO_STATE.0);
            let (col, row) = (at.col - self.range.start.col, at.row - self.range.start.row);
            let corner = (row as usize * width + col as usize) * scale;
            for line in (0..scale).filter(|_| state != 0) {
                pixels[corner + line * width..][..scale].fill(state);
            }
        }
        pixels
    }
}

pub fn png(book: &Book, range: Range, look: &Look) -> Result<Vec<u8>> {
    let canvas = Canvas::new(range, look, i32::MAX as u32)?;
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, canvas.width, canvas.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(look.palette());
    let mut writer = encoder.write_header().map_err(io::Error::other)?;
    writer.write_image_data(&canvas.paint(book)).map_err(io::Error::other)?;
    writer.finish().map_err(io::Error::other)?;
    Ok(bytes)
}

/// A GIF that loops. Each frame is written as it comes, and none is kept.
pub struct Animation<W: Write> {
    encoder: gif::Encoder<W>,
    canvas: Canvas,
    /// In hundredths of a second.
    delay: u16,
}

impl<W: Write> Animation<W> {
    pub fn new(range: Range, look: &Look, delay: Duration, out: W) -> Result<Self> {
        let canvas = Canvas::new(range, look, u16::MAX.into())?;
        let encoder =
            gif::Encoder::new(out, canvas.width as u16, canvas.height as u16, &look.palette());
        let mut encoder = encoder.map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        // Browsers slow down a GIF that asks for less than two hundredths.
        let delay = (delay.as_millis() / 10).clamp(2, u16::MAX.into()) as u16;
        Ok(Self { encoder, canvas, delay })
    }

    pub fn add_frame(&mut self, book: &Book) -> Result<()> {
        let frame = gif::Frame {
            width: self.canvas.width as u16,
            height: self.canvas.height as u16,
            delay: self.delay,
            buffer: Cow::Owned(self.canvas.paint(book)),
            ..gif::Frame::default()
        };
        Ok(self.encoder.write_frame(&frame).map_err(io::Error::other)?)
    }

    pub fn finish(self) -> Result<()> {
        Ok(self.encoder.into_inner().map_err(io::Error::other)?.flush()?)
    }
}
