//! Streams a grid into its outputs, in one pass where that is possible.
//!
//! A picture needs a second if its colours wait for the greatest value and the grid is too large
//! to keep, or if it is transposed and tables are written too.

use super::GridJob;
use super::canvas::Canvas;
use crate::count::counted;
use crate::error::Result;
use crate::format::table::Part;
use crate::job::outcome::GridOutcome;
use crate::job::series::Series;
use crate::job::task::Context;
use crate::nimhof::{RowTiles, Summary};
use crate::render::{Colormap, Palette};

pub(super) fn run(job: &GridJob, context: &Context<'_>) -> Result<GridOutcome> {
    let (cells, demand) = (job.cells(), context.demand);
    let colormap = job.colormap.as_ref().unwrap_or(&Colormap::Hue);
    let paints_at_once = demand.has_pictures() && !job.needs_range() && !job.is_crossed(demand);
    let palette =
        |top, greatest| Palette::new(colormap, job.vmax.unwrap_or(top), greatest, &job.highlight);
    let early_palette = paints_at_once.then(|| palette(1, job.bound()));
    let mut canvas = early_palette
        .as_ref()
        .map(|palette| Canvas::new(job, context, palette))
        .transpose()?;

    let [for_tables, for_picture] = [false, true].map(|for_picture| {
        let (game, cells) = job.oriented(for_picture);
        move || Ok(RowTiles::new(&game, cells))
    });
    let mut tiles = Series::new(
        context,
        if demand.has_tables() {
            &for_tables
        } else {
            &for_picture
        },
    );
    let (mut summary, mut above_vmax) = (Summary::default(), 0);
    let mut absent = job.highlight.clone();
    context.tabulate(Part::GridHeader(cells))?;
    tiles.measure("cells", job.kept_bytes(demand) > 0, &mut |tile| {
        summary.merge(tile.summary());
        if let Some(vmax) = job.vmax {
            above_vmax += tile.values().iter().filter(|&&value| value > vmax).count() as u64;
        }
        absent.retain(|value| !tile.values().contains(value));
        context.tabulate(Part::GridRows(cells, tile))?;
        canvas.as_mut().map_or(Ok(()), |canvas| canvas.paint(tile))
    })?;

    if let Some(canvas) = canvas {
        canvas.finish(summary.max)?;
    } else if demand.has_pictures() {
        if job.is_crossed(demand) {
            tiles = Series::new(context, &for_picture);
        }
        let palette = palette(summary.max, summary.max);
        let mut canvas = Canvas::new(job, context, &palette)?;
        tiles.replay(&mut |tile| canvas.paint(tile))?;
        canvas.finish(summary.max)?;
    }

    if above_vmax > 0 {
        let cells = counted(above_vmax, "cell");
        context.note(format!(
            "{cells} above --vmax took its colour; the greatest value is {}",
            summary.max
        ));
    }
    for value in absent {
        context.note(format!("no cell has the value {value} to highlight"));
    }
    Ok(GridOutcome {
        game: job.game.clone(),
        window: cells,
        summary,
        shows_summary: job.summary,
    })
}
