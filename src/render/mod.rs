//! Colours, heatmaps and plots.

mod colormap;
pub(crate) mod figure;
pub(crate) mod heatmaps;
pub(crate) mod plots;
#[cfg(test)]
mod tests;

pub(crate) use colormap::{BLACK, Palette, Rgb, WHITE, faded};
pub use colormap::{ColorTable, Colormap};
pub use figure::paper::{Length, Paper};
pub use heatmaps::painter::Origin;
pub use plots::style::Panel;
