//! The heatmaps.

pub(crate) mod figure;
pub(crate) mod inset;
pub(crate) mod painter;
