//! The commands that compute grids: [`grid`] for one game, and [`gallery`] for several.
//!
//! Each scans its grids once into a [`census`], and then has [`picture`] draw them. Only `grid`
//! also writes tables, and paints a bare heatmap on a [`canvas`].

mod canvas;
mod census;
pub(super) mod gallery;
pub(super) mod grid;
mod one_game;
mod picture;
mod versus;
