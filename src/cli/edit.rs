//! `zsheet edit`: opens a worksheet in the full-screen editor.

use std::io::{IsTerminal, stdin, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use super::console::{self, Repeatable};
use crate::error::{Error, ErrorKind, Result};
use crate::macros::Session;
use crate::tui::{self, Editor};

const EXAMPLES: &str = "\
Examples:
  zsheet edit zlife.sheet        then Alt-Z, Alt-A and Alt-Z again; Ctrl-C stops it
  zsheet edit ORDERS.WK1 --out-dir reports
  zsheet edit

In the editor, F1 lists the keys, / opens the menu, and Ctrl-Q quits.";

/// Opens a worksheet on 1-2-3's screen, with its menus, keys and macros
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The worksheet, in any format that zsheet reads [default: an empty one]
    file: Option<PathBuf>,
    /// Does not run the macro \0 on opening
    #[arg(long)]
    no_autoexec: bool,
    /// The only folder that a macro may write to. You yourself can save anywhere
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// The least milliseconds from one {calc} of a macro to the next
    #[arg(long, value_name = "MS", default_value_t = 100)]
    delay: u32,
    #[command(flatten)]
    repeatable: Repeatable,
}

pub fn run(args: Args) -> Result<ExitCode> {
    // Warnings stay on the terminal after the editor has left it.
    let (workbook, warnings) = args.repeatable.open(args.file.as_deref(), Default::default())?;
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    if is_dumb || !stdin().is_terminal() || !stdout().is_terminal() {
        let message = "`zsheet edit` needs a terminal; in a script or a pipe, use `zsheet run`";
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    let mut session = Session::new(workbook);
    let folder = args.file.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
    session.allow_reading(Path::new(".").join(folder));
    if let Some(file) = &args.file {
        session.set_file(file);
    }
    if let Some(folder) = &args.out_dir {
        session.allow_writing(folder);
    }
    let mut editor = Editor::new(session, Duration::from_millis(args.delay.into()));
    editor.warn(&warnings);
    if !args.no_autoexec {
        editor.autoexec();
    }
    let outcome = tui::run(&mut editor);
    console::print(editor.take_printed())?;
    outcome.map(|()| ExitCode::SUCCESS)
}
