//! `nimsieve gallery`: several games side by side. By default they are the catalogue's first nine.
//!
//! The command takes the picture options of `grid`, and [`picture`] draws its figure.

use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use serde::Serialize;

use super::grid::outcome::GridOutcome;
use super::heatmaps::picture::{self, ScannedGrid, shown_tiles, shown_tiles_estimate};
use super::heatmaps::statistics::GridStatistics;
use crate::count::require_option_within;
use crate::error::{Refusal, Result, refuse};
use crate::format::metadata::RecordedCommand;
use crate::format::{ContentKind, Format};
use crate::job::arguments::files::Files;
use crate::job::arguments::record;
use crate::job::arguments::values::small_count;
use crate::job::options::cells::CellOptions;
use crate::job::options::heatmap::{CheckedHeatmap, HeatmapOptions, HeatmapRequest};
use crate::job::options::lettering::LetteringOptions;
use crate::job::options::outputs::{OutputPlan, OutputRequest};
use crate::job::options::paper::PaperOptions;
use crate::job::runtime::context::Context;
use crate::job::runtime::task::{Arguments, BoxedTask, Task};
use crate::job::runtime::values::Caching;
use crate::nimhof::{Extent, Game, ScanBytes, Shape, Size, Window};
use crate::oeis::{self, MAIN_GAMES};
use crate::render::Colormap;
use crate::render::heatmaps::style::Decoration;

/// The most games in a gallery: one for each letter that can name a panel.
const MAX_GAMES: usize = 26;
/// The most games that stand in one row by default. More games are arranged roughly in a square.
const MAX_SINGLE_ROW: usize = 3;
/// The default side of each grid, in cells. The patterns look alike at every size.
const DEFAULT_SIDE: u32 = 500;
/// The default side for the catalogue, which keeps its picture under 2 MB.
const CATALOGUE_SIDE: u32 = 384;

const EXAMPLES: &str = "\
Examples:
  nimsieve gallery -o games.svg
  nimsieve gallery wythoff \"1,0 1,1 3,2 0,1\" --size 300 --width 16cm -o two.pdf";

/// Draw games side by side: your own with one colour bar, or the catalogue's.
#[derive(Args, Clone, Debug, Default, Serialize)]
#[command(after_help = EXAMPLES)]
#[non_exhaustive]
pub struct GalleryJob {
    /// The games, each as one argument. Default: the nine of the main job.
    #[arg(value_name = "GAME", value_parser = oeis::game)]
    pub games: Vec<Game>,
    /// The most panels side by side.
    #[arg(long, value_name = "N", value_parser = small_count)]
    pub columns: Option<u32>,
    /// The grid's size in cells. Default: 500, or 384 for the catalogue.
    #[arg(long, value_name = "N|WxH")]
    pub size: Option<Size>,
    /// square, or the first --size antidiagonals as corner, right or isosceles.
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    pub shape: Option<Shape>,
    /// On a spiral: the number of rings around the centre. Default: 250.
    #[arg(long, value_name = "R", value_parser = small_count, hide_short_help = true)]
    pub radius: Option<u32>,
    /// Only these cells, both ends included.
    #[arg(long, value_name = "X0..X1,Y0..Y1", allow_hyphen_values = true, hide_short_help = true)]
    pub window: Option<Window>,
    /// A .png, .svg or .pdf file, or - for standard output; may be repeated. Default on the
    /// command line: out/gallery.png.
    #[arg(short, long = "output", value_name = "FILE")]
    #[serde(skip)]
    pub outputs: Vec<PathBuf>,
    /// The format of -o -, named by its extension.
    #[arg(long, value_name = "EXT", hide_short_help = true)]
    #[serde(skip)]
    pub format: Option<Format>,
    /// hue, oklch, viridis, magma, gray, plain (black zeros on white), or a CSV file of
    /// value,r,g,b. Default: hue.
    #[arg(long, value_name = "NAME|FILE", value_hint = ValueHint::FilePath)]
    #[arg(value_parser = Files::in_working_folder().colormap_parser())]
    pub colormap: Option<Colormap>,
    /// Give the catalogue's games axes and one colour bar too.
    #[arg(long)]
    pub figure: bool,
    /// How the cells are drawn.
    #[command(flatten)]
    #[serde(flatten)]
    pub heatmap: HeatmapOptions,
    /// The title, the labels and the font of a figure.
    #[command(flatten)]
    #[serde(flatten)]
    pub lettering: LetteringOptions,
    /// The size of a figure in print.
    #[command(flatten)]
    #[serde(flatten)]
    pub paper: PaperOptions,
}

/// The games that were drawn side by side.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GalleryOutcome {
    /// The outcome of each game, in the order of the panels.
    pub games: Vec<GridOutcome>,
}

/// A gallery prints nothing.
impl Display for GalleryOutcome {
    fn fmt(&self, _: &mut Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

impl Arguments for GalleryJob {
    type Outcome = GalleryOutcome;

    fn title(&self) -> String {
        "gallery".into()
    }

    fn games(&self) -> Vec<&Game> {
        self.games.iter().collect()
    }

    fn output_request(&self) -> OutputRequest {
        OutputRequest {
            paths: self.outputs.clone(),
            format: self.format,
            paper: self.paper.paper(),
            contents: &[ContentKind::Picture],
            text_table: None,
        }
    }

    fn add_default_output(&mut self, folder: &Path) {
        if self.outputs.is_empty() {
            self.outputs.push(folder.join("gallery.png"));
        }
    }

    fn inputs(&self) -> Vec<PathBuf> {
        self.lettering.inputs().chain(self.colormap.as_ref().and_then(Colormap::file)).collect()
    }

    fn to_task(&self, outputs: &OutputPlan) -> Result<BoxedTask<'_, GalleryOutcome>, Refusal> {
        if self.games.len() > MAX_GAMES {
            refuse!("games" => "{} games are too many for one figure; give at most {MAX_GAMES}", self.games.len());
        }
        require_option_within("columns", self.columns.unwrap_or(1), 1..=MAX_GAMES as u64)?;
        let is_catalogue = self.games.is_empty();
        let games: Vec<_> = if is_catalogue {
            MAIN_GAMES.into_iter().map(oeis::game).collect::<Result<_>>()?
        } else {
            self.games.clone()
        };
        let columns = match self.columns {
            Some(columns) => games.len().min(columns as usize),
            None if games.len() <= MAX_SINGLE_ROW => games.len(),
            None => (games.len() - 1).isqrt() + 1,
        };
        let decoration =
            if is_catalogue && !self.figure { Decoration::Catalogue } else { Decoration::Panels };
        let side = if is_catalogue { CATALOGUE_SIDE } else { DEFAULT_SIDE };
        let default = match games[0].spiral() {
            Some(spiral) => Extent::Radius(side / 2, spiral),
            None => Extent::Size(Size::square(side)?),
        };
        let chosen = CellOptions {
            size: self.size,
            window: self.window,
            shape: self.shape,
            radius: self.radius,
        };
        let extent = chosen.check(&Vec::from_iter(&games), default)?;
        let request = HeatmapRequest {
            games,
            versus: None,
            position: None,
            columns,
            extent,
            colormap: self.colormap.as_ref(),
            decoration,
            heatmap: &self.heatmap,
            lettering: &self.lettering,
            paper: self.paper,
        };
        let options = request.check(outputs)?;

        let CellOptions { size, window, shape, radius } = extent.into();
        let mut command =
            record::command("gallery", &Self { size, window, shape, radius, ..self.clone() });
        record::attach_colormap(self.colormap.as_ref(), &mut command);
        Ok(Box::new(GalleryTask { options, command }))
    }
}

struct GalleryTask<'a> {
    options: CheckedHeatmap<'a>,
    command: RecordedCommand,
}

impl GalleryTask<'_> {
    fn caching(&self, outputs: &OutputPlan) -> Caching {
        let style = &self.options.style;
        let cells = style.games.len() as u64 * style.arrangement.region().cells();
        if outputs.has_pictures() { Caching::for_rescan::<u32>(cells) } else { Caching::Discard }
    }
}

impl Task for GalleryTask<'_> {
    type Outcome = GalleryOutcome;

    fn work_bytes(&self, outputs: &OutputPlan) -> u64 {
        self.caching(outputs).bytes() + picture::peak_bytes(&self.options, outputs)
    }

    fn scan_bytes(&self, _: &OutputPlan) -> ScanBytes {
        let style = &self.options.style;
        let bytes_of = |game: &Game| shown_tiles_estimate(game, style).bytes;
        ScanBytes::of_largest(style.games.iter().map(bytes_of))
    }

    fn cpu_nanos(&self, outputs: &OutputPlan) -> f64 {
        let style = &self.options.style;
        let nanos_of = |game: &Game| shown_tiles_estimate(game, style).cpu_nanos;
        let scans = 1 + outputs.pages().len();
        scans as f64 * style.games.iter().map(nanos_of).sum::<f64>()
    }

    fn execute(&self, context: &Context<'_>) -> Result<GalleryOutcome> {
        let style = &self.options.style;
        let mut grids = Vec::new();
        for game in &style.games {
            let mut tiles = shown_tiles(game, style, context);
            let mut statistics = GridStatistics::default();
            tiles.scan("cells", self.caching(context.plan), &mut |tile| {
                statistics.add(tile, style);
                Ok(())
            })?;
            grids.push(ScannedGrid { tiles, statistics });
        }
        picture::draw(&self.options, &grids, None, &self.command, context)?;

        let outcome = |(game, grid): (&Game, &ScannedGrid<'_>)| {
            GridOutcome::new(game, style.arrangement.extent, grid.statistics.summary)
        };
        Ok(GalleryOutcome { games: style.games.iter().zip(&grids).map(outcome).collect() })
    }
}
