use crate::error::{Error, ErrorKind, Result};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Result<std::process::ExitCode> {
    Err(Error::new(ErrorKind::Unsupported, "this command is not built"))
}
