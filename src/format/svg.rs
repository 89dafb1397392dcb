//! Writes a scene as SVG. Text stays text; heatmaps and densities are embedded as PNG.

use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder, RgbaImage};

use super::Metadata;
use crate::render::Rgb;
use crate::render::figure::scene::{Anchor, Mark, PrintSize, Rect, Scene, Text};

/// The most bytes of pixels or metadata in one piece. libxml2, and so librsvg, refuses an attribute
/// or a text of 10 MB.
const PIECE: usize = 3 << 20;

pub(crate) fn write(to: impl Write, scene: &Scene, metadata: &Metadata) -> io::Result<()> {
    let mut to = io::BufWriter::new(to);
    let (width, mut height) = (scene.width, f64::from(scene.height));
    let mut size = format!(r#"width="{width}" height="{height}""#);
    if scene.paper.is_some() {
        let PrintSize { width: across, height: down, pixels_per_point: scale } = scene.print_size();
        size = format!(r#"width="{across}" height="{down}""#);
        height = (down.points() * scale * 100.0).round() / 100.0;
    }
    writeln!(to, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        to,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" {size} viewBox="0 0 {width} {height}" font-family="'DejaVu Sans', Verdana, sans-serif">"#
    )?;
    writeln!(to, "<title>{}</title>", escape(&scene.title))?;
    for (key, text) in metadata {
        let letters: Vec<_> = text.chars().collect();
        let pieces: Vec<_> =
            letters.chunks(PIECE).map(|piece| escape(&String::from_iter(piece))).collect();
        writeln!(to, r#"<metadata id="{key}">{}</metadata>"#, pieces.join("<!---->"))?;
    }
    writeln!(to, r##"<rect width="{width}" height="{height}" fill="#ffffff"/>"##)?;
    scene.marks.iter().try_for_each(|mark| write_mark(&mut to, mark))?;
    writeln!(to, "</svg>")?;
    to.flush()
}

fn write_mark(to: &mut impl Write, mark: &Mark) -> io::Result<()> {
    match mark {
        Mark::Fill(rect, colour) => {
            writeln!(to, r#"<rect {} fill="{}"/>"#, place(*rect), hex(*colour))
        }
        Mark::Line((x1, y1), (x2, y2), pen) => {
            let dashes = |lengths: [f32; 2]| {
                let [dash, gap] = lengths.map(|length| length * pen.width);
                format!(r#" stroke-dasharray="{dash:.2} {gap:.2}""#)
            };
            writeln!(
                to,
                r#"<line x1="{x1:.2}" y1="{y1:.2}" x2="{x2:.2}" y2="{y2:.2}" stroke="{}" stroke-width="{:.2}"{}/>"#,
                hex(pen.stroke.colour),
                pen.width,
                pen.stroke.dashes.map(dashes).unwrap_or_default()
            )
        }
        Mark::Dots(dots, _) if dots.is_empty() => Ok(()),
        Mark::Dots(dots, colour) => {
            writeln!(to, r#"<g fill="{}">"#, hex(*colour))?;
            for ((x, y), radius) in dots {
                writeln!(to, r#"<circle cx="{x:.2}" cy="{y:.2}" r="{radius:.2}"/>"#)?;
            }
            writeln!(to, "</g>")
        }
        Mark::Text(text) => write_text(to, text),
        Mark::Image(rect, image) => write_image(to, *rect, image),
    }
}

/// In bands, each a little over the next, so that no seam shows.
fn write_image(to: &mut impl Write, rect: Rect, image: &RgbaImage) -> io::Result<()> {
    // A viewer must not blur the cells of a heatmap.
    let is_heatmap = image.pixels().all(|pixel| pixel[3] == 255);
    let crisp = r#" image-rendering="optimizeSpeed" style="image-rendering:pixelated""#;
    let (width, height) = image.dimensions();
    let (band, row) = ((PIECE as u32 / 4 / width).max(1), rect.height / height as f32);
    for first in (0..height).step_by(band as usize) {
        let rows = (band + 4 * u32::from(is_heatmap)).min(height - first);
        let pixels = &image.as_raw()[4 * (first * width) as usize..][..4 * (rows * width) as usize];
        let mut png = Vec::new();
        let encoder =
            PngEncoder::new_with_quality(&mut png, CompressionType::Level(3), FilterType::NoFilter);
        encoder
            .write_image(pixels, width, rows, ExtendedColorType::Rgba8)
            .map_err(io::Error::other)?;
        writeln!(
            to,
            r#"<image {} preserveAspectRatio="none"{} xlink:href="data:image/png;base64,{}"/>"#,
            place(Rect { top: rect.top + first as f32 * row, height: rows as f32 * row, ..rect }),
            if is_heatmap { crisp } else { "" },
            STANDARD.encode(png)
        )?;
        if first + band < height {
            // libxml2 frees its buffer only in a long text, and refuses 10 MB of buffer too.
            writeln!(to, "{:5000}", "")?;
        }
    }
    Ok(())
}

fn write_text(to: &mut impl Write, text: &Text) -> io::Result<()> {
    let (x, y) = text.at;
    let anchor = match text.anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    write!(
        to,
        r#"<text x="{x:.1}" y="{y:.1}" font-size="{:.2}" text-anchor="{anchor}" fill="{}" xml:space="preserve""#,
        text.size,
        hex(text.colour)
    )?;
    if text.is_upward {
        write!(to, r#" transform="rotate(-90 {x:.1} {y:.1})""#)?;
    }
    write!(to, ">")?;
    let mut baseline = 0.0;
    for (span, style) in text.label.spans() {
        let (size, rise) = style.size_and_rise();
        let shift = (std::mem::replace(&mut baseline, rise) - rise) * text.size;
        let attributes = [
            style.is_slanted.then(|| r#" font-style="italic""#.into()),
            (size != 1.0).then(|| format!(r#" font-size="{:.2}""#, size * text.size)),
            (shift != 0.0).then(|| format!(r#" dy="{shift:.2}""#)),
        ];
        match String::from_iter(attributes.into_iter().flatten()) {
            plain if plain.is_empty() => write!(to, "{}", escape(&span))?,
            attributes => write!(to, "<tspan{attributes}>{}</tspan>", escape(&span))?,
        }
    }
    writeln!(to, "</text>")
}

fn place(rect: Rect) -> String {
    let Rect { left, top, width, height } = rect;
    format!(r#"x="{left}" y="{top}" width="{width}" height="{height}""#)
}

fn hex([r, g, b]: Rgb) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}

/// For the content of an element; users' text never stands in an attribute.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
