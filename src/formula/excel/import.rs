//! The 1-2-3 formula that means what an Excel formula does.

use super::Translated;
use super::expression::{Expression, Step};
use super::rules::{ALIASES, Rule, SHARED_ATTRIBUTES, Shape, rules_for};
use super::site::{Known, Site, Types};
use crate::address::{Address, Range, RangeRef};
use crate::formula::{BinaryOp, Formula, MAX_LENGTH, Op, UnaryOp};
use crate::function::{Function, Gives, Param};
use crate::value::Fault;

/// The most steps of a translation, which keeps its text well within [`MAX_LENGTH`].
const MAX_STEPS: usize = MAX_LENGTH / 8;
const ARRAY: &str = "it computes with an array";
const TRUTH: &str = "it tells TRUE and FALSE from 1 and 0";

impl Expression {
    pub fn translate(&self, site: Site) -> Translated<Formula> {
        let mut corners = self.references().flat_map(|range| [range.from, range.to]);
        if !corners
            .all(|corner| corner.is_on_grid(site.block.start) && corner.is_on_grid(site.block.end))
        {
            return Err("it refers to a cell beyond the sheet's edge".into());
        }
        let importer = Importer { site, element: None };
        let term = importer.run(&self.steps).and_then(|term| importer.single(term))?;
        Formula::new(term.ops).map_err(|error| error.message().into())
    }
}

/// A translated operand.
#[derive(Clone)]
struct Term {
    ops: Vec<Op>,
    known: Known,
}

impl Term {
    fn operand(op: Op) -> Self {
        let known = match (&op, op.reference()) {
            (_, Some(reference)) => Known::Cells(reference),
            (Op::Number(literal), _) => Known::Number(literal.0),
            (Op::Text(_), _) => Known::Types(Types::TEXT),
            _ => Known::Types(Types::default()),
        };
        Self { ops: vec![op], known }
    }

    fn number(number: f64) -> Self {
        Self::operand(Op::number(number))
    }

    fn applied(op: Op, args: impl IntoIterator<Item = Self>, types: Types) -> Self {
        let mut args = args.into_iter();
        let mut ops = args.next().map(|first| first.ops).unwrap_or_default();
        ops.extend(args.flat_map(|arg| arg.ops).chain([op]));
        Self { ops, known: Known::Types(types) }
    }

    fn called<const N: usize>(name: &str, args: [Self; N], types: Types) -> Self {
        Self::applied(Op::Call(function(name), N as u16), args, types)
    }

    fn as_text(&self) -> Option<&str> {
        if let [Op::Text(text)] = &self.ops[..] { Some(text) } else { None }
    }

    fn cells(&self) -> Option<RangeRef> {
        if let Known::Cells(reference) = self.known { Some(reference) } else { None }
    }
}

fn function(name: &str) -> &'static Function {
    Function::named(name).expect("the function table has it")
}

#[derive(Clone, Copy)]
struct Importer<'a> {
    site: Site<'a>,
    /// Within SUMPRODUCT: the column and row of the cell that stands for each range.
    element: Option<(u32, u32)>,
}

impl Importer<'_> {
    fn run(&self, steps: &[Step]) -> Translated<Term> {
        // Each operand with the index of its first step. A failure counts only once it is used.
        let mut stack: Vec<(usize, Translated<Term>)> = Vec::new();
        for (index, step) in steps.iter().enumerate() {
            let (starts, args): (Vec<_>, Vec<_>) =
                stack.drain(stack.len() - step.arity()..).unzip();
            let args: Translated<Vec<Term>> = args.into_iter().collect();
            let start = starts.first().copied().unwrap_or(index);
            let term = match (args, step) {
                (Err(cause), Step::Call(name, _))
                    if cause == ARRAY && &**name == "SUMPRODUCT" && self.element.is_none() =>
                {
                    self.spread(&steps[start..index])
                }
                (args, _) => args.and_then(|args| self.step(step, args)),
            };
            if term.as_ref().is_ok_and(|term| term.ops.len() > MAX_STEPS) {
                return Err(format!("it takes more than {MAX_STEPS} steps"));
            }
            stack.push((start, term));
        }
        stack.swap_remove(0).1
    }

    /// SUMPRODUCT of computed arrays, such as `(A1:A9>2)*B1:B9`, written out cell by cell.
    fn spread(&self, args: &[Step]) -> Translated<Term> {
        let size = |range: RangeRef, home: Address| {
            let range = range.resolve(home);
            (range.width(), range.height())
        };
        let Range { start, end } = self.site.block;
        let mut sizes = Vec::new();
        for step in args {
            match step {
                Step::Op(Op::Range(range)) => {
                    sizes.extend([size(*range, start), size(*range, end)])
                }
                Step::Call(name, _) if takes_ranges(name) => return Err(ARRAY.into()),
                _ => {}
            }
        }
        sizes.dedup();
        let &[(width, height)] = &sizes[..] else { return Err(ARRAY.into()) };
        if u64::from(width) * u64::from(height) * args.len() as u64 > MAX_STEPS as u64 {
            return Err(format!("{ARRAY} of {width}x{height} cells"));
        }
        let count = args.iter().fold(0, |depth, step| depth + 1 - step.arity());
        let product = [args, &[Step::Call("SUMPRODUCT".into(), count as u16)]].concat();
        let places = (0..height).flat_map(|row| (0..width).map(move |col| (col, row)));
        let terms = places.map(|place| Self { element: Some(place), ..*self }.run(&product));
        self.call(function("SUM"), terms.collect::<Translated<_>>()?)
    }

    fn step(&self, step: &Step, mut args: Vec<Term>) -> Translated<Term> {
        Ok(match (step, self.element) {
            (Step::Op(Op::Range(range)), Some((col, row))) => {
                let column = self.site.line(*range, Gives::CellOfColumn, col);
                let cell = column.and_then(|column| self.site.line(column, Gives::CellOfRow, row));
                Term::operand(Op::Cell(cell.ok_or(ARRAY)?.from))
            }
            (Step::Op(op), _) => self.apply(op, args)?,
            (Step::Truth(truth), _) => {
                Term::called(if *truth { "TRUE" } else { "FALSE" }, [], Types::TRUTH)
            }
            (Step::Fault(fault), _) => {
                Term::called(if *fault == Fault::Na { "NA" } else { "ERR" }, [], Types::default())
            }
            (Step::Percent, _) => {
                args.push(Term::number(100.0));
                self.apply(&Op::Binary(BinaryOp::Divide), args)?
            }
            (Step::Call(name, _), _) => self.excel_call(name, args)?,
        })
    }

    fn excel_call(&self, name: &str, mut args: Vec<Term>) -> Translated<Term> {
        let name = ALIASES.iter().find(|alias| alias.0 == name).map_or(name, |alias| alias.1);
        let fold = |op, args: Vec<Term>| {
            let mut args = args.into_iter();
            let first = args.next().ok_or_else(|| format!("{name} has no arguments"))?;
            args.try_fold(first, |left, right| self.apply(&Op::Binary(op), vec![left, right]))
        };
        // AND and OR skip the blanks and text of cells, which #AND# and #OR# take for 0.
        let is_plain = |arg: &Term| {
            !matches!(arg.ops[..], [Op::Range(_)])
                && self.types(arg).is_only(Types::NUMBER | Types::TRUTH)
        };
        match name {
            "AND" | "OR" if args.len() > 1 && args.iter().all(is_plain) => {
                return fold(if name == "AND" { BinaryOp::And } else { BinaryOp::Or }, args);
            }
            "CONCATENATE" => return self.text(fold(BinaryOp::Join, args)?),
            "SUMPRODUCT" if self.element.is_some() => {
                let is_text = |arg: &Term| arg.cells().is_some() && !is_plain(arg);
                if args.iter().any(|arg| self.types(arg).may_be(Types::TRUTH)) {
                    return Err(TRUTH.into());
                }
                let factor =
                    |arg| if is_text(&arg) { Term::called("N", [arg], Types::NUMBER) } else { arg };
                return fold(BinaryOp::Multiply, args.into_iter().map(factor).collect());
            }
            "CHOOSE" if args.len() > 1 => {
                args[0] = self.shifted(BinaryOp::Subtract, args[0].clone(), 1.0)?;
                return self.call(function(name), args);
            }
            "ISNUMBER" if args.iter().any(|arg| self.types(arg).may_be(Types::TRUTH)) => {
                return Err(TRUTH.into());
            }
            _ => {}
        }
        let rules = rules_for(name);
        if let Some((rule, args)) = rules.iter().find_map(|r| Some((r, self.fit(r, &args)?))) {
            return self.expand(rule, &args);
        }
        match Function::all().find(|function| function.excel == name) {
            Some(function) if function.accepts(args.len()) => self.call(function, args),
            None if rules.is_empty() => Err(format!("{name} is not supported")),
            _ => Err(format!("{name} is not supported with these arguments")),
        }
    }

    /// The arguments and the defaults of those left out, if they have the rule's shapes.
    fn fit(&self, rule: &Rule, args: &[Term]) -> Option<Vec<Term>> {
        let defaults = rule.args.get(args.len()..)?.iter().map(|a| a.default.map(Term::number));
        let args: Vec<Term> =
            args.iter().cloned().map(Some).chain(defaults).collect::<Option<_>>()?;
        let fits = |(shape, arg): (Shape, &Term)| {
            let reach = arg.cells().map(|cells| cells.resolve(self.site.block.end));
            let is_row = reach.is_some_and(|range| range.height() == 1);
            let is_column = reach.is_some_and(|range| range.width() == 1);
            let literal = match (arg.known, &arg.ops[..]) {
                (Known::Number(number), _) => Some(number),
                (_, [Op::Call(f, 0)]) => {
                    ["FALSE", "TRUE"].iter().position(|n| *n == f.name).map(|n| n as f64)
                }
                _ => None,
            };
            match shape {
                Shape::Any => true,
                Shape::Literal(number) => literal == Some(number),
                Shape::Position => literal != Some(0.0),
                Shape::Cell => is_row && is_column,
                Shape::Row => is_row,
                Shape::Column => is_column,
                Shape::Numbers => (is_row || is_column) && self.types(arg).is_only(Types::NUMBER),
                Shape::Attribute => arg
                    .as_text()
                    .is_some_and(|text| SHARED_ATTRIBUTES.contains(&&*text.to_ascii_lowercase())),
            }
        };
        rule.args.iter().map(|wanted| wanted.shape).zip(&args).all(fits).then_some(args)
    }

    fn expand(&self, rule: &Rule, args: &[Term]) -> Translated<Term> {
        let mut stack: Vec<Term> = Vec::new();
        let mut used = vec![false; args.len()];
        for op in rule.meaning.ops() {
            let mut operands = stack.split_off(stack.len() - op.arity());
            stack.push(match (op, operands.last().map(|last| last.known)) {
                (Op::Cell(cell), _) => {
                    let index = cell.col.resolve(0) as usize;
                    let is_random = |op: &Op| matches!(op, Op::Call(f, _) if f.name == "RAND");
                    if std::mem::replace(&mut used[index], true)
                        && args[index].ops.iter().any(is_random)
                    {
                        return Err("it would draw a random number twice".into());
                    }
                    args[index].clone()
                }
                (
                    Op::Binary(op @ (BinaryOp::Add | BinaryOp::Subtract)),
                    Some(Known::Number(by)),
                ) => self.shifted(*op, operands.swap_remove(0), by)?,
                _ => self.apply(op, operands)?,
            });
        }
        Ok(stack.swap_remove(0))
    }

    /// Adds or subtracts as a person would: `2` for `3-1`, and `x` for `x+1-1`.
    fn shifted(&self, op: BinaryOp, mut term: Term, by: f64) -> Translated<Term> {
        if let Known::Number(number) = term.known {
            return Ok(Term::number(op.apply(number, by)));
        }
        if op == BinaryOp::Subtract
            && term.ops.ends_with(&[Op::number(by), Op::Binary(BinaryOp::Add)])
        {
            term.ops.truncate(term.ops.len() - 2);
            return Ok(term);
        }
        self.apply(&Op::Binary(op), vec![term, Term::number(by)])
    }

    /// An op of 1-2-3, with its operands converted as Excel would.
    fn apply(&self, op: &Op, mut args: Vec<Term>) -> Translated<Term> {
        let convert = |args: Vec<Term>, to: fn(&Self, Term) -> Translated<Term>, types| {
            let args: Translated<Vec<Term>> = args.into_iter().map(|arg| to(self, arg)).collect();
            Ok(Term::applied(op.clone(), args?, types))
        };
        match op {
            Op::Call(function, _) => self.call(function, args),
            Op::Unary(UnaryOp::Plus) => Ok(args.swap_remove(0)),
            Op::Parens => {
                let mut term = args.swap_remove(0);
                term.ops.extend((term.ops.len() > 1).then_some(Op::Parens));
                Ok(term)
            }
            Op::Binary(BinaryOp::Join) => convert(args, Self::text, Types::TEXT),
            Op::Binary(op) if op.is_comparison() => self.compare(*op, args),
            Op::Binary(BinaryOp::And | BinaryOp::Or) | Op::Unary(UnaryOp::Not) => {
                convert(args, Self::number, Types::TRUTH)
            }
            Op::Binary(_) | Op::Unary(_) => convert(args, Self::number, Types::NUMBER),
            _ => Ok(Term::operand(op.clone())),
        }
    }

    fn compare(&self, op: BinaryOp, args: Vec<Term>) -> Translated<Term> {
        let args: Vec<Term> =
            args.into_iter().map(|a| self.single(a)).collect::<Translated<_>>()?;
        let types = self.types(&args[0]) | self.types(&args[1]);
        if types.may_be(Types::TRUTH) && types.may_be(Types::NUMBER) {
            return Err(TRUTH.into());
        }
        let words: Vec<&str> = args.iter().filter_map(Term::as_text).collect();
        let is_equality = matches!(op, BinaryOp::Equal | BinaryOp::NotEqual);
        let is_alike = match words[..] {
            [""] => false,
            [_] if is_equality => true,
            _ => !types.may_be(Types::TEXT) || types.is_only(Types::TEXT),
        };
        let args = match is_alike {
            true => args,
            false => vec![self.call(function("COMPARE"), args)?, Term::number(0.0)],
        };
        Ok(Term::applied(Op::Binary(op), args, Types::TRUTH))
    }

    fn call(&self, function: &'static Function, args: Vec<Term>) -> Translated<Term> {
        let convert = |(index, arg): (usize, Term)| match function.param(index) {
            Param::Number(_) => self.number(arg),
            Param::Text(_) => self.text(arg),
            // Criteria alternate with their ranges.
            Param::Values("criterion") if index % 2 == function.params.len() % 2 => {
                self.listed(function, arg)
            }
            Param::Any(_) | Param::Values(_) => self.single(arg),
            Param::Area(_) if matches!(function.name, "N" | "S") => Ok(arg),
            Param::Area(_) | Param::List(_) => self.listed(function, arg),
        };
        let args: Vec<Term> =
            args.into_iter().enumerate().map(convert).collect::<Translated<_>>()?;
        let known: Vec<Known> = args.iter().map(|arg| arg.known).collect();
        let op = Op::Call(function, args.len() as u16);
        Ok(Term::applied(op, args, self.site.result(function, &known)))
    }

    /// An argument that may be a range.
    fn listed(&self, function: &Function, arg: Term) -> Translated<Term> {
        let is_list = matches!(function.params.last(), Some(Param::List(_)));
        let Some(cells) = arg.cells() else {
            return match function.name {
                _ if arg.ops == [Op::Deleted] => Ok(arg),
                "COUNT" | "PURECOUNT" => Ok(arg),
                _ if is_list && function.name != "SUMPRODUCT" => self.number(arg),
                _ => Err("it needs a computed range".into()),
            };
        };
        // Excel's statistics skip TRUE and FALSE, but for those that 1-2-3 has too.
        let is_later = function.opcode.is_none();
        let skips_truths =
            function.name == "SUM" || is_later && is_list && function.gives == Gives::Number;
        let truths = self.site.book.truths(self.site.reach(cells));
        if truths > 0
            && (skips_truths
                || function.name.ends_with("IFS") && self.types(&arg).may_be(Types::NUMBER))
        {
            return Err(TRUTH.into());
        }
        // 1-2-3 counts a blank that is named alone.
        let counts_blanks = is_list && !is_later && function.name != "SUM";
        Ok(if counts_blanks { Term::operand(Op::Range(cells)) } else { arg })
    }

    fn types(&self, term: &Term) -> Types {
        self.site.types(term.known)
    }

    fn single(&self, term: Term) -> Translated<Term> {
        match term.cells() {
            Some(cells) if self.site.is_several(cells) => Err(ARRAY.into()),
            _ => Ok(term),
        }
    }

    fn number(&self, term: Term) -> Translated<Term> {
        let term = self.single(term)?;
        let is_text = self.types(&term).may_be(Types::TEXT);
        Ok(if is_text { Term::called("TONUMBER", [term], Types::NUMBER) } else { term })
    }

    fn text(&self, term: Term) -> Translated<Term> {
        let term = self.single(term)?;
        let word = |word: &str| Term::operand(Op::Text(word.into()));
        match self.types(&term) {
            types if types.is_only(Types::TEXT) => Ok(term),
            Types::TRUTH => {
                Ok(Term::called("IF", [term, word("TRUE"), word("FALSE")], Types::TEXT))
            }
            types if types.may_be(Types::TRUTH) => Err(TRUTH.into()),
            _ => Ok(Term::called("TOTEXT", [term], Types::TEXT)),
        }
    }
}

/// Whether an Excel function takes a range as a whole, and not cell by cell.
fn takes_ranges(name: &str) -> bool {
    let takes =
        |f: &Function| f.params.iter().any(|p| matches!(p, Param::Area(_) | Param::List(_)));
    let by_rule = rules_for(name).iter().any(|rule| rule.meaning.functions().any(takes));
    let is_test = matches!(name, "ISNUMBER" | "ISBLANK");
    by_rule && !is_test
        || name.contains('.')
        || Function::all().any(|f| f.excel == name && takes(f))
}
