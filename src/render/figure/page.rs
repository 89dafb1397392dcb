//! The two kinds of page, and the sizes of text and spaces on each.

use super::font::Label;
use super::scene::Pen;
use crate::render::{Paper, Rgb};

/// The longest side of a plot, of the heatmaps in a figure, and the width of a printed page.
pub(crate) const MAX_SIDE_PIXELS: u32 = 8000;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Page {
    /// Sized in pixels. The text follows the size of the page.
    Screen,
    /// Sized in print. The text has its own size, and the layout gives way.
    Paper(Paper),
}

/// Lengths in pixels.
#[derive(Clone, Copy)]
pub(crate) struct Metrics {
    /// The size of an axis's label, and the unit of all spaces.
    pub em: f32,
    /// The size of tick labels and legends.
    pub small: f32,
    /// The margin of the page. A document adds its own around a printed figure.
    pub pad: f32,
    pub is_print: bool,
}

impl Metrics {
    pub fn screen(em: f32) -> Self {
        Self { em, small: 0.88 * em, pad: 0.4 * em, is_print: false }
    }

    pub fn print(paper: &Paper) -> Self {
        let em = (paper.text_size() * paper.scale()) as f32;
        Self { em, small: em, pad: 0.2 * em, is_print: true }
    }

    /// So many ems: one number for the screen, and one for print.
    pub fn ems(self, screen: f32, print: f32) -> f32 {
        self.em * if self.is_print { print } else { screen }
    }

    /// The width of frames and ticks.
    pub fn hairline(self) -> f32 {
        (self.em / 16.0).round().max(1.0)
    }

    /// The pen for a guide.
    pub fn pen(self, colour: Rgb, dashes: Option<[f32; 2]>) -> Pen {
        Pen { colour, width: (self.em / 12.0).max(1.0), dashes }
    }

    /// The size for numbers up to `widest` in cells of a size, if they can be read there.
    pub fn number_size(self, widest: &Label, (width, height): (f32, f32)) -> Option<f32> {
        if self.is_print {
            let fits = widest.width(self.em) + 0.2 * self.em <= width && 1.2 * self.em <= height;
            return fits.then_some(self.em);
        }
        Some(widest.size_within(0.5 * height, 0.76 * width)).filter(|&size| size >= 11.0)
    }
}
