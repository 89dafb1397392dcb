//! A formula in TeX's notation, as [`Piece`]s. pulldown-latex parses it.
//!
//! A formula is spaced as TeX spaces it: blanks in it are ignored, and operators get their own.

use std::error::Error;
use std::fmt;

use pulldown_latex::event::{
    Content, DelimiterType, Event, Font, Grouping, ScriptPosition, ScriptType, StateChange, Visual,
};
use pulldown_latex::{Parser, Storage};
use unicode_normalization::char::compose;

use super::letter::{Alphabet, CALLIGRAPHIC, DOUBLE_STRUCK, Letter, Slant};
use super::piece::Piece;

/// Why a formula stays as typed. It displays as the cause and the remedy.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fault {
    UnknownCommand(String),
    /// The formula is not valid TeX, for the given reason.
    Invalid(String),
    /// The formula is valid, but has the given thing that cannot be set.
    Unsupported(&'static str),
    /// No font has the character for which a command stands.
    MissingGlyph(char),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownCommand(command) => write!(
                f,
                "{command} is not known; paste its character, or write \\operatorname{{{}}} for a function",
                &command[1..]
            ),
            Self::Invalid(reason) => {
                write!(f, "{reason}; correct it, or write \\$ for a dollar sign that starts none")
            }
            Self::Unsupported(what) => write!(f, "{what} cannot be set; write it without that"),
            Self::MissingGlyph(c) => {
                write!(
                    f,
                    "the fonts lack {c}; give a --font that has it, such as Latin Modern Math"
                )
            }
        }
    }
}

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
    Reader { events: events.into_iter() }.list(Style { face: Face::Usual, level: Level::Text })
}

/// The commands, each with its backslash, and the other characters of a formula.
fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first_length = |text: &str| text.chars().next().map_or(0, char::len_utf8);
        let length = match rest.strip_prefix('\\') {
            Some(name) => {
                1 + name.bytes().take_while(u8::is_ascii_alphabetic).count().max(first_length(name))
            }
            None => first_length(rest),
        };
        let token;
        (token, rest) = rest.split_at(length);
        (length > 0).then_some(token)
    })
}

/// Whether a token is a command that the parser does not know. Its errors do not name the command,
/// and tell their kind only in words.
fn is_unknown(token: &str) -> bool {
    let error = Parser::new(token, &Storage::new()).find_map(Result::err);
    error.is_some_and(|error| error.to_string().contains("unknown primitive command"))
}

/// The part that an atom plays, which decides the blanks around it.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Operand,
    /// An opening bracket, or a sign such as the minus of −x.
    Prefix,
    Operator,
    Relation,
    Comma,
    Function,
    /// A space that was asked for.
    Space,
}

impl Role {
    fn is_spaced_from(self, next: Self, level: Level) -> bool {
        match (self, next) {
            (Self::Function, Self::Operand | Self::Function) | (Self::Operand, Self::Function) => {
                true
            }
            (Self::Relation, Self::Relation) => false,
            (Self::Operator | Self::Relation | Self::Comma, _)
            | (_, Self::Operator | Self::Relation) => level == Level::Text,
            _ => false,
        }
    }
}

/// One element of a formula, with its scripts.
struct Atom {
    role: Role,
    pieces: Vec<Piece>,
}

impl Atom {
    fn of_text(role: Role, text: &str) -> Self {
        Self { role, pieces: Piece::upright(text) }
    }

    fn operand(piece: Piece) -> Self {
        Self { role: Role::Operand, pieces: vec![piece] }
    }
}

#[derive(Clone, Copy)]
struct Style {
    face: Face,
    level: Level,
}

#[derive(Clone, Copy)]
enum Face {
    /// Latin letters and small Greek ones are slanted.
    Usual,
    Upright,
    Special(&'static Alphabet),
}

#[derive(Clone, Copy, PartialEq)]
enum Level {
    Text,
    /// A script, or a part of a fraction, in which operators get no blanks.
    Small,
}

/// Reads the parser's events. An *element* is a character, a group, or a construct with its parts.
struct Reader<'a> {
    events: std::vec::IntoIter<Event<'a>>,
}

impl Reader<'_> {
    /// Reads elements up to the end of a group or of the formula.
    fn list(&mut self, mut style: Style) -> Result<Vec<Piece>, Fault> {
        let mut atoms = Vec::new();
        while let Some(event) = self.events.next().filter(|event| *event != Event::End) {
            match event {
                Event::StateChange(change) => style.face = changed_face(style.face, change)?,
                _ => atoms.extend(self.element(event, style)?),
            }
        }
        join(atoms, style.level)
    }

    /// Reads the next element, as a part of a construct.
    fn part(&mut self, style: Style) -> Result<Vec<Piece>, Fault> {
        join(self.next_element(style)?, style.level)
    }

    fn next_element(&mut self, style: Style) -> Result<Vec<Atom>, Fault> {
        match self.events.next() {
            Some(event) => self.element(event, style),
            None => Err(Fault::Invalid("it ends too early".into())),
        }
    }

    /// Reads the element that starts with `event`. Only a number is several atoms.
    fn element(&mut self, event: Event<'_>, style: Style) -> Result<Vec<Atom>, Fault> {
        let small = Style { level: Level::Small, ..style };
        let atom = match event {
            Event::Content(content) => return atoms_of(content, style.face),
            Event::Begin(Grouping::Normal) => {
                Atom { role: Role::Operand, pieces: self.list(style)? }
            }
            Event::Begin(Grouping::LeftRight(left, right)) => {
                let [left, right] = [left, right].map(|c| Piece::upright(&String::from_iter(c)));
                Atom { role: Role::Operand, pieces: [left, self.list(style)?, right].concat() }
            }
            Event::Script { ty, position: ScriptPosition::AboveBelow } => self.barred(ty, style)?,
            Event::Script { ty, .. } => {
                let mut atoms = self.next_element(style)?;
                let has_subscript = ty != ScriptType::Superscript;
                let has_exponent = ty != ScriptType::Subscript;
                let subscript = if has_subscript { self.part(small)? } else { Vec::new() };
                let exponent = if has_exponent { self.part(small)? } else { Vec::new() };
                if let Some(base) = atoms.last_mut() {
                    base.pieces.push(Piece::Scripts { subscript, exponent });
                }
                return Ok(atoms);
            }
            Event::Visual(Visual::SquareRoot) => {
                Atom::operand(Piece::SquareRoot(self.part(style)?))
            }
            Event::Visual(Visual::Fraction(None)) => {
                let numerator = self.part(small)?;
                Atom::operand(Piece::Fraction { numerator, denominator: self.part(small)? })
            }
            Event::Visual(Visual::Negation) => self.negated(style)?,
            Event::Space { width, .. } => {
                let is_wide = width.is_some_and(|width| width.value > 0.0);
                Atom::of_text(Role::Space, if is_wide { " " } else { "" })
            }
            Event::Visual(Visual::Root) => return Err(Fault::Unsupported("a higher root")),
            Event::Visual(Visual::Fraction(_)) => return Err(Fault::Unsupported("a binomial")),
            Event::Begin(_) | Event::EnvironmentFlow(_) => {
                return Err(Fault::Unsupported("an environment"));
            }
            Event::End | Event::StateChange(_) => {
                return Err(Fault::Invalid("a command lacks its argument".into()));
            }
        };
        Ok(vec![atom])
    }

    /// Reads an element and what stands over or under it, which must be a bar.
    fn barred(&mut self, ty: ScriptType, style: Style) -> Result<Atom, Fault> {
        let base = self.part(style)?;
        if ty != ScriptType::Superscript || self.part(style)? != Piece::upright("‾") {
            return Err(Fault::Unsupported("anything over or under a symbol but \\bar"));
        }
        Ok(Atom::operand(Piece::Barred(base)))
    }

    /// Reads the element after `\not`, which must have a crossed form in Unicode.
    fn negated(&mut self, style: Style) -> Result<Atom, Fault> {
        const COMBINING_SLASH: char = '\u{338}';
        if let [Piece::Letter(letter)] = self.part(style)?[..]
            && let Some(crossed) = compose(letter.shown, COMBINING_SLASH)
        {
            return Ok(Atom::of_text(Role::Relation, &crossed.to_string()));
        }
        Err(Fault::Unsupported("\\not before this symbol"))
    }
}

fn changed_face(face: Face, change: StateChange) -> Result<Face, Fault> {
    match change {
        StateChange::Font(None | Some(Font::Italic)) => Ok(Face::Usual),
        StateChange::Font(Some(Font::UpRight)) => Ok(Face::Upright),
        StateChange::Font(Some(Font::Script)) => Ok(Face::Special(&CALLIGRAPHIC)),
        StateChange::Font(Some(Font::DoubleStruck)) => Ok(Face::Special(&DOUBLE_STRUCK)),
        StateChange::Font(_) => Err(Fault::Unsupported("a face such as bold")),
        StateChange::Color(_) => Err(Fault::Unsupported("a colour")),
        // All formulas are set as they are within a line of text.
        StateChange::Style(_) => Ok(face),
    }
}

fn atoms_of(content: Content<'_>, face: Face) -> Result<Vec<Atom>, Fault> {
    let symbol = |role, c: char| Atom::of_text(role, &c.to_string());
    let atom = match content {
        // The parser takes `2,3` for one number.
        Content::Number(digits) => {
            let role_of = |c| if c == ',' { Role::Comma } else { Role::Operand };
            return Ok(digits.chars().map(|c| symbol(role_of(c), c)).collect());
        }
        Content::Text("&nbsp;") => symbol(Role::Space, ' '),
        Content::Text(text) => Atom::of_text(Role::Operand, &unescaped(text)?),
        Content::Function(name) => Atom::of_text(Role::Function, name),
        Content::BinaryOp { content: '/', .. } => symbol(Role::Operand, '/'),
        Content::BinaryOp { content: c, .. } | Content::Ordinary { content: c @ '−', .. } => {
            symbol(Role::Operator, c)
        }
        Content::LargeOp { content: c, .. }
        | Content::Ordinary { content: c @ ('∑' | '∏'), .. } => symbol(Role::Function, c),
        Content::Ordinary { content: c, .. } => Atom::operand(Piece::Letter(letter_in(face, c)?)),
        Content::Relation { content, .. } => {
            let mut buffer = [0; 2 * size_of::<char>()];
            let text = String::from_utf8_lossy(content.encode_utf8_to_buf(&mut buffer));
            Atom::of_text(Role::Relation, &text)
        }
        Content::Delimiter { content: c, ty: DelimiterType::Open, .. } => symbol(Role::Prefix, c),
        Content::Punctuation(c @ (',' | ';')) => symbol(Role::Comma, c),
        Content::Delimiter { content: c, .. } | Content::Punctuation(c) => symbol(Role::Operand, c),
    };
    Ok(vec![atom])
}

fn letter_in(face: Face, c: char) -> Result<Letter, Fault> {
    let is_variable = matches!(c, 'a'..='z' | 'A'..='Z' | 'α'..='ω' | 'ϑ' | 'ϕ' | 'ϖ' | 'ϱ' | 'ϵ');
    match face {
        Face::Usual if is_variable => Ok(Letter::new(c, Slant::Slanted)),
        Face::Special(alphabet) if is_variable => match alphabet.styled_form(c) {
            Some(form) => Ok(Letter::upright(form)),
            None => Err(Fault::Unsupported("a small letter in \\mathcal or \\mathbb")),
        },
        _ => Ok(Letter::upright(c)),
    }
}

/// The text of `\text`, in which a backslash may only keep a sign from having its meaning.
fn unescaped(text: &str) -> Result<String, Fault> {
    let unescape = |token| match token {
        "{" | "}" => Ok(""),
        r"\$" | r"\%" | r"\&" | r"\#" | r"\_" | r"\{" | r"\}" | r"\ " => Ok(&token[1..]),
        _ if token.starts_with('\\') => Err(Fault::Unsupported("a command within \\text")),
        _ => Ok(token),
    };
    tokens(text).map(unescape).collect()
}

/// Puts atoms in a row, with the blanks that their roles ask for.
fn join(atoms: Vec<Atom>, level: Level) -> Result<Vec<Piece>, Fault> {
    let mut row = Vec::new();
    let mut previous = None;
    for Atom { role, pieces } in atoms {
        // After a blank, as in `x_1 ^2`, the parser gives a script an empty base.
        if let ([Piece::Scripts { subscript, exponent }], Some(Piece::Scripts { .. })) =
            (&pieces[..], row.last())
        {
            add_scripts(&mut row, [subscript, exponent])?;
            continue;
        }
        let follows_operand = previous == Some(Role::Operand);
        let role = match role {
            Role::Operator if !follows_operand => Role::Prefix,
            Role::Function if follows_operand && pieces == Piece::upright("mod") => Role::Operator,
            _ => role,
        };
        if role != Role::Space {
            let is_spaced = previous.is_some_and(|previous| previous.is_spaced_from(role, level));
            if is_spaced && !row.last().is_some_and(|last: &Piece| last.is(' ')) {
                row.extend(Piece::upright(" "));
            }
            previous = Some(role);
        }
        row.extend(pieces);
    }
    Ok(row)
}

/// Adds a subscript and an exponent to the scripts at the end of a row.
fn add_scripts(row: &mut [Piece], added: [&Vec<Piece>; 2]) -> Result<(), Fault> {
    let [.., Piece::Scripts { subscript, exponent }] = row else { return Ok(()) };
    for (script, added) in [subscript, exponent].into_iter().zip(added) {
        if !script.is_empty() && !added.is_empty() {
            return Err(Fault::Invalid("a symbol has two subscripts or two exponents".into()));
        }
        script.extend_from_slice(added);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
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
