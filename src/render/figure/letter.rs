//! One character of a [`label`](super::label), and the alphabets of mathematics in Unicode.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Slant {
    Upright,
    Slanted,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Letter {
    /// The character that stands for the letter in plain text, such as a file's title.
    pub written: char,
    /// The character that is drawn.
    pub shown: char,
    pub slant: Slant,
}

impl Letter {
    /// A character with a slant. Unicode's mathematical italic letters, such as 𝑃, are drawn as
    /// slanted plain ones.
    pub fn new(c: char, slant: Slant) -> Self {
        match ITALIC.plain_form(c) {
            Some(plain) => Self { written: c, shown: plain, slant: Slant::Slanted },
            None => Self { written: c, shown: c, slant },
        }
    }

    pub fn upright(c: char) -> Self {
        Self::new(c, Slant::Upright)
    }
}

/// Some plain characters, and in the same order their forms in another style.
pub(super) struct Alphabet {
    plain: &'static str,
    styled: &'static str,
}

const CAPITALS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub(super) const ITALIC: Alphabet = Alphabet {
    plain: "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzαβγδεζηθικλμνξοπρςστυφχψωϵϑϕϱϖ",
    styled: "𝐴𝐵𝐶𝐷𝐸𝐹𝐺𝐻𝐼𝐽𝐾𝐿𝑀𝑁𝑂𝑃𝑄𝑅𝑆𝑇𝑈𝑉𝑊𝑋𝑌𝑍𝑎𝑏𝑐𝑑𝑒𝑓𝑔ℎ𝑖𝑗𝑘𝑙𝑚𝑛𝑜𝑝𝑞𝑟𝑠𝑡𝑢𝑣𝑤𝑥𝑦𝑧\
        𝛼𝛽𝛾𝛿𝜀𝜁𝜂𝜃𝜄𝜅𝜆𝜇𝜈𝜉𝜊𝜋𝜌𝜍𝜎𝜏𝜐𝜑𝜒𝜓𝜔𝜖𝜗𝜙𝜚𝜛",
};
pub(super) const CALLIGRAPHIC: Alphabet = Alphabet {
    plain: CAPITALS,
    styled: "𝒜ℬ𝒞𝒟ℰℱ𝒢ℋℐ𝒥𝒦ℒℳ𝒩𝒪𝒫𝒬ℛ𝒮𝒯𝒰𝒱𝒲𝒳𝒴𝒵",
};
pub(super) const DOUBLE_STRUCK: Alphabet = Alphabet {
    plain: CAPITALS,
    styled: "𝔸𝔹ℂ𝔻𝔼𝔽𝔾ℍ𝕀𝕁𝕂𝕃𝕄ℕ𝕆ℙℚℝ𝕊𝕋𝕌𝕍𝕎𝕏𝕐ℤ",
};
/// The raised and the lowered forms are for plain text. Many fonts lack them, so they are never
/// drawn.
pub(super) const RAISED: Alphabet =
    Alphabet { plain: "0123456789−n", styled: "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ" };
pub(super) const LOWERED: Alphabet =
    Alphabet { plain: "0123456789−n", styled: "₀₁₂₃₄₅₆₇₈₉₋ₙ" };

impl Alphabet {
    pub fn styled_form(&self, plain: char) -> Option<char> {
        translate(plain, self.plain, self.styled)
    }

    fn plain_form(&self, styled: char) -> Option<char> {
        // Most text is ASCII, and needs no search.
        (!styled.is_ascii()).then(|| translate(styled, self.styled, self.plain))?
    }
}

fn translate(c: char, from: &str, to: &str) -> Option<char> {
    from.chars().zip(to.chars()).find(|&(known, _)| known == c).map(|(_, form)| form)
}

#[cfg(test)]
mod tests {
    use unicode_normalization::UnicodeNormalization;

    use super::*;

    #[test]
    fn unicode_knows_each_styled_form_as_its_plain_one() {
        for Alphabet { plain, styled } in [ITALIC, CALLIGRAPHIC, DOUBLE_STRUCK, RAISED, LOWERED] {
            assert!(styled.nfkc().eq(plain.nfkc()), "{styled}");
        }
    }
}
