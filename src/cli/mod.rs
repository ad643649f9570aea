//! The command line. Each command has a module with its `Args` and its `run`.

mod check;
mod console;
mod convert;
#[cfg(feature = "tui")]
mod edit;
mod eval;
mod info;
mod life;
mod line;
mod run;
mod sheets;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::error::{ErrorKind, Result};

const EXAMPLES: &str = "\
Examples:
  zsheet sheets zlife -o zlife.sheet
  zsheet run zlife.sheet -m Z -m A -m Z -g 17 --print A1..AJ20 -o gen17.xlsx
  zsheet convert BUDGET.WK1 budget.xlsx

Exit status: 0 done; 1 a file, formula or macro failed; 2 wrong usage;
3 a macro asked for input and no answer was left; 130 interrupted.";

/// Runs Lotus 1-2-3 worksheets, macros included
#[derive(Parser)]
#[command(name = "zsheet", version, after_help = EXAMPLES)]
enum Command {
    Run(run::Args),
    #[cfg(feature = "tui")]
    Edit(edit::Args),
    Eval(eval::Args),
    Info(info::Args),
    Check(check::Args),
    Convert(convert::Args),
    Life(life::Args),
    Line(line::Args),
    Sheets(sheets::Args),
    /// Prints a script that completes zsheet's commands in a shell
    #[command(after_help = "Example:\n  source <(zsheet completions bash)")]
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

/// The whole of the `zsheet` program.
pub fn main() -> ExitCode {
    hush_caught_panics();
    let outcome = match Command::parse() {
        Command::Run(args) => run::run(args),
        #[cfg(feature = "tui")]
        Command::Edit(args) => edit::run(args),
        Command::Eval(args) => eval::run(args),
        Command::Info(args) => info::run(args),
        Command::Check(args) => check::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Life(args) => life::run(args),
        Command::Line(args) => line::run(args),
        Command::Sheets(args) => sheets::run(args),
        Command::Completions { shell } => completions(shell),
    };
    outcome.unwrap_or_else(|error| {
        console::report(&error);
        ExitCode::from(match error.kind() {
            ErrorKind::NeedsInput => 3,
            ErrorKind::Interrupted => 130,
            _ => 1,
        })
    })
}

/// calamine panics at some damaged files, which our reader turns into an error of its own.
fn hush_caught_panics() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|place| place.file().contains("calamine")) {
            report(panic);
        }
    }));
}

fn completions(shell: clap_complete::Shell) -> Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "zsheet", &mut script);
    console::print(String::from_utf8_lossy(&script))?;
    Ok(ExitCode::SUCCESS)
}
