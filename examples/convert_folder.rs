//! Converts each worksheet under a folder to xlsx, and says what was lost.
//!
//! `cargo run --example convert_folder -- FOLDER OUTPUT_FOLDER`

use std::process::ExitCode;

use zsheet::{Conversion, ConvertOptions, convert_folder};

fn main() -> Result<ExitCode, zsheet::Error> {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    let [from, to] = &args[..] else {
        eprintln!("usage: convert_folder FOLDER OUTPUT_FOLDER");
        return Ok(ExitCode::from(2));
    };
    let progress = |done: &Conversion, _total| println!("{}", done.input.display());
    let conversions = convert_folder(from, to, "xlsx", &ConvertOptions::default(), progress)?;

    let mut status = ExitCode::SUCCESS;
    for conversion in conversions {
        for loss in &conversion.losses {
            eprintln!("warning: {}: {loss}", conversion.input.display());
        }
        // One bad file does not stop the others.
        if let Some(error) = conversion.error {
            eprintln!("error: {error}");
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}
