//! Life as a plain program, to check the worksheets against.

use std::collections::BTreeSet;

use crate::support::at;

#[derive(Clone, Debug, PartialEq)]
pub struct Life {
    pub width: i32,
    pub height: i32,
    pub wraps: bool,
    pub birth: Vec<usize>,
    pub survival: Vec<usize>,
    /// Each a column and a row.
    pub live: BTreeSet<(i32, i32)>,
}

impl Life {
    /// Conway's rule on a torus, with the cells named alive.
    pub fn new(width: i32, height: i32, cells: &str) -> Self {
        let (birth, survival, live) = (vec![3], vec![2, 3], BTreeSet::new());
        Self { width, height, wraps: true, birth, survival, live }.with(cells)
    }

    /// From rows of `.` and `+`.
    pub fn read(picture: &str) -> Self {
        let rows = || (0..).zip(picture.lines());
        let live = rows().flat_map(|(y, row)| row.match_indices('+').map(move |x| (x.0 as i32, y)));
        let width = picture.find('\n').unwrap() as i32;
        Self { live: live.collect(), ..Self::new(width, rows().count() as i32, "") }
    }

    pub fn with(mut self, cells: &str) -> Self {
        let cells = cells.split_whitespace().map(at);
        self.live.extend(cells.map(|cell| (cell.column() as i32, cell.row() as i32)));
        self
    }

    fn places(&self) -> impl Iterator<Item = (i32, i32)> {
        (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y)))
    }

    pub fn step(&self) -> Self {
        let is_live = |x: i32, y: i32| match self.wraps {
            true => self.live.contains(&(x.rem_euclid(self.width), y.rem_euclid(self.height))),
            false => self.live.contains(&(x, y)),
        };
        let lives = |&(x, y): &(i32, i32)| {
            let around = (0..9).filter(|&i| i != 4 && is_live(x + i % 3 - 1, y + i / 3 - 1));
            if is_live(x, y) { &self.survival } else { &self.birth }.contains(&around.count())
        };
        Self { live: self.places().filter(lives).collect(), ..self.clone() }
    }

    /// This generation and all later ones.
    pub fn history(&self) -> impl Iterator<Item = Self> + use<> {
        std::iter::successors(Some(self.clone()), |life| Some(life.step()))
    }

    pub fn after(&self, generations: usize) -> Self {
        self.history().nth(generations).unwrap()
    }

    /// As `--glyphs .+` shows it.
    pub fn picture(&self) -> String {
        let glyph = |x, y| if self.live.contains(&(x, y)) { '+' } else { '.' };
        let row = |y| (0..self.width).map(move |x| glyph(x, y)).chain(['\n']);
        (0..self.height).flat_map(row).collect()
    }

    /// As `--watch` shows it through a pipe.
    pub fn film(&self, generations: usize) -> String {
        self.history().take(generations + 1).map(|life| life.picture()).collect()
    }
}
