//! The pattern readers, on files as people save them and on Golly's collection.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Edges, Pattern, Rule, Size, Structure, read, to_cells, to_rle};
use crate::error::ErrorKind;

const GLIDER: &str = ".O.\n..O\nOOO\n";

#[test]
fn every_spelling_gives_the_same_glider() {
    for text in [
        "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
        "bo$2bo$3o!",
        "x=3,y=3,rule=23/3\r\nbo$2bo$3o!\r\n",
        "x = 3, y = 3\nbo$2bo$\n3o\n",
        "x = 3, y = 3\nbo$2bo$3o! found in 1970\nby Richard Guy",
        "x = 3, y = 3\nbo$2bo$3o\n!\n3o$3o",
        "x = 3, y = 3, rule = B3/S23:T36,20\nbo$2bo$3o!",
        "#CXRLE Pos=-1,-1 Gen=7\nx = 3, y = 3, rule = Life\n.A$2.A$3A!",
        "#N Glider\n#R -1 -1\n#P 4 5\n\n  X = 9, Y = 9, Rule = b3s23\n2$3b o $4bo$2b3\no!",
        "X = 3, Y = 3, RULE = S23/B3\nBO$2BO$3O!",
        "!Name: Glider\n!\n.O\n..O\nOOO",
        "\n.....\n..O..\n...O.\n.OOO.\n\n",
        " *\n  *\n***\n",
        "#Life 1.05\n#D A glider\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
        "#Life 1.05\n#R 23/3\n#P\n.*\n..*\n***\n",
        "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
        "1000001\t-7\n\n1000002\t-6\n1000000\t-5\n1000001\t-5\n1000002\t-5\n1000002\t-5\n",
    ] {
        let structure = Structure::parse(text).unwrap();
        assert_eq!(to_cells(&structure.pattern), GLIDER, "{text:?}");
        assert!(structure.rule().unwrap().is_none_or(|rule| rule == Rule::conway()), "{text:?}");
    }
}

#[test]
fn an_empty_line_of_plaintext_is_a_dead_row() {
    assert_eq!(to_cells(&Structure::parse("O\n\nO\n").unwrap().pattern), "O\n.\nO\n");
}

#[test]
fn a_file_gives_its_rule_and_grid() {
    let structure = Structure::parse("x = 1, y = 1, rule = 23/36:P9,7\no!").unwrap();
    assert_eq!(structure.rule().unwrap().unwrap().to_string(), "B36/S23");
    assert_eq!(structure.grid().unwrap(), Some((Edges::Dead, Size { width: 9, height: 7 })));
    let bottle = Structure::parse("x = 1, y = 1, rule = B3/S23:K40*,20\no!").unwrap();
    assert_eq!(bottle.grid().unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn bad_patterns_are_refused_with_the_place_and_the_cause() {
    for (text, cause) in [
        ("", "empty"),
        ("#C nothing\n", "only comments"),
        ("x = 1, y = 1\n9999999999o!", "line 2, position 10: a run of over"),
        ("999999999o!", "999999999x1 is too large"),
        ("o999999999$o!", "1x1000000000 is too large"),
        ("#Life 1.06\n-2000000000 0\n2000000000 0\n", "4000000001x1 is too large"),
        ("#Life 1.06\n0 0\n1\n", "line 3, position 1: expected a column and a row"),
        ("x = 2, y = 1\nAC!", "more than two states"),
        ("x = 2, y = 1\nbo$12", "cut short"),
        (".O.\n.Q.\n", "line 2, position 2: 'Q'"),
        ("[M2] (golly 3.3)\n", "macrocell"),
    ] {
        let error = Structure::parse(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text:?} gave {error}");
    }
}

#[test]
fn a_file_is_read_by_its_byte_order_mark_and_up_to_the_limit() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    let utf16 = "\u{feff}bo$2bo$3o!".encode_utf16().flat_map(u16::to_le_bytes);
    file.write_all(&utf16.collect::<Vec<_>>()).unwrap();
    assert_eq!(to_cells(&Structure::find(file.path()).unwrap().pattern), GLIDER);
    file.as_file().set_len(read::MAX_FILE + 1).unwrap();
    assert_eq!(Structure::find(file.path()).unwrap_err().kind(), ErrorKind::Limit);
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(1985), failure_persistence: None, ..Config::with_cases(2000)
    })]

    #[test]
    fn no_text_panics(text in "(#P |#R |x = |rule=|:T|[-0-9]{1,3}|[boAOB$!.*#, \n\ré]){0,30}") {
        if let Ok(structure) = Structure::parse(&text) {
            let _ = (structure.rule(), structure.grid());
            let again = Structure::parse(&to_rle(&structure.pattern, None, None)).unwrap();
            prop_assert_eq!(again.pattern, structure.pattern);
        }
    }
}

#[test]
fn a_soup_follows_splitmix64() {
    // The generator's published outputs for the seed 1234567 are, as shares of 2^64,
    // 0.350, 0.174, 0.532, 0.249 and 0.890.
    let soup = |density| to_cells(&Pattern::soup(Size { width: 5, height: 1 }, density, 1234567));
    assert_eq!([0.2, 0.3, 0.4, 0.6].map(soup), [".O...\n", ".O.O.\n", "OO.O.\n", "OOOO.\n"]);
}

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] }).collect()
}

#[test]
fn gollys_patterns_have_gollys_populations() {
    let mut files = files_below(Path::new("/usr/share/golly/Patterns/Life"));
    files.retain(|file| file.extension().is_some_and(|e| e == "rle" || e == "lif"));
    if files.is_empty() {
        assert!(std::env::var_os("ZSHEET_REQUIRE_TOOLS").is_none(), "golly is not installed");
        return writeln!(std::io::stderr(), "skipped Golly's patterns: golly is missing").unwrap();
    }
    let mut refused = 0;
    for file in &files {
        match Structure::find(file).and_then(|found| found.rule().map(|_| found.pattern)) {
            Ok(pattern) => {
                let output = Command::new("bgolly").args(["-m", "0"]).arg(file).output().unwrap();
                let report = String::from_utf8(output.stdout).unwrap().replace(',', "");
                let expected = format!("\n0: {}\n", pattern.population());
                assert!(report.contains(&expected), "{file:?}: {expected} is not in {report}");
            }
            Err(error) => {
                let reasons = ["too large", "two states", "unknown rule \"LifeHistory"];
                assert!(reasons.iter().any(|reason| error.message().contains(reason)), "{error}");
                refused += 1;
            }
        }
    }
    assert!(refused * 10 < files.len(), "{refused} of {} were refused", files.len());
}
