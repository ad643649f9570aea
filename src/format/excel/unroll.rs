//! Further passes of a circular book as further sheets, none of which has a cycle.

use super::losses::{Losses, Runs};
use super::plan::is_ahead;
use crate::address::{Address, Range, RangeRef, Ref};
use crate::error::{Error, ErrorKind, Result};
use crate::formula::{Formula, Op};
use crate::recalc::{Engine, Environment};
use crate::sheet::{Book, Content, Layout, MAX_SHEETS, Order};
use crate::value::Value;

/// The book, and after it a copy of all its sheets for each pass. A copy's formulas read its own
/// cells behind them, and those of the copy before ahead of them.
pub fn unrolled(
    original: &Book,
    environment: &Environment,
    passes: u32,
    losses: &mut Losses,
) -> Result<Book> {
    let (mut state, mut engine) = (original.clone(), Engine::default());
    engine.environment = environment.clone();
    let (mut book, order, count) = (state.clone(), state.settings.order, state.layouts.len());
    // One more sheet is for the notes.
    let most = (MAX_SHEETS - 1) / count - 1;
    if passes as usize > most {
        let message = format!("at most {most} passes of this workbook can be unrolled");
        return Err(Error::new(ErrorKind::Limit, message));
    }
    let mut closers = Runs::default();
    for pass in 1..=passes as u16 {
        state.sheets().for_each(|sheet| engine.sweep(&mut state, sheet, order));
        let shift = pass * count as u16;
        for sheet in state.sheets() {
            let layout = state.layout(sheet.start.sheet);
            let name = if count == 1 {
                format!("Pass {pass}")
            } else {
                format!("Pass {pass}.{}", sheet.start.sheet + 1)
            };
            *book.layout_mut(sheet.start.sheet + shift) = Layout { name, ..layout.clone() };
            for at in state.cells_by_row(sheet) {
                let copy = at.on_sheet(at.sheet + shift);
                let content = match state.content(at) {
                    Content::Formula(formula, value) => {
                        match rewired(&formula, at, shift, &state, order) {
                            Some(formula) => Content::Formula(formula.into(), value),
                            None => {
                                closers.add(copy.into(), ());
                                Content::Constant(value)
                            }
                        }
                    }
                    // An input is edited on the first sheet only.
                    Content::Constant(value @ Value::Number(_)) => Content::Formula(
                        Formula::new(vec![Op::Cell(Ref::relative(at, copy))])?.into(),
                        value,
                    ),
                    other => other,
                };
                book.set(copy, content)?;
                book.restyle(copy.into(), |_| state.style(at))?;
            }
        }
    }
    for (block, ()) in closers.into_blocks() {
        losses.add(
            block,
            "the formula is written as its value: one of its ranges spans two passes".into(),
        );
    }
    Ok(book)
}

/// The formula of `home` for its copy `shift` sheets on, unless a range has formulas on both sides.
fn rewired(
    formula: &Formula,
    home: Address,
    shift: u16,
    book: &Book,
    order: Order,
) -> Option<Formula> {
    let mut is_torn = false;
    let formula = formula.map_references(|RangeRef { from, to }| {
        let range = RangeRef { from, to }.resolve(home);
        let formulas =
            || book.storage().runs(range).filter(|(_, kind)| kind.formula_id().is_some());
        let reads_ahead = formulas().any(|(run, _)| is_ahead(run.end, home, order));
        is_torn |=
            reads_ahead && formulas().any(|(run, _): (Range, _)| !is_ahead(run.start, home, order));
        let back = if reads_ahead { book.layouts.len() as u16 } else { 0 };
        let sheet =
            Some(range.start.sheet + shift - back).filter(|&sheet| sheet != home.sheet + shift);
        Some(RangeRef { from: Ref { sheet, ..from }, to: Ref { sheet, ..to } })
    });
    (!is_torn).then_some(formula)
}
