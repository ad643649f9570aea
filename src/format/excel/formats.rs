//! Display formats to and from Excel's number formats.

use crate::value::Format;

const DATES: [&str; 9] = [
    "dd-mmm-yy",
    "dd-mmm",
    "mmm-yy",
    "mm/dd/yy",
    "mm/dd",
    "hh:mm:ss AM/PM",
    "hh:mm AM/PM",
    "hh:mm:ss",
    "hh:mm",
];

pub fn code(format: Format) -> String {
    let digits =
        |places: u8| format!("0.{}", "0".repeat(places.into())).trim_end_matches('.').to_owned();
    let money =
        |symbol: &str, places| format!("{symbol}#,##{0}_);\\({symbol}#,##{0}\\)", digits(places));
    match format {
        Format::General | Format::Text => "General".into(),
        Format::Fixed(places) => digits(places),
        Format::Scientific(places) => digits(places) + "E+00",
        Format::Percent(places) => digits(places) + "%",
        Format::Currency(places) => money("\"$\"", places),
        Format::Comma(places) => money("", places),
        Format::PlusMinus => r#""+";"-";".""#.into(),
        Format::Hidden => ";;;".into(),
        Format::Date(style) => DATES[usize::from(style) - 1].into(),
    }
}

/// The format that shows numbers most as `code` does.
pub fn nearest(code: &str) -> Format {
    let bare = code.replace(['"', '\\'], "");
    if bare == "+;-;." {
        return Format::PlusMinus;
    }
    if bare.starts_with(";;") {
        return Format::Hidden;
    }
    let symbols = symbols(code);
    let has = |symbol: &str| symbols.contains(symbol);
    let decimals = symbols.split_once('.').map_or("", |(_, decimals)| decimals);
    let places = decimals.chars().take_while(|c| "0#?".contains(*c)).count();
    let places = places.min(Format::MAX_PLACES.into()) as u8;
    match (has("d"), has("y")) {
        _ if has("general") => Format::General,
        (true, true) => Format::Date(if has("mmm") { 1 } else { 4 }),
        (true, false) => Format::Date(if has("mmm") { 2 } else { 5 }),
        (false, true) => Format::Date(3),
        _ if has("h") || has("s") => {
            Format::Date(if has("a") { 6 } else { 8 } + u8::from(!has("s")))
        }
        _ if !symbols.contains(['0', '#']) || has("/") => Format::General,
        _ if has("%") => Format::Percent(places),
        _ if has("e") => Format::Scientific(places),
        _ if bare.replace("[$", "").contains('$') => Format::Currency(places),
        _ if has(",") => Format::Comma(places),
        _ => Format::Fixed(places),
    }
}

/// The first section of `code` in small letters, without its literal text, colours and padding.
fn symbols(code: &str) -> String {
    let (mut symbols, mut rest) = (String::new(), code.chars());
    while let Some(symbol) = rest.next().filter(|&symbol| symbol != ';') {
        match symbol {
            '"' => _ = rest.find(|&c| c == '"'),
            '[' => _ = rest.find(|&c| c == ']'),
            '\\' | '_' | '*' => _ = rest.next(),
            _ => symbols.push(symbol.to_ascii_lowercase()),
        }
    }
    symbols
}
