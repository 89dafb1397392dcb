//! The scale of a heatmap. The [`painter`](super::painter) applies it.

use crate::nimhof::Size;

/// How cells become pixels. Whole factors only, since any other would draw false stripes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Zoom {
    /// A cell is this many pixels a side.
    Enlarge(u32),
    /// A pixel is this many cells a side.
    Reduce(u32),
}

impl Zoom {
    /// The least reduction to at most `side` pixels.
    pub fn fitting(cells: Size, side: u32) -> Self {
        match cells.longer_side().div_ceil(side) {
            1 => Self::Enlarge(1),
            factor => Self::Reduce(factor),
        }
    }

    /// The zoom nearest to `side` pixels that loses no detail which they can show.
    pub fn covering(cells: Size, side: u32) -> Self {
        match cells.longer_side() / side {
            0 => Self::Enlarge(side / cells.longer_side()),
            1 => Self::Enlarge(1),
            factor => Self::Reduce(factor),
        }
    }

    /// The pixels that a row or a column of this many cells becomes.
    pub fn pixels(self, cells: u32) -> u64 {
        match self {
            Self::Enlarge(factor) => u64::from(cells) * u64::from(factor),
            Self::Reduce(factor) => cells.div_ceil(factor).into(),
        }
    }

    pub fn pixels_per_cell(self) -> f64 {
        match self {
            Self::Enlarge(factor) => factor.into(),
            Self::Reduce(factor) => 1.0 / f64::from(factor),
        }
    }
}
