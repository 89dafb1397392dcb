//! The machinery that all figures share: from what a figure consists of to a list of marks.
//!
//! A plot or a heatmap describes itself as a [`spec::FigureSpec`]. [`fit`] finds the size of its
//! panels on a [`page`], by trying the [`layout`] of the margins around them. [`compose`] then
//! draws all but the data into a [`scene`], and hands back a [`frame`] for each panel, in which the
//! caller draws the data. [`raster`] turns a scene into pixels; `format` turns it into SVG or PDF.
//!
//! Text is a [`label`] of [`piece`]s, which may come from a [`formula`]. A [`typeface`] finds a
//! [`font`] for each [`letter`], and [`typesetting`] places them. The user chooses a [`lettering`],
//! whose words [`relabel`] puts into the spec.
//!
//! Lengths are in pixels. Spaces are stated in *ems*, the size of an axis's label, so that a figure
//! keeps its proportions. The spaces were chosen by looking at figures at their printed size.

pub(crate) mod axis;
pub(crate) mod callout;
pub(crate) mod colour_bar;
mod compose;
mod fit;
pub(crate) mod font;
mod formula;
pub(crate) mod frame;
pub(crate) mod label;
mod layout;
pub(crate) mod legend;
mod letter;
pub(crate) mod lettering;
pub(crate) mod marker;
pub(crate) mod page;
pub(crate) mod paper;
mod piece;
pub(crate) mod raster;
mod relabel;
mod ruler;
pub(crate) mod scene;
pub(crate) mod spec;
mod tick_labels;
pub(crate) mod typeface;
pub(crate) mod typesetting;
