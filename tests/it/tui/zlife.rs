//! A new user follows ZLIFE's own instructions, down to the glider.

use zsheet::Workbook;

use super::tmux::{Cells, Tmux, cells, evolve};
use crate::support::{project, range, shared};

fn demo() -> Cells {
    cells("H8 G9 I9 G10 I10 H11 Y9 X10 Z10 X11 Z11 Y12 Z12")
}

/// The keys that these rows name in brackets, as tmux spells them.
fn keys_named(text: &Workbook, rows: &str) -> String {
    let prose: String = text.screen(range(rows)).collect();
    let keys: Vec<_> = prose.split('[').filter_map(|part| Some(part.split_once(']')?.0)).collect();
    assert!(!keys.is_empty(), "{rows} names no key");
    let keys = keys.join(" ");
    keys.replace("Alt Z", "M-z").replace("Ctrl Break", "C-c").replace("Esc", "Escape")
}

/// Types a live cell into the demo at rest, as the text says, and watches the glider leave.
fn send_off_the_glider(tmux: &Tmux, calc: &str, run: &str) {
    let mut seed = evolve(&demo(), 17);
    seed.extend(cells("AA17"));
    tmux.press("F5 AA17 Enter 1 Enter").see_board(&seed).see("CALC");
    tmux.press(calc).see_no("CALC");
    tmux.press("Left /c Enter Right Enter").see("CALC");
    tmux.press("Right").see_cell("AA17: +AA57", "READY");
    tmux.press("C-p").press(run).press(&"C-n ".repeat(23)).see("calc 23 ");
    tmux.see_board(&evolve(&seed, 23));
    // Left alone, it wraps round the edge and collides, and the board ends with a period of 2.
    tmux.press("C-f C-f C-f C-p").see_board(&evolve(&seed, 101)).see("CMD");
}

#[test]
fn the_original_does_what_its_text_says() {
    let Some(path) = shared("zlife/ZLIFE.WKS") else { return };
    let Some(tmux) = Tmux::with_file(&path) else { return };
    let text = Workbook::open(&path).unwrap().0;
    let see_page = |page: &str| {
        let page = range(page);
        let rows = text.screen(page).zip(page.start().row() + 1..);
        let rows: Vec<_> =
            rows.map(|(line, row)| format!("{row:<4}{line}").trim_end().to_owned()).collect();
        tmux.until(&rows.join("\n"), |lines| lines[4..24] == rows);
    };
    see_page("A1..AJ20");
    tmux.press("PageDown");
    see_page("A21..AJ40");

    let home_and_run = keys_named(&text, "A11..AJ14");
    let run = home_and_run.strip_prefix("Home ").unwrap();
    tmux.press(&home_and_run).see_cell("A62:", "READY").see_no("CMD");
    tmux.press("Home").see_board(&Cells::new());
    tmux.press(&keys_named(&text, "A63..AJ63")).see_cell("A62:", "READY");
    let line_77 = text.screen(range("A77..AJ77")).next().unwrap();
    tmux.see(&line_77).press("M-d").see_cell("A1: +A41", "READY").see_no("CMD");

    tmux.press(run).see_board(&evolve(&demo(), 17)).see("CMD");
    let stop = keys_named(&text, "A78..AJ78");
    let (interrupt, escape) = stop.split_once(' ').unwrap();
    tmux.press(interrupt).see("Stopped in A61").see_no("CMD");
    tmux.press(escape).see_no("Stopped").see_cell("A1: +A41", "READY");

    send_off_the_glider(&tmux, &keys_named(&text, "A94..AJ98"), run);
}

#[test]
fn our_own_sheet_does_the_same_without_alt_or_function_keys() {
    let Some(tmux) = Tmux::with_file(&project("sheets/zlife.sheet")) else { return };
    tmux.see_screen(include_str!("screens/home.txt"));
    tmux.press("C-k z").see("A62:").see_no("CMD");
    tmux.press("C-r d Enter").see_board(&demo()).see_no("CMD");
    tmux.press("C-k z").see_board(&evolve(&demo(), 17));
    tmux.press("C-c").see("Stopped in A61");
    send_off_the_glider(&tmux, "C-k 9", "C-k z");
}
