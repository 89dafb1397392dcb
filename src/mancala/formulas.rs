//! How the quantities of each sieve are written, in printed text, in LaTeX and in figures.

use super::sieves::Sieve;

/// One formula in two spellings.
#[derive(Clone, Copy)]
pub(crate) struct Spellings {
    /// The formula in ASCII, as a command prints it. Scripts read this text.
    pub plain: &'static str,
    /// The formula for a figure, without dollar signs. A typed π stays upright, as in its title.
    pub drawn: &'static str,
}

/// The name and the formulas that differ between the sieves.
pub(crate) struct SieveFormulas {
    /// The sieve's name at the start of a title.
    pub name: &'static str,
    /// The letter of the sieve's terms.
    pub letter: char,
    /// The ratio that tends to π, which is printed and drawn alike.
    pub ratio: &'static str,
    /// The LaTeX headings of the terms, the ratio and the ratio's error.
    pub headings: [&'static str; 3],
    pub residual: Spellings,
    /// The residual less the mean that the law gives it, for a figure.
    pub centred_residual: &'static str,
    /// The part of the law's variance that grows with k.
    pub growth: Spellings,
}

impl Sieve {
    pub(crate) fn formulas(self) -> SieveFormulas {
        match self {
            Self::Mancala => SieveFormulas {
                name: "The Mancala sieve",
                letter: 'f',
                ratio: "k^2/f(k)",
                headings: ["$f(k)$", "$k^2/f(k)$", r"$k^2/f(k) - \pi$"],
                residual: Spellings { plain: "(f(k) - k^2/Pi)/k", drawn: "(f(k) - k^2/π)/k" },
                centred_residual: "(r - 1/π)",
                growth: Spellings { plain: "ln(k)/(15 Pi)", drawn: r"\ln(k)/(15π)" },
            },
            Self::Flavius => SieveFormulas {
                name: "Flavius’s sieve",
                letter: 'F',
                ratio: "4F(k)/k^2",
                headings: ["$F(k)$", "$4F(k)/k^2$", r"$4F(k)/k^2 - \pi$"],
                residual: Spellings { plain: "(F(k) - Pi k^2/4)/k", drawn: "(F(k) - πk^2/4)/k" },
                centred_residual: "r",
                growth: Spellings { plain: "Pi ln(k)/60", drawn: r"π \ln(k)/60" },
            },
        }
    }

    /// The formula of the ratio that tends to π, in ASCII.
    ///
    /// ```
    /// assert_eq!(nimsieve::mancala::Sieve::Flavius.ratio_formula(), "4F(k)/k^2");
    /// ```
    pub fn ratio_formula(self) -> &'static str {
        self.formulas().ratio
    }
}
