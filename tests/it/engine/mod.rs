//! Storage and recalculation.

mod equivalence;
mod orders;
mod scale;
