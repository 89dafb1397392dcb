//! Fonts: a user's [`Font`], and the shapes and widths of the characters in each font file.
//!
//! A [`Typeface`](super::typeface::Typeface) picks the file for each letter of a label.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use subsetter::GlyphRemapper;
use ttf_parser::name::Name;
use ttf_parser::{Face, GlyphId, Permissions, PlatformId, Tag, fonts_in_collection, name_id};

use crate::error::{Error, Result, refuse};

/// DejaVu Sans: the upright font, and the slanted one.
pub(super) static BUILT_IN: LazyLock<[FontFile; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::oblique()]
        .map(|bytes| FontFile::parse(bytes.into()).expect("the embedded fonts are valid"))
});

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
}

impl Font {
    /// Parses the content of a `.ttf` or an `.otf` file. The first face of a collection is used,
    /// and the default instance of a variable font.
    pub fn new(bytes: Vec<u8>) -> Result<Self> {
        Ok(Self { upright: FontFile::of_user(bytes)?.into(), italic: None })
    }

    /// Adds an italic font, from the content of its file. The italic sets the variables, which are
    /// otherwise set upright.
    pub fn with_italic(self, bytes: Vec<u8>) -> Result<Self> {
        Ok(Self { italic: Some(FontFile::of_user(bytes)?.into()), ..self })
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
#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    pub id: GlyphId,
    pub advance: f32,
    /// How far the shape reaches past its start.
    pub overhang_left: f32,
    /// How far the shape reaches past its advance.
    pub overhang_right: f32,
}

/// The properties by which a viewer of SVG picks a face among those that are installed.
#[derive(PartialEq)]
pub(crate) struct FaceSelector {
    /// The names of the face's family, in letters, digits, dashes and blanks.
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
            (None, None) if has_table(&face, b"CFF2") => refuse!(
                "its outlines are CFF2, which cannot be embedded in a PDF; give a static .otf or a .ttf of the font"
            ),
            (None, None) if has_table(&face, b"glyf") || has_table(&face, b"CFF ") => {
                return Err(unusable("its outlines are damaged or cut off"));
            }
            (None, None) => refuse!(
                "it has no outlines to embed, as in a font of bitmaps; give a .ttf or an .otf file that has them"
            ),
        };
        let name = name_in(&face, name_id::POST_SCRIPT_NAME)
            .map_or("Font".into(), |name| name.replace(' ', ""));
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
        subsetter::subset(&file.bytes, 0, &common).map_err(unusable)?;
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
            let (left, right) =
                face.glyph_bounding_box(id).map_or((0, 0), |shape| (shape.x_min, shape.x_max));
            Some(Glyph {
                id,
                advance,
                overhang_left: (-in_ems(left.into())).max(0.0),
                overhang_right: (in_ems(right.into()) - advance).max(0.0),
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

    /// Refuses a font whose licence, as its `fsType` states it, lets no subset of it be embedded.
    pub fn require_embeddable(&self) -> Result<()> {
        let face = self.face();
        let Some(licence) = face.tables().os2 else { return Ok(()) };
        let forbidden = if licence.permissions() == Some(Permissions::Restricted) {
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

/// A name of the font, without the characters that would be syntax in a PDF, an SVG or a path.
fn name_in(face: &Face<'_>, id: u16) -> Option<String> {
    let plain = |name: Name<'_>| {
        // A Macintosh name is ASCII as far as it is kept here.
        let is_for_macintosh = name.platform_id == PlatformId::Macintosh;
        let typed = name
            .to_string()
            .or(is_for_macintosh.then(|| String::from_utf8_lossy(name.name).into()))?;
        let is_plain = |c: &char| c.is_ascii_alphanumeric() || matches!(c, ' ' | '-');
        let kept: String = typed.chars().filter(is_plain).take(MAX_NAME_CHARS).collect();
        kept.starts_with(|c: char| c.is_ascii_alphanumeric()).then_some(kept)
    };
    // A font has each name in several languages, and the first may have no Latin letters.
    let mut names: Vec<_> = face.names().into_iter().filter(|name| name.name_id == id).collect();
    names.sort_by_key(|name| !name.is_unicode());
    names.into_iter().find_map(plain)
}
