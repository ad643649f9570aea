//! /Print.

use super::{session, table};

/// The printer's lines after these keys in the /Print menu.
fn printed(cells: &str, keys: &str) -> Vec<String> {
    let mut session = session(&table(cells));
    session.workbook_mut().set_now("1985-06-30").unwrap();
    session.type_keys(keys).unwrap();
    session.take_printed().lines().map(String::from).collect()
}

#[test]
fn a_page_has_66_lines_and_56_of_them_are_its_body() {
    let lines = printed("", "/dfA1..A57~1~~~/pprA1..A57~agpq");
    assert_eq!(lines.len(), 132);
    assert_eq!(
        [&lines[4], &lines[5], &lines[60], &lines[61], &lines[71]].map(|line| line.trim()),
        ["", "1", "56", "", "57"]
    );
    assert_eq!(lines[5], format!("{:12}", 1));
}

#[test]
fn pages_have_headers_footers_and_borders() {
    let keys = "/pprB2..B4~oml1~mr21~mt0~mb0~p9~hTop||#~f|@~brA1~bcA1~s\\015~qgpq";
    let page = |number: u8, body: &[&str]| {
        let header = format!(" Top                {number}");
        let lines =
            [&[&header, "", "", "          Head"], body, &["", "", "      30-Jun-85"]].concat();
        lines.into_iter().map(String::from).collect::<Vec<_>>()
    };
    let expected =
        [page(1, &[" a        x", " b        y"]), page(2, &[" c        z", ""])].concat();
    assert_eq!(printed("|Head;a|x;b|y;c|z", keys), expected);
}

#[test]
fn unformatted_output_is_bare() {
    for (keys, expected) in [
        (
            "/pprA1..B2~omnouqglgq",
            &["a        b", "c               2", "", "a        b", "c               2"][..],
        ),
        ("/pprA1..B2~oml0~mr10~ouqgq", &["a", "c", "b", "       2"]),
        ("/pprB1..B2~omnouocqgooaqgq", &["B1: 'b", "B2: 1+1", "b", "       2"]),
        ("|note~/pprA1..A2~omnouqgq", &["c"]),
        ("/wgdpl1~r80~t1~b1~p60~qq/pprA1~oml9~ouqcfgq", &[" a"]),
        ("/pprA1~omnoubrA2~qcbgq", &["a"]),
    ] {
        assert_eq!(printed("a|b;c|1+1", keys), expected, "{keys}");
    }
}

#[test]
fn a_page_break_starts_a_page() {
    let lines = printed("a;b", "{down}/wp/pprA1..A3~oouofqgq");
    assert_eq!((lines[5].trim(), lines[71].trim()), ("a", "b"));
}

#[test]
fn a_cleared_range_cannot_be_printed() {
    super::check_refusals(
        &[],
        &[("/pprA1~crg", "no print range"), ("/pprA1~cag", "no print range")],
    );
}

#[test]
fn a_label_runs_on_across_the_strips_of_a_very_wide_print() {
    let label = "x".repeat(200);
    let cells = [("A1", &*label), ("A2", "short")];
    let printed = super::typed(&cells, "/pprA1..ZZZ40~oouqgq").take_printed();
    assert_eq!((printed.matches('x').count(), printed.matches("short").count()), (200, 1));
}

#[test]
fn endless_printing_ends_at_a_limit() {
    super::check_refusals(&[], &[("/pprA1..ZZZ999999~g", "limit of 64 MB")]);
}
