//! `zsheet sheets`: the worksheets that come with the program.

use std::path::PathBuf;
use std::process::ExitCode;

use super::{console, run};
use crate::error::Result;
use crate::format::write_atomically;
use crate::workbook::Workbook;

const EXAMPLES: &str = "\
Examples:
  zsheet sheets
  zsheet sheets zlife -o zlife.sheet
  zsheet sheets carson -o CARSON.WK1";

/// Each one's name, description and text.
const SHEETS: [(&str, &str, &str); 5] = [
    (
        "zlife",
        "Life that builds itself by keystrokes, after George Atherton's ZLIFE",
        include_str!("../../sheets/zlife.sheet"),
    ),
    (
        "carson",
        "A glider on a 79x24 torus, as in Andrew Carson's Java Life",
        include_str!("../../sheets/carson.sheet"),
    ),
    (
        "umbach",
        "Life whose rule is two cells, LIVE_AT and STAY_AT, after Rainer Umbach",
        include_str!("../../sheets/umbach.sheet"),
    ),
    ("gosper", "Bill Gosper's glider gun", include_str!("../../sheets/gosper.sheet")),
    ("park", "Park's glider gun in a linear automaton", include_str!("../../sheets/park.sheet")),
];

/// Lists the worksheets that come with zsheet, or writes one out
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The worksheet to write
    #[arg(value_parser = SHEETS.map(|sheet| sheet.0))]
    name: Option<String>,
    /// The file to write, in the format of its extension [default: standard output]
    #[arg(short, long, value_name = "FILE", requires = "name")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let chosen = SHEETS.iter().find(|sheet| Some(sheet.0) == args.name.as_deref());
    match (chosen, args.output) {
        (None, _) => {
            console::print(SHEETS.map(|(name, about, _)| format!("{name:8}{about}\n")).concat())?;
        }
        (Some((.., text)), None) => console::print(text)?,
        // Saving it anew would lose its comments.
        (Some((.., text)), Some(path)) if path.extension().is_some_and(|e| e == "sheet") => {
            write_atomically(&path, text.as_bytes())?;
        }
        (Some((.., text)), Some(path)) => {
            run::save_as(&mut Workbook::from_bytes(text.as_bytes())?.0, path)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
