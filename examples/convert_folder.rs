//! Converts each 1-2-3 worksheet in a folder to xlsx, and says what was lost.
//!
//! `cargo run --example convert_folder -- FOLDER OUTPUT_FOLDER`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use zsheet::{Warning, Workbook};

fn convert(input: &Path, output: &Path) -> zsheet::Result<Vec<Warning>> {
    let (workbook, mut warnings) = Workbook::open(input)?;
    warnings.extend(workbook.save(output)?);
    Ok(warnings)
}

fn main() -> std::io::Result<ExitCode> {
    let args: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [from, to] = &args[..] else {
        eprintln!("usage: convert_folder FOLDER OUTPUT_FOLDER");
        return Ok(ExitCode::from(2));
    };
    std::fs::create_dir_all(to)?;
    let mut status = ExitCode::SUCCESS;
    for entry in from.read_dir()? {
        let entry = entry?;
        let (input, mut name) = (entry.path(), entry.file_name());
        let extension = input.extension().unwrap_or_default().to_ascii_lowercase();
        if extension != "wks" && extension != "wk1" {
            continue;
        }
        // The old extension stays, so that A.WKS and A.WK1 do not meet.
        name.push(".xlsx");
        match convert(&input, &to.join(name)) {
            Ok(warnings) => warnings.iter().for_each(|w| eprintln!("{}: {w}", input.display())),
            Err(error) => {
                eprintln!("{error}");
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}
