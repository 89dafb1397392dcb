//! Draws a scene in pixels.

use image::{RgbImage, RgbaImage};
use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

use super::Rgb;
use super::scene::{Anchor, Mark, Pen, Point, Rect, Scene, Text};

pub(crate) fn draw(scene: &Scene) -> RgbImage {
    let mut canvas = Pixmap::new(scene.width, scene.height).expect("a scene's size is checked");
    canvas.data_mut().fill(255);
    for mark in &scene.marks {
        match mark {
            Mark::Fill(rect, colour) => fill(&mut canvas, *rect, *colour),
            Mark::Line(from, to, pen) => line(&mut canvas, *from, *to, *pen),
            Mark::Dots(dots, colour) => {
                for &((x, y), radius) in dots {
                    let mut path = PathBuilder::new();
                    path.push_circle(x, y, radius);
                    fill_path(&mut canvas, path, *colour, Transform::identity());
                }
            }
            Mark::Text(text) => write(&mut canvas, text),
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

fn line(canvas: &mut Pixmap, from: Point, to: Point, pen: Pen) {
    let mut path = PathBuilder::new();
    path.move_to(from.0, from.1);
    path.line_to(to.0, to.1);
    let dashes = |lengths: [f32; 2]| StrokeDash::new(lengths.map(|l| l * pen.width).into(), 0.0);
    let stroke = Stroke {
        width: pen.width,
        dash: pen.dashes.and_then(dashes),
        ..Stroke::default()
    };
    if let Some(path) = path.finish() {
        canvas.stroke_path(
            &path,
            &paint(pen.colour),
            &stroke,
            Transform::identity(),
            None,
        );
    }
}

fn write(canvas: &mut Pixmap, text: &Text) {
    let mut outline = Outline {
        path: PathBuilder::new(),
        x: match text.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => -text.label.width(text.size) / 2.0,
            Anchor::End => -text.label.width(text.size),
        },
    };
    for glyph in text.label.glyphs() {
        if let Some(shape) = glyph.id.and_then(|id| glyph.font.outline_glyphs().get(id)) {
            let settings = DrawSettings::unhinted(Size::new(text.size), LocationRef::default());
            shape
                .draw(settings, &mut outline)
                .expect("the embedded fonts are valid");
        }
        outline.x += glyph.advance * text.size;
    }
    let (x, y) = text.at;
    let transform = match text.upward {
        false => Transform::from_row(1.0, 0.0, 0.0, -1.0, x, y),
        true => Transform::from_row(0.0, -1.0, -1.0, 0.0, x, y),
    };
    fill_path(canvas, outline.path, text.colour, transform);
}

/// Collects glyphs along a baseline, with y up.
struct Outline {
    path: PathBuilder,
    x: f32,
}

impl OutlinePen for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.x + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.x + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.x + x1, y1, self.x + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path
            .cubic_to(self.x + x1, y1, self.x + x2, y2, self.x + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

/// Blends in integers, so that an opaque image keeps its exact colours.
fn paste(canvas: &mut Pixmap, rect: Rect, image: &RgbaImage) {
    let [left, top, width, height] =
        [rect.left, rect.top, rect.width, rect.height].map(|l| l as usize);
    let (columns, lines) = (image.width() as usize, image.height() as usize);
    let source_x: Vec<_> = (0..width).map(|x| x * columns / width).collect();
    let (source, _) = image.as_raw().as_chunks::<4>();
    let pitch = canvas.width() as usize;
    let rows = canvas
        .data_mut()
        .as_chunks_mut::<4>()
        .0
        .chunks_exact_mut(pitch);
    for (y, row) in rows.skip(top).take(height).enumerate() {
        let source = &source[y * lines / height * columns..][..columns];
        for (under, &x) in row.iter_mut().skip(left).zip(&source_x) {
            let over = source[x].map(u32::from);
            if over[3] != 0 {
                for i in 0..3 {
                    let mixed = over[i] * over[3] + u32::from(under[i]) * (255 - over[3]);
                    under[i] = ((mixed + 127) / 255) as u8;
                }
            }
        }
    }
}
