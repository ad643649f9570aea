//! The names of ranges and of sheets, to and from Excel's.

use rustc_hash::{FxHashMap, FxHashSet};

use super::loader::Loader;
use super::notes;
use crate::address::Address;
use crate::error::Warning;
use crate::formula::Names;
use crate::sheet::Layout;

/// How deeply one name may be defined in terms of later ones.
const ROUNDS: usize = 4;

pub struct Definition {
    /// The sheet that it belongs to, if any.
    pub sheet: Option<u16>,
    pub name: String,
    pub text: String,
}

/// Makes the names known to formulas, and those of ranges to the book. `originals` has the names
/// that were changed for Excel.
pub fn import(
    loader: &mut Loader,
    mut waiting: Vec<Definition>,
    originals: &FxHashMap<String, String>,
) {
    waiting.retain(|definition| {
        let name = definition.name.to_ascii_lowercase();
        !["_xl", "__anonymous"].iter().any(|start| name.starts_with(start))
            && !matches!(&*name, "print_area" | "sheet_title")
    });
    // A name of the whole workbook goes before one of a sheet.
    waiting.sort_by_key(|definition| definition.sheet);
    for round in 1..=ROUNDS {
        waiting.retain(|Definition { sheet, name, text }| {
            let original = originals.get(&name.to_uppercase()).unwrap_or(name);
            let loss = match loader.scope.define(*sheet, name, text) {
                Err(_) if round < ROUNDS => return true,
                Err(error) => format!("is left out: {}", error.message()),
                Ok(None) => "is no range; formulas have its definition written out".into(),
                Ok(Some(_)) if loader.book.names.get(original).is_some() => {
                    "is defined more than once; formulas keep their own ranges".into()
                }
                Ok(Some(range)) => {
                    match loader.book.names.define(original, range.resolve(Address::default())) {
                        Ok(()) => return false,
                        Err(error) => format!("is left out: {}", error.message()),
                    }
                }
            };
            loader.warnings.push(Warning::new(format!("the name {name} {loss}")));
            false
        });
    }
}

/// For each name, one that Excel allows and that no other has.
pub fn legal_names(names: &Names) -> FxHashMap<&str, String> {
    let is_legal = |name: &str| {
        let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        // Other programs have more columns than Excel, and Excel reads R1C1 addresses too.
        let is_address = name.parse::<Address>().is_ok()
            || name.starts_with(['R', 'C']) && name.chars().all(|c| "RC0123456789".contains(c));
        is_plain
            && !is_address
            && !name.starts_with(|c: char| c.is_ascii_digit())
            && !name.starts_with("_XL")
            && !matches!(name, "TRUE" | "FALSE" | "PRINT_AREA" | "PRINT_TITLES" | "SHEET_TITLE")
    };
    let mut taken: FxHashSet<String> = names.iter().map(|(name, _)| name.into()).collect();
    let rename = |(name, _)| {
        if is_legal(name) {
            return (name, name.to_owned());
        }
        let plain = |c: char| if c.is_ascii_alphanumeric() { c } else { '_' };
        let stem: String = name.chars().take(200).map(plain).collect();
        let stem = if is_legal(&stem) { stem } else { format!("_{stem}") };
        let stem = stem.replace("_XL", "_0XL");
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        let free =
            std::iter::once(stem.clone()).chain(numbered).find(|new| taken.insert(new.clone()));
        (name, free.unwrap_or_default())
    };
    names.iter().map(rename).collect()
}

/// For each sheet, a name that Excel allows and that no other has.
pub fn sheet_names(layouts: &[Layout]) -> Vec<String> {
    let mut taken = FxHashSet::from_iter([notes::SHEET.to_uppercase(), "HISTORY".into()]);
    let name = |(layout, number): (&Layout, u32)| {
        let legal = layout.name.replace(|c: char| c.is_control() || "*?:[]\\/".contains(c), "_");
        let cut = |room: usize| {
            let units: Vec<u16> = legal.encode_utf16().take(room).collect();
            String::from_utf16_lossy(&units).trim_matches('\'').to_owned()
        };
        let first =
            Some(cut(31)).filter(|name| !name.is_empty()).unwrap_or(format!("Sheet{number}"));
        let numbered = (2..).map(|count| format!("{} ({count})", cut(24)));
        std::iter::once(first).chain(numbered).find(|name| taken.insert(name.to_uppercase()))
    };
    layouts.iter().zip(1..).filter_map(name).collect()
}
