//! Standard output during a run: printed ranges, and watched ones frame by frame.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use terminal_size::{Height, terminal_size};

use super::interrupt;
use crate::address::Range;
use crate::cli::console;
use crate::error::{Result, printable};
use crate::render;
use crate::sheet::Book;

/// Holds the display back, hides the cursor and stops long lines from wrapping.
const BEGIN_FRAME: &str = "\x1b[?2026h\x1b[?25l\x1b[?7l";
/// Erases what a taller frame left, and undoes all that, so that any exit leaves a sound terminal.
const END_FRAME: &str = "\x1b[J\x1b[?7h\x1b[?25h\x1b[?2026l";
const ERASE_REST_OF_LINE: &str = "\x1b[K";

pub struct Screen {
    glyphs: Option<Vec<char>>,
    /// Each with the recalculations since its --watch.
    watched: Vec<(Range, u64)>,
    is_terminal: bool,
    delay: Duration,
    last_frame: Instant,
    /// The lines above the cursor that the next frame is drawn over.
    drawn: usize,
}

impl Screen {
    pub fn new(glyphs: Option<&str>, delay: Duration) -> Self {
        Self {
            glyphs: glyphs.map(|glyphs| printable(glyphs).chars().collect()),
            watched: Vec::new(),
            is_terminal: io::stdout().is_terminal(),
            delay,
            last_frame: Instant::now(),
            drawn: 0,
        }
    }

    pub fn is_animating(&self) -> bool {
        self.is_terminal && !self.watched.is_empty()
    }

    /// Leaves the last frame where it is, because something else is about to be written.
    pub fn move_on(&mut self) {
        self.drawn = 0;
    }

    pub fn write(&mut self, text: &str) -> Result<()> {
        self.move_on();
        console::print(text)
    }

    pub fn print(&mut self, book: &Book, range: Range) -> Result<()> {
        const CHUNK: usize = 1 << 16;
        let mut text = String::new();
        for row in 0..range.height() {
            text += &self.line(book, range, row);
            text.push('\n');
            if text.len() > CHUNK {
                interrupt::check()?;
                self.write(&std::mem::take(&mut text))?;
            }
        }
        self.write(&text)
    }

    pub fn watch(&mut self, book: &Book, range: Range) -> Result<()> {
        self.watched.push((range, 0));
        if self.is_terminal { self.draw(book) } else { self.print(book, range) }
    }

    /// Follows a recalculation.
    pub fn next_frame(&mut self, book: &Book) -> Result<()> {
        self.watched.iter_mut().for_each(|(_, generation)| *generation += 1);
        if self.is_animating() {
            interrupt::sleep(self.delay.saturating_sub(self.last_frame.elapsed()))?;
            return self.draw(book);
        }
        (0..self.watched.len()).try_for_each(|index| self.print(book, self.watched[index].0))
    }

    fn line(&self, book: &Book, range: Range, row: u32) -> String {
        match &self.glyphs {
            Some(glyphs) => render::glyph_row(book, range.row(row), glyphs),
            None => book.row_text(range, row).trim_end().into(),
        }
    }

    /// Draws over the last frame in one write, and never erases first, so that nothing flickers.
    fn draw(&mut self, book: &Book) -> Result<()> {
        let height = terminal_size().map_or(24, |(_, Height(height))| height.into());
        // Each range needs a line for its caption, and the cursor needs one.
        let room = (height - 1u32) / self.watched.len() as u32;
        let mut lines = Vec::new();
        for &(range, generation) in &self.watched {
            let shown = range.height().min(room.saturating_sub(1));
            lines.extend((0..shown).map(|row| self.line(book, range, row)));
            let population = render::population(book, range);
            let cut = match range.height() - shown {
                0 => String::new(),
                hidden => format!("  ({hidden} more rows do not fit)"),
            };
            lines.push(format!("generation {generation}  population {population}{cut}"));
        }
        let up = if self.drawn > 0 { format!("\r\x1b[{}A", self.drawn) } else { String::new() };
        let body = lines.join(&format!("{ERASE_REST_OF_LINE}\n"));
        (self.drawn, self.last_frame) = (lines.len(), Instant::now());
        console::print(format_args!("{BEGIN_FRAME}{up}{body}{ERASE_REST_OF_LINE}\n{END_FRAME}"))
    }
}
