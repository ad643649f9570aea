//! The full-screen terminal spreadsheet.
