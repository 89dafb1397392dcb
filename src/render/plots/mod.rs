//! Plots of terms: of a sequence, of the limit, and of a game's zeros.
//!
//! Each of [`seq`], [`pi`] and [`zeros`] has a table of its panels. A job measures its terms once,
//! to learn what the axes must hold, and then streams them into a [`plot::Plot`], which is the same
//! for all three. [`passes`] and [`boards`] have [`cells`] and no points, and [`board`] is a
//! drawing. They take their titles and sizes as plots do.

pub(crate) mod board;
pub(crate) mod boards;
mod cells;
mod derived;
mod distance;
mod extent;
mod histogram;
pub(super) mod panel;
mod panel_names;
pub(crate) mod passes;
pub(crate) mod pi;
pub(crate) mod plot;
pub(super) mod scatter;
pub(crate) mod seq;
mod shapes;
pub(crate) mod style;
pub(crate) mod swing;
pub(crate) mod zeros;
