//! Linear automata.

use proptest::prelude::*;

use super::Lab;
use crate::support::seeded;

fn rows(lab: &Lab, sheet: &str, steps: &str) -> Vec<String> {
    let shown = lab.ok(&format!("run {sheet} {steps} --glyphs 0123456789 --print BOARD"));
    shown.lines().map(String::from).collect()
}

fn new_rows(options: &str) -> Vec<String> {
    let lab = Lab::new();
    lab.ok(&format!("line new {options} -o l.sheet"));
    rows(&lab, "l.sheet", "")
}

/// The row after `row`, where `rule` gives a cell's new state from the states around it.
fn next(row: &str, radius: usize, rule: impl Fn(&[u64]) -> u64) -> String {
    let ring = row.bytes().map(|digit| u64::from(digit - b'0')).cycle();
    let ring: Vec<_> =
        ring.skip(radius * row.len() - radius).take(row.len() + 2 * radius).collect();
    ring.windows(2 * radius + 1).map(|cells| rule(cells).to_string()).collect()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn elementary_rules_follow_their_bits(rule: u8, start in "[01]{1,12}") {
        let rows = new_rows(&format!("--width 12 --rows 9 --rule {rule} --start {start}"));
        prop_assert_eq!((rows.len(), &rows[0]), (9, &format!("{start:0^12}")));
        for pair in rows.windows(2) {
            let bit = |c: &[u64]| u64::from(rule) >> (4 * c[0] + 2 * c[1] + c[2]) & 1;
            prop_assert_eq!(&pair[1], &next(&pair[0], 1, bit));
        }
    }

    #[test]
    fn totalistic_rules_follow_their_digits(k in 2..5u64, r in 1..4usize, code: u64, start in "[01]{2,9}") {
        let code = code % k.pow(((k - 1) * (2 * r as u64 + 1) + 1) as u32);
        let size = format!("--width {} --rows 9", start.len());
        let rows = new_rows(&format!("{size} --states {k} --radius {r} --code {code} --start {start}"));
        for pair in rows.windows(2) {
            let digit = |cells: &[u64]| code / k.pow(cells.iter().sum::<u64>() as u32) % k;
            prop_assert_eq!(&pair[1], &next(&pair[0], r, digit));
        }
    }
}

#[test]
fn dewdneys_gliders_have_their_periods() {
    for (rule, start, period, shift) in [
        ("--states 2 --radius 2 --code 20", "10111011", 9, 1),
        ("--states 2 --radius 2 --code 52", "10111011", 9, 1),
        ("--states 2 --radius 2 --code 20", "1001111011", 1, 1),
        ("--states 2 --radius 2 --code 20", "10010111", 2, 0),
        ("--states 3 --radius 1 --code 792", "120002", 3, 1),
    ] {
        let rows = new_rows(&format!("--width 40 --rows 12 {rule} --start {start}"));
        let moved = "0".repeat(shift) + &rows[0][..40 - shift];
        assert_eq!(rows[1..].iter().position(|row| *row == moved), Some(period - 1), "{start}");
    }
}

#[test]
fn parks_gun_fires() {
    let rows = rows(&Lab::new(), "park.sheet", "");
    let live = [0, 119, 238, 357, 476].map(|step| rows[step].matches('1').count());
    assert_eq!(live, [12, 26, 32, 38, 44]);
    let gun = rows[0].find('1').unwrap() - 5;
    assert_eq!(rows[238][gun..gun + 23], rows[0][gun..gun + 23]);
}

#[test]
fn the_rule_is_a_table_that_can_be_edited() {
    let lab = Lab::new();
    lab.ok("line new --width 15 --rows 8 --rule 90 -o l.sheet");
    let edited = rows(&lab, "l.sheet", "--set RULE=1");
    assert_eq!(edited, new_rows("--width 15 --rows 8 --rule 91"));
}

#[test]
fn a_code_may_be_long_but_not_too_long() {
    let sum_40_gives_7 = format!("7{}", "0".repeat(40));
    let options = format!("--width 5 --rows 2 --states 10 --radius 2 --code {sum_40_gives_7}");
    assert_eq!(new_rows(&format!("{options} --start 88888"))[1], "77777");
    for (options, status, cause) in [
        ("--code 16", 1, "below 2^4"),
        ("--code 1e3", 1, "whole number"),
        ("--rule 256", 2, "256"),
        ("--code 1 --states 11", 2, "11"),
        ("--code 1 --radius 51", 2, "51"),
        ("--rule 30 --start 102", 1, "0 to 1"),
        ("--rule 30 --width 2 --start 101", 1, "3 cells"),
        ("--rule 30 --rows 99999999999", 1, "too large"),
    ] {
        Lab::new().zsheet(&format!("line new {options} -o l.sheet")).fails(status, &[cause]);
    }
}
