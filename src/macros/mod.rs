//! The macro runner.

pub mod public {}
