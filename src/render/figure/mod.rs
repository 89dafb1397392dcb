//! The machinery that all figures share.

pub(crate) mod axis;
pub(crate) mod callout;
pub(crate) mod colour_bar;
pub(crate) mod font;
pub(crate) mod frame;
pub(crate) mod layout;
pub(crate) mod legend;
pub(crate) mod margins;
pub(crate) mod page;
pub(crate) mod paper;
pub(crate) mod raster;
pub(crate) mod scene;
pub(crate) mod sheet;
