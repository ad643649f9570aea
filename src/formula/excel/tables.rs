//! The export of functions that search or walk a table. Excel's counterpart is used where the
//! table lets it give 1-2-3's result, and an array formula elsewhere.

use super::Translated;
use super::export::Exporter;
use super::site::{Known, Site, Types};
use super::template::Template;
use crate::address::{Address, Range, RangeRef};
use crate::function::{Function, Gives, compare_text};
use crate::value::{Value, number};

/// 1-2-3's search: the last number not above the key, up to the first that is not below it.
const SCAN: &str = "LARGE(IF(filled*(numbers<=key)*\
    (places<=IFERROR(MATCH(1,filled*(numbers>=key),0),MAX(places))),places),1)";

impl Exporter<'_> {
    fn reach(&self, term: &Template) -> Range {
        match term.known {
            Known::Cells(cells) => self.site.reach(cells),
            _ => self.site.block,
        }
    }

    fn contents(&self, range: Range) -> Vec<Value> {
        self.site.book.values(range).map(|(_, value)| value).collect()
    }

    pub fn lookup(&self, function: &Function, args: Vec<Template>) -> Translated<Template> {
        let types = self.types(&args[0]);
        if !types.may_be(Types::TEXT) {
            return self.number_lookup(function, args);
        }
        let by_text = self.text_lookup(function, &args)?;
        if types.is_only(Types::TEXT) {
            return Ok(by_text);
        }
        let key = args[0].clone();
        let by_number = self.number_lookup(function, args)?;
        self.fill("IF(ISTEXT(key),a,b)", &[("key", &key), ("a", &by_text), ("b", &by_number)])
    }

    fn keys(&self, function: &Function, table: &Template) -> Template {
        table.part(self.site, if function.gives == Gives::CellOfColumn { "column" } else { "row" })
    }

    /// The cell that lies `offset` beside the key at `place`, counted from 1.
    fn pick(
        &self,
        function: &Function,
        args: &[Template],
        place: &Template,
    ) -> Translated<Template> {
        let pattern = match function.gives {
            Gives::CellOfColumn => "INDEX(table,place,offset+1)",
            _ => "INDEX(table,offset+1,place)",
        };
        self.fill(pattern, &[("table", &args[1]), ("offset", &args[2]), ("place", place)])
    }

    fn text_lookup(&self, function: &Function, args: &[Template]) -> Translated<Template> {
        let keys = self.keys(function, &args[1]);
        let named = [("key", &args[0]), ("table", &args[1]), ("offset", &args[2]), ("keys", &keys)];
        // Excel ignores letter case, and reads a key as a pattern.
        let contents = self.contents(self.reach(&keys));
        let mut words: Vec<&str> = contents.iter().filter_map(Value::as_text).collect();
        words.sort_by(|a, b| compare_text(a, b));
        let is_plain = !self.minds_errors
            && !words.iter().any(|word| word.contains(['*', '?', '~']))
            && words
                .windows(2)
                .all(|pair| pair[0] == pair[1] || compare_text(pair[0], pair[1]).is_ne());
        let place = match is_plain {
            true => self.fill("MATCH(key,keys,0)", &named)?,
            false => self.fill("IFERROR(MATCH(1,1*EXACT(keys,key),0),LEN(key)/0)", &named)?.array(),
        };
        let found = match is_plain {
            true => self.fill(&format!("{}(key,table,offset+1,FALSE)", function.name), &named)?,
            false => self.pick(function, args, &place)?,
        };
        let pattern = match args[2].known {
            Known::Number(offset) if offset < 1.0 => "place-1",
            Known::Number(_) => return Ok(found),
            _ => "IF(offset<1,place-1,found)",
        };
        self.fill(pattern, &[("offset", &args[2]), ("place", &place), ("found", &found)])
    }

    fn number_lookup(&self, function: &Function, mut args: Vec<Template>) -> Translated<Template> {
        let keys = self.keys(function, &args[1]);
        let reach = self.reach(&keys);
        let contents = self.contents(reach);
        let headings = contents.iter().take_while(|key| key.as_text().is_some()).count();
        let numbers: Option<Vec<f64>> = contents[headings..].iter().map(Value::as_number).collect();
        let least_key = match args[0].known {
            Known::Number(key) => Some(key),
            Known::Cells(_) if self.types(&args[0]).is_only(Types::NUMBER) => self
                .contents(self.reach(&args[0]))
                .iter()
                .filter_map(Value::as_number)
                .reduce(f64::min),
            _ => None,
        };
        // To 1-2-3 a heading is a key of 0, which is harmless while no key falls to it.
        let is_plain = numbers.is_some_and(|numbers| {
            let first = numbers.first().copied();
            (reach.width() == 1 || reach.height() == 1)
                && numbers.is_sorted_by(|a, b| a < b)
                && (headings == 0 || first > Some(0.0) && least_key >= first)
        });
        if !self.types(&args[0]).is_only(Types::NUMBER) {
            args[0] = self.as_number(&args[0])?;
        }
        if is_plain {
            return self.by_row(function, &args);
        }
        let axis = if function.gives == Gives::CellOfColumn { "ROW" } else { "COLUMN" };
        let places = self.fill(&format!("{axis}(keys)-MIN({axis}(keys))+1"), &[("keys", &keys)])?;
        let filled = self.fill("1-ISBLANK(keys)", &[("keys", &keys)])?;
        let numbers = self.numbers(&keys)?;
        let named =
            [("key", &args[0]), ("places", &places), ("filled", &filled), ("numbers", &numbers)];
        self.pick(function, &args, &self.fill(SCAN, &named)?)
    }

    /// In 1-2-3 a blank or a label takes up a period, and a range is read column by column.
    pub fn cash_flows(&self, function: &Function, mut args: Vec<Template>) -> Translated<Template> {
        let Known::Cells(cells) = args[1].known else { return self.by_row(function, &args) };
        let flows = cells.resolve(self.site.block.end);
        if !self.types(&args[1]).is_only(Types::NUMBER) {
            args[1] = self.numbers(&args[1])?;
        }
        if flows.width() > 1 && flows.height() > 1 {
            args[1] = self.fill("TRANSPOSE(flows)", &[("flows", &args[1])])?.array();
        }
        self.by_row(function, &args)
    }

    /// For one cell, as its criteria may be its own.
    pub fn query(&self, function: &Function, args: Vec<Template>) -> Translated<Template> {
        if self.records.is_some() {
            return Err("a criterion has a query of its own".into());
        }
        let (table, criteria) = (self.reach(&args[0]), self.reach(&args[2]));
        if table.height() == 1 {
            return Err("its table has no records".into());
        }
        let records = Range::new(table.cell(0, 1), table.end);
        let mut tests: Vec<_> = self.site.book.values(criteria).collect();
        tests.retain(|(at, _)| at.row > criteria.start.row);
        tests.sort_by_key(|(at, _)| *at);
        let rows: Vec<_> = tests.chunk_by(|a, b| a.0.row == b.0.row).collect();
        let selects_all = rows.len() + 1 < criteria.height() as usize;
        let field_of = |at: Address| {
            let heading = self.contents(Address { row: criteria.start.row, ..at }.into()).pop()?;
            let is_heading = |(_, value): &(Address, Value)| match (value, &heading) {
                (Value::Text(a), Value::Text(b)) => compare_text(a, b).is_eq(),
                _ => *value == heading,
            };
            let (found, _) = self.site.book.values(table.row(0)).find(is_heading)?;
            Some(records.column(found.col - table.start.col))
        };
        let (values, has_one_field) = match args[1].known {
            Known::Number(field) if (0.0..table.width().into()).contains(&field) => {
                (self.area(records.column(field as u32)), true)
            }
            Known::Number(_) => return self.fill("#VALUE!", &[]),
            _ => (self.area(records), false),
        };
        let is_plain = |(at, wanted): &(Address, Value)| {
            self.site.book.formula(*at).is_none()
                && field_of(*at).is_some_and(|field| self.selects_alike(wanted, field))
        };
        let has_labels = self.types(&values).may_be(Types::TEXT);
        let skips_no_label = matches!(function.name, "DSUM" | "DCOUNT") || !has_labels;
        if !selects_all
            && !rows.is_empty()
            && skips_no_label
            && !self.minds_errors
            && tests.iter().all(is_plain)
        {
            return self.by_row(function, &args);
        }
        let all = |row: &&[(Address, Value)]| {
            let tests =
                row.iter().map(|(at, wanted)| self.criterion(*at, wanted, field_of(*at), records));
            Ok(Template::joined(&tests.collect::<Translated<Vec<_>>>()?, "*", 5))
        };
        let selected = match selects_all || rows.is_empty() {
            true => Template::number((selects_all as u8).into()),
            false => {
                Template::joined(&rows.iter().map(all).collect::<Translated<Vec<_>>>()?, "+", 4)
            }
        };
        let named = [("selected", &selected), ("values", &values), ("field", &args[1])];
        let selected = match has_one_field {
            true => selected.clone(),
            false => self.fill("selected*(COLUMN(values)-MIN(COLUMN(values))=field)", &named)?,
        };
        let numbers = if has_labels { self.numbers(&values)? } else { values.clone() };
        let named = [("selected", &selected), ("values", &values), ("numbers", &numbers)];
        let sample = self.fill("IF(selected*(1-ISBLANK(values)),numbers)", &named)?;
        let pattern = match function.name {
            "DCOUNT" => {
                return Ok(self.fill("SUM(SIGN(selected)*(1-ISBLANK(values)))", &named)?.array());
            }
            "DSUM" => "SUM(sample)",
            "DAVG" => "AVERAGE(sample)",
            "DMIN" => "SMALL(sample,1)",
            "DMAX" => "LARGE(sample,1)",
            "DVAR" => "VARP(sample)",
            _ => "STDEVP(sample)",
        };
        Ok(self.fill(pattern, &[("sample", &sample)])?.array())
    }

    fn area(&self, range: Range) -> Template {
        Template::cells(RangeRef { from: self.fixed(range.start), to: self.fixed(range.end) })
    }

    /// Whether Excel, given this criterion, would select the records that 1-2-3 does.
    fn selects_alike(&self, wanted: &Value, field: Range) -> bool {
        let contents = self.contents(field);
        let mut labels = contents.iter().filter_map(Value::as_text);
        match wanted {
            Value::Number(0.0) => self.types(&self.area(field)).is_only(Types::NUMBER),
            Value::Number(_) => labels.all(|label| number::parse(label.trim()).is_none()),
            Value::Text(word) => {
                // In Excel, `Ap` finds `Apple` too; in LibreOffice, it may find `Snap`.
                let word = word.to_lowercase();
                word.starts_with(char::is_alphabetic)
                    && !word.contains(['*', '?', '~'])
                    && labels
                        .map(str::to_lowercase)
                        .all(|label| label == word || !label.contains(&word))
            }
            _ => false,
        }
    }

    /// An array that is 1 or TRUE for each record that passes the test in the cell `at`.
    fn criterion(
        &self,
        at: Address,
        wanted: &Value,
        field: Option<Range>,
        records: Range,
    ) -> Translated<Template> {
        if let Some(formula) = self.site.book.formula(at).filter(|_| wanted.as_text().is_none()) {
            if at.sheet != self.site.block.start.sheet {
                return Err("a criterion is a formula on another sheet".into());
            }
            let site = Site { block: at.into(), ..self.site };
            let exporter = Exporter { site, records: Some(records.height()), ..*self };
            return exporter.test(exporter.run(formula)?);
        }
        let Some(field) = field.map(|field| self.area(field)) else {
            return Ok(Template::number(0.0));
        };
        let cell = self.area(at.into());
        let Value::Text(pattern) = wanted else {
            return self
                .fill("numbers=cell", &[("numbers", &self.numbers(&field)?), ("cell", &cell)]);
        };
        let (is_negated, pattern) =
            pattern.strip_prefix('~').map_or((false, &**pattern), |rest| (true, rest));
        let (start, is_open) =
            pattern.split_once('*').map_or((pattern, false), |(start, _)| (start, true));
        if !is_negated && !is_open && !start.contains('?') {
            return self.fill("ISTEXT(field)*(field=cell)", &[("field", &field), ("cell", &cell)]);
        }
        let length = Template::number(start.chars().count() as f64);
        let word = Template::string(&start.replace('~', "~~"))?;
        let named = [("field", &field), ("length", &length), ("word", &word)];
        let fits = if is_open { "LEN(field)>=length" } else { "LEN(field)=length" };
        let matches = format!("({fits})*ISNUMBER(SEARCH(\"^\"&word,\"^\"&LEFT(field,length)))");
        self.fill(
            &format!("ISTEXT(field)*({}{matches})", if is_negated { "1-" } else { "" }),
            &named,
        )
    }
}
