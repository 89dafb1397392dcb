//! A font in a PDF, cut down to the characters that the [`page`](super::page) uses.
//!
//! Each character gets a code in the order of its first use. Tables map the codes to the glyphs,
//! and back to the characters, so that the text can be searched and copied.

use std::io;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Name, Rect, Ref, Str};

use super::document::Document;
use crate::render::figure::label::{Style, UNITS_PER_EM};

/// Says that the codes are our own, and belong to no standard set of characters.
const IDENTITY: SystemInfo<'_> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// PDF measures a font in thousandths of its size.
const PDF_UNITS_PER_EM: f32 = 1000.0;
/// DejaVu Sans in those units. A viewer uses them only to select text.
const ASCENT: f32 = 760.0;
const DESCENT: f32 = -240.0;
const CAP_HEIGHT: f32 = 729.0;
const STEM_WIDTH: f32 = 90.0;

pub(super) struct FontSubset {
    style: Style,
    /// The code of each is its place here, from 1.
    characters: Vec<char>,
}

impl FontSubset {
    pub fn new(style: Style) -> Self {
        Self { style, characters: Vec::new() }
    }

    pub fn name(&self) -> &'static str {
        if self.style.is_slanted { "DejaVuSans-Oblique" } else { "DejaVuSans" }
    }

    /// The codes of a text, two bytes each. New characters join the subset.
    pub fn encode(&mut self, text: &str) -> Vec<u8> {
        let code = |c: char| {
            let place = self.characters.iter().position(|&known| known == c).unwrap_or_else(|| {
                self.characters.push(c);
                self.characters.len() - 1
            });
            (place as u16 + 1).to_be_bytes()
        };
        text.chars().flat_map(code).collect()
    }

    pub fn embed(&self, document: &mut Document) -> io::Result<Ref> {
        let mut subset = subsetter::GlyphRemapper::new();
        // Code 0 is the glyph of a missing character.
        let mut code_to_glyph = vec![0, 0];
        let mut code_to_text = UnicodeCmap::new(Name(b"Text"), IDENTITY);
        let mut widths = Vec::new();
        for (code, &c) in (1u16..).zip(&self.characters) {
            let (glyph, advance) = self.style.glyph(c);
            code_to_glyph.extend(subset.remap(glyph.map_or(0, |glyph| glyph.0)).to_be_bytes());
            code_to_text.pair(code, c);
            widths.push(PDF_UNITS_PER_EM * advance);
        }
        let whole_font = self.style.font().raw_face().data;
        let file = subsetter::subset(whole_font, 0, &subset).map_err(io::Error::other)?;
        let name = format!("{}+{}", subset_tag(&file), self.name());
        let name = Name(name.as_bytes());

        let [font_id, descendant_id, descriptor_id, file_id, glyphs_id, text_id] =
            document.new_ids();
        document
            .pdf
            .type0_font(font_id)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant_id)
            .to_unicode(text_id);
        document
            .pdf
            .cid_font(descendant_id)
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor_id)
            .cid_to_gid_map_stream(glyphs_id)
            .widths()
            .consecutive(1, widths);
        self.describe(document, descriptor_id, name, file_id);
        document.add_stream(file_id, &file, &[("Length1", file.len() as i32)]);
        document.pdf.stream(glyphs_id, &code_to_glyph);
        document.pdf.cmap(text_id, &code_to_text.finish());
        Ok(font_id)
    }

    fn describe(&self, document: &mut Document, id: Ref, name: Name<'_>, file_id: Ref) {
        let face = self.style.font();
        let bounds = face.global_bounding_box();
        let [left, bottom, right, top] = [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max]
            .map(|units| PDF_UNITS_PER_EM * f32::from(units) / UNITS_PER_EM);
        let mut flags = FontFlags::SYMBOLIC;
        flags.set(FontFlags::ITALIC, self.style.is_slanted);
        document
            .pdf
            .font_descriptor(id)
            .name(name)
            .flags(flags)
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(face.italic_angle())
            .ascent(ASCENT)
            .descent(DESCENT)
            .cap_height(CAP_HEIGHT)
            .stem_v(STEM_WIDTH)
            .font_file2(file_id);
    }
}

/// Six capitals that tell this subset from others of its font, as a paper may include several.
fn subset_tag(file: &[u8]) -> String {
    let checksum = zlib_rs::crc32::crc32(0, file);
    (0..6).map(|i| char::from(b'A' + (checksum / 26u32.pow(i) % 26) as u8)).collect()
}
