//! Colours, heatmaps and plots.

mod axis;
mod colormap;
pub(crate) mod figure;
pub(crate) mod font;
pub(crate) mod gallery;
pub(crate) mod heatmap;
mod legend;
mod panel;
pub(crate) mod pi_plot;
pub(crate) mod raster;
mod scatter;
pub(crate) mod scene;
pub(crate) mod seq_plot;
pub(crate) mod sheet;
pub(crate) mod zeros_plot;

pub(crate) use colormap::{BLACK, Palette, Rgb, WHITE, faded};
pub use colormap::{ColorTable, Colormap};
pub use heatmap::Origin;
