//! `zsheet life`: builds Life sheets, and lists the patterns that have names.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::value_parser;

use super::{console, run};
use crate::address::Address;
use crate::error::{Error, Result, Warning};
use crate::life::{Board, Design, Edges, Law, Pattern, Rule, Size, Structure, library};

const EXAMPLES: &str = "\
Examples:
  zsheet life new --size 79x24 --pattern gosper-gun --at B2 --dead-edges -o gun.sheet
  zsheet life new --size 256x256 --rule B36/S23 --soup 0.3 --seed 1 -o soup.sheet
  zsheet life new --live-at 3 --stay-at 2 --pattern my.rle -o umbach.sheet
  zsheet run gun.sheet --glyphs ' O' --watch BOARD -m Z
  zsheet life patterns";

/// Builds worksheets that play Conway's Life and its relatives
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Builds a Life sheet. Its board starts at A1, and its macro Z runs it
    #[command(after_help = EXAMPLES)]
    New(New),
    /// Lists the patterns that --pattern and --place know by name
    #[command(visible_alias = "list", after_help = "Example:\n  zsheet life patterns")]
    Patterns,
}

#[derive(clap::Args)]
struct New {
    /// Columns and rows [default: the pattern file's grid, else 36x20 or as the pattern needs]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// The neighbour counts of birth and survival [default: the pattern file's, else B3/S23]
    #[arg(long, value_name = "B3/S23", conflicts_with_all = ["live_at", "stay_at"])]
    rule: Option<Rule>,
    /// The neighbours that bring a cell to life, kept in the cell LIVE_AT. Conway's is 3
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=8))]
    live_at: Option<u8>,
    /// The neighbours that leave a cell as it is, kept in the cell STAY_AT. Conway's is 2
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=8))]
    stay_at: Option<u8>,
    /// Starts from a pattern: an RLE, .cells or Life 1.05 or 1.06 file, or a listed name
    #[arg(long, value_name = "FILE_OR_NAME")]
    pattern: Option<PathBuf>,
    /// The pattern's top left corner [default: centred]
    #[arg(long, value_name = "CELL", requires = "pattern")]
    at: Option<Address>,
    /// Starts from random cells, of which this share are live [default: 0.5]
    #[arg(long, value_name = "DENSITY", conflicts_with = "pattern", value_parser = density)]
    #[arg(num_args = 0..=1, default_missing_value = "0.5")]
    soup: Option<f64>,
    /// Makes the soup repeatable
    #[arg(long, value_name = "N", requires = "soup")]
    seed: Option<u64>,
    /// Treats all beyond the edges as dead, where otherwise they wrap round
    #[arg(long)]
    dead_edges: bool,
    /// Adds the cell POPULATION, which counts the live cells
    #[arg(long)]
    population: bool,
    /// The file to write, in the format of its extension
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

fn density(text: &str) -> Result<f64, &'static str> {
    let share = crate::value::number::parse(text).filter(|share| (0.0..=1.0).contains(share));
    share.ok_or("expected a share from 0 to 1, such as 0.3 or 30%")
}

pub fn run(args: Args) -> Result<ExitCode> {
    match args.command {
        Command::New(new) => new.build()?,
        Command::Patterns => list_patterns()?,
    }
    Ok(ExitCode::SUCCESS)
}

impl New {
    fn build(self) -> Result<()> {
        let source = self.pattern.as_deref();
        let in_source = |error| source.into_iter().fold(error, Error::in_file);
        let structure = source.map(Structure::find).transpose()?.unwrap_or_default();
        let design = self.design(&structure).map_err(in_source)?;
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let pattern = match self.soup {
            Some(density) => Pattern::soup(design.size, density, seed),
            None => structure.pattern,
        };
        let mut workbook = design.build()?;
        Board::find(&workbook.book)?.place(&mut workbook, &pattern, self.at).map_err(in_source)?;
        run::save_as(&mut workbook, self.output)
    }

    /// What the options say, and where they are silent, what the pattern's file says.
    fn design(&self, structure: &Structure) -> Result<Design> {
        let law = match (self.rule, self.live_at, self.stay_at) {
            (Some(rule), ..) => Law::Fixed(rule),
            (None, None, None) => Law::Fixed(structure.rule()?.unwrap_or_else(Rule::conway)),
            (None, live_at, stay_at) => {
                Law::Umbach { live_at: live_at.unwrap_or(3), stay_at: stay_at.unwrap_or(2) }
            }
        };
        let grid = structure.grid().unwrap_or_else(|error| {
            let warning = Warning::new(format!("{error}, and is ignored"));
            self.pattern
                .iter()
                .for_each(|file| console::warn(file, std::slice::from_ref(&warning)));
            None
        });
        let size = self.size.or(grid.map(|grid| grid.1));
        let size = size.unwrap_or_else(|| roomy(structure.pattern.size()));
        let edges = if self.dead_edges { Some(Edges::Dead) } else { grid.map(|grid| grid.0) };
        Ok(Design { size, law, edges: edges.unwrap_or(Edges::Wrapped), counted: self.population })
    }
}

/// ZLIFE's board, or a larger one that leaves a margin round the pattern.
fn roomy(pattern: Size) -> Size {
    const MARGIN: u32 = 3;
    let side = |needed: u32, usual: u32| (needed + 2 * MARGIN).max(usual).into();
    Size::new(side(pattern.width, 36), side(pattern.height, 20)).unwrap_or(pattern)
}

fn list_patterns() -> Result<()> {
    library::PATTERNS.iter().try_for_each(|entry| {
        let (name, pattern) = (entry.name, entry.pattern());
        let (size, cells) = (pattern.size().to_string(), pattern.population());
        console::print(format_args!("{name:16}{size:7}{cells:2} cells  {}\n", entry.behaviour))
    })
}
