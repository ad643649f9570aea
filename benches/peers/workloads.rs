//! The workloads, in Excel's formulas, written without any of zsheet's code.

use std::path::{Path, PathBuf};

use rust_xlsxwriter::utility::row_col_to_cell;
use serde_json::{Map, Value, json};

use crate::measure::Outcome;

const ROWS: u32 = 100_000;
const CHAIN: u32 = 1_000_000;
const SIDE: u32 = 1024;

/// The cells of a sheet, row by row: numbers, and formulas as text.
pub type Sheet = Vec<Vec<Value>>;

pub struct Workload {
    pub name: &'static str,
    pub title: &'static str,
    sheet: fn() -> Sheet,
    /// The rows of the inputs, from 0. Every formula depends on them.
    pub inputs: std::ops::Range<u32>,
    input_columns: u32,
    /// An input x may be replaced by this less x.
    pub mirror: u32,
    /// The row and column, from 0, of a cell that depends on all the others.
    pub probe: (u32, u32),
}

pub fn all() -> [Workload; 6] {
    let column = |name, title, sheet: fn() -> Sheet, inputs, probe| Workload {
        name,
        title,
        sheet,
        inputs,
        input_columns: 1,
        mirror: 101,
        probe,
    };
    let life = column("acyclic", "Life 1024², acyclic", acyclic_life, 0..SIDE, (3 * SIDE, 0));
    [
        Workload { input_columns: SIDE, mirror: 1, ..life },
        column("model", "Model", model, 0..ROWS, (0, 12)),
        column("chain-down", "Chain, down", chain_down, 0..1, (CHAIN, 0)),
        column("chain-up", "Chain, up", chain_up, CHAIN..CHAIN + 1, (0, 0)),
        column("running-sum", "Running sum", running_sum, 0..ROWS, (ROWS - 1, 1)),
        column("distinct", "100,000 different formulas", distinct, 0..ROWS, (0, 2)),
    ]
}

/// A repeatable number below `limit`.
pub fn random(key: u32, limit: u32) -> u32 {
    let hash = (u64::from(key) + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((hash ^ hash >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 33) as u32 % limit
}

pub fn page(width: u32, height: u32, cell: impl Fn(u32, u32) -> Value) -> Sheet {
    (0..height).map(|y| (0..width).map(|x| cell(x, y)).collect()).collect()
}

/// The pages of neighbour sums and of the rule, for a board that starts in row `top`.
pub fn life_pages(width: u32, height: u32, top: u32) -> Sheet {
    let cell = |x: u32, y: u32, page: u32| {
        row_col_to_cell(top + page * height + y % height, (x % width) as u16)
    };
    let sums = page(width, height, |x, y| {
        let around = (0..9)
            .filter(|n| *n != 4)
            .map(|n| cell(x + width + n % 3 - 1, y + height + n / 3 - 1, 0));
        json!(format!("={}", around.collect::<Vec<_>>().join("+")))
    });
    let rules = page(width, height, |x, y| {
        json!(format!("=IF(OR(AND({sum}=2,{}),{sum}=3),1,0)", cell(x, y, 0), sum = cell(x, y, 1)))
    });
    [sums, rules].concat()
}

fn acyclic_life() -> Sheet {
    let soup = page(SIDE, SIDE, |x, y| json!(random(y * SIDE + x, 2)));
    let last = row_col_to_cell(3 * SIDE - 1, SIDE as u16 - 1);
    let population = json!(format!("=SUM(A{}:{last})", 2 * SIDE + 1));
    [soup, life_pages(SIDE, SIDE, 0), vec![vec![population]]].concat()
}

fn model() -> Sheet {
    let row = |n: u32| {
        let balance = if n == 1 { "=J1".into() } else { format!("=K{}+J{n}", n - 1) };
        // Prices with many digits keep amounts off the exact halves, on which engines disagree.
        let price = 1.0 + f64::from(random(ROWS + n, 1_000_003)) * 19.0 / 1_000_003.0;
        let formulas = [
            format!("=A{n}*B{n}*Tbl!$D$1"),
            format!("=IF(C{n}>500,C{n}*0.9,C{n})"),
            format!("=ROUND(D{n}*0.2,2)"),
            format!("=D{n}+E{n}"),
            format!("=VLOOKUP(F{n},Tbl!$A$1:$B$1000,2)"),
            format!("=F{n}*G{n}"),
            format!("=IF(A{n}>50,H{n}-E{n},H{n}+E{n})"),
            format!("=ROUND(I{n}/3,2)"),
            balance,
            format!("=K{n}/(A{n}+1)"),
        ];
        let total = (n == 1).then(|| format!("=SUM(L1:L{ROWS})"));
        let formulas = formulas.into_iter().chain(total).map(Value::from);
        [json!(1 + random(n, 100)), json!(price)].into_iter().chain(formulas).collect()
    };
    (1..=ROWS).map(row).collect()
}

/// The model's second sheet. Every workload has it.
fn table() -> Sheet {
    page(4, 1000, |x, y| {
        json!([f64::from(y) * 2.5, 1.0 + f64::from(y) / 1000.0, 0.0, 1.07][x as usize])
    })
}

fn chain_down() -> Sheet {
    page(1, CHAIN + 1, |_, y| if y == 0 { json!(1) } else { json!(format!("=A{y}+1")) })
}

fn chain_up() -> Sheet {
    page(1, CHAIN + 1, |_, y| if y == CHAIN { json!(1) } else { json!(format!("=A{}+1", y + 2)) })
}

fn running_sum() -> Sheet {
    (1..=ROWS).map(|n| vec![json!(random(n, 100)), json!(format!("=SUM($A$1:A{n})"))]).collect()
}

/// No two formulas are copies: each has a constant of its own, and reads far-off cells.
fn distinct() -> Sheet {
    let row = |n: u32| {
        let (input, earlier) = (1 + random(ROWS + n, ROWS), 1 + random(2 * ROWS + n, n.max(2) - 1));
        let formula = match n % 3 {
            1 => format!("=A{n}*{n}+A{input}"),
            2 => format!("=IF(A{input}>50,B{earlier}/2,{n})+A{n}"),
            _ => format!("=(B{earlier}+{n})/(A{n}+2)"),
        };
        let total = (n == 1).then(|| json!(format!("=SUM(B1:B{ROWS})")));
        [json!(random(n, 100)), json!(formula)].into_iter().chain(total).collect()
    };
    (1..=ROWS).map(row).collect()
}

pub fn write_xlsx(path: &Path, sheets: &[(&str, &Sheet)]) -> Outcome<()> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for (name, rows) in sheets {
        let sheet = workbook.add_worksheet().set_name(*name)?;
        for (y, row) in (0..).zip(*rows) {
            for (x, cell) in (0..).zip(row) {
                match cell.as_str() {
                    Some(formula) => sheet.write_formula(y, x, formula)?,
                    None => sheet.write(y, x, cell.as_f64())?,
                };
            }
        }
    }
    Ok(workbook.save(path)?)
}

impl Workload {
    /// Writes the xlsx file, and beside it the same cells as JSON and the inputs as text.
    pub fn write(&self, folder: &Path) -> Outcome<PathBuf> {
        let path = folder.join(self.name).with_extension("xlsx");
        let (main, table) = ((self.sheet)(), table());
        write_xlsx(&path, &[("Main", &main), ("Tbl", &table)])?;
        let inputs = self.inputs.clone().map(|y| {
            let inputs = main[y as usize].iter().take(self.input_columns as usize);
            inputs.map(Value::to_string).collect::<Vec<_>>().join(" ") + "\n"
        });
        std::fs::write(path.with_extension("inputs"), inputs.collect::<String>())?;
        let sheets = Map::from_iter([("Main".into(), main.into()), ("Tbl".into(), table.into())]);
        std::fs::write(path.with_extension("json"), serde_json::to_vec(&sheets)?)?;
        Ok(path)
    }
}
