//! What `grid` and `gallery` share.
//!
//! Each scans its grids once into a [`census`], and then has [`picture`] draw them. `grid` paints a
//! bare heatmap on a [`canvas`].

pub(super) mod canvas;
pub(super) mod census;
pub(super) mod picture;
