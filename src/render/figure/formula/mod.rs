//! A formula in TeX's notation, as [`Piece`]s. pulldown-latex parses it.

mod events;
mod fault;
mod spacing;
mod tokens;

use std::error::Error;

use pulldown_latex::{Parser, Storage};

pub(crate) use self::fault::Fault;
use self::tokens::tokens;
use super::piece::Piece;

/// Tokens, and what the parser gets in their place. It would drop all after a `%` as a comment, and
/// would set `\dots` high.
const SYNONYMS: [(&str, &str); 4] =
    [("%", r"\%"), (r"\dots", r"\ldots"), (r"\mex", r"\operatorname{mex}"), (r"\mod", r"\bmod")];
/// The commands that the parser never gets. A definition can expand without end, and the parser
/// panics on some arguments of `\char`.
const BARRED_COMMANDS: [&str; 7] = [
    r"\char",
    r"\def",
    r"\let",
    r"\futurelet",
    r"\newcommand",
    r"\renewcommand",
    r"\providecommand",
];

/// Parses the text between two dollar signs.
pub(super) fn parse(typed: &str) -> Result<Vec<Piece>, Fault> {
    if tokens(typed).any(|token| BARRED_COMMANDS.contains(&token)) {
        return Err(Fault::Unsupported("a definition or a character code"));
    }
    let replaced =
        |token| SYNONYMS.iter().find(|pair| pair.0 == token).map_or(token, |pair| pair.1);
    let source: String = tokens(typed).map(replaced).collect();
    let storage = Storage::new();
    let events: Result<Vec<_>, _> = Parser::new(&source, &storage).collect();
    let events = events.map_err(|error| match tokens(&source).find(|token| is_unknown(token)) {
        Some(command) => Fault::UnknownCommand(command.into()),
        None => Fault::Invalid(error.source().unwrap_or(&error).to_string()),
    })?;
    events::read(events)
}

/// Whether a token is a command that the parser does not know. Its errors do not name the command,
/// and tell their kind only in words.
fn is_unknown(token: &str) -> bool {
    let error = Parser::new(token, &Storage::new()).find_map(Result::err);
    error.is_some_and(|error| error.to_string().contains("unknown primitive command"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::render::figure::letter::Slant;
    use crate::render::figure::piece::{letters, plain_text};

    #[test]
    fn a_formula_is_spaced_as_tex_spaces_it() {
        for (typed, due) in [
            (r"b_n - \phi a_n", "bₙ − ϕaₙ"),
            (r"a_{n+1}=-2^{ n }", "a_(n+1) = −2ⁿ"),
            (r"T(x,y)\le T(2,3)/4", "T(x, y) ≤ T(2, 3)/4"),
            (r"2\ln k+\ln(k)", "2 ln k + ln(k)"),
            (r"\mathrm{d}x\,\text{in 5\% of all}", "dx in 5% of all"),
            (r"1{,}000.5 − 50%", "1,000.5 − 50%"),
            (r"\left\lfloor n\varphi\right\rfloor \left. x\right|", "⌊nφ⌋x|"),
            (r"\operatorname{mex} S = \mex\{1,\dots\}", "mex S = mex{1, …}"),
            (r"a ≡ b \not\equiv c \pmod{n}", "a ≡ b ≢ c (mod n)"),
            (r"a \bmod (n+1)", "a mod (n + 1)"),
            (r"\sum_{i=1}^n x_i ^2", "∑_(i=1)ⁿ x_i²"),
            (r"\frac{1+\sqrt5}{2}", "(1+√5)/2"),
            (r"\bar r \in \mathcal{P}\cap\mathbb N", "r\u{305} ∈ 𝒫 ∩ ℕ"),
        ] {
            assert_eq!(parse(typed).map(|pieces| plain_text(&pieces)), Ok(due.into()));
        }
    }

    #[test]
    fn exponents_may_be_nested_as_deep_as_a_title_is_long() {
        let typed = format!("{}x{}", "x^{".repeat(49), "}".repeat(49));
        assert_eq!(plain_text(&parse(&typed).unwrap()).matches('x').count(), 50);
    }

    #[test]
    fn latin_and_small_greek_letters_are_slanted() {
        let all = letters(&parse(r"x_i \pi φ \Omega 2 \ln \mathrm{d} \text{a}").unwrap());
        let slanted = all.iter().filter(|letter| letter.slant == Slant::Slanted);
        assert_eq!(String::from_iter(slanted.map(|letter| letter.shown)), "xiπφ");
    }

    #[test]
    fn what_cannot_be_set_has_a_cause() {
        for (typed, cause) in [
            ("x^2^3", "superscript"),
            ("x^2 ^3", "two exponents"),
            (r"\frac{a}{b", "group"),
            (r"\sqrt{\foo x}", r"\foo is not known"),
            (r"\hat x", "over or under"),
            (r"\mathbf x", "bold"),
            (r"\char é", "character code"),
            (r"\def\a{\a\a}\a", "definition"),
        ] {
            let fault = parse(typed).unwrap_err().to_string();
            assert!(fault.contains(cause), "{typed}: {fault}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded::cases(2000))]

        #[test]
        fn no_digit_is_lost(typed in r"([\\{}^_ é7%]|\\(text|mathrm|frac|sqrt|bar|not) ){0,8}") {
            if let Ok(pieces) = parse(&typed) {
                let digits = letters(&pieces).into_iter().filter(|letter| letter.shown == '7');
                prop_assert_eq!(digits.count(), typed.matches('7').count());
            }
        }
    }
}
