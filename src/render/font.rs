//! Text: the embedded DejaVu Sans, and how much room a label takes in it.

use std::sync::LazyLock;

use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, GlyphId, MetadataProvider};

static FONTS: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::oblique()]
        .map(|bytes| FontRef::new(bytes).expect("the embedded fonts are valid"))
});

/// A line of text, as characters that are each slanted or not.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Label(Vec<(char, bool)>);

/// A character's shape, and its advance in sizes.
pub(crate) struct Glyph {
    pub font: &'static FontRef<'static>,
    pub id: Option<GlyphId>,
    pub advance: f32,
}

impl Glyph {
    fn new(c: char, slanted: bool) -> Self {
        let font = &FONTS[usize::from(slanted)];
        let id = font.charmap().map(c);
        let metrics = font.glyph_metrics(Size::unscaled(), LocationRef::default());
        // A viewer of SVG finds the letters that we lack elsewhere. Most are square.
        let advance = id.and_then(|id| metrics.advance_width(id));
        let advance = advance.map_or(1.0, |units| units / 2048.0);
        Self { font, id, advance }
    }
}

impl Label {
    /// Text taken as it is.
    pub fn plain(text: &str) -> Self {
        Self(text.chars().map(|c| (c, false)).collect())
    }

    /// Our own text, in which `*k*` is a variable.
    pub fn math(text: &str) -> Self {
        let parts = text.split('*').zip([false, true].into_iter().cycle());
        Self(
            parts
                .flat_map(|(part, slanted)| part.chars().map(move |c| (c, slanted)))
                .collect(),
        )
    }

    /// The stretches of text, each with whether it is slanted.
    pub fn spans(&self) -> impl Iterator<Item = (String, bool)> {
        let spans = self.0.chunk_by(|p, q| p.1 == q.1);
        spans.map(|span| (span.iter().map(|&(c, _)| c).collect(), span[0].1))
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|&(c, _)| c).collect()
    }

    pub fn glyphs(&self) -> impl Iterator<Item = Glyph> {
        self.0.iter().map(|&(c, slanted)| Glyph::new(c, slanted))
    }

    pub fn width(&self, size: f32) -> f32 {
        self.glyphs().map(|glyph| glyph.advance).sum::<f32>() * size
    }

    /// `size`, or less if that is needed to fit into `room`.
    pub fn size_within(&self, size: f32, room: f32) -> f32 {
        size.min(room / self.width(1.0))
    }

    /// Lines broken at spaces, and the size, at most `size`, at which `most` of them fit `room`.
    pub fn wrap(&self, mut size: f32, room: f32, most: usize) -> (Vec<Self>, f32) {
        loop {
            let mut lines: Vec<Self> = Vec::new();
            for word in self
                .0
                .split(|&(c, _)| c == ' ')
                .filter(|_| !self.0.is_empty())
            {
                let longer = lines
                    .last()
                    .map(|line| Self([&line.0, &[(' ', false)][..], word].concat()));
                match longer.filter(|line| line.width(size) <= room) {
                    Some(longer) => *lines.last_mut().expect("a line was extended") = longer,
                    None => lines.push(Self(word.to_vec())),
                }
            }
            if lines.len() <= most && lines.iter().all(|line| line.width(size) <= room) {
                return (lines, size);
            }
            size *= 0.95;
        }
    }
}

/// The first character that cannot be drawn in pixels: the font lacks it, or its script runs from
/// right to left or joins its letters.
pub(crate) fn undrawable(text: &str) -> Option<char> {
    let needs_shaping =
        |c| matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}');
    text.chars()
        .find(|&c| needs_shaping(c) || Glyph::new(c, false).id.is_none())
}
