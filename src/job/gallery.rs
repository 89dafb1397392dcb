//! The job of `nimsieve gallery`.

use std::path::PathBuf;

use rayon::prelude::*;

use super::demand::Demand;
use super::outcome::{GalleryOutcome, GridOutcome, Outcome};
use super::plot;
use super::task::{Context, Task};
use crate::error::Result;
use crate::format::recipe::Recipe;
use crate::format::{Figure, Format, Product};
use crate::nimhof::{Game, Grid, Size};
use crate::oeis::CATALOGUE;
use crate::render::Colormap;
use crate::render::gallery::{SIDE, gallery};

/// Draws the catalogue's games side by side.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GalleryJob {
    /// Pictures.
    pub outputs: Vec<PathBuf>,
    /// The format of the output `-`.
    pub format: Option<Format>,
}

impl Task for GalleryJob {
    fn name(&self) -> String {
        "gallery".into()
    }

    fn products(&self) -> &'static [Product] {
        &[Product::Picture]
    }

    fn outputs(&self) -> (Vec<PathBuf>, Option<Format>) {
        (self.outputs.clone(), self.format)
    }

    fn estimate(&self, _: &Demand) -> u64 {
        plot::estimate_drawing(4 << 20)
    }

    fn execute(&self, context: &Context<'_>) -> Result<Outcome> {
        context.progress.begin("drawing", 1);
        let entries: Vec<_> = CATALOGUE
            .iter()
            .filter_map(|entry| Some((entry, entry.game()?)))
            .collect();
        let paint = |(_, game): &(_, Game)| {
            let grid = Grid::try_compute(game, Size::square(SIDE)?)?;
            let outcome = GridOutcome {
                game: game.clone(),
                window: grid.window(),
                summary: grid.summary(),
                shows_summary: false,
            };
            Ok((outcome, Colormap::Hue.paint(&grid)?))
        };
        let (games, heatmaps) = entries.par_iter().map(paint).collect::<Result<_>>()?;
        context.deliver(Figure {
            scene: gallery(&entries, heatmaps),
            recipe: Recipe::new("gallery"),
        })?;
        Ok(Outcome::Gallery(GalleryOutcome { games }))
    }
}
