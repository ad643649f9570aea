//! Modules depend one way.

use std::path::{Path, PathBuf};

use crate::support::project;

/// Each may use only those before it. docs/architecture.md says what they do.
const LAYERS: [&str; 15] = [
    "address", "error", "value", "function", "formula", "sheet", "recalc", "workbook", "format",
    "machine", "macros", "life", "render", "tui", "cli",
];

fn files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

fn layer(name: &str) -> usize {
    LAYERS.iter().position(|layer| *layer == name).unwrap_or_else(|| panic!("{name} is no layer"))
}

#[test]
fn each_module_uses_only_those_before_it() {
    for module in project("src").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = module.file_stem().unwrap().to_str().unwrap();
        if matches!(name, "lib" | "main") {
            continue;
        }
        for file in files(&module).into_iter().filter(|file| !file.ends_with("tests.rs")) {
            for path in std::fs::read_to_string(&file).unwrap().split("crate::").skip(1) {
                let used = path.split(|c: char| !c.is_alphanumeric()).next().unwrap();
                // An error names its cell, and a bad address is an error: the two are one layer.
                assert!(layer(used) <= layer(name).max(1), "{} uses {used}", file.display());
            }
        }
    }
}
