//! The keystroke machine and the macro runner.

mod keys;

use zsheet::{Error, Session};

use crate::support::{range, workbook};

/// A session with these entries.
fn session(entries: &[(&str, &str)]) -> Session {
    Session::new(workbook(entries))
}

/// A session with these entries, after these keys.
#[track_caller]
fn typed(entries: &[(&str, &str)], keys: &str) -> Session {
    let mut session = session(entries);
    session.type_keys(keys).unwrap_or_else(|error| panic!("{keys}: {error}"));
    session.finish().unwrap_or_else(|error| panic!("{keys}: {error}"));
    session
}

/// The error that these keys end with.
#[track_caller]
fn refusal(entries: &[(&str, &str)], keys: &str) -> Error {
    session(entries).type_keys(keys).expect_err(keys)
}

/// The entries of a range: cells joined by `|`, and rows by `;`.
fn entries(session: &Session, cells: &str) -> String {
    let cells: Vec<_> = range(cells).cells().collect();
    let rows = cells.chunk_by(|a, b| a.row() == b.row()).map(|row| {
        row.iter().map(|&at| session.workbook().entry(at)).collect::<Vec<_>>().join("|")
    });
    rows.collect::<Vec<_>>().join(";")
}

/// Checks that each row's keys, typed on `sheet`, leave its range with its entries.
#[track_caller]
fn check(sheet: &[(&str, &str)], cases: &[(&str, &str, &str)]) {
    for (keys, cells, expected) in cases {
        assert_eq!(entries(&typed(sheet, keys), cells), *expected, "{keys}");
    }
}

#[track_caller]
fn number(session: &Session, cell: &str) -> f64 {
    let value = session.workbook().value(session.workbook().locate(cell).unwrap().start());
    value.as_number().unwrap_or_else(|| panic!("{cell} is {value:?}"))
}

fn pointer(session: &Session) -> String {
    session.workbook().evaluate("@CELLPOINTER(\"address\")").unwrap().to_string().replace('$', "")
}
