//! `grid --versus`: two games compared cell by cell.
//!
//! [`grid`](super) makes this task in place of its own. The colours are fixed, so the first
//! scan also paints a bare heatmap.

use super::arguments::GridJob;
use super::outcome::{GridOutcome, Versus};
use crate::error::{Refusal, Result, refuse};
use crate::format::metadata::RecordedCommand;
use crate::job::commands::heatmaps::canvas::Canvas;
use crate::job::commands::heatmaps::picture::{self, ScannedGrid};
use crate::job::commands::heatmaps::statistics::GridStatistics;
use crate::job::options::heatmap::CheckedHeatmap;
use crate::job::options::outputs::OutputPlan;
use crate::job::runtime::context::Context;
use crate::job::runtime::task::{Suggestion, Task};
use crate::job::runtime::values::{Caching, Values};
use crate::nimhof::{ComparedTiles, Comparison, Estimate, Game, RowOrder, ScanBytes, Summary};

/// Refuses `--versus` where it does not go with a job's other options.
pub(super) fn check(job: &GridJob, outputs: &OutputPlan) -> Result<(), Refusal> {
    if job.versus.is_none() {
        return Ok(());
    }
    if outputs.has_tables() {
        refuse!("output" => "--versus is printed or drawn, and makes no table; name a picture, or write each game's table by itself");
    }
    for (option, is_given) in [
        ("at", job.at.is_some()),
        ("colormap", job.colormap.is_some()),
        ("vmin", job.heatmap.vmin.is_some()),
        ("vmax", job.heatmap.vmax.is_some()),
        ("highlight", !job.heatmap.highlight.is_empty()),
        ("numbers", job.heatmap.numbers),
    ] {
        if is_given {
            refuse!(unusable option, "versus" => "--{option} is about one game's values, and --versus shows how two differ; drop one of them");
        }
    }
    Ok(())
}

pub(super) struct VersusTask<'a> {
    pub games: [&'a Game; 2],
    pub options: CheckedHeatmap<'a>,
    pub command: RecordedCommand,
    pub shows_summary: bool,
}

impl VersusTask<'_> {
    fn order(&self, outputs: &OutputPlan) -> RowOrder {
        let shown = self.options.style.arrangement.order;
        if outputs.has_pictures() {
            shown
        } else {
            ComparedTiles::fastest_order(self.games, shown.region)
        }
    }

    /// The cost of one scan. It cannot fail, as the cells have been checked.
    fn estimate(&self, outputs: &OutputPlan) -> Estimate {
        ComparedTiles::estimate(self.games, self.order(outputs)).unwrap_or_default()
    }

    fn caching(&self, outputs: &OutputPlan) -> Caching {
        if self.options.pages_in_memory(outputs).is_empty() {
            return Caching::Discard;
        }
        Caching::for_rescan::<u32>(self.options.style.arrangement.region().cells())
    }
}

impl Task for VersusTask<'_> {
    type Outcome = GridOutcome;

    fn work_bytes(&self, outputs: &OutputPlan) -> u64 {
        self.caching(outputs).bytes() + picture::peak_bytes(&self.options, outputs)
    }

    fn scan_bytes(&self, outputs: &OutputPlan) -> ScanBytes {
        self.estimate(outputs).bytes
    }

    fn cpu_nanos(&self, outputs: &OutputPlan) -> f64 {
        let scans = 1 + self.options.pages_in_memory(outputs).len();
        scans as f64 * self.estimate(outputs).cpu_nanos
    }

    fn suggest_smaller(&self, outputs: &OutputPlan, max_bytes: u64) -> Option<Suggestion> {
        let smaller = |options| Self { options, command: self.command.clone(), ..*self };
        let fits = |options| smaller(options).surely_fits(outputs, max_bytes);
        picture::largest_extent_that_fits(&self.options, fits).map(Suggestion::from)
    }

    fn execute(&self, context: &Context<'_>) -> Result<GridOutcome> {
        let Self { games, options, command, shows_summary } = self;
        let style = &options.style;
        let palette = style.palette(0);
        let new_canvas = || Canvas::new(style, &palette, command, context);
        let mut canvas = options.paints_row_by_row(context.plan).then(new_canvas).transpose()?;

        let order = self.order(context.plan);
        let mut tiles = Values::new(context, || ComparedTiles::new(*games, order));
        let (mut summary, mut comparison) = (Summary::default(), Comparison::default());
        tiles.scan("cells", self.caching(context.plan), &mut |tile| {
            summary.merge(tile.summary);
            comparison.merge(tile.comparison);
            canvas.as_mut().map_or(Ok(()), |canvas| canvas.paint(&tile.relations))
        })?;
        canvas.map_or(Ok(()), Canvas::finish)?;
        picture::draw(
            options,
            &[ScannedGrid { tiles, statistics: GridStatistics::default() }],
            None,
            command,
            context,
        )?;

        Ok(GridOutcome {
            versus: Some(Versus { game: games[1].clone(), comparison }),
            shows_summary: *shows_summary,
            ..GridOutcome::new(games[0], style.arrangement.extent, summary)
        })
    }
}
