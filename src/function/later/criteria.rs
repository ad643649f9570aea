//! Statistics over the cells that meet Excel's criteria, such as `">5"` and `"p*"`.

use rustc_hash::FxHashSet;

use super::lists::{self, without_text};
use super::matching::{compare_alike, is_like};
use super::values::read_number;
use crate::address::{Address, Range};
use crate::function::Body::General;
use crate::function::Param::{Any, Area, Values};
use crate::function::database::{CRITERIA, field_named};
use crate::function::statistics::{self, Sample, Statistic};
use crate::function::{Call, Function, Outcome, Param};
use crate::value::{Fault, Value};

const FILTER: &[Param] = &[Area("values"), Area("range"), Values("criterion")];
const QUERY: &[Param] = &[Area("table"), Any("field"), CRITERIA];

pub const FUNCTIONS: &[Function] = &[
    Function::later("COUNTIFS", &[Area("range"), Values("criterion")], General(count))
        .help(
            "How many cells meet a criterion: a value, a pattern, or text such as \">5\". \
             More ranges may follow, each with its criterion.",
        )
        .example("@COUNTIFS(B1..B9,\">15\")", "2"),
    Function::later("SUMIFS", FILTER, General(|call| filtered(call, statistics::sum)))
        .help("The sum of the values in the places that @COUNTIFS would count.")
        .example("@SUMIFS(B2..B4,B2..B4,\"<>20\")", "40"),
    Function::later("AVERAGEIFS", FILTER, General(|call| filtered(call, statistics::mean)))
        .help("As @SUMIFS, for the mean.")
        .example("@AVERAGEIFS(B2..B4,B2..B4,\">=20\")", "25"),
    Function::later("XDSUM", QUERY, General(|call| query(call, statistics::sum)))
        .excel("DSUM")
        .help(
            "Excel's DSUM. The field is a heading, or counts from 1. Criteria are those of \
             @COUNTIFS, but plain text matches any label that starts with it.",
        )
        .example("@XDSUM(A1..C4,\"Qty\",E1..E2)", "40"),
    Function::later("XDAVG", QUERY, General(|call| query(call, statistics::mean)))
        .excel("DAVERAGE")
        .help("As @XDSUM, for the mean.")
        .example("@XDAVG(A1..C4,2,E1..E2)", "20"),
    Function::later("XDCOUNT", QUERY, General(|call| query(call, lists::count)))
        .excel("DCOUNT")
        .help("As @XDSUM, for how many are numbers.")
        .example("@XDCOUNT(A1..C4,1,E1..E2)", "0"),
    Function::later("XDCOUNTA", QUERY, General(|call| records(call, &statistics::count)))
        .excel("DCOUNTA")
        .help("As @XDSUM, for how many are not blank.")
        .example("@XDCOUNTA(A1..C4,1,E1..E2)", "2"),
    Function::later("XDMIN", QUERY, General(|call| query(call, lists::min)))
        .excel("DMIN")
        .help("As @XDSUM, for the least number.")
        .example("@XDMIN(A1..C4,2,E1..E2)", "10"),
    Function::later("XDMAX", QUERY, General(|call| query(call, lists::max)))
        .excel("DMAX")
        .help("As @XDSUM, for the greatest number.")
        .example("@XDMAX(A1..C4,2,E1..E2)", "30"),
    Function::later("XDVAR", QUERY, General(|call| query(call, statistics::variance)))
        .excel("DVARP")
        .help("As @XDSUM, for the population variance.")
        .example("@XDVAR(A1..C4,2,E1..E2)", "100"),
    Function::later("XDSTD", QUERY, General(|call| query(call, statistics::deviation)))
        .excel("DSTDEVP")
        .help("As @XDSUM, for the population standard deviation.")
        .example("@XDSTD(A1..C4,2,E1..E2)", "10"),
];

struct Criterion {
    /// A comparison's symbol, or empty.
    symbol: &'static str,
    operand: Value,
}

impl Criterion {
    fn new(value: Value) -> Self {
        let Value::Text(text) = &value else {
            let operand = if value == Value::Blank { 0.0.into() } else { value };
            return Self { symbol: "", operand };
        };
        let symbols = ["<=", ">=", "<>", "<", ">", "="];
        let symbol = symbols.into_iter().find(|symbol| text.starts_with(symbol)).unwrap_or("");
        let text = &text[symbol.len()..];
        Self { symbol, operand: read_number(text).map_or_else(|| text.into(), Value::from) }
    }

    /// In a criteria range, `Ap` also finds `Apple`.
    fn of_records(value: Value) -> Self {
        match Self::new(value) {
            Self { symbol: "", operand: Value::Text(start) } => {
                Self { symbol: "", operand: format!("{start}*").into() }
            }
            other => other,
        }
    }

    fn accepts(&self, value: &Value) -> bool {
        let is_equal = || match (&self.operand, value) {
            (Value::Text(pattern), Value::Text(text)) => is_like(pattern, text),
            (Value::Text(pattern), Value::Blank) => pattern.is_empty(),
            (Value::Number(number), Value::Text(text)) if self.symbol != "<>" => {
                read_number(text) == Some(*number)
            }
            (operand, _) => operand == value,
        };
        match self.symbol {
            "" | "=" => is_equal(),
            "<>" => !is_equal(),
            symbol => compare_alike(value, &self.operand)
                .is_some_and(|order| symbol.contains(['<', '=', '>'][(order as i8 + 1) as usize])),
        }
    }
}

/// Ranges of one shape, each with its criterion.
struct Filter(Vec<(Range, Criterion)>);

impl Filter {
    fn new(call: &Call, first: usize) -> Result<Self, Fault> {
        let shape = |range: Range| (range.width(), range.height());
        let test = |index: usize| {
            let range = call.range(index)?;
            if index + 1 == call.args.len() || shape(range) != shape(call.range(0)?) {
                return Err(Fault::Err);
            }
            Ok((range, Criterion::new(call.value(index + 1))))
        };
        (first..call.args.len()).step_by(2).map(test).collect::<Result<_, _>>().map(Self)
    }

    fn accepts(&self, call: &Call, (col, row): (u32, u32)) -> bool {
        self.0.iter().all(|(range, test)| test.accepts(&call.cells.value(range.cell(col, row))))
    }
}

fn place(range: Range, at: Address) -> (u32, u32) {
    (at.col - range.start.col, at.row - range.start.row)
}

/// Costs what the filled cells cost, though whole columns are named and blanks are counted.
fn count(call: &Call) -> Outcome {
    let filter = Filter::new(call, 0)?;
    let mut count = 0.0;
    if let Some(&(range, _)) = filter.0.iter().find(|(_, test)| !test.accepts(&Value::Blank)) {
        call.each_cell(range, |at, _| count += f64::from(filter.accepts(call, place(range, at))));
    } else {
        let mut filled = FxHashSet::default();
        for &(range, _) in &filter.0 {
            call.each_cell(range, |at, _| filled.extend([place(range, at)]));
        }
        let refused = filled.into_iter().filter(|&place| !filter.accepts(call, place)).count();
        count = call.range(0)?.area() as f64 - refused as f64;
    }
    Ok(count.into())
}

fn filtered(call: &Call, statistic: Statistic) -> Outcome {
    let (values, filter) = (call.range(0)?, Filter::new(call, 1)?);
    let sample: Sample = &|visitor| {
        call.each_cell(values, |at, value| {
            if filter.accepts(call, place(values, at)) {
                visitor(value);
            }
        });
    };
    without_text(sample, statistic)
}

fn query(call: &Call, statistic: Statistic) -> Outcome {
    records(call, &|sample| without_text(sample, statistic))
}

fn records(call: &Call, statistic: &dyn Fn(Sample) -> Outcome) -> Outcome {
    let (cells, table, criteria) = (call.cells, call.range(0)?, call.range(2)?);
    let field = match call.value(1) {
        heading @ Value::Text(_) => field_named(cells, table, &heading),
        _ => call.count(1)?.checked_sub(1).and_then(|index| table.cols().nth(index)),
    };
    let field = table.column(field.ok_or(Fault::Err)? - table.start.col);
    let mut tests = Vec::new();
    call.each_cell(criteria, |at, value| {
        if at.row > criteria.start.row {
            let heading = cells.value(Address { row: criteria.start.row, ..at });
            tests.push((at, field_named(cells, table, &heading), Criterion::of_records(value)));
        }
    });
    tests.sort_by_key(|test| test.0);
    let rows: Vec<_> = tests.chunk_by(|a, b| a.0.row == b.0.row).collect();
    // Under a heading that names no field, a formula is a test of the first record.
    let passes = |(at, field, test): &(Address, Option<u32>, Criterion), row: u32| match *field {
        Some(col) => test.accepts(&cells.value(Address { col, row, ..table.start })),
        None => cells
            .shifted(*at, row - table.start.row - 1)
            .is_some_and(|result| result.as_number().is_some_and(|truth| truth != 0.0)),
    };
    let has_empty_row = rows.len() + 1 < criteria.height() as usize;
    let is_selected =
        |row| has_empty_row || rows.iter().any(|tests| tests.iter().all(|test| passes(test, row)));
    statistic(&|visitor| {
        call.each_cell(field, |at, value| {
            if at.row > table.start.row && is_selected(at.row) {
                visitor(value);
            }
        });
    })
}
