//! The job of `nimsieve gallery`.

use std::path::PathBuf;

use super::grid::passes::{Census, tiles};
use super::grid::picture::Picture;
use super::grid::validate::validate;
use crate::count::require_option;
use crate::error::{Refusal, Result, refuse};
use crate::format::metadata::RecordedCommand;
use crate::format::{Format, Product};
use crate::job::GridJob;
use crate::job::options::outputs::OutputPlan;
use crate::job::results::outcome::{GalleryOutcome, Outcome};
use crate::job::runtime::task::{Context, Task};
use crate::nimhof::{Game, RowTiles, Size};
use crate::oeis::{CATALOGUE, Entry, game_name};
use crate::render::Paper;
use crate::render::heatmaps::style::Decoration;

/// One for each letter.
const MOST_GAMES: usize = 26;
/// Cells a side. The patterns look alike at every size, and the catalogue stays under 2 MB.
const CATALOGUE_SIDE: u32 = 384;
const USUAL_SIDE: u32 = 500;

/// Draws games side by side.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GalleryJob {
    /// The games, drawn with axes and one colour bar. With none it is the catalogue's, each in its
    /// own colours and without axes, unless `look.figure` is set.
    pub games: Vec<Game>,
    /// The most panels side by side.
    pub columns: Option<u32>,
    /// The size, the window and the picture options of every panel. Its game and outputs are not used.
    pub look: GridJob,
    /// Pictures.
    pub outputs: Vec<PathBuf>,
    /// The format of the output `-`.
    pub format: Option<Format>,
}

impl Default for GalleryJob {
    fn default() -> Self {
        Self {
            games: Vec::new(),
            columns: None,
            look: GridJob::new(catalogue().remove(0)),
            outputs: Vec::new(),
            format: None,
        }
    }
}

fn catalogue() -> Vec<Game> {
    CATALOGUE.iter().filter_map(Entry::game).collect()
}

impl GalleryJob {
    /// Gives `work` the picture, with the usual choices filled in.
    fn with_picture<T>(&self, work: impl FnOnce(&Picture<'_>) -> T) -> T {
        let (games, side) = match self.games[..] {
            [] => (catalogue(), CATALOGUE_SIDE),
            _ => (self.games.clone(), USUAL_SIDE),
        };
        let mut look = self.look.clone();
        (look.summary, look.at) = (false, None);
        look.size = look.size.or(Size::square(side).ok().filter(|_| look.window.is_none()));
        let count = games.len();
        let usual = if count <= 3 { count } else { (count - 1).isqrt() + 1 };
        work(&Picture {
            decoration: if self.games.is_empty() && !look.figure {
                Decoration::Catalogue
            } else {
                Decoration::Panels
            },
            look: &look,
            games: &games,
            columns: self.columns.map_or(usual, |columns| count.min(columns as usize)),
        })
    }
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

    fn paper(&self) -> Paper {
        self.look.paper
    }

    fn validate(&self, demand: &OutputPlan) -> Result<(), Refusal> {
        if self.games.len() > MOST_GAMES {
            refuse!("games" => "{} games are too many for one figure; give at most {MOST_GAMES}", self.games.len());
        }
        require_option("columns", self.columns.unwrap_or(1), MOST_GAMES as u64)?;
        self.with_picture(|picture| validate(picture, demand))
    }

    fn estimate(&self, demand: &OutputPlan) -> u64 {
        self.with_picture(|picture| {
            let computing = |game: &Game| {
                let style = picture.style();
                RowTiles::peak_bytes(&style.shown_game(game), style.shown_cells().bounding_grid())
            };
            picture.games.iter().map(computing).max().unwrap_or(0) + picture.estimate(demand)
        })
    }

    fn work(&self, _: &OutputPlan) -> f64 {
        self.with_picture(|picture| {
            picture
                .games
                .iter()
                .map(|game| 2.0 * RowTiles::cpu_nanos(game, picture.look.cells().bounding_grid()))
                .sum()
        })
    }

    fn execute(&self, context: &Context<'_>) -> Result<Outcome> {
        self.with_picture(|picture| {
            let (look, mut grids, mut games) = (picture.look, Vec::new(), Vec::new());
            for game in picture.games {
                let (mut series, mut census) =
                    (tiles(look, game, true, context), Census::new(look));
                series.measure("cells", picture.kept_bytes(context.demand) > 0, &mut |tile| {
                    census.add(look, tile);
                    Ok(())
                })?;
                games.push(census.outcome(game, look));
                grids.push((series, census));
            }
            let command = self
                .games
                .iter()
                .map(game_name)
                .fold(RecordedCommand::new("gallery"), RecordedCommand::argument);
            picture.draw(
                &grids,
                &look.record(command.option("--columns", self.columns)),
                context,
            )?;
            Ok(Outcome::Gallery(GalleryOutcome { games }))
        })
    }
}
