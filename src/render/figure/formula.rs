//! The markup of all labels, ours and the user's: text, with formulas between dollar signs.
//!
//! A formula is a small part of TeX's notation, and is spaced as TeX spaces it: blanks in it are
//! ignored, and operators get their own. No text is an error. What is not understood stays as
//! typed.

use super::letter::{Letter, Script, Style};

/// The Greek letters, each after its name. As in TeX, the small ones are slanted.
const GREEK: &str = "alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ \
    vartheta ϑ iota ι kappa κ lambda λ mu μ nu ν xi ξ pi π varpi ϖ rho ρ varrho ϱ sigma σ \
    varsigma ς tau τ upsilon υ phi ϕ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ \
    Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω";
/// The other characters that have a name, each after it.
const SYMBOLS: &str = "le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ approx ≈ sim ∼ to → in ∈ times × cdot · \
    pm ± oplus ⊕ infty ∞ dots … ldots … lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ { { } } $ $ % % & & # # _ _";
/// The functions whose names are set upright.
const FUNCTIONS: [&str; 7] = ["exp", "lim", "ln", "log", "max", "mex", "min"];

/// A text as the letters that are drawn.
#[derive(Default)]
pub(crate) struct ParsedText {
    pub letters: Vec<Letter>,
    pub has_formula: bool,
    /// The commands that stay as typed, each with its backslash.
    pub unknown_commands: Vec<String>,
}

impl ParsedText {
    pub fn parse(mut text: &str) -> Self {
        let mut markup = Self::default();
        while let Some((before, after)) = split_at_dollar(text) {
            markup.push_text(before);
            match split_at_dollar(after).filter(|(formula, _)| !formula.trim().is_empty()) {
                Some((formula, rest)) => {
                    markup.has_formula = true;
                    let mut parser = FormulaParser { rest: formula, markup: &mut markup };
                    parser.list(Style::UPRIGHT.slanted(), None);
                    text = rest;
                }
                None => {
                    markup.push_text("$");
                    text = after;
                }
            }
        }
        markup.push_text(text);
        markup
    }

    fn push_text(&mut self, text: &str) {
        self.push_upright(&text.replace("\\$", "$"), Style::UPRIGHT);
    }

    fn push_upright(&mut self, text: &str, style: Style) {
        let style = Style { is_slanted: false, ..style };
        self.letters.extend(text.chars().map(|c| Letter::new(c, style)));
    }
}

/// The texts before and after the first dollar sign that has no backslash before it.
fn split_at_dollar(text: &str) -> Option<(&str, &str)> {
    let (at, _) = text.match_indices('$').find(|&(at, _)| !text[..at].ends_with('\\'))?;
    Some((&text[..at], &text[at + 1..]))
}

/// The part that a piece of a formula plays, which decides the blanks around it.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Operand,
    /// An opening bracket, or a sign such as the minus of −x.
    Prefix,
    Operator,
    Relation,
    Comma,
    Function,
}

impl Role {
    /// The role of a character that follows a piece with the role `previous`.
    fn of(c: char, previous: Option<Self>) -> Self {
        match c {
            '+' | '−' | '±' | '×' | '·' | '⊕' if previous == Some(Self::Operand) => {
                Self::Operator
            }
            '+' | '−' | '±' | '(' | '[' | '{' | '⌊' | '⌈' => Self::Prefix,
            '=' | '<' | '>' | '≤' | '≥' | '≠' | '≈' | '∼' | '→' | '∈' => {
                Self::Relation
            }
            ',' | ';' => Self::Comma,
            _ => Self::Operand,
        }
    }

    fn is_spaced_from(self, next: Self) -> bool {
        match (self, next) {
            (Self::Relation, Self::Relation) => false,
            (Self::Operator | Self::Relation | Self::Comma, _)
            | (_, Self::Operator | Self::Relation)
            | (Self::Function, Self::Operand | Self::Function)
            | (Self::Operand, Self::Function) => true,
            _ => false,
        }
    }
}

/// Reads one formula. Its methods get the style that a variable has at their place.
struct FormulaParser<'a> {
    rest: &'a str,
    markup: &'a mut ParsedText,
}

impl<'a> FormulaParser<'a> {
    /// Reads pieces up to the character `end`, or to the end of the formula.
    fn list(&mut self, style: Style, end: Option<char>) {
        let mut previous: Option<Role> = None;
        while let Some(c) = self.next_char().filter(|&c| Some(c) != end) {
            let start = self.markup.letters.len();
            let Some(role) = self.piece(c, style, previous) else { continue };
            let is_spaced = previous.is_some_and(|previous| previous.is_spaced_from(role));
            if is_spaced && style.script.is_none() {
                self.markup.letters.insert(start, Letter::new(' ', Style::UPRIGHT));
            }
            previous = Some(role);
        }
    }

    /// Reads the piece that starts with `c`, and returns its role. A script or a space has none.
    fn piece(&mut self, c: char, style: Style, previous: Option<Role>) -> Option<Role> {
        match c {
            '^' | '_' if !self.rest.trim().is_empty() => {
                let script = if c == '^' { Script::Exponent } else { Script::Subscript };
                let first = self.next_char()?;
                self.piece(first, style.in_script(script), None);
                None
            }
            '{' => {
                self.list(style, Some('}'));
                Some(Role::Operand)
            }
            '\\' => self.command(style, previous),
            'a'..='z' | 'A'..='Z' => self.variable(c, style),
            '~' => self.space(style),
            '-' => self.symbol('−', style, previous),
            '\'' => self.symbol('′', style, previous),
            _ => self.symbol(c, style, previous),
        }
    }

    /// Reads a command, after its backslash.
    fn command(&mut self, style: Style, previous: Option<Role>) -> Option<Role> {
        let letters = self.rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        let name = self.take(letters.max(self.rest.chars().next().map_or(0, char::len_utf8)));
        match (name, named(GREEK, name), named(SYMBOLS, name)) {
            (_, Some(letter), _) if letter.is_lowercase() => return self.variable(letter, style),
            (_, Some(c), _) | (_, _, Some(c)) => return self.symbol(c, style, previous),
            (" " | "," | ";" | "quad", ..) => return self.space(style),
            ("left" | "right", ..) => return None,
            _ if FUNCTIONS.contains(&name) => {
                self.markup.push_upright(name, style);
                return Some(Role::Function);
            }
            ("mathrm" | "operatorname", ..) => {
                let first = self.next_char()?;
                self.piece(first, Style { is_slanted: false, ..style }, None);
            }
            ("text", ..) if let Some(argument) = self.take_braces() => {
                self.markup.push_upright(&argument[1..argument.len() - 1], style);
            }
            _ => {
                let command = format!("\\{name}");
                let arguments = String::from_iter(std::iter::from_fn(|| self.take_braces()));
                // Without its blank, the name would run into the next letter.
                let blank =
                    if self.rest.starts_with(' ') && arguments.is_empty() { " " } else { "" };
                self.markup.push_upright(&format!("{command}{arguments}{blank}"), style);
                self.markup.unknown_commands.push(command);
                return Some(if blank.is_empty() { Role::Operand } else { Role::Prefix });
            }
        }
        Some(Role::Operand)
    }

    fn variable(&mut self, c: char, style: Style) -> Option<Role> {
        self.markup.letters.push(Letter::new(c, style));
        Some(Role::Operand)
    }

    fn symbol(&mut self, c: char, style: Style, previous: Option<Role>) -> Option<Role> {
        self.markup.letters.push(Letter::new(c, Style { is_slanted: false, ..style }));
        Some(Role::of(c, previous))
    }

    fn space(&mut self, style: Style) -> Option<Role> {
        self.markup.push_upright(" ", style);
        None
    }

    /// Takes the next character that is not a blank.
    fn next_char(&mut self) -> Option<char> {
        let mut chars = self.rest.trim_start().chars();
        let c = chars.next();
        self.rest = chars.as_str();
        c
    }

    /// Takes a text in braces, with the braces, if one comes next.
    fn take_braces(&mut self) -> Option<&'a str> {
        let mut depth = 0;
        let end = self.rest.find(|c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0
        })?;
        self.rest.starts_with('{').then(|| self.take(end + 1))
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        taken
    }
}

/// The character that follows a name in a table.
fn named(table: &str, name: &str) -> Option<char> {
    let words: Vec<_> = table.split(' ').collect();
    words.chunks_exact(2).find(|pair| pair[0] == name)?[1].chars().next()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::ParsedText;

    /// The letters as they are drawn. A `/` follows a slanted one, and a `^` or a `_` stands before
    /// one in a script.
    fn drawn(text: &str) -> String {
        let letters = ParsedText::parse(text).letters.into_iter().map(|letter| {
            let script = match letter.style.rise {
                0.0 => "",
                0.0.. => "^",
                _ => "_",
            };
            format!("{script}{}{}", letter.shown, if letter.style.is_slanted { "/" } else { "" })
        });
        letters.collect()
    }

    #[test]
    fn a_formula_is_set_as_tex_sets_it() {
        for (typed, due) in [
            (r"$b_n - \phi a_n$", "b/_n/ − ϕ/a/_n/"),
            (r"$a_{n+1}=-2^{ n }$ or so", "a/_n/_+_1 = −2^n/ or so"),
            (r"$T(x,y)\le\Omega$", "T/(x/, y/) ≤ Ω"),
            (r"$2\ln k+\ln(k)$", "2 ln k/ + ln(k/)"),
            (r"$\mathrm{d}x\,\text{in all}$", "dx/ in all"),
            (r"$1{,}000$", "1,000"),
            (r"$\left\lfloor n\varphi\right\rfloor$", "⌊n/φ/⌋"),
        ] {
            assert_eq!(drawn(typed), due);
            assert!(ParsedText::parse(typed).unknown_commands.is_empty(), "{typed}");
        }
    }

    #[test]
    fn a_dollar_without_a_partner_or_with_a_backslash_is_a_dollar() {
        for (typed, due) in [
            ("5 $ each", "5 $ each"),
            (r"\$5 and \$6", "$5 and $6"),
            (r"$x$ for $5", "x/ for $5"),
            (r"$x\$$", "x/$"),
            ("$$", "$$"),
            (r"a_b \pi", r"a_b \pi"),
        ] {
            assert_eq!(drawn(typed), due);
        }
    }

    #[test]
    fn an_unknown_command_stays_as_typed() {
        assert_eq!(drawn(r"$\frac{a}{b^2} + \hat x$"), r"\frac{a}{b^2} + \hat x/");
        assert_eq!(ParsedText::parse(r"$\frac{a}{b}\hat x$").unknown_commands, [r"\frac", r"\hat"]);
    }

    proptest! {
        #![proptest_config(crate::seeded::cases(500))]

        #[test]
        fn no_digit_is_lost(text in r"([$\\{}^_ é7]|text|mathrm){0,20}") {
            prop_assert_eq!(drawn(&text).matches('7').count(), text.matches('7').count());
        }
    }
}
