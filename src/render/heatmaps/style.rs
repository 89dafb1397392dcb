//! What the user has chosen about a picture of grids, and the sizes and colours that follow from
//! it.
//!
//! `job/options/heatmap` makes a [`HeatmapStyle`] from a job's fields, and checks it.

use super::arrangement::Arrangement;
use super::origin::Origin;
use super::versus;
use super::zoom::Zoom;
use crate::nimhof::{Game, Size};
use crate::render::figure::frame::Frame;
use crate::render::figure::lettering::{VALUE, usual_names};
use crate::render::figure::page::Page;
use crate::render::figure::scene::Point;
use crate::render::{Colormap, Lettering, Palette, Rgb};

/// The width that the heatmaps of a figure aim at together on the screen. It fills a usual window.
const FIGURE_PIXELS: u32 = 1200;
/// The least width that each heatmap aims at, however many there are.
const MIN_PANEL_PIXELS: u32 = 500;

/// The side that a cell needs for each digit of a legible number.
const PIXELS_PER_DIGIT: u32 = 10;
/// The side that a cell needs for the height of its number.
const MIN_NUMBERED_CELL_PIXELS: u32 = 24;
/// The greatest side of a numbered cell, unless the user sets one. Larger numbers would dwarf the
/// labels.
const MAX_NUMBERED_CELL_PIXELS: u32 = 120;

/// What stands around the cells.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Decoration {
    /// Nothing but the cells.
    Bare,
    /// A title, axes and a colour bar.
    Figure,
    /// A title, axes and a colour bar, and a letter and a game's name or rules over each panel.
    Panels,
    /// A title, and a game's name and rules over each panel. Each panel has colours of its own.
    Catalogue,
}

#[derive(Clone)]
pub(crate) struct HeatmapStyle<'a> {
    /// The game of each panel.
    pub games: Vec<Game>,
    /// The game that the one panel's game is compared with. The picture then shows how each cell's
    /// two values are related.
    pub versus: Option<&'a Game>,
    /// The number of panels side by side.
    pub columns: usize,
    /// The cells of each game, and where they stand.
    pub arrangement: Arrangement,
    /// The colour around cells that do not fill their rectangle.
    pub background: Rgb,
    /// What stands around the cells on the screen. In print nothing is bare.
    pub decoration: Decoration,
    pub lettering: Lettering,
    pub colormap: &'a Colormap,
    pub vmin: Option<u32>,
    pub vmax: Option<u32>,
    pub highlight: Vec<u32>,
    pub origin: Origin,
    pub resize: Option<Resize>,
    pub has_numbers: bool,
    /// Whether a figure marks a position and its winning moves.
    pub marks_position: bool,
}

/// A size in pixels that the user has asked for. It holds in print too.
#[derive(Clone, Copy)]
pub(crate) enum Resize {
    /// The side of each cell, in pixels.
    Scale(u32),
    /// The greatest side of a whole heatmap, in pixels.
    Fit(u32),
}

impl HeatmapStyle<'_> {
    /// The numbers of cells that a heatmap has room for, across and down.
    pub fn size(&self) -> Size {
        self.arrangement.size()
    }

    /// The side of a cell, when the cells fill a frame.
    pub(super) fn cell_side(&self, frame: &Frame) -> f32 {
        frame.rect.width.max(frame.rect.height) / self.size().longer_side() as f32
    }

    /// The centre of the cell in a column and a row, when the cells fill a frame.
    pub(super) fn centre(&self, frame: &Frame, (column, row): (i32, i32)) -> Point {
        let (across, down) = self.arrangement.centre(column, row);
        frame.point(across, down)
    }

    /// Whether the picture on a page has nothing around its cells.
    pub fn is_bare_on(&self, page: Page) -> bool {
        self.decoration == Decoration::Bare && page == Page::Screen
    }

    /// Whether most cells are white.
    pub fn is_plain(&self) -> bool {
        *self.colormap == Colormap::Plain
    }

    /// Whether the picture has a colour bar, if it is drawn as a figure.
    pub fn has_colour_bar(&self) -> bool {
        self.decoration != Decoration::Catalogue && !self.is_plain() && self.versus.is_none()
    }

    /// The names of the labels that the picture has as a figure.
    pub fn label_names(&self) -> Vec<String> {
        let mut names = usual_names(self.games.len());
        if self.decoration == Decoration::Catalogue {
            names.retain(|name| name != "x" && name != "y");
        }
        if self.has_colour_bar() || !self.highlight.is_empty() {
            names.push(VALUE.into());
        }
        names.extend(self.versus.iter().flat_map(|_| versus::key_names()));
        if self.marks_position {
            names.extend(["position", "reached", "moves"].map(String::from));
        }
        names.extend(self.highlight.iter().map(u32::to_string));
        names
    }

    /// The number of rows of panels.
    pub fn rows(&self) -> usize {
        self.games.len().div_ceil(self.columns)
    }

    /// The colours for values up to `greatest`.
    pub fn palette(&self, greatest: u32) -> Palette {
        if self.versus.is_some() {
            return versus::palette();
        }
        Palette::new(self.colormap, (self.vmin, self.vmax), greatest, &self.highlight)
    }

    /// Whether the colours are known before the greatest value is.
    pub fn has_fixed_colours(&self) -> bool {
        self.vmax.is_some() || matches!(self.colormap, Colormap::Plain | Colormap::Table(_))
    }

    /// A value that no cell of any game exceeds.
    pub fn value_bound(&self) -> u32 {
        let region = self.arrangement.region();
        self.games.iter().map(|game| game.value_bound(region)).max().unwrap_or(0)
    }

    /// The least scale at which a cell has room for its number.
    pub fn legible_scale(&self) -> u32 {
        let digits = self.value_bound().max(1).ilog10() + 1;
        (PIXELS_PER_DIGIT * digits).max(MIN_NUMBERED_CELL_PIXELS)
    }

    /// How cells become pixels on the screen: by `--scale` or `--fit`, or else by what suits the
    /// picture.
    pub fn zoom(&self) -> Zoom {
        let cells = self.size();
        let natural_scale = self.arrangement.natural_scale();
        let panel_pixels = (FIGURE_PIXELS / self.columns as u32).max(MIN_PANEL_PIXELS);
        // At a multiple of the natural scale, every cell starts at a whole pixel.
        let filling_scale = panel_pixels / cells.longer_side() / natural_scale * natural_scale;
        match self.resize {
            Some(Resize::Scale(scale)) => Zoom::Enlarge(scale),
            Some(Resize::Fit(side)) if natural_scale * cells.longer_side() <= side => {
                Zoom::Enlarge(natural_scale)
            }
            Some(Resize::Fit(side)) => Zoom::fitting(cells, side),
            None if self.has_numbers => {
                Zoom::Enlarge(filling_scale.clamp(self.legible_scale(), MAX_NUMBERED_CELL_PIXELS))
            }
            None if self.decoration == Decoration::Bare => Zoom::Enlarge(natural_scale),
            None if filling_scale > 0 => Zoom::Enlarge(filling_scale),
            None => Zoom::fitting(cells, panel_pixels),
        }
    }

    /// The width and the height of one heatmap on the screen, in pixels.
    pub fn panel_pixels(&self) -> (u64, u64) {
        let cells = self.size();
        (self.zoom().pixels(cells.width()), self.zoom().pixels(cells.height()))
    }

    /// The width and the height of all heatmaps together on the screen, in pixels.
    pub fn total_pixels(&self) -> (u64, u64) {
        let (width, height) = self.panel_pixels();
        (self.columns as u64 * width, self.rows() as u64 * height)
    }
}
