//! Turns a terminal's keys into 1-2-3's, or into the editor's own commands.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::machine::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    /// Short for these letters of the slash menu.
    Menu(&'static str),
    Help,
    Undo,
    PickMacro,
    PickPattern,
    Flip,
    Pause,
    StepKey,
    StepCalc,
    Faster,
    Slower,
}

/// F1 to F10.
const FUNCTION_KEYS: [Input; 10] = [
    Input::Help,
    Input::Key(Key::Edit),
    Input::Key(Key::Name),
    Input::Key(Key::Abs),
    Input::Key(Key::Goto),
    Input::Key(Key::Window),
    Input::Key(Key::Query),
    Input::Key(Key::Table),
    Input::Key(Key::Calc),
    Input::Key(Key::Graph),
];

#[derive(Default)]
pub struct Keyboard {
    /// Whether the last key was Ctrl-K, which stands in for Alt and for the function keys.
    is_prefixed: bool,
}

impl Keyboard {
    pub fn read(&mut self, event: KeyEvent) -> Vec<Input> {
        if event.kind == KeyEventKind::Release {
            return Vec::new();
        }
        let is_prefixed = std::mem::take(&mut self.is_prefixed);
        let [ctrl, alt] =
            [KeyModifiers::CONTROL, KeyModifiers::ALT].map(|key| event.modifiers.contains(key));
        let input = match event.code {
            // Windows reports AltGr so.
            KeyCode::Char(symbol) if ctrl && alt && !symbol.is_ascii_alphabetic() => {
                plain(event.code)
            }
            KeyCode::Char('k') if ctrl => {
                self.is_prefixed = true;
                None
            }
            code if ctrl => with_ctrl(code),
            KeyCode::Char(letter) if (alt || is_prefixed) && letter.is_ascii_alphabetic() => {
                Some(Input::Key(Key::Alt(letter.to_ascii_uppercase())))
            }
            KeyCode::Char('0') if is_prefixed => plain(KeyCode::F(10)),
            KeyCode::Char(digit @ '1'..='9') if is_prefixed => {
                plain(KeyCode::F(digit as u8 - b'0'))
            }
            // As in Release 2.2: STEP, RUN and UNDO.
            KeyCode::F(2) if alt => Some(Input::Pause),
            KeyCode::F(3) if alt => Some(Input::PickMacro),
            KeyCode::F(4) if alt => Some(Input::Undo),
            // A terminal sends Alt as Escape, so a key close behind a real Escape looks the same.
            code @ (KeyCode::Char(_) | KeyCode::Enter) if alt => {
                return [KeyCode::Esc, code].into_iter().filter_map(plain).collect();
            }
            code => plain(code),
        };
        input.into_iter().collect()
    }
}

fn with_ctrl(code: KeyCode) -> Option<Input> {
    Some(match code {
        // Where Ctrl-Break is sent at all, it is as Ctrl-C or as Ctrl-\, which reads as Ctrl-4.
        KeyCode::Char('c' | '\\' | '4') | KeyCode::Pause => Input::Key(Key::Break),
        KeyCode::Char('h') => Input::Key(Key::Backspace),
        KeyCode::Char('j') => Input::Key(Key::Enter),
        KeyCode::Char('u') => Input::Key(Key::ClearEntry),
        KeyCode::Left => Input::Key(Key::BigLeft),
        KeyCode::Right => Input::Key(Key::BigRight),
        KeyCode::PageUp => Input::Key(Key::NextSheet),
        KeyCode::PageDown => Input::Key(Key::PreviousSheet),
        KeyCode::Char('q') => Input::Menu("qy"),
        KeyCode::Char('s') => Input::Menu("fs"),
        KeyCode::Char('z') => Input::Undo,
        KeyCode::Char('r') => Input::PickMacro,
        KeyCode::Char('l') => Input::PickPattern,
        KeyCode::Char('t') => Input::Flip,
        KeyCode::Char('p') => Input::Pause,
        KeyCode::Char('o') => Input::StepKey,
        KeyCode::Char('n') => Input::StepCalc,
        KeyCode::Char('f') => Input::Faster,
        KeyCode::Char('d') => Input::Slower,
        _ => return None,
    })
}

fn plain(code: KeyCode) -> Option<Input> {
    Some(Input::Key(match code {
        KeyCode::F(number) => {
            return FUNCTION_KEYS.get(usize::from(number).checked_sub(1)?).copied();
        }
        KeyCode::Char(symbol) if !symbol.is_control() => Key::Char(symbol),
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Escape,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Insert => Key::Insert,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Tab => Key::BigRight,
        KeyCode::BackTab => Key::BigLeft,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        _ => return None,
    }))
}
