//! Builds a Life board of three pages, one below the other, after George Atherton's ZLIFE.

use super::edit::{Board, POPULATION};
use super::{Edges, Rule, Size, fill_formula, invalid, set_label, set_paragraph};
use crate::address::{Address, Range};
use crate::error::Result;
use crate::sheet::{Book, Content, Order};
use crate::value::{Format, Style};
use crate::workbook::Workbook;

/// Right, down, left, up, then the corners.
const NEIGHBOURS: [(i64, i64); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

#[derive(Clone, Copy, Debug)]
pub enum Law {
    /// Written into the formulas.
    Fixed(Rule),
    /// Rainer Umbach's form, in two named cells: a cell comes alive at one count of neighbours,
    /// keeps its state at the other, and else dies.
    Umbach { live_at: u8, stay_at: u8 },
}

#[derive(Clone, Copy, Debug)]
pub struct Design {
    pub size: Size,
    pub law: Law,
    pub edges: Edges,
    /// Whether a cell counts the live ones, which each generation then pays for.
    pub counted: bool,
}

impl Design {
    pub const MIN_SIZE: Size = Size { width: 3, height: 3 };

    /// A board with no live cell. Its lower pages are computed when a pattern is placed.
    pub fn build(&self) -> Result<Workbook> {
        if !self.size.holds(Self::MIN_SIZE) {
            let message = format!("{} is too small: a board is at least 3x3", self.size);
            return Err(invalid(message));
        }
        let mut book = Book::default();
        (book.settings.manual, book.settings.order) = (true, Order::Rowwise);
        (book.layouts[0].format, book.layouts[0].width) = (Format::PlusMinus, 2);
        let [board, sums, third] = [0, 1, 2].map(|page| self.page(page));
        book.names.define(Board::NAME, board)?;
        self.add_notes_and_controls(&mut book)?;
        let (first, sum, last) = (board.start, sums.start.to_string(), third.start);
        let (board_formula, third_formula) = match self.law {
            Law::Fixed(rule) => (format!("+{last}"), rule.formula(&sum, &first.to_string())),
            // The rule comes first in the pass, so that a change tells on the very next generation.
            Law::Umbach { .. } => {
                (format!("+{sum}=$STAY_AT#AND#{last}#OR#{sum}=$LIVE_AT"), format!("+{first}"))
            }
        };
        // One allocation for each column, where three pages would each grow it.
        fill_formula(&mut book, board.hull(third), "@FALSE")?;
        fill_formula(&mut book, board, &board_formula)?;
        fill_formula(&mut book, third, &third_formula)?;
        for (left, right) in strips(self.size.width) {
            for (top, bottom) in strips(self.size.height) {
                let part = Range::new(sums.cell(left, top), sums.cell(right, bottom));
                fill_formula(&mut book, part, &self.sum_formula(left, top))?;
            }
        }
        show_as_numbers(&mut book, sums)?;
        Ok(Workbook::from_book(book))
    }

    fn page(&self, index: u32) -> Range {
        let Size { width, height } = self.size;
        Range::new(Address::at(0, index * height), Address::at(width - 1, (index + 1) * height - 1))
    }

    fn sum_formula(&self, col: u32, row: u32) -> String {
        let step = |from: u32, by: i64, side: u32| {
            let to = i64::from(from) + by;
            let wrapped = to.rem_euclid(side.into());
            (self.edges == Edges::Wrapped || wrapped == to).then_some(wrapped as u32)
        };
        let term = |&(right, down): &(i64, i64)| {
            let (col, row) =
                (step(col, right, self.size.width)?, step(row, down, self.size.height)?);
            Some(format!("+{}", Address::at(col, row)))
        };
        NEIGHBOURS.iter().filter_map(term).collect()
    }

    /// Below the pages: a few words, then the named cells, each with a remark beside it.
    fn add_notes_and_controls(&self, book: &mut Book) -> Result<()> {
        let mut row = set_paragraph(book, 3 * self.size.height + 1, &self.notes())?;
        let mut control = |book: &mut Book, name: &str, remark: &str| {
            let at = Address::at(0, row);
            row += 1;
            book.names.define(name, at.into())?;
            set_label(book, Address { col: 8, ..at }, &format!("{name}: {remark}"))?;
            Result::<_>::Ok(at)
        };
        if let Law::Umbach { live_at, stay_at } = self.law {
            for (name, remark, count) in [
                ("LIVE_AT", "so many neighbours bring a cell to life", live_at),
                ("STAY_AT", "so many neighbours leave a cell as it is", stay_at),
            ] {
                let at = control(book, name, remark)?;
                book.set(at, Content::Constant(f64::from(count).into()))?;
                show_as_numbers(book, at.into())?;
            }
        }
        let at = control(book, "\\Z", "runs until it is interrupted")?;
        set_label(book, at, "{calc}/xg\\Z~")?;
        if self.counted {
            // The board's own columns are too narrow for the count.
            let at = Address::at(self.size.width.max(40), row + 1);
            set_label(book, Address { row, ..at }, POPULATION)?;
            book.layouts[0].widths.insert(at.col, 11);
            book.names.define(POPULATION, at.into())?;
            fill_formula(book, at.into(), &format!("@SUM(${})", Board::NAME))?;
            show_as_numbers(book, at.into())?;
        }
        Ok(())
    }

    fn notes(&self) -> String {
        let [board, sums, third] = [0, 1, 2].map(|page| self.page(page));
        let (rule, purpose) = match self.law {
            Law::Fixed(rule) => {
                (format!("the rule {rule}"), "applies the rule, a generation ahead")
            }
            Law::Umbach { .. } => ("Rainer Umbach's two counts".into(), "remembers the board"),
        };
        let edges = match self.edges {
            Edges::Wrapped => "whose edges wrap round",
            Edges::Dead => "with dead edges",
        };
        format!(
            "Life under {rule}, on a {} board {edges}.\n\
             Page 1, {board}, is the board: + is a live cell.\n\
             Page 2, {sums}, counts each cell's live neighbours.\n\
             Page 3, {third}, {purpose}.\n\
             Page 1 reads the others, so each recalculation (F9) is one generation.\n\
             The three pages are the idea of George Atherton's ZLIFE (1985).",
            self.size
        )
    }
}

/// The first and last index of one edge, the inside and the other edge.
fn strips(side: u32) -> [(u32, u32); 3] {
    [(0, 0), (1, side - 2), (side - 1, side - 1)]
}

pub(super) fn show_as_numbers(book: &mut Book, range: Range) -> Result<()> {
    book.restyle(range, |style| Style { format: Some(Format::General), ..style })
}
