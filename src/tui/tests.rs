//! The editor without a terminal: inputs in, a buffer out.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{
    KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::draw::{Targets, Theme, draw};
use super::history::MAX_STEPS;
use super::keys::{Input, Keyboard};
use super::*;
use crate::machine::Key;
use crate::macros::Session;
use crate::value::Value;
use crate::workbook::Workbook;

const SHEET: &str = "zsheet 1
A1: 日本語のラベル
B2: +B2+1
name \\A C3
C3: {down}{getnumber \"How many? \",D4}{calc}{menubranch E5}
E5: One
F5: Another choice with a name that is wider than some windows
";

fn editor() -> Editor {
    Editor::new(Session::new(Workbook::from_bytes(SHEET.as_bytes()).unwrap().0), Duration::ZERO)
}

fn type_text(editor: &mut Editor, text: &str) {
    for symbol in text.chars() {
        editor.take(Input::Key(if symbol == '~' { Key::Enter } else { Key::Char(symbol) }));
    }
}

#[test]
fn undo_reaches_back_to_its_limit() {
    let mut editor = editor();
    (0..=MAX_STEPS).for_each(|number| type_text(&mut editor, &format!("{number}~")));
    (0..=MAX_STEPS).for_each(|_| editor.take(Input::Undo));
    assert_eq!(editor.book().value(Default::default()), Value::Number(0.0));
    assert_eq!(editor.notices, ["There is nothing to undo"]);
}

#[test]
fn a_key_close_behind_escape_is_not_lost() {
    let read = Keyboard::default().read(KeyEvent::new(KeyCode::Char('/'), KeyModifiers::ALT));
    assert_eq!(read, [Input::Key(Key::Escape), Input::Key(Key::Char('/'))]);
}

#[derive(Clone, Debug)]
enum Deed {
    Input(Input),
    Type(&'static str),
    Mouse(MouseEventKind, u16, u16),
    Resize(u16, u16),
}

fn deed() -> impl Strategy<Value = Deed> {
    use {Key::*, MouseEventKind as Mouse, prop::sample::select};
    let keys =
        [Enter, Escape, Down, Right, End, PageDown, BigRight, Edit, Name, Goto, Break, Alt('A')];
    let commands =
        [Input::Undo, Input::PickMacro, Input::Flip, Input::Pause, Input::StepKey, Input::StepCalc];
    let texts =
        ["/wtb", "/wcs200~", "/wch~", "/re", "@SUM(", "界\u{301}", "IV8192~", "ZZZ16777216~", "+("];
    let left = MouseButton::Left;
    let mice = vec![
        Mouse::Down(left),
        Mouse::Drag(left),
        Mouse::ScrollUp,
        Mouse::ScrollDown,
        Mouse::ScrollRight,
    ];
    prop_oneof![
        select(keys.map(Input::Key).to_vec()).prop_map(Deed::Input),
        select(commands.to_vec()).prop_map(Deed::Input),
        select(texts.to_vec()).prop_map(Deed::Type),
        (select(mice), 0..40u16, 0..12u16).prop_map(|(kind, x, y)| Deed::Mouse(kind, x, y)),
        (0..50u16, 0..14u16).prop_map(|(width, height)| Deed::Resize(width, height)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150, rng_seed: RngSeed::Fixed(1985), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn break_returns_to_ready_from_anything_in_any_window(deeds in prop::collection::vec(deed(), 30)) {
        let (mut editor, theme, mut targets) = (editor(), Theme::from_environment(), Targets::default());
        let mut terminal = Terminal::new(TestBackend::new(40, 12)).unwrap();
        for deed in deeds {
            match deed {
                Deed::Input(input) => editor.take(input),
                // A stray `/` would open menus that lead to files.
                Deed::Type(text) if editor.session.is_at_rest() || !text.starts_with('/') => {
                    type_text(&mut editor, text);
                }
                Deed::Type(_) => {}
                Deed::Mouse(kind, column, row) => {
                    let modifiers = KeyModifiers::NONE;
                    editor.take_mouse(MouseEvent { kind, column, row, modifiers }, &targets);
                }
                Deed::Resize(width, height) => terminal.backend_mut().resize(width, height),
            }
            editor.play();
            terminal.draw(|frame| targets = draw(frame, &mut editor, &theme)).unwrap();
        }
        (0..2).for_each(|_| editor.take(Input::Key(Key::Break)));
        prop_assert!(editor.session.is_at_rest() && editor.patience().is_none());
    }
}
