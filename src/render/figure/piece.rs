//! What a line of text consists of: letters, and the parts of a formula that are not in a row.
//!
//! [`formula`](super::formula) makes pieces, and [`typesetting`](super::typesetting) places them.

use super::letter::{Alphabet, LOWERED, Letter, RAISED};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Piece {
    Letter(Letter),
    /// The scripts of the piece before. Either may be empty.
    Scripts {
        subscript: Vec<Piece>,
        exponent: Vec<Piece>,
    },
    Fraction {
        numerator: Vec<Piece>,
        denominator: Vec<Piece>,
    },
    SquareRoot(Vec<Piece>),
    /// Some pieces under a bar.
    Barred(Vec<Piece>),
}

impl Piece {
    /// The letters of an upright text.
    pub fn upright(text: &str) -> Vec<Self> {
        text.chars().map(|c| Self::Letter(Letter::upright(c))).collect()
    }

    /// Whether the piece is the letter `c`.
    pub fn is(&self, c: char) -> bool {
        matches!(self, Self::Letter(letter) if letter.written == c)
    }
}

/// All letters of some pieces, at any depth.
pub(super) fn letters(pieces: &[Piece]) -> Vec<Letter> {
    let letters_of = |piece: &Piece| match piece {
        Piece::Letter(letter) => vec![*letter],
        Piece::Scripts { subscript: first, exponent: second }
        | Piece::Fraction { numerator: first, denominator: second } => {
            [letters(first), letters(second)].concat()
        }
        Piece::SquareRoot(inner) | Piece::Barred(inner) => letters(inner),
    };
    pieces.iter().flat_map(letters_of).collect()
}

/// Some pieces as plain text, such as `√(a/b)` or `xₙ²`.
pub(super) fn plain_text(pieces: &[Piece]) -> String {
    /// A line over the character before it.
    const COMBINING_OVERLINE: char = '\u{305}';
    let text_of = |piece: &Piece| match piece {
        Piece::Letter(letter) => letter.written.to_string(),
        Piece::Scripts { subscript, exponent } => {
            script_text(subscript, &LOWERED, '_') + &script_text(exponent, &RAISED, '^')
        }
        Piece::Fraction { numerator, denominator } => {
            let quotient = format!(
                "{}/{}",
                as_operand(plain_text(numerator)),
                as_operand(plain_text(denominator))
            );
            if pieces.len() > 1 { format!("({quotient})") } else { quotient }
        }
        Piece::SquareRoot(inner) => format!("√{}", as_operand(plain_text(inner))),
        Piece::Barred(inner) => {
            plain_text(inner).chars().flat_map(|c| [c, COMBINING_OVERLINE]).collect()
        }
    };
    pieces.iter().map(text_of).collect()
}

/// A text in brackets, unless it is one character or a number.
fn as_operand(text: String) -> String {
    let is_simple = text.chars().count() == 1 || text.chars().all(|c| c.is_ascii_digit());
    if is_simple { text } else { format!("({text})") }
}

/// A script in its small forms if all its characters have one, and else after `mark`.
fn script_text(pieces: &[Piece], forms: &Alphabet, mark: char) -> String {
    let text = plain_text(pieces);
    let small: Option<String> = text.chars().map(|c| forms.styled_form(c)).collect();
    small.unwrap_or_else(|| format!("{mark}{}", as_operand(text)))
}
