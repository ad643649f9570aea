//! `zsheet convert`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use indicatif::ProgressBar;
use serde_json::{Value as Json, json};

use super::console;
use crate::error::{Error, ErrorKind, Result, Warning};
use crate::format::{
    Conversion, ConvertOptions, OpenOptions, SaveOptions, convert_file, convert_folder,
};
use crate::workbook::Workbook;

/// Converts a workbook, or a folder tree of them, without recalculating
///
/// The input's format is told by its content. Whatever is lost is reported, by cell.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zsheet convert BUDGET.WK1 budget.xlsx
  zsheet convert BUDGET.WK1 totals.csv --range TOTALS
  zsheet convert archive/ converted/ --to xlsx --json > losses.jsonl")]
pub struct Args {
    /// A workbook, or a folder
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// A .sheet, .xlsx, .wk1, .wks, .csv or .tsv file, or a folder
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The extension of the files written into a folder
    #[arg(long, value_name = "EXT")]
    to: Option<String>,
    /// Writes values in place of formulas
    #[arg(long)]
    values_only: bool,
    /// Writes only this range; for one file it may be a range name
    #[arg(long)]
    range: Option<String>,
    /// For xlsx: adds a live worksheet for each of N further passes of a circular sheet
    #[arg(long, value_name = "N", conflicts_with = "values_only")]
    unroll: Option<u32>,
    /// Fails, and writes nothing for that file, if anything would be lost
    #[arg(long)]
    strict: bool,
    /// Prints one JSON object a line, for each file, with all its losses
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    table: Table,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Reading CSV and TSV")]
pub struct Table {
    /// Reads fields that start with = + - or @ as 1-2-3 formulas
    #[arg(long)]
    formulas: bool,
    /// The character between fields, if not a comma, semicolon or tab
    #[arg(long, value_name = "CHAR")]
    separator: Option<char>,
    /// The decimal mark, where the file leaves it in doubt
    #[arg(long, value_name = "MARK", value_parser = ["point", "comma"])]
    decimal: Option<String>,
    /// The order of a date's parts, where the file leaves it in doubt
    #[arg(long, value_name = "ORDER", value_parser = ["mdy", "dmy"])]
    dates: Option<String>,
}

impl Table {
    pub fn options(&self) -> OpenOptions {
        OpenOptions {
            formulas: self.formulas,
            separator: self.separator,
            decimal_comma: self.decimal.as_ref().map(|mark| mark == "comma"),
            day_first: self.dates.as_ref().map(|order| order == "dmy"),
            environment: None,
        }
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let options = options(&args)?;
    if let (Some(_), Err(error)) = (&args.to, args.input.metadata()) {
        return Err(Error::from(error).in_file(&args.input));
    }
    let is_folder = args.input.is_dir();
    let conversions = match &args.to {
        Some(extension) if is_folder => folder(&args, extension, &options)?,
        None if is_folder => console::usage_error("a folder needs --to EXT, such as --to xlsx"),
        _ => vec![convert_file(&args.input, &output(&args), &options)],
    };
    for conversion in &conversions {
        if args.json {
            console::print(format_args!("{}\n", json(conversion)))?;
        } else {
            console::warn(&conversion.input, &conversion.losses);
        }
        conversion.error.iter().for_each(console::report);
    }
    let written = || conversions.iter().filter(|conversion| conversion.error.is_none());
    let failed = conversions.len() - written().count();
    if is_folder {
        let lossy = written().filter(|conversion| !conversion.losses.is_empty()).count();
        let count = written().count();
        console::note(format_args!("{count} converted ({lossy} with losses), {failed} failed"));
    }
    Ok(ExitCode::from(u8::from(failed > 0)))
}

fn options(args: &Args) -> Result<ConvertOptions> {
    let open = args.table.options();
    let locate = |text: &str| match text.parse() {
        // Only the file knows its names, some of which look like a cell.
        range if args.input.is_dir() || range.is_ok() && text.contains(['.', ':']) => range,
        _ => Workbook::open_with(&args.input, &open)?.0.locate(text),
    };
    let range = args.range.as_deref().map(locate).transpose()?;
    let save =
        SaveOptions { values_only: args.values_only, range, unroll: args.unroll.unwrap_or(0) };
    Ok(ConvertOptions { open, save, strict: args.strict })
}

/// The output of a single file, which `--to` may put in a folder.
fn output(args: &Args) -> PathBuf {
    let Some(extension) = args.to.as_ref().map(|to| to.trim_start_matches('.')) else {
        return args.output.clone();
    };
    if args.output.is_dir() && !extension.contains(std::path::is_separator) {
        let name = Path::new(args.input.file_name().unwrap_or_default());
        args.output.join(name.with_extension(extension))
    } else if args.output.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension)) {
        args.output.clone()
    } else {
        console::usage_error("with --to, OUT is a folder; a file's format is its extension's")
    }
}

fn folder(args: &Args, extension: &str, options: &ConvertOptions) -> Result<Vec<Conversion>> {
    let bar = ProgressBar::no_length();
    let conversions = convert_folder(&args.input, &args.output, extension, options, |_, total| {
        bar.set_length(total as u64);
        bar.inc(1);
    });
    bar.finish_and_clear();
    let none =
        || Error::new(ErrorKind::Invalid, "there are no worksheets here").in_file(&args.input);
    Some(conversions?).filter(|all| !all.is_empty()).ok_or_else(none)
}

fn json(conversion: &Conversion) -> Json {
    let loss = |loss: &Warning| json!({"cell": loss.cell().map(|cell| cell.to_string()), "message": loss.message()});
    let mut object = json!({
        "file": conversion.input.to_string_lossy(),
        "output": conversion.output.to_string_lossy(),
        "losses": conversion.losses.iter().map(loss).collect::<Json>(),
    });
    if let Some(error) = &conversion.error {
        (object["output"], object["error"]) = (Json::Null, error.to_string().into());
    }
    object
}
