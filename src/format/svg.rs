//! Writes a scene as SVG. Text stays text; heatmaps and densities are embedded as PNG.
//!
//! [`Figure`](super::Figure) calls this module. One unit of the SVG is one pixel of the scene.

use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder, RgbaImage};

use super::metadata::Metadata;
use crate::render::Rgb;
use crate::render::figure::font::FaceSelector;
use crate::render::figure::scene::{Anchor, Mark, Pen, Rect, Scene, Text, enlarged, is_opaque};
use crate::render::figure::typeface::Typeface;

/// The most bytes of pixels or metadata in one piece. libxml2, and so librsvg, refuses an attribute
/// or a text of 10 MB.
const PIECE_BYTES: usize = 3 << 20;
/// The number of blanks between two pieces. libxml2 also refuses 10 MB in its own buffer, and frees
/// that buffer only in a text at least this long.
const FLUSHING_BLANKS: usize = 5000;
/// The number of rows by which the bands of a heatmap overlap, so that no seam shows between them.
const OVERLAP_ROWS: u32 = 4;
/// The level of compression. A higher one takes far longer, and makes the images little smaller.
const DEFLATE_LEVEL: u8 = 3;
/// The bytes of a pixel: red, green, blue and opacity.
const BYTES_PER_PIXEL: usize = 4;

/// The family that has the characters which a user's font lacks.
const BUILT_IN_FAMILY: &str = "DejaVu Sans";
/// The names of OpenType's nine widths of a face.
const WIDTH_NAMES: [&str; 9] = [
    "ultra-condensed",
    "extra-condensed",
    "condensed",
    "semi-condensed",
    "normal",
    "semi-expanded",
    "expanded",
    "extra-expanded",
    "ultra-expanded",
];

pub(crate) fn write(to: impl Write, scene: &Scene, metadata: &Metadata) -> io::Result<()> {
    let mut to = io::BufWriter::new(to);
    let width = scene.width;
    let (size, height) = if scene.paper.is_some() {
        let printed = scene.print_size();
        // A height that the user has set need not be whole pixels.
        let height = (printed.height.points() * printed.pixels_per_point * 100.0).round() / 100.0;
        (format!(r#"width="{}" height="{}""#, printed.width, printed.height), height)
    } else {
        (format!(r#"width="{width}" height="{}""#, scene.height), f64::from(scene.height))
    };
    let main_face = face_attributes(&scene.typeface.main_font().selector, None);
    writeln!(to, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        to,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" {size} viewBox="0 0 {width} {height}"{main_face}>"#
    )?;
    writeln!(to, "<title>{}</title>", escape(&scene.title))?;
    for (key, text) in metadata {
        let letters: Vec<_> = text.chars().collect();
        let pieces: Vec<_> =
            letters.chunks(PIECE_BYTES).map(|piece| escape(&String::from_iter(piece))).collect();
        writeln!(to, r#"<metadata id="{key}">{}</metadata>"#, pieces.join("<!---->"))?;
    }
    writeln!(to, r##"<rect width="{width}" height="{height}" fill="#ffffff"/>"##)?;
    scene.marks.iter().try_for_each(|mark| write_mark(&mut to, scene, mark))?;
    writeln!(to, "</svg>")?;
    to.flush()
}

fn write_mark(to: &mut impl Write, scene: &Scene, mark: &Mark) -> io::Result<()> {
    match mark {
        Mark::Fill(rect, colour) => {
            writeln!(to, r#"<rect {} fill="{}"/>"#, place(*rect), hex(*colour))
        }
        Mark::Line((x1, y1), (x2, y2), pen) => {
            let stroke = stroke_attributes(*pen);
            writeln!(to, r#"<line x1="{x1:.2}" y1="{y1:.2}" x2="{x2:.2}" y2="{y2:.2}" {stroke}/>"#)
        }
        Mark::Curve(points, pen) => {
            let points: Vec<_> = points.iter().map(|(x, y)| format!("{x:.2},{y:.2}")).collect();
            writeln!(
                to,
                r#"<polyline points="{}" fill="none" {} stroke-linejoin="round"/>"#,
                points.join(" "),
                stroke_attributes(*pen)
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
        Mark::Text(text) => write_text(to, text, &scene.typeface),
        Mark::Image(rect, image) if scene.paper.is_some() => {
            let (width, height) = image.dimensions();
            let (across, down) = scene.print_size().enlargement(*rect, (width, height));
            let bytes = enlarged::<BYTES_PER_PIXEL>(image.as_chunks().0, width, (across, down));
            let image = RgbaImage::from_raw(width * across, height * down, bytes);
            write_image(to, *rect, &image.expect("the sizes are equal"))
        }
        Mark::Image(rect, image) => write_image(to, *rect, image),
    }
}

/// Writes an image in bands of rows, each no larger than a piece.
fn write_image(to: &mut impl Write, rect: Rect, image: &RgbaImage) -> io::Result<()> {
    // A viewer must not blur the cells of a heatmap.
    let is_heatmap = is_opaque(image);
    let crisp = r#" image-rendering="optimizeSpeed" style="image-rendering:pixelated""#;
    let (width, height) = image.dimensions();
    let row_bytes = BYTES_PER_PIXEL * width as usize;
    let band_rows = (PIECE_BYTES / row_bytes).max(1) as u32;
    let overlap = if is_heatmap { OVERLAP_ROWS } else { 0 };
    let row_height = rect.height / height as f32;
    for first in (0..height).step_by(band_rows as usize) {
        let rows = (band_rows + overlap).min(height - first);
        let pixels = &image.as_raw()[first as usize * row_bytes..][..rows as usize * row_bytes];
        let mut png = Vec::new();
        let encoder = PngEncoder::new_with_quality(
            &mut png,
            CompressionType::Level(DEFLATE_LEVEL),
            FilterType::NoFilter,
        );
        encoder
            .write_image(pixels, width, rows, ExtendedColorType::Rgba8)
            .map_err(io::Error::other)?;
        writeln!(
            to,
            r#"<image {} preserveAspectRatio="none"{} xlink:href="data:image/png;base64,{}"/>"#,
            place(Rect {
                top: rect.top + first as f32 * row_height,
                height: rows as f32 * row_height,
                ..rect
            }),
            if is_heatmap { crisp } else { "" },
            STANDARD.encode(png)
        )?;
        if first + band_rows < height {
            writeln!(to, "{:FLUSHING_BLANKS$}", "")?;
        }
    }
    Ok(())
}

fn write_text(to: &mut impl Write, text: &Text, typeface: &Typeface) -> io::Result<()> {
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
    for run in typeface.runs(&text.label) {
        let span = run.text();
        let (size, rise) = (run.size, run.rise);
        let shift = (baseline - rise) * text.size;
        baseline = rise;
        let attributes = [
            Some(face_attributes(&run.font.selector, Some(&typeface.main_font().selector))),
            (size != 1.0).then(|| format!(r#" font-size="{:.2}""#, size * text.size)),
            (run.gap != 0.0).then(|| match text.anchor {
                // A viewer's own widths would part the letters from the rules of a formula.
                Anchor::Start => format!(r#" x="{:.2}""#, x + run.left * text.size),
                _ => format!(r#" dx="{:.2}""#, run.gap * text.size),
            }),
            (shift != 0.0).then(|| format!(r#" dy="{shift:.2}""#)),
        ];
        match String::from_iter(attributes.into_iter().flatten()) {
            plain if plain.is_empty() => write!(to, "{}", escape(&span))?,
            attributes => write!(to, "<tspan{attributes}>{}</tspan>", escape(&span))?,
        }
    }
    writeln!(to, "</text>")
}

/// The attributes by which a viewer finds a face, if the face is installed. An attribute is left
/// out if the `parent` element has the same value or, without a parent, if the value is the
/// default.
fn face_attributes(face: &FaceSelector, parent: Option<&FaceSelector>) -> String {
    let values = |face: &FaceSelector| {
        let own = face.families.iter().filter(|family| *family != BUILT_IN_FAMILY);
        let own: String = own.map(|family| format!("{}, ", css_string(family))).collect();
        [
            format!("{own}'{BUILT_IN_FAMILY}', Verdana, sans-serif"),
            // SVG 1.1 allows only weights that are multiples of 100.
            ((face.weight.clamp(100, 900) + 50) / 100 * 100).to_string(),
            WIDTH_NAMES[usize::from(face.width) - 1].into(),
            if face.is_slanted { "italic" } else { "normal" }.into(),
        ]
    };
    let inherited = parent.map_or(["", "400", "normal", "normal"].map(String::from), values);
    let properties = ["family", "weight", "stretch", "style"].into_iter().zip(values(face));
    let changed = properties.zip(inherited).filter(|((_, value), inherited)| value != inherited);
    changed.map(|((property, value), _)| format!(r#" font-{property}="{value}""#)).collect()
}

/// A text as a string of CSS, within an attribute that is in double quotes.
fn css_string(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('\'', "\\'");
    format!("'{}'", escape(&escaped).replace('"', "&quot;"))
}

fn stroke_attributes(pen: Pen) -> String {
    let solid = format!(r#"stroke="{}" stroke-width="{:.2}""#, hex(pen.stroke.colour), pen.width);
    let dashes: Vec<_> = pen.dashes().map(|length| format!("{length:.2}")).collect();
    if dashes.is_empty() {
        solid
    } else {
        format!(r#"{solid} stroke-dasharray="{}""#, dashes.join(" "))
    }
}

/// The attributes that place a rectangle.
fn place(rect: Rect) -> String {
    let Rect { left, top, width, height } = rect;
    format!(r#"x="{left}" y="{top}" width="{width}" height="{height}""#)
}

fn hex([r, g, b]: Rgb) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}

/// Escapes a text for the content of an element. Users' text never stands in an attribute.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
