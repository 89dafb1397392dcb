//! Writes a scene as one page of PDF, with its text in subsets of the embedded fonts.

use std::io::{self, Write};

use image::RgbaImage;
use pdf_writer::types::{CidFontType, FontFlags, LineCapStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Ref, Str, TextStr};

use super::{COMMAND_KEY, Metadata};
use crate::render::Rgb;
use crate::render::figure::font::{Style, UNITS_PER_EM};
use crate::render::figure::scene::{Mark, Point, PrintSize, Rect, Scene, Text};

const IDENTITY: SystemInfo<'_> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// Upright and slanted.
const FONT_NAMES: [&str; 2] = ["DejaVuSans", "DejaVuSans-Oblique"];

struct PageWriter {
    pdf: Pdf,
    content: Content,
    next: Ref,
    /// The page's height in points, and the pixels of the scene to a point.
    height: f32,
    scale: f32,
    images: Vec<(String, Ref)>,
    /// For each font that is used, its characters. The code of one is its place, from 1.
    fonts: [Option<(Style, Vec<char>)>; 2],
}

pub(crate) fn write(mut to: impl Write, scene: &Scene, metadata: &Metadata) -> io::Result<()> {
    let PrintSize { width, height, pixels_per_point: scale } = scene.print_size();
    let mut page = PageWriter {
        pdf: Pdf::new(),
        content: Content::new(),
        next: Ref::new(1),
        height: height.points() as f32,
        scale: scale as f32,
        images: Vec::new(),
        fonts: [None, None],
    };
    // The newest that every pdflatex includes without a warning.
    page.pdf.set_version(1, 5);
    scene.marks.iter().for_each(|mark| page.draw(mark));
    let mut fonts = Vec::new();
    for (name, font) in FONT_NAMES.into_iter().zip(std::mem::take(&mut page.fonts)) {
        if let Some((style, characters)) = font {
            fonts.push((name, page.embed_font(name, style, &characters)?));
        }
    }

    let [catalog, tree, leaf, contents, info] = [(); 5].map(|()| page.next.bump());
    let PageWriter { mut pdf, content, images, .. } = page;
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids([leaf]).count(1);
    let mut leaf = pdf.page(leaf);
    let size = pdf_writer::Rect::new(0.0, 0.0, width.points() as f32, height.points() as f32);
    leaf.parent(tree).media_box(size).contents(contents);
    let mut resources = leaf.resources();
    resources.fonts().pairs(fonts.iter().map(|(name, font)| (Name(name.as_bytes()), font)));
    resources.x_objects().pairs(images.iter().map(|(name, image)| (Name(name.as_bytes()), image)));
    resources.finish();
    leaf.finish();
    pdf.stream(contents, &deflate(&content.finish())).filter(Filter::FlateDecode);
    let mut info = pdf.document_info(info);
    info.title(TextStr(&scene.title));
    for (key, text) in metadata {
        info.pair(Name(key.as_bytes()), TextStr(text));
        // Viewers show only the standard keys.
        if *key == COMMAND_KEY {
            info.subject(TextStr(text));
        }
    }
    info.finish();
    to.write_all(&pdf.finish())
}

impl PageWriter {
    fn length(&self, pixels: f32) -> f32 {
        (pixels / self.scale * 1000.0).round() / 1000.0
    }

    fn point(&self, (x, y): Point) -> Point {
        (self.length(x), self.length(self.height * self.scale - y))
    }

    /// The lower left corner, the width and the height.
    fn rect(&self, rect: Rect) -> [f32; 4] {
        let (x, y) = self.point((rect.left, rect.bottom()));
        [x, y, self.length(rect.width), self.length(rect.height)]
    }

    fn draw(&mut self, mark: &Mark) {
        self.content.save_state();
        match mark {
            Mark::Fill(rect, colour) => {
                let ([x, y, width, height], [r, g, b]) = (self.rect(*rect), shares(*colour));
                self.content.set_fill_rgb(r, g, b).rect(x, y, width, height).fill_nonzero();
            }
            Mark::Line(from, to, pen) => {
                let ([r, g, b], width) = (shares(pen.stroke.colour), self.length(pen.width));
                let dashes = pen.stroke.dashes.iter().flatten().map(|length| length * width);
                self.content.set_stroke_rgb(r, g, b).set_dash_pattern(dashes, 0.0);
                self.stroke(*from, *to, pen.width);
            }
            Mark::Dots(dots, colour) => {
                // A very short line with round ends takes a fifth of the bytes of a circle.
                let ([r, g, b], step) = (shares(*colour), 0.002 * self.scale);
                self.content.set_stroke_rgb(r, g, b).set_line_cap(LineCapStyle::RoundCap);
                for &((x, y), radius) in dots {
                    self.stroke((x, y), (x + step, y), 2.0 * radius);
                }
            }
            Mark::Text(text) => self.write_text(text),
            Mark::Image(rect, image) => {
                let ([x, y, width, height], name) =
                    (self.rect(*rect), format!("I{}", self.images.len()));
                self.content
                    .transform([width, 0.0, 0.0, height, x, y])
                    .x_object(Name(name.as_bytes()));
                let image = self.embed_image(image);
                self.images.push((name, image));
            }
        }
        self.content.restore_state();
    }

    fn stroke(&mut self, from: Point, to: Point, width: f32) {
        let (from, to, width) = (self.point(from), self.point(to), self.length(width));
        self.content.set_line_width(width).move_to(from.0, from.1).line_to(to.0, to.1).stroke();
    }

    fn write_text(&mut self, text: &Text) {
        let ((x, y), lead) = (self.point(text.at), self.length(text.anchor_offset()));
        let matrix = match text.is_upward {
            false => [1.0, 0.0, 0.0, 1.0, x - lead, y],
            true => [0.0, 1.0, -1.0, 0.0, x, y - lead],
        };
        let [r, g, b] = shares(text.colour);
        self.content.set_fill_rgb(r, g, b).begin_text().set_text_matrix(matrix);
        for (span, style) in text.label.spans() {
            let (size, rise) = style.size_and_rise();
            let (size, rise) = (self.length(size * text.size), self.length(rise * text.size));
            let font = usize::from(style.is_slanted);
            let (_, characters) = self.fonts[font].get_or_insert((style, Vec::new()));
            let code = |c: char| {
                let known = characters.iter().position(|&known| known == c);
                let place = known.unwrap_or_else(|| {
                    characters.push(c);
                    characters.len() - 1
                });
                (place as u16 + 1).to_be_bytes()
            };
            let codes: Vec<_> = span.chars().flat_map(code).collect();
            self.content
                .set_font(Name(FONT_NAMES[font].as_bytes()), size)
                .set_rise(rise)
                .show(Str(&codes));
        }
        self.content.end_text();
    }

    fn embed_image(&mut self, image: &RgbaImage) -> Ref {
        let (pixels, _) = image.as_raw().as_chunks::<4>();
        let mut embed = |samples: &[u8], is_mask: bool, mask: Option<Ref>| {
            let (id, bytes) = (self.next.bump(), deflate(samples));
            let mut object = self.pdf.image_xobject(id, &bytes);
            object.filter(Filter::FlateDecode);
            object.width(image.width() as i32).height(image.height() as i32).bits_per_component(8);
            object.color_space_name(Name(if is_mask { b"DeviceGray" } else { b"DeviceRGB" }));
            if let Some(mask) = mask {
                object.s_mask(mask);
            }
            id
        };
        let opacity: Vec<_> = pixels.iter().map(|pixel| pixel[3]).collect();
        let mask =
            opacity.iter().any(|&opacity| opacity < 255).then(|| embed(&opacity, true, None));
        let colours: Vec<Rgb> = pixels.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
        embed(colours.as_flattened(), false, mask)
    }

    fn embed_font(&mut self, name: &str, style: Style, characters: &[char]) -> io::Result<Ref> {
        let [font, descendant, descriptor, file, glyph_map, text_map] =
            [(); 6].map(|()| self.next.bump());
        let (face, mut subset) = (style.font(), subsetter::GlyphRemapper::new());
        let (mut glyphs, mut widths, mut text) =
            (vec![0, 0], Vec::new(), UnicodeCmap::new(Name(b"Text"), IDENTITY));
        for (code, &c) in (1u16..).zip(characters) {
            let (id, advance) = style.glyph(c);
            glyphs.extend(subset.remap(id.map_or(0, |id| id.0)).to_be_bytes());
            widths.push(1000.0 * advance);
            text.pair(code, c);
        }
        let bytes =
            subsetter::subset(face.raw_face().data, 0, &subset).map_err(io::Error::other)?;
        // Subsets of one font must differ in their six letters, as a document may hold several.
        let checksum = zlib_rs::crc32::crc32(0, &bytes);
        let tag = (0..6).map(|i| char::from(b'A' + (checksum / 26u32.pow(i) % 26) as u8));
        let name = format!("{}+{name}", String::from_iter(tag));
        let (name, pdf) = (Name(name.as_bytes()), &mut self.pdf);

        let encoding = Name(b"Identity-H");
        pdf.type0_font(font)
            .base_font(name)
            .encoding_predefined(encoding)
            .descendant_font(descendant)
            .to_unicode(text_map);
        pdf.cid_font(descendant)
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor)
            .cid_to_gid_map_stream(glyph_map)
            .widths()
            .consecutive(1, widths);
        let (units, bounds) =
            (|units: i16| 1000.0 * f32::from(units) / UNITS_PER_EM, face.global_bounding_box());
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(units);
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(
                FontFlags::SYMBOLIC
                    | if style.is_slanted { FontFlags::ITALIC } else { FontFlags::empty() },
            )
            .bbox(pdf_writer::Rect::new(left, bottom, right, top))
            .italic_angle(face.italic_angle())
            .ascent(760.0)
            .descent(-240.0)
            .cap_height(729.0)
            .stem_v(90.0)
            .font_file2(file);
        pdf.stream(file, &deflate(&bytes))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), bytes.len() as i32);
        pdf.stream(glyph_map, &glyphs);
        pdf.cmap(text_map, &text.finish());
        Ok(font)
    }
}

fn shares(colour: Rgb) -> [f32; 3] {
    colour.map(|channel| (f32::from(channel) / 0.255).round() / 1000.0)
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut room = vec![0; zlib_rs::compress_bound(bytes.len())];
    let length = zlib_rs::compress_slice(&mut room, bytes, Default::default()).0.len();
    room.truncate(length);
    room
}
