//! How one of our own heatmaps was drawn. `job/commands/check` reads this from the command that
//! the picture records.

use crate::nimhof::{Game, Shape, Window};
use crate::render::heatmaps::arrangement::Transposition;
use crate::render::{Colormap, Origin, Palette};

pub(crate) struct Provenance {
    pub game: Game,
    pub window: Option<Window>,
    pub shape: Shape,
    pub origin: Option<Origin>,
    pub transposition: Transposition,
    pub scale: Option<u32>,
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
