//! Insert, Delete, Move and Sort, against a model that tracks where each cell went.

use proptest::prelude::*;
use zsheet::{Address, Range, Session, Value, Workbook};

use crate::support::seeded;

const SIDE: u32 = 6;

fn cell() -> impl Strategy<Value = Address> {
    (0..SIDE, 0..SIDE).prop_map(|(col, row)| Address::new(col, row).unwrap())
}

/// The keys of a command, and where it takes each cell.
fn command(kind: u8, range: Range, to: Address) -> (String, impl Fn(Address) -> Option<Address>) {
    let keys = ["/wir?~", "/wic?~", "/wdr?~", "/wdc?~", &format!("/m?~{to}~")][usize::from(kind)]
        .replace('?', &range.to_string());
    let (start, end) = (range.start(), range.end());
    let (cols, rows) = (i64::from(range.width()), i64::from(range.height()));
    let fate = move |at: Address| match kind {
        0 if at.row() >= start.row() => at.offset(0, rows),
        1 if at.column() >= start.column() => at.offset(cols, 0),
        2 if at.row() >= start.row() => at.offset(0, -rows).filter(|_| at.row() > end.row()),
        3 if at.column() >= start.column() => {
            at.offset(-cols, 0).filter(|_| at.column() > end.column())
        }
        4 if range.contains(at) => {
            to.offset((at.column() - start.column()).into(), (at.row() - start.row()).into())
        }
        4 if Range::new(to, to.offset(cols - 1, rows - 1).unwrap()).contains(at) => None,
        _ => Some(at),
    };
    (keys, fate)
}

fn spelled(at: Address, absolute: bool) -> String {
    let text = at.to_string();
    let (letters, digits) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap());
    if absolute { format!("${letters}${digits}") } else { text }
}

/// A formula on one cell and one range, any of whose corners may be lost.
fn formula([single, from, to]: [Option<Address>; 3], absolute: bool) -> String {
    let single = single.map_or("ERR".into(), |at| spelled(at, absolute));
    let range = from
        .zip(to)
        .map_or("ERR".into(), |(from, to)| format!("{}..{to}", spelled(from, absolute)));
    format!("+{single}*@SUM({range})")
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn references_and_names_follow_their_cells(
        formulas in prop::collection::btree_map(cell(), (cell(), cell(), cell(), any::<bool>()), 1..12),
        named in (cell(), cell()),
        commands in prop::collection::vec((0..5_u8, cell(), cell(), cell()), 1..4),
    ) {
        let mut workbook = Workbook::new();
        workbook.set_manual(true);
        let mut model = Vec::new();
        for (home, (single, from, to, absolute)) in formulas {
            let targets = [single, from, to].map(Some);
            workbook.enter(home, &formula(targets, absolute)).unwrap();
            model.push((home, targets, absolute));
        }
        let mut name = Some(Range::new(named.0, named.1));
        workbook.define_name("NAME", name.unwrap()).unwrap();
        let mut session = Session::new(workbook);
        for (kind, a, b, to) in commands {
            let (keys, fate) = command(kind, Range::new(a, b), to);
            session.type_keys(&keys).unwrap();
            model = model.into_iter().filter_map(|(home, targets, absolute)| {
                Some((fate(home)?, targets.map(|at| at.and_then(&fate)), absolute))
            }).collect();
            name = name.and_then(|name| Some(Range::new(fate(name.start())?, fate(name.end())?)));
        }
        prop_assert_eq!(session.workbook().locate("NAME").ok(), name);
        session.type_keys("/rnr").unwrap();
        for (home, targets, absolute) in model {
            prop_assert_eq!(session.workbook().entry(home), formula(targets, absolute));
        }
    }

    #[test]
    fn sorted_rows_keep_their_formulas(keys in prop::collection::vec(-9..9_i32, 1..20)) {
        let mut session = Session::new(Workbook::new());
        for (row, key) in (1..).zip(&keys) {
            session.type_keys(&format!("{{goto}}A{row}~{key}{{right}}+A{row}*$D$1+{row}~")).unwrap();
        }
        let sort = format!("{{goto}}D1~100{{down}}+A1~/rncTOP~B1~/dsdA1..B{}~pA1~a~g", keys.len());
        session.type_keys(&sort).unwrap();
        let mut expected: Vec<_> = keys.iter().zip(1..).map(|(key, row)| key * 100 + row).collect();
        expected.sort_unstable();
        let value = |col, row| session.workbook().value(Address::new(col, row).unwrap());
        for (row, number) in (0..).zip(expected) {
            prop_assert_eq!(value(1, row), Value::Number(number.into()));
        }
        // What lies outside the range keeps its addresses.
        prop_assert_eq!(value(3, 1), value(0, 0));
        prop_assert_eq!(session.workbook().locate("TOP").unwrap().to_string(), "B1");
    }
}
