//! Writes a scene as SVG. Text stays text; heatmaps and densities are embedded as PNG.

use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::RgbaImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use super::Metadata;
use crate::render::Rgb;
use crate::render::scene::{Anchor, Mark, Rect, Scene, Text};

pub(crate) fn write(to: impl Write, scene: &Scene, metadata: &Metadata) -> io::Result<()> {
    let mut to = io::BufWriter::new(to);
    let Scene { width, height, .. } = scene;
    writeln!(to, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        to,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="'DejaVu Sans', Verdana, sans-serif">"#
    )?;
    writeln!(to, "<title>{}</title>", escape(&scene.title))?;
    for (key, text) in metadata {
        writeln!(to, r#"<metadata id="{key}">{}</metadata>"#, escape(text))?;
    }
    writeln!(
        to,
        r##"<rect width="{width}" height="{height}" fill="#ffffff"/>"##
    )?;
    scene
        .marks
        .iter()
        .try_for_each(|mark| write_mark(&mut to, mark))?;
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
                hex(pen.colour),
                pen.width,
                pen.dashes.map(dashes).unwrap_or_default()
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
        Mark::Image(rect, image) => {
            // A viewer must not blur the cells of a heatmap.
            let is_heatmap = image.pixels().all(|pixel| pixel[3] == 255);
            let crisp = r#" image-rendering="optimizeSpeed" style="image-rendering:pixelated""#;
            writeln!(
                to,
                r#"<image {} preserveAspectRatio="none"{} xlink:href="data:image/png;base64,{}"/>"#,
                place(*rect),
                if is_heatmap { crisp } else { "" },
                STANDARD.encode(encode(image)?)
            )
        }
    }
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
    if text.upward {
        write!(to, r#" transform="rotate(-90 {x:.1} {y:.1})""#)?;
    }
    write!(to, ">")?;
    for (span, slanted) in text.label.spans() {
        match slanted {
            true => write!(
                to,
                r#"<tspan font-style="italic">{}</tspan>"#,
                escape(&span)
            )?,
            false => write!(to, "{}", escape(&span))?,
        }
    }
    writeln!(to, "</text>")
}

fn encode(image: &RgbaImage) -> io::Result<Vec<u8>> {
    let mut png = Vec::new();
    let encoder =
        PngEncoder::new_with_quality(&mut png, CompressionType::Level(3), FilterType::NoFilter);
    image
        .write_with_encoder(encoder)
        .map_err(io::Error::other)?;
    Ok(png)
}

fn place(rect: Rect) -> String {
    let Rect {
        left,
        top,
        width,
        height,
    } = rect;
    format!(r#"x="{left}" y="{top}" width="{width}" height="{height}""#)
}

fn hex([r, g, b]: Rgb) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}

/// For the content of an element; users' text never stands in an attribute.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
