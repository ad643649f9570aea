//! Decides, a block at a time, which formulas stay live in Excel and how they are written.

use rustc_hash::FxHashMap;

use super::cells::Cells;
use super::losses::{Losses, Runs};
use super::notes::Notes;
use crate::address::{Address, Range};
use crate::error::Result;
use crate::formula::Formula;
use crate::formula::excel::{Expression, Scope, Site, Template, Translated};
use crate::recalc::Engine;
use crate::sheet::{Block, Book, Content, Order, Release};

const CLOSES_CYCLE: &str = "it closes a circular reference, which Excel cannot step through";

type Rows = std::ops::Range<u32>;

/// The live formulas.
#[derive(Default)]
pub struct Plan {
    templates: Vec<Template>,
    /// For each sheet and column, its runs of rows from the top, each with its template.
    columns: FxHashMap<(u16, u32), Vec<(Rows, usize)>>,
}

/// What a formula's text may mention.
pub struct Context<'a> {
    pub book: &'a Book,
    pub sheets: &'a [String],
    pub names: &'a FxHashMap<&'a str, String>,
}

impl Plan {
    /// Reports each formula that becomes a value, and notes each that an import would not restore.
    pub fn new(context: &Context, notes: &mut Notes, losses: &mut Losses) -> Result<Self> {
        let Context { book, sheets, names } = *context;
        let (mut plan, scope) = (Self::default(), Scope::new(sheets));
        let cells = Cells { book, truths: None };
        let circular = circular_cells(book)?;
        for block in book.blocks() {
            for (range, closes_cycle) in parts(&block, &circular, book.settings.order) {
                let site = Site { book: &cells, block: range };
                let template = if closes_cycle {
                    Err(CLOSES_CYCLE.into())
                } else {
                    translate(&block.formula, site, context)
                };
                let mut template = match template {
                    Ok(template) => template,
                    Err(cause) => {
                        losses.add(range, format!("the formula is written as its value: {cause}"));
                        notes.keep_entry(book, range);
                        continue;
                    }
                };
                template.use_names(range, |range| Some(&*names[book.names.name_of(range)?]));
                let text = template.without_names().text(range.start, sheets);
                let imported = Expression::parse(&text, range.start, &scope)
                    .ok()
                    .filter(|e| e.as_constant().is_none());
                if imported.and_then(|e| e.translate(site).ok()).as_ref() != Some(&block.formula) {
                    notes.keep_formula(book, range, text);
                }
                plan.add(range, template);
            }
        }
        plan.columns.values_mut().for_each(|runs| runs.sort_by_key(|(rows, _)| rows.start));
        Ok(plan)
    }

    fn add(&mut self, block: Range, template: Template) {
        for col in block.cols() {
            let runs = self.columns.entry((block.start.sheet, col)).or_default();
            runs.push((block.rows(), self.templates.len()));
        }
        self.templates.push(template);
    }

    pub fn template(&self, at: Address) -> Option<&Template> {
        let runs = self.columns.get(&(at.sheet, at.col))?;
        let (rows, index) = runs.get(runs.partition_point(|(rows, _)| rows.end <= at.row))?;
        rows.contains(&at.row).then(|| &self.templates[*index])
    }
}

fn translate(formula: &Formula, site: Site, context: &Context) -> Translated<Template> {
    let template = formula.to_excel(site, context.book.settings.release == Release::OneA)?;
    template.check(site.block, context.sheets).map(|()| template)
}

/// A book that is filled where `book` has a circular reference.
fn circular_cells(book: &Book) -> Result<Book> {
    let mut marks = Book::default();
    for at in Engine::default().circular_cells(book) {
        marks.set(at, Content::Constant(1.0.into()))?;
    }
    Ok(marks)
}

/// Whether a pass reaches `cell` no sooner than `home`, which so reads the last pass's value.
pub fn is_ahead(cell: Address, home: Address, order: Order) -> bool {
    match order {
        Order::Columnwise => (cell.sheet, cell.col, cell.row) >= (home.sheet, home.col, home.row),
        _ => cell >= home,
    }
}

/// The parts of a block that translate alike, and for each whether it closes a cycle. Every cycle
/// has a formula that reads ahead, so none is left once those are values.
fn parts(block: &Block, circular: &Book, order: Order) -> Vec<(Range, bool)> {
    let closes_cycle = |home: Address| {
        let ranges = block.formula.references().map(|reference| reference.resolve(home));
        let mut ahead = ranges.filter(|range| is_ahead(range.end, home, order));
        !circular.is_blank(home)
            && ahead.any(|range| circular.values(range).any(|(at, _)| is_ahead(at, home, order)))
    };
    if block.formula.functions().any(|function| function.is_query()) {
        return block.range.cells().map(|at| (at.into(), closes_cycle(at))).collect();
    }
    if circular.filled(block.range).is_none() {
        return vec![(block.range, false)];
    }
    let mut runs = Runs::default();
    for at in (0..block.range.width()).flat_map(|index| block.range.column(index).cells()) {
        runs.add(at.into(), closes_cycle(at));
    }
    runs.into_blocks()
}
