//! Runs each function's example, and checks that the reference page is the table's.

use super::{CATEGORIES, Function};
use crate::workbook::Workbook;

const SAMPLE: &str = "\
zsheet 1
values A1..E4
  `Item` `Qty` `Flow` _ `Item`
  `pear` 10    -100   _ `pear`
  `plum` 20    10     _ _
  `pear` 30    110    _ _
";

#[test]
fn each_example_gives_its_result() {
    let (workbook, _) = Workbook::from_bytes(SAMPLE.as_bytes()).unwrap();
    for function in Function::all() {
        let (formula, result) = function.example;
        assert!(formula.contains(function.name) && !function.help.is_empty(), "{function}");
        let value = workbook.evaluate(formula).unwrap();
        match value.as_number().zip(result.parse::<f64>().ok()) {
            Some((ours, right)) => assert!((ours - right).abs() < 1e-9, "{formula} is {ours}"),
            None => assert_eq!(value.to_string(), result, "{formula}"),
        }
    }
}

#[test]
fn every_opcode_of_release_2_but_the_add_in_call_is_one_function() {
    let mut opcodes: Vec<u8> = Function::all().filter_map(|function| function.opcode).collect();
    opcodes.sort_unstable();
    assert_eq!(opcodes, Vec::from_iter((31..=121).filter(|&opcode| opcode != 114)));
}

#[test]
fn the_reference_page_is_up_to_date() {
    let mut page = format!(
        "<!-- Generated from src/function: run the tests with ZSHEET_BLESS=1. -->\n\
         # @functions\n\n\
         [Formulas](formulas.md) gives the rules that all functions share. Those marked † are not \
         in 1-2-3 Release 2,\nso a WK1 file cannot hold them. The examples read this sheet:\n\n\
         ```text\n{SAMPLE}```\n"
    );
    for (category, functions) in CATEGORIES {
        page += &format!(
            "\n## {category}\n\n| Function | Gives | Example | Result |\n|---|---|---|---|\n"
        );
        for function in functions {
            let (help, (formula, result)) = (function.help, function.example);
            let mark = if function.opcode.is_none() { " †" } else { "" };
            page += &format!("| `{function}`{mark} | {help} | `{formula}` | {result} |\n");
        }
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/functions.md");
    if std::env::var_os("ZSHEET_BLESS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap_or_default();
    assert!(written == page, "docs/functions.md is stale: run the tests with ZSHEET_BLESS=1");
}
