//! F1: the page of keys.

use ratatui::buffer::Buffer;
use ratatui::style::Style;

use super::{Theme, put};

/// It fits a terminal of 80x24. Lines at the margin are headings.
const PAGE: &str = "\
Keys (any key closes this page)
  /             the menu                F2      edit the cell
  Arrows        move                    F3      list range names
  PgUp, PgDn    a page up or down       F4      $ signs of a reference
  Tab, Sh-Tab   a page right or left    F5      go to a cell or a name
  Home          go to A1                F9      recalculate
  End, arrow    to the end of a run     Ctrl-Z  undo a command or a macro
  Esc           back a step             Ctrl-S  save (/File Save)
  Ctrl-PgUp/Dn  another sheet           Ctrl-Q  quit (/Quit Yes)
Macros
  Alt-letter    run that macro          Ctrl-P  pause, or go on
  Ctrl-R        run one by name         Ctrl-N  step one recalculation
  Ctrl-C        stop (Ctrl-Break)       Ctrl-O  step one key or command
  Ctrl-F or +   faster                  Ctrl-D or -  slower
On a Life board, also while it runs
  Space, click  flip a cell             Ctrl-L  place a pattern at the pointer
  Right click   point without flipping  Ctrl-T  flip a 0 or 1 on any sheet
If the terminal keeps Alt or the F-keys for itself
  Ctrl-K, then a letter, is Alt and that letter: Ctrl-K Z runs macro Z.
  Ctrl-K, then a digit, is that F-key: Ctrl-K 9 recalculates.
Mouse
  A click points or chooses, a drag stretches a range, and the wheel scrolls.";

pub fn draw(buffer: &mut Buffer, theme: &Theme) {
    for (line, row) in PAGE.lines().zip(buffer.area.rows()) {
        let style = if line.starts_with(' ') { Style::new() } else { theme.frame };
        buffer.set_style(row, style);
        put(buffer, row, line, style);
    }
}
