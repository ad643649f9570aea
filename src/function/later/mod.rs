//! Functions that Release 2 lacks, and that formulas from Excel need. No WK1 file can hold them.

pub mod criteria;
pub mod lists;
pub mod matching;
pub mod values;
