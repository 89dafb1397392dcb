//! Plots of terms: of a sequence, of the limit, and of a game's zeros.
//!
//! Each of [`seq`], [`pi`] and [`zeros`] has a table of its panels. A job measures its terms once,
//! to learn what the axes must hold, and then streams them into a [`plot::Plot`], which is the same
//! for all three. [`passes`] draws the sieve at work, which has cells and no points.

mod cells;
mod extent;
pub(super) mod panel;
mod panel_names;
pub(crate) mod passes;
pub(crate) mod pi;
pub(crate) mod plot;
pub(super) mod scatter;
pub(crate) mod seq;
pub(crate) mod style;
pub(crate) mod zeros;
