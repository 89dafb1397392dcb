//! The commands that stream the terms of a sequence into tables and a plot: [`seq`], [`pi`] and
//! [`zeros`]. The [`driver`] does the streaming for all three.
//!
//! `seq` also has [`periods`], [`passes`] and [`entry`], and the work of `pi` is in [`ratios`].

mod driver;
mod entry;
mod passes;
mod periods;
pub(super) mod pi;
mod ratios;
pub(super) mod seq;
pub(super) mod zeros;
