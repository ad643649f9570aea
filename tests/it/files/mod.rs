//! Formulas, and files in and out.

mod corpus;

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
