//! Dates and times of day.

use super::Body::{General, Ternary, Unary};
use super::Param::{Number, Text};
use super::{Call, Function, Outcome, whole};
use crate::value::Fault;
use crate::value::date::{self, Date};

pub const FUNCTIONS: &[Function] = &[
    Function::new("DATE", 54, &[Number("year"), Number("month"), Number("day")], Ternary(serial))
        .excel("DATE(year+1900,month,day)").excel_guard("OR(year<0,year>=200,month<1,month>=13,DAY(DATE(year+1900,month,day))<>TRUNC(day))").help("The serial number of a day. Years run from 0 (1900) to 199 (2099).")
        .example("@DATE(100,1,1)", "36526"),
    Function::new("DAY", 60, &[Number("date")], Unary(|x| date_part(x, |date| date.day)))
        .excel_guard("OR(date<1,date>=73051)").help("The day of the month.")
        .example("@DAY(60)", "29"),
    Function::new("MONTH", 61, &[Number("date")], Unary(|x| date_part(x, |date| date.month)))
        .excel_guard("OR(date<1,date>=73051)").help("The month, from 1 to 12.")
        .example("@MONTH(61)", "3"),
    Function::new("YEAR", 62, &[Number("date")], Unary(|x| date_part(x, |date| date.year)))
        .excel("YEAR(date)-1900").excel_guard("OR(date<1,date>=73051)").help("The year, counted from 1900.")
        .example("@YEAR(36526)", "100"),
    Function::new("TIME", 64, &[Number("hour"), Number("minute"), Number("second")], Ternary(time))
        .excel_guard("OR(MIN(hour,minute,second)<0,hour>=24,minute>=60,second>=60)").help("A time as a fraction of a day.")
        .example("@TIME(18,0,0)", "0.75"),
    Function::new("HOUR", 65, &[Number("time")], Unary(|x| time_part(x, 0)))
        .help("The hour, from 0 to 23.")
        .example("@HOUR(36526.75)", "18"),
    Function::new("MINUTE", 66, &[Number("time")], Unary(|x| time_part(x, 1)))
        .help("The minute, from 0 to 59.")
        .example("@MINUTE(1/32)", "45"),
    Function::new("SECOND", 67, &[Number("time")], Unary(|x| time_part(x, 2)))
        .help("The second, from 0 to 59.")
        .example("@SECOND(1/128)", "15"),
    Function::new("NOW", 55, &[], General(|call| Ok(call.cells.now().into())))
        .volatile()
        .help("The date and time. Release 1A calls it @TODAY, and gives the date alone.")
        .example("@NOW>@DATE(85,1,1)", "1"),
    Function::new("DATEVALUE", 77, &[Text("text")], General(date_value))
        .excel("EDATE(DATEVALUE(text),-1200*AND(DATEVALUE(text)>36525,ISERR(FIND(YEAR(DATEVALUE(text)),text))))").help("The serial number of a date written in one of the formats D1 to D5.")
        .example("@DATEVALUE(\"12/31/99\")", "36525"),
    Function::new("TIMEVALUE", 78, &[Text("text")], General(time_value))
        .help("The fraction of a day for a time written in one of the formats D6 to D9.")
        .example("@TIMEVALUE(\"6:00 PM\")", "0.75"),
];

fn serial(year: f64, month: f64, day: f64) -> f64 {
    let serial = || Date { year: whole(year)?, month: whole(month)?, day: whole(day)? }.serial();
    serial().unwrap_or(f64::NAN)
}

fn time(hour: f64, minute: f64, second: f64) -> f64 {
    let time = || date::time_of_day([whole(hour)?, whole(minute)?, whole(second)?]);
    time().unwrap_or(f64::NAN)
}

fn date_part(serial: f64, part: fn(Date) -> u32) -> f64 {
    Date::from_serial(serial).map_or(f64::NAN, |date| part(date).into())
}

fn time_part(serial: f64, part: usize) -> f64 {
    date::clock(serial).map_or(f64::NAN, |parts| parts[part].into())
}

fn date_value(call: &Call) -> Outcome {
    let this_year = Date::from_serial(call.cells.now()).map_or(0, |today| today.year);
    let serial = Date::parse(&call.text(0)?, this_year).and_then(Date::serial);
    Ok(serial.ok_or(Fault::Err)?.into())
}

fn time_value(call: &Call) -> Outcome {
    Ok(date::parse_time(&call.text(0)?).ok_or(Fault::Err)?.into())
}
