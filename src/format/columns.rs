//! The columns of a table of f(k), and the text of their cells. [`table`](super::table) joins them.

use std::fmt;
use std::io::Write;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::mancala::{Ratio, Scientific};
use crate::names;

/// A column of the table of f(k). It parses from its name in the header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Column {
    /// `k`: the index.
    K,
    /// `f`: f(k), or F(k) for Flavius's sieve.
    F,
    /// `ratio`: k²/f(k), or 4F(k)/k².
    Ratio,
    /// `error`: the ratio minus π.
    Error,
    /// `r`: the residual (f(k) - k²/π)/k, or (F(k) - πk²/4)/k.
    R,
    /// `sampled`: 1 for a sample, and 0 where every k is taken.
    Sampled,
}

const NAMED: [(&str, Column); 6] = [
    ("k", Column::K),
    ("f", Column::F),
    ("ratio", Column::Ratio),
    ("error", Column::Error),
    ("r", Column::R),
    ("sampled", Column::Sampled),
];

/// The values from which a row of the table of f(k) is made.
#[derive(Clone, Copy)]
pub(crate) struct RatioRow {
    pub ratio: Ratio,
    /// The ratio's error, which several columns, the statistics and the plot all need.
    pub error: f64,
    /// Whether the row's k is a sample: one past the k that are all taken.
    pub is_sample: bool,
}

impl Column {
    /// The default columns.
    pub const USUAL: [Self; 4] = [Self::K, Self::F, Self::Ratio, Self::Error];

    pub(crate) fn name(self) -> &'static str {
        names::name_of(&self, NAMED).expect("every column has a name")
    }

    pub(crate) fn names() -> Vec<&'static str> {
        NAMED.map(|(name, _)| name).into()
    }

    /// Appends this column's cell of `row` to `text`.
    #[inline]
    pub(crate) fn write(self, row: &RatioRow, text: &mut Vec<u8>) {
        let RatioRow { ratio, error, is_sample } = *row;
        let mut digits = itoa::Buffer::new();
        match self {
            Self::K => text.extend(digits.format(ratio.k()).as_bytes()),
            Self::F => text.extend(match u64::try_from(ratio.f()) {
                Ok(narrow) => digits.format(narrow).as_bytes(),
                Err(_) => digits.format(ratio.f()).as_bytes(),
            }),
            Self::Ratio => ratio.write_decimals(ratio.decimals(), text),
            Self::Error => Scientific(error).write(text),
            Self::R => write!(text, "{:.10}", ratio.sieve().residual(ratio.k(), error))
                .expect("memory takes any text"),
            Self::Sampled => text.push(b'0' + u8::from(is_sample)),
        }
    }
}

impl FromStr for Column {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        names::parse(text, "a column", NAMED)
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
