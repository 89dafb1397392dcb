//! Games on a spiral, where a piece moves either way along its lines to any earlier cell.
//!
//! A side of the spiral needs the side before it, so there is no wavefront. [`path`] numbers the
//! cells, and a [`plan`] sorts a game's rules into lines and single moves. [`rings`] then fills one
//! ring after another, with the kernel in [`line_sets`].

mod line_sets;
pub(super) mod path;
pub(super) mod plan;
pub(super) mod rings;
#[cfg(test)]
mod tests;
