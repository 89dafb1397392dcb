//! The job of `nimsieve grid`.

mod canvas;
mod passes;
mod validate;

use std::path::PathBuf;

use super::demand::Demand;
use super::series::kept_bytes;
use super::task::{Context, Task};
use super::{Outcome, plot};
use crate::count::largest_passing;
use crate::error::{Refusal, Result};
use crate::format::recipe::Recipe;
use crate::format::{Format, Product, colormap, png};
use crate::nimhof::{Game, RowTiles, Size, Window};
use crate::oeis::{entry_of_game, game_name};
use crate::render::heatmap::Zoom;
use crate::render::{Colormap, Origin};

/// The side that a figure's heatmap aims at, in pixels.
const FIGURE_SIDE: u32 = 1200;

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
    /// The colours, if not [`Colormap::Hue`].
    pub colormap: Option<Colormap>,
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
    /// `.png`, `.csv` or `.npy`; with `figure` or `numbers`, also `.svg`.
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
            colormap: None,
            vmax: None,
            origin: None,
            transpose: false,
            scale: None,
            fit: None,
            highlight: Vec::new(),
            figure: false,
            numbers: false,
            title: None,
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
        let rules = self
            .game
            .rules()
            .iter()
            .map(|rule| format!("_{}-{}", rule.a(), rule.b()));
        let stem = format!("nimhof{}", rules.collect::<String>());
        match stem.get(..LONGEST) {
            Some(start) => format!("{start}_{:08x}", zlib_rs::crc32::crc32(0, stem.as_bytes())),
            None => stem,
        }
    }

    /// The cells that go into the outputs.
    fn cells(&self) -> Window {
        let usual = || entry_of_game(&self.game)?.picture_size();
        let size = || self.size.or_else(usual).or(Size::square(1000).ok());
        self.window
            .or_else(|| size().map(Window::from))
            .expect("1000 is a valid side")
    }

    /// The game and its cells, turned so that the rows are those of a picture if `for_picture`.
    fn oriented(&self, for_picture: bool) -> (Game, Window) {
        match for_picture && self.transpose {
            true => (self.game.transposed(), self.cells().transposed()),
            false => (self.game.clone(), self.cells()),
        }
    }

    /// No value is greater, as T(x,y) <= x + y.
    fn bound(&self) -> u32 {
        self.cells().x().end() + self.cells().y().end()
    }

    /// Whether the picture is drawn in memory, and not streamed.
    fn is_scene(&self, demand: &Demand) -> bool {
        self.figure || self.numbers || demand.wants_figure
    }

    /// Whether the colours wait for the greatest value.
    fn needs_range(&self) -> bool {
        self.vmax.is_none() && !matches!(self.colormap, Some(Colormap::Table(_)))
    }

    /// Whether the tables and the picture need the cells in different orders.
    fn is_crossed(&self, demand: &Demand) -> bool {
        self.transpose && demand.has_tables()
    }

    fn kept_bytes(&self, demand: &Demand) -> u64 {
        let is_useful = demand.has_pictures() && self.needs_range() && !self.is_crossed(demand);
        u64::from(is_useful) * kept_bytes::<u32>(self.cells().size().area())
    }

    /// The least scale at which a cell has room for its number.
    fn legible_scale(&self) -> u32 {
        (10 * (self.bound().max(10).ilog10() + 1)).max(24)
    }

    fn zoom(&self) -> Zoom {
        let size = self.cells().size();
        let filling = FIGURE_SIDE / size.longer_side();
        match (self.scale, self.fit) {
            (Some(scale), _) => Zoom::Enlarge(scale),
            (_, Some(side)) => Zoom::fitting(size, side),
            _ if self.numbers => Zoom::Enlarge(filling.clamp(self.legible_scale(), 120)),
            _ if self.figure && filling > 0 => Zoom::Enlarge(filling),
            _ if self.figure => Zoom::fitting(size, FIGURE_SIDE),
            _ => Zoom::Enlarge(1),
        }
    }

    /// The heatmap's width and height in pixels.
    fn pixels(&self) -> (u64, u64) {
        let size = self.oriented(true).1.size();
        (
            self.zoom().pixels(size.width()),
            self.zoom().pixels(size.height()),
        )
    }

    fn recipe(&self) -> Recipe {
        let highlight: Vec<_> = self.highlight.iter().map(u32::to_string).collect();
        let mut recipe = Recipe::new("grid")
            .argument(game_name(&self.game))
            .option("--size", self.window.is_none().then(|| self.cells().size()))
            .option("--window", self.window)
            .option(
                "--colormap",
                self.colormap.as_ref().filter(|&map| *map != Colormap::Hue),
            )
            .option("--vmax", self.vmax)
            .option(
                "--origin",
                self.origin.filter(|&origin| origin != Origin::TopLeft),
            )
            .flag("--transpose", self.transpose)
            .option("--scale", self.scale)
            .option("--fit", self.fit)
            .option(
                "--highlight",
                (!highlight.is_empty()).then(|| highlight.join(",")),
            )
            .flag("--figure", self.figure)
            .flag("--numbers", self.numbers)
            .option("--title", self.title.as_ref());
        if let Some(Colormap::Table(table)) = &self.colormap {
            let text = String::from_utf8_lossy(&colormap::encode(table)).into();
            recipe.attachments.push(("Colormap", text));
        }
        recipe
    }

    fn estimate_pictures(&self, demand: &Demand) -> u64 {
        const BYTES_PER_COLOUR: u64 = 56;
        let (width, height) = self.pixels();
        let colours = u64::from(self.bound().max(self.vmax.unwrap_or(0))) * BYTES_PER_COLOUR;
        let kept = self.kept_bytes(demand);
        // A figure's margins are up to a third of its longer side.
        let margin = width.max(height) / 3 + 300;
        let drawing = match self.is_scene(demand) {
            true => 2 * plot::estimate_drawing((width + margin) * (height + margin)),
            false => png::estimate() * self.outputs.len() as u64 + canvas::SPOOL_BYTES as u64,
        };
        colours + kept + drawing + 64 * width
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

    fn validate(&self, demand: &Demand) -> Result<(), Refusal> {
        validate::validate(self, demand)
    }

    fn estimate(&self, demand: &Demand) -> u64 {
        let computing = |for_picture| {
            let (game, cells) = self.oriented(for_picture);
            RowTiles::estimate(&game, cells.reach())
        };
        let size = self.cells().size();
        // A row-tile as text, at 12 bytes a cell.
        let tables = u64::from(demand.has_tables())
            * (size.area() * 12).min(32 * 12 * u64::from(size.width()) + (24 << 20));
        let pictures = if demand.has_pictures() {
            self.estimate_pictures(demand)
        } else {
            0
        };
        computing(true).max(computing(!demand.has_tables())) + tables + pictures
    }

    fn smaller(&self, demand: &Demand, bytes: u64) -> Option<(&'static str, String)> {
        let reach = self.cells().reach();
        let with_side = |side| Self {
            size: Some(reach.cropped(side)),
            window: None,
            ..self.clone()
        };
        let side = largest_passing(reach.longer_side().into(), |side| {
            with_side(side).estimate(demand) <= bytes
        })?;
        Some(("size", reach.cropped(side).to_string()))
    }

    fn execute(&self, context: &Context<'_>) -> Result<Outcome> {
        passes::run(self, context).map(Outcome::Grid)
    }
}
