//! Statistics over the records that meet a criteria range.

use std::ops::ControlFlow::Continue;

use super::Body::General;
use super::Param::{Area, Number};
use super::statistics::{self, Statistic};
use super::{Call, Cells, Function, Outcome, Param, compare_text};
use crate::address::{Address, Range};
use crate::value::{Fault, Value};

pub const CRITERIA: Param = Area("criteria");
const QUERY: &[Param] = &[Area("table"), Number("field"), CRITERIA];

pub const FUNCTIONS: &[Function] = &[
    Function::new("DSUM", 91, QUERY, General(|call| over(call, statistics::sum)))
        .excel("DSUM(table,field+1,criteria)")
        .help("The sum of a field, counted from 0, over the records that meet the criteria.")
        .example("@DSUM(A1..C4,1,E1..E2)", "40"),
    Function::new("DAVG", 92, QUERY, General(|call| over(call, statistics::mean)))
        .excel("DAVERAGE(table,field+1,criteria)")
        .help("As @DSUM, for the mean.")
        .example("@DAVG(A1..C4,1,E1..E2)", "20"),
    Function::new("DCOUNT", 93, QUERY, General(|call| over(call, statistics::count)))
        .excel("DCOUNTA(table,field+1,criteria)")
        .help("As @DSUM, for the number of cells that are not blank.")
        .example("@DCOUNT(A1..C4,1,E1..E2)", "2"),
    Function::new("DMIN", 94, QUERY, General(|call| over(call, statistics::min)))
        .excel("DMIN(table,field+1,criteria)")
        .help("As @DSUM, for the least value.")
        .example("@DMIN(A1..C4,1,E1..E2)", "10"),
    Function::new("DMAX", 95, QUERY, General(|call| over(call, statistics::max)))
        .excel("DMAX(table,field+1,criteria)")
        .help("As @DSUM, for the greatest value.")
        .example("@DMAX(A1..C4,1,E1..E2)", "30"),
    Function::new("DVAR", 96, QUERY, General(|call| over(call, statistics::variance)))
        .excel("DVARP(table,field+1,criteria)")
        .help("As @DSUM, for the population variance.")
        .example("@DVAR(A1..C4,1,E1..E2)", "100"),
    Function::new("DSTD", 97, QUERY, General(|call| over(call, statistics::deviation)))
        .excel("DSTDEVP(table,field+1,criteria)")
        .help("As @DSUM, for the population standard deviation.")
        .example("@DSTD(A1..C4,1,E1..E2)", "10"),
];

fn over(call: &Call, statistic: Statistic) -> Outcome {
    let (table, field) = (call.range(0)?, call.count(1)?);
    if field >= table.width() as usize {
        return Err(Fault::Err);
    }
    let criteria = Criteria::new(call.cells, table, call.range(2)?);
    statistic(&|visitor| {
        call.each_cell(table.column(field as u32), |at, value| {
            if at.row > table.start.row && criteria.select(at.row) {
                visitor(value);
            }
        });
    })
}

/// A criteria range: field names over rows of tests. A record must pass all tests of some row.
pub struct Criteria<'a> {
    cells: &'a dyn Cells,
    table: Range,
    /// In the order of their rows.
    tests: Vec<Test>,
    has_empty_row: bool,
}

struct Test {
    at: Address,
    value: Value,
    /// The table's column that has the same heading.
    field: Option<u32>,
}

impl<'a> Criteria<'a> {
    pub fn new(cells: &'a dyn Cells, table: Range, criteria: Range) -> Self {
        let mut tests = Vec::new();
        cells.visit(criteria, &mut |at, value| {
            if at.row > criteria.start.row {
                let heading = cells.value(Address { row: criteria.start.row, ..at });
                tests.push(Test { at, value, field: field_named(cells, table, &heading) });
            }
            Continue(())
        });
        tests.sort_by_key(|test| test.at);
        let rows = tests.chunk_by(|a, b| a.at.row == b.at.row).count() as u32;
        Self { cells, table, tests, has_empty_row: rows < criteria.height() - 1 }
    }

    /// Whether the record in the sheet's `row` is selected.
    pub fn select(&self, row: u32) -> bool {
        let mut rows = self.tests.chunk_by(|a, b| a.at.row == b.at.row);
        self.has_empty_row || rows.any(|tests| tests.iter().all(|test| self.passes(test, row)))
    }

    fn passes(&self, test: &Test, row: u32) -> bool {
        let wanted = match self.cells.shifted(test.at, row - self.table.start.row - 1) {
            Some(text @ Value::Text(_)) => text,
            Some(result) => return result.as_number().is_some_and(|truth| truth != 0.0),
            None => test.value.clone(),
        };
        let Some(col) = test.field else { return false };
        match (wanted, self.cells.value(Address { row, col, ..self.table.start })) {
            (Value::Text(pattern), Value::Text(label)) => match pattern.strip_prefix('~') {
                Some(unwanted) => !label_matches(unwanted, &label),
                None => label_matches(&pattern, &label),
            },
            (Value::Text(_), _) => false,
            (wanted, found) => wanted.to_number() == found.to_number(),
        }
    }
}

/// The sheet's column in which `table` has this heading.
pub fn field_named(cells: &dyn Cells, table: Range, heading: &Value) -> Option<u32> {
    let is_heading = |at: &Address| match (cells.value(*at), heading) {
        (Value::Text(a), Value::Text(b)) => compare_text(&a, b).is_eq(),
        (value, _) => value == *heading && value != Value::Blank,
    };
    table.row(0).cells().find(is_heading).map(|at| at.col)
}

/// `?` stands for any character, and `*` for the rest of the label.
fn label_matches(pattern: &str, label: &str) -> bool {
    let mut label = label.chars();
    for wanted in pattern.chars() {
        match (wanted, label.next()) {
            ('*', _) => return true,
            ('?', Some(_)) => {}
            (_, Some(found)) if found.to_lowercase().eq(wanted.to_lowercase()) => {}
            _ => return false,
        }
    }
    label.next().is_none()
}
