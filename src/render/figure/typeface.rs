//! How a [`Label`] is set: which font has each letter, and how much room that takes.
//!
//! The layout measures labels here, and each format draws their [`TextRun`]s, so all agree.

use std::ptr;

use super::font::{BUILT_IN, Font, FontFile, Glyph};
use super::label::Label;
use super::letter::{Letter, Style};

/// The advance of a character that no font has. A viewer of SVG finds the character in another
/// font, and most such characters are square.
const MISSING_ADVANCE: f32 = 1.0;

/// The fonts of one figure: the user's, if any, before the built-in ones.
#[derive(Clone, Default)]
pub(crate) struct Typeface(pub Option<Font>);

/// Some letters in one font and one style.
pub(crate) struct TextRun<'a> {
    pub font: &'a FontFile,
    pub style: Style,
    /// Whether the font is the one for variables.
    pub is_italic: bool,
    /// The space before the run, as a fraction of the label's size. It is negative where an
    /// exponent stands over a subscript.
    pub gap: f32,
    /// Each letter with its glyph, if the font has one.
    pub letters: Vec<(char, Option<Glyph>)>,
}

impl TextRun<'_> {
    pub fn text(&self) -> String {
        self.letters.iter().map(|&(c, _)| c).collect()
    }

    /// The width of the run, as a fraction of the label's size.
    fn width(&self) -> f32 {
        let advances = self
            .letters
            .iter()
            .map(|(_, glyph)| glyph.map_or(MISSING_ADVANCE, |glyph| glyph.advance));
        self.gap + advances.sum::<f32>() * self.style.size
    }

    /// How far a slanted letter at the end of the run leans past it.
    fn overhang_right(&self) -> f32 {
        let last = self.letters.last().and_then(|&(_, glyph)| glyph);
        last.filter(|_| self.is_italic).map_or(0.0, |glyph| glyph.overhang_right)
    }
}

impl Typeface {
    /// The font for a letter, and whether it is a slanted one.
    fn font_of(&self, letter: Letter) -> (&FontFile, bool) {
        let is_slanted = letter.style.is_slanted;
        // Many italic fonts have no Greek, and the user's upright letter then fits in best.
        let users = self.0.iter().flat_map(|font| {
            let italic = font.italic().filter(|_| is_slanted).map(|italic| (italic, true));
            italic.into_iter().chain([(font.upright(), false)])
        });
        let has_letter = |(font, _): &(&FontFile, bool)| font.glyph(letter.shown).is_some();
        let ours = (&BUILT_IN[usize::from(is_slanted)], is_slanted);
        users.chain([ours]).find(has_letter).unwrap_or((&BUILT_IN[0], false))
    }

    pub fn runs(&self, label: &Label) -> Vec<TextRun<'_>> {
        self.runs_of(label.letters())
    }

    fn runs_of(&self, letters: &[Letter]) -> Vec<TextRun<'_>> {
        let mut runs: Vec<TextRun<'_>> = Vec::new();
        for &letter in letters {
            let (font, is_italic) = self.font_of(letter);
            let glyph = font.glyph(letter.shown);
            match runs.last_mut() {
                Some(run) if ptr::eq(run.font, font) && run.style == letter.style => {
                    run.letters.push((letter.shown, glyph))
                }
                last => {
                    // As in TeX, a slanted letter is kept clear of its upright neighbours.
                    let own = glyph.filter(|_| is_italic).map_or(0.0, |glyph| glyph.overhang_left);
                    let gap = last.map_or(0.0, |run| run.overhang_right() + own);
                    runs.push(TextRun {
                        font,
                        style: letter.style,
                        is_italic,
                        gap,
                        letters: vec![(letter.shown, glyph)],
                    });
                }
            }
        }
        stack_scripts(&mut runs);
        runs
    }

    pub fn width(&self, label: &Label, size: f32) -> f32 {
        self.width_of(label.letters()) * size
    }

    fn width_of(&self, letters: &[Letter]) -> f32 {
        let ends = self.runs_of(letters).into_iter().scan(0.0, |end, run| {
            *end += run.width();
            Some(*end)
        });
        ends.fold(0.0, f32::max)
    }

    /// The font size at which a label fits into `room`: `size`, or less if that is needed.
    pub fn size_within(&self, label: &Label, size: f32, room: f32) -> f32 {
        size.min(room / self.width(label, 1.0))
    }

    /// A label in lines no wider than `room`, or `None` if some word cannot be broken to fit.
    pub fn wrap(&self, label: &Label, size: f32, room: f32) -> Option<Vec<Label>> {
        label.wrap(|letters| self.width_of(letters) * size <= room)
    }

    /// The first character of a label that we cannot set ourselves, and why not.
    pub fn undrawable(&self, label: &Label) -> Option<(char, Undrawable)> {
        let needs_shaping = |c| matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}');
        label.letters().iter().find_map(|&letter| {
            let is_missing = || self.font_of(letter).0.glyph(letter.shown).is_none();
            let cause = needs_shaping(letter.shown).then_some(Undrawable::NeedsShaping);
            Some((letter.written, cause.or(is_missing().then_some(Undrawable::Missing))?))
        })
    }

    /// The notes on which faces of the user's files are used.
    pub fn notes(&self) -> Vec<String> {
        self.0.iter().flat_map(Font::files).filter_map(FontFile::note_on_face).collect()
    }

    /// The font of most text: the user's upright one, or else the built-in one.
    pub fn main_font(&self) -> &FontFile {
        self.0.as_ref().map_or(&BUILT_IN[0], Font::upright)
    }
}

/// Moves each exponent that follows a subscript back over it, and each subscript that follows an
/// exponent back under it. The text goes on after the wider of the two.
fn stack_scripts(runs: &mut [TextRun<'_>]) {
    let mut previous = None;
    // The ends of the last base, of the last run, and of the run that reaches furthest.
    let (mut base_end, mut end, mut furthest) = (0.0, 0.0, 0f32);
    for run in runs {
        match (previous, run.style.script) {
            (Some(before), Some(script)) if before != script => run.gap += base_end - end,
            (Some(_), None) => run.gap += furthest - end,
            _ => {}
        }
        previous = run.style.script;
        end += run.width();
        furthest = furthest.max(end);
        if previous.is_none() {
            base_end = end;
        }
    }
}

/// Why a character cannot be set.
#[derive(Clone, Copy)]
pub(crate) enum Undrawable {
    /// No font has the character.
    Missing,
    /// The character's script runs from right to left, or joins its letters.
    NeedsShaping,
}
