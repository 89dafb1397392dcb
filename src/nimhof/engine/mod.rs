//! The engine that computes a grid.

mod cost;
mod ring;
mod seen;
mod strips;
mod sweep;
mod tile;
mod wavefront;

pub(super) use strips::{Order, StripPlan};
pub(super) use wavefront::Wavefront;
