//! `zsheet run`: opens a worksheet, and takes the steps of the command line in order.

mod drive;
mod interrupt;
mod output;
mod record;
mod repeat;
mod steps;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

pub use output::save_as;

use super::console::{self, Repeatable};
use super::convert::Table;
use crate::address::{Address, Range};
use crate::error::{Error, ErrorKind, Result, Warning};
use crate::life::{Board, Structure};
use crate::macros::Session;
use crate::render::{Colour, Look};
use crate::workbook::Workbook;
use record::Recording;
use steps::{Step, Steps};
use watch::Screen;

const EXAMPLES: &str = "\
Examples:
  zsheet run zlife.sheet -m Z -m A -m Z -g 17 --print A1..AJ20 -o gen17.xlsx
  zsheet run LOAN.WK1 --set RATE=0.07 --calc 1 --print A1..F20
  zsheet run ORDERS.WK1 --answer Report --answer 1985 -m A --out-dir reports
  zsheet run carson.sheet --glyphs ' O' --watch BOARD -m Z -g 99
  zsheet run carson.sheet --place lwss --at T9 --flip horizontal --gif run.gif -m Z -g 80
  zsheet run carson.sheet --log population.csv -m Z -g 9000 --until-repeat";

/// Runs a worksheet's macros, edits it, and prints or saves the result
///
/// Steps run in the order given, and each may repeat. FILE itself is never changed.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "zsheet run <FILE> <STEP>... [OPTIONS]")]
pub struct Args {
    /// The worksheet, in any format that zsheet reads
    file: PathBuf,
    #[command(flatten)]
    steps: Steps,
    /// Makes --print and --watch show one character a cell: the first for 0, and so on
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    glyphs: Option<String>,
    /// The only folder that a macro may write to
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// Stops a macro after N keys and commands. Under -g, or --watch on a terminal, the count
    /// starts again at each {calc}
    #[arg(long, value_name = "N", default_value_t = Session::DEFAULT_MAX_STEPS)]
    max_steps: u64,
    /// Lists each key and command on standard error as a macro reaches it
    #[arg(long)]
    trace: bool,
    /// The milliseconds between frames, on a terminal and in a GIF
    #[arg(long, value_name = "MS", default_value_t = 200)]
    delay: u32,
    /// The side of a cell in pictures [default: what suits the range]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    scale: Option<u32>,
    /// The colours of the states 0, 1 and so on in pictures, as in 000000,33ff66
    #[arg(long, alias = "colors", value_name = "RGB,...", value_delimiter = ',')]
    colours: Vec<Colour>,
    #[command(flatten)]
    repeatable: Repeatable,
    #[command(flatten)]
    table: Table,
}

impl Args {
    fn look(&self) -> Look {
        Look { scale: self.scale, colours: self.colours.clone() }
    }

    fn delay(&self) -> Duration {
        Duration::from_millis(self.delay.into())
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    if args.steps.0.is_empty() {
        console::usage_error("there is nothing to do: add a step such as -m Z or --print A1..H20");
    }
    let (workbook, _) = args.repeatable.open(Some(&args.file), args.table.options())?;
    let mut session = Session::new(workbook);
    session.set_file(&args.file);
    session.allow_reading(output::folder_of(&args.file));
    if let Some(folder) = &args.out_dir {
        std::fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder))?;
        session.allow_writing(folder);
    }
    session.set_max_steps(args.max_steps);
    session.set_tracing(args.trace);
    args.steps.0.iter().try_for_each(|step| output::check_ahead(step, &args.file))?;
    interrupt::catch();
    let screen = Screen::new(args.glyphs.as_deref(), args.delay());
    let mut job = Job { args: &args, session, screen, recordings: Vec::new() };
    let outcome = job.take_steps();
    job.pass_on_output()?;
    // An endless macro has no other end than Ctrl-C, so what was recorded until then is kept.
    if outcome.as_ref().map_or_else(|error| error.kind() == ErrorKind::Interrupted, |()| true) {
        job.recordings.into_iter().try_for_each(Recording::finish)?;
    }
    outcome.map(|()| ExitCode::SUCCESS).map_err(|error| error.in_file(&args.file))
}

/// A run under way.
struct Job<'a> {
    args: &'a Args,
    session: Session,
    screen: Screen,
    recordings: Vec<Recording>,
}

impl Job<'_> {
    fn take_steps(&mut self) -> Result<()> {
        for step in &self.args.steps.0 {
            interrupt::check()?;
            // Keys may go on with a command that earlier keys, or a macro, left open.
            if !matches!(step, Step::Keys(_) | Step::Answer(_)) {
                self.session.finish()?;
            }
            self.take(step)?;
            self.pass_on_output()?;
        }
        self.session.finish()?;
        match self.session.unused_answers() {
            0 => {}
            1 => self.warn(&[Warning::new("nothing asked for the last --answer")]),
            count => self.warn(&[Warning::new(format!("nothing asked for {count} answers"))]),
        }
        Ok(())
    }

    fn take(&mut self, step: &Step) -> Result<()> {
        let workbook = self.session.workbook_mut();
        match step {
            Step::Macro(name, until) => {
                self.session.start_macro(name)?;
                self.drive(until)?;
            }
            Step::Keys(keys) => {
                self.session.start_keys(keys);
                self.drive(&Default::default())?;
            }
            Step::Calc(until) => self.recalculate(until)?,
            Step::Answer(answer) => self.session.queue_answer(answer),
            Step::Set { cell, entry } => type_into(workbook, cell, entry)?,
            Step::Print(range) => self.screen.print(&workbook.book, workbook.locate(range)?)?,
            Step::Watch(range) => self.screen.watch(&workbook.book, workbook.locate(range)?)?,
            Step::Output(output) => {
                self.screen.move_on();
                output::save(workbook, output, &self.args.look())?;
            }
            Step::Place { name, at, turns } => {
                let (structure, board) = (Structure::find(name)?, Board::find(&workbook.book)?);
                let rule = board.rule(workbook);
                let is_foreign = !structure.rule().is_ok_and(|own| own.is_none() || own == rule);
                let pattern = turns.iter().fold(structure.pattern, |p, &turn| p.turned(turn));
                board.place(workbook, &pattern, *at)?;
                if is_foreign {
                    let message =
                        format!("{} is for another rule than the board's", name.display());
                    self.warn(&[Warning::new(message)]);
                }
            }
            Step::Toggle(cell) => {
                let at = one_cell(workbook, cell)?;
                Board::find(&workbook.book)?.toggle(workbook, at)?;
            }
            Step::Clear(area) => {
                let range = subject(workbook, area.as_deref())?;
                Board::find(&workbook.book)?.clear(workbook, range)?;
            }
            Step::Gif(path, area) => {
                let range = subject(workbook, area.as_deref())?;
                let (look, delay) = (self.args.look(), self.args.delay());
                self.recordings.push(Recording::film(workbook, path, range, &look, delay)?);
            }
            Step::Log(path, cells) => self.recordings.push(Recording::log(workbook, path, cells)?),
        }
        Ok(())
    }

    /// Shows what macros have printed, and their warnings.
    fn pass_on_output(&mut self) -> Result<()> {
        let warnings = self.session.take_warnings();
        self.warn(&warnings);
        let printed = self.session.take_printed();
        if printed.is_empty() { Ok(()) } else { self.screen.write(&printed) }
    }

    fn warn(&mut self, warnings: &[Warning]) {
        if !warnings.is_empty() {
            self.screen.move_on();
            console::warn(&self.args.file, warnings);
        }
    }
}

fn type_into(workbook: &mut Workbook, cell: &str, entry: &str) -> Result<()> {
    let at = one_cell(workbook, cell)?;
    if workbook.book.settings.protection && !workbook.book.style(at).unprotected {
        let message = "the cell is protected; --keys /wgpd turns protection off";
        return Err(Error::new(ErrorKind::Invalid, message).in_cell(at));
    }
    workbook.enter(at, entry)
}

/// A name stands for its top left cell, as in 1-2-3. A typed range is more likely a mistake.
fn one_cell(workbook: &Workbook, text: &str) -> Result<Address> {
    let range = workbook.locate(text)?;
    if range.area() > 1 && text.parse::<Range>().is_ok() {
        return Err(Error::new(ErrorKind::Address, format!("{range} is more than one cell")));
    }
    Ok(range.start)
}

/// The range given, or else the automaton's board, or else all that the first sheet holds.
fn subject(workbook: &Workbook, given: Option<&str>) -> Result<Range> {
    let book = &workbook.book;
    let board = || book.names.get(Board::NAME).or_else(|| Some(Board::find(book).ok()?.range));
    let usual = || board().or_else(|| book.active_area(0)).unwrap_or(Address::default().into());
    given.map_or_else(|| Ok(usual()), |text| book.locate(text))
}
