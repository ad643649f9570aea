//! The cells, with their column letters and row numbers.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::{Theme, put, width};
use crate::address::{Address, Range, letters};
use crate::life::Pattern;
use crate::sheet::Book;

/// The columns of the screen that cells never get: 1-2-3 gave them 72 of its 80. The longest row
/// number just fits.
const MARGIN: u16 = 8;
/// The least width of the row numbers.
const GUTTER: u16 = 4;

/// The characters across and the rows down that cells have in `area`.
pub fn room(area: Rect) -> (u16, u16) {
    (area.width.saturating_sub(MARGIN), area.height.saturating_sub(1))
}

/// Where the columns and rows in sight stand on the screen.
#[derive(Default)]
pub struct Grid {
    area: Rect,
    sheet: u16,
    gutter: u16,
    /// Each column that is shown, titles first, with the place of its letters.
    columns: Vec<(u32, Rect)>,
    /// Each row, titles first, with its line of the screen.
    rows: Vec<(u32, u16)>,
}

impl Grid {
    pub fn new(book: &Book, area: Rect) -> Self {
        let (sheet, corner, size) =
            (book.settings.pointer.sheet, book.settings.corner, book.grid());
        let (layout, (mut left, lines)) = (book.layout(sheet), room(area));
        // Titles that would fill the window still leave a row and a column to the pointer.
        let titles = layout.title_rows.clone().take(lines.saturating_sub(1).into());
        let rows: Vec<_> =
            titles.chain(corner.row..size.rows).zip(area.y + 1..area.bottom()).collect();
        let longest = rows.iter().map(|&(row, _)| width(&(row + 1).to_string())).max();
        let gutter = (longest.unwrap_or(0) + 1).clamp(GUTTER, MARGIN);

        let (mut columns, mut x) = (Vec::new(), area.x + gutter);
        let reserved = layout.width_of(corner.col).into();
        for (cols, spare) in [(layout.title_cols.clone(), reserved), (corner.col..size.cols, 0)] {
            for col in cols.filter(|col| !layout.hidden.contains(col)) {
                let width = u16::from(layout.width_of(col));
                let width = if col == corner.col { width.min(left) } else { width };
                if width + spare > left {
                    break;
                }
                columns.push((col, Rect::new(x, area.y, width, 1)));
                (x, left) = (x + width, left - width);
            }
        }
        Self { area, sheet, gutter, columns, rows }
    }

    pub fn cell_at(&self, Position { x, y }: Position) -> Option<Address> {
        let &(row, _) = self.rows.iter().find(|&&(_, line)| line == y)?;
        let &(col, _) =
            self.columns.iter().find(|(_, head)| (head.x..head.right()).contains(&x))?;
        Some(Address { sheet: self.sheet, row, col })
    }

    pub fn draw(&self, buffer: &mut Buffer, book: &Book, pointed: Option<Range>, theme: &Theme) {
        if self.area.is_empty() {
            return;
        }
        let gutter = Rect { width: self.gutter, ..self.area };
        buffer.set_style(gutter, theme.frame);
        buffer.set_style(Rect { height: 1, ..self.area }, theme.frame);
        if book.layouts.len() > 1 {
            put(buffer, gutter, &format!("{}:", letters(self.sheet.into())), theme.frame);
        }
        for &(col, head) in &self.columns {
            // Where the letters do not all fit, the last ones tell neighbours apart.
            let (name, room) = (letters(col), usize::from(head.width));
            put(
                buffer,
                head,
                &format!("{:^room$}", &name[name.len().saturating_sub(room)..]),
                theme.frame,
            );
        }
        let pointed = pointed.unwrap_or(book.settings.pointer.into());
        for &(row, y) in &self.rows {
            put(buffer, Rect { y, ..gutter }, &(row + 1).to_string(), theme.frame);
            let cell = |col| Address { sheet: self.sheet, row, col };
            for run in self.columns.chunk_by(|a, b| a.0 + 1 == b.0) {
                let texts = book.row_cells(Range::new(cell(run[0].0), cell(run[run.len() - 1].0)));
                for (&(col, head), text) in run.iter().zip(texts) {
                    let style = match cell(col) {
                        at if pointed.contains(at) => theme.highlight,
                        at if book.style(at).unprotected => theme.unprotected,
                        _ => Style::new(),
                    };
                    put(buffer, Rect { y, ..head }, &text, style);
                }
            }
        }
    }

    /// Shows where the live cells of `pattern` would fall.
    pub fn draw_pattern(
        &self,
        buffer: &mut Buffer,
        pattern: &Pattern,
        corner: Address,
        theme: &Theme,
    ) {
        let inside =
            |index: u32, first: u32, size: u32| index.checked_sub(first).filter(|&n| n < size);
        for &(row, y) in &self.rows {
            for &(col, head) in &self.columns {
                if let Some(across) = inside(col, corner.col, pattern.size().width)
                    && let Some(down) = inside(row, corner.row, pattern.size().height)
                    && pattern.is_live(across, down)
                {
                    put(buffer, Rect { y, ..head }, "o ", theme.warning);
                }
            }
        }
    }
}
