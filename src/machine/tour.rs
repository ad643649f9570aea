//! /Range Input and /Data Query Find, in which the pointer may visit only some cells.

use super::pointer::Place;
use super::{Key, Machine};
use crate::address::{Address, Range};

pub struct Tour {
    /// In reading order, and never empty: a form's cells, or the first of each record found.
    stops: Vec<Address>,
    /// For a query, the table. Its fields lie along each record.
    pub table: Option<Range>,
    pub origin: Place,
}

impl Machine {
    /// Does nothing if there is no stop.
    pub(super) fn start_tour(&mut self, stops: Vec<Address>, table: Option<Range>) {
        if let Some(&first) = stops.first() {
            self.tour = Some(Tour { stops, table, origin: self.place() });
            self.point_at(first);
        }
    }

    /// Whether /Range Input waits for the next entry.
    pub fn is_in_form(&self) -> bool {
        self.has_no_line() && self.tour.as_ref().is_some_and(|tour| tour.table.is_none())
    }

    /// Applies a key, unless it is one that starts an entry or recalculates.
    pub(super) fn press_on_tour(&mut self, key: Key) -> bool {
        let Some(tour) = &self.tour else { return false };
        match key {
            Key::Char(_) | Key::Edit | Key::Calc => return false,
            Key::Enter | Key::Escape => {
                self.go_back(tour.origin);
                self.tour = None;
                self.show_menu();
            }
            Key::Query if tour.table.is_some() => {
                self.tour = None;
                self.menus.clear();
            }
            _ => self.point_at(tour.step(self.pointer(), key).unwrap_or(self.pointer())),
        }
        true
    }
}

impl Tour {
    fn step(&self, from: Address, key: Key) -> Option<Address> {
        let stops = || self.stops.iter().copied();
        let in_field = |at: Address| Address { col: from.col, ..at };
        // A form wraps round: the stops past `from` come first, then the others.
        let by_column = |at: Address| (at.col, at.row);
        match (key, self.table) {
            (Key::Home, _) => stops().next(),
            (Key::End, _) => stops().next_back(),
            (Key::Down, Some(_)) => stops().find(|at| at.row > from.row).map(in_field),
            (Key::Up, Some(_)) => stops().rfind(|at| at.row < from.row).map(in_field),
            (Key::Right, Some(table)) => from.offset(1, 0).filter(|&at| table.contains(at)),
            (Key::Left, Some(table)) => from.offset(-1, 0).filter(|&at| table.contains(at)),
            (Key::Right, None) => stops().min_by_key(|&at| (at <= from, at)),
            (Key::Left, None) => stops().max_by_key(|&at| (at < from, at)),
            (Key::Down, None) => {
                stops().min_by_key(|&at| (by_column(at) <= by_column(from), by_column(at)))
            }
            (Key::Up, None) => {
                stops().max_by_key(|&at| (by_column(at) < by_column(from), by_column(at)))
            }
            _ => None,
        }
    }
}
