//! `zsheet line`: builds linear automata.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::value_parser;

use super::run;
use crate::error::Result;
use crate::life::{Line, LineRule, Size};

const EXAMPLES: &str = "\
Examples:
  zsheet line new --rule 30 -o rule30.sheet
  zsheet line new --states 3 --radius 1 --code 792 --start 120002 -o glider.sheet
  zsheet run rule30.sheet --glyphs ' #' --print BOARD -o rule30.png";

/// Builds worksheets that hold a linear automaton
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Builds a linear automaton. Row 1 is the start and row n+1 generation n, wrapped at the ends
    #[command(after_help = EXAMPLES)]
    New(New),
}

#[derive(clap::Args)]
struct New {
    /// The cells in a row
    #[arg(long, value_name = "W", default_value_t = 79, value_parser = value_parser!(u64).range(1..))]
    width: u64,
    /// The rows, the start among them
    #[arg(long, value_name = "H", default_value_t = 40, value_parser = value_parser!(u64).range(1..))]
    rows: u64,
    /// An elementary rule, by Wolfram's number from 0 to 255
    #[arg(long, value_name = "N", required_unless_present = "code")]
    #[arg(conflicts_with_all = ["code", "states", "radius"])]
    rule: Option<u8>,
    /// A totalistic rule: its digit n in base K, from the right, is the new state for the sum n
    #[arg(long, value_name = "C")]
    code: Option<String>,
    /// The states of a cell, for --code
    #[arg(long, value_name = "K", default_value_t = 2)]
    #[arg(value_parser = value_parser!(u8).range(2..=LineRule::MAX_STATES.into()))]
    states: u8,
    /// The cells on each side that count towards the sum, for --code
    #[arg(long, value_name = "R", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u8).range(1..=LineRule::MAX_RADIUS.into()))]
    radius: u8,
    /// The states in the middle of row 1, a digit each
    #[arg(long, value_name = "DIGITS", default_value = "1")]
    start: String,
    /// The file to write, in the format of its extension
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub fn run(Args { command: Command::New(new) }: Args) -> Result<ExitCode> {
    let New { width, rows, rule, code, states, radius, start, output } = new;
    let totalistic = LineRule::Totalistic { states, radius, code: code.unwrap_or_default() };
    let rule = rule.map_or(totalistic, LineRule::Elementary);
    run::save_as(&mut Line { size: Size::new(width, rows)?, rule, start }.build()?, output)?;
    Ok(ExitCode::SUCCESS)
}
