//! Fonts: a user's [`Font`], and the shapes and widths of the characters in each font file.
//!
//! A [`Typeface`](super::typeface::Typeface) picks the file for each letter of a label.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use subsetter::GlyphRemapper;
use ttf_parser::name::Name;
use ttf_parser::{Face, GlyphId, Language, PlatformId, Rect, Tag, fonts_in_collection, name_id};

use crate::error::{Error, Result, refuse};

/// DejaVu Sans: the upright font, and the slanted one.
pub(super) static BUILT_IN: LazyLock<[FontFile; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::oblique()]
        .map(|bytes| FontFile::parse(bytes.into()).expect("the embedded fonts are valid"))
});

/// The tables that may hold the outlines of a font.
const OUTLINE_TABLES: [&[u8; 4]; 3] = [b"glyf", b"CFF ", b"CFF2"];

/// The longest name of a font in a PDF, without the tag of its subset.
const MAX_NAME_CHARS: usize = 63;

/// A TrueType or OpenType font for the text of a figure. A character that the font lacks comes from
/// the built-in DejaVu Sans. A `Font` displays as the names that a picture records for its files.
///
/// ```
/// # let (regular, italic) = (dejavu::serif::regular(), dejavu::serif::italic());
/// let font = nimsieve::render::Font::new(regular.to_vec())?.with_italic(italic.to_vec())?;
/// assert_eq!(font.to_string(), "DejaVuSerif.ttf,DejaVuSerif-Italic.ttf");
/// # Ok::<(), nimsieve::Error>(())
/// ```
#[derive(Clone)]
pub struct Font {
    upright: Arc<FontFile>,
    italic: Option<Arc<FontFile>>,
    /// The files that the font was read from, which no output may replace.
    pub(crate) paths: Vec<PathBuf>,
}

impl Font {
    /// Parses the content of a `.ttf` or an `.otf` file. The first face of a collection is used,
    /// and the default instance of a variable font.
    pub fn new(bytes: Vec<u8>) -> Result<Self> {
        Ok(Self { upright: FontFile::of_user(bytes)?.into(), italic: None, paths: Vec::new() })
    }

    /// Adds an italic font, from the content of its file. The italic sets the variables, which are
    /// otherwise set upright.
    pub fn with_italic(self, bytes: Vec<u8>) -> Result<Self> {
        Ok(Self { italic: Some(FontFile::of_user(bytes)?.into()), ..self })
    }

    /// The font with the upright face of another as its italic.
    pub(crate) fn with_italic_from(self, other: &Self) -> Self {
        Self { italic: Some(other.upright.clone()), ..self }
    }

    pub(crate) fn upright(&self) -> &FontFile {
        &self.upright
    }

    pub(crate) fn italic(&self) -> Option<&FontFile> {
        self.italic.as_deref()
    }

    /// The upright file, and then any italic one.
    pub(crate) fn files(&self) -> impl Iterator<Item = &FontFile> {
        [self.upright()].into_iter().chain(self.italic())
    }
}

impl fmt::Display for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file_name = |file: &FontFile| {
            let extension = if file.outlines == Outlines::Cff { "otf" } else { "ttf" };
            format!("{}.{extension}", file.name)
        };
        let names: Vec<_> = self.files().map(file_name).collect();
        f.pad(&names.join(","))
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Font").field(&self.to_string()).finish()
    }
}

/// The two kinds of font, which a PDF embeds in different ways.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outlines {
    TrueType,
    Cff,
}

/// A character in a font. Lengths are fractions of the font's size.
#[derive(Clone, Copy, Default)]
pub(crate) struct Glyph {
    pub id: GlyphId,
    pub advance: f32,
    /// How far the shape reaches past its start.
    pub overhang_left: f32,
    /// How far the shape reaches past its advance.
    pub overhang_right: f32,
    /// The heights of the shape's top and bottom over the baseline.
    pub top: f32,
    pub bottom: f32,
}

/// The properties by which a viewer of SVG picks a face among those that are installed.
#[derive(PartialEq)]
pub(crate) struct FaceSelector {
    /// The names of the face's family, exactly as the font has them.
    pub families: Vec<String>,
    /// The weight, from 100 to 900, where 400 is regular and 700 bold.
    pub weight: u16,
    /// The width class, from 1 to 9, where 5 is normal and less is condensed.
    pub width: u16,
    pub is_slanted: bool,
}

pub(crate) struct FontFile {
    bytes: Cow<'static, [u8]>,
    /// The PostScript name, in letters, digits and dashes.
    pub name: String,
    pub selector: FaceSelector,
    pub outlines: Outlines,
    /// The characters that have been looked up. A layout measures the same few many times.
    glyphs: Mutex<HashMap<char, Option<Glyph>>>,
}

impl FontFile {
    fn parse(bytes: Cow<'static, [u8]>) -> Result<Self> {
        let face = Face::parse(&bytes, 0).map_err(unusable)?;
        let outlines = match (face.tables().glyf, face.tables().cff) {
            (Some(_), _) => Outlines::TrueType,
            (None, Some(_)) => Outlines::Cff,
            (None, None) if face.tables().cff2.is_some() => Outlines::Cff,
            (None, None) if OUTLINE_TABLES.iter().any(|tag| has_table(&face, tag)) => {
                return Err(unusable("its outlines are damaged or cut off"));
            }
            (None, None) => refuse!(
                "it has no outlines to embed, as in a font of bitmaps; give a .ttf or an .otf file that has them"
            ),
        };
        let name = postscript_name(&face);
        let mut families = Vec::from_iter(
            [name_id::FAMILY, name_id::TYPOGRAPHIC_FAMILY]
                .into_iter()
                .filter_map(|id| name_in(&face, id)),
        );
        families.dedup();
        let selector = FaceSelector {
            families,
            weight: face.weight().to_number(),
            width: face.width().to_number(),
            is_slanted: face.is_italic() || face.is_oblique(),
        };
        Ok(Self { name, selector, outlines, glyphs: Mutex::default(), bytes })
    }

    /// Parses a user's font. A font that has none of the usual characters, or is too damaged to be
    /// subsetted later, is refused now.
    fn of_user(bytes: Vec<u8>) -> Result<Self> {
        let file = Self::parse(bytes.into())?;
        let mut common = GlyphRemapper::new();
        for glyph in (' '..='~').filter_map(|c| file.glyph(c)) {
            common.remap(glyph.id.0);
        }
        if common.num_gids() == 1 {
            refuse!(
                "the font lacks the Latin script: it has none of its letters or digits; choose a font for text"
            );
        }
        let face = file.face();
        if !common.remapped_gids().any(|id| face.glyph_bounding_box(GlyphId(id)).is_some()) {
            return Err(unusable("its outlines cannot be read"));
        }
        if !file.has_cff2_outlines() {
            subsetter::subset(&file.bytes, 0, &common).map_err(unusable)?;
        }
        Ok(file)
    }

    pub fn face(&self) -> Face<'_> {
        Face::parse(&self.bytes, 0).expect("it was parsed before")
    }

    pub fn glyph(&self, c: char) -> Option<Glyph> {
        let mut glyphs = self.glyphs.lock().unwrap_or_else(PoisonError::into_inner);
        *glyphs.entry(c).or_insert_with(|| {
            let face = self.face();
            let id = face.glyph_index(c).filter(|id| id.0 != 0)?;
            let in_ems = |units: f32| units / f32::from(face.units_per_em());
            let advance = in_ems(face.glyph_hor_advance(id)?.into());
            let sides = |shape: Rect| [shape.x_min, shape.x_max, shape.y_max, shape.y_min];
            let [left, right, top, bottom] =
                face.glyph_bounding_box(id).map_or([0; 4], sides).map(|side| in_ems(side.into()));
            Some(Glyph {
                id,
                advance,
                overhang_left: (-left).max(0.0),
                overhang_right: (right - advance).max(0.0),
                top,
                bottom,
            })
        })
    }

    /// A note on which face is used, if the file has more than one.
    pub fn note_on_face(&self) -> Option<String> {
        let Self { name, selector, .. } = self;
        match fonts_in_collection(&self.bytes) {
            Some(faces @ 2..) => {
                Some(format!("the font is a collection of {faces} faces, and its first is used: {name}"))
            }
            _ => has_table(&self.face(), b"fvar").then(|| {
                let weight = selector.weight;
                format!("{name} is a variable font, and its default instance is used, of weight {weight}")
            }),
        }
    }

    fn has_cff2_outlines(&self) -> bool {
        self.outlines == Outlines::Cff && self.face().tables().cff.is_none()
    }

    /// Refuses a font of which no subset can be embedded in a PDF, because of its outlines or of
    /// the licence that its `fsType` states.
    pub fn require_embeddable(&self) -> Result<()> {
        if self.has_cff2_outlines() {
            refuse!(
                "the font {} has CFF2 outlines, which a PDF cannot embed; give a static .otf or a .ttf of it, or write a .png or an .svg",
                self.name
            );
        }
        let face = self.face();
        let Some(licence) = face.tables().os2 else { return Ok(()) };
        let forbidden = if is_embedding_restricted(&face, licence.version) {
            "embedding it"
        } else if !licence.is_outline_embedding_allowed() {
            "embedding its outlines"
        } else if !licence.is_subsetting_allowed() {
            "embedding a subset of it"
        } else {
            return Ok(());
        };
        refuse!(
            "the licence of the font {} forbids {forbidden}, as a PDF must; choose another font, or write a .png or an .svg",
            self.name
        )
    }

    /// A font file to embed, with only `glyphs`, under their new numbers.
    pub fn subset(&self, glyphs: &GlyphRemapper) -> Result<Vec<u8>> {
        self.require_embeddable()?;
        subsetter::subset(&self.bytes, 0, glyphs).map_err(unusable)
    }
}

/// Whether the directory of a font lists a table, even if the file ends before it.
fn has_table(face: &Face<'_>, tag: &[u8; 4]) -> bool {
    face.raw_face().table_records.into_iter().any(|record| record.tag == Tag::from_bytes(tag))
}

fn unusable(reason: impl fmt::Display) -> Error {
    Error::Invalid(format!(
        "it is not a font that can be used ({reason}); give a .ttf or an .otf file"
    ))
}

/// Whether `fsType` forbids embedding. ttf-parser's own reading takes the reserved bit 0 for a
/// restriction, and misses a restriction that stands beside other bits.
fn is_embedding_restricted(face: &Face<'_>, os2_version: u8) -> bool {
    /// Where the table `OS/2` has the low byte of `fsType`.
    const LOW_BYTE_OFFSET: usize = 9;
    const RESTRICTED_BIT: u8 = 0b10;
    /// The bits that allow embedding, for print or for editing.
    const ALLOWING_BITS: u8 = 0b1100;
    /// The last version of the table in which the most permissive bit counts.
    const LAST_PERMISSIVE_VERSION: u8 = 2;

    let table = face.raw_face().table(Tag::from_bytes(b"OS/2")).unwrap_or_default();
    let bits = table.get(LOW_BYTE_OFFSET).copied().unwrap_or(0);
    let is_overruled = os2_version <= LAST_PERMISSIVE_VERSION && bits & ALLOWING_BITS != 0;
    bits & RESTRICTED_BIT != 0 && !is_overruled
}

/// The PostScript name, without the characters that would be syntax in a PDF or a path.
fn postscript_name(face: &Face<'_>) -> String {
    let name = name_in(face, name_id::POST_SCRIPT_NAME).unwrap_or_default();
    let is_plain = |c: &char| c.is_ascii_alphanumeric() || *c == '-';
    let plain: String = name.chars().filter(is_plain).take(MAX_NAME_CHARS).collect();
    if plain.starts_with(|c: char| c.is_ascii_alphanumeric()) { plain } else { "Font".into() }
}

/// A name of the font, in English if it has that. A name that is not printable is passed over.
fn name_in(face: &Face<'_>, id: u16) -> Option<String> {
    let text_of = |name: Name<'_>| {
        let is_macintosh_ascii = name.platform_id == PlatformId::Macintosh && name.name.is_ascii();
        name.to_string().or(is_macintosh_ascii.then(|| String::from_utf8_lossy(name.name).into()))
    };
    let is_printable = |text: &String| {
        !text.is_empty()
            && !text.contains(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'))
    };
    let mut names: Vec<_> = face.names().into_iter().filter(|name| name.name_id == id).collect();
    names.sort_by_key(|name| {
        (name.language() != Language::English_UnitedStates, !name.is_unicode())
    });
    names.into_iter().filter_map(text_of).find(is_printable)
}
