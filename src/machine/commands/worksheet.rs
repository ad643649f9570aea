//! /Worksheet.

use super::set;
use crate::machine::menu::Action::{Open, Run};
use crate::machine::menu::{Item, item};
use crate::sheet::Order;

pub const MENU: &[Item] = &[item(
    "Global",
    "Settings of the whole worksheet",
    Open(&[item("Recalculation", "When and in what order", Open(RECALCULATION))]),
)];

const RECALCULATION: &[Item] = &[
    item(
        "Natural",
        "Each formula after those that it reads",
        Run(|m| set(&mut m.settings().order, Order::Natural)),
    ),
    item(
        "Columnwise",
        "Column by column",
        Run(|m| set(&mut m.settings().order, Order::Columnwise)),
    ),
    item("Rowwise", "Row by row", Run(|m| set(&mut m.settings().order, Order::Rowwise))),
    item("Automatic", "After every change", Run(|m| set(&mut m.settings().manual, false))),
    item("Manual", "Only on {CALC}", Run(|m| set(&mut m.settings().manual, true))),
];
