//! The name of a row, a column or the diagonal. [`band`](super::band) computes its terms.

use std::fmt;

/// A straight line of cells, from n = 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Line {
    /// The row T(n,y) at the given y.
    Row(u32),
    /// The column T(x,n) at the given x.
    Column(u32),
    /// The diagonal T(n,n).
    Diagonal,
}

impl Line {
    /// The y of a row, or the x of a column.
    pub fn number(self) -> Option<u32> {
        match self {
            Self::Row(number) | Self::Column(number) => Some(number),
            Self::Diagonal => None,
        }
    }

    /// The row or column that lies `by` further on. The diagonal stays as it is.
    pub(crate) fn shifted(self, by: u32) -> Self {
        match self {
            Self::Row(y) => Self::Row(y.saturating_add(by)),
            Self::Column(x) => Self::Column(x.saturating_add(by)),
            Self::Diagonal => self,
        }
    }

    /// The word for the kind of line: `row`, `column` or `diagonal`.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Row(_) => "row",
            Self::Column(_) => "column",
            Self::Diagonal => "diagonal",
        }
    }
}

/// Writes the line as a formula, such as `T(n,3)`.
impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Row(y) => format!("T(n,{y})"),
            Self::Column(x) => format!("T({x},n)"),
            Self::Diagonal => "T(n,n)".into(),
        })
    }
}
