//! Colours, heatmaps and plots.

mod axis;
mod bar;
mod callout;
mod colormap;
pub(crate) mod font;
mod frame;
pub(crate) mod grid_plot;
pub(crate) mod heatmap;
pub(crate) mod inset;
mod layout;
mod legend;
pub(crate) mod page;
mod paper;
pub(crate) mod passes_plot;
pub(crate) mod pi_plot;
mod plan;
pub(crate) mod raster;
mod scatter;
pub(crate) mod scene;
pub(crate) mod seq_plot;
mod sheet;
pub(crate) mod style;
#[cfg(test)]
mod tests;
pub(crate) mod zeros_plot;

pub(crate) use colormap::{BLACK, Palette, Rgb, WHITE, faded};
pub use colormap::{ColorTable, Colormap};
pub use heatmap::Origin;
pub use paper::{Length, Paper};
pub use style::Panel;
