//! Excel's formats: exports that other programs recalculate, imports, and round trips.

mod corpus;
mod export;
mod files;
mod import;
mod life;
mod options;
mod peers;
mod round_trip;
mod xlsb;
mod xlsx;
