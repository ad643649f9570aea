//! Macros at the screen: prompts, menus, pauses, stepping, and a real application.

use super::tmux::Tmux;
use crate::support::shared;

const SHOP: &str = "\
name \\0 J1
J1: {menubranch J3}
J3: Order
K3: Leave
J4: Enter an order
K4: End the work
J5: {getlabel \"What? \",A1}{getnumber \"How many? \",B1}{goto}C1~{?}~{branch J1}
K5: '/qy";

#[test]
fn prompts_pauses_and_menus_work_from_opening_to_quitting() {
    let Some(tmux) = Tmux::with_sheet(SHOP) else { return };
    tmux.see_screen(include_str!("screens/macro-menu.txt"));
    tmux.press("Enter").see("What?").press("Bolts Enter").see("How many?").press("40 Enter");
    tmux.see_cell("C1:", "READY").see("CMD").press("+B1*2 Enter").see("Bolts          40       80");
    tmux.press("l").see("not saved").press("y").see("exit 0");
}

#[test]
fn a_flag_keeps_the_opening_macro_from_running() {
    let Some(tmux) = Tmux::new() else { return };
    tmux.write_sheet("shop.sheet", SHOP);
    tmux.edit(&["shop.sheet", "--no-autoexec"]);
    tmux.press("Down").see_cell("A2:", "READY").press("C-r Enter").see("Order  Leave");
    tmux.press("l").see("exit 0");
}

#[test]
fn a_macro_can_be_taken_key_by_key() {
    let Some(tmux) = Tmux::with_sheet("name \\S J1\nJ1: '7~{down}{let A2,8}") else { return };
    tmux.press("C-p M-s").see("next J1: 7").see_cell("A1:", "READY");
    tmux.press("C-o").see("next J1: ~").see_cell("A1:", "VALUE");
    tmux.press("C-o C-o").see("next J1: {let A2,8}").see_cell("A2:", "READY");
    tmux.press("C-p").see_cell("A2: 8", "READY").see_no("CMD");
}

#[test]
fn ctrl_c_stops_a_loop_or_a_wait_but_not_the_program() {
    let sheet = "name \\L J1\nJ1: {branch J1}\nname \\W J3\nJ3: {wait @now+0.5}";
    let Some(tmux) = Tmux::with_sheet(sheet) else { return };
    tmux.press("M-l").see("CMD").press("C-c").see("Stopped in J1");
    tmux.press("M-w").see("CMD").press("C-c").see("Stopped in J3");
    tmux.press("C-c").see("Ctrl-Q quits").press("Down").see_cell("A2:", "READY");
}

#[test]
fn an_error_names_its_cell_and_a_missing_macro_lists_the_others() {
    let Some(tmux) = Tmux::with_sheet("name \\E J1\nJ1: {down}{nonsense}") else { return };
    tmux.press("M-e").see_cell("A2:", "ERROR").see("cell J1, position 7").see("{nonsense}");
    tmux.press("M-q").see("there is no macro \\Q: the worksheet has \\E");
}

#[test]
fn what_was_printed_is_left_on_the_terminal() {
    let Some(tmux) = Tmux::with_sheet("A1: Report") else { return };
    tmux.press("/ppr Enter gq").see("READY").press("C-q y").see("exit 0").see("    Report");
}

#[test]
fn polynomial_regression_is_used_from_start_to_end() {
    let Some(path) = shared("corpus/pcsig/DISK0584/POLREG.WKS") else { return };
    let Some(tmux) = Tmux::with_file(&path) else { return };
    tmux.press("M-a").see("number of points");
    for answer in "5 1 2 2 4 3 5 4 4 5 5".split(' ') {
        tmux.press(answer).press("Enter");
    }
    // By orthogonal polynomials, y = 0.2 + 81/35 x - 2/7 x^2.
    tmux.see("2nd").see("MENU").press("2").see("2.314").see("-0.285").see("Quit");
    tmux.press("q").see_no("CMD").press("C-q y").see("exit 0");
}
