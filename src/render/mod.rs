//! Colours, heatmaps and plots.
//!
//! The public types here are the choices that a [`job`](crate::job) takes about its pictures. The
//! drawing itself is private. It is given values, and computes none.

mod colormap;
mod colour;
pub(crate) mod figure;
mod game_names;
pub(crate) mod heatmaps;
mod palette;
pub(crate) mod plots;
#[cfg(test)]
mod tests;

pub use self::colormap::{ColorTable, Colormap};
pub use self::colour::Background;
pub(crate) use self::colour::{BLACK, Rgb, WHITE, faded};
pub use self::figure::font::Font;
pub(crate) use self::figure::lettering::Lettering;
pub use self::figure::paper::Length;
pub(crate) use self::figure::paper::Paper;
pub use self::heatmaps::origin::Origin;
pub(crate) use self::palette::Palette;
pub use self::plots::panel::Panel;
