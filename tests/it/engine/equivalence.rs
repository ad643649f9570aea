//! Every fast path gives what the plain evaluator gives, bit for bit, on random sheets.

use proptest::prelude::*;
use proptest::sample::select;
use zsheet::{Address, Order, Range, Value, Workbook};

use crate::support::{at, range, seeded};

/// Blocks lie within this many cells of the corner E5, so that references stay on the sheet.
const SIZE: u32 = 22;
const MARGIN: i64 = 4;

fn cell(col: u32, row: u32) -> Address {
    Address::new(col, row).unwrap().offset(MARGIN, MARGIN).unwrap()
}

fn area() -> impl Strategy<Value = Range> {
    let corner = || (0..SIZE, 0..SIZE).prop_map(|(col, row)| cell(col, row));
    let thin =
        (0..SIZE, 0..SIZE, 0..SIZE, any::<bool>()).prop_map(|(line, a, b, is_row)| match is_row {
            true => Range::new(cell(a, line), cell(b, line)),
            false => Range::new(cell(line, a), cell(line, b)),
        });
    prop_oneof![2 => (corner(), corner()).prop_map(|(a, b)| Range::new(a, b)), 2 => thin, 1 => corner().prop_map(Range::from)]
}

/// A reference as typed in E5: near it in any direction, or far, or fixed on either axis.
fn reference() -> impl Strategy<Value = String> {
    let axis = || {
        let near = (-MARGIN..=MARGIN).prop_map(|by| ("", (by + MARGIN) as u32));
        let far = (0..2 * SIZE).prop_map(|index| ("", index));
        prop_oneof![3 => Just(("", MARGIN as u32)), 4 => near, 1 => far, 2 => (0..SIZE).prop_map(|index| ("$", index))]
    };
    (axis(), axis()).prop_map(|((fix_col, col), (fix_row, row))| {
        let letters = Address::new(col, 0).unwrap().to_string().replace('1', "");
        format!("{fix_col}{letters}{fix_row}{}", row + 1)
    })
}

fn formula() -> impl Strategy<Value = String> {
    let table = || (reference(), reference()).prop_map(|(a, b)| format!("{a}..{b}"));
    let literal =
        select(vec!["0", "1", "2", "0.1", "1E308", "\"a\"", "@NA", "@ERR", "@PI", "@RAND"]);
    let total = || select(vec!["SUM", "SUM", "MIN", "MAX", "AVG", "COUNT"]);
    let leaf = prop_oneof![
        8 => reference(),
        2 => literal.prop_map(String::from),
        2 => (total(), table()).prop_map(|(total, table)| format!("@{total}({table})")),
    ];
    let term = leaf.prop_recursive(3, 10, 3, move |x| {
        let operators = "+ + + - * / ^ = <> < <= > >= #AND# #OR# &".split(' ').collect::<Vec<_>>();
        let unary = select(vec!["-", "#NOT#", "@ABS", "@INT", "@SQRT", "@ISERR", "@ISNA"]);
        let binary = select(vec!["MOD", "ROUND", "ATAN2", "MIN", "SUM"]);
        let ternary = select(vec!["IF", "IF", "CHOOSE", "PMT"]);
        let pair = || (x.clone(), x.clone());
        prop_oneof![
            8 => (pair(), select(operators)).prop_map(|((a, b), op)| format!("({a}{op}{b})")),
            2 => (x.clone(), unary).prop_map(|(a, op)| format!("({op}({a}))")),
            1 => (pair(), binary).prop_map(|((a, b), f)| format!("@{f}({a},{b})")),
            2 => (pair(), x.clone(), ternary).prop_map(|((a, b), c, f)| format!("@{f}({a},{b},{c})")),
            1 => (x.clone(), table(), total()).prop_map(|(a, t, f)| format!("@{f}({a},{t})")),
            1 => (pair(), table()).prop_map(|((a, b), t)| format!("@INDEX({t},{a},{b})")),
            2 => (x.clone(), table(), 0..3, select(vec!["VLOOKUP", "HLOOKUP", "VNEAR", "HNEAR"]))
                .prop_map(|(key, t, offset, v)| format!("@{v}({key},{t},{offset})")),
        ]
    });
    // The shapes that have paths of their own: long sums, and a cell that builds on its neighbour.
    let sum = prop::collection::vec(reference(), 4..9).prop_map(|cells| cells.join("+"));
    let operator = || select(vec!["+", "-", "*", "/", "^", "<"]);
    let input = || prop_oneof![Just("A5".to_string()), Just("0.5".to_string()), reference()];
    let running = (select(vec!["E4", "E6"]), operator(), input(), operator(), input())
        .prop_map(|(neighbour, a, x, b, y)| format!("{y}{b}({neighbour}{a}{x})"));
    prop_oneof![6 => term, 1 => sum, 2 => running].prop_map(|term| format!("+{term}"))
}

fn constant() -> impl Strategy<Value = Value> {
    prop_oneof![
        24 => (-2..6).prop_map(|n| f64::from(n).into()),
        12 => (-9.0..9.0).prop_map(Value::Number),
        6 => Just(Value::Blank),
        1 => select(vec![Value::Err, Value::Na, "a".into(), "B".into(), 1e308.into()]),
    ]
}

#[derive(Clone, Debug)]
struct Sheet {
    constants: Vec<Value>,
    blocks: Vec<(Range, String)>,
}

fn sheet() -> impl Strategy<Value = Sheet> {
    let constants = prop::collection::vec(constant(), 7..60);
    (constants, prop::collection::vec((area(), formula()), 1..7))
        .prop_map(|(constants, blocks)| Sheet { constants, blocks })
}

/// Copies a formula that was typed in E5 over `target`, by way of another sheet.
fn fill(workbook: &mut Workbook, target: Range, formula: &str) {
    let origin = cell(0, 0).on_sheet(1);
    workbook.enter(origin, formula).unwrap();
    workbook.copy(origin.into(), target).unwrap();
    workbook.erase(origin.into());
}

impl Sheet {
    fn build(&self, order: Order) -> Workbook {
        let mut workbook = Workbook::new();
        workbook.set_manual(true);
        workbook.set_order(order);
        workbook.set_seed(7);
        for (at, value) in everything().cells().zip(self.constants.iter().cycle()) {
            workbook.set_value(at, value.clone()).unwrap();
        }
        self.blocks.iter().for_each(|(target, formula)| fill(&mut workbook, *target, formula));
        workbook
    }
}

fn everything() -> Range {
    Range::new(at("A1"), cell(SIZE, SIZE))
}

#[track_caller]
fn assert_same(a: &Workbook, b: &Workbook, cells: Range) {
    for at in cells.cells() {
        let exact = |value: Value| (value.as_number().map(f64::to_bits), value);
        assert_eq!(exact(a.value(at)), exact(b.value(at)), "{at}: {}", a.entry(at));
    }
}

fn plain_twin(workbook: &Workbook) -> Workbook {
    let mut twin = workbook.clone();
    twin.set_fast_paths(false);
    twin
}

fn order() -> impl Strategy<Value = Order> {
    select(vec![Order::Natural, Order::Rowwise, Order::Columnwise])
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn fast_paths_equal_the_plain_evaluator(sheet in sheet(), order in order()) {
        let mut fast = sheet.build(order);
        let mut plain = plain_twin(&fast);
        for _ in 0..2 {
            fast.recalculate();
            plain.recalculate();
            assert_same(&fast, &plain, everything());
        }
        assert_eq!(fast.circular_cells(), plain.circular_cells());
    }

    #[test]
    fn an_incremental_recalculation_equals_a_full_one(
        sheet in sheet(),
        numbers in prop::collection::vec((area(), constant()), 1..4),
        (target, formula) in (area(), formula()),
    ) {
        let mut minimal = sheet.build(Order::Natural);
        minimal.recalculate();
        minimal.set_manual(false);
        // Without its fast paths, a workbook recalculates everything after each edit.
        let mut full = plain_twin(&minimal);
        for (area, value) in numbers {
            minimal.set_value(area.start(), value.clone()).unwrap();
            full.set_value(area.start(), value).unwrap();
            assert_same(&minimal, &full, everything());
        }
        fill(&mut minimal, target, &formula);
        fill(&mut full, target, &formula);
        assert_same(&minimal, &full, everything());
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn edits_reach_formulas_that_all_differ(
        sheet in sheet(),
        lone in prop::collection::vec((0..36_u32, 0..36_u32, 0..36_u32), 10..40),
        edits in prop::collection::vec((0..36_u32, 0..2_u32, 0..3_u32), 1..5),
    ) {
        let place = |index: u32| cell(index % 6, index / 6);
        let mut minimal = sheet.build(Order::Natural);
        for (home, a, b) in lone {
            let formula = format!("+{}/2+{}+{home}", place(a.min(home / 2)), place(b));
            minimal.enter(place(home), &formula).unwrap();
        }
        minimal.recalculate();
        minimal.set_manual(false);
        let mut full = plain_twin(&minimal);
        for (corner, cols, rows) in edits {
            let end = place(corner).offset(cols.into(), rows.into()).unwrap();
            for workbook in [&mut minimal, &mut full] {
                workbook.copy(range("A1"), Range::new(place(corner), end)).unwrap();
            }
            assert_same(&minimal, &full, everything());
        }
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn results_do_not_depend_on_the_number_of_threads(
        constants in prop::collection::vec(constant(), 50..99),
        (a, b) in (reference(), reference()),
        order in order(),
    ) {
        let (inputs, block) = (range("A1..AZ700"), range("B:E5..AF690"));
        let mut workbook = Workbook::new();
        workbook.set_manual(true);
        workbook.set_order(order);
        for (at, value) in inputs.cells().zip(constants.iter().cycle()) {
            workbook.set_value(at, value.clone()).unwrap();
        }
        let formula = format!("@ROUND(A:{a}^2,1)+@VLOOKUP(A:{b},A:$A$1..$B$40,1)");
        workbook.enter(block.start(), &formula).unwrap();
        workbook.copy(block.start().into(), block).unwrap();
        workbook.set_value(at("A1"), -3.0).unwrap();
        let mut plain = plain_twin(&workbook);
        plain.recalculate();
        for threads in [1, 4] {
            let mut fast = workbook.clone();
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| fast.recalculate());
            assert_same(&fast, &plain, block);
        }
    }
}
