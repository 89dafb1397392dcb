//! A drawing as a list of marks, which can become pixels, SVG or PDF. Lengths are in pixels.

use image::RgbaImage;

use super::font::Label;
use crate::render::{Length, Paper, Rgb};

/// The colour of text and frames.
pub(crate) const INK: Rgb = [26, 26, 26];

/// x to the right and y down.
pub(crate) type Point = (f32, f32);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rect {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    /// Snapped to whole pixels, so that its edges are crisp.
    pub fn new(left: f32, top: f32, width: f32, height: f32) -> Self {
        Self {
            left: left.round(),
            top: top.round(),
            width: width.round().max(1.0),
            height: height.round().max(1.0),
        }
    }

    pub fn right(self) -> f32 {
        self.left + self.width
    }

    pub fn bottom(self) -> f32 {
        self.top + self.height
    }

    pub fn centre(self) -> Point {
        (self.left + self.width / 2.0, self.top + self.height / 2.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pen {
    pub colour: Rgb,
    pub width: f32,
    /// The lengths of dashes and gaps, in pen widths.
    pub dashes: Option<[f32; 2]>,
}

/// Which part of a text stands at its point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub label: Label,
    /// On the baseline.
    pub at: Point,
    pub size: f32,
    pub anchor: Anchor,
    pub colour: Rgb,
    /// Whether it reads from the bottom up.
    pub upward: bool,
}

impl Text {
    /// A level text whose digits are centred on the height of `at`.
    pub fn new(label: Label, (x, y): Point, size: f32, anchor: Anchor) -> Self {
        Self { label, at: (x, (y + 0.36 * size).round()), size, anchor, colour: INK, upward: false }
    }

    /// How far before its point the text starts.
    pub fn lead(&self) -> f32 {
        self.label.width(self.size)
            * match self.anchor {
                Anchor::Start => 0.0,
                Anchor::Middle => 0.5,
                Anchor::End => 1.0,
            }
    }

    /// A text centred on `at` that reads from the bottom up.
    pub fn upward(label: Label, (x, y): Point, size: f32) -> Self {
        Self {
            at: ((x + 0.36 * size).round(), y),
            upward: true,
            ..Self::new(label, (x, y), size, Anchor::Middle)
        }
    }
}

pub(crate) enum Mark {
    Fill(Rect, Rgb),
    Line(Point, Point, Pen),
    /// Centres and radii.
    Dots(Vec<(Point, f32)>, Rgb),
    Text(Text),
    /// Stretched over the rectangle.
    Image(Rect, RgbaImage),
}

/// Marks on white, the last on top.
pub(crate) struct Scene {
    pub width: u32,
    pub height: u32,
    pub title: String,
    pub marks: Vec<Mark>,
    /// Its size in print, if it was laid out for that.
    pub paper: Option<Paper>,
    /// What the reader should know that it leaves out.
    pub notes: Vec<String>,
}

impl Scene {
    pub fn new(width: u32, height: u32, title: String) -> Self {
        let marks = Vec::new();
        Self { width, height, title, marks, paper: None, notes: Vec::new() }
    }

    /// The width and the height on paper, and the pixels to a point.
    pub fn printed(&self) -> (Length, Length, f64) {
        let paper = self.paper.unwrap_or_default();
        let width = paper.page_width();
        let scale = f64::from(self.width) / width.points();
        let natural = width.with_points(f64::from(self.height) / scale, 4);
        (width, paper.height.unwrap_or(natural), scale)
    }

    pub fn add(&mut self, mark: Mark) {
        self.marks.push(mark);
    }

    pub fn write(&mut self, text: Text) {
        self.add(Mark::Text(text));
    }

    /// Writes lines centred on `x` from `top` down, each [`LINE_HEIGHT`] sizes high.
    pub fn write_lines(&mut self, lines: Vec<Label>, (x, top): Point, size: f32) {
        for (i, line) in lines.into_iter().enumerate() {
            let y = top + (i as f32 + 0.5) * LINE_HEIGHT * size;
            self.write(Text::new(line, (x, y), size, Anchor::Middle));
        }
    }

    /// A frame just outside `rect`.
    pub fn frame(&mut self, rect: Rect, width: f32) {
        let (left, top) = (rect.left - width, rect.top - width);
        for y in [top, rect.bottom()] {
            self.add(Mark::Fill(Rect::new(left, y, rect.width + 2.0 * width, width), INK));
        }
        for x in [left, rect.right()] {
            self.add(Mark::Fill(Rect::new(x, rect.top, width, rect.height), INK));
        }
    }
}

pub(crate) const LINE_HEIGHT: f32 = 1.35;

/// An opaque image from rows of RGB bytes.
pub(crate) fn opaque(width: u32, height: u32, rgb: &[u8]) -> RgbaImage {
    let mut image = RgbaImage::new(width, height);
    for (pixel, &[r, g, b]) in image.pixels_mut().zip(rgb.as_chunks().0) {
        pixel.0 = [r, g, b, 255];
    }
    image
}
