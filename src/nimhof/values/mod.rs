//! The values of a grid.

pub(super) mod grid;
pub(super) mod line;
pub(super) mod period;
pub(super) mod position;
