//! What `grid` and `gallery` share.
//!
//! Each scans its grids once for their [`statistics`], and then has [`picture`] draw them. `grid`
//! paints a bare heatmap on a [`canvas`].

pub(super) mod canvas;
pub(super) mod picture;
pub(super) mod statistics;
