//! Saving, retrieving and quitting.

use zsheet::{Value, Workbook};

use super::tmux::Tmux;
use crate::support::at;

#[test]
fn an_empty_sheet_is_saved_and_retrieved_in_every_format() {
    let Some(tmux) = Tmux::new() else { return };
    tmux.edit(&[]);
    tmux.see("(no file)");
    for (extension, number) in ["sheet", "xlsx", "wk1", "wks", "csv", "tsv"].into_iter().zip(10..) {
        let name = format!("saved.{extension}");
        tmux.press(&format!("Home {number} Right +A1*2 Enter /fs {name} Enter"));
        // A table holds no formula, so the work does not count as saved.
        if extension.ends_with("sv") {
            tmux.press("/wey").see("not saved").press("y");
        } else {
            tmux.press("/wey");
        }
        tmux.see_cell("A1:", "READY");
        let saved = Workbook::open(tmux.path(&name)).unwrap().0;
        assert_eq!(saved.value(at("B1")), Value::Number(f64::from(2 * number)));
        tmux.press(&format!("/fr {name} Enter Home")).see_cell(&format!("A1: {number}"), "READY");
    }
    tmux.press("/qy").see("exit 0");
}

#[test]
fn quitting_with_unsaved_changes_asks_first() {
    let Some(tmux) = Tmux::with_sheet("A1: 1") else { return };
    tmux.press("2 C-q").see("not saved").press("n").see_cell("A1: 2", "READY").see("test.sheet*");
    tmux.press("C-s Enter").see("Replace").press("r").see("test.sheet  ");
    tmux.press("C-q").see("exit 0");
    assert_eq!(Workbook::open(tmux.path("test.sheet")).unwrap().0.entry(at("A1")), "2");
}

#[test]
fn a_failed_save_is_reported_and_the_work_stays() {
    let Some(tmux) = Tmux::with_sheet("A1: 1") else { return };
    tmux.press("2 Enter /fs out.pdf Enter").see_cell("A1: 2", "ERROR").see(".xlsx");
    tmux.press("C-q").see("not saved");
}

#[test]
fn undo_passes_over_a_save_and_takes_back_a_retrieve() {
    let Some(tmux) = Tmux::with_sheet("A1: 1") else { return };
    tmux.press("2 Enter /fs copy.sheet Enter /fr test Enter").see_cell("A1: 1", "READY");
    tmux.press("C-z Left").see_cell("A1: 2", "READY").see("copy.sheet");
    tmux.press("C-z Left").see_cell("A1: 1", "READY").see("copy.sheet*");
}

#[test]
fn a_macro_writes_only_where_it_is_allowed() {
    for (options, allowed) in [(&[][..], false), (&["--out-dir", "out"], true)] {
        let Some(tmux) = Tmux::new() else { return };
        tmux.write_sheet("test.sheet", "name \\S J1\nJ1: '/fsnew.wk1~{down}");
        tmux.edit(&[&["test.sheet"], options].concat());
        tmux.press("M-s").see(if allowed { "A2:" } else { "--out-dir" });
        assert_eq!(tmux.path("out/new.wk1").exists(), allowed);
        assert!(!tmux.path("new.wk1").exists());
    }
}
