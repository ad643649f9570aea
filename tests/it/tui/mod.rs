//! `zsheet edit`, used through a real terminal.

mod board;
mod files;
mod macros;
mod screen;
mod terminal;
mod tmux;
mod zlife;
