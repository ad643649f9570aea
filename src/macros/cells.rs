//! The keywords that write or recalculate cells, where one line is not enough.

use super::Session;
use crate::error::Result;
use crate::machine::failure;
use crate::sheet::{Layout, Order};
use crate::value::Style;

impl Session {
    /// {PUT range,column,row,entry}
    pub(super) fn put(&mut self, arguments: &[&str]) -> Result<()> {
        let range = self.range(arguments[0])?;
        let (col, row) = (self.number(arguments[1])?, self.number(arguments[2])?);
        let cell = range.start.offset(col as i64, row as i64).filter(|&at| range.contains(at));
        let cell =
            cell.ok_or_else(|| failure(format!("column {col}, row {row} is outside {range}")))?;
        self.store(cell, self.value(arguments[3])?)
    }

    /// {CONTENTS target,source,width,format}. The format's code is the one that files hold.
    pub(super) fn contents(&mut self, arguments: &[&str]) -> Result<()> {
        let (target, source) = (self.cell(arguments[0])?, self.cell(arguments[1])?);
        let optional =
            |index: usize| arguments.get(index).map(|text| self.number(text)).transpose();
        let book = self.machine.book();
        let layout = book.layout(source.sheet);
        let width = optional(2)?.map_or(layout.width_of(source.col), |width| width as u8);
        let width = usize::from(width.clamp(1, Layout::MAX_WIDTH));
        let format = optional(3)?.map_or(book.format(source), |code| {
            Style::from_byte(code as u8).format.unwrap_or(layout.format)
        });
        self.store(target, format!("{:width$.width$}", book.shown(source, format, width)).into())
    }

    /// {RECALC range,condition,passes}: goes on until the condition holds or the passes are done.
    pub(super) fn recalc(&mut self, arguments: &[&str], order: Order) -> Result<()> {
        let range = self.range(arguments[0])?;
        let condition = arguments.get(1).filter(|text| !text.trim().is_empty());
        let unlimited = if condition.is_some() { f64::INFINITY } else { 1.0 };
        let passes = arguments.get(2).map_or(Ok(unlimited), |text| self.number(text))?;
        for _ in 0..(passes as u64).max(1) {
            let workbook = &mut self.machine.workbook;
            workbook.engine.sweep(&mut workbook.book, range, order);
            if condition.map_or(Ok(false), |text| self.condition(text))? {
                break;
            }
            self.count_step()?;
        }
        Ok(())
    }
}
