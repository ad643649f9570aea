//! What all commands share: results on standard output, and messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use crate::error::{Error, Result, Warning, printable};
use crate::format::OpenOptions;
use crate::recalc::{Engine, Environment};
use crate::workbook::Workbook;

/// Writes a result. A closed pipe ends the program quietly.
pub fn print(text: impl Display) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(text.to_string().as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
        outcome => Ok(outcome?),
    }
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn report(error: &Error) {
    note(format_args!("error: {error}"));
}

/// Shows the first warnings about a file, and counts the rest.
pub fn warn(file: &Path, warnings: &[Warning]) {
    const SHOWN: usize = 20;
    let file = printable(&file.to_string_lossy());
    for warning in warnings.iter().take(SHOWN) {
        note(format_args!("warning: {file}: {warning}"));
    }
    if warnings.len() > SHOWN {
        note(format_args!("warning: {file}: and {} more", warnings.len() - SHOWN));
    }
}

/// Ends the program as clap does for wrong usage, with status 2.
pub fn usage_error(message: impl Display) -> ! {
    clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("{message}\n")).exit()
}

/// The options that make a run repeatable.
#[derive(clap::Args)]
pub struct Repeatable {
    /// Fixes @RAND
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Fixes @NOW, as in 1985-06-30 or 1985-06-30T14:30
    #[arg(long, value_name = "DATETIME")]
    now: Option<String>,
}

impl Repeatable {
    /// Opens a workbook, or else gives an empty one, and shows its warnings.
    pub fn open(
        &self,
        file: Option<&Path>,
        options: OpenOptions,
    ) -> Result<(Workbook, Vec<Warning>)> {
        let mut environment = Environment::default();
        environment.seed = self.seed.unwrap_or(environment.seed);
        if let Some(Err(error)) = self.now.as_ref().map(|now| environment.stop_clock(now)) {
            usage_error(format_args!("--now: {error}"));
        }
        let Some(file) = file else {
            return Ok((
                Workbook { engine: Engine::new(environment), ..Workbook::new() },
                Vec::new(),
            ));
        };
        let options = OpenOptions { environment: Some(environment), ..options };
        Workbook::open_with(file, &options).inspect(|(_, warnings)| warn(file, warnings))
    }
}
