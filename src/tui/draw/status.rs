//! The bottom line: the indicators, and a message or a hint.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthChar;

use super::{Theme, put, put_last, width};
use crate::machine::View;
use crate::tui::editor::Editor;
use crate::tui::picker::Wanted;

/// The notices shown at once. The rest are counted.
const MAX_NOTICES: usize = 6;

pub fn draw(
    buffer: &mut Buffer,
    area: Rect,
    editor: &Editor,
    view: &View,
    is_circular: bool,
    theme: &Theme,
) {
    let indicators = [
        ("END", view.end_pressed),
        ("CALC", editor.book().changes.are_pending()),
        ("CIRC", is_circular),
        ("STEP", editor.player.is_paused()),
        ("CMD", editor.session.is_running()),
    ];
    let lit = indicators.into_iter().filter(|&(_, is_lit)| is_lit);
    let rest = lit.fold(area, |rest, (name, _)| put_last(buffer, rest, name, theme.frame));

    let notices = editor.notices.iter().take(MAX_NOTICES).cloned();
    let more = editor.notices.len().checked_sub(MAX_NOTICES).filter(|&more| more > 0);
    let notices = notices.chain(more.map(|more| format!("and {more} more")));
    let errors = view.error.iter().map(|error| (error.clone(), theme.error));
    let messages: Vec<_> = notices.map(|notice| (notice, theme.warning)).chain(errors).collect();
    match &messages[..] {
        [(text, style)] if width(text) <= rest.width => drop(put(buffer, rest, text, *style)),
        _ => {
            put(buffer, rest, &hint(editor), Style::new());
            // Messages that need more room cover the lowest rows.
            let lines = messages.iter().flat_map(|(text, style)| {
                wrap(text, area.width.into()).into_iter().map(|line| (line, *style))
            });
            for ((line, style), y) in lines.rev().zip((0..area.y).rev()) {
                let row = Rect { y, ..area };
                row.positions().for_each(|position| buffer[position].reset());
                put(buffer, row, &line, style);
            }
        }
    }
}

/// The keys that matter most just now.
fn hint(editor: &Editor) -> String {
    let (session, player) = (&editor.session, &editor.player);
    let calcs = player.calcs;
    if editor.picker().is_some_and(|picker| picker.wanted == Wanted::Pattern) {
        "Enter places  Tab turns  Shift-Tab mirrors  Esc leaves".into()
    } else if !session.is_running() {
        let file = session.file().and_then(|file| file.file_name()).unwrap_or("(no file)".as_ref());
        let mark = if session.has_unsaved_changes() { "*" } else { "" };
        format!("{}{mark}  F1 keys  / menu  Ctrl-Q quit", file.display())
    } else if player.is_asking() {
        "The macro waits for you  Ctrl-C stops it".into()
    } else if player.is_paused() {
        let next =
            player.next_step.as_ref().map(|step| format!("  next {step}")).unwrap_or_default();
        format!("calc {calcs}  Ctrl-P go  Ctrl-N calc  Ctrl-O key{next}")
    } else {
        let delay = player.delay.as_millis();
        format!("calc {calcs}  Ctrl-C stop  Ctrl-P pause  Ctrl-F/D delay {delay} ms")
    }
}

/// Breaks `text` into lines: after a space where there is one.
fn wrap(mut text: &str, room: usize) -> Vec<String> {
    let mut lines = Vec::new();
    while !text.is_empty() {
        let mut used = 0;
        let overflow = text.char_indices().find(|&(index, symbol)| {
            used += symbol.width().unwrap_or(1);
            used > room && index > 0
        });
        let end = overflow
            .map_or(text.len(), |(end, _)| text[..end].rfind(' ').map_or(end, |space| space + 1));
        lines.push(text[..end].to_owned());
        text = &text[end..];
    }
    lines
}
