//! The macro runner: it reads keys and commands from cells, and feeds the keystroke machine.

mod arguments;
mod cells;
#[cfg(feature = "tui")]
mod desk;
mod flow;
mod input;
mod keywords;
mod listing;
mod notation;
mod runner;
mod session;
#[cfg(test)]
mod tests;
mod text_file;

pub use listing::list_macros;
pub use runner::Event;
pub use session::Session;
