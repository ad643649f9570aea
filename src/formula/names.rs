//! Range names.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::address::Range;
use crate::error::{Error, ErrorKind, Result};

/// The named ranges of a workbook. Names are kept in capitals.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Names {
    ranges: BTreeMap<String, Range>,
    /// The names of each range, sorted.
    by_range: FxHashMap<Range, Vec<String>>,
}

impl Names {
    /// In bytes. 1-2-3 itself stops at 15.
    pub const MAX_LENGTH: usize = 255;

    pub fn get(&self, name: &str) -> Option<Range> {
        self.ranges.get(&name.to_uppercase()).copied()
    }

    /// The first name of exactly this range.
    pub fn name_of(&self, range: Range) -> Option<&str> {
        self.by_range.get(&range)?.first().map(String::as_str)
    }

    /// In alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Range)> {
        self.ranges.iter().map(|(name, range)| (name.as_str(), *range))
    }

    pub fn is_empty(&self) -> bool {
        self.ranges.is_empty()
    }

    pub fn define(&mut self, name: &str, range: Range) -> Result<()> {
        let name = name.to_uppercase();
        if name.is_empty() || name.len() > Self::MAX_LENGTH {
            let message = format!("a range name has 1 to {} characters", Self::MAX_LENGTH);
            return Err(Error::new(ErrorKind::Invalid, message));
        }
        self.remove(&name);
        let aliases = self.by_range.entry(range).or_default();
        aliases.insert(aliases.partition_point(|alias| *alias < name), name.clone());
        self.ranges.insert(name, range);
        Ok(())
    }

    pub fn remove(&mut self, name: &str) -> Option<Range> {
        let (name, range) = self.ranges.remove_entry(&name.to_uppercase())?;
        let aliases = self.by_range.get_mut(&range)?;
        aliases.retain(|alias| *alias != name);
        if aliases.is_empty() {
            self.by_range.remove(&range);
        }
        Some(range)
    }

    /// Gives each name a new range; `None` deletes it.
    pub fn map_ranges(&mut self, map: impl Fn(Range) -> Option<Range>) {
        for (name, range) in std::mem::take(self).ranges {
            if let Some(range) = map(range) {
                self.by_range.entry(range).or_default().push(name.clone());
                self.ranges.insert(name, range);
            }
        }
    }
}
