//! Draws a [`Scene`] in pixels, for a PNG. tiny-skia fills the shapes and the outlines of the
//! letters; images are pasted here, to keep their exact colours.

use image::imageops::crop_imm;
use image::{RgbImage, RgbaImage};
use tiny_skia::{FillRule, LineJoin, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};
use ttf_parser::OutlineBuilder;

use super::scene::{Mark, Pen, Point, Rect, Scene, Text};
use super::typeface::Typeface;
use crate::render::Rgb;

pub(crate) fn draw(scene: &Scene) -> RgbImage {
    draw_marks(scene, &scene.marks)
}

/// The pixels in `rect` after the first `count` marks, for a format in which an image hides what is
/// under it. Only fills and images may lie under an image.
pub(crate) fn flatten(scene: &Scene, count: usize, rect: Rect) -> RgbImage {
    let marks =
        scene.marks[..count].iter().filter(|mark| matches!(mark, Mark::Fill(..) | Mark::Image(..)));
    let [left, top, width, height] =
        [rect.left, rect.top, rect.width, rect.height].map(|length| length as u32);
    crop_imm(&draw_marks(scene, marks), left, top, width, height).to_image()
}

fn draw_marks<'a>(scene: &Scene, marks: impl IntoIterator<Item = &'a Mark>) -> RgbImage {
    let mut canvas = Pixmap::new(scene.width, scene.height).expect("a scene's size is checked");
    canvas.data_mut().fill(255);
    for mark in marks {
        match mark {
            Mark::Fill(rect, colour) => fill(&mut canvas, *rect, *colour),
            Mark::Line(from, to, pen) => curve(&mut canvas, &[*from, *to], *pen),
            Mark::Curve(points, pen) => curve(&mut canvas, points, *pen),
            Mark::Dots(dots, colour) => {
                for &((x, y), radius) in dots {
                    let mut path = PathBuilder::new();
                    path.push_circle(x, y, radius);
                    fill_path(&mut canvas, path, *colour, Transform::identity());
                }
            }
            Mark::Text(text) => write(&mut canvas, text, &scene.typeface),
            Mark::Image(rect, image) => paste(&mut canvas, *rect, image),
        }
    }
    let (pixels, _) = canvas.data().as_chunks();
    let rgb: Vec<Rgb> = pixels.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
    RgbImage::from_raw(scene.width, scene.height, rgb.into_flattened())
        .expect("the sizes are equal")
}

fn paint([r, g, b]: Rgb) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(r, g, b, 255);
    paint
}

fn fill(canvas: &mut Pixmap, rect: Rect, colour: Rgb) {
    if let Some(rect) = tiny_skia::Rect::from_xywh(rect.left, rect.top, rect.width, rect.height) {
        let mut paint = paint(colour);
        paint.anti_alias = false;
        canvas.fill_rect(rect, &paint, Transform::identity(), None);
    }
}

fn fill_path(canvas: &mut Pixmap, path: PathBuilder, colour: Rgb, transform: Transform) {
    if let Some(path) = path.finish() {
        canvas.fill_path(&path, &paint(colour), FillRule::Winding, transform, None);
    }
}

fn curve(canvas: &mut Pixmap, points: &[Point], pen: Pen) {
    let mut path = PathBuilder::new();
    for &(x, y) in points {
        if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    let dash = StrokeDash::new(pen.dashes().collect(), 0.0);
    let stroke = Stroke { width: pen.width, dash, line_join: LineJoin::Round, ..Stroke::default() };
    if let Some(path) = path.finish() {
        canvas.stroke_path(&path, &paint(pen.stroke.colour), &stroke, Transform::identity(), None);
    }
}

fn write(canvas: &mut Pixmap, text: &Text, typeface: &Typeface) {
    let origin = (-text.anchor_offset(typeface), 0.0);
    let mut outline = GlyphPath { path: PathBuilder::new(), origin, scale: 0.0 };
    for run in typeface.runs(&text.label) {
        let (size, rise) = (run.size, run.rise);
        let face = run.font.face();
        outline.scale = size * text.size / f32::from(face.units_per_em());
        outline.origin = (outline.origin.0 + run.gap * text.size, rise * text.size);
        // A job refuses text that the fonts lack, unless only a viewer will set it.
        for glyph in run.letters.iter().filter_map(|&(_, glyph)| glyph) {
            face.outline_glyph(glyph.id, &mut outline);
            outline.origin.0 += glyph.advance * size * text.size;
        }
    }
    let (x, y) = text.at;
    // A font's y points up, and a scene's down.
    let transform = if text.is_upward {
        Transform::from_row(0.0, -1.0, -1.0, 0.0, x, y)
    } else {
        Transform::from_row(1.0, 0.0, 0.0, -1.0, x, y)
    };
    fill_path(canvas, outline.path, text.colour, transform);
}

/// Collects glyphs along a baseline, with y up.
struct GlyphPath {
    path: PathBuilder,
    origin: Point,
    scale: f32,
}

impl GlyphPath {
    fn place(&self, x: f32, y: f32) -> Point {
        (self.origin.0 + self.scale * x, self.origin.1 + self.scale * y)
    }
}

impl OutlineBuilder for GlyphPath {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (p, end) = (self.place(x1, y1), self.place(x, y));
        self.path.quad_to(p.0, p.1, end.0, end.1);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (p, q, end) = (self.place(x1, y1), self.place(x2, y2), self.place(x, y));
        self.path.cubic_to(p.0, p.1, q.0, q.1, end.0, end.1);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

/// Draws an image stretched over `rect`. It blends in integers, so that an opaque image keeps its
/// exact colours. A pixel is the mean of what it covers, as taking the nearest would draw false
/// stripes.
fn paste(canvas: &mut Pixmap, rect: Rect, image: &RgbaImage) {
    let [left, top, width, height] =
        [rect.left, rect.top, rect.width, rect.height].map(|l| l as usize);
    let (columns, lines) = (image.width() as usize, image.height() as usize);
    let across: Vec<Vec<_>> = (0..width).map(|x| covered(x, width, columns).collect()).collect();
    let (source, _) = image.as_raw().as_chunks::<4>();
    let stride = canvas.width() as usize;
    let rows = canvas.data_mut().as_chunks_mut::<4>().0.chunks_exact_mut(stride);
    for (y, row) in rows.skip(top).take(height).enumerate() {
        let row = row[left..].iter_mut();
        if (columns, lines) == (width, height) {
            row.zip(&source[y * columns..][..columns])
                .for_each(|(under, over)| blend(under, over.map(u32::from)));
            continue;
        }
        let down: Vec<_> = covered(y, height, lines).collect();
        let area = (columns * lines) as u64;
        for (under, across) in row.zip(&across) {
            let mut sums = [0; 4];
            for ((y, tall), (x, wide)) in
                down.iter().flat_map(|d| across.iter().map(move |a| (d, a)))
            {
                let pixel = source[y * columns + x];
                sums = std::array::from_fn(|i| sums[i] + u64::from(pixel[i]) * tall * wide);
            }
            blend(under, sums.map(|sum| ((sum + area / 2) / area) as u32));
        }
    }
}

/// Puts a pixel of red, green, blue and opacity over an opaque one.
#[inline]
fn blend(under: &mut [u8; 4], over: [u32; 4]) {
    if over[3] != 0 {
        for i in 0..3 {
            let mixed = over[i] * over[3] + u32::from(under[i]) * (255 - over[3]);
            under[i] = ((mixed + 127) / 255) as u8;
        }
    }
}

/// The source pixels that fall on one `pixel` of the result, when a line of `from` pixels is
/// stretched over `to`. Each comes with its weight, and the weights sum to `from`.
fn covered(pixel: usize, to: usize, from: usize) -> impl Iterator<Item = (usize, u64)> {
    let (start, end) = (pixel * from, (pixel + 1) * from);
    (start / to..end.div_ceil(to))
        .map(move |i| (i, (end.min((i + 1) * to) - start.max(i * to)) as u64))
}
