//! What `grid` and `gallery` share: the cost of their picture, and the drawing of it as a figure.
//!
//! The command scans each game's grid first. This module scans it again for each page, into the
//! insets that `render` has laid out.

use std::borrow::Borrow;

use super::canvas::SPOOL_BYTES;
use super::statistics::GridStatistics;
use crate::count::largest_that_fits;
use crate::error::Result;
use crate::format::metadata::RecordedCommand;
use crate::format::png;
use crate::job::options::heatmap::CheckedHeatmap;
use crate::job::options::outputs::OutputPlan;
use crate::job::runtime::context::Context;
use crate::job::runtime::values::{Producer, Values};
use crate::nimhof::{Estimate, Extent, Game, Grid, Position, RowTiles};
use crate::render::heatmaps::arrangement::Arrangement;
use crate::render::heatmaps::figure::HeatmapFigure;
use crate::render::heatmaps::style::{Decoration, HeatmapStyle};

/// The memory for each value that a game can have: its colour, and its blend in a reduced picture.
const BYTES_PER_VALUE: u64 = 56;
/// The memory of each pixel of one row: as it is painted, blended and compressed.
const BYTES_PER_ROW_PIXEL: u64 = 64;

/// A grid that has been scanned once.
pub(in crate::job) struct ScannedGrid<'a, P: Producer = RowTiles> {
    /// The grid's row-tiles, in the order of the picture.
    pub tiles: Values<'a, P>,
    pub statistics: GridStatistics,
}

/// A game's cells as row-tiles, whose rows are the rows of the picture.
pub(in crate::job) fn shown_tiles<'a>(
    game: &'a Game,
    style: &HeatmapStyle<'_>,
    context: &'a Context<'a>,
) -> Values<'a, RowTiles> {
    let order = style.arrangement.order;
    Values::new(context, move || RowTiles::in_order(game, order))
}

/// The cost of computing [`shown_tiles`], for cells that [`CheckedHeatmap`] has checked.
pub(in crate::job) fn shown_tiles_estimate(game: &Game, style: &HeatmapStyle<'_>) -> Estimate {
    RowTiles::estimate(game, style.arrangement.order).unwrap_or_default()
}

/// The memory of the picture, if there is one, besides its grids.
pub(in crate::job) fn peak_bytes(options: &CheckedHeatmap<'_>, outputs: &OutputPlan) -> u64 {
    if !outputs.has_pictures() {
        return 0;
    }
    let style = &options.style;
    let greatest_value = style.value_bound().max(style.vmin.max(style.vmax).unwrap_or(0));
    let palettes = style.games.len() as u64 * u64::from(greatest_value) * BYTES_PER_VALUE;

    let is_zoomed = outputs.pages().into_iter().any(|page| options.uses_zoom(page));
    let row_pixels = if is_zoomed { style.total_pixels().0 } else { 0 };

    // The pages are made one after another.
    let bare_heatmap = png::peak_bytes() * outputs.outputs.len() as u64 + SPOOL_BYTES as u64;
    let pages =
        options.pages_in_memory(outputs).into_iter().map(|page| options.drawing_bytes(page));
    palettes + BYTES_PER_ROW_PIXEL * row_pixels + pages.fold(bare_heatmap, u64::max)
}

/// Draws every picture but a bare heatmap, and notes what the colours hide. `grids` has one grid
/// for each game. A figure marks `position`.
pub(in crate::job) fn draw<P: Producer<Chunk: Borrow<Grid>>>(
    options: &CheckedHeatmap<'_>,
    grids: &[ScannedGrid<'_, P>],
    position: Option<&Position>,
    command: &RecordedCommand,
    context: &Context<'_>,
) -> Result<()> {
    let style = &options.style;
    let total = GridStatistics::total(grids.iter().map(|grid| &grid.statistics));
    let greatest = total.summary.max;
    context.write_pictures(&options.pages_in_memory(context.plan), command, &|page| {
        let palette_of = |grid: &ScannedGrid<'_, P>| match style.decoration {
            Decoration::Catalogue => style.palette(grid.statistics.summary.max),
            Decoration::Bare | Decoration::Figure | Decoration::Panels => style.palette(greatest),
        };
        let palettes: Vec<_> = grids.iter().map(palette_of).collect();
        let (mut scene, insets) =
            HeatmapFigure { style, palettes: &palettes, greatest, position }.lay_out(page)?;
        for (grid, mut inset) in grids.iter().zip(insets) {
            grid.tiles.rescan(&mut |tile| inset.paint(tile.borrow()))?;
            inset.draw(&mut scene);
        }
        Ok(scene)
    })?;
    total.notes(style).into_iter().for_each(|note| context.note(note));
    Ok(())
}

/// The largest part of the cells, from the origin on, for which `fits` accepts the options.
pub(in crate::job) fn largest_extent_that_fits<'a>(
    options: &CheckedHeatmap<'a>,
    fits: impl Fn(CheckedHeatmap<'a>) -> bool,
) -> Option<Extent> {
    let Arrangement { extent, transposition, .. } = options.style.arrangement;
    let side_fits = |side| {
        let mut smaller = options.clone();
        smaller.style.arrangement = Arrangement::new(extent.cropped(side), transposition);
        fits(smaller)
    };
    Some(extent.cropped(largest_that_fits(extent.reach(), side_fits)?))
}
