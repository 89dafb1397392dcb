//! Text: the embedded DejaVu Sans, and how much room a label takes in it.
//!
//! Layout measures a [`Label`], and each format sets its [`spans`](Label::spans) with the same
//! advances.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

/// The upright font, and the slanted one.
static FONTS: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::oblique()]
        .map(|bytes| Face::parse(bytes, 0).expect("the embedded fonts are valid"))
});

/// The grid on which both fonts draw their outlines.
pub(crate) const UNITS_PER_EM: f32 = 2048.0;
/// The digits and the minus of an exponent, raised and plain. Many fonts lack the raised ones, so
/// the plain ones are set smaller and higher.
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
const PLAIN: &str = "0123456789−";
/// The size of an exponent, as a fraction of the size of the label.
const EXPONENT_SIZE: f32 = 0.72;
/// The height of an exponent's baseline, as the same fraction.
const EXPONENT_RISE: f32 = 0.36;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Style {
    pub is_slanted: bool,
    is_raised: bool,
}

impl Style {
    pub fn font(self) -> &'static Face<'static> {
        &FONTS[usize::from(self.is_slanted)]
    }

    /// Its size, and the height of its baseline, as fractions of the label's size.
    pub fn size_and_rise(self) -> (f32, f32) {
        if self.is_raised { (EXPONENT_SIZE, EXPONENT_RISE) } else { (1.0, 0.0) }
    }

    /// A character's shape, and its advance as a fraction of the size.
    pub fn glyph(self, c: char) -> (Option<GlyphId>, f32) {
        let id = self.font().glyph_index(c);
        // A viewer of SVG finds the letters that we lack elsewhere. Most are square.
        let advance = id.and_then(|id| self.font().glyph_hor_advance(id));
        (id, advance.map_or(1.0, |units| f32::from(units) / UNITS_PER_EM))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Letter {
    /// These differ for an exponent, which is typed raised and shown as a plain digit.
    typed: char,
    shown: char,
    style: Style,
    /// As a fraction of the label's size.
    advance: f32,
}

impl Letter {
    fn new(typed: char, shown: char, style: Style) -> Self {
        let advance = style.glyph(shown).1 * style.size_and_rise().0;
        Self { typed, shown, style, advance }
    }
}

/// A line of text.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Label(Vec<Letter>);

fn advance(letters: &[Letter]) -> f32 {
    letters.iter().map(|letter| letter.advance).sum()
}

impl Label {
    /// Text taken as it is.
    pub fn plain(text: &str) -> Self {
        Self(text.chars().map(|c| Letter::new(c, c, Style::default())).collect())
    }

    /// Our own text, in which `*k*` is a variable and `²` an exponent.
    pub fn math(text: &str) -> Self {
        let mut letters = Vec::new();
        let mut is_slanted = false;
        for typed in text.chars() {
            if typed == '*' {
                is_slanted = !is_slanted;
                continue;
            }
            let lowered = RAISED.chars().zip(PLAIN.chars()).find(|&(raised, _)| raised == typed);
            let shown = lowered.map_or(typed, |(_, plain)| plain);
            letters.push(Letter::new(
                typed,
                shown,
                Style { is_slanted, is_raised: lowered.is_some() },
            ));
        }
        Self(letters)
    }

    /// The stretches of one style.
    pub fn spans(&self) -> impl Iterator<Item = (String, Style)> {
        let spans = self.0.chunk_by(|p, q| p.style == q.style);
        spans.map(|span| (span.iter().map(|letter| letter.shown).collect(), span[0].style))
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|letter| letter.typed).collect()
    }

    pub fn width(&self, size: f32) -> f32 {
        advance(&self.0) * size
    }

    /// `size`, or less if that is needed to fit into `room`.
    pub fn size_within(&self, size: f32, room: f32) -> f32 {
        size.min(room / self.width(1.0))
    }

    /// Lines no wider than `room`, broken at spaces, or else in a long number after a comma.
    /// `None` if some word cannot be broken to fit.
    pub fn wrap(&self, size: f32, room: f32) -> Option<Vec<Self>> {
        let trimmed =
            |line: &[Letter]| line.len() - line.iter().rev().take_while(|l| l.typed == ' ').count();
        let fits = |line: &[Letter]| advance(&line[..trimmed(line)]) * size <= room;
        let mut lines: Vec<Vec<Letter>> = Vec::new();
        for word in self.0.split_inclusive(|letter| letter.typed == ' ') {
            let is_long = !fits(word);
            for piece in word.split_inclusive(|letter| is_long && letter.typed == ',') {
                match lines.last_mut().filter(|line| fits(&[line, piece].concat())) {
                    Some(line) => line.extend(piece),
                    None if fits(piece) => lines.push(piece.to_vec()),
                    None => return None,
                }
            }
        }
        Some(lines.iter().map(|line| Self(line[..trimmed(line)].to_vec())).collect())
    }
}

/// A whole number as an exponent, for [`Label::math`].
pub(crate) fn superscript(number: i64) -> String {
    // The minus follows the ten digits.
    let raise = |c: char| RAISED.chars().nth(c.to_digit(10).unwrap_or(10) as usize);
    number.to_string().chars().filter_map(raise).collect()
}

/// The first character that we cannot set ourselves: the font lacks it, or its script runs from
/// right to left or joins its letters.
pub(crate) fn undrawable(text: &str) -> Option<char> {
    let needs_shaping =
        |c| matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}');
    text.chars().find(|&c| needs_shaping(c) || Style::default().glyph(c).0.is_none())
}
