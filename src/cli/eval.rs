//! `zsheet eval`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::console::{self, Repeatable};
use crate::error::{Result, printable};

/// Prints the value of a formula
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zsheet eval '@PMT(8000,14%/12,36)'
  zsheet eval '@SUM(SALES)/12' --file BUDGET.WK1")]
pub struct Args {
    /// A formula as 1-2-3 spells it
    #[arg(allow_hyphen_values = true)]
    formula: String,
    /// A workbook whose cells and names the formula reads
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    #[command(flatten)]
    repeatable: Repeatable,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (workbook, _) = args.repeatable.open(args.file.as_deref(), Default::default())?;
    let value = workbook.evaluate(&args.formula)?;
    console::print(printable(&value.to_string()) + "\n")?;
    Ok(ExitCode::SUCCESS)
}
