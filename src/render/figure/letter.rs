//! One character of a [`label`](super::label), with its slant, its size and its height.

/// The size of an exponent or a subscript, as a fraction of the size of its base.
const SCRIPT_SIZE: f32 = 0.72;
/// The least size of a script within a script, as a fraction of the label's size. It is TeX's.
const MIN_SCRIPT_SIZE: f32 = 0.5;
/// The height of an exponent's baseline over that of its base, as a fraction of the base's size.
const EXPONENT_RISE: f32 = 0.36;
/// The depth of a subscript's baseline under that of its base, as a fraction of the base's size.
const SUBSCRIPT_DROP: f32 = 0.16;

/// Some characters, and their raised and lowered forms for plain text. Many fonts lack those forms,
/// so they are never drawn.
const PLAIN: &str = "0123456789−n";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₋ₙ";

/// A kind of small text beside a base.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Script {
    Exponent,
    Subscript,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    pub is_slanted: bool,
    /// The outermost script that the letter is in.
    pub script: Option<Script>,
    /// The letter's size, as a fraction of the label's size.
    pub size: f32,
    /// The height of the letter's baseline, as a fraction of the label's size.
    pub rise: f32,
}

impl Style {
    pub const UPRIGHT: Self = Self { is_slanted: false, script: None, size: 1.0, rise: 0.0 };

    pub fn slanted(self) -> Self {
        Self { is_slanted: true, ..self }
    }

    /// The style of a script whose base has this style.
    pub fn in_script(self, script: Script) -> Self {
        let shift = match script {
            Script::Exponent => EXPONENT_RISE,
            Script::Subscript => -SUBSCRIPT_DROP,
        };
        Self {
            script: self.script.or(Some(script)),
            size: (SCRIPT_SIZE * self.size).max(MIN_SCRIPT_SIZE),
            rise: self.rise + shift * self.size,
            ..self
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Letter {
    /// The character that stands for the letter in plain text, such as a file's title.
    pub written: char,
    /// The character that is drawn.
    pub shown: char,
    pub style: Style,
}

impl Letter {
    /// A character in a style. Unicode's mathematical italic letters, such as 𝑃, are drawn as
    /// slanted Latin ones.
    pub fn new(c: char, style: Style) -> Self {
        if let Some(latin) = latin_of_italic(c) {
            return Self { written: c, shown: latin, style: style.slanted() };
        }
        let forms = match style.script {
            None => PLAIN,
            Some(Script::Exponent) => RAISED,
            Some(Script::Subscript) => LOWERED,
        };
        let form = PLAIN.chars().zip(forms.chars()).find(|&(plain, _)| plain == c);
        Self { written: form.map_or(c, |(_, form)| form), shown: c, style }
    }
}

/// The Latin letter that a mathematical italic one stands for. Unicode has the italic h outside the
/// block of the others.
fn latin_of_italic(c: char) -> Option<char> {
    let after =
        |first: char, plain: u8| char::from(plain + (u32::from(c) - u32::from(first)) as u8);
    match c {
        '𝐴'..='𝑍' => Some(after('𝐴', b'A')),
        '𝑎'..='𝑧' => Some(after('𝑎', b'a')),
        'ℎ' => Some('h'),
        _ => None,
    }
}
