//! The Excel formula that means what a 1-2-3 formula does.

use super::Translated;
use super::parse::precedence;
use super::rules::SHARED_ATTRIBUTES;
use super::site::{Known, Site, Types};
use super::template::{ATOM, Template};
use crate::address::{Address, Axis, RangeRef, Ref};
use crate::formula::{BinaryOp, Formula, Op, UnaryOp};
use crate::function::{Function, Gives, Param};
use crate::value::Value;

/// Excel's limit on a function's arguments.
const MAX_ARGUMENTS: usize = 255;

impl Formula {
    /// `is_release_1a` if a formula reads a label as 0 where Release 2 would give its text.
    pub fn to_excel(&self, site: Site, is_release_1a: bool) -> Translated<Template> {
        let has_result =
            |test: fn(&Value) -> bool| site.book.values(site.block).any(|(_, v)| test(&v));
        let tests_errors = self.functions().any(|f| matches!(f.name, "ISERR" | "ISNA"));
        let minds_errors = tests_errors || has_result(|result| *result == Value::Err);
        let exporter = Exporter { site, is_release_1a, minds_errors, records: None };
        let term = exporter.value(exporter.run(self)?)?;
        match is_release_1a && !has_result(|result| result.as_text().is_some()) {
            true => exporter.number(term),
            false => Ok(term),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Exporter<'a> {
    pub site: Site<'a>,
    pub is_release_1a: bool,
    /// Whether to spell out when 1-2-3 gives ERR, at the cost of a longer formula.
    pub minds_errors: bool,
    /// For a criterion: how many records it tests at once, as an array.
    pub records: Option<u32>,
}

impl Exporter<'_> {
    pub fn run(&self, formula: &Formula) -> Translated<Template> {
        let mut stack: Vec<Template> = Vec::new();
        for op in formula.ops() {
            let mut args = stack.split_off(stack.len() - op.arity());
            let mut last = || args.pop().expect("a formula's ops have their operands");
            stack.push(match op {
                Op::Number(literal) => Template::number(literal.0),
                Op::Text(text) => Template::string(text)?,
                Op::Cell(cell) => self.reference((*cell).into())?.named_alone(),
                Op::Range(range) => self.reference(self.site.upright(*range))?,
                Op::Deleted => error("#REF!"),
                Op::Unary(UnaryOp::Plus) => last(),
                Op::Parens => match last() {
                    atom if atom.level == ATOM => atom,
                    other => other.in_parens(),
                },
                Op::Unary(UnaryOp::Minus) => self.negated(last())?,
                Op::Unary(UnaryOp::Not) => {
                    let pattern = if self.records.is_some() { "x=0" } else { "NOT(x)" };
                    self.fill(pattern, &[("x", &self.number(last())?)])?.giving(Types::TRUTH)
                }
                Op::Binary(op) => {
                    let right = last();
                    self.binary(*op, last(), right)?.within_limits()?
                }
                Op::Call(function, _) => self.call(function, args)?,
            });
        }
        Ok(stack.swap_remove(0))
    }

    pub fn fill(&self, pattern: &str, args: &[(&str, &Template)]) -> Translated<Template> {
        Template::fill(self.site, pattern, args)
    }

    pub fn types(&self, term: &Template) -> Types {
        self.site.types(term.known)
    }

    /// In a criterion, a reference to the first record stands for that field of all records.
    fn reference(&self, reference: RangeRef) -> Translated<Template> {
        let Some(records) = self.records else { return Ok(Template::cells(reference)) };
        let range = reference.resolve(self.site.block.start);
        let is_fixed = reference.from.row.is_absolute() && reference.to.row.is_absolute();
        if !is_fixed && range.area() > 1 {
            return Err("a criterion has a relative range".into());
        }
        let last = range.end.row + if is_fixed { 0 } else { records - 1 };
        let [from, to] = [range.start, Address { row: last, ..range.end }].map(|at| self.fixed(at));
        Ok(Template::cells(RangeRef { from, to }))
    }

    pub fn fixed(&self, at: Address) -> Ref {
        let sheet = Some(at.sheet).filter(|&sheet| sheet != self.site.block.start.sheet);
        Ref { sheet, col: Axis::Absolute(at.col), row: Axis::Absolute(at.row) }
    }

    fn negated(&self, term: Template) -> Translated<Template> {
        let negated = self.fill("-x", &[("x", &self.number(term.clone())?)])?;
        let known =
            if let Known::Number(x) = term.known { Known::Number(-x) } else { negated.known };
        Ok(negated.known_as(known))
    }

    fn binary(&self, op: BinaryOp, left: Template, right: Template) -> Translated<Template> {
        let infix = |a, b| Template::joined(&[a, b], op.symbol(), precedence(op));
        match op {
            BinaryOp::Join => Ok(infix(self.text(left)?, self.text(right)?).giving(Types::TEXT)),
            BinaryOp::And | BinaryOp::Or => self.logic(op, [self.test(left)?, self.test(right)?]),
            _ if op.is_comparison() => {
                Ok(self.compare(op, self.value(left)?, self.value(right)?)?.giving(Types::TRUTH))
            }
            _ => Ok(infix(self.number(left)?, self.number(right)?)),
        }
    }

    fn logic(&self, op: BinaryOp, tests: [Template; 2]) -> Translated<Template> {
        let name = op.symbol().trim_matches('#');
        let result = if self.records.is_some() {
            // AND and OR would boil the whole array down to one value.
            let pattern = if op == BinaryOp::And { "a*b>0" } else { "a+b>0" };
            self.fill(pattern, &[("a", &tests[0]), ("b", &tests[1])])
        } else {
            let tests = tests.map(|test| test.arguments_of(name).unwrap_or(test));
            self.fill(&format!("{name}(tests)"), &[("tests", &Template::joined(&tests, ",", 0))])
        };
        Ok(result?.giving(Types::TRUTH))
    }

    fn compare(&self, op: BinaryOp, a: Template, b: Template) -> Translated<Template> {
        let infix = |a, b| Template::joined(&[a, b], op.symbol(), precedence(op));
        let types = [self.types(&a), self.types(&b)];
        let may_be_text = types.map(|types| types.may_be(Types::TEXT));
        let is_string = |term: &Template, index: usize| {
            may_be_text[index] && !matches!(term.known, Known::Cells(_))
        };
        let has_string = is_string(&a, 0) || is_string(&b, 1);
        let as_numbers = infix(self.number(a.clone())?, self.number(b.clone())?);
        if !has_string && (self.is_release_1a || may_be_text != [true; 2]) {
            return Ok(as_numbers);
        }
        let is_word = |term: &Template| {
            term.as_literal().is_some_and(|text| text.len() > 2 && text.starts_with('"'))
        };
        let is_equality = matches!(op, BinaryOp::Equal | BinaryOp::NotEqual);
        let plain = infix(a.clone(), b.clone());
        if (types[0] | types[1]).is_only(Types::TEXT) || is_equality && (is_word(&a) || is_word(&b))
        {
            return Ok(plain);
        }
        // A label is 0 beside a number, but a string equals no number and no blank.
        let unequal =
            Template::atom(if op == BinaryOp::NotEqual { "TRUE" } else { "FALSE" }, a.known);
        let (pattern, otherwise) = match has_string {
            true => ("IF(ISTEXT(a)=ISTEXT(b),plain,otherwise)", &unequal),
            false => ("IF(ISTEXT(a)*ISTEXT(b),plain,otherwise)", &as_numbers),
        };
        self.fill(pattern, &[("a", &a), ("b", &b), ("plain", &plain), ("otherwise", otherwise)])
    }

    fn call(&self, function: &'static Function, args: Vec<Template>) -> Translated<Template> {
        let convert = |(index, arg)| self.argument(function, function.param(index), arg);
        let args: Vec<Template> =
            args.into_iter().enumerate().map(convert).collect::<Translated<_>>()?;
        if args.len() > MAX_ARGUMENTS {
            return Err(format!("Excel's functions take at most {MAX_ARGUMENTS} arguments"));
        }
        let is_area = |index: &usize| matches!(function.param(*index), Param::Area(_));
        let stray =
            (0..args.len()).filter(is_area).find(|&i| !matches!(args[i].known, Known::Cells(_)));
        if let Some(index) = stray.filter(|_| !matches!(function.name, "N" | "S")) {
            return Ok(error(
                args[index].as_literal().filter(|text| *text == "#REF!").unwrap_or("#VALUE!"),
            ));
        }
        let known: Vec<Known> = args.iter().map(|arg| arg.known).collect();
        let call = match function.name {
            _ if function.excel.is_empty() => {
                Err(format!("Excel has nothing like @{}", function.name))
            }
            "VLOOKUP" | "HLOOKUP" => self.lookup(function, args),
            "N" => self.as_number(&args[0].part(self.site, "first")),
            "NPV" | "IRR" => self.cash_flows(function, args),
            _ if function.is_query() => self.query(function, args),
            _ => self.check_arguments(function, &args).and_then(|()| self.by_row(function, &args)),
        };
        Ok(call?.giving(self.site.result(function, &known)))
    }

    /// The translation in the function's row.
    pub fn by_row(&self, function: &Function, args: &[Template]) -> Translated<Template> {
        let (single, repeated) = args.split_at(function.params.len().saturating_sub(1));
        let last =
            if let [one] = repeated { one.clone() } else { Template::joined(repeated, ",", 0) };
        let names = function.params.iter().map(|param| param.name());
        let named: Vec<_> = names.zip(single.iter().chain([&last])).collect();
        let is_name = function.excel.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit());
        let call = match function.excel {
            "NOW" if self.is_release_1a => self.fill("TODAY()", &[])?,
            name if is_name && name.starts_with(char::is_alphabetic) => {
                self.fill(&format!("{name}(args)"), &[("args", &Template::joined(args, ",", 0))])?
            }
            pattern => self.fill(pattern, &named)?,
        };
        if function.excel_guard.is_empty() || !self.minds_errors || self.records.is_some() {
            return Ok(call);
        }
        let fails = self.fill(function.excel_guard, &named)?;
        self.fill("IF(fails,#VALUE!,call)", &[("fails", &fails), ("call", &call)])
    }

    /// Fails for arguments to which Excel's function gives another meaning.
    fn check_arguments(&self, function: &Function, args: &[Template]) -> Translated<()> {
        let values = |arg: &Template| -> Vec<Value> {
            match (arg.known, arg.as_literal()) {
                (Known::Cells(cells), _) => {
                    self.site.book.values(self.site.reach(cells)).map(|c| c.1).collect()
                }
                (Known::Number(number), _) => vec![number.into()],
                (_, Some(text)) if text.starts_with('"') => vec![text.trim_matches('"').into()],
                _ => Vec::new(),
            }
        };
        let texts =
            |test: fn(&str) -> bool| values(&args[0]).iter().filter_map(Value::as_text).all(test);
        let is_whole = |index| matches!(function.param(index), Param::Area(_) | Param::List(_));
        let cause = match function.name {
            _ if self.records.is_some() && (0..args.len()).any(is_whole) => "within a criterion",
            "CELL"
                if args[0].as_literal().is_none()
                    || !texts(|t| SHARED_ATTRIBUTES.contains(&&*t.to_lowercase())) =>
            {
                "with this attribute"
            }
            "@" if !texts(|text| !text.contains(':') && text.parse::<Address>().is_ok()) => {
                "of a range name"
            }
            "CHAR" if values(&args[0]).iter().any(|code| code.as_number() > Some(127.0)) => {
                "beyond ASCII"
            }
            "CODE" if !texts(|text| text.chars().take(1).all(|c| c.is_ascii())) => "beyond ASCII",
            _ => return Ok(()),
        };
        Err(format!("Excel has nothing like @{} {cause}", function.name))
    }

    fn argument(&self, function: &Function, param: Param, arg: Template) -> Translated<Template> {
        let cells = if let Known::Cells(cells) = arg.known { Some(cells) } else { None };
        match (param, cells) {
            (Param::Number(_), _) => self.number(arg),
            (Param::Text(_), _) => self.text(arg),
            (Param::Area(_) | Param::Values("criterion"), Some(_)) => Ok(arg),
            (Param::List(_), Some(_)) => {
                // A blank counts as 0 if it is named alone.
                let counts_blanks = function.opcode.is_some() && function.name != "SUM";
                match counts_blanks && arg.is_cell && !self.types(&arg).is_only(Types::NUMBER) {
                    true => self.as_number(&arg),
                    false => Ok(arg),
                }
            }
            (Param::List(_), None) if function.opcode.is_some() => self.number(self.value(arg)?),
            _ if function.gives == Gives::Truth && function.is_variadic() => Ok(arg),
            _ => self.value(arg),
        }
    }

    /// A range of several cells is ERR where one value is wanted.
    fn single(&self, term: Template) -> Template {
        match term.known {
            Known::Cells(cells) if self.records.is_none() && self.site.is_several(cells) => {
                error("#VALUE!")
            }
            _ => term,
        }
    }

    /// Excel's TRUE is not equal to 1, and SUM skips it.
    pub fn value(&self, term: Template) -> Translated<Template> {
        match term.known {
            Known::Types(Types::TRUTH) => {
                let test = term.arguments_of("").unwrap_or(term);
                self.fill("IF(test,1,0)", &[("test", &test)])
            }
            _ => Ok(self.single(term)),
        }
    }

    /// For arithmetic, where a label is 0.
    pub fn number(&self, term: Template) -> Translated<Template> {
        let term = self.single(term);
        match self.types(&term).may_be(Types::TEXT) {
            true if self.records.is_some() => self.numbers(&term),
            true => self.as_number(&term),
            false => Ok(term),
        }
    }

    /// 0 for a label or a blank. Gnumeric's N reads the label `1985` as a number, and refuses a blank.
    pub fn as_number(&self, term: &Template) -> Translated<Template> {
        let is_blank = self.types(term).may_be(Types::BLANK);
        let is_numeral = |(_, value): (Address, Value)| {
            value.as_text().is_some_and(|text| text.contains(|c: char| c.is_ascii_digit()))
        };
        let pattern = match term.known {
            Known::Cells(cells)
                if is_blank || self.site.book.values(self.site.reach(cells)).any(is_numeral) =>
            {
                "SUM(x)"
            }
            _ if is_blank => "IF(ISTEXT(x),0,x+0)",
            _ => "N(x)",
        };
        self.fill(pattern, &[("x", term)])
    }

    /// An array, with 0 for labels and blanks.
    pub fn numbers(&self, range: &Template) -> Translated<Template> {
        Ok(self.fill("IF(ISTEXT(x),0,x+0)", &[("x", range)])?.array())
    }

    /// For AND and OR, which would skip a blank or a label.
    pub fn test(&self, term: Template) -> Translated<Template> {
        match term.known {
            Known::Types(Types::TRUTH) => Ok(term.arguments_of("").unwrap_or(term)),
            _ => self.fill("x<>0", &[("x", &self.number(term)?)]),
        }
    }

    /// Excel would take a number or a blank for text, where 1-2-3 gives ERR.
    fn text(&self, term: Template) -> Translated<Template> {
        let term = self.single(term);
        match self.types(&term).is_only(Types::TEXT) {
            true => Ok(term),
            false => Ok(self.fill("IF(ISTEXT(x),x,#VALUE!)", &[("x", &term)])?.giving(Types::TEXT)),
        }
    }
}

fn error(text: &str) -> Template {
    Template::atom(text, Known::Types(Types::default()))
}
