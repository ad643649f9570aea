//! The control panel: the current cell and the mode, then the edit line or the menu.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthChar;

use super::{Theme, put, put_last, skip, width};
use crate::error::printable;
use crate::machine::{Bar, Line, Mode, View};
use crate::sheet::Book;

/// Gives the places of the choices on show, each with its index.
pub fn draw(
    frame: &mut Frame,
    area: Rect,
    book: &Book,
    view: &View,
    theme: &Theme,
) -> Vec<(Rect, usize)> {
    let [first, second, third] =
        [0, 1, 2].map(|line| Rect { y: area.y + line, height: 1, ..area }.intersection(area));
    let buffer = frame.buffer_mut();
    let (mode, style) = match &view.indicator {
        _ if view.mode == Mode::Error => (view.mode.name(), theme.error),
        indicator => (indicator.clone().unwrap_or(view.mode.name()), theme.frame),
    };
    let rest = put_last(buffer, first, &mode, style);
    put(buffer, rest, &describe_cell(book), Style::new());

    let help = view.bar.as_ref().map_or("", |bar| &bar.choices[bar.highlight].help);
    let Some(line) = &view.line else {
        put(buffer, third, help, Style::new());
        return view.bar.iter().flat_map(|bar| draw_bar(buffer, second, bar, theme)).collect();
    };
    let cursor = draw_line(buffer, second, &view.prompt, line);
    if cursor.width > width(help) + 1 {
        put_last(buffer, cursor, help, Style::new());
    }
    let choices = view.bar.iter().flat_map(|bar| draw_bar(buffer, third, bar, theme)).collect();
    frame.set_cursor_position(cursor.as_position());
    choices
}

/// As in `B7: (C2) U [W12] +B5*B6`.
fn describe_cell(book: &Book) -> String {
    let at = book.settings.pointer;
    let style = book.style(at);
    let protection =
        if style.unprotected { Some("U") } else { book.settings.protection.then_some("PR") };
    let parts = [
        Some(format!("{at}:")),
        style.format.map(|format| format!("({format})")),
        protection.map(String::from),
        book.layout(at.sheet).widths.get(&at.col).map(|width| format!("[W{width}]")),
        Some(book.entry(at)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// Draws the line, scrolled to keep the cursor in sight. Gives the area from the cursor on.
fn draw_line(buffer: &mut Buffer, area: Rect, prompt: &str, line: &Line) -> Rect {
    let gap = if prompt.is_empty() || prompt.ends_with(' ') { "" } else { " " };
    let before = printable(&format!("{prompt}{gap}{}", line.before_cursor()));
    let mut room = usize::from(area.width.saturating_sub(1));
    let fitting = before.char_indices().rev().take_while(|(_, symbol)| {
        room.checked_sub(symbol.width().unwrap_or(0)).map(|left| room = left).is_some()
    });
    let start = fitting.last().map_or(before.len(), |(index, _)| index);
    let cursor = skip(area, put(buffer, area, &before[start..], Style::new()).width);
    put(buffer, cursor, &line.text[line.cursor..], Style::new());
    cursor
}

/// Draws the choices, or of a long list the lineful that has the highlight.
fn draw_bar(buffer: &mut Buffer, area: Rect, bar: &Bar, theme: &Theme) -> Vec<(Rect, usize)> {
    let widths: Vec<usize> =
        bar.choices.iter().map(|choice| width(choice.name.trim()).into()).collect();
    let room = usize::from(area.width);
    let fits = |gap: usize| widths.iter().sum::<usize>() + gap * (widths.len() - 1) <= room;
    let gap = if fits(1) && !fits(2) { 1 } else { 2 };
    let (mut places, mut x) = (Vec::new(), 0);
    for (index, &width) in widths.iter().enumerate() {
        if x + width > room && index > bar.highlight {
            put_last(buffer, skip(area, x.saturating_sub(gap) as u16), ">", Style::new());
            break;
        } else if x + width > room {
            (places, x) = (Vec::new(), 0);
        }
        places.push((skip(area, x as u16), index));
        x += width + gap;
    }
    for (place, index) in &mut places {
        let style = if *index == bar.highlight { theme.highlight } else { Style::new() };
        *place = put(buffer, *place, bar.choices[*index].name.trim(), style);
    }
    places
}
