//! Which way the axes of a heatmap run.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::names;

/// The corner of a picture that shows the least x and y. It parses from `top-left` and so on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// The top left corner, as in most pictures.
    #[default]
    TopLeft,
    /// The bottom left corner, as in most graphs.
    BottomLeft,
    /// The top right corner, which mirrors the picture left to right.
    TopRight,
    /// The bottom right corner, which turns the picture half round.
    BottomRight,
}

impl Origin {
    pub(crate) const ALL: [Self; 4] =
        [Self::TopLeft, Self::BottomLeft, Self::TopRight, Self::BottomRight];

    pub(crate) fn is_bottom(self) -> bool {
        matches!(self, Self::BottomLeft | Self::BottomRight)
    }

    pub(crate) fn is_right(self) -> bool {
        matches!(self, Self::TopRight | Self::BottomRight)
    }
}

const NAMED: [(&str, Origin); 4] = [
    ("top-left", Origin::TopLeft),
    ("bottom-left", Origin::BottomLeft),
    ("top-right", Origin::TopRight),
    ("bottom-right", Origin::BottomRight),
];

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(names::name_of(self, NAMED).expect("every corner has a name"))
    }
}

impl FromStr for Origin {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        names::parse(text, "a corner", NAMED)
    }
}
