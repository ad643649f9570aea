//! `zsheet check`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use indicatif::ProgressBar;
use rayon::prelude::*;
use serde_json::{Value as Json, json};

use super::console;
use crate::address::Address;
use crate::error::{Error, ErrorKind, Result, Warning, printable};
use crate::format::worksheets_in;
use crate::value::Value;
use crate::workbook::Workbook;

/// Numbers match if they differ by at most this share of the larger, or of 1.
const TOLERANCE: f64 = 1e-9;

/// Evaluates every formula from its inputs' stored values, and compares with its own
///
/// Volatile formulas, such as @RAND and @NOW, are skipped. The exit status is 1 if a value differs
/// or a file cannot be read.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  zsheet check BUDGET.WK1\n  zsheet check --json archive/")]
pub struct Args {
    /// Workbooks, and folders to search for them
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Prints one JSON object a line, for each file
    #[arg(long)]
    json: bool,
}

#[derive(Default)]
struct Report {
    matched: usize,
    skipped: usize,
    differences: Vec<Difference>,
    warnings: Vec<Warning>,
    error: Option<Error>,
}

struct Difference {
    cell: Address,
    formula: String,
    stored: Value,
    computed: Value,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut files = Vec::new();
    for path in args.paths {
        // A folder that cannot be listed fails as a file does.
        files.extend(worksheets_in(&path).unwrap_or_else(|_| vec![path]));
    }
    if files.is_empty() {
        return Err(Error::new(ErrorKind::Invalid, "there are no worksheets to check"));
    }
    let bar = ProgressBar::new(files.len() as u64);
    let reports: Vec<Report> =
        files.par_iter().map(|file| check(file)).inspect(|_| bar.inc(1)).collect();
    bar.finish_and_clear();
    for (file, report) in files.iter().zip(&reports) {
        console::warn(file, &report.warnings);
        report.error.iter().for_each(console::report);
        if args.json {
            console::print(format_args!("{}\n", report.json(file)))?;
        } else if report.error.is_none() {
            console::print(report.text(file))?;
        }
    }
    let failed = reports.iter().filter(|report| report.error.is_some()).count();
    let total = reports
        .iter()
        .map(Report::counts)
        .fold([0; 3], |sum, counts| std::array::from_fn(|index| sum[index] + counts[index]));
    if files.len() > 1 && !args.json {
        console::print(format_args!(
            "{} files, {failed} unreadable: {}\n",
            files.len(),
            summary(total)
        ))?;
    }
    let [_, differed, _] = total;
    Ok(ExitCode::from(u8::from(failed + differed > 0)))
}

fn check(file: &Path) -> Report {
    let (Workbook { book, engine, .. }, warnings) = match Workbook::open(file) {
        Ok(opened) => opened,
        Err(error) => return Report { error: Some(error), ..Report::default() },
    };
    let mut report = Report { warnings, ..Report::default() };
    for block in book.blocks() {
        if block.formula.is_volatile() {
            report.skipped += block.range.area() as usize;
            continue;
        }
        for cell in block.range.cells() {
            let (stored, computed) =
                (book.value(cell), engine.evaluate(&book, &block.formula, cell));
            if agree(&stored, &computed) {
                report.matched += 1;
            } else {
                let formula = book.entry(cell);
                report.differences.push(Difference { cell, formula, stored, computed });
            }
        }
    }
    report.differences.sort_by_key(|difference| difference.cell);
    report
}

fn agree(stored: &Value, computed: &Value) -> bool {
    match (stored, computed) {
        (Value::Number(a), Value::Number(b)) => {
            (a - b).abs() <= TOLERANCE * a.abs().max(b.abs()).max(1.0)
        }
        _ => stored == computed,
    }
}

fn summary([matched, differed, skipped]: [usize; 3]) -> String {
    let formulas = matched + differed + skipped;
    format!("{formulas} formulas, {matched} matched, {differed} differed, {skipped} skipped")
}

impl Report {
    /// Matched, differed and skipped.
    fn counts(&self) -> [usize; 3] {
        [self.matched, self.differences.len(), self.skipped]
    }

    fn text(&self, file: &Path) -> String {
        let show =
            |value: &Value| value.as_text().map_or(value.to_string(), |text| format!("\"{text}\""));
        let heading = format!("{}: {}", file.display(), summary(self.counts()));
        let differences =
            self.differences.iter().map(|Difference { cell, formula, stored, computed }| {
                format!("  {cell}: {formula}  stored {}, computed {}", show(stored), show(computed))
            });
        [heading].into_iter().chain(differences).map(|line| printable(&line) + "\n").collect()
    }

    fn json(&self, file: &Path) -> Json {
        let show =
            |value: &Value| value.as_number().map_or_else(|| json!(value.to_string()), Json::from);
        let differences = self.differences.iter().map(|Difference { cell, formula, stored, computed }| {
            json!({"cell": cell.to_string(), "formula": formula, "stored": show(stored), "computed": show(computed)})
        });
        let [matched, differed, skipped] = self.counts();
        let mut object = json!({
            "file": file.to_string_lossy(),
            "formulas": matched + differed + skipped,
            "matched": matched,
            "differed": differed,
            "skipped": skipped,
            "differences": differences.collect::<Json>(),
            "warnings": self.warnings.iter().map(ToString::to_string).collect::<Json>(),
        });
        if let Some(error) = &self.error {
            object["error"] = error.to_string().into();
        }
        object
    }
}
