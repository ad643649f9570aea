//! The @functions. Each is one row of a table, in the file of its category.

mod call;
pub mod database;
mod dates;
mod finance;
mod info;
mod later;
mod logic;
mod lookup;
mod maths;
mod statistics;
mod strings;
#[cfg(test)]
mod tests;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub use call::{Call, CellInfo, Cells, Operand, Outcome};
pub use database::{Criteria, field_named};
pub use maths::mix;
pub use strings::compare_text;

/// Every function, under its heading in the reference.
pub const CATEGORIES: [(&str, &[Function]); 13] = [
    ("Maths", maths::FUNCTIONS),
    ("Logic", logic::FUNCTIONS),
    ("Statistics", statistics::FUNCTIONS),
    ("Finance", finance::FUNCTIONS),
    ("Dates and times", dates::FUNCTIONS),
    ("Strings", strings::FUNCTIONS),
    ("Lookups", lookup::FUNCTIONS),
    ("Databases", database::FUNCTIONS),
    ("Cells", info::FUNCTIONS),
    ("Statistics that skip text", later::lists::FUNCTIONS),
    ("Excel's lookups", later::matching::FUNCTIONS),
    ("Excel's criteria", later::criteria::FUNCTIONS),
    ("Excel's values", later::values::FUNCTIONS),
];

/// One @function.
pub struct Function {
    /// In capitals, without the `@`.
    pub name: &'static str,
    /// Its code in WKS and WK1 files. Functions from later programs have none.
    pub opcode: Option<u8>,
    pub params: &'static [Param],
    pub body: Body,
    #[cfg_attr(not(test), allow(dead_code, reason = "a test writes the reference page from it"))]
    pub help: &'static str,
    /// A formula on the reference's sample sheet, and its result.
    #[cfg_attr(not(test), allow(dead_code, reason = "a test runs it, and writes it there too"))]
    pub example: (&'static str, &'static str),
    /// Its result can change though no cell that it names has.
    pub volatile: bool,
    /// It reads cells that it does not name.
    pub indirect: bool,
    /// The strip evaluator's own version of a [`Body::General`].
    pub vector: Option<Vector>,
    pub gives: Gives,
    /// In Excel: the name of a function that means the same, and is imported as this one; or a
    /// formula in terms of the parameters; or empty if there is neither.
    pub excel: &'static str,
    /// An Excel test that holds where this gives ERR but its translation would not. Mostly empty.
    pub excel_guard: &'static str,
}

/// The type of a function's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gives {
    Number,
    /// 1 or 0, which Excel has as TRUE or FALSE.
    Truth,
    Text,
    /// One of the arguments that may have any type.
    Argument,
    /// A cell of its range.
    Cell,
    /// A cell of its range, from the column whose offset is the last argument.
    CellOfColumn,
    /// A cell of its range, from the row whose offset is the last argument.
    CellOfRow,
    Anything,
}

/// A parameter, with its name in the reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Param {
    /// ERR and NA spread; a label or a blank is 0.
    Number(&'static str),
    /// ERR and NA spread; a number or a blank is ERR.
    Text(&'static str),
    /// Any value, ERR and NA too.
    Any(&'static str),
    /// A range, or a cell as a range.
    Area(&'static str),
    /// The last parameter: one or more values.
    Values(&'static str),
    /// The last parameter: one or more values or ranges.
    List(&'static str),
}

impl Param {
    pub fn name(self) -> &'static str {
        use Param::*;
        let (Number(name) | Text(name) | Any(name) | Area(name) | Values(name) | List(name)) = self;
        name
    }
}

/// The code of a function. One on plain numbers gives NaN for ERR.
#[derive(Clone, Copy)]
pub enum Body {
    Constant(f64),
    Unary(fn(f64) -> f64),
    Binary(fn(f64, f64) -> f64),
    Ternary(fn(f64, f64, f64) -> f64),
    General(fn(&Call) -> Outcome),
}

/// The functions that the strip evaluator computes in a way of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vector {
    If,
    Choose,
    Sum,
    Min,
    Max,
    VerticalLookup,
    HorizontalLookup,
    /// As the two lookups, but only where the keys are numbers that rise strictly.
    VerticalNear,
    HorizontalNear,
    Index,
}

impl Function {
    /// A row for a function of 1-2-3 Release 2.
    const fn new(name: &'static str, opcode: u8, params: &'static [Param], body: Body) -> Self {
        Self { opcode: Some(opcode), ..Self::later(name, params, body) }
    }

    /// A row for a function that Release 2 lacks.
    const fn later(name: &'static str, params: &'static [Param], body: Body) -> Self {
        Self {
            name,
            opcode: None,
            params,
            body,
            help: "",
            example: ("", ""),
            volatile: false,
            indirect: false,
            vector: None,
            gives: Gives::Number,
            excel: name,
            excel_guard: "",
        }
    }

    const fn gives(self, gives: Gives) -> Self {
        Self { gives, ..self }
    }

    const fn excel(self, excel: &'static str) -> Self {
        Self { excel, ..self }
    }

    const fn excel_guard(self, excel_guard: &'static str) -> Self {
        Self { excel_guard, ..self }
    }

    const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    const fn example(self, formula: &'static str, result: &'static str) -> Self {
        Self { example: (formula, result), ..self }
    }

    const fn volatile(self) -> Self {
        Self { volatile: true, ..self }
    }

    const fn indirect(self) -> Self {
        Self { indirect: true, ..self }
    }

    const fn vector(self, vector: Vector) -> Self {
        Self { vector: Some(vector), ..self }
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        CATEGORIES.into_iter().flat_map(|(_, functions)| functions)
    }

    /// The function of this name, in any letter case. @TODAY is Release 1A's name for @NOW.
    pub fn named(name: &str) -> Option<&'static Self> {
        static BY_NAME: LazyLock<FxHashMap<&str, &Function>> =
            LazyLock::new(|| Function::all().map(|function| (function.name, function)).collect());
        let name = name.to_ascii_uppercase();
        BY_NAME.get(if name == "TODAY" { "NOW" } else { &name }).copied()
    }

    pub fn with_opcode(opcode: u8) -> Option<&'static Self> {
        Self::all().find(|function| function.opcode == Some(opcode))
    }

    pub fn is_variadic(&self) -> bool {
        matches!(self.params.last(), Some(Param::Values(_) | Param::List(_)))
    }

    /// Whether it takes a criteria range, by 1-2-3's rules or by Excel's.
    pub fn has_criteria(&self) -> bool {
        self.params.last() == Some(&database::CRITERIA)
    }

    /// Whether it is one of 1-2-3's own database functions.
    pub fn is_query(&self) -> bool {
        self.opcode.is_some() && self.has_criteria()
    }

    pub fn accepts(&self, count: usize) -> bool {
        count == self.params.len() || count > self.params.len() && self.is_variadic()
    }

    /// The parameter that takes argument `index`.
    pub fn param(&self, index: usize) -> Param {
        self.params[index.min(self.params.len() - 1)]
    }
}

/// The signature, such as `@ROUND(x,places)`.
impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "@{}", self.name)?;
        for (index, param) in self.params.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { '(' } else { ',' }, param.name())?;
        }
        match self.params {
            [] => Ok(()),
            _ => f.write_str(if self.is_variadic() { ",...)" } else { ")" }),
        }
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "@{}", self.name)
    }
}

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Function {}

impl Hash for Function {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

/// A count or an offset from 0: `number` without its fraction, or `None` if that is negative.
pub fn whole(number: f64) -> Option<u32> {
    (number > -1.0).then_some(number as u32)
}
