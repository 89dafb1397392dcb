//! A line of text as its letters and their styles. A [`typeface`](super::typeface) measures and
//! sets the line.

use unicode_normalization::UnicodeNormalization;

/// The digits and the minus of an exponent, raised and plain. Many fonts lack the raised ones, so
/// the plain ones are set smaller and higher.
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
const PLAIN: &str = "0123456789−";
/// The size of an exponent, as a fraction of the size of the label.
const EXPONENT_SIZE: f32 = 0.72;
/// The height of an exponent's baseline, as a fraction of the size of the label.
const EXPONENT_RISE: f32 = 0.36;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Style {
    pub is_slanted: bool,
    is_raised: bool,
}

impl Style {
    /// The size of a letter, and the height of its baseline, as fractions of the label's size.
    pub fn size_and_rise(self) -> (f32, f32) {
        if self.is_raised { (EXPONENT_SIZE, EXPONENT_RISE) } else { (1.0, 0.0) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Letter {
    pub typed: char,
    /// The character that is drawn. It is a plain digit for a raised one, and a Latin letter for a
    /// mathematical italic one.
    pub shown: char,
    pub style: Style,
}

/// A line of text.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Label(Vec<Letter>);

impl Label {
    /// A label of upright text, taken as it is.
    pub fn plain(text: &str) -> Self {
        Self(text.chars().map(|c| Letter { typed: c, shown: c, style: Style::default() }).collect())
    }

    /// A label of a user's text, which has no markup. Unicode's mathematical italic letters, such
    /// as 𝑃, are variables. An accent is composed with its letter, as macOS often passes the two
    /// separately.
    pub fn typed(text: &str) -> Self {
        let letter = |typed: char| {
            let variable = plain_letter(typed);
            let style = Style { is_slanted: variable.is_some(), is_raised: false };
            Letter { typed, shown: variable.unwrap_or(typed), style }
        };
        Self(text.nfc().map(letter).collect())
    }

    /// A label of a user's name for a quantity. If the name has no word, as in `G(x, y)`, all its
    /// Latin letters are variables.
    pub fn typed_quantity(text: &str) -> Self {
        let mut label = Self::typed(text);
        let has_word = label.0.windows(2).any(|pair| {
            pair.iter().all(|letter| letter.typed.is_alphabetic() && !letter.style.is_slanted)
        });
        for letter in
            label.0.iter_mut().filter(|letter| !has_word && letter.typed.is_ascii_alphabetic())
        {
            letter.style.is_slanted = true;
        }
        label
    }

    /// A label of our own text, in which `*k*` is a variable and `²` an exponent.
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
            letters.push(Letter {
                typed,
                shown,
                style: Style { is_slanted, is_raised: lowered.is_some() },
            });
        }
        Self(letters)
    }

    /// Appends `text`, in the markup of [`math`](Self::math), to the label.
    pub fn followed_by(mut self, text: &str) -> Self {
        self.0.extend(Self::math(text).0);
        self
    }

    pub fn in_brackets(mut self) -> Self {
        self.0.splice(..0, Self::plain("(").0);
        self.followed_by(")")
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|letter| letter.typed.is_whitespace())
    }

    pub fn letters(&self) -> &[Letter] {
        &self.0
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|letter| letter.typed).collect()
    }

    /// Breaks the label into lines that each `fit`: at spaces, or else after a comma in a long
    /// number. Returns `None` if some word cannot be broken to fit.
    pub fn wrap(&self, fit: impl Fn(&[Letter]) -> bool) -> Option<Vec<Self>> {
        let trimmed =
            |line: &[Letter]| line.len() - line.iter().rev().take_while(|l| l.typed == ' ').count();
        let fits = |line: &[Letter]| fit(&line[..trimmed(line)]);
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

/// The Latin letter that a mathematical italic one stands for. Unicode has the italic h outside the
/// block of the others.
fn plain_letter(c: char) -> Option<char> {
    let after =
        |first: char, plain: u8| char::from(plain + (u32::from(c) - u32::from(first)) as u8);
    match c {
        '𝐴'..='𝑍' => Some(after('𝐴', b'A')),
        '𝑎'..='𝑧' => Some(after('𝑎', b'a')),
        'ℎ' => Some('h'),
        _ => None,
    }
}

/// A whole number as an exponent, for [`Label::math`].
pub(crate) fn superscript(number: i64) -> String {
    // The minus follows the ten digits.
    let raise = |c: char| RAISED.chars().nth(c.to_digit(10).unwrap_or(10) as usize);
    number.to_string().chars().filter_map(raise).collect()
}
