//! A drawing as a list of marks, which can become pixels, SVG or PDF. Lengths are in pixels.
//!
//! Everything that draws adds to a [`Scene`]. [`raster`](super::raster) and the writers in `format`
//! read it, and know nothing of axes or data.

use image::RgbaImage;

use super::label::Label;
use super::paper::{Length, POINTS_PER_INCH, Paper};
use super::typeface::Typeface;
use super::typesetting::RULE_WIDTH;
use crate::render::{BLACK, Rgb};

/// The colour of text and frames, which matches the text of the document around the figure.
pub(crate) const INK: Rgb = BLACK;
/// The colour of the lines between white cells.
pub(crate) const TABLE_RULE: Rgb = [140; 3];

/// The distance from one line of text to the next, in sizes of the text.
pub(crate) const LINE_HEIGHT: f32 = 1.35;
/// Half the height of a digit, in sizes of the text.
const HALF_DIGIT_HEIGHT: f32 = 0.36;

/// A point in pixels, with x to the right and y down.
pub(crate) type Point = (f32, f32);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rect {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    /// A rectangle snapped to whole pixels, so that its edges are crisp.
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
    pub stroke: Stroke,
    pub width: f32,
}

impl Pen {
    /// The lengths of the dashes and gaps in turn, in pixels.
    pub fn dashes(self) -> impl Iterator<Item = f32> {
        self.stroke.dashes.iter().map(move |length| length * self.width)
    }
}

/// The look of a line, whatever its width.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stroke {
    pub colour: Rgb,
    /// The lengths of dashes and gaps in turn, in pen widths. A solid line has none.
    pub dashes: &'static [f32],
}

impl Stroke {
    pub const fn solid(colour: Rgb) -> Self {
        Self { colour, dashes: &[] }
    }

    pub const fn dashed(colour: Rgb, dashes: &'static [f32]) -> Self {
        Self { colour, dashes }
    }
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
    /// The point on the baseline at which the text is anchored.
    pub at: Point,
    pub size: f32,
    pub anchor: Anchor,
    pub colour: Rgb,
    /// Whether the text reads from the bottom up.
    pub is_upward: bool,
}

impl Text {
    /// A horizontal text whose digits are centred on the height of `at`.
    pub fn new(label: Label, (x, y): Point, size: f32, anchor: Anchor) -> Self {
        Self {
            label,
            at: (x, (y + HALF_DIGIT_HEIGHT * size).round()),
            size,
            anchor,
            colour: INK,
            is_upward: false,
        }
    }

    /// How far before its point the text starts.
    pub fn anchor_offset(&self, typeface: &Typeface) -> f32 {
        let fraction = match self.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => 0.5,
            Anchor::End => 1.0,
        };
        typeface.width(&self.label, self.size) * fraction
    }

    /// The point that lies some way along the baseline from the text's point, and some way above
    /// it.
    fn point_at(&self, (along, up): (f32, f32)) -> Point {
        let (x, y) = self.at;
        if self.is_upward { (x - up, y - along) } else { (x + along, y - up) }
    }

    /// A text centred on `at` that reads from the bottom up.
    pub fn upward(label: Label, (x, y): Point, size: f32) -> Self {
        Self {
            at: ((x + HALF_DIGIT_HEIGHT * size).round(), y),
            is_upward: true,
            ..Self::new(label, (x, y), size, Anchor::Middle)
        }
    }
}

pub(crate) enum Mark {
    Fill(Rect, Rgb),
    Line(Point, Point, Pen),
    /// A line through some points, with round joins.
    Curve(Vec<Point>, Pen),
    /// Dots of one colour, each as its centre and its radius.
    Dots(Vec<(Point, f32)>, Rgb),
    Text(Text),
    /// An image that is stretched over the rectangle.
    Image(Rect, RgbaImage),
}

/// A drawing: marks on a white page, the last on top.
pub(crate) struct Scene {
    pub width: u32,
    pub height: u32,
    pub title: String,
    pub marks: Vec<Mark>,
    pub typeface: Typeface,
    /// The scene's size in print, if it was laid out for print.
    pub paper: Option<Paper>,
    /// Notes for the user on what the scene leaves out.
    pub notes: Vec<String>,
}

/// The size of a scene on paper.
pub(crate) struct PrintSize {
    pub width: Length,
    pub height: Length,
    pub pixels_per_point: f64,
    /// The pixels to the inch that each image must have.
    dpi: u32,
}

impl PrintSize {
    /// The whole factors, across and down, by which an image of a size must be enlarged for its
    /// rectangle. With fewer pixels a publisher would refuse the image, and some viewers would blur
    /// it.
    pub fn enlargement(&self, rect: Rect, (width, height): (u32, u32)) -> (u32, u32) {
        /// The pixels to the inch that a page may lack, because it is a whole number of pixels
        /// wide.
        const ROUNDING_DPI: f64 = 0.49;
        let factor = |length: f32, pixels: u32| {
            let inches = f64::from(length) / self.pixels_per_point / POINTS_PER_INCH;
            let needed = inches * (f64::from(self.dpi) - ROUNDING_DPI);
            (needed / f64::from(pixels)).ceil().max(1.0) as u32
        };
        (factor(rect.width, width), factor(rect.height, height))
    }
}

impl Scene {
    pub fn new(width: u32, height: u32, title: String, typeface: Typeface) -> Self {
        let notes = typeface.notes();
        Self { width, height, title, typeface, marks: Vec::new(), paper: None, notes }
    }

    pub fn print_size(&self) -> PrintSize {
        /// The decimals of the height: enough to be exact to a small part of a pixel, in any unit.
        const HEIGHT_DECIMALS: u32 = 4;
        let paper = self.paper.unwrap_or_default();
        let width = paper.page_width();
        let pixels_per_point = f64::from(self.width) / width.points();
        let own_height =
            width.with_points(f64::from(self.height) / pixels_per_point, HEIGHT_DECIMALS);
        PrintSize {
            width,
            height: paper.height.unwrap_or(own_height),
            pixels_per_point,
            dpi: paper.resolution(),
        }
    }

    pub fn add(&mut self, mark: Mark) {
        self.marks.push(mark);
    }

    pub fn write(&mut self, text: Text) {
        if text.label.is_empty() {
            return;
        }
        let rules = self.typeface.rules(&text.label);
        if rules.is_empty() {
            return self.add(Mark::Text(text));
        }
        // A viewer of SVG would centre the letters by another width, and so part them from the
        // rules.
        let offset = text.anchor_offset(&self.typeface);
        let text = Text { at: text.point_at((-offset, 0.0)), anchor: Anchor::Start, ..text };
        let pen = Pen { stroke: Stroke::solid(text.colour), width: RULE_WIDTH * text.size };
        for rule in rules {
            let point = |(along, up)| text.point_at((along * text.size, up * text.size));
            self.add(Mark::Curve(rule.into_iter().map(point).collect(), pen));
        }
        self.add(Mark::Text(text));
    }

    /// Writes lines centred on `x` from `top` down, each [`LINE_HEIGHT`] sizes high.
    pub fn write_lines(&mut self, lines: Vec<Label>, (x, top): Point, size: f32) {
        for (i, line) in lines.into_iter().enumerate() {
            let y = top + (i as f32 + 0.5) * LINE_HEIGHT * size;
            self.write(Text::new(line, (x, y), size, Anchor::Middle));
        }
    }

    /// Fills a rectangle whose corners are rounded by `radius`, which is under half its sides.
    pub fn add_rounded(&mut self, rect: Rect, radius: f32, colour: Rgb) {
        let radius = radius.floor();
        let (left, right) = (rect.left + radius, rect.right() - radius);
        let (top, bottom) = (rect.top + radius, rect.bottom() - radius);
        let corners = [(left, top), (right, top), (left, bottom), (right, bottom)];
        self.add(Mark::Dots(corners.map(|centre| (centre, radius)).into(), colour));
        self.add(Mark::Fill(Rect::new(left, rect.top, right - left, rect.height), colour));
        self.add(Mark::Fill(Rect::new(rect.left, top, rect.width, bottom - top), colour));
    }

    /// Adds lines of a width between the cells of a table that fills `rect`.
    pub fn add_rules(&mut self, rect: Rect, (columns, rows): (u32, u32), width: f32, colour: Rgb) {
        for i in 1..columns {
            let left = rect.left + rect.width * i as f32 / columns as f32 - width / 2.0;
            self.add(Mark::Fill(Rect::new(left, rect.top, width, rect.height), colour));
        }
        for i in 1..rows {
            let top = rect.top + rect.height * i as f32 / rows as f32 - width / 2.0;
            self.add(Mark::Fill(Rect::new(rect.left, top, rect.width, width), colour));
        }
    }

    /// Adds a border just outside `rect`.
    pub fn add_border(&mut self, rect: Rect, width: f32) {
        self.add_outline(rect, width, INK);
    }

    /// Adds lines of a width and a colour just outside `rect`.
    pub fn add_outline(&mut self, rect: Rect, width: f32, colour: Rgb) {
        let (left, top) = (rect.left - width, rect.top - width);
        for y in [top, rect.bottom()] {
            self.add(Mark::Fill(Rect::new(left, y, rect.width + 2.0 * width, width), colour));
        }
        for x in [left, rect.right()] {
            self.add(Mark::Fill(Rect::new(x, rect.top, width, rect.height), colour));
        }
    }
}

/// An opaque image from rows of RGB bytes.
pub(crate) fn opaque(width: u32, height: u32, rgb: &[u8]) -> RgbaImage {
    let mut image = RgbaImage::new(width, height);
    for (pixel, &[r, g, b]) in image.pixels_mut().zip(rgb.as_chunks().0) {
        pixel.0 = [r, g, b, 255];
    }
    image
}

/// Whether an image hides all that is under it, as a heatmap does and a density does not.
pub(crate) fn is_opaque(image: &RgbaImage) -> bool {
    image.pixels().all(|pixel| pixel[3] == u8::MAX)
}

/// The bytes of an image with each pixel repeated `across` times in its row, and each row `down`
/// times.
pub(crate) fn enlarged<const CHANNELS: usize>(
    pixels: &[[u8; CHANNELS]],
    width: u32,
    (across, down): (u32, u32),
) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(CHANNELS * pixels.len() * (across * down) as usize);
    for row in pixels.chunks(width as usize) {
        let start = bytes.len();
        bytes.extend(
            row.iter().flat_map(|&pixel| std::iter::repeat_n(pixel, across as usize)).flatten(),
        );
        let end = bytes.len();
        (1..down).for_each(|_| bytes.extend_from_within(start..end));
    }
    bytes
}
