//! Pictures of grids.
//!
//! A job describes its picture in a [`style::HeatmapStyle`], whose [`arrangement`] places the
//! cells. A *bare* heatmap is pixels alone, and streams through a [`painter`]. Any other is laid
//! out by [`figure`], which gives an [`inset`] for each game; the job feeds the rows of the grid to
//! that. Two games that are compared have the colours of [`versus`], and [`moves`] marks a
//! position.

pub(crate) mod arrangement;
pub(crate) mod figure;
pub(crate) mod inset;
mod moves;
pub(super) mod origin;
pub(crate) mod painter;
pub(crate) mod style;
mod versus;
pub(crate) mod zoom;
