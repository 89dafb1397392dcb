//! The cells of a heatmap in a frame: their pixels, their numbers, and dots on those that must be seen.

use std::collections::BTreeMap;

use palette::Srgb;
use palette::color_difference::Wcag21RelativeContrast;

use super::painter::{Painter, Zoom};
use crate::error::Result;
use crate::nimhof::{Grid, Window};
use crate::render::figure::font::Label;
use crate::render::figure::frame::Frame;
use crate::render::figure::scene::{Anchor, Mark, Point, Scene, Text, opaque};
use crate::render::{BLACK, Origin, Palette, Rgb, WHITE};

/// The width of the dot on a zero and on a highlighted cell, in ems: 1.1 and 1.8 points in print.
const ZERO_DOT: f32 = 0.12;
const HIGHLIGHT_DOT: f32 = 0.2;
/// Cells whose dots would fill more of the frame than this are seen without any.
const MOST_COVERED: f32 = 0.15;

pub(crate) struct Inset<'a> {
    frame: Frame,
    palette: &'a Palette,
    painter: Painter<'a>,
    is_upward: bool,
    rows: Vec<Vec<u8>>,
    /// The size of the numbers, if they are printed.
    number_size: Option<f32>,
    numbers: Vec<Text>,
    /// The width of a dot, if cells are smaller than that, and one dot for each square of half that.
    dot: Option<f32>,
    dots: BTreeMap<(u32, u32), (u32, Point)>,
}

impl<'a> Inset<'a> {
    /// `numbers` is the greatest value, if the values are to be printed.
    pub(super) fn new(
        frame: Frame,
        palette: &'a Palette,
        cells: Window,
        zoom: Zoom,
        origin: Origin,
        numbers: Option<u32>,
    ) -> Self {
        let (size, metrics, rect) = (cells.size(), frame.metrics, frame.rect);
        let cell = rect.width.max(rect.height) / size.longer_side() as f32;
        let dot =
            metrics.em * if palette.strong_colours().is_empty() { ZERO_DOT } else { HIGHLIGHT_DOT };
        Self {
            frame,
            palette,
            painter: Painter::new(palette, size, zoom, origin),
            is_upward: origin.is_bottom(),
            rows: Vec::new(),
            number_size: numbers.and_then(|greatest| {
                metrics.number_size(&Label::plain(&greatest.to_string()), (cell, cell))
            }),
            numbers: Vec::new(),
            dot: (cell < 0.8 * dot).then_some(dot),
            dots: BTreeMap::new(),
        }
    }

    /// Takes the next rows of cells.
    pub fn paint(&mut self, tile: &Grid) -> Result<()> {
        for (y, values) in (tile.top()..).zip(tile.rows()) {
            self.painter.paint(values, |row| {
                self.rows.push(row.to_vec());
                Ok(())
            })?;
            let cells = || tile.window().x().zip(values.iter().copied());
            let centre = |x: u32| self.frame.point(x.into(), y.into());
            if let Some(size) = self.number_size {
                self.numbers.extend(cells().map(|(x, value)| Text {
                    colour: legible_on(self.palette.get(value).unwrap_or(WHITE)),
                    ..Text::new(Label::plain(&value.to_string()), centre(x), size, Anchor::Middle)
                }));
            }
            let Some(dot) = self.dot else { continue };
            for (x, value) in cells().filter(|&(_, value)| self.palette.stands_out(value)) {
                let at = centre(x);
                let square = ((2.0 * at.0 / dot) as u32, (2.0 * at.1 / dot) as u32);
                self.dots.entry(square).or_insert((value, at));
            }
            let area =
                self.frame.rect.width.max(dot * 20.0) * self.frame.rect.height.max(dot * 20.0);
            if self.dots.len() as f32 * dot * dot / 4.0 > MOST_COVERED * area {
                self.dot = None;
            }
        }
        Ok(())
    }

    pub fn draw(mut self, scene: &mut Scene) {
        if self.is_upward {
            self.rows.reverse();
        }
        let (width, height) = (self.rows[0].len() as u32 / 3, self.rows.len() as u32);
        let pixels = std::mem::take(&mut self.rows).concat();
        scene.add(Mark::Image(self.frame.rect, opaque(width, height, &pixels)));
        scene.marks.extend(self.numbers.into_iter().map(Mark::Text));
        let Some(dot) = self.dot else { return };
        let mut by_value = BTreeMap::<u32, Vec<_>>::new();
        for (value, at) in self.dots.into_values() {
            by_value.entry(value).or_default().push((at, dot / 2.0));
        }
        for (value, dots) in by_value {
            scene.add(Mark::Dots(dots, self.palette.get(value).unwrap_or(BLACK)));
        }
    }
}

/// Black or white, whichever has the greater contrast.
fn legible_on(ground: Rgb) -> Rgb {
    let colour = |rgb: Rgb| Srgb::from(rgb).into_format::<f64>();
    let contrast = |ink: Rgb| colour(ground).relative_contrast(colour(ink));
    if contrast(BLACK) >= contrast(WHITE) { BLACK } else { WHITE }
}
