//! The engine that computes a grid. Only [`values`](super::values) calls it.
//!
//! A *tile* is 32 rows by 64 antidiagonals of cells, and a *strip* is a row or a column of tiles.
//! From the outside in:
//!
//! - [`coordinates`] turns a game into one whose rules have no negative part;
//! - [`strips`] decides how the cells are cut, and [`cost`] what that takes in time and memory;
//! - [`wavefront`] hands the tiles to threads, and yields the finished strips in order;
//! - [`tile`] fetches what one tile's lines have seen, and [`sweep`], the kernel, gives out values;
//! - [`seen`] stores the values seen on each line, and [`ring`] keeps the lines that are in use;
//! - [`singles`] keeps the values that the moves of bounded rules reach;
//! - [`geometry`] has the size of a tile, and the moves in its coordinates.
//!
//! docs/mathematics.md proves that this order gives every cell its mex.

mod coordinates;
mod cost;
mod factors;
mod geometry;
mod ring;
mod seen;
mod singles;
mod strips;
mod sweep;
mod tile;
mod wavefront;

pub(super) use coordinates::{Coordinates, RowSpans};
pub use factors::CostFactors;
pub(super) use geometry::TILE_DEPTH;
pub(super) use strips::{Strip, StripPlan};
pub(super) use wavefront::Wavefront;
