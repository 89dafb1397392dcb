//! The cells of a picture or a table, as a user chooses them.

use std::fmt;
use std::str::FromStr;

use super::{Region, Size, Spiral, Window};
use crate::error::{Error, Result};
use crate::names;

/// The outline of a picture of two piles. It parses from its name in lower case.
///
/// All shapes but the square have the first antidiagonals. Antidiagonal n is the row n of an OEIS
/// triangle, whose T(n,k) is our T(n - k, k).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// A whole rectangle of cells.
    #[default]
    Square,
    /// The first antidiagonals, in their usual places.
    Corner,
    /// Antidiagonal n as row n, flush left.
    Right,
    /// Antidiagonal n as row n, centred.
    Isosceles,
}

const NAMED: [(&str, Shape); 4] = [
    ("square", Shape::Square),
    ("corner", Shape::Corner),
    ("right", Shape::Right),
    ("isosceles", Shape::Isosceles),
];

impl Shape {
    pub(crate) const TRIANGLES: [Self; 3] = [Self::Corner, Self::Right, Self::Isosceles];

    pub(crate) fn is_square(&self) -> bool {
        *self == Self::Square
    }

    /// Whether the cells are named by n and k, as in a triangle of the OEIS.
    pub(crate) fn has_numbered_rows(self) -> bool {
        matches!(self, Self::Right | Self::Isosceles)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(names::name_of(self, NAMED).expect("every shape has a name"))
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        names::parse(text, "a shape", NAMED)
    }
}

/// Some cells, in the terms of the options that ask for them. It displays as those options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    Size(Size),
    /// A window on two piles, or on a spiral.
    Window(Window, Option<Spiral>),
    /// The antidiagonals that fit into a square, in one of [`Shape::TRIANGLES`].
    Triangle(Size, Shape),
    /// The rings of a spiral up to a radius, which is within the limit.
    Radius(u32, Spiral),
}

impl Extent {
    pub fn region(self) -> Region {
        match self {
            Self::Size(size) => size.into(),
            Self::Window(window, _) => window.into(),
            Self::Radius(radius, spiral) => spiral.within(radius).expect("the radius is checked"),
            Self::Triangle(size, _) => Region::cut(size.into(), 0..=size.width() as i32 - 1),
        }
    }

    pub fn shape(self) -> Shape {
        if let Self::Triangle(_, shape) = self { shape } else { Shape::Square }
    }

    pub fn spiral(self) -> Option<Spiral> {
        match self {
            Self::Window(_, spiral) => spiral,
            Self::Radius(_, spiral) => Some(spiral),
            Self::Size(_) | Self::Triangle(..) => None,
        }
    }

    /// The number of rows, columns or rings from the origin to the farthest of these cells.
    pub fn reach(self) -> u64 {
        match self.spiral() {
            Some(spiral) => u64::from(spiral.radius_of(self.region())) + 1,
            None => self.region().window().bounding_grid().longer_side().into(),
        }
    }

    /// Cells like these that start at the origin, and whose [`reach`](Self::reach) is at most
    /// `side`.
    pub fn cropped(self, side: u64) -> Self {
        match self {
            Self::Size(size) => Self::Size(size.cropped(side)),
            Self::Window(window, None) => Self::Size(window.bounding_grid().cropped(side)),
            Self::Window(_, Some(spiral)) | Self::Radius(_, spiral) => {
                let radius = side.min(self.reach()).saturating_sub(1);
                Self::Radius(Spiral::MAX_RADIUS.min(radius as u32), spiral)
            }
            Self::Triangle(size, shape) => Self::Triangle(size.cropped(side), shape),
        }
    }

    /// The name and the value of the option that says how many cells there are.
    pub fn option(self) -> (&'static str, String) {
        match self {
            Self::Size(size) => ("size", size.to_string()),
            Self::Window(window, _) => ("window", window.to_string()),
            Self::Radius(radius, _) => ("radius", radius.to_string()),
            Self::Triangle(size, _) => ("size", size.width().to_string()),
        }
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (option, value) = self.option();
        write!(f, "--{option} {value}")?;
        match self.shape() {
            Shape::Square => Ok(()),
            shape => write!(f, " --shape {shape}"),
        }
    }
}
