//! A line of text, with any [formulas](super::formula) between dollar signs. A
//! [`typeface`](super::typeface) measures and sets the line.

use unicode_normalization::UnicodeNormalization;

use super::formula::{self, Fault};
use super::letter::{Letter, Slant};
use super::piece::{Piece, plain_text};

/// A line of text.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Label(Vec<Span>);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Span {
    Text(Vec<Piece>),
    /// A formula, which is shown as it was typed if it cannot be set.
    Formula {
        typed: String,
        parsed: Result<Vec<Piece>, Fault>,
    },
}

impl Label {
    /// A label of upright text, taken as it is.
    pub fn plain(text: &str) -> Self {
        Self::of_pieces(Piece::upright(text))
    }

    pub(super) fn of_pieces(pieces: Vec<Piece>) -> Self {
        Self(vec![Span::Text(pieces)])
    }

    /// A label of text that may have formulas. `\$` is a dollar sign, and so is one without a
    /// partner.
    pub fn new(text: &str) -> Self {
        // An accent is composed with its letter, as macOS often passes the two separately.
        let composed = String::from_iter(text.nfc());
        let text_span = |text: &str| Span::Text(Piece::upright(&text.replace("\\$", "$")));
        let mut spans = Vec::new();
        let mut rest = composed.as_str();
        while let Some((before, after)) = split_at_dollar(rest) {
            spans.push(text_span(before));
            match split_at_dollar(after).filter(|(typed, _)| !typed.trim().is_empty()) {
                Some((typed, after_formula)) => {
                    spans
                        .push(Span::Formula { typed: typed.into(), parsed: formula::parse(typed) });
                    rest = after_formula;
                }
                None => {
                    spans.push(text_span("$"));
                    rest = after;
                }
            }
        }
        spans.push(text_span(rest));
        Self(spans)
    }

    /// A label of a user's name for a quantity. If the name has no word and no formula, as in
    /// `G(x, y)`, all its Latin letters are variables.
    pub fn quantity(text: &str) -> Self {
        let label = Self::new(text);
        let has_formula = label.0.iter().any(|span| matches!(span, Span::Formula { .. }));
        let letters: Vec<_> = label.text().chars().map(Letter::upright).collect();
        let is_of_word = |it: &Letter| it.written.is_alphabetic() && it.slant == Slant::Upright;
        if has_formula || letters.windows(2).any(|pair| pair.iter().all(is_of_word)) {
            return label;
        }
        let as_variable = |letter: Letter| match letter.written {
            'a'..='z' | 'A'..='Z' => Piece::Letter(Letter { slant: Slant::Slanted, ..letter }),
            _ => Piece::Letter(letter),
        };
        Self::of_pieces(letters.into_iter().map(as_variable).collect())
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
        self.text().trim().is_empty()
    }

    pub(super) fn spans(&self) -> &[Span] {
        &self.0
    }

    pub fn text(&self) -> String {
        let text_of = |span: &Span| match span {
            Span::Text(pieces) | Span::Formula { parsed: Ok(pieces), .. } => plain_text(pieces),
            Span::Formula { typed, .. } => typed.clone(),
        };
        self.0.iter().map(text_of).collect()
    }
}

/// The texts before and after the first dollar sign that has no backslash before it.
fn split_at_dollar(text: &str) -> Option<(&str, &str)> {
    let (at, _) = text.match_indices('$').find(|&(at, _)| !text[..at].ends_with('\\'))?;
    Some((&text[..at], &text[at + 1..]))
}

#[cfg(test)]
mod tests {
    use super::Label;

    #[test]
    fn a_dollar_without_a_partner_or_with_a_backslash_is_a_dollar() {
        for (typed, due) in [
            ("5 $ each", "5 $ each"),
            (r"\$5 and \$6", "$5 and $6"),
            (r"$x$ for $5", "x for $5"),
            (r"$x\$$", "x$"),
            ("$$", "$$"),
            (r"a_b \pi", r"a_b \pi"),
        ] {
            assert_eq!(Label::new(typed).text(), due);
        }
    }
}
