//! Writes patterns as RLE and as plaintext.

use super::{Edges, Pattern, Rule, Size};

/// The longest line that the RLE format allows.
const LINE: usize = 70;

/// With `edges`, the pattern is a whole board, and the rule tells Golly so.
pub fn to_rle(pattern: &Pattern, rule: Option<Rule>, edges: Option<Edges>) -> String {
    let Size { width, height } = pattern.size();
    let mut text = format!("x = {width}, y = {height}");
    if let Some(rule) = rule {
        text += &format!(", rule = {rule}");
        text.extend(edges.map(|edges| format!(":{}{width},{height}", edges.letter())));
    }
    let mut room = 0;
    let mut push = |count: usize, tag: char| {
        let item = if count == 1 { tag.into() } else { format!("{count}{tag}") };
        if item.len() > room {
            text.push('\n');
            room = LINE;
        }
        room -= item.len();
        text += &item;
    };
    let mut current = 0;
    for (y, row) in pattern.rows().enumerate() {
        let Some(last) = row.iter().rposition(|&live| live) else { continue };
        if y > current {
            push(y - current, '$');
            current = y;
        }
        for run in row[..=last].chunk_by(|a, b| a == b) {
            push(run.len(), if run[0] { 'o' } else { 'b' });
        }
    }
    push(1, '!');
    text + "\n"
}

pub fn to_cells(pattern: &Pattern) -> String {
    let symbol = |live: &bool| if *live { 'O' } else { '.' };
    pattern.rows().flat_map(|row| row.iter().map(symbol).chain(['\n'])).collect()
}
