//! A line of text as its letters and their styles. A [`typeface`](super::typeface) measures and
//! sets the line.

use unicode_normalization::UnicodeNormalization;

use super::formula::ParsedText;
use super::letter::{Letter, Style};

/// A line of text.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Label(Vec<Letter>);

impl Label {
    /// A label of upright text, taken as it is.
    pub fn plain(text: &str) -> Self {
        let letter = |c| Letter { written: c, shown: c, style: Style::UPRIGHT };
        Self(text.chars().map(letter).collect())
    }

    /// A label of text that may have [formulas](super::formula).
    pub fn new(text: &str) -> Self {
        Self(markup(text).letters)
    }

    /// A label of a user's name for a quantity. If the name has no word and no dollar signs, as in
    /// `G(x, y)`, all its Latin letters are variables.
    pub fn quantity(text: &str) -> Self {
        let ParsedText { mut letters, has_formula, .. } = markup(text);
        let has_word = letters.windows(2).any(|pair| {
            pair.iter().all(|letter| letter.written.is_alphabetic() && !letter.style.is_slanted)
        });
        if !has_word && !has_formula {
            for letter in letters.iter_mut().filter(|letter| letter.written.is_ascii_alphabetic()) {
                letter.style.is_slanted = true;
            }
        }
        Self(letters)
    }

    /// The notes on the commands in a text's formulas that are not understood.
    pub fn notes(text: &str) -> impl Iterator<Item = String> {
        markup(text).unknown_commands.into_iter().map(|command| {
            format!("{command} is not known in a formula, and stays as typed; write that part without it, such as a/b for a fraction, or paste its characters")
        })
    }

    /// Appends `text`, which may have formulas, to the label.
    pub fn followed_by(mut self, text: &str) -> Self {
        self.0.extend(Self::new(text).0);
        self
    }

    pub fn in_brackets(mut self) -> Self {
        self.0.splice(..0, Self::plain("(").0);
        self.followed_by(")")
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|letter| letter.written.is_whitespace())
    }

    pub fn letters(&self) -> &[Letter] {
        &self.0
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|letter| letter.written).collect()
    }

    /// Breaks the label into lines that each `fit`: at spaces, or else after a comma in a long
    /// number. Returns `None` if some word cannot be broken to fit.
    pub fn wrap(&self, fit: impl Fn(&[Letter]) -> bool) -> Option<Vec<Self>> {
        let trimmed = |line: &[Letter]| {
            line.len() - line.iter().rev().take_while(|l| l.written == ' ').count()
        };
        let fits = |line: &[Letter]| fit(&line[..trimmed(line)]);
        let mut lines: Vec<Vec<Letter>> = Vec::new();
        for word in self.0.split_inclusive(|letter| letter.written == ' ') {
            let is_long = !fits(word);
            for piece in word.split_inclusive(|letter| is_long && letter.written == ',') {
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

/// Parses a text. An accent is composed with its letter, as macOS often passes the two separately.
fn markup(text: &str) -> ParsedText {
    ParsedText::parse(&String::from_iter(text.nfc()))
}
