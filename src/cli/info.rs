//! `zsheet info`.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;

use super::console;
use crate::error::{Result, printable};
use crate::format::{OpenOptions, Opened, load};
use crate::macros::list_macros;
use crate::sheet::{Book, Release};

/// Describes a workbook: its format, size, settings, names, macros, and what is not supported
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zsheet info BUDGET.WK1")]
pub struct Args {
    /// A workbook in any format
    file: PathBuf,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let Opened { mut workbook, warnings, kind } = load(&args.file, &OpenOptions::default())?;
    let circular = workbook.circular_cells();
    let book = &workbook.book;
    let mut facts = vec![("File", args.file.display().to_string()), ("Format", kind.to_string())];
    facts.extend(size(book));
    facts.extend(
        circular.first().map(|at| ("Circular", format!("{} cells, from {at}", circular.len()))),
    );
    facts.extend(settings(book));
    let mut lines: Vec<String> =
        facts.iter().map(|(title, fact)| format!("{:<15}{fact}", format!("{title}:"))).collect();

    let names = book.names.iter().map(|(name, range)| format!("{name:<15} {range}")).collect();
    let mut macros = Vec::new();
    let mut unsupported: Vec<String> = warnings.iter().map(ToString::to_string).collect();
    for listing in list_macros(book) {
        macros.push(format!("{} at {}", listing.name, listing.cell));
        macros.extend(listing.lines.iter().map(|line| format!("  {line}")));
        let flag = |word: &String| format!("macro {}: {word}", listing.name);
        unsupported.extend(listing.unsupported.iter().map(flag));
    }
    for (title, items) in [("Names", names), ("Macros", macros), ("Unsupported", unsupported)] {
        if !items.is_empty() {
            lines.extend([String::new(), format!("{title}:")]);
            lines.extend(items.iter().map(|item| format!("  {item}")));
        }
    }
    console::print(lines.iter().map(|line| printable(line) + "\n").collect::<String>())?;
    Ok(ExitCode::SUCCESS)
}

fn size(book: &Book) -> Vec<(&'static str, String)> {
    let mut facts = Vec::new();
    for (sheet, layout) in book.sheets().zip(&book.layouts) {
        let cells: u64 = book.storage().runs(sheet).map(|(run, _)| run.area()).sum();
        let extent = book.filled(sheet).map_or("empty".into(), |range| {
            format!("{range}, {cells} cells, {} formulas", book.formula_count(sheet))
        });
        let name =
            if layout.name.is_empty() { "".into() } else { format!("\"{}\", ", layout.name) };
        let look = format!("format {}, column width {}", layout.format, layout.width);
        facts.push(("Sheet", format!("{name}{extent}; {look}")));
    }
    let blocks = book.blocks();
    let functions = blocks.iter().flat_map(|block| block.formula.functions());
    let used: BTreeSet<String> = functions.map(|function| format!("@{}", function.name)).collect();
    facts.extend((!used.is_empty()).then(|| ("Functions", Vec::from_iter(used).join(" "))));
    facts
}

fn settings(book: &Book) -> [(&'static str, String); 3] {
    let settings = &book.settings;
    let mode = if settings.manual { "manual" } else { "automatic" };
    let order = format!("{:?}", settings.order).to_lowercase();
    [
        ("Recalculation", format!("{mode}, {order} order, iterations {}", settings.iterations)),
        (
            "Rules",
            if settings.release == Release::OneA { "Release 1A" } else { "Release 2" }.into(),
        ),
        ("Protection", if settings.protection { "on" } else { "off" }.into()),
    ]
}
