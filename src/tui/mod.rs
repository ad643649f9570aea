//! The full-screen editor: one more driver of the keystroke machine, which draws its state.

mod board;
mod draw;
mod editor;
mod history;
mod keys;
mod mouse;
mod picker;
mod player;
mod terminal;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use ratatui::crossterm::event::{self, Event};

pub use editor::Editor;

use crate::error::Result;
use draw::{Targets, Theme};
use keys::Keyboard;
use terminal::Screen;

/// The longest that a macro or a flood of keys goes on before the screen is drawn again.
const FRAME: Duration = Duration::from_millis(16);

/// Takes over the terminal until the user quits.
pub fn run(editor: &mut Editor) -> Result<()> {
    let mut screen = Screen::open()?;
    let (theme, mut keyboard) = (Theme::from_environment(), Keyboard::default());
    let mut targets = Targets::default();
    while !editor.has_quit() {
        screen.draw(|frame| targets = draw::draw(frame, editor, &theme))?;
        let mut patience = editor.patience();
        let mut frame_end = None;
        while let Some(event) = next_event(patience)? {
            match event {
                Event::Key(key) => {
                    keyboard.read(key).into_iter().for_each(|input| editor.take(input))
                }
                Event::Mouse(mouse) => editor.take_mouse(mouse, &targets),
                _ => {}
            }
            // A macro that has just been started or answered comes before the next key.
            let is_late = *frame_end.get_or_insert(Instant::now() + FRAME) < Instant::now();
            if is_late || editor.has_quit() || editor.has_fresh_work() {
                break;
            }
            patience = Some(Duration::ZERO);
        }
        // A key shows at once, and not only after the next recalculation.
        if frame_end.is_some() && editor.patience().is_some() && !editor.has_fresh_work() {
            screen.draw(|frame| targets = draw::draw(frame, editor, &theme))?;
        }
        editor.play();
    }
    Ok(())
}

/// With no limit to its patience, this sleeps until something happens.
fn next_event(patience: Option<Duration>) -> Result<Option<Event>> {
    let is_ready = patience.map_or(Ok(true), event::poll)?;
    Ok(is_ready.then(event::read).transpose()?)
}
