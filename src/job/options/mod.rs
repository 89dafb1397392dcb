//! The options that several commands share. Each module is the one owner of its options: it
//! declares their flags, checks their fields, and records them in a picture.
//!
//! A command hands the public fields of its job to an owner, and gets a checked value back:
//! [`outputs::OutputPlan`], [`heatmap::HeatmapOptions`] or [`plot::PlotOptions`]. The last two
//! include the options of a [`page`] and of its [`lettering`]. No later code looks at the fields
//! that were checked.

pub(super) mod game;
pub(super) mod heatmap;
mod heatmap_flags;
mod lettering;
pub(super) mod outputs;
pub(super) mod page;
pub(super) mod plot;
pub(super) mod view;
