//! The values of a grid, in the shapes that callers want: whole, by rows, as a triangle, along a
//! line, at one position, or beside those of another game. All come from the
//! [`engine`](super::engine), or from the [`spiral`](super::spiral).

pub(super) mod band;
pub(super) mod comparison;
pub(super) mod estimate;
pub(super) mod grid;
pub(super) mod line;
pub(super) mod period;
pub(super) mod position;
mod reader;
mod spiral_rows;
pub(super) mod summary;
pub(super) mod triangle;
pub(super) mod unordered;
