//! Notices when a range comes back to an earlier state, keeping only a fingerprint of each.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashMap;

use crate::address::Range;
use crate::sheet::Book;
use crate::value::Value;

pub struct Repeats {
    range: Range,
    /// Generations count from the start of the step.
    generation: u64,
    /// The first generation with each fingerprint.
    seen: FxHashMap<[u64; 2], u64>,
    /// Whether generation 1 equalled generation 0.
    began_still: bool,
    /// The generation at which the cycle began, and its period.
    cycle: Option<(u64, u64)>,
}

impl Repeats {
    pub fn new(book: &Book, range: Range) -> Self {
        let seen = [(fingerprint(book, range), 0)].into_iter().collect();
        Self { range, generation: 0, seen, began_still: false, cycle: None }
    }

    pub fn is_found(&self) -> bool {
        self.cycle.is_some()
    }

    pub fn observe(&mut self, book: &Book) {
        self.generation += 1;
        let state = fingerprint(book, self.range);
        let first = *self.seen.entry(state).or_insert(self.generation);
        match (first, self.generation) {
            // Formulas that were just copied may be a pass ahead, as after ZLIFE's demo macro. So
            // a first pass that changes nothing is believed only if the second agrees.
            (0, 1) => (self.began_still, _) = (true, self.seen.insert(state, 1)),
            (1, 2) if self.began_still => self.cycle = Some((0, 1)),
            (first, now) if first < now => self.cycle = self.cycle.or(Some((first, now - first))),
            _ => {}
        }
    }
}

impl fmt::Display for Repeats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { range, generation, .. } = self;
        match self.cycle {
            Some((first, period)) => {
                write!(f, "{range} repeats from generation {first} with period {period}")
            }
            None => write!(f, "{range} did not repeat by generation {generation}"),
        }
    }
}

/// 128 bits, so that two states do not share one by chance. A blank is taken for 0.
fn fingerprint(book: &Book, range: Range) -> [u64; 2] {
    let mut hashers = [DefaultHasher::new(), DefaultHasher::new()];
    hashers[1].write_u8(1);
    for (at, value) in book.values(range).filter(|(_, value)| *value != Value::Number(0.0)) {
        for hasher in &mut hashers {
            match value.as_number() {
                Some(number) => (at, number.to_bits()).hash(hasher),
                None => (at, value.to_string()).hash(hasher),
            }
        }
    }
    hashers.map(|hasher| hasher.finish())
}
