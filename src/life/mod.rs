//! Builds Life boards and linear automata as ordinary sheets.
