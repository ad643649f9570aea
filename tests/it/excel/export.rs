//! Exported formulas keep 1-2-3's meaning when another program recalculates them.

use std::path::PathBuf;

use tempfile::TempDir;
use zsheet::{Address, ErrorKind, Value, Warning, Workbook};

use super::peers::{Peer, Stored, agree};
use crate::support::{at, range, workbook};

/// A table in A1..D6, with criteria beside it. B5, F9 and all below row 9 are blank.
const DATA: &[&str] = &[
    "Item|Qty|Flow|Note||Item|Qty|Item|Item|Qty",
    "pear|10|-100|1985||pear|+B2>15|p*|~p?ar|20",
    "Pear|20|10|x",
    "pearl|20|110|3",
    "fig||0|5",
    "apple|50|n/a|4",
    "1|2|3|B3",
    "10|20|30",
];

/// Formulas on [`DATA`], and their results as worked out from 1-2-3's rules.
const CASES: &str = include_str!("exports.tsv");

pub fn cases() -> impl Iterator<Item = (Address, &'static str, &'static str)> {
    CASES.lines().zip(0..).map(|(line, row)| {
        let (formula, result) = line.split_once('\t').unwrap();
        (Address::new(12, row).unwrap(), formula, result)
    })
}

pub fn sample() -> Workbook {
    let mut workbook = Workbook::new();
    workbook.set_manual(true);
    for (line, row) in DATA.iter().zip(0..) {
        for (entry, col) in line.split('|').zip(0..) {
            let entry = if entry == "1985" { "'1985" } else { entry };
            workbook.enter(Address::new(col, row).unwrap(), entry).unwrap();
        }
    }
    cases().for_each(|(cell, formula, _)| workbook.enter(cell, formula).unwrap());
    workbook.set_manual(false);
    workbook
}

pub fn expected(text: &str) -> Value {
    match text {
        "ERR" => Value::Err,
        "NA" => Value::Na,
        _ => text.parse::<f64>().map_or_else(|_| text.trim_matches('"').into(), Value::from),
    }
}

/// The folder must outlive the use of the path.
pub fn export(workbook: &Workbook) -> (TempDir, PathBuf, Vec<Warning>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("export.xlsx");
    let warnings = workbook.save(&path).unwrap();
    (folder, path, warnings)
}

fn written(entries: &[(&str, &str)], cell: &str) -> String {
    let (_folder, path, _) = export(&workbook(entries));
    Stored::read(&path).formulas.remove(&at(cell)).unwrap()
}

#[track_caller]
fn assert_results(stored: &Stored, judge: &str) {
    let wrong = cases().filter(|(cell, _, result)| !agree(&stored.value(*cell), &expected(result)));
    let wrong = wrong.map(|(cell, formula, result)| {
        let (text, value) = (&stored.formulas[&cell], stored.value(cell));
        format!("{formula} is {result}, but ={text} gives {value:?}\n")
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{judge}:\n{wrong}");
}

#[test]
fn every_case_is_live_and_has_its_result_stored() {
    let (_folder, path, warnings) = export(&sample());
    assert_eq!(warnings, []);
    assert_results(&Stored::read(&path), "as stored");
}

#[test]
fn every_case_survives_a_recalculation_by_gnumeric() {
    let (_folder, path, _) = export(&sample());
    let Some(stored) = Peer::Gnumeric.recalculate(&path) else { return };
    assert_results(&stored, "Gnumeric");
}

#[test]
fn every_case_survives_a_recalculation_by_libreoffice() {
    let (_folder, path, _) = export(&sample());
    let Some(stored) = Peer::LibreOffice.recalculate(&path) else { return };
    assert_results(&stored, "LibreOffice");
}

#[test]
fn ordinary_formulas_read_as_a_person_would_write_them() {
    let data = [("A1", "1"), ("A2", "2"), ("A3", "3"), ("B1", "label"), ("C1", "7")];
    for (formula, in_excel) in [
        ("(A1+A2)*$A$3", "(A1+A2)*$A$3"),
        ("@SUM(A1..A3)/2", "SUM(A1:A3)/2"),
        ("+A1+B1", "A1+N(B1)"),
        ("-A1^2", "-(A1^2)"),
        ("+A1>A2", "IF(A1>A2,1,0)"),
        ("(A1>A2)*5", "(A1>A2)*5"),
        ("@IF(A1>0#AND#A2>0#AND#A3,1,B1)", "IF(AND(A1>0,A2>0,A3<>0),1,B1)"),
        ("@IF(B1=\"yes\",1,2)", "IF(B1=\"yes\",1,2)"),
        ("@VLOOKUP(2,A1..C3,2)", "VLOOKUP(2,A1:C3,3)"),
        ("@PMT(A1*10,A2/12,A3)", "PMT(A2/12,A3,-(A1*10))"),
        ("@DATE(85,6,30)", "DATE(1985,6,30)"),
        ("@MID(B1,A1,2)", "MID(B1,A1+1,2)"),
        ("@NOW+@RAND", "NOW()+RAND()"),
    ] {
        assert_eq!(written(&[&data[..], &[("E5", formula)]].concat(), "E5"), in_excel);
    }
}

#[test]
fn a_deleted_reference_stays_a_formula() {
    let mut workbook = workbook(&[("A1", "1"), ("B1", "3"), ("C1", "@ROUND(A1/B1,5)")]);
    workbook.move_range(range("F9"), at("B1")).unwrap();
    let (_folder, path, warnings) = export(&workbook);
    let stored = Stored::read(&path);
    assert_eq!(stored.formulas[&at("C1")], "ROUND(A1/#REF!,5)");
    assert_eq!((stored.value(at("C1")), warnings), (Value::Err, vec![]));
}

#[test]
fn what_excel_cannot_compute_is_a_value_and_is_reported() {
    let long = format!("+\"{}\"", "x".repeat(300));
    let deep = format!("{}1{}", "@ABS(".repeat(65), ")".repeat(65));
    for (formula, cause) in [
        ("@CELLPOINTER(\"row\")", "@CELLPOINTER"),
        ("@CELL(\"format\",A1..A1)", "this attribute"),
        ("@@(\"RATE\")", "range name"),
        ("@CHAR(200)", "beyond ASCII"),
        ("@INT(@MOD(@RAND,1))", "random number twice"),
        ("+A2000000+1", "no cell A2000000"),
        (&long, "255 characters"),
        (&deep, "64 functions"),
        (&format!("@SUM({}1)", "1,".repeat(255)), "255 arguments"),
        (&format!("{}1", "1234567+".repeat(1024)), "8192 characters"),
    ] {
        let workbook = workbook(&[("B2", formula)]);
        let (_folder, path, warnings) = export(&workbook);
        assert!(
            matches!(&warnings[..], [w] if w.cell() == Some(at("B2")) && w.message().contains(cause)),
            "{warnings:?}"
        );
        assert_eq!(Stored::read(&path).value(at("B2")), workbook.value(at("B2")), "{formula}");
        assert_eq!(Workbook::open(&path).unwrap().0.entry(at("B2")), workbook.entry(at("B2")));
    }
}

#[test]
fn labels_stay_text() {
    let labels = [("A1", "'=1+1"), ("A2", "'007"), ("A3", "'@SUM(1)"), ("A4", "a\u{1}b_x0041_")];
    let workbook = workbook(&labels);
    let (_folder, path, _) = export(&workbook);
    let stored = Stored::read(&path);
    assert!(stored.formulas.is_empty());
    for (cell, _) in labels {
        assert_eq!(stored.value(at(cell)), workbook.value(at(cell)));
    }
}

#[test]
fn a_cell_beyond_excels_sheet_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let error = workbook(&[("B1048577", "1")]).save(folder.path().join("a.xlsx")).unwrap_err();
    assert_eq!((error.kind(), error.cell()), (ErrorKind::Limit, Some(at("B1048577"))));
}
