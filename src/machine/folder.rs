//! The files that commands may read and write.

use std::path::PathBuf;

#[derive(Clone, Debug, Default)]
pub struct Folders {
    /// The folder that macros read from.
    pub input: Option<PathBuf>,
    /// The only folder that macros write to. What is there hides its namesake in `input`.
    pub output: Option<PathBuf>,
    /// The worksheet's own file, which /File Save offers.
    pub current: Option<PathBuf>,
}
