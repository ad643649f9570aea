//! Builds a linear automaton: each row is a generation, computed from the row above.

use super::board::show_as_numbers;
use super::{Board, Size, fill_formula, invalid, set_label, set_paragraph};
use crate::address::{Address, Range};
use crate::error::Result;
use crate::sheet::{Book, Content};
use crate::value::Format;
use crate::workbook::Workbook;

#[derive(Clone, Debug)]
pub enum LineRule {
    /// Wolfram's number: its bits are the new states for the neighbourhoods 000 to 111.
    Elementary(u8),
    /// Digit n of the decimal `code`, in base `states`, is the new state for the sum n.
    Totalistic { states: u8, radius: u8, code: String },
}

impl LineRule {
    /// A state is one digit.
    pub const MAX_STATES: u8 = 10;
    pub const MAX_RADIUS: u8 = 50;

    fn states(&self) -> u8 {
        match self {
            Self::Elementary(_) => 2,
            Self::Totalistic { states, .. } => *states,
        }
    }

    fn radius(&self) -> u32 {
        match self {
            Self::Elementary(_) => 1,
            Self::Totalistic { radius, .. } => (*radius).into(),
        }
    }

    /// Each new state, and the case that gives it.
    fn table(&self) -> Result<Vec<(u8, String)>> {
        let (states, code) = match self {
            Self::Elementary(rule) => {
                return Ok((0..8).map(|n| ((rule >> n) & 1, format!("below {n:03b}"))).collect());
            }
            Self::Totalistic { states, code, .. } => (*states, code),
        };
        let mut rest = digits(code, 10).ok_or_else(|| invalid("a code is a whole number"))?;
        let greatest_sum = (u32::from(states) - 1) * (2 * self.radius() + 1);
        // Long division, since a code may have hundreds of digits.
        let mut next_state = || {
            rest.iter_mut().fold(0, |carry, digit| {
                let part = carry * 10 + *digit;
                *digit = part / states;
                part % states
            })
        };
        let table =
            (0..=greatest_sum).map(|n| (next_state(), format!("for a sum of {n}"))).collect();
        if rest.iter().any(|&digit| digit != 0) {
            return Err(invalid(format!(
                "the code {code} is too large: with {states} states and radius {} it is below \
                 {states}^{}",
                self.radius(),
                greatest_sum + 1
            )));
        }
        Ok(table)
    }

    /// The formula in row 2 of the column `col`.
    fn formula(&self, col: u32, width: u32) -> String {
        let radius = i64::from(self.radius());
        let above = |by: i64| Address::at((i64::from(col) + by).rem_euclid(width.into()) as u32, 0);
        let case = match self {
            Self::Elementary(_) => format!("4*{}+2*{}+{}", above(-1), above(0), above(1)),
            Self::Totalistic { .. } => {
                (-radius..=radius).map(|by| above(by).to_string()).collect::<Vec<_>>().join("+")
            }
        };
        format!("@INDEX($RULE,0,{case})")
    }

    fn notes(&self) -> String {
        match self {
            Self::Elementary(rule) => format!(
                "The elementary automaton with rule {rule}.\n\
                 A cell looks up the three cells above it in the table RULE, below."
            ),
            Self::Totalistic { states, radius, .. } => format!(
                "A totalistic automaton with {states} states and radius {radius}, after A. K. Dewdney.\n\
                 A cell adds the {} cells above it, and looks up the sum in the table RULE, below.",
                2 * radius + 1
            ),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Line {
    pub size: Size,
    pub rule: LineRule,
    /// A digit for each cell in the middle of row 1.
    pub start: String,
}

impl Line {
    pub fn build(&self) -> Result<Workbook> {
        let (Size { width, height }, states) = (self.size, self.rule.states());
        let start = digits(&self.start, states).ok_or_else(|| {
            invalid(format!("the start must be digits from 0 to {}, the states", states - 1))
        })?;
        let Some(margin) = (width as usize).checked_sub(start.len()) else {
            let message = format!("the start has {} cells, and a row only {width}", start.len());
            return Err(invalid(message));
        };
        let (mut book, board) = (Book::default(), self.size.range());
        book.layouts[0].width = 2;
        book.layouts[0].format = if states == 2 { Format::PlusMinus } else { Format::General };
        book.names.define(Board::NAME, board)?;
        book.names.define("START", board.row(0))?;
        self.add_notes_and_table(&mut book)?;
        book.fill(board.row(0), Content::Constant(0.0.into()))?;
        for (col, state) in (margin as u32 / 2..).zip(start) {
            book.set(Address::at(col, 0), Content::Constant(f64::from(state).into()))?;
        }
        for col in (0..width).filter(|_| height > 1) {
            let column = Range::new(Address::at(col, 1), Address::at(col, height - 1));
            fill_formula(&mut book, column, &self.rule.formula(col, width))?;
        }
        let mut workbook = Workbook::from_book(book);
        workbook.recalculate();
        Ok(workbook)
    }

    fn add_notes_and_table(&self, book: &mut Book) -> Result<()> {
        let notes = self.rule.notes()
            + "\nRow 1 is the start, each later row is a generation, and the ends wrap round.\n\
               Change row 1 or the table, and the picture follows.";
        let top = set_paragraph(book, self.size.height + 1, &notes)?;
        let mut table = Range::from(Address::at(0, top));
        for (row, (state, case)) in (top..).zip(self.rule.table()?) {
            table.end.row = row;
            book.set(table.end, Content::Constant(f64::from(state).into()))?;
            set_label(book, Address::at(1, row), &case)?;
        }
        show_as_numbers(book, table)?;
        book.names.define("RULE", table)
    }
}

/// `None` unless `text` is one or more digits below `base`.
fn digits(text: &str, base: u8) -> Option<Vec<u8>> {
    let digits = text.trim().chars().map(|c| c.to_digit(base.into()).map(|digit| digit as u8));
    digits.collect::<Option<Vec<_>>>().filter(|digits| !digits.is_empty())
}
