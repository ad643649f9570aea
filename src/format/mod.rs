//! Readers and writers of files.

mod atomic;
mod excel;
mod files;
mod kind;
mod lotus;
mod options;

pub use atomic::write_atomically;
pub use kind::FileKind;
pub use options::SaveOptions;

pub mod public {
    pub use super::options::SaveOptions;
}
