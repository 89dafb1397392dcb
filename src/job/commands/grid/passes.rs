//! Streams a grid into its outputs, in one pass where that is possible.
//!
//! A picture needs a second if its colours wait for the greatest value and the grid is too large
//! to keep, or if it is transposed and tables are written too.

use super::GridJob;
use super::canvas::Canvas;
use super::picture::Picture;
use crate::error::Result;
use crate::format::table::TablePart;
use crate::job::results::outcome::GridOutcome;
use crate::job::runtime::series::Series;
use crate::job::runtime::task::Context;
use crate::nimhof::{Game, Grid, Position, RowTiles, Summary};

/// What the first pass learns about a grid.
pub(in crate::job) struct Census {
    pub summary: Summary,
    pub below_vmin: u64,
    pub above_vmax: u64,
    /// The values to highlight that no cell has.
    pub absent: Vec<u32>,
}

impl Census {
    pub fn new(job: &GridJob) -> Self {
        Self {
            summary: Summary::default(),
            below_vmin: 0,
            above_vmax: 0,
            absent: job.highlight.clone(),
        }
    }

    pub fn add(&mut self, job: &GridJob, tile: &Grid) {
        let count = |values: std::ops::Range<u32>| {
            tile.values().iter().filter(|value| values.contains(value)).count() as u64
        };
        self.summary.merge(tile.summary());
        self.below_vmin += job.vmin.map_or(0, |vmin| count(1..vmin));
        self.above_vmax += job.vmax.map_or(0, |vmax| count(vmax + 1..u32::MAX));
        self.absent.retain(|value| !tile.values().contains(value));
    }

    pub fn outcome(&self, game: &Game, job: &GridJob) -> GridOutcome {
        GridOutcome {
            game: game.clone(),
            window: job.cells(),
            summary: self.summary,
            position: None,
            shows_summary: job.summary,
        }
    }
}

/// A job's cells of some game, in the order of its tables or of its picture.
pub(in crate::job) fn tiles<'a>(
    job: &GridJob,
    game: &Game,
    for_picture: bool,
    context: &'a Context<'a>,
) -> Series<'a, RowTiles> {
    let (game, cells) = job.oriented(game, for_picture);
    Series::new(context, move || Ok(RowTiles::new(&game, cells)))
}

pub(super) fn run(job: &GridJob, context: &Context<'_>) -> Result<GridOutcome> {
    let (cells, demand, picture) = (job.cells(), context.demand, Picture::of(job));
    let early_palette = picture.paints_at_once(demand).then(|| picture.palette(job.bound()));
    let mut canvas =
        early_palette.as_ref().map(|palette| Canvas::new(job, context, palette)).transpose()?;
    let (mut series, mut census) =
        (tiles(job, &job.game, !demand.has_tables(), context), Census::new(job));
    let mut position = job.at.map(|(x, y)| Position::unknown(x, y));
    let mut learn =
        |tile: &Grid| position.iter_mut().for_each(|position| position.read_tile(&job.game, tile));
    let is_same_grid = job.up_to_position() == Some(cells) && !job.transpose;
    if let Some(cells) = job.up_to_position().filter(|_| !is_same_grid) {
        Series::new(context, || Ok(RowTiles::new(&job.game, cells))).measure(
            "position",
            false,
            &mut |tile| {
                learn(tile);
                Ok(())
            },
        )?;
    }
    context.tabulate(TablePart::GridHeader(cells))?;
    series.measure("cells", picture.kept_bytes(demand) > 0, &mut |tile| {
        census.add(job, tile);
        if is_same_grid {
            learn(tile);
        }
        context.tabulate(TablePart::GridRows(cells, tile))?;
        canvas.as_mut().map_or(Ok(()), |canvas| canvas.paint(tile))
    })?;

    if job.is_crossed(demand) {
        series = tiles(job, &job.game, true, context);
    }
    if let Some(canvas) = canvas {
        canvas.finish()?;
    } else if picture.streams(demand) {
        let palette = picture.palette(census.summary.max);
        let mut canvas = Canvas::new(job, context, &palette)?;
        series.replay(&mut |tile| canvas.paint(tile))?;
        canvas.finish()?;
    }
    let outcome = GridOutcome { position, ..census.outcome(&job.game, job) };
    picture.draw(&[(series, census)], &job.recipe(), context)?;
    Ok(outcome)
}
