//! The part of a workbook that a save with options writes.

use std::borrow::Cow;

use super::SaveOptions;
use crate::address::{Address, Range, RangeRef, Ref};
use crate::error::{Result, Warning};
use crate::formula::Formula;
use crate::sheet::{Book, Content, Layout, Settings};

/// The book with values for its formulas, or with one range of it moved to A1, as `options` ask.
pub fn excerpt<'a>(book: &'a Book, options: &SaveOptions) -> Result<(Cow<'a, Book>, Vec<Warning>)> {
    let mut warnings = Vec::new();
    let mut book = match options.range {
        Some(range) => Cow::Owned(extract(book, range, &mut warnings)?),
        None => Cow::Borrowed(book),
    };
    if options.values_only {
        for at in book.blocks().into_iter().flat_map(|block| block.range.cells()) {
            let value = book.value(at);
            book.to_mut().set(at, Content::Constant(value))?;
        }
        warnings.clear();
    }
    Ok((book, warnings))
}

fn extract(book: &Book, range: Range, warnings: &mut Vec<Warning>) -> Result<Book> {
    let moved = |at: Address| Address::at(at.col - range.start.col, at.row - range.start.row);
    let is_inside = |other: Range| range.intersection(other) == Some(other);
    let follow = |old: Range| is_inside(old).then(|| Range::new(moved(old.start), moved(old.end)));
    let mut part = Book::default();
    let (pointer, corner, ranges) = Default::default();
    part.settings = Settings { pointer, corner, ranges, ..book.settings.clone() };
    part.names = book.names.clone();
    part.names.map_ranges(follow);
    part.layouts = vec![layout_of(book.layout(range.start.sheet), range)];
    for at in book.cells_by_row(range) {
        let stays_inside =
            |formula: &Formula| formula.references().all(|cells| is_inside(cells.resolve(at)));
        let content = match book.content(at) {
            Content::Formula(formula, value) if stays_inside(&formula) => {
                let corner = |cell: Ref| cell.retarget(moved(cell.resolve(at)), moved(at));
                let both =
                    |RangeRef { from, to }| Some(RangeRef { from: corner(from), to: corner(to) });
                Content::Formula(formula.map_references(both).into(), value)
            }
            Content::Formula(_, value) => {
                let message = format!("written as its value: the formula reads outside {range}");
                warnings.push(Warning::at(at, message));
                Content::Constant(value)
            }
            other => other,
        };
        part.set(moved(at), content)?;
        part.restyle(moved(at).into(), |_| book.style(at))?;
    }
    Ok(part)
}

fn layout_of(layout: &Layout, range: Range) -> Layout {
    let moved = |col: &u32| col - range.start.col;
    Layout {
        widths: layout
            .widths
            .range(range.cols())
            .map(|(col, width)| (moved(col), *width))
            .collect(),
        hidden: layout.hidden.range(range.cols()).map(moved).collect(),
        title_cols: 0..0,
        title_rows: 0..0,
        ..layout.clone()
    }
}
