//! Writes formulas as 1-2-3 spells them.

use super::canonical::{leading_prefixes, needs_entry_plus};
use super::{Formula, Names, Op};
use crate::address::{Address, Range, RangeRef, Ref, letters};
use crate::value::number;

/// How references are spelt, from the most readable to the least ambiguous.
#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    Names,
    Addresses,
    SheetsAndAddresses,
}

impl Formula {
    /// The text of the formula in the cell `home`, with names for the ranges that have one.
    /// Parsing it with the same names gives this formula again.
    pub fn text(&self, home: Address, names: &Names) -> String {
        let spell = |spelling| self.spell(home, names, spelling);
        if names.is_empty() {
            return spell(Spelling::Addresses);
        }
        // Odd names can make a text mean something else: `A-B` beside `A` and `B`, or `TAX1`.
        let faithful = |text: &String| Self::parse(text, home, names).is_ok_and(|f| f == *self);
        let readable = [Spelling::Names, Spelling::Addresses].into_iter().map(spell).find(faithful);
        readable.unwrap_or_else(|| spell(Spelling::SheetsAndAddresses))
    }

    fn spell(&self, home: Address, names: &Names, spelling: Spelling) -> String {
        let mut stack: Vec<String> = Vec::new();
        for op in &self.ops {
            let mut args = stack.split_off(stack.len() - op.arity());
            let named = || name(op, home, names).filter(|_| spelling == Spelling::Names);
            let cell = |cell: Ref| match cell.sheet.is_some()
                || spelling == Spelling::SheetsAndAddresses
            {
                true => {
                    format!("{}:{}", letters(cell.resolve(home).sheet.into()), cell.cell_text(home))
                }
                false => cell.cell_text(home),
            };
            stack.push(named().unwrap_or_else(|| match op {
                Op::Number(literal) => number::shortest(literal.0),
                Op::Text(text) => format!("\"{}\"", text.replace('"', "\"\"")),
                Op::Cell(reference) => cell(*reference),
                Op::Range(range) => format!("{}..{}", cell(range.from), range.to.cell_text(home)),
                Op::Deleted => "ERR".into(),
                Op::Parens => format!("({})", args[0]),
                Op::Unary(op) => format!("{}{}", op.symbol(), args[0]),
                Op::Binary(op) => args.swap_remove(0) + op.symbol() + &args[0],
                Op::Call(function, 0) => format!("@{}", function.name),
                Op::Call(function, _) => format!("@{}({})", function.name, args.join(",")),
            }));
        }
        let plus = needs_entry_plus(&self.ops[0]) && leading_prefixes(&self.ops).next().is_none();
        format!("{}{}", if plus { "+" } else { "" }, stack.concat())
    }
}

/// The name that would parse to exactly this reference.
fn name(op: &Op, home: Address, names: &Names) -> Option<String> {
    let reference = op.reference()?;
    let range @ Range { start, end } = reference.resolve(home);
    let name = names.name_of(range).filter(|_| matches!(op, Op::Cell(_)) == (start == end))?;
    let is = |refer: fn(Address, Address) -> Ref| {
        reference == RangeRef { from: refer(start, home), to: refer(end, home) }
    };
    if is(Ref::absolute) {
        Some(format!("${name}"))
    } else {
        is(Ref::relative).then(|| name.into())
    }
}
