//! A workbook's data: cells, names and settings, and the commands that rearrange them.
//! Nothing here computes a formula.

mod changes;
mod column;
mod content;
mod copy;
mod display;
mod pool;
mod rearrange;
mod scan;
mod settings;
mod slot;
mod storage;

use std::sync::Arc;

pub use changes::Changes;
pub use content::Content;
pub use rearrange::{Lines, Shift};
pub use scan::{Block, join_runs};
pub use settings::{Layout, Order, PrintSetup, Release, Role, Settings};
pub use slot::{Kind, Packed, Slot};
pub use storage::{MAX_CELLS, Storage};

use crate::address::{Address, Grid, Range};
use crate::error::{Error, ErrorKind, Result};
use crate::formula::{Formula, Names};
use crate::value::{Format, Prefix, Style, Value};
use pool::Pool;
use slot::Unpacked;

/// The most sheets in a workbook: A to IV, as in Release 3.
pub const MAX_SHEETS: usize = 256;

/// Every reference of every formula in a book lies on the grid.
#[derive(Clone, Debug)]
pub struct Book {
    pub names: Names,
    pub settings: Settings,
    /// One for each sheet, and at least one.
    pub layouts: Vec<Layout>,
    /// What was edited since the last recalculation.
    pub changes: Changes,
    storage: Storage,
    formulas: Pool<Formula>,
    texts: Pool<str>,
    /// How many formulas and texts were in use at the last tidying.
    interned: usize,
    /// Whether any cell was ever filled beyond 1-2-3's grid.
    oversized: bool,
}

impl Default for Book {
    fn default() -> Self {
        let (names, settings, changes, storage, formulas, texts) = Default::default();
        let layouts = vec![Layout::default()];
        Self {
            names,
            settings,
            layouts,
            changes,
            storage,
            formulas,
            texts,
            interned: 0,
            oversized: false,
        }
    }
}

impl Book {
    #[inline]
    pub fn value(&self, at: Address) -> Value {
        match self.storage.find(at) {
            Some((segment, index)) if segment.kinds[index] != Kind::BLANK => {
                self.unpack(segment.values[index])
            }
            _ => Value::Blank,
        }
    }

    pub fn is_blank(&self, at: Address) -> bool {
        self.storage.slot(at).kind == Kind::BLANK
    }

    pub fn formula(&self, at: Address) -> Option<&Arc<Formula>> {
        self.storage.slot(at).kind.formula_id().map(|id| self.formulas.get(id))
    }

    pub fn content(&self, at: Address) -> Content {
        let slot = self.storage.slot(at);
        match (slot.kind.formula_id(), Unpacked::from(slot.value)) {
            (Some(id), _) => {
                Content::Formula(self.formulas.get(id).clone(), self.unpack(slot.value))
            }
            _ if slot.kind == Kind::BLANK => Content::Blank,
            (_, Unpacked::Text(id, prefix)) => Content::Label(prefix, self.texts.get(id).clone()),
            _ => Content::Constant(self.unpack(slot.value)),
        }
    }

    pub fn style(&self, at: Address) -> Style {
        Style::from_byte(self.storage.slot(at).style)
    }

    /// The cell's own format, or else its sheet's.
    pub fn format(&self, at: Address) -> Format {
        self.style(at).format.unwrap_or(self.layout(at.sheet).format)
    }

    /// A sheet that does not exist looks like the first.
    pub fn layout(&self, sheet: u16) -> &Layout {
        self.layouts.get(usize::from(sheet)).unwrap_or(&self.layouts[0])
    }

    /// Adds sheets up to this one if need be.
    pub fn layout_mut(&mut self, sheet: u16) -> &mut Layout {
        let sheet = usize::from(sheet);
        self.layouts.resize_with(self.layouts.len().max(sheet + 1), Layout::default);
        &mut self.layouts[sheet]
    }

    /// 1-2-3's grid while the book fits in it, so that macros find the edges that they expect.
    pub fn grid(&self) -> Grid {
        let fits = !self.oversized && Grid::LOTUS.contains(self.settings.pointer);
        if fits { Grid::LOTUS } else { Grid::FULL }
    }

    /// The range that an address, a range or a name stands for. A name yields only to an address
    /// that 1-2-3 itself has.
    pub fn locate(&self, text: &str) -> Result<Range> {
        let trimmed = text.trim();
        let address = trimmed.parse::<Range>().ok();
        let name = || {
            [text, trimmed, trimmed.trim_start_matches('$')]
                .into_iter()
                .find_map(|n| self.names.get(n))
        };
        let range =
            address.filter(|range| Grid::LOTUS.contains(range.end)).or_else(name).or(address);
        range.ok_or_else(|| {
            Error::new(
                ErrorKind::Address,
                format!("{text:?} is not a cell, a range or a range name"),
            )
        })
    }

    /// Puts `content` in every cell of `range`, and keeps their styles. A formula is the same in
    /// each: its relative references shift.
    pub fn fill(&mut self, range: Range, content: Content) -> Result<()> {
        let (kind, value) = match content {
            Content::Blank | Content::Constant(Value::Blank) => {
                self.erase(range);
                return Ok(());
            }
            Content::Constant(value) => (Kind::CONSTANT, self.pack(value)),
            Content::Label(prefix, text) => {
                (Kind::CONSTANT, Unpacked::Text(self.texts.intern(text), prefix).pack())
            }
            Content::Formula(formula, _)
                if !formula.is_on_grid(range.start) || !formula.is_on_grid(range.end) =>
            {
                let message = "the formula refers to a cell beyond the sheet's edge";
                return Err(Error::new(ErrorKind::Address, message).in_cell(range.start));
            }
            Content::Formula(formula, value) => {
                (Kind::formula(self.formulas.intern(formula)), self.pack(value))
            }
        };
        self.make_room(range)?;
        self.write(range, kind, value, None);
        Ok(())
    }

    pub fn set(&mut self, at: Address, content: Content) -> Result<()> {
        self.fill(at.into(), content)
    }

    /// Blanks the cells of `range`, and keeps their styles.
    pub fn erase(&mut self, range: Range) {
        for (run, _) in self.storage.runs(range).collect::<Vec<_>>() {
            self.write(run, Kind::BLANK, 0.0, None);
        }
    }

    /// Blanks the cells of `range`, and resets their styles.
    pub fn clear(&mut self, range: Range) {
        let had_formulas = self.storage.runs(range).any(|(_, kind)| kind.formula_id().is_some());
        self.changes.note(range, had_formulas);
        self.storage.clear(range);
    }

    pub fn restyle(&mut self, range: Range, change: impl Fn(Style) -> Style) -> Result<()> {
        self.make_room(range)?;
        self.storage.update(range, |segment, indices| {
            for run in segment.styles[indices].chunk_by_mut(|a, b| a == b) {
                run.fill(change(Style::from_byte(run[0])).to_byte());
            }
        });
        Ok(())
    }

    /// Replaces the value that a formula last gave. That is no edit, so nothing is noted.
    #[inline]
    pub fn store_result(&mut self, at: Address, value: Value) {
        self.storage.lane_mut(at, 1)[0] = self.pack(value);
    }

    pub fn storage(&self) -> &Storage {
        &self.storage
    }

    /// The values of `len` formulas from `top` down, to be replaced by finite numbers.
    #[inline]
    pub fn results_mut(&mut self, top: Address, len: usize) -> &mut [Packed] {
        self.storage.lane_mut(top, len)
    }

    /// As [`Book::results_mut`], for each column of a block.
    pub fn result_columns(&mut self, range: Range) -> impl Iterator<Item = &mut [Packed]> {
        self.storage.lanes_mut(range)
    }

    /// Frees the formulas and texts that no cell holds, once they are worth a walk over all cells.
    pub fn tidy(&mut self) {
        let count = |book: &Self| book.formulas.count() + book.texts.count();
        if count(self) < 2 * self.interned + 1024 + self.storage.allocated() as usize / 8 {
            return;
        }
        let mut formulas = vec![false; self.formulas.id_limit()];
        let mut texts = vec![false; self.texts.id_limit()];
        for (_, slot) in self.sheets().flat_map(|sheet| self.storage.slots(sheet)) {
            if let Some(id) = slot.kind.formula_id() {
                formulas[id as usize] = true;
            }
            if let Unpacked::Text(id, _) = Unpacked::from(slot.value) {
                texts[id as usize] = true;
            }
        }
        self.formulas.reclaim(&formulas);
        self.texts.reclaim(&texts);
        self.interned = count(self);
    }

    /// Fails if `range` cannot be filled.
    fn make_room(&mut self, range: Range) -> Result<()> {
        if usize::from(range.start.sheet) >= MAX_SHEETS {
            let message = format!("a workbook has at most {MAX_SHEETS} sheets");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        self.storage.check_room(range)?;
        self.layout_mut(range.start.sheet);
        self.oversized |= !Grid::LOTUS.contains(range.end);
        Ok(())
    }

    fn write(&mut self, range: Range, kind: Kind, value: Packed, style: Option<u8>) {
        let mut formulas_changed = false;
        self.storage.update(range, |segment, indices| {
            let differs =
                |old: &Kind| *old != kind && old.formula_id().or(kind.formula_id()).is_some();
            formulas_changed |= segment.kinds[indices.clone()].iter().any(differs);
            segment.values[indices.clone()].fill(value);
            segment.kinds[indices.clone()].fill(kind);
            if let Some(style) = style {
                segment.styles[indices].fill(style);
            }
        });
        self.changes.note(range, formulas_changed);
    }

    #[inline]
    fn pack(&mut self, value: Value) -> Packed {
        match value {
            Value::Number(number) if number.is_finite() => number + 0.0,
            Value::Blank => 0.0,
            Value::Text(text) => Unpacked::Text(self.texts.intern(text), Prefix::Left).pack(),
            Value::Na => Unpacked::Na.pack(),
            Value::Err | Value::Number(_) => Unpacked::Err.pack(),
        }
    }

    #[inline]
    pub fn unpack(&self, packed: Packed) -> Value {
        match Unpacked::from(packed) {
            Unpacked::Number(number) => Value::Number(number),
            Unpacked::Text(id, _) => Value::Text(self.texts.get(id).clone()),
            Unpacked::Err => Value::Err,
            Unpacked::Na => Value::Na,
        }
    }
}
