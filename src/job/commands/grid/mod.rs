//! The job of `nimsieve grid`.

mod canvas;
pub(super) mod passes;
pub(super) mod picture;
pub(super) mod validate;

use std::path::PathBuf;

use self::picture::Picture;
use crate::count::largest_that_fits;
use crate::error::{Refusal, Result};
use crate::format::metadata::COLORMAP_KEY;
use crate::format::metadata::RecordedCommand;
use crate::format::npy::Npy;
use crate::format::{Format, Product, table};
use crate::job::Outcome;
use crate::job::options::outputs::OutputPlan;
use crate::job::runtime::task::{Context, Task};
use crate::nimhof::{Game, RowTiles, Size, Window};
use crate::oeis::{entry_of_game, game_name};
use crate::render::{Colormap, Origin, Paper};

/// Computes a Sprague-Grundy grid for pictures, tables and a summary.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GridJob {
    /// The game.
    pub game: Game,
    /// The grid's size. By default it just holds the window, or is that of the game's OEIS
    /// picture, or 1000 by 1000.
    pub size: Option<Size>,
    /// The part that is drawn, written and summed up.
    pub window: Option<Window>,
    /// Report the greatest value, the number of zeros and the sum.
    pub summary: bool,
    /// Report the value of this (x, y), and its winning moves. If nothing else is asked, the grid
    /// ends there.
    pub at: Option<(u32, u32)>,
    /// The colours, if not [`Colormap::Hue`].
    pub colormap: Option<Colormap>,
    /// The value at the start of the colour map, if not 1.
    pub vmin: Option<u32>,
    /// The value at the end of the colour map, if not the greatest shown.
    pub vmax: Option<u32>,
    /// The corner that shows the least x and y, if not the top left.
    pub origin: Option<Origin>,
    /// Draw y across and x down.
    pub transpose: bool,
    /// Pixels to a cell's side.
    pub scale: Option<u32>,
    /// Reduce the picture to at most this many pixels a side.
    pub fit: Option<u32>,
    /// Values to draw strongly over a faded grid.
    pub highlight: Vec<u32>,
    /// Add a title, axes and a colour bar.
    pub figure: bool,
    /// Print the values in the cells.
    pub numbers: bool,
    /// The title of a figure.
    pub title: Option<String>,
    /// The size of a figure in print. A width implies `figure`, as does a PDF.
    pub paper: Paper,
    /// `.png`, `.pdf`, `.csv` or `.npy`; with `figure` or `numbers`, also `.svg`.
    pub outputs: Vec<PathBuf>,
    /// The format of the output `-`, if not that of the command's text table.
    pub format: Option<Format>,
}

impl GridJob {
    /// A game's grid, with no outputs yet.
    pub fn new(game: Game) -> Self {
        Self {
            game,
            size: None,
            window: None,
            summary: false,
            at: None,
            colormap: None,
            vmin: None,
            vmax: None,
            origin: None,
            transpose: false,
            scale: None,
            fit: None,
            highlight: Vec::new(),
            figure: false,
            numbers: false,
            title: None,
            paper: Paper::default(),
            outputs: Vec::new(),
            format: None,
        }
    }

    /// A file name for the game without an extension: `A307296`, or `nimhof_1-0_5-3_0-1`.
    pub fn file_stem(&self) -> String {
        const LONGEST: usize = 120;
        if let Some(entry) = entry_of_game(&self.game) {
            return entry.number().into();
        }
        let rules = self.game.rules().iter().map(|rule| format!("_{}-{}", rule.a(), rule.b()));
        let stem = format!("nimhof{}", rules.collect::<String>());
        match stem.get(..LONGEST) {
            Some(start) => format!("{start}_{:08x}", zlib_rs::crc32::crc32(0, stem.as_bytes())),
            None => stem,
        }
    }

    /// The cells on which the value of `at` depends.
    fn up_to_position(&self) -> Option<Window> {
        self.at.and_then(|(x, y)| Window::new(0..=x, 0..=y).ok())
    }

    /// The cells that go into the outputs.
    pub(super) fn cells(&self) -> Window {
        let usual = || entry_of_game(&self.game)?.picture_size();
        let size = || self.size.or_else(usual).or(Size::square(1000).ok());
        let is_alone = self.size.is_none() && !self.summary && self.outputs.is_empty();
        self.window
            .or(self.up_to_position().filter(|_| is_alone))
            .or_else(|| size().map(Window::from))
            .expect("1000 is a valid side")
    }

    /// The cells, turned so that the rows are those of the picture.
    fn shown(&self) -> Window {
        if self.transpose { self.cells().transposed() } else { self.cells() }
    }

    /// A game and the cells, turned like that if they are `for_picture`.
    pub(super) fn oriented(&self, game: &Game, for_picture: bool) -> (Game, Window) {
        match for_picture && self.transpose {
            true => (game.transposed(), self.shown()),
            false => (game.clone(), self.cells()),
        }
    }

    /// No value is greater, as T(x,y) <= x + y.
    fn bound(&self) -> u32 {
        self.cells().x().end() + self.cells().y().end()
    }

    /// Whether the tables and the picture need the cells in different orders.
    fn is_crossed(&self, demand: &OutputPlan) -> bool {
        self.transpose && demand.has_tables()
    }

    /// Adds to a command the options that decide a picture.
    pub(super) fn record(&self, command: RecordedCommand) -> RecordedCommand {
        let mut recipe = command
            .option("--size", self.window.is_none().then(|| self.cells().size()))
            .option("--window", self.window)
            .option("--colormap", self.colormap.as_ref().filter(|&map| *map != Colormap::Hue))
            .option("--vmin", self.vmin)
            .option("--vmax", self.vmax)
            .option("--origin", self.origin.filter(|&origin| origin != Origin::TopLeft))
            .flag("--transpose", self.transpose)
            .option("--scale", self.scale)
            .option("--fit", self.fit)
            .list("--highlight", &self.highlight)
            .flag("--figure", self.figure)
            .flag("--numbers", self.numbers)
            .option("--title", self.title.as_ref())
            .paper(self.paper);
        if let Some(Colormap::Table(table)) = &self.colormap {
            let text = String::from_utf8_lossy(&table::colormap(table)).into();
            recipe.attachments.push((COLORMAP_KEY, text));
        }
        recipe
    }

    fn recipe(&self) -> RecordedCommand {
        self.record(RecordedCommand::new("grid").argument(game_name(&self.game)))
    }
}

impl Task for GridJob {
    fn name(&self) -> String {
        format!("grid {}", game_name(&self.game))
    }

    fn products(&self) -> &'static [Product] {
        &[Product::Grid, Product::Picture]
    }

    fn outputs(&self) -> (Vec<PathBuf>, Option<Format>) {
        (self.outputs.clone(), self.format)
    }

    fn paper(&self) -> Paper {
        self.paper
    }

    fn validate(&self, demand: &OutputPlan) -> Result<(), Refusal> {
        validate::validate(&Picture::of(self), demand)
    }

    fn estimate(&self, demand: &OutputPlan) -> u64 {
        let computing = |for_picture| {
            let (game, cells) = self.oriented(&self.game, for_picture);
            RowTiles::peak_bytes(&game, cells.bounding_grid())
        };
        let size = self.cells().size();
        // A row-tile as text, at 12 bytes a cell.
        let tables = u64::from(demand.has_tables())
            * (size.area() * 12).min(32 * 12 * u64::from(size.width()) + (24 << 20));
        let pictures = Picture::of(self).estimate(demand);
        let position =
            self.up_to_position().map_or(0, |cells| RowTiles::peak_bytes(&self.game, cells.size()));
        computing(true).max(computing(!demand.has_tables())).max(position) + tables + pictures
    }

    fn work(&self, demand: &OutputPlan) -> f64 {
        let position = self.up_to_position().filter(|&cells| cells != self.cells());
        let computing = |cells: Window| RowTiles::cpu_nanos(&self.game, cells.bounding_grid());
        (1 + demand.pages().len()) as f64 * computing(self.cells())
            + position.map_or(0.0, computing)
    }

    fn least_bytes(&self, format: Format) -> u64 {
        let cell = if format == Format::Npy { Npy::new(self.cells()).item_bytes as u64 } else { 2 };
        u64::from(!format.is_picture()) * cell * self.cells().size().area()
    }

    fn smaller(&self, demand: &OutputPlan, bytes: u64) -> Option<(&'static str, String)> {
        let reach = self.cells().bounding_grid();
        let with_side =
            |side| Self { size: Some(reach.cropped(side)), window: None, ..self.clone() };
        let side = largest_that_fits(reach.longer_side().into(), |side| {
            with_side(side).estimate(demand) <= bytes
        })?;
        Some(("size", reach.cropped(side).to_string()))
    }

    fn execute(&self, context: &Context<'_>) -> Result<Outcome> {
        passes::run(self, context).map(Outcome::Grid)
    }
}
