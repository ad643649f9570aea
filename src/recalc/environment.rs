//! What formulas know of the world outside the book: the clock and the random seed.

use std::hash::{BuildHasher, RandomState};

use crate::error::{Error, ErrorKind, Result};
use crate::value::date;

#[derive(Clone, Debug)]
pub struct Environment {
    pub seed: u64,
    /// Counts passes and entries, so that @RAND is new in each.
    pub pass: u64,
    /// A serial date that stands in for the system's clock.
    pub fixed_now: Option<f64>,
    /// The days by which waiting, without sleeping, has moved the clock on.
    pub skipped: f64,
}

impl Environment {
    pub fn now(&self) -> f64 {
        self.fixed_now.unwrap_or_else(date::now) + self.skipped
    }

    pub fn stop_clock(&mut self, moment: &str) -> Result<()> {
        let now = date::parse_iso(moment).ok_or_else(|| {
            let message =
                format!("{moment:?} is not a time such as 1985-06-30 or 1985-06-30T14:30");
            Error::new(ErrorKind::Invalid, message)
        })?;
        self.fixed_now = Some(now);
        Ok(())
    }
}

impl Default for Environment {
    fn default() -> Self {
        Self { seed: RandomState::new().hash_one(()), pass: 0, fixed_now: None, skipped: 0.0 }
    }
}
