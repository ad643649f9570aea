//! What calamine does not tell of an xlsx file: the scopes of names, the recalculation settings,
//! and how each sheet looks.

use std::collections::BTreeSet;

use calamine::HorizontalAlignment;
use rustc_hash::FxHashMap;

use super::archive::Archive;
use super::formats;
use super::losses::is_above;
use crate::address::{Address, Range};
use crate::error::Result;
use crate::formula::excel::GRID;
use crate::sheet::{Book, Content, Layout};
use crate::value::{Format, Prefix, Style};

const CONDITIONAL: &str = "conditional formats";

/// The workbook's own part.
#[derive(Default)]
pub struct Outline {
    /// The name and the part of each sheet, chart sheets too.
    pub sheets: Vec<(String, String)>,
    /// For each defined name in turn, the index of the sheet that it belongs to.
    pub scopes: Vec<Option<usize>>,
    pub is_manual: bool,
    /// How often a circular reference is computed, if at all.
    pub iterations: Option<u32>,
    /// Whether the writer admits that the stored results may be wrong.
    pub is_stale: bool,
}

impl Outline {
    pub fn read(archive: &Archive) -> Result<Self> {
        let mut parts = FxHashMap::default();
        archive.elements("/workbook.xml.rels", |element| {
            if let (Some(id), Some(target)) = (element.text("Id"), element.text("Target")) {
                parts.insert(id.into_owned(), target.trim_start_matches(['/', '.']).to_owned());
            }
        })?;
        let mut outline = Self::default();
        archive.elements("/workbook.xml", |element| match element.name() {
            "sheet" => {
                let part = element.text("id").and_then(|id| parts.get(&*id).cloned());
                outline.sheets.extend(element.text("name").map(String::from).zip(part));
            }
            "definedName" => outline.scopes.push(element.number("localSheetId")),
            "calcPr" => {
                outline.is_manual = element.text("calcMode").is_some_and(|mode| mode == "manual");
                let count = element.number("iterateCount").unwrap_or(100);
                outline.iterations = element.is("iterate").then_some(count);
                outline.is_stale = element.is("fullCalcOnLoad");
            }
            _ => {}
        })?;
        Ok(outline)
    }
}

/// One sheet, apart from what its cells hold.
#[derive(Default)]
pub struct Look {
    widths: Vec<(std::ops::Range<u32>, u8)>,
    hidden: Vec<std::ops::Range<u32>>,
    /// The first cell that is not frozen.
    unfrozen: (u32, u32),
    is_protected: bool,
    /// Runs down columns, each with the index of its style.
    styled: Vec<(Range, usize)>,
    /// What the sheet has that ours have no place for.
    foreign: BTreeSet<&'static str>,
}

impl Look {
    pub fn read(archive: &Archive, part: &str, sheet: u16) -> Result<Self> {
        let mut look = Self::default();
        let mut latest_by_column = FxHashMap::default();
        let mut corner = None;
        archive.elements(part, |element| match element.name() {
            "c" => {
                let Some(style) = element.number("s").filter(|&style| style > 0) else { return };
                let Some(at) = element.number::<Address>("r") else { return };
                let at = at.on_sheet(sheet);
                let latest = latest_by_column.entry(at.col).or_insert(usize::MAX);
                match look.styled.get_mut(*latest) {
                    Some((run, same)) if *same == style && is_above(*run, at) => run.end = at,
                    _ => {
                        *latest = look.styled.len();
                        look.styled.push((at.into(), style));
                    }
                }
            }
            "col" => {
                let [first, last] = ["min", "max"].map(|key| element.number(key).unwrap_or(0_u32));
                let cols = first.saturating_sub(1)..last.min(GRID.cols);
                // A stored width counts the cell's padding, most of a character.
                let width = element.number("width").map(|width: f64| (width - 0.5).round() as u8);
                look.widths.extend(width.map(|w| (cols.clone(), w.clamp(1, Layout::MAX_WIDTH))));
                look.hidden.extend(element.is("hidden").then_some(cols));
            }
            "sheetView" => corner = element.number::<Address>("topLeftCell"),
            "pane" if element.text("state").is_some_and(|state| state.starts_with("frozen")) => {
                let Address { col, row, .. } = corner.unwrap_or_default();
                let end = |key, start: u32| match element.number(key).unwrap_or(0.0_f64) as u16 {
                    0 => 0,
                    count => start + u32::from(count),
                };
                look.unfrozen = (end("xSplit", col), end("ySplit", row));
            }
            "sheetProtection" => look.is_protected = element.is("sheet"),
            "row" => look.foreign.extend(element.is("hidden").then_some("settings that hide rows")),
            "mergeCell" => look.foreign.extend(["merges of cells"]),
            "dataValidation" => look.foreign.extend(["validation rules"]),
            "hyperlink" => look.foreign.extend(["hyperlinks"]),
            "cfRule" => look.foreign.extend([CONDITIONAL]),
            _ => {}
        })?;
        Ok(look)
    }

    /// What [`Look::apply`] cannot keep. In an export of ours, conditional formats shade the live
    /// cells, as they will in the next export.
    pub fn left_out(&self, styles: &[calamine::Style], is_ours: bool) -> Vec<&'static str> {
        let mut used = self.styled.iter().filter_map(|(_, index)| styles.get(*index));
        let decoration = used.any(is_decorated).then_some("fonts, fills and borders");
        let foreign = self.foreign.iter().filter(|&&things| !(is_ours && things == CONDITIONAL));
        foreign.copied().chain(decoration).collect()
    }

    /// Changes the book's layout only where it differs, as that may be known more exactly.
    pub fn apply(self, book: &mut Book, sheet: u16, styles: &[(Style, Prefix)]) -> Result<()> {
        book.settings.protection |= self.is_protected;
        let used = book.active_area(sheet).map_or(0, Range::width);
        let layout = book.layout_mut(sheet);
        for (cols, width) in self.widths {
            // Programs describe the unused columns too, in one stretch to the sheet's edge.
            let end = if cols.len() > 128 { cols.end.min(used) } else { cols.end };
            for col in cols.start..end {
                if layout.width_of(col) != width {
                    layout.widths.insert(col, width);
                }
            }
        }
        layout.hidden = self.hidden.into_iter().flatten().collect();
        let (cols, rows) = self.unfrozen;
        for (titles, end) in [(&mut layout.title_cols, cols), (&mut layout.title_rows, rows)] {
            // LibreOffice drops frozen panes when it converts a file without showing it.
            if end > 0 && titles.end != end {
                *titles = 0..end;
            }
        }
        let global = layout.format;
        for (run, index) in self.styled {
            let (style, prefix) = styles.get(index).copied().unwrap_or_default();
            let style = as_imported(style, global);
            if style != Style::default() {
                book.restyle(run, |_| style)?;
            }
            for at in run.cells().take_while(|_| prefix != Prefix::Left) {
                if let Content::Label(_, text) = book.content(at) {
                    book.set(at, Content::Label(prefix, text))?;
                }
            }
        }
        Ok(())
    }
}

/// The style that a cell comes back with. Excel has no global format, so one that looks the same,
/// or that is Excel's default, is taken to follow it.
pub fn as_imported(style: Style, global: Format) -> Style {
    let is_own = |format: &Format| ![global, Format::General, Format::Text].contains(format);
    Style { format: style.format.filter(is_own), ..style }
}

pub fn style(style: &calamine::Style) -> (Style, Prefix) {
    let code = style.number_format.as_ref().map_or("General", |format| &format.format_code);
    let unprotected = style.protection.as_ref().is_some_and(|protection| !protection.locked);
    let prefix = match style.alignment.as_ref().map(|alignment| &alignment.horizontal) {
        Some(HorizontalAlignment::Right) => Prefix::Right,
        Some(HorizontalAlignment::Center) => Prefix::Center,
        Some(HorizontalAlignment::Fill) => Prefix::Repeat,
        _ => Prefix::Left,
    };
    (Style { format: Some(formats::nearest(code)), unprotected }, prefix)
}

fn is_decorated(style: &calamine::Style) -> bool {
    let stands_out = |font: &calamine::Font| {
        font.is_bold()
            || font.is_italic()
            || font.has_underline()
            || font.has_strikethrough()
            || font.color.as_ref().is_some_and(|colour| !colour.is_black())
    };
    style.font.as_ref().is_some_and(stands_out)
        || style.fill.as_ref().is_some_and(calamine::Fill::is_visible)
        || style.borders.as_ref().is_some_and(calamine::Borders::has_visible_borders)
}

/// From 2000 on 1-2-3 spells out the year, and would show asterisks where Excel has room.
pub fn widen_for_dates(book: &mut Book) {
    let mut wanted = Vec::new();
    for (top, segment, indices) in book.sheets().flat_map(|sheet| book.storage().parts(sheet)) {
        for styles in segment.styles[indices].chunk_by(|a, b| a == b) {
            if let Some(format @ Format::Date(_)) = Style::from_byte(styles[0]).format {
                wanted.extend(
                    format.show(36_526.0, usize::MAX).map(|text| (top, text.len() as u8 + 1)),
                );
            }
        }
    }
    for (at, width) in wanted {
        let layout = book.layout_mut(at.sheet);
        if layout.width_of(at.col) < width {
            layout.widths.insert(at.col, width);
        }
    }
}
