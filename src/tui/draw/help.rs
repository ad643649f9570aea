//! F1: the page of keys.

use ratatui::buffer::Buffer;
use ratatui::style::Style;

use super::{Theme, put};

/// It fits a terminal of 80x24. Lines at the margin are headings.
const PAGE: &str = include_str!("help.txt");

pub fn draw(buffer: &mut Buffer, theme: &Theme) {
    for (line, row) in PAGE.lines().zip(buffer.area.rows()) {
        let style = if line.starts_with(' ') { Style::new() } else { theme.frame };
        buffer.set_style(row, style);
        put(buffer, row, line, style);
    }
}
