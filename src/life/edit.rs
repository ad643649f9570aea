//! Changes the cells of a running board so that it goes on evolving.
//!
//! The board's formulas stay, and only the values that they last gave are replaced. The two pages
//! below are then computed again, as the rest of a pass would have done.

use std::sync::Arc;

use super::{Edges, Pattern, Rule, Size, invalid};
use crate::address::{Address, Grid, Range};
use crate::error::Result;
use crate::formula::Formula;
use crate::sheet::{Book, Content, Order};
use crate::workbook::Workbook;

pub(super) const POPULATION: &str = "POPULATION";

/// Page 1 of a Life sheet.
#[derive(Clone, Debug)]
pub struct Board {
    pub range: Range,
    /// The two pages below.
    workings: Range,
    /// What each cell holds, unless it was typed over.
    formula: Arc<Formula>,
}

impl Board {
    pub const NAME: &str = "BOARD";

    /// The range named BOARD, or else the copies of the first formula, as on ZLIFE. Its formulas
    /// must read the page two below.
    pub fn find(book: &Book) -> Result<Self> {
        let find = || {
            let named = book.names.get(Self::NAME);
            let blocks = book.blocks_in(named.unwrap_or(Grid::FULL.range(0)));
            let formula = blocks.iter().min_by_key(|block| block.range.start)?.formula.clone();
            let copies = blocks.iter().filter(|block| block.formula == formula);
            let range = named.or(copies.map(|block| block.range).reduce(Range::hull))?;
            let height = i64::from(range.height());
            let below = range.start.offset(0, height)?;
            let workings = Range::new(below, range.end.offset(0, 2 * height)?);
            let third = workings.cell(0, range.height()).into();
            let is_life = formula.is_on_grid(range.start) && reads(&formula, range.start, third);
            is_life.then_some(Self { range, workings, formula })
        };
        find().ok_or_else(|| {
            invalid("the sheet has no Life board of three pages (ZLIFE has one after its first Z)")
        })
    }

    /// Adds the live cells of `pattern`, with its top left corner at `corner` or else centred.
    pub fn place(
        &self,
        workbook: &mut Workbook,
        pattern: &Pattern,
        corner: Option<Address>,
    ) -> Result<()> {
        let (size, board) = (pattern.size(), Size::of(self.range));
        if !board.holds(size) {
            return Err(invalid(format!("the pattern is {size}, and the board only {board}")));
        }
        let (left, top) = ((board.width - size.width) / 2, (board.height - size.height) / 2);
        let corner = corner.unwrap_or(self.range.cell(left, top));
        self.check_inside(corner.into())?;
        if !Size::of(Range::new(corner, self.range.end)).holds(size) {
            let message = format!("at {corner} the {size} pattern passes the {board} board's edge");
            return Err(invalid(message));
        }
        // Down the columns, as cells are stored.
        for x in 0..size.width {
            for y in (0..size.height).filter(|&y| pattern.is_live(x, y)) {
                self.set(&mut workbook.book, Range::from(corner).cell(x, y), true)?;
            }
        }
        self.catch_up(workbook);
        Ok(())
    }

    /// Kills a live cell, or brings a dead one to life.
    pub fn toggle(&self, workbook: &mut Workbook, at: Address) -> Result<()> {
        self.check_inside(at.into())?;
        let is_dead = workbook.value(at).to_number() == Ok(0.0);
        self.set(&mut workbook.book, at, is_dead)?;
        self.catch_up(workbook);
        Ok(())
    }

    /// Kills every cell of `range`.
    pub fn clear(&self, workbook: &mut Workbook, range: Range) -> Result<()> {
        self.check_inside(range)?;
        for at in (0..range.width()).flat_map(|index| range.column(index).cells()) {
            self.set(&mut workbook.book, at, false)?;
        }
        self.catch_up(workbook);
        Ok(())
    }

    /// The rule that the formulas follow now, found by trying each case in the first cell.
    pub fn rule(&self, workbook: &mut Workbook) -> Option<Rule> {
        let Workbook { book, engine } = workbook;
        let cells = [0, 1, 2].map(|page| self.range.cell(0, page * self.range.height()));
        let formulas = cells.iter().map(|&at| Some((at, book.formula(at)?.clone())));
        let formulas: Vec<_> = formulas.collect::<Option<_>>()?;
        let (home, formula) = formulas.iter().find(|(at, f)| reads(f, *at, cells[1].into()))?;
        let saved = cells.map(|at| book.value(at));
        let mut lives = |state: f64, sum: usize| {
            for (at, number) in cells.into_iter().zip([state, sum as f64, state]) {
                book.store_result(at, number.into());
            }
            engine.evaluate(book, formula, *home).to_number() != Ok(0.0)
        };
        let [birth, survival] = [0.0, 1.0].map(|state| std::array::from_fn(|n| lives(state, n)));
        for (at, value) in cells.into_iter().zip(saved) {
            book.store_result(at, value);
        }
        Some(Rule { birth, survival })
    }

    pub fn edges(&self, book: &Book) -> Edges {
        let first_sum = self.workings.start;
        let wraps = book.formula(first_sum).is_some_and(|sum| sum.references().count() == 8);
        if wraps { Edges::Wrapped } else { Edges::Dead }
    }

    fn check_inside(&self, range: Range) -> Result<()> {
        if self.range.intersection(range) != Some(range) {
            return Err(invalid(format!("{range} is not on the board, {}", self.range)));
        }
        Ok(())
    }

    fn set(&self, book: &mut Book, at: Address, live: bool) -> Result<()> {
        if book.formula(at).is_none() {
            return book.set(at, Content::Formula(self.formula.clone(), live.into()));
        }
        book.store_result(at, live.into());
        Ok(())
    }

    fn catch_up(&self, Workbook { book, engine }: &mut Workbook) {
        for range in [Some(self.workings), book.names.get(POPULATION)].into_iter().flatten() {
            engine.sweep(book, range, Order::Rowwise);
        }
    }
}

fn reads(formula: &Formula, home: Address, range: Range) -> bool {
    formula.references().any(|reference| reference.resolve(home) == range)
}
