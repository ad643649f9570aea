//! Runs every macro of the corpus: with no answer, then with each choice of its first menu.
//!
//! With `--nocapture` it lists the outcomes, and every run that failed.

use std::collections::BTreeMap;
use std::path::Path;

use tempfile::TempDir;
use zsheet::{Error, ErrorKind, Session, Workbook};

use crate::support::shared;

const MAX_STEPS: u64 = 20_000;

fn run(path: &Path, workbook: &Workbook, name: &str, answer: Option<&str>) -> Result<(), Error> {
    let out = TempDir::new().unwrap();
    let mut session = Session::new(workbook.clone());
    session.allow_reading(path.parent().unwrap());
    session.allow_writing(out.path());
    session.set_file(path);
    session.set_max_steps(MAX_STEPS);
    answer.into_iter().for_each(|answer| session.queue_answer(answer));
    session.run_macro(name).and_then(|()| session.finish())
}

/// The names in a message that shows a menu.
fn choices(error: &Error) -> Vec<&str> {
    let rows = error.message().lines().skip_while(|line| *line != "Choose one of:").skip(1);
    rows.filter_map(|row| row.trim_start().split("  ").next()).collect()
}

/// What came of a run, and whether 1-2-3 would surely have done the same.
fn verdict(outcome: &Result<(), Error>) -> (&'static str, bool) {
    let Err(error) = outcome else { return ("ends", true) };
    match error.kind() {
        ErrorKind::NeedsInput => ("waits for input", true),
        _ if error.message().ends_with("does not exist") => ("stops at a missing file", true),
        ErrorKind::Address => ("names a range that does not exist", false),
        ErrorKind::Limit => ("reaches the step limit", false),
        ErrorKind::Unsupported => ("uses an unknown or refused command", false),
        _ => ("stops at another error", false),
    }
}

#[test]
fn the_corpus_macros_run() {
    let Some(corpus) = shared("corpus") else { return };
    let manifest = std::fs::read_to_string(corpus.join("manifest.tsv")).unwrap();
    let is_lotus = |row: &&str| {
        row.split('\t')
            .nth(1)
            .is_some_and(|format| format.contains("WKS") || format.contains("WK1"))
    };
    let mut tally = BTreeMap::new();
    for file in manifest.lines().filter(is_lotus).filter_map(|row| row.split('\t').next()) {
        let path = corpus.join(file);
        let Ok((workbook, _)) = Workbook::open(&path) else { continue };
        let names = workbook.names().map(|(name, _)| name);
        for name in names.filter(|name| name.len() == 2 && name.starts_with('\\')) {
            let first = run(&path, &workbook, name, None);
            let choices = first.as_ref().err().map(choices).unwrap_or_default();
            let later = choices
                .into_iter()
                .map(|choice| (choice, run(&path, &workbook, name, Some(choice))));
            for (choice, outcome) in [("", first.clone())].into_iter().chain(later) {
                *tally.entry(verdict(&outcome)).or_insert(0) += 1;
                if let (Err(error), (_, false)) = (&outcome, verdict(&outcome)) {
                    println!("{file} {name} {choice}: {error}");
                }
            }
        }
    }
    let all: u32 = tally.values().sum();
    let sound: u32 = tally.iter().filter(|((_, sound), _)| *sound).map(|(_, count)| count).sum();
    tally.iter().for_each(|((outcome, _), count)| println!("{count:4} of {all}: {outcome}"));
    assert!(all > 500 && sound * 100 >= all * 95, "{sound} of {all}: {tally:?}");
}
