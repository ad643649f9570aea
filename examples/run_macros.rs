//! Runs ZLIFE's macros for 17 generations, prints the board, and exports it.
//!
//! `cargo run --example run_macros -- sheets/zlife.sheet gen17.xlsx`

use zsheet::{Session, Workbook};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args_os().skip(1);
    let input = args.next().unwrap_or("sheets/zlife.sheet".into());
    let output = args.next().unwrap_or("gen17.xlsx".into());

    let (workbook, mut warnings) = Workbook::open(input)?;
    let mut session = Session::new(workbook);
    session.run_macro("Z")?; // The first Z builds the three pages.
    session.run_macro("D")?; // D copies in the demo.
    session.run_generations("Z", 17)?; // Now Z is an endless loop.
    warnings.extend(session.take_warnings());

    let workbook = session.into_workbook();
    for line in workbook.screen("A1..AJ20".parse()?) {
        println!("{line}");
    }
    warnings.extend(workbook.save(output)?);
    for warning in warnings {
        eprintln!("warning: {warning}");
    }
    Ok(())
}
