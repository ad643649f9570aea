//! The generated reference, a walk over the whole menu tree, and what only drivers in the crate see.

use std::fmt::Write;

use super::keywords::{KEYWORDS, SLASH_X};
use super::{Event, Session, list_macros};
use crate::machine::{Action, Item, KEY_NAMES, Key, MAIN, Mode};
use crate::workbook::Workbook;

/// Every item of the tree, with the items that lead to it.
fn paths() -> Vec<Vec<&'static Item>> {
    let mut waiting: Vec<_> = MAIN.iter().rev().map(|item| vec![item]).collect();
    let mut paths = Vec::new();
    while let Some(path) = waiting.pop() {
        let below = submenu(path[path.len() - 1]).iter().rev();
        waiting.extend(below.map(|item| [&path[..], &[item]].concat()));
        paths.push(path);
    }
    paths
}

fn submenu(item: &Item) -> &'static [Item] {
    match item.action {
        Action::Open(items) | Action::Stay(items) | Action::RunAndStay(_, items) => items,
        _ => &[],
    }
}

fn letters(path: &[&Item]) -> String {
    path.iter().map(|item| item.name[..1].to_lowercase()).collect()
}

fn reference() -> Result<String, std::fmt::Error> {
    let mut page = String::from(
        "# Macro and menu reference\n\nGenerated from the tables that the code runs on. \
         [Macros](macros.md) explains how they work together.\n\n## Keys\n\n\
         `~` is Enter, and `{~}`, `{{}` and `{}}` type those characters. \
         Each key takes a count, as in `{DOWN 4}`.\n\n| Key | Does |\n|---|---|\n",
    );
    for (_, names, help) in KEY_NAMES {
        writeln!(page, "| `{{{}}}` | {help} |", names.join("}` `{"))?;
    }
    page += "\n## Keywords\n\nAn argument in brackets may be left out.\n\n| Keyword | Does |\n|---|---|\n";
    for keyword in KEYWORDS {
        writeln!(page, "| `{}` | {} |", keyword.usage(), keyword.help)?;
    }
    page += "\n## /X commands\n\n| Command | Does |\n|---|---|\n";
    for command in SLASH_X {
        writeln!(page, "| `{}` | {} |", command.usage, command.help)?;
    }
    page +=
        "\n## The menu\n\nA menu that *stays* comes back after each of its commands, until Quit.\n";
    for path in
        paths().into_iter().filter(|path| path.len() == 1 || path[path.len() - 1].name != "Quit")
    {
        let item = path[path.len() - 1];
        let stays = matches!(item.action, Action::Stay(_) | Action::RunAndStay(..));
        let help = item.help.replace('|', "\\|") + if stays { " (*stays*)" } else { "" };
        let names: Vec<_> = path[1..].iter().map(|item| item.name).collect();
        match path.len() {
            1 if submenu(item).is_empty() => writeln!(page, "\n### /{}\n\n{help}.", item.name)?,
            1 => writeln!(
                page,
                "\n### /{}\n\n{help}.\n\n| Keys | Item | Does |\n|---|---|---|",
                item.name
            )?,
            // The branches of /Graph would only say "Accepted" a hundred times.
            3.. if path[0].name == "Graph" => {}
            _ => writeln!(page, "| `/{}` | {} | {help} |", letters(&path), names.join(" "))?,
        }
    }
    Ok(page)
}

#[test]
fn the_reference_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/macro-reference.md");
    if std::env::var_os("ZSHEET_BLESS").is_some() {
        std::fs::write(path, reference().unwrap()).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == reference().unwrap(),
        "run with ZSHEET_BLESS=1"
    );
}

#[test]
fn every_item_has_a_letter_of_its_own() {
    for path in paths() {
        let letters: Vec<_> =
            submenu(path[path.len() - 1]).iter().map(|item| &item.name[..1]).collect();
        assert!((1..letters.len()).all(|n| !letters[..n].contains(&letters[n])), "{letters:?}");
    }
}

#[test]
fn every_command_can_be_answered_and_escaped_from() {
    for path in
        paths().iter().filter(|path| !matches!(path[path.len() - 1].action, Action::Refuse(_)))
    {
        for ending in ["{esc 12}", "~~~~{esc 12}"] {
            let mut session = session(&[]);
            let keys = format!("{{goto}}B2~/{}{ending}", letters(path));
            let outcome = session.type_keys(&keys);
            assert_eq!(session.view().mode, Mode::Ready, "{keys}: {outcome:?}");
        }
    }
}

#[test]
fn every_graph_setting_is_accepted_with_a_warning() {
    let is_setting = |item: &Item| matches!(item.action, Action::Run(_) | Action::RunAndLeave(_));
    for path in
        paths().iter().filter(|path| path[0].name == "Graph" && is_setting(path[path.len() - 1]))
    {
        let mut session = session(&[]);
        session.type_keys(&format!("/{}", letters(path))).unwrap();
        while session.machine.is_asking() {
            let is_text = session.view().mode == Mode::Edit;
            session.type_keys(if is_text { "1~" } else { "~" }).unwrap();
        }
        assert_eq!(session.view().mode, Mode::Menu, "{}", letters(path));
        assert_eq!(session.take_warnings().len(), 1, "{}", letters(path));
    }
}

/// With these lines from A1 down as the macro `\A`.
fn session(lines: &[&str]) -> Session {
    let mut workbook = Workbook::new();
    for (row, line) in (0..).zip(lines) {
        workbook.set_value(crate::Address::at(0, row), *line).unwrap();
    }
    workbook.define_name("\\A", "A1".parse().unwrap()).unwrap();
    Session::new(workbook)
}

fn press(session: &mut Session, keys: &str) {
    for key in super::notation::keys(keys) {
        session.press(key);
        session.resume(100).unwrap();
    }
}

#[test]
fn a_driver_hears_of_each_step() {
    let mut session = session(&["{calc}/xgA2~", "{?}"]);
    session.set_tracing(true);
    session.start_macro("a").unwrap();
    let step = |cell: &str, text: &str| Event::Step { cell: cell.parse().ok(), text: text.into() };
    let events: Vec<_> = (0..6).map(|_| session.resume(100).unwrap()).collect();
    let (about_to, done) = (Event::AboutToCalc, Event::Recalculated);
    assert_eq!(
        events,
        [
            step("A1", "{calc}"),
            about_to,
            done,
            step("A1", "/xgA2~"),
            step("A2", "{?}"),
            Event::NeedsInput
        ]
    );
}

#[test]
fn the_view_follows_a_persons_keys() {
    let mut session = session(&["{goto}B1~{?}~{getlabel Name:,B2}"]);
    for (keys, mode, line) in [
        ("{right}x", Mode::Label, "x"),
        ("{esc}1+", Mode::Value, "1+"),
        ("{down}", Mode::Point, "1+B2"),
        ("*~", Mode::Edit, "1+B2*"),
        ("{esc 2}/z", Mode::Menu, ""),
        ("c{down}", Mode::Point, "B1..B2"),
        ("{name}", Mode::Names, ""),
        ("nowhere~", Mode::Error, ""),
        ("~", Mode::Ready, ""),
    ] {
        press(&mut session, keys);
        let view = session.view();
        assert_eq!(
            (view.mode, view.line.unwrap_or_default().text.as_str()),
            (mode, line),
            "{keys}"
        );
    }
    assert!(!session.has_unsaved_changes());
    session.press(Key::Alt('a'));
    assert_eq!(session.resume(100).unwrap(), Event::NeedsInput);
    press(&mut session, "7~");
    assert_eq!(session.view().prompt, "Name:");
    press(&mut session, "Ann~");
    assert_eq!(session.workbook().evaluate("+B2&@STRING(B1,0)").unwrap(), "Ann7".into());
    assert!(session.has_unsaved_changes() && !session.is_running());
}

#[test]
fn a_listing_flags_other_dialects() {
    let mut session = session(&["{down}{Services}fr{SUB}/xmC1~", "{A9}{branch \\A}"]);
    session.type_keys("{let C1,Choice}{let C3,\"{system dir}\"}").unwrap();
    let listing = &list_macros(&session.workbook().book)[0];
    assert_eq!((listing.name.as_str(), listing.lines.len()), ("\\A", 2));
    assert_eq!(listing.unsupported, ["{SERVICES}", "{SUB}", "{SYSTEM}"]);
}

#[test]
fn only_a_command_that_a_person_typed_may_name_any_file() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("mine.sheet");
    let mut session = session(&[&format!("/fs{}", path.display())]);
    session.run_macro("A").unwrap();
    press(&mut session, "~");
    assert!(session.view().error.unwrap().contains("leads out") && !path.exists());

    press(&mut session, &format!("~{{down}}5~/fs{}~", path.display()));
    assert!(!session.has_unsaved_changes() && session.file() == Some(&*path));
    press(&mut session, "6~/fry~");
    assert_eq!(session.workbook().entry("A2".parse().unwrap()), "5");
    assert!(!session.has_unsaved_changes());
}
