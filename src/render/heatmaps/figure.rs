//! Heatmaps in a figure: one game or several, with axes and a colour bar.

use super::inset::Inset;
use super::painter::Zoom;
use crate::error::Result;
use crate::nimhof::{Game, Window};
use crate::oeis::entry_of_game;
use crate::render::figure::axis::{Axis, Scale};
use crate::render::figure::colour_bar::ColourBar;
use crate::render::figure::font::Label;
use crate::render::figure::frame::Frame;
use crate::render::figure::legend::{Legend, Sample, letter};
use crate::render::figure::page::{Metrics, Page};
use crate::render::figure::scene::{Rect, Scene};
use crate::render::figure::spec::{Chart, FigureSpec, Screen, Shape};
use crate::render::{Origin, Palette};

/// A game's A-number and name, if it has them.
fn game_number(game: &Game) -> Option<String> {
    let entry = entry_of_game(game)?;
    let name = entry.name().map(|name| format!(" ({name})"));
    Some(format!("{}{}", entry.number(), name.unwrap_or_default()))
}

/// The same, and its rules.
pub(crate) fn game_title(game: &Game) -> String {
    match game_number(game) {
        Some(number) if number.ends_with(')') => format!("{number}: {game}"),
        Some(number) => format!("{number}: NimHof {game}"),
        None => format!("NimHof {game}"),
    }
}

/// What stands around the cells.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Decoration {
    /// Nothing.
    Bare,
    /// A title, axes and a colour bar.
    Figure,
    /// The same, and a letter and the rules over each panel.
    Panels,
    /// A title, and names and rules. Each panel has colours of its own.
    Catalogue,
}

/// One game of a figure.
pub(crate) struct Heatmap<'a> {
    pub game: &'a Game,
    pub palette: &'a Palette,
}

pub(crate) struct GridPlot<'a> {
    pub heatmaps: Vec<Heatmap<'a>>,
    pub decoration: Decoration,
    pub columns: usize,
    pub title: Option<&'a str>,
    /// The cells, with the picture's columns as its x.
    pub cells: Window,
    pub transposed: bool,
    pub origin: Origin,
    /// The zoom on the screen, and whether the user chose it, so that it holds in print too.
    pub zoom: (Zoom, bool),
    pub has_numbers: bool,
    /// The greatest value shown.
    pub greatest: u32,
}

impl<'a> GridPlot<'a> {
    /// The scene without its cells, and an inset to paint for each game.
    pub fn lay_out(&self, page: Page) -> Result<(Scene, Vec<Inset<'a>>)> {
        let (size, zoom) = (self.cells.size(), self.zoom.0);
        let pixels = (zoom.pixels(size.width()) as f32, zoom.pixels(size.height()) as f32);
        let (scene, frames) = if self.decoration == Decoration::Bare {
            let ((x, y), rect) = (self.axes(None), Rect::new(0.0, 0.0, pixels.0, pixels.1));
            let scene =
                Scene::new(pixels.0 as u32, pixels.1 as u32, game_title(self.heatmaps[0].game));
            (scene, vec![Frame { rect, x, y, metrics: Metrics::screen(0.0) }])
        } else {
            self.sheet(pixels, (page == Page::Screen).then_some(zoom)).lay_out(page)?
        };
        let inset = |(heatmap, frame): (&Heatmap<'a>, Frame)| {
            let side = frame.rect.width.max(frame.rect.height) as u32;
            let zoom =
                if page == Page::Screen || self.zoom.1 { zoom } else { Zoom::covering(size, side) };
            Inset::new(
                frame,
                heatmap.palette,
                self.cells,
                zoom,
                self.origin,
                self.has_numbers.then_some(self.greatest),
            )
        };
        Ok((scene, self.heatmaps.iter().zip(frames).map(inset).collect()))
    }

    fn sheet(&self, pixels: (f32, f32), zoom: Option<Zoom>) -> FigureSpec<'a> {
        let ((x, y), palette) = (self.axes(zoom), self.heatmaps[0].palette);
        let chart = |(i, heatmap): (usize, &Heatmap<'_>)| {
            let (rules, number) = (heatmap.game.to_string(), game_number(heatmap.game));
            let keys = match self.decoration {
                Decoration::Bare | Decoration::Figure => Vec::new(),
                Decoration::Panels => vec![format!("{} {rules}", letter(i))],
                Decoration::Catalogue => number.into_iter().chain([rules]).collect(),
            };
            let add = |legend: Legend, key: &String| legend.with(Sample::Heading, key);
            Chart::new(x.clone(), y.clone(), keys.iter().fold(Legend::default(), add))
        };
        let key = |legend: Legend, (value, colour)| {
            legend.with(Sample::Swatch(colour), &format!("*T* = {value}"))
        };
        let rows = self.heatmaps.len().div_ceil(self.columns);
        let side = (self.columns as f32 * pixels.0).max(rows as f32 * pixels.1);
        let em = (side / if self.heatmaps.len() > 1 { 46.0 } else { 34.0 }).max(14.0);
        let has_axes = self.decoration != Decoration::Catalogue;
        let number = Label::plain(&self.greatest.to_string()).width(1.0);
        FigureSpec {
            name: Label::math(&match self.decoration {
                Decoration::Bare | Decoration::Figure => game_title(self.heatmaps[0].game),
                Decoration::Panels => "NimHof: the Sprague-Grundy values *T*(*x*, *y*)".into(),
                Decoration::Catalogue => self.catalogue_title(),
            }),
            title: self.title.map(Label::plain),
            legend: palette.strong_colours().into_iter().fold(Legend::default(), key),
            charts: self.heatmaps.iter().enumerate().map(chart).collect(),
            bar: has_axes.then_some(ColourBar { palette, greatest: self.greatest }),
            columns: (self.columns, self.columns),
            shares_x: true,
            shape: Shape::Cells {
                size: self.cells.size(),
                least: f32::from(self.has_numbers) * (number + 0.21).max(1.21),
                has_axes,
            },
            screen: Screen::Panel {
                size: pixels,
                em,
                // The usual catalogue has 384 cells a side, and keeps its size.
                least: if !has_axes && pixels == (384.0, 384.0) && rows == 3 {
                    (1272.0, 1490.0)
                } else {
                    (26.0 * em, 0.0)
                },
            },
        }
    }

    fn catalogue_title(&self) -> String {
        let cells = if self.transposed { self.cells.transposed() } else { self.cells };
        let range = match (cells.corner(), cells.size()) {
            ((0, 0), size) if size.width() == size.height() => {
                format!("*x*, *y* < {}", size.width())
            }
            _ => format!("*x* = {:?}, *y* = {:?}", cells.x(), cells.y()).replace("..=", ".."),
        };
        let corner = self.origin.to_string().replace('-', " ");
        let across = if self.transposed { ", *y* across" } else { "" };
        format!("NimHof: *T*(*x*, *y*) for {range}, from the {corner}{across}; zeros are black")
    }

    /// The axes of the cells, or of the pixels that they make at a `zoom`, which may hold a few more.
    fn axes(&self, zoom: Option<Zoom>) -> (Axis, Axis) {
        let axis = |label: &str, first: u32, cells: u32, reversed: bool| {
            let low = f64::from(first) - 0.5;
            let high = low
                + zoom.map_or(cells.into(), |zoom| {
                    zoom.pixels(cells) as f64 / zoom.pixels_per_cell()
                });
            Axis::new(label, Scale::Whole, if reversed { (high, low) } else { (low, high) })
        };
        let (across, down) = if self.transposed { ("*y*", "*x*") } else { ("*x*", "*y*") };
        let ((left, top), size) = (self.cells.corner(), self.cells.size());
        (
            axis(across, left, size.width(), self.origin.is_right()),
            axis(down, top, size.height(), !self.origin.is_bottom()),
        )
    }
}
