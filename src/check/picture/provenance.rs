//! How one of our own heatmaps was drawn. `job/options/heatmap` reads this from the command that
//! the picture records.

use crate::nimhof::Game;
use crate::render::{Colormap, Origin, Palette};

pub(crate) struct Provenance {
    pub game: Game,
    /// The least x and y shown.
    pub corner: (u32, u32),
    pub origin: Origin,
    pub transposed: bool,
    pub scale: u32,
    pub colormap: Colormap,
    pub vmin: Option<u32>,
    pub vmax: Option<u32>,
}

impl Provenance {
    /// The colours that the command gives to values up to `greatest`.
    pub fn palette(&self, greatest: u32) -> Palette {
        Palette::new(&self.colormap, (self.vmin, self.vmax), greatest, &[])
    }
}
