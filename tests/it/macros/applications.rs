//! Real applications of the corpus, each driven through a whole task.

use tempfile::TempDir;
use zsheet::{Session, Workbook};

use super::{entries, number};
use crate::support::{range, shared};

/// The application, and the folder that it may write to.
fn open(file: &str) -> Option<(Session, TempDir)> {
    let (path, out) = (shared("corpus")?.join(file), TempDir::new().unwrap());
    let mut session = Session::new(Workbook::open(&path).unwrap().0);
    session.allow_reading(path.parent().unwrap());
    session.allow_writing(out.path());
    session.set_file(path);
    Some((session, out))
}

/// Runs a macro with answers that are separated by `|`.
#[track_caller]
fn drive(session: &mut Session, name: &str, answers: &str) {
    answers.split_terminator('|').for_each(|answer| session.queue_answer(answer));
    session.run_macro(name).unwrap_or_else(|error| panic!("{error}"));
}

#[track_caller]
fn assert_near(session: &Session, cell: &str, expected: f64) {
    let found = number(session, cell);
    assert!((found - expected).abs() < 1e-9, "{cell} is {found}, not {expected}");
}

#[test]
fn polynomial_regression_fits_a_parabola() {
    let Some((mut session, _out)) = open("pcsig/DISK0584/POLREG.WKS") else { return };
    drive(&mut session, "A", "5|1|2|2|4|3|5|4|4|5|5|2nd|Quit");
    // By orthogonal polynomials: y = 4 + 0.6(x-3) - 2/7((x-3)^2 - 2).
    for (cell, coefficient) in [("G13", 0.2), ("G14", 81.0 / 35.0), ("G15", -2.0 / 7.0)] {
        assert_near(&session, cell, coefficient);
    }
    assert_near(&session, "D13", 4.0 + 4.0 / 7.0);
}

#[test]
fn the_bar_chart_tallies_and_prints() {
    let Some((mut session, _out)) = open("pcsig/DISK0571/BAR.WKS") else { return };
    let data = [12.0, 15.0, 16.0, 22.0, 29.0, 34.0, 48.0, 50.0];
    let typing: String = data.iter().map(|value| format!("Enter|{value}|")).collect();
    format!("Data|{typing}Quit|Tally|5|Quit|Print|Heights")
        .split('|')
        .for_each(|a| session.queue_answer(a));
    // Its main menu has no way out but Escape.
    drive(&mut session, "0", "{esc}");

    let mean = data.iter().sum::<f64>() / 8.0;
    assert_near(&session, "DVAR", data.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / 8.0);
    // Five bars 8 wide, from just below the least value.
    for bar in 0..5 {
        let low = 12.0 - 1.5555 + 8.0 * f64::from(bar);
        let count = data.iter().filter(|&&x| low < x && x <= low + 8.0).count();
        assert_near(&session, &format!("N{}", 11 + bar), count as f64);
    }
    let report = session.take_printed();
    assert!(
        report.starts_with("\n\nHeights\n") && report.contains("MEAN:            28.25"),
        "{report}"
    );
}

#[test]
fn the_golf_handicap_takes_the_ten_best_rounds() {
    let Some((mut session, _out)) = open("pcsig/DISK0302/GOLF.WKS") else { return };
    let mut scores: Vec<u32> = (0..20).map(|round| 75 + round * 7 % 23).collect();
    let typing: String = scores.iter().map(|score| format!("{score}{{down}}")).collect();
    session.type_keys(&format!("{{goto}}G6~71~{{goto}}C28~{typing}")).unwrap();
    drive(&mut session, "S", "");
    scores.sort_unstable();
    assert_near(&session, "G8", (f64::from(scores[..10].iter().sum::<u32>()) / 10.0 - 71.0) * 0.96);
}

#[test]
fn the_ledger_posts_a_journal_to_its_cash_account() {
    let Some((mut session, out)) = open("pcsig/DISK0857/1GJRL.WKS") else { return };
    drive(&mut session, "0", "7|13|88");
    drive(&mut session, "C", "NewPage|YES||");
    assert_near(&session, "PAGE", 2.0);
    let lines = [(1000, 500.25, 0.0), (4000, 0.0, 500.25), (6100, 120.0, 0.0), (1000, 0.0, 120.0)];
    let typing = lines.iter().zip(1..).map(|((account, debit, credit), line)| {
        let another = if line < lines.len() { 1 } else { 2 };
        format!("{line}|7|13|Line {line}|||GJ|{account}|{debit}|{credit}|||||||{another}|")
    });
    drive(&mut session, "A", &format!("Commands|JrnlEntry|{}", typing.collect::<String>()));
    assert_near(&session, "DEBBAL", 620.25);
    assert_near(&session, "CRBAL", 620.25);

    drive(&mut session, "C", "SubPost||2||");
    let cash = Session::new(Workbook::open(out.path().join("1000E.WKS")).unwrap().0);
    assert_eq!(entries(&cash, "D1..D3"), "'Line 1;'Line 4;");
    assert_eq!(entries(&cash, "L1..M2"), "500.25|0;0|120");
}

/// The irrigation scheduler's model: the peak need in l/s/ha, and this week's share of it.
fn water_need(farm: &Workbook, percolation: f64, shares: [f64; 3], week: usize) -> (f64, f64) {
    let row = |cells| range(cells).cells().map(|at| farm.value(at).as_number().unwrap_or(0.0));
    let (evaporation, crop): (Vec<f64>, Vec<f64>) =
        (row("B52..Z52").collect(), row("B55..Z55").collect());
    let rounded = |number: f64| (number * 100.0).round() / 100.0;
    let need = |week: usize| {
        let growing = shares.iter().zip(0..).map(|(share, delay)| (share, crop[week - 1 - delay]));
        let fields = growing.filter(|(_, factor)| *factor > 0.0);
        rounded(
            fields
                .map(|(share, factor)| {
                    (evaporation[week - 1] * factor + percolation) * share * 0.116 / 70.0
                })
                .sum(),
        )
    };
    let peak = (5..=25).map(need).fold(0.0, f64::max);
    (peak, rounded(need(week) / peak))
}

#[test]
fn the_irrigation_scheduler_carries_a_week_through_its_files() {
    let Some((mut session, out)) = open("paddy/FARM.WK1") else { return };
    let [upland, lowland] =
        [6.0, 3.0].map(|loss| water_need(session.workbook(), loss, [30.0, 50.0, 20.0], 10));
    drive(&mut session, "0", "Maha|1|stagger|30|50|20|Auto|10|Auto|Go|LbTr1|Print|Quit");

    for (cell, expected) in
        [("AC61", upland.0), ("AD61", lowland.0), ("AC58", upland.1), ("AD58", lowland.1)]
    {
        assert_near(&session, cell, expected);
    }
    // Canal f4 waters 25 acres of upland and 12.5 of lowland.
    let (upland_flow, lowland_flow) = (25.0 * upland.0, 12.5 * lowland.0);
    let share = (upland_flow * upland.1 + lowland_flow * lowland.1) / (upland_flow + lowland_flow);
    assert_near(&session, "D9", (upland_flow + lowland_flow) / 10.0);
    assert_near(&session, "E9", (105.0 * share).round() / 100.0);
    let totals = Session::new(Workbook::open(out.path().join("CLT1.WK1")).unwrap().0);
    assert_near(&totals, "A1", number(&session, "V60"));
    assert!(session.take_printed().contains("L,tr1s1,d1,f1"));
}
