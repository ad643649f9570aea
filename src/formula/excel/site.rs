//! What a translation can learn of the cells that a formula reads.

use std::ops::BitOr;

use crate::address::{Address, Axis, Range, RangeRef, Ref};
use crate::formula::Formula;
use crate::function::{Function, Gives, Param, whole};
use crate::value::Value;

/// The workbook around a formula.
pub trait Surroundings {
    /// The cells of `range` that are not blank, column by column.
    fn values(&self, range: Range) -> Box<dyn Iterator<Item = (Address, Value)> + '_>;
    fn formula(&self, at: Address) -> Option<&Formula>;
    /// How many numbers of `range` are TRUE or FALSE in Excel.
    fn truths(&self, _range: Range) -> usize {
        0
    }
}

/// A set of types. ERR and NA belong to none, as they spread alike in both programs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Types(u8);

impl Types {
    pub const NUMBER: Self = Self(1);
    pub const TEXT: Self = Self(2);
    pub const BLANK: Self = Self(4);
    pub const TRUTH: Self = Self(8);

    pub fn may_be(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_only(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    fn when(self, holds: bool) -> Self {
        if holds { self } else { Self::default() }
    }
}

impl BitOr for Types {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What is known of an operand without computing it.
#[derive(Clone, Copy)]
pub enum Known {
    Number(f64),
    Cells(RangeRef),
    Types(Types),
}

/// A block of copies of one formula, in its workbook.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub book: &'a dyn Surroundings,
    pub block: Range,
}

impl Site<'_> {
    /// All the cells that the copies read through `reference`.
    pub fn reach(&self, reference: RangeRef) -> Range {
        reference.resolve(self.block.start).hull(reference.resolve(self.block.end))
    }

    /// Whether some copy reads more than one cell through `reference`.
    pub fn is_several(&self, reference: RangeRef) -> bool {
        [self.block.start, self.block.end].iter().any(|&home| reference.resolve(home).area() > 1)
    }

    pub fn types(&self, known: Known) -> Types {
        let range = match known {
            Known::Number(_) => return Types::NUMBER,
            Known::Types(types) => return types,
            Known::Cells(reference) => self.reach(reference),
        };
        let (mut filled, mut numbers, mut texts) = (0, 0, 0);
        self.book.values(range).for_each(|(_, value)| {
            filled += 1;
            numbers += usize::from(value.as_number().is_some());
            texts += usize::from(value.as_text().is_some());
        });
        let truths = self.book.truths(range);
        Types::NUMBER.when(numbers > truths)
            | Types::TEXT.when(texts > 0)
            | Types::BLANK.when(filled < range.area())
            | Types::TRUTH.when(truths > 0)
    }

    /// The types that a call can give.
    pub fn result(&self, function: &Function, args: &[Known]) -> Types {
        let of_args = |wanted: fn(Param) -> bool| {
            let args = args.iter().enumerate().filter(|(index, _)| wanted(function.param(*index)));
            args.fold(Types::default(), |types, (_, arg)| types | self.types(*arg))
        };
        match (function.gives, args) {
            (Gives::Number, _) => Types::NUMBER,
            (Gives::Truth, _) => Types::TRUTH,
            (Gives::Text, _) => Types::TEXT,
            (Gives::Anything, _) => Types::NUMBER | Types::TEXT | Types::BLANK,
            (Gives::Argument, _) => of_args(|p| matches!(p, Param::Any(_) | Param::Values(_))),
            (
                Gives::CellOfColumn | Gives::CellOfRow,
                &[_, Known::Cells(table), Known::Number(n)],
            ) => {
                let line = whole(n).and_then(|n| self.line(table, function.gives, n));
                line.map_or(Types::default(), |line| self.types(Known::Cells(line)))
            }
            _ => of_args(|param| matches!(param, Param::Area(_))),
        }
    }

    /// The same range, held by its top left and bottom right corners.
    pub fn upright(&self, RangeRef { from, to }: RangeRef) -> RangeRef {
        let Range { start, end } = self.block;
        let sorted = |a: Axis, b: Axis, homes: [u32; 2]| {
            if homes.iter().any(|&home| a.reach(home) < b.reach(home)) { (a, b) } else { (b, a) }
        };
        let (left, right) = sorted(from.col, to.col, [start.col, end.col]);
        let (top, bottom) = sorted(from.row, to.row, [start.row, end.row]);
        RangeRef {
            from: Ref { col: left, row: top, ..from },
            to: Ref { col: right, row: bottom, ..to },
        }
    }

    /// A column of `table` for [`Gives::CellOfColumn`], else a row. `None` if it has no such line.
    pub fn line(&self, table: RangeRef, gives: Gives, offset: u32) -> Option<RangeRef> {
        let RangeRef { from, to } = self.upright(table);
        let shift = |axis| match axis {
            Axis::Relative(distance) => Axis::Relative(distance + offset as i32),
            Axis::Absolute(index) => Axis::Absolute(index + offset),
        };
        let size = table.resolve(self.block.end);
        if gives == Gives::CellOfColumn {
            let col = (offset < size.width()).then(|| shift(from.col))?;
            Some(RangeRef { from: Ref { col, ..from }, to: Ref { col, ..to } })
        } else {
            let row = (offset < size.height()).then(|| shift(from.row))?;
            Some(RangeRef { from: Ref { row, ..from }, to: Ref { row, ..to } })
        }
    }
}
