//! The steps, options and failures of `zsheet run`.

use super::Lab;

#[test]
fn steps_run_in_order_and_may_repeat() {
    let lab = Lab::new();
    lab.write_macro(&["{let A1,A1*2}"]);
    let steps = "--set A1=3 -m M --print A1 --set B1=+A1=6 --print B1 -m \\m --keys -1 --keys 0~";
    let shown = lab.ok(&format!("run m.sheet {steps} -m H1 --print A1..B1 -o out.csv --range A1"));
    assert_eq!(shown, "       6\n       1\n     -20        0\n");
    assert_eq!(lab.read("out.csv").trim_end(), "-20");
}

#[test]
fn generations_belong_to_the_macro_before_them() {
    let lab = Lab::new();
    lab.write_macro(&["{let A1,A1+1}{calc}{branch \\M}"]);
    let shown = lab.ok("run m.sheet --max-steps 5 -m M -g 0 --print A1 -m M --print A1 -g 40");
    assert_eq!(shown, "       1\n      42\n");
    lab.zsheet("run m.sheet -g 3 -m M").fails(2, &["--generations", "--macro"]);
    lab.zsheet("run m.sheet -m M -g 3 -g 4").fails(2, &["--generations"]);
    lab.zsheet("run m.sheet -m M --max-steps 50").fails(1, &["m.sheet", "H1", "50 steps"]);
}

#[test]
fn answers_are_taken_in_turn_and_a_missing_one_is_status_3() {
    let lab = Lab::new();
    lab.write_macro(&["{getlabel \"Name? \",A1}{getnumber \"Age? \",B1}"]);
    let shown = lab.ok("run m.sheet --answer Ada --answer -36 -m M --print A1..B1");
    assert_eq!(shown, "Ada           -36\n");
    lab.zsheet("run m.sheet --answer Ada -m M --answer 36").fails(3, &["H1", "Age?"]);
    lab.zsheet("run m.sheet --answer Ada").fails(0, &["nothing asked"]);
}

#[test]
fn a_trace_lists_each_step() {
    let lab = Lab::new();
    lab.write_macro(&["7~", "{down}"]);
    assert_eq!(
        lab.zsheet("run m.sheet -m M --trace").stderr,
        "H1      7\nH1      ~\nH2      {down}\n"
    );
}

#[test]
fn the_printer_is_standard_output() {
    let lab = Lab::new();
    lab.write_macro(&["Report~/pprA1..B1~oouqgq"]);
    assert_eq!(lab.ok("run m.sheet -m M").trim(), "Report");
}

#[test]
fn waiting_in_a_pipe_moves_the_clock() {
    let lab = Lab::new();
    lab.write_macro(&["{wait @NOW+0.5}{let A1,@HOUR(@NOW)}"]);
    assert_eq!(lab.ok("run m.sheet --now 1985-06-30T03:30 -m M --print A1").trim(), "15");
}

#[test]
fn a_macro_writes_only_to_the_out_dir() {
    let lab = Lab::new();
    lab.write_macro(&["5~/fs{esc}{esc}saved~"]);
    lab.zsheet("run m.sheet -m M").fails(1, &["H1"]);
    lab.ok("run m.sheet -m M --out-dir new/folder");
    assert_eq!(lab.path("new/folder").read_dir().unwrap().count(), 1);
}

#[test]
fn the_input_is_never_changed() {
    let lab = Lab::new();
    lab.write_macro(&["5~/fs~r"]);
    let before = lab.read("m.sheet");
    for steps in ["--set A1=1 -o ./m.sheet", "--log m.sheet", "-m M --out-dir ."] {
        lab.zsheet(&format!("run m.sheet {steps}")).fails(1, &["m.sheet"]);
        assert_eq!(lab.read("m.sheet"), before, "{steps}");
    }
}

#[test]
fn a_failure_is_explained_and_leaves_outputs_untouched() {
    let lab = Lab::new();
    lab.write_macro(&["1~{nosuch}"]);
    lab.ok("sheets zlife -o whole.wks");
    lab.write("cut.wks", &std::fs::read(lab.path("whole.wks")).unwrap()[..1001]);
    lab.write("empty.wks", "");
    lab.write("foreign.wks", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR");
    lab.write("old.csv", "old");
    for (line, parts) in [
        ("missing.wks", &["missing.wks"][..]),
        ("empty.wks", &["empty.wks", "empty"]),
        ("cut.wks", &["cut.wks", "byte"]),
        ("foreign.wks", &["foreign.wks"]),
        ("m.sheet --set A1=1+*2", &["A1", "position 3"]),
        ("m.sheet --set A1..B2=1", &["more than one cell"]),
        ("m.sheet --keys /wgpe --set A1=1", &["A1", "protected"]),
        ("m.sheet --print NOWHERE", &["NOWHERE"]),
        ("m.sheet --log old.csv -m M", &["m.sheet", "H1", "position 3", "nosuch"]),
        ("m.sheet -m Q", &["\\Q", "\\M"]),
        ("m.sheet -o no/folder.csv", &["no/folder.csv"]),
        ("m.sheet -o what.doc", &["what.doc"]),
    ] {
        lab.zsheet(&format!("run {line} -o old.csv")).fails(1, parts);
        assert_eq!(lab.read("old.csv"), "old");
    }
    lab.zsheet("run m.sheet --set A1").fails(2, &["CELL=ENTRY"]);
}

#[test]
fn glyphs_stand_for_whole_numbers() {
    let lab = Lab::new();
    lab.write("s.csv", "0,1,2,3,0.5,-1,,label\n");
    assert_eq!(lab.ok("run s.csv --glyphs -█é --print A1..I1"), "-█é???---\n");
}
