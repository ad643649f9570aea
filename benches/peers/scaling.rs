//! How time and memory grow with a sheet's size.

use std::path::Path;

use zsheet::{Session, Workbook};

use crate::engines::Engine;
use crate::measure::{Outcome, figure, report_peak, table_head, table_row, timed};

const SIZES: [u32; 2] = [50_000, 500_000];
const STEPS: [(&str, &str); 9] = [
    ("copy", "/Copy"),
    ("recalc", "Recalculate"),
    ("move", "/Move"),
    ("insert", "Insert a row"),
    ("save-sheet", "Save .sheet"),
    ("load-sheet", "Load .sheet"),
    ("save-xlsx", "Save xlsx"),
    ("load-xlsx", "Load xlsx"),
    ("peak", "Peak memory"),
];

pub fn compare(folder: &Path) -> Outcome<()> {
    let [small, large] = SIZES.map(|rows| Engine::ZSHEET.run(folder, &[rows]));
    let (small, large) = (small?, large?);
    table_head("Growth", &["50,000 rows", "500,000 rows", "Ratio"]);
    for (key, title) in STEPS {
        let ratio =
            large.best(key).zip(small.best(key)).map(|(large, small)| figure(large / small));
        table_row(title, [small.show(key), large.show(key), ratio.unwrap_or_default()]);
    }
    Ok(())
}

pub fn run_ours(folder: &Path, rows: u32) -> Outcome<()> {
    for _ in 0..2 {
        let mut workbook = Workbook::new();
        workbook.set_manual(true);
        let mut session = Session::new(workbook);
        session.type_keys(
            "{goto}A2~7{right}+A2*1.5+B1/2{right}@IF(B2>3,@ROUND(B2,2),0){right}+D1+C2~",
        )?;
        let copy = format!("/cA2..D2~A3..A{rows}~");
        let shift = format!("/mB1..C{rows}~F5~");
        for (key, keys) in
            [("copy", &*copy), ("recalc", "{calc}"), ("move", &shift), ("insert", "/wirA9~")]
        {
            timed(key, || session.type_keys(keys))?;
        }
        for extension in ["sheet", "xlsx"] {
            let path = folder.join("scaling").with_extension(extension);
            timed(&format!("save-{extension}"), || session.workbook().save(&path))?;
            timed(&format!("load-{extension}"), || Workbook::open(&path))?;
        }
    }
    report_peak();
    Ok(())
}
