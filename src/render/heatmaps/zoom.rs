//! The scale of a heatmap. The [`painter`](super::painter) applies it.

use std::ops::Range;

use crate::nimhof::Size;

/// How cells become pixels. Whole factors only, since any other would draw false stripes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Zoom {
    /// An enlargement: a cell is this many pixels a side.
    Enlarge(u32),
    /// A reduction: a pixel is this many cells a side.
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

    /// The zoom that brings a row of `cells` nearest to `side` pixels, and loses no detail that so
    /// many pixels can show.
    pub fn covering(cells: u32, side: u32) -> Self {
        match cells / side {
            0 => Self::Enlarge(side / cells),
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

    /// The cells that one `pixel` shows, in a row of `cells` cells.
    pub fn cells_at(self, pixel: u32, cells: u32) -> Range<u32> {
        match self {
            Self::Enlarge(factor) => pixel / factor..pixel / factor + 1,
            Self::Reduce(factor) => pixel * factor..cells.min((pixel + 1) * factor),
        }
    }

    pub fn pixels_per_cell(self) -> f64 {
        match self {
            Self::Enlarge(factor) => factor.into(),
            Self::Reduce(factor) => 1.0 / f64::from(factor),
        }
    }
}
