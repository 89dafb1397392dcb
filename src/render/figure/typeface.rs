//! How a [`Label`] is set: which font has each letter, and how much room the label takes.
//!
//! The layout measures labels here, and each format draws their [`TextRun`]s, so all agree.

use super::font::{BUILT_IN, Font, FontFile};
use super::formula::Fault;
use super::label::{Label, Span};
use super::letter::{ITALIC, Letter, Slant};
use super::piece::{Piece, letters};
use super::typesetting::{Block, FontLetter, TextRun};

/// The fonts of one figure: the user's, if any, before the built-in ones.
#[derive(Clone, Default)]
pub(crate) struct Typeface(pub Option<Font>);

impl Typeface {
    /// The best form of a letter that some font has.
    fn choose_font(&self, letter: Letter) -> FontLetter<'_> {
        let form = |font, character, slant| FontLetter {
            font,
            character,
            glyph: FontFile::glyph(font, character),
            is_slanted: slant == Slant::Slanted,
        };
        let Letter { shown, slant, .. } = letter;
        let mut forms = Vec::new();
        if let Some(font) = &self.0 {
            if slant == Slant::Slanted {
                forms.extend(font.italic().map(|italic| form(italic, shown, slant)));
                // Many italic fonts have no Greek, but a font for mathematics has it slanted.
                forms.extend(ITALIC.styled_form(shown).map(|c| form(font.upright(), c, slant)));
            }
            forms.push(form(font.upright(), shown, Slant::Upright));
        }
        if slant == Slant::Slanted {
            forms.push(form(&BUILT_IN[1], shown, slant));
        }
        let found = forms.into_iter().find(|form| form.glyph.is_some());
        found.unwrap_or_else(|| form(&BUILT_IN[0], shown, Slant::Upright))
    }

    /// Why a span stays as typed, if it does.
    fn fault_in(&self, span: &Span) -> Option<Fault> {
        match span {
            Span::Text(_) => None,
            Span::Formula { parsed: Err(fault), .. } => Some(fault.clone()),
            Span::Formula { parsed: Ok(pieces), typed } => {
                let mut of_commands =
                    letters(pieces).into_iter().filter(|letter| !typed.contains(letter.written));
                let missing = of_commands.find(|&letter| self.choose_font(letter).glyph.is_none());
                missing.map(|letter| Fault::MissingGlyph(letter.shown))
            }
        }
    }

    /// The pieces of a label that are drawn.
    fn pieces_of(&self, label: &Label) -> Vec<Piece> {
        let pieces_of_span = |span: &Span| match span {
            Span::Text(pieces) => pieces.clone(),
            Span::Formula { parsed: Ok(pieces), .. } if self.fault_in(span).is_none() => {
                pieces.clone()
            }
            Span::Formula { typed, .. } => Piece::upright(typed),
        };
        label.spans().iter().flat_map(pieces_of_span).collect()
    }

    /// The notes on the formulas of a label that stay as typed.
    pub fn notes_on(&self, label: &Label) -> Vec<String> {
        let note_on = |span: &Span| {
            let Span::Formula { typed, .. } = span else { return None };
            Some(format!("the formula ${typed}$ stays as typed: {}", self.fault_in(span)?))
        };
        label.spans().iter().filter_map(note_on).collect()
    }

    fn place(&self, pieces: &[Piece]) -> Block<'_> {
        Block::line(pieces, &|letter| self.choose_font(letter))
    }

    pub fn runs(&self, label: &Label) -> Vec<TextRun<'_>> {
        self.place(&self.pieces_of(label)).runs()
    }

    /// The lines of a label's fractions, bars and roots. Their points are in sizes of the label,
    /// with y up.
    pub(super) fn rules(&self, label: &Label) -> Vec<Vec<(f32, f32)>> {
        self.place(&self.pieces_of(label)).rules
    }

    pub fn width(&self, label: &Label, size: f32) -> f32 {
        self.place(&self.pieces_of(label)).width * size
    }

    /// The font size at which a label fits into `room`: `size`, or less if that is needed.
    pub fn size_within(&self, label: &Label, size: f32, room: f32) -> f32 {
        size.min(room / self.width(label, 1.0))
    }

    /// A label in lines no wider than `room`, or `None` if some word cannot be broken to fit.
    pub fn wrap(&self, label: &Label, size: f32, room: f32) -> Option<Vec<Label>> {
        let fits = |line: &[Piece]| self.place(trimmed(line)).width * size <= room;
        let mut lines: Vec<Vec<Piece>> = Vec::new();
        for word in self.pieces_of(label).split_inclusive(|piece| piece.is(' ')) {
            // A long number may be broken after a comma.
            let is_long = !fits(word);
            for part in word.split_inclusive(|piece| is_long && piece.is(',')) {
                match lines.last_mut().filter(|line| fits(&[line, part].concat())) {
                    Some(line) => line.extend_from_slice(part),
                    None if fits(part) => lines.push(part.to_vec()),
                    None => return None,
                }
            }
        }
        Some(lines.iter().map(|line| Label::of_pieces(trimmed(line).to_vec())).collect())
    }

    /// The first character of a label that we cannot set ourselves, and why not.
    pub fn undrawable(&self, label: &Label) -> Option<(char, Undrawable)> {
        let needs_shaping = |c| matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}');
        letters(&self.pieces_of(label)).into_iter().find_map(|letter| {
            let is_missing = || self.choose_font(letter).glyph.is_none();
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

/// A line without the blanks at its end.
fn trimmed(line: &[Piece]) -> &[Piece] {
    let blanks = line.iter().rev().take_while(|piece| piece.is(' ')).count();
    &line[..line.len() - blanks]
}

/// Why a character cannot be set.
#[derive(Clone, Copy)]
pub(crate) enum Undrawable {
    /// No font has the character.
    Missing,
    /// The character's script runs from right to left, or joins its letters.
    NeedsShaping,
}
