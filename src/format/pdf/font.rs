//! A font in a PDF, cut down to the characters that the [`page`](super::page) uses.
//!
//! Each glyph gets a code in the order of its first use, which is also its number in the subset. A
//! table maps the codes back to the characters, so that the text can be searched and copied.

use std::{io, ptr};

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Finish, Name, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use ttf_parser::{RawFace, Tag};

use super::document::Document;
use crate::render::figure::font::{FontFile, Outlines};
use crate::render::figure::typesetting::TextRun;

/// The character collection that says that the codes are our own, and belong to no standard set of
/// characters.
const IDENTITY: SystemInfo<'_> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// The units in an em. PDF measures a font in thousandths of its size.
pub(super) const PDF_UNITS_PER_EM: f32 = 1000.0;
/// The width of a stem for each unit of a font's weight: 80 in a regular face. No table of a font
/// states the width, and a viewer needs it only to stand in for a font that is not embedded.
const STEM_WIDTH_PER_WEIGHT: f32 = 0.2;

pub(super) struct FontSubset<'a> {
    font: &'a FontFile,
    codes: GlyphRemapper,
    /// The character and the advance of each code from 1. Code 0 is the glyph of a missing
    /// character.
    letters: Vec<(char, f32)>,
}

impl<'a> FontSubset<'a> {
    pub fn new(font: &'a FontFile) -> Self {
        Self { font, codes: GlyphRemapper::new(), letters: Vec::new() }
    }

    pub fn is_of(&self, font: &FontFile) -> bool {
        ptr::eq(self.font, font)
    }

    /// The codes of a run's letters, two bytes each. New letters are added to the subset.
    pub fn encode(&mut self, run: &TextRun<'_>) -> Vec<u8> {
        let mut bytes = Vec::new();
        for &(c, glyph) in &run.letters {
            let code = glyph.map_or(0, |glyph| self.codes.remap(glyph.id.0));
            if usize::from(code) > self.letters.len() {
                self.letters.extend(glyph.map(|glyph| (c, glyph.advance)));
            }
            bytes.extend(code.to_be_bytes());
        }
        bytes
    }

    pub fn embed(&self, document: &mut Document) -> io::Result<Ref> {
        let file = self.font.subset(&self.codes).map_err(io::Error::other)?;
        let name = format!("{}+{}", subset_tag(&file), self.font.name);
        let name = Name(name.as_bytes());
        let [font_id, descendant_id, descriptor_id, file_id, text_id] = document.new_ids();
        document
            .pdf
            .type0_font(font_id)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant_id)
            .to_unicode(text_id);

        let mut descendant = document.pdf.cid_font(descendant_id);
        match self.font.outlines {
            Outlines::TrueType => {
                descendant.subtype(CidFontType::Type2).cid_to_gid_map_predefined(Name(b"Identity"))
            }
            Outlines::Cff => descendant.subtype(CidFontType::Type0),
        };
        descendant.base_font(name).system_info(IDENTITY).font_descriptor(descriptor_id);
        descendant
            .widths()
            .consecutive(1, self.letters.iter().map(|(_, advance)| PDF_UNITS_PER_EM * advance));
        descendant.finish();

        self.describe(document, descriptor_id, name, file_id);
        match self.font.outlines {
            Outlines::TrueType => document.add_stream(file_id, &file, |stream| {
                stream.pair(Name(b"Length1"), file.len() as i32);
            }),
            // PDF 1.4 takes the table of outlines alone, and not the OpenType file around it.
            Outlines::Cff => document.add_stream(file_id, cff_table(&file)?, |stream| {
                stream.pair(Name(b"Subtype"), Name(b"CIDFontType0C"));
            }),
        }

        let mut code_to_text = UnicodeCmap::new(Name(b"Text"), IDENTITY);
        (1u16..).zip(&self.letters).for_each(|(code, &(c, _))| code_to_text.pair(code, c));
        document.pdf.cmap(text_id, &code_to_text.finish());
        Ok(font_id)
    }

    fn describe(&self, document: &mut Document, id: Ref, name: Name<'_>, file_id: Ref) {
        let face = self.font.face();
        let bounds = face.global_bounding_box();
        let in_pdf_units =
            |units: i16| PDF_UNITS_PER_EM * f32::from(units) / f32::from(face.units_per_em());
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(in_pdf_units);
        // Older fonts do not state the height of their capitals.
        let height_of_h = || Some(face.glyph_bounding_box(face.glyph_index('H')?)?.y_max);
        let cap_height = face.capital_height().filter(|&height| height > 0).or_else(height_of_h);
        let mut flags = FontFlags::SYMBOLIC;
        flags.set(FontFlags::ITALIC, face.italic_angle() != 0.0);
        flags.set(FontFlags::FIXED_PITCH, face.is_monospaced());
        let mut descriptor = document.pdf.font_descriptor(id);
        descriptor
            .name(name)
            .flags(flags)
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(face.italic_angle());
        descriptor
            .ascent(in_pdf_units(face.ascender()))
            .descent(in_pdf_units(face.descender()))
            .cap_height(in_pdf_units(cap_height.unwrap_or(face.ascender())))
            .stem_v(STEM_WIDTH_PER_WEIGHT * f32::from(self.font.selector.weight));
        match self.font.outlines {
            Outlines::TrueType => descriptor.font_file2(file_id),
            Outlines::Cff => descriptor.font_file3(file_id),
        };
    }
}

fn cff_table(file: &[u8]) -> io::Result<&[u8]> {
    let face = RawFace::parse(file, 0).map_err(io::Error::other)?;
    face.table(Tag::from_bytes(b"CFF "))
        .ok_or_else(|| io::Error::other("the font lost its outlines"))
}

/// Six capitals that tell this subset from others of its font, as a paper may include several.
fn subset_tag(file: &[u8]) -> String {
    let checksum = zlib_rs::crc32::crc32(0, file);
    (0..6).map(|i| char::from(b'A' + (checksum / 26u32.pow(i) % 26) as u8)).collect()
}
