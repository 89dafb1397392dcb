//! The options that say how a table is laid out. A [`Reading`](super::reading::Reading) fills in
//! those that are not given, so every reading can be typed.

use std::fmt;
use std::str::FromStr;

use super::header::Header;
use crate::error::{Error, Result};
use crate::names;

/// Whether something was said, by an option or by the file, or was taken for lack of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    Declared,
    Default,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct LayoutOptions {
    pub shape: Option<Shape>,
    /// Whether a grid has a row for each x.
    pub is_transposed: bool,
    /// Whether a grid is laid out as a triangle, with a row for each antidiagonal.
    pub is_by_antidiagonals: bool,
    /// Whether the gaps of a table are meant.
    pub is_sparse: bool,
}

impl LayoutOptions {
    pub fn header(&self) -> Option<&Header> {
        if let Some(Shape::Columns(header)) = &self.shape { Some(header) } else { None }
    }
}

/// What the rows of a file are.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    /// Every number is the next term.
    List,
    /// Each row is a record with these columns.
    Columns(Header),
    /// Each row is a row of a grid.
    Grid(Labels),
}

/// Where the grid in a file has labels. It parses from its name, such as `top-left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Labels {
    /// Every number is a value.
    None,
    /// The first cell of each row is its label.
    Left,
    /// The first row labels the columns.
    Top,
    /// The last row labels the columns.
    Bottom,
    /// The first row labels the columns, and each other row starts with its label.
    TopLeft,
    /// The last row labels the columns, and each other row starts with its label.
    BottomLeft,
}

impl Labels {
    pub(crate) const NAMED: [(&str, Self); 6] = [
        ("none", Self::None),
        ("left", Self::Left),
        ("top", Self::Top),
        ("bottom", Self::Bottom),
        ("top-left", Self::TopLeft),
        ("bottom-left", Self::BottomLeft),
    ];

    pub(super) fn are_at_left(self) -> bool {
        matches!(self, Self::Left | Self::TopLeft | Self::BottomLeft)
    }
}

impl FromStr for Labels {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        names::parse(text, "a place for labels", Self::NAMED)
    }
}

impl fmt::Display for Labels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(names::name_of(self, Self::NAMED).expect("every place has a name"))
    }
}
