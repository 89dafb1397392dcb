//! The marks of a scene as the operators of a PDF page.
//!
//! A scene counts pixels down from the top, and a page counts points up from the bottom. Numbers
//! are rounded to three decimals, which no printer can tell, to keep the file small.

use std::io;

use image::Rgba;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name, Ref, Str};

use super::document::Document;
use super::font::{FontSubset, PDF_UNITS_PER_EM};
use crate::render::Rgb;
use crate::render::figure::raster;
use crate::render::figure::scene::{Mark, Pen, Point, Rect, Scene, Text, enlarged, is_opaque};

/// The length of the line with round ends that draws a dot. Such a line takes a fifth of the bytes
/// of a circle.
const DOT_LINE_POINTS: f32 = 0.002;

/// The least width of a line. Publishers refuse lines under half a point, and the excess allows for
/// the rounding of their edges.
const MIN_LINE_POINTS: f32 = 0.505;

pub(super) fn write(document: &mut Document, scene: &Scene) -> io::Result<PageContent> {
    let size = scene.print_size();
    let mut page = PageWriter {
        document,
        scene,
        content: Content::new(),
        height_points: size.height.points() as f32,
        pixels_per_point: size.pixels_per_point as f32,
        images: Vec::new(),
        fonts: Vec::new(),
    };
    // Without a fill, a slide or a dark viewer would show through.
    page.content
        .set_fill_gray(1.0)
        .rect(0.0, 0.0, size.width.points() as f32, page.height_points)
        .fill_nonzero();
    (0..scene.marks.len()).for_each(|position| page.draw(position));
    page.finish()
}

struct PageWriter<'a> {
    document: &'a mut Document,
    scene: &'a Scene,
    content: Content,
    height_points: f32,
    pixels_per_point: f32,
    images: Vec<(String, Ref)>,
    /// The fonts, in the order of their first use.
    fonts: Vec<FontSubset<'a>>,
}

/// A finished page, and the objects that it refers to by name.
pub(super) struct PageContent {
    pub operators: Vec<u8>,
    pub fonts: Vec<(String, Ref)>,
    pub images: Vec<(String, Ref)>,
}

impl PageWriter<'_> {
    fn finish(self) -> io::Result<PageContent> {
        let mut fonts = Vec::new();
        for (position, font) in self.fonts.iter().enumerate() {
            fonts.push((font_name(position), font.embed(self.document)?));
        }
        Ok(PageContent { operators: self.content.finish().into_vec(), fonts, images: self.images })
    }

    fn length(&self, pixels: f32) -> f32 {
        (pixels / self.pixels_per_point * 1000.0).round() / 1000.0
    }

    fn point(&self, (x, y): Point) -> Point {
        (self.length(x), self.length(self.height_points * self.pixels_per_point - y))
    }

    /// A rectangle in points: the x and y of its lower left corner, its width and its height.
    fn rect(&self, rect: Rect) -> [f32; 4] {
        let (x, y) = self.point((rect.left, rect.bottom()));
        [x, y, self.length(rect.width), self.length(rect.height)]
    }

    /// Draws the mark at a position in the scene.
    fn draw(&mut self, position: usize) {
        self.content.save_state();
        match &self.scene.marks[position] {
            Mark::Fill(rect, colour) => {
                let [x, y, width, height] = self.rect(self.thickened(*rect));
                let [r, g, b] = intensities(*colour);
                self.content.set_fill_rgb(r, g, b).rect(x, y, width, height).fill_nonzero();
            }
            Mark::Line(from, to, pen) => self.draw_curve(&[*from, *to], *pen),
            Mark::Curve(points, pen) => self.draw_curve(points, *pen),
            Mark::Dots(dots, colour) => {
                let [r, g, b] = intensities(*colour);
                let length = DOT_LINE_POINTS * self.pixels_per_point;
                self.content.set_stroke_rgb(r, g, b).set_line_cap(LineCapStyle::RoundCap);
                for &((x, y), radius) in dots {
                    self.stroke(&[(x, y), (x + length, y)], 2.0 * radius);
                }
            }
            Mark::Text(text) => self.write_text(text),
            Mark::Image(rect, image) if is_opaque(image) => {
                let pixels: Vec<Rgb> =
                    image.pixels().map(|&Rgba([r, g, b, _])| [r, g, b]).collect();
                self.place_image(*rect, image.dimensions(), &pixels);
            }
            // With a soft mask, a conversion to EPS would turn the whole page into pixels.
            Mark::Image(rect, _) => {
                let flat = raster::flatten(self.scene, position + 1, *rect);
                self.place_image(*rect, flat.dimensions(), flat.as_chunks().0);
            }
        }
        self.content.restore_state();
    }

    /// A rectangle grown about its centre, so that no side is under [`MIN_LINE_POINTS`]. Thin
    /// rectangles stand for lines.
    fn thickened(&self, rect: Rect) -> Rect {
        let [width, height] =
            [rect.width, rect.height].map(|side| side.max(MIN_LINE_POINTS * self.pixels_per_point));
        let (x, y) = rect.centre();
        Rect { left: x - width / 2.0, top: y - height / 2.0, width, height }
    }

    fn place_image(&mut self, rect: Rect, (columns, rows): (u32, u32), pixels: &[Rgb]) {
        let (across, down) = self.scene.print_size().enlargement(rect, (columns, rows));
        let id = self
            .document
            .add_image((columns * across, rows * down), &enlarged(pixels, columns, (across, down)));
        let [x, y, width, height] = self.rect(rect);
        let name = format!("I{}", self.images.len());
        self.content.transform([width, 0.0, 0.0, height, x, y]).x_object(Name(name.as_bytes()));
        self.images.push((name, id));
    }

    fn draw_curve(&mut self, points: &[Point], pen: Pen) {
        let [r, g, b] = intensities(pen.stroke.colour);
        let dashes: Vec<_> = pen.dashes().map(|length| self.length(length)).collect();
        self.content
            .set_stroke_rgb(r, g, b)
            .set_dash_pattern(dashes, 0.0)
            .set_line_join(LineJoinStyle::RoundJoin);
        self.stroke(points, pen.width);
    }

    fn stroke(&mut self, points: &[Point], width: f32) {
        let width = self.length(width).max(MIN_LINE_POINTS);
        self.content.set_line_width(width);
        for (i, &point) in points.iter().enumerate() {
            let (x, y) = self.point(point);
            if i == 0 {
                self.content.move_to(x, y)
            } else {
                self.content.line_to(x, y)
            };
        }
        self.content.stroke();
    }

    fn write_text(&mut self, text: &Text) {
        let typeface = &self.scene.typeface;
        let (x, y) = self.point(text.at);
        let offset = self.length(text.anchor_offset(typeface));
        let matrix = if text.is_upward {
            [0.0, 1.0, -1.0, 0.0, x, y - offset]
        } else {
            [1.0, 0.0, 0.0, 1.0, x - offset, y]
        };
        let [r, g, b] = intensities(text.colour);
        self.content.set_fill_rgb(r, g, b).begin_text().set_text_matrix(matrix);
        for run in typeface.runs(&text.label) {
            let (fraction, rise) = (run.size, run.rise);
            let [size, rise] = [fraction, rise].map(|fraction| self.length(fraction * text.size));
            let position =
                self.fonts.iter().position(|subset| subset.is_of(run.font)).unwrap_or_else(|| {
                    self.fonts.push(FontSubset::new(run.font));
                    self.fonts.len() - 1
                });
            let codes = self.fonts[position].encode(&run);
            self.content.set_font(Name(font_name(position).as_bytes()), size).set_rise(rise);
            let back = (-PDF_UNITS_PER_EM * run.gap / fraction).round();
            self.content.show_positioned().items().adjust(back).show(Str(&codes));
        }
        self.content.end_text();
    }
}

fn font_name(position: usize) -> String {
    format!("F{position}")
}

/// The channels of a colour, each from 0 to 1, to three decimals.
fn intensities(colour: Rgb) -> [f32; 3] {
    colour.map(|channel| (f32::from(channel) / 0.255).round() / 1000.0)
}
