//! Serial dates: day 1 is 1 January 1900, and a fraction is the time of day.

use chrono::{Datelike, Local, NaiveDate, NaiveDateTime, NaiveTime, Timelike};

pub const SECONDS_A_DAY: f64 = 86_400.0;
/// 1-2-3 takes 1900 for a leap year, and every spreadsheet since has followed it.
const FALSE_LEAP_DAY: i32 = 60;
/// 31 December 2099.
const LAST_DAY: i32 = 73_050;
/// chrono's number for 31 December 1899.
const DAY_ZERO: i32 = 693_595;
const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/// A day from 1900 to 2099.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    /// Counted from 1900.
    pub year: u32,
    pub month: u32,
    pub day: u32,
}

impl Date {
    const FALSE_LEAP: Self = Self { year: 0, month: 2, day: 29 };

    pub fn from_serial(serial: f64) -> Option<Self> {
        let day = Some(serial as i32).filter(|day| (1..=LAST_DAY).contains(day))?;
        if day == FALSE_LEAP_DAY {
            return Some(Self::FALSE_LEAP);
        }
        let real_day = DAY_ZERO + day - i32::from(day > FALSE_LEAP_DAY);
        let date = NaiveDate::from_num_days_from_ce_opt(real_day)?;
        Some(Self { year: (date.year() - 1900) as u32, month: date.month(), day: date.day() })
    }

    /// `None` for a day that never was, or that lies past 2099.
    pub fn serial(self) -> Option<f64> {
        if self == Self::FALSE_LEAP {
            return Some(FALSE_LEAP_DAY.into());
        }
        let year = Some(self.year).filter(|&year| year < 200)? as i32 + 1900;
        Some(day_number(NaiveDate::from_ymd_opt(year, self.month, self.day)?))
    }

    /// The date in format D1 to D5.
    pub(super) fn show(self, style: u8) -> String {
        let Self { year, month, day } = self;
        let name = MONTHS[month as usize - 1];
        let long_year = if year < 100 { year } else { year + 1900 };
        match style {
            1 => format!("{day:02}-{name}-{long_year:02}"),
            2 => format!("{day:02}-{name}"),
            3 => format!("{name}-{long_year:02}"),
            4 => format!("{month:02}/{day:02}/{long_year:02}"),
            _ => format!("{month:02}/{day:02}"),
        }
    }

    /// Reads any of the five date formats. Those without a year take `this_year`.
    pub fn parse(text: &str, this_year: u32) -> Option<Self> {
        let number = |part: &str| part.parse::<u32>().ok();
        let year = |part: &str| number(part).map(|year| year.checked_sub(1900).unwrap_or(year));
        let month = |part: &str| {
            (1..).zip(MONTHS).find_map(|(n, name)| name.eq_ignore_ascii_case(part).then_some(n))
        };
        let slashed = text.contains('/');
        let parts: Vec<&str> = text.trim().split(if slashed { '/' } else { '-' }).collect();
        let (year, month, day) = match parts[..] {
            [m, d, y] if slashed => (year(y)?, number(m)?, number(d)?),
            [m, d] if slashed => (this_year, number(m)?, number(d)?),
            [d, m, y] => (year(y)?, month(m)?, number(d)?),
            [d, m] if month(m).is_some() => (this_year, month(m)?, number(d)?),
            [m, y] => (year(y)?, month(m)?, 1),
            _ => return None,
        };
        Some(Self { year, month, day })
    }
}

fn day_number(date: NaiveDate) -> f64 {
    let day = date.num_days_from_ce() - DAY_ZERO;
    (day + i32::from(day >= FALSE_LEAP_DAY)).into()
}

fn serial(moment: NaiveDateTime) -> f64 {
    day_number(moment.date()) + f64::from(moment.num_seconds_from_midnight()) / SECONDS_A_DAY
}

/// The local time.
pub fn now() -> f64 {
    serial(Local::now().naive_local())
}

/// Reads `1985-06-30`, with or without a time such as `T14:30` or ` 14:30:05`.
pub fn parse_iso(text: &str) -> Option<f64> {
    let (day, time) = text.trim().split_once(['T', 't', ' ']).unwrap_or((text.trim(), "00:00"));
    let time: NaiveTime = time.trim_end_matches('Z').parse().ok()?;
    Some(serial(day.parse::<NaiveDate>().ok()?.and_time(time)))
}

/// The hour, minute and second of a serial's fraction, to the nearest second.
pub fn clock(serial: f64) -> Option<[u32; 3]> {
    let seconds = (serial.fract() * SECONDS_A_DAY).round() as u32;
    (serial >= 0.0).then_some([seconds / 3600 % 24, seconds / 60 % 60, seconds % 60])
}

/// The fraction of a day, or `None` for a time that no clock shows.
pub fn time_of_day([hour, minute, second]: [u32; 3]) -> Option<f64> {
    (hour < 24 && minute < 60 && second < 60)
        .then(|| f64::from(hour * 3600 + minute * 60 + second) / SECONDS_A_DAY)
}

/// The time in format D6 to D9.
pub(super) fn show_time([hour, minute, second]: [u32; 3], style: u8) -> String {
    let (dial, half) = ((hour + 11) % 12 + 1, if hour < 12 { "AM" } else { "PM" });
    match style {
        6 => format!("{dial:02}:{minute:02}:{second:02} {half}"),
        7 => format!("{dial:02}:{minute:02} {half}"),
        8 => format!("{hour:02}:{minute:02}:{second:02}"),
        _ => format!("{hour:02}:{minute:02}"),
    }
}

/// Reads any of the four time formats.
pub fn parse_time(text: &str) -> Option<f64> {
    let text = text.trim().to_ascii_uppercase();
    let (digits, half) = text.split_at(text.find(['A', 'P']).unwrap_or(text.len()));
    let parts: Option<Vec<u32>> = digits.trim().split(':').map(|part| part.parse().ok()).collect();
    let (hour, minute, second) = match parts?[..] {
        [hour, minute] => (hour, minute, 0),
        [hour, minute, second] => (hour, minute, second),
        _ => return None,
    };
    let hour = match half {
        "" => hour,
        "AM" if hour <= 12 => hour % 12,
        "PM" if hour <= 12 => hour % 12 + 12,
        _ => return None,
    };
    time_of_day([hour, minute, second])
}
