//! Readers and writers of files.

mod excel;
mod options;

pub mod public {
    pub use super::options::SaveOptions;
}
