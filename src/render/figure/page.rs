//! The two kinds of page, and the sizes of text and spaces on each.
//!
//! A job picks the [`Page`] for each output. [`fit`](super::fit) derives the [`Metrics`] from it,
//! and every part of a figure takes its lengths from those.

use super::label::Label;
use super::paper::Paper;
use super::scene::{Pen, Stroke};
use super::typeface::Typeface;

/// The longest side of a plot or of the heatmaps in a figure, and the widest printed page. A figure
/// is drawn in memory, which at this size takes half a gigabyte.
pub(crate) const MAX_SIDE_PIXELS: u32 = 8000;
/// The greatest height of a printed page. It exceeds the greatest width, as panels are stacked.
pub(crate) const MAX_PRINT_HEIGHT_PIXELS: u32 = 2 * MAX_SIDE_PIXELS;

/// The size of tick labels and legends, which are smaller on the screen. In print all text has the
/// size that was chosen.
const SMALL_TEXT: Ems = Ems { screen: 0.88, print: 1.0 };
/// The margin of the page. A document adds its own around a printed figure.
const PAGE_MARGIN: Ems = Ems { screen: 0.4, print: 0.2 };
/// The number of hairline widths in an em. A hairline is 0.56 points with 9 point text.
const HAIRLINES_PER_EM: f32 = 16.0;
/// The number of guide widths in an em. A guide is 0.75 points wide with 9 point text.
const GUIDES_PER_EM: f32 = 12.0;

/// The room that a number in a printed cell needs beside it, in ems.
pub(crate) const NUMBER_PADDING: f32 = 0.2;
/// The least height of a printed cell with a number, in ems.
pub(crate) const NUMBER_CELL_HEIGHT: f32 = 1.2;
/// The fractions of its cell's width and height that a number may take on the screen.
const NUMBER_FILL: (f32, f32) = (0.76, 0.5);
/// The least size at which a number in a cell can be read on the screen.
const MIN_NUMBER_PIXELS: f32 = 11.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Page {
    /// A page that is sized in pixels. The text follows the size of the page.
    Screen,
    /// A page that is sized for print. The text has a fixed size, and the layout adapts to it.
    Paper(Paper),
}

/// A length in ems that differs between the two kinds of page. Print is set tighter.
#[derive(Clone, Copy)]
pub(crate) struct Ems {
    pub screen: f32,
    pub print: f32,
}

/// The basic lengths of one figure, in pixels, and the fonts that its text is measured in.
#[derive(Clone)]
pub(crate) struct Metrics {
    /// The size of an axis's label, and the unit of all spaces.
    pub em: f32,
    pub is_print: bool,
    pub typeface: Typeface,
}

impl Metrics {
    pub fn screen(em: f32, typeface: Typeface) -> Self {
        Self { em, is_print: false, typeface }
    }

    pub fn print(paper: &Paper, typeface: Typeface) -> Self {
        Self {
            em: (paper.text_points() * paper.pixels_per_point()) as f32,
            is_print: true,
            typeface,
        }
    }

    pub fn pixels(&self, length: Ems) -> f32 {
        self.em * if self.is_print { length.print } else { length.screen }
    }

    /// The size of tick labels and legends.
    pub fn small_text(&self) -> f32 {
        self.pixels(SMALL_TEXT)
    }

    /// The width of a label at the size of tick labels and legends.
    pub fn small_width(&self, label: &Label) -> f32 {
        self.typeface.width(label, self.small_text())
    }

    pub fn page_margin(&self) -> f32 {
        self.pixels(PAGE_MARGIN)
    }

    /// The width of frames and ticks, in whole pixels so that they are crisp.
    pub fn hairline(&self) -> f32 {
        (self.em / HAIRLINES_PER_EM).round().max(1.0)
    }

    /// The pen for a guide, a line that is drawn among the data.
    pub fn pen(&self, stroke: Stroke) -> Pen {
        Pen { stroke, width: (self.em / GUIDES_PER_EM).max(1.0) }
    }

    /// The text size for numbers up to `widest` in cells of a size, or `None` if they cannot be
    /// read there.
    pub fn number_size(&self, widest: &Label, (width, height): (f32, f32)) -> Option<f32> {
        if self.is_print {
            let fits = self.typeface.width(widest, self.em) + NUMBER_PADDING * self.em <= width
                && NUMBER_CELL_HEIGHT * self.em <= height;
            return fits.then_some(self.em);
        }
        let size = self.typeface.size_within(widest, NUMBER_FILL.1 * height, NUMBER_FILL.0 * width);
        (size >= MIN_NUMBER_PIXELS).then_some(size)
    }
}
