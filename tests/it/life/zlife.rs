//! The main job: ZLIFE.WKS, and the project's own sheet after it.

use zsheet::{Session, Value, Workbook};

use super::Lab;
use super::plain::Life;
use crate::support::{at, project, range, shared};

const WATCH: &str = "--glyphs .+ --watch A1..AJ20";

fn demo() -> Life {
    Life::new(36, 20, "H8 G9 I9 G10 I10 H11 Y9 X10 Z10 X11 Z11 Y12 Z12")
}

/// Our sheet, and the original if it is at hand.
fn both_sheets(check: impl Fn(&Lab, &str)) {
    let lab = Lab::new();
    check(&lab, "zlife.sheet");
    if let Some(original) = shared("zlife/ZLIFE.WKS") {
        lab.write("ZLIFE.WKS", std::fs::read(original).unwrap());
        check(&lab, "ZLIFE.WKS");
    }
}

/// Without the first frame, which on ZLIFE is a generation ahead after an edit.
fn later_frames(film: &str) -> &str {
    &film[37 * 20..]
}

fn after_first_z(path: std::path::PathBuf) -> Workbook {
    let mut session = Session::new(Workbook::open(path).unwrap().0);
    session.run_macro("Z").unwrap();
    session.type_keys("pointer~").unwrap();
    session.into_workbook()
}

#[test]
fn the_first_z_builds_three_pages() {
    both_sheets(|lab, sheet| {
        let workbook = after_first_z(lab.path(sheet));
        for cell in range("A1..AJ20").cells() {
            let [sum, rule] = [20, 40].map(|rows| cell.offset(0, rows).unwrap());
            assert_eq!(workbook.entry(cell), format!("+{rule}"));
            assert_eq!(workbook.entry(rule), format!("2={sum}#AND#{cell}#OR#3={sum}"));
            let mut read: Vec<_> = workbook.entry(sum).split('+').skip(1).map(at).collect();
            read.sort();
            let near = |a: u32, b: u32, side: u32| [0, 1, side - 1].contains(&a.abs_diff(b));
            let around = range("A1..AJ20").cells().filter(|&other| other != cell);
            let around = around.filter(|other| near(other.column(), cell.column(), 36));
            let around = around.filter(|other| near(other.row(), cell.row(), 20));
            assert_eq!(read, around.collect::<Vec<_>>(), "{sum}");
        }
        assert_eq!(workbook.value(at("A62")), Value::from("pointer"));
        assert_eq!(workbook.entry(at("A61")), "'{calc}/xg\\Z~");
        assert_eq!(workbook.locate("\\Z").unwrap(), range("A61"));
        assert_eq!(workbook.locate("\\D").unwrap(), range("B72"));
        lab.ok(&format!("run {sheet} -m Z -o built.sheet"));
        assert!(lab.ok("check built.sheet --json").contains("\"formulas\":2160"));
    });
}

#[test]
fn the_original_is_left_with_three_names_and_our_formulas() {
    let Some(original) = shared("zlife/ZLIFE.WKS") else { return };
    let [theirs, ours] = [original, project("sheets/zlife.sheet")].map(after_first_z);
    let names: Vec<_> = theirs.names().map(|(name, range)| format!("{name}={range}")).collect();
    assert_eq!(names, ["\\=A62", "\\D=B72", "\\Z=A61"]);
    assert!(range("A1..AJ60").cells().all(|cell| theirs.entry(cell) == ours.entry(cell)));
}

#[test]
fn generations_1_to_120_are_life() {
    both_sheets(|lab, sheet| {
        let film = lab.ok(&format!("run {sheet} -m Z -m D {WATCH} -m Z -g 120"));
        assert_eq!(later_frames(&film), later_frames(&demo().film(120)));
    });
}

#[test]
fn our_d_and_a_show_generation_0_and_need_no_first_z() {
    let lab = Lab::new();
    for macros in ["-m Z -m D", "-m Z -m A", "-m D", "-m a"] {
        let film = lab.ok(&format!("run zlife.sheet {macros} {WATCH} -m Z -g 3"));
        assert_eq!(film, demo().film(3), "{macros}");
    }
}

#[test]
fn the_main_job_prints_and_exports_generation_17() {
    both_sheets(|lab, sheet| {
        let job = format!("run {sheet} -m Z -m D -m Z -g 17 --print A1..AJ20 -o gen17.xlsx");
        let expected = demo().after(17).picture();
        let spaced = expected.replace('.', ". ").replace('+', "+ ").replace(" \n", "\n");
        assert_eq!(lab.ok(&job), spaced);
        assert_eq!(lab.ok("run gen17.xlsx --glyphs .+ --print A1..AJ20"), expected);
    });
}

#[test]
fn the_glider_experiment_ends_in_period_2() {
    let expected = demo().after(17).with("AA17").film(120);
    let check = |lab: &Lab, sheet: &str, edit: &str| {
        let start = format!("run {sheet} -m Z -m D -m Z -g 17 {edit}");
        let film = lab.ok(&format!("{start} {WATCH} -m Z -g 120"));
        assert_eq!(later_frames(&film), later_frames(&expected), "{edit}");
        let report = lab.ok(&format!("{start} -m Z --until-repeat"));
        assert_eq!(report, "A1..AJ20 repeats from generation 101 with period 2\n");
    };
    check(&Lab::new(), "zlife.sheet", "-m G");
    both_sheets(|lab, sheet| {
        check(lab, sheet, "--set AA17=1 --calc 1 --keys /cA1~AA17~");
        check(lab, sheet, "--toggle AA17");
    });
}

#[test]
fn a_changed_rule_label_and_demo_are_obeyed() {
    let mut life =
        Life { birth: vec![3, 6], survival: vec![2, 3, 6], ..demo().with("B10 C10 D10") };
    life.live.remove(&(7, 7));
    both_sheets(|lab, sheet| {
        let changes = "--set A41='2=A21#AND#A1#OR#3=A21#OR#6=A21 \
                       --set C69=1 --set D69=1 --set E69=1 --set I67=0";
        let film = lab.ok(&format!("run {sheet} {changes} -m Z -m D {WATCH} -m Z -g 60"));
        assert_eq!(later_frames(&film), later_frames(&life.film(60)));
    });
}

#[test]
fn a_structure_placed_in_mid_run_evolves_with_the_rest() {
    both_sheets(|lab, sheet| {
        let steps = "-m Z -m D -m Z -g 5 --set B3=0 --place glider --at B2 --rotate 90";
        let film = lab.ok(&format!("run {sheet} {steps} {WATCH} -m Z -g 30"));
        assert_eq!(film, demo().after(5).with("B2 B3 D3 B4 C4").film(30));
        let film = lab.ok(&format!("run {sheet} {steps} --clear {WATCH} -m Z -g 2"));
        assert_eq!(film, Life::new(36, 20, "").film(2));
        lab.zsheet(&format!("run {sheet} --place glider")).fails(1, &["no Life board", "first Z"]);
    });
}

#[test]
fn a_saved_sheet_goes_on_where_it_stopped() {
    both_sheets(|lab, sheet| {
        lab.ok(&format!("run {sheet} -m Z -m D -m Z -g 6 -o six.sheet"));
        assert_eq!(lab.ok(&format!("run six.sheet {WATCH} -m Z -g 5")), demo().after(6).film(5));
    });
}

#[test]
fn the_original_has_no_macro_a_until_one_is_named() {
    let (lab, Some(original)) = (Lab::new(), shared("zlife/ZLIFE.WKS")) else { return };
    lab.write("ZLIFE.WKS", std::fs::read(original).unwrap());
    lab.zsheet("run ZLIFE.WKS -m Z -m A").fails(1, &["\\A", "\\D, \\Z"]);
    let steps = "-m Z --keys /rnc\\A~B72~ -m A -m Z -g 17 --glyphs .+ --print A1..AJ20";
    assert_eq!(lab.ok(&format!("run ZLIFE.WKS {steps}")), demo().after(17).picture());
}
