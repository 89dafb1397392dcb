//! The work of [`grid`](super) on one game.
//!
//! The first scan of the picture's rows takes the [`GridStatistics`], and writes any `.csv` and
//! `.npy` that has the same rows. It also paints a bare heatmap, if the colours do not depend on
//! the greatest value. Any other picture or table takes a further scan.
//!
//! A position, and a summary without any file, need no rows. They come from an *unordered* scan.

use super::outcome::GridOutcome;
use crate::error::Result;
use crate::format::Format;
use crate::format::labelled::{LabelledGrid, ZeroStyle};
use crate::format::metadata::RecordedCommand;
use crate::format::table::{BYTES_PER_FIELD, TablePart, TabledGrid};
use crate::job::commands::heatmaps::canvas::Canvas;
use crate::job::commands::heatmaps::picture::{
    self, ScannedGrid, shown_tiles, shown_tiles_estimate,
};
use crate::job::commands::heatmaps::statistics::GridStatistics;
use crate::job::options::heatmap::CheckedHeatmap;
use crate::job::options::outputs::OutputPlan;
use crate::job::runtime::context::Context;
use crate::job::runtime::task::{Suggestion, Task};
use crate::job::runtime::values::{Caching, Values};
use crate::nimhof::{
    Cell, Estimate, Game, Grid, Position, Region, RowOrder, RowTiles, RowsOf, ScanBytes, Summary,
    UnorderedCells,
};
use crate::render::heatmaps::style::HeatmapStyle;

/// The number of rows in a row-tile of a wide grid. A row-tile is turned into text at once, so its
/// cells bound the memory of a table.
const WIDE_TILE_ROWS: u64 = 32;
/// The most cells in a row-tile of a narrow grid, whose row-tiles have more rows.
const MAX_NARROW_TILE_CELLS: u64 = 1 << 21;

/// The position of `--at`, and the region that is scanned for it.
#[derive(Clone, Copy)]
pub(super) struct AskedPosition {
    pub cell: Cell,
    pub region: Region,
}

pub(super) struct GridTask<'a> {
    pub game: &'a Game,
    pub options: CheckedHeatmap<'a>,
    pub command: RecordedCommand,
    pub position: Option<AskedPosition>,
    pub shows_summary: bool,
    /// Whether the cells are a triangle only because the link picture is one.
    pub has_unasked_shape: bool,
    pub zero_style: ZeroStyle,
}

impl GridTask<'_> {
    fn style(&self) -> &HeatmapStyle<'_> {
        &self.options.style
    }

    fn region(&self) -> Region {
        self.style().arrangement.region()
    }

    /// The rows of any `.csv` and `.npy`, if they are not those of the picture. They then take a
    /// scan of their own.
    fn separate_table_rows(&self, outputs: &OutputPlan) -> Option<RowOrder> {
        let rows = Region::from(self.region().window()).by(RowsOf::Grid);
        (outputs.has_whole_grid() && rows != self.style().arrangement.order).then_some(rows)
    }

    /// Whether a bare heatmap is painted during the first scan.
    fn paints_at_once(&self, outputs: &OutputPlan) -> bool {
        self.options.paints_row_by_row(outputs) && self.style().has_fixed_colours()
    }

    fn needs_rows(outputs: &OutputPlan) -> bool {
        outputs.has_pictures() || !outputs.outputs.is_empty()
    }

    /// The cells of each unordered scan. The first is for the position of `--at`, if there is one.
    /// The last is for the summary, unless that comes with the rows. One scan may serve both.
    fn unordered_scans(&self, outputs: &OutputPlan) -> Vec<Region> {
        let for_summary = Some(self.region()).filter(|_| !Self::needs_rows(outputs));
        let is_apart = |position: &AskedPosition| {
            for_summary.is_none_or(|cells| !cells.contains(position.cell))
        };
        let for_position = self.position.filter(is_apart).map(|position| position.region);
        for_position.into_iter().chain(for_summary).collect()
    }

    /// The most scans after the first: one for each page, and one for any `.txt` and `.tex` tables.
    fn later_scans(outputs: &OutputPlan) -> usize {
        outputs.pages().len() + usize::from(outputs.has_labelled_grid())
    }

    fn caching(&self, outputs: &OutputPlan) -> Caching {
        // A heatmap that the first scan paints needs no later scan.
        let rescans = Self::later_scans(outputs) - usize::from(self.paints_at_once(outputs));
        if rescans > 0 {
            Caching::for_rescan::<u32>(self.region().cells())
        } else {
            Caching::Discard
        }
    }

    fn tabled_grid(&self) -> TabledGrid {
        TabledGrid { window: self.region().window(), value_bound: self.style().value_bound() }
    }

    /// The cost of each scan, but for the later ones that repeat the first.
    fn scan_estimates(&self, outputs: &OutputPlan) -> Vec<Estimate> {
        let unordered = self.unordered_scans(outputs).into_iter();
        let mut scans: Vec<_> =
            unordered.map(|cells| UnorderedCells::estimate(self.game, cells)).collect();
        if Self::needs_rows(outputs) {
            scans.push(Ok(shown_tiles_estimate(self.game, self.style())));
        }
        let table_rows = self.separate_table_rows(outputs);
        scans.extend(table_rows.map(|rows| RowTiles::estimate(self.game, rows)));
        // None fails, as the cells have been checked.
        scans.into_iter().flatten().collect()
    }

    /// Runs the unordered scans. Returns the summary of the last, and the position.
    fn scan_unordered(&self, context: &Context<'_>) -> Result<(Summary, Option<Position>)> {
        let mut summary = Summary::default();
        let mut position = self.position.map(|asked| Position::unknown(asked.cell));
        for (number, cells) in self.unordered_scans(context.plan).into_iter().enumerate() {
            summary = Summary::default();
            let mut position = position.as_mut().filter(|_| number == 0);
            let mut chunks = Values::new(context, move || UnorderedCells::new(self.game, cells));
            chunks.scan("cells", Caching::Discard, &mut |chunk| {
                summary.merge(chunk.summary());
                if let Some(position) = &mut position {
                    position.read(self.game, chunk);
                }
                Ok(())
            })?;
        }
        Ok((summary, position))
    }

    /// Writes the `.txt` and `.tex` tables, which are for people to read. They are small, and are
    /// built whole in memory.
    fn write_labelled(&self, tiles: &Values<'_, RowTiles>, context: &Context<'_>) -> Result<()> {
        let style = self.style();
        let mut rows = Vec::new();
        tiles.rescan(&mut |tile| {
            rows.extend(tile.rows().map(<[u32]>::to_vec));
            Ok(())
        })?;
        let arrangement = style.arrangement.for_table();
        let grid = LabelledGrid { arrangement, rows: &rows, origin: style.origin };
        context.write_tables(TablePart::LabelledGrid(&grid))?;
        context.write_latex(|| grid.latex(self.zero_style))
    }

    /// Runs the first scan, which hands each row-tile to `also`, and writes any `.csv` and `.npy`.
    fn scan<'c>(
        &'c self,
        context: &'c Context<'c>,
        also: &mut (dyn FnMut(&Grid) -> Result<()> + Send),
    ) -> Result<ScannedGrid<'c>> {
        let style = self.style();
        let tabled = self.tabled_grid();
        let write_rows = |tile: &Grid| context.write_tables(TablePart::GridRows(tabled, tile));
        context.write_tables(TablePart::GridHeader(tabled))?;
        let table_rows = self.separate_table_rows(context.plan);
        if let Some(rows) = table_rows {
            let mut tiles = Values::new(context, || RowTiles::in_order(self.game, rows));
            tiles.scan("cells", Caching::Discard, &mut |tile| write_rows(tile))?;
        }

        let mut tiles = shown_tiles(self.game, style, context);
        let mut statistics = GridStatistics::default();
        tiles.scan("cells", self.caching(context.plan), &mut |tile| {
            statistics.add(tile, style);
            if table_rows.is_none() {
                write_rows(tile)?;
            }
            also(tile)
        })?;
        Ok(ScannedGrid { tiles, statistics })
    }

    /// Writes the tables and the pictures, and returns the grid's summary.
    fn write_outputs(&self, position: Option<&Position>, context: &Context<'_>) -> Result<Summary> {
        let style = self.style();
        let command = &self.command;
        let fixed_palette =
            self.paints_at_once(context.plan).then(|| style.palette(style.value_bound()));
        let new_canvas = |palette| Canvas::new(style, palette, command, context);
        let mut canvas = fixed_palette.as_ref().map(new_canvas).transpose()?;
        let grid = self.scan(context, &mut |tile| {
            canvas.as_mut().map_or(Ok(()), |canvas| canvas.paint(tile))
        })?;
        if context.plan.has_labelled_grid() {
            self.write_labelled(&grid.tiles, context)?;
        }
        let summary = grid.statistics.summary;

        if let Some(canvas) = canvas {
            canvas.finish()?;
        } else if self.options.paints_row_by_row(context.plan) {
            let palette = style.palette(summary.max);
            let mut canvas = Canvas::new(style, &palette, command, context)?;
            grid.tiles.rescan(&mut |tile| canvas.paint(tile))?;
            canvas.finish()?;
        }
        // Draw any figures, and add the notes.
        let marked = position.filter(|_| style.marks_position);
        picture::draw(&self.options, &[grid], marked, command, context)?;
        if marked != position && self.options.draws_figure(context.plan) {
            context.note("--at lies outside the picture, and is not marked".into());
        }
        Ok(summary)
    }
}

impl Task for GridTask<'_> {
    type Outcome = GridOutcome;

    fn work_bytes(&self, outputs: &OutputPlan) -> u64 {
        let cells = self.region().window();
        let max_tile_cells =
            WIDE_TILE_ROWS * u64::from(cells.size().width()) + MAX_NARROW_TILE_CELLS;
        let tile_text_bytes = cells.size().area().min(max_tile_cells) * BYTES_PER_FIELD as u64;
        let table_bytes = if outputs.has_tables() { tile_text_bytes } else { 0 };
        let kept_bytes = self.caching(outputs).bytes();
        table_bytes + kept_bytes + picture::peak_bytes(&self.options, outputs)
    }

    fn scan_bytes(&self, outputs: &OutputPlan) -> ScanBytes {
        ScanBytes::of_largest(self.scan_estimates(outputs).iter().map(|scan| scan.bytes))
    }

    fn cpu_nanos(&self, outputs: &OutputPlan) -> f64 {
        // This is an upper bound, as values that are kept are not computed again.
        let repeats = Self::later_scans(outputs);
        self.scan_estimates(outputs).iter().map(|scan| scan.cpu_nanos).sum::<f64>()
            + repeats as f64 * shown_tiles_estimate(self.game, self.style()).cpu_nanos
    }

    fn min_table_bytes(&self, format: Format) -> u64 {
        let cells = self.region().window();
        // As text, a cell has at least a digit and a comma.
        let bytes_per_cell =
            if format == Format::Npy { self.tabled_grid().npy().item_bytes as u64 } else { 2 };
        bytes_per_cell * cells.size().area()
    }

    fn suggest_smaller(&self, outputs: &OutputPlan, max_bytes: u64) -> Option<Suggestion> {
        let fits = |options| {
            Self { options, command: self.command.clone(), ..*self }.surely_fits(outputs, max_bytes)
        };
        let extent = picture::largest_extent_that_fits(&self.options, fits)?;
        // A size that leaves out the position would be refused.
        let holds = |position: AskedPosition| extent.region().contains(position.cell);
        self.position.is_none_or(holds).then(|| extent.into())
    }

    fn execute(&self, context: &Context<'_>) -> Result<GridOutcome> {
        let (mut summary, position) = self.scan_unordered(context)?;
        if Self::needs_rows(context.plan) {
            summary = self.write_outputs(position.as_ref(), context)?;
        }
        let extent = self.style().arrangement.extent;
        if self.shows_summary && self.has_unasked_shape {
            let cells = format!("the cells of the link picture, {extent}");
            context.note(format!("the summary covers {cells}; give --size for a square"));
        }
        Ok(GridOutcome {
            position,
            shows_summary: self.shows_summary,
            ..GridOutcome::new(self.game, extent, summary)
        })
    }
}
