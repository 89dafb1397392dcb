//! Places the [`Piece`]s of a line, much as TeX does within a line of text.
//!
//! Lengths are fractions of the label's size, with y up from its baseline. The constants are
//! fractions of the size of the text around them, and are near TeX's.

use std::ops::Range;
use std::ptr;

use super::font::{FontFile, Glyph};
use super::letter::Letter;
use super::piece::Piece;

/// The advance of a character that no font has. A viewer of SVG finds the character in another
/// font, and most such characters are square.
const MISSING_ADVANCE: f32 = 1.0;
/// The size of a script, or of a part of a fraction.
const SCRIPT_SIZE: f32 = 0.72;
/// The least size of any letter, as a fraction of the label's size.
const MIN_SIZE: f32 = 0.5;
/// The height of an exponent's baseline.
const EXPONENT_RISE: f32 = 0.36;
/// The depth of a subscript's baseline.
const SUBSCRIPT_DROP: f32 = 0.16;
/// The least space between an exponent and the subscript under it.
const SCRIPT_CLEARANCE: f32 = 0.14;
/// The height of a fraction's line, which is about that of a minus sign.
const AXIS_HEIGHT: f32 = 0.28;
/// The space from the middle of a fraction's line to either of its parts.
const FRACTION_CLEARANCE: f32 = 0.1;
/// The space on each side of a fraction.
const FRACTION_MARGIN: f32 = 0.1;
/// The space from the middle of a bar, or of the top of a root sign, to what is under it.
const BAR_CLEARANCE: f32 = 0.13;
/// The least height that a root sign covers: that of a digit.
const MIN_ROOT_HEIGHT: f32 = 0.7;
/// The width of a root sign, without its top.
const ROOT_WIDTH: f32 = 0.6;
/// The corners of a root sign, in fractions of its width and of its height.
const ROOT_CORNERS: [(f32, f32); 4] = [(0.1, 0.42), (0.26, 0.5), (0.54, 0.0), (1.0, 1.0)];
/// The heights between which the ink of a line must stay, as fractions of the label's size. The
/// layout gives every line this room, whatever is in it.
const LINE_ROOM: Range<f32> = -0.31..1.05;
/// The width of the lines of fractions, bars and roots, as a fraction of the label's size.
pub(super) const RULE_WIDTH: f32 = 0.055;

/// A letter as some font has it.
#[derive(Clone, Copy)]
pub(super) struct FontLetter<'a> {
    pub font: &'a FontFile,
    pub character: char,
    /// `None` if no font has the letter.
    pub glyph: Option<Glyph>,
    pub is_slanted: bool,
}

/// Some letters in one font and size, side by side.
pub(crate) struct TextRun<'a> {
    pub font: &'a FontFile,
    pub size: f32,
    /// The height of the baseline.
    pub rise: f32,
    /// The distance from the start of the line.
    pub left: f32,
    /// The space after the run before. It is negative where one run stands over another.
    pub gap: f32,
    /// Each letter with its glyph, if the font has one.
    pub letters: Vec<(char, Option<Glyph>)>,
}

impl TextRun<'_> {
    pub fn text(&self) -> String {
        self.letters.iter().map(|&(c, _)| c).collect()
    }
}

struct PlacedLetter<'a> {
    letter: FontLetter<'a>,
    size: f32,
    left: f32,
    rise: f32,
}

/// Some pieces that have been placed.
#[derive(Default)]
pub(super) struct Block<'a> {
    letters: Vec<PlacedLetter<'a>>,
    /// The lines of fractions, bars and roots, each through some points.
    pub rules: Vec<Vec<(f32, f32)>>,
    pub width: f32,
    /// The heights that the ink reaches. They include the baseline.
    top: f32,
    bottom: f32,
    /// How far a slanted letter at the end leans past the width.
    overhang: f32,
}

/// Chooses the font of each letter.
pub(super) type FontChoice<'a, 'f> = &'f dyn Fn(Letter) -> FontLetter<'a>;

impl<'a> Block<'a> {
    /// Places the pieces of a line. A line with a tall formula is moved into [`LINE_ROOM`], and is
    /// made smaller if it must be.
    pub fn line(pieces: &[Piece], fonts: FontChoice<'a, '_>) -> Self {
        let mut row = Self::of(pieces, 1.0, fonts);
        row.scale(((LINE_ROOM.end - LINE_ROOM.start) / (row.top - row.bottom)).min(1.0));
        let rise = (LINE_ROOM.start - row.bottom).max(0.0).min(LINE_ROOM.end - row.top);
        let width = row.width;
        let mut line = Self::default();
        line.place(row, 0.0, rise);
        Self { width, ..line }
    }

    /// Places some pieces in a row, with letters of a size.
    fn of(pieces: &[Piece], size: f32, fonts: FontChoice<'a, '_>) -> Self {
        let whole = |pieces| Self::of(pieces, size, fonts);
        let small = |pieces| Self::of(pieces, (SCRIPT_SIZE * size).max(MIN_SIZE), fonts);
        let mut row = Self::default();
        for piece in pieces {
            match piece {
                Piece::Letter(letter) => row.push_letter(fonts(*letter), size),
                Piece::Scripts { subscript, exponent } => {
                    row.push_scripts(small(subscript), small(exponent), size);
                }
                Piece::Fraction { numerator, denominator } => {
                    row.push_fraction(small(numerator), small(denominator), size);
                }
                Piece::SquareRoot(inner) => row.push_root(whole(inner), size),
                Piece::Barred(inner) => row.push_barred(whole(inner), size),
            }
        }
        row
    }

    fn push_letter(&mut self, letter: FontLetter<'a>, size: f32) {
        let glyph = letter.glyph.unwrap_or(Glyph { advance: MISSING_ADVANCE, ..Glyph::default() });
        let lean = if letter.is_slanted { size } else { 0.0 };
        // As in TeX, a slanted letter is kept clear of its upright neighbours.
        let changes_slant = |last: &PlacedLetter<'_>| last.letter.is_slanted != letter.is_slanted;
        if self.letters.last().is_some_and(changes_slant) {
            self.width += self.overhang + lean * glyph.overhang_left;
        }
        self.letters.push(PlacedLetter { letter, size, left: self.width, rise: 0.0 });
        self.width += size * glyph.advance;
        self.overhang = lean * glyph.overhang_right;
        self.top = self.top.max(size * glyph.top);
        self.bottom = self.bottom.min(size * glyph.bottom);
    }

    fn push_scripts(&mut self, subscript: Self, exponent: Self, size: f32) {
        let (mut rise, mut drop) = (EXPONENT_RISE * size, SUBSCRIPT_DROP * size);
        if !subscript.letters.is_empty() && !exponent.letters.is_empty() {
            let clearance = (rise + exponent.bottom) - (subscript.top - drop);
            let shortfall = (SCRIPT_CLEARANCE * size - clearance).max(0.0);
            rise += shortfall / 2.0;
            drop += shortfall / 2.0;
        }
        // A subscript fits under the lean of its base, and an exponent must clear it.
        let (base_end, ink_end) = (self.width, self.ink_width());
        self.place(subscript, base_end, -drop);
        self.place(exponent, ink_end, rise);
    }

    fn push_fraction(&mut self, numerator: Self, denominator: Self, size: f32) {
        let left = self.ink_width() + FRACTION_MARGIN * size;
        let width = numerator.ink_width().max(denominator.ink_width());
        let (axis, clearance) = (AXIS_HEIGHT * size, FRACTION_CLEARANCE * size);
        let rises = [axis + clearance - numerator.bottom, axis - clearance - denominator.top];
        for (part, rise) in [numerator, denominator].into_iter().zip(rises) {
            let indent = (width - part.ink_width()) / 2.0;
            self.place(part, left + indent, rise);
        }
        self.add_rule(vec![(left, axis), (left + width, axis)]);
        self.width += FRACTION_MARGIN * size;
    }

    fn push_root(&mut self, inner: Self, size: f32) {
        let (left, sign_width) = (self.ink_width(), ROOT_WIDTH * size);
        let top = inner.top.max(MIN_ROOT_HEIGHT * size) + BAR_CLEARANCE * size;
        let bottom = inner.bottom;
        let corner = |(x, y)| (left + x * sign_width, bottom + y * (top - bottom));
        self.place(inner, left + sign_width, 0.0);
        let end = (self.width, top);
        self.add_rule(ROOT_CORNERS.into_iter().map(corner).chain([end]).collect());
    }

    fn push_barred(&mut self, inner: Self, size: f32) {
        let (left, height) = (self.ink_width(), inner.top + BAR_CLEARANCE * size);
        // The bar starts a little in, so that those of two letters do not join.
        let start = (left + BAR_CLEARANCE * size, height);
        self.place(inner, left, 0.0);
        self.add_rule(vec![start, (self.width, height)]);
    }

    fn scale(&mut self, factor: f32) {
        let Self { letters, rules, width, top, bottom, overhang } = self;
        let of_letters =
            letters.iter_mut().flat_map(|it| [&mut it.size, &mut it.left, &mut it.rise]);
        let of_rules = rules.iter_mut().flatten().flat_map(|(x, y)| [x, y]);
        for length in of_letters.chain(of_rules).chain([width, top, bottom, overhang]) {
            *length *= factor;
        }
    }

    fn ink_width(&self) -> f32 {
        self.width + self.overhang
    }

    /// Adds another block, whose baseline starts at (`left`, `rise`).
    fn place(&mut self, other: Self, left: f32, rise: f32) {
        self.width = self.width.max(left + other.ink_width());
        self.overhang = 0.0;
        if !other.letters.is_empty() {
            self.top = self.top.max(rise + other.top);
            self.bottom = self.bottom.min(rise + other.bottom);
        }
        let moved = |it: PlacedLetter<'a>| PlacedLetter {
            left: left + it.left,
            rise: rise + it.rise,
            ..it
        };
        self.letters.extend(other.letters.into_iter().map(moved));
        for rule in other.rules {
            self.add_rule(rule.into_iter().map(|(x, y)| (left + x, rise + y)).collect());
        }
    }

    fn add_rule(&mut self, points: Vec<(f32, f32)>) {
        self.top = points.iter().map(|&(_, y)| y + RULE_WIDTH / 2.0).fold(self.top, f32::max);
        self.rules.push(points);
    }

    /// The letters in runs, which is how all formats draw them.
    pub fn runs(&self) -> Vec<TextRun<'a>> {
        /// The least gap that is not an error of rounding.
        const MIN_GAP: f32 = 1e-4;
        let mut runs: Vec<TextRun<'a>> = Vec::new();
        let mut end = 0.0;
        for &PlacedLetter { letter, size, left, rise } in &self.letters {
            let FontLetter { font, character, glyph, .. } = letter;
            let gap = if (left - end).abs() < MIN_GAP { 0.0 } else { left - end };
            match runs.last_mut() {
                Some(run)
                    if ptr::eq(run.font, font)
                        && (run.size, run.rise, 0.0) == (size, rise, gap) =>
                {
                    run.letters.push((character, glyph));
                }
                _ => runs.push(TextRun {
                    font,
                    size,
                    rise,
                    left,
                    gap,
                    letters: vec![(character, glyph)],
                }),
            }
            end = left + size * glyph.map_or(MISSING_ADVANCE, |glyph| glyph.advance);
        }
        runs
    }
}
