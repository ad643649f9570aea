//! A cell in 13 bytes.

use crate::value::{Prefix, Style};

/// A value in the shape of an `f64`. A number is itself and a blank is 0, so arithmetic can read
/// stored cells as they lie. ERR, NA and text are NaNs whose payload tells which.
pub type Packed = f64;

const NAN: u64 = 0x7FF8 << 48;
const ERR: u64 = NAN | 1 << 40;
const NA: u64 = NAN | 2 << 40;
const TEXT: u64 = NAN | 3 << 40;
const TAG: u64 = u64::MAX << 40;

pub enum Unpacked {
    Number(f64),
    Err,
    Na,
    /// An id in the pool of texts.
    Text(u32, Prefix),
}

impl Unpacked {
    pub fn pack(self) -> Packed {
        f64::from_bits(match self {
            Self::Number(number) => return number,
            Self::Err => ERR,
            Self::Na => NA,
            Self::Text(id, prefix) => TEXT | (prefix as u64) << 32 | u64::from(id),
        })
    }

    #[inline]
    pub fn from(packed: Packed) -> Self {
        let bits = packed.to_bits();
        match bits & TAG {
            _ if !packed.is_nan() => Self::Number(packed),
            NA => Self::Na,
            TEXT => {
                let prefix = Prefix::from_char(char::from((bits >> 32) as u8));
                Self::Text(bits as u32, prefix.unwrap_or_default())
            }
            _ => Self::Err,
        }
    }
}

/// What fills a cell: nothing, a constant, or one of the pool's formulas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kind(u32);

impl Kind {
    pub const BLANK: Self = Self(0);
    pub const CONSTANT: Self = Self(1);

    pub fn formula(id: u32) -> Self {
        Self(id + 2)
    }

    pub fn formula_id(self) -> Option<u32> {
        self.0.checked_sub(2)
    }
}

/// A whole cell. Its ids hold until the book is next tidied.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub value: Packed,
    pub kind: Kind,
    pub style: u8,
}

impl Slot {
    /// Blank, with the default style.
    pub const EMPTY: Self = Self { value: 0.0, kind: Kind::BLANK, style: Style::DEFAULT_BYTE };
}

impl PartialEq for Slot {
    fn eq(&self, other: &Self) -> bool {
        let key = |slot: &Self| (slot.value.to_bits(), slot.kind, slot.style);
        key(self) == key(other)
    }
}
