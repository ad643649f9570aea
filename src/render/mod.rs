//! Text and picture views of a range.
