//! Formulas, and files in and out.

mod commands;
mod corpus;
mod csv;
mod display;
mod formulas;
mod lotus;
mod native;

use std::path::Path;

use zsheet::Workbook;

/// The workbook of a `.sheet` file with these lines after its version.
fn sheet(lines: &str) -> Workbook {
    Workbook::from_bytes(format!("zsheet 1\n{lines}").as_bytes()).unwrap().0
}

/// Everything that a workbook holds, as the text of its `.sheet` file.
fn dump(workbook: &Workbook) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dump.sheet");
    workbook.save(&path).unwrap();
    std::fs::read_to_string(path).unwrap()
}

/// The workbook after a save in the format of `extension`.
fn reopened(workbook: &Workbook, extension: &str) -> Workbook {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(Path::new("copy").with_extension(extension));
    workbook.save(&path).unwrap();
    Workbook::open(path).unwrap().0
}

/// A scratch folder with these files, each a path and its content.
fn folder(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    folder
}

/// The message with which these bytes are refused.
fn refusal(bytes: impl AsRef<[u8]>) -> String {
    Workbook::from_bytes(bytes.as_ref()).expect_err("the file should be refused").to_string()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}
