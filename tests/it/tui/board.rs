//! Editing a Life board: flipping cells, placing patterns, and undoing.

use super::tmux::{Cells, Tmux, cells, evolve};
use crate::support::{project, zsheet};

/// ZLIFE's three pages, built and empty.
fn empty_board() -> Option<Tmux> {
    let tmux = Tmux::with_file(&project("sheets/zlife.sheet"))?;
    tmux.press("M-z Home").see_board(&Cells::new());
    Some(tmux)
}

#[test]
fn a_key_or_a_click_flips_a_cell_and_the_board_goes_on() {
    let Some(tmux) = empty_board() else { return };
    tmux.press("Down Right Space Right C-t Right Space Right Space Space").mouse(0, 22, 9);
    let drawn = cells("B2 C2 D2 J6");
    tmux.see_board(&drawn).mouse(2, 8, 4).see_cell("C1: +C41", "READY").see_board(&drawn);
    tmux.press("F9").see_board(&cells("C1 C2 C3"));
    tmux.press("F9").see_board(&cells("B2 C2 D2"));
    tmux.press("C-z C-z C-z").see_board(&cells("B2 C2 D2")).see_cell("J6: +J46", "READY");
}

#[test]
fn a_pattern_is_placed_at_the_pointer() {
    let Some(tmux) = empty_board() else { return };
    tmux.press("F5 E5 Enter C-l gl").see_screen(include_str!("screens/pattern.txt"));
    let mut placed = cells("F5 G6 E7 F7 G7");
    tmux.press("Enter").see_board(&placed);
    tmux.press("F5 P5 Enter C-l blinker Tab Enter");
    std::fs::write(tmux.path("two.cells"), "OO\nOO\n").unwrap();
    tmux.press("F5 AA15 Enter C-l two.cells Enter");
    placed.extend(cells("P5 P6 P7 AA15 AB15 AA16 AB16"));
    tmux.see_board(&placed).press("F9 F9 F9").see_board(&evolve(&placed, 3));
    tmux.press("C-l gosper Enter").see("passes the 36x20 board's edge").see("ERROR");
}

#[test]
fn the_board_can_be_edited_while_its_macro_runs() {
    let Some(tmux) = empty_board() else { return };
    tmux.press("M-z").see("CMD").see_no("calc 0 ");
    tmux.press("Down Down Right C-l block Enter").see_board(&cells("B3 C3 B4 C4"));
    tmux.press("+").see("delay 50 ms").press("- -").see("delay 200 ms");
    tmux.press("C-p").see("STEP").mouse(0, 22, 9).mouse(0, 24, 9).mouse(0, 26, 9);
    tmux.press("C-n").see_board(&cells("B3 C3 B4 C4 K5 K6 K7"));
    tmux.press("C-z").see_board(&Cells::new()).see_no("CMD");
}

#[test]
fn undo_takes_back_a_whole_macro() {
    let Some(tmux) = empty_board() else { return };
    tmux.press("C-z").see("LIFE IN THREE PAGES").press("C-z").see("There is nothing to undo");
    tmux.press("M-z Home").see_board(&Cells::new());
}

#[test]
fn keys_work_while_a_large_board_runs() {
    let Some(tmux) = Tmux::new() else { return };
    zsheet(tmux.path(""), &["life", "new", "--size", "256x256", "-o", "large.sheet"]).ok();
    tmux.edit(&["large.sheet", "--delay", "0"]);
    tmux.press("M-z").see("CMD").see_no("calc 0 ");
    tmux.press("PageDown Right").see("B21: +B533").see("CMD");
    tmux.press("C-c").see("Stopped in");
}
