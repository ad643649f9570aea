//! Builds a loan's repayment table in code, changes the rate, and saves it.
//!
//! `cargo run --example build_sheet -- loan.xlsx`

use zsheet::Workbook;

fn main() -> Result<(), zsheet::Error> {
    let mut loan = Workbook::new();
    for (name, cell) in [("LOAN", "B1"), ("RATE", "B2"), ("PAYMENT", "B3")] {
        loan.define_name(name, cell.parse()?)?;
    }
    let rows: [&[&str]; 7] = [
        &["Loan", "10000"],
        &["Rate", "0.08"],
        &["Payment", "@ROUND(@PMT($LOAN,$RATE,5),2)"],
        &[],
        &["\"Year", "\"Interest", "\"Owed"],
        &["0", "", "+$LOAN"],
        &["+A6+1", "@ROUND(C6*$RATE,2)", "@ROUND(C6+B7-$PAYMENT,2)"],
    ];
    for (row, entries) in (1..).zip(rows) {
        for (column, entry) in ('A'..).zip(entries) {
            loan.enter(format!("{column}{row}").parse()?, entry)?;
        }
    }
    // As with /Copy, references shift unless they have a $.
    loan.copy("A7..C7".parse()?, "A8..A11".parse()?)?;
    loan.set_value(loan.locate("RATE")?.start(), 0.05)?;

    for line in loan.screen("A1..C11".parse()?) {
        println!("{line}");
    }
    println!("Interest in all: {}", loan.evaluate("@ROUND(@SUM(B7..B11),2)")?);
    for warning in loan.save(std::env::args_os().nth(1).unwrap_or("loan.xlsx".into()))? {
        eprintln!("warning: {warning}");
    }
    Ok(())
}
