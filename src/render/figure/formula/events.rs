//! From the parser's events to pieces.

use pulldown_latex::event::{
    Content, DelimiterType, Event, Font, Grouping, ScriptPosition, ScriptType, StateChange, Visual,
};
use unicode_normalization::char::compose;

use super::fault::Fault;
use super::spacing::{Atom, Level, Role, join};
use super::tokens::tokens;
use crate::render::figure::letter::{Alphabet, CALLIGRAPHIC, DOUBLE_STRUCK, Letter, Slant};
use crate::render::figure::piece::Piece;

/// Reads the events of a whole formula.
pub(super) fn read(events: Vec<Event<'_>>) -> Result<Vec<Piece>, Fault> {
    Reader { events: events.into_iter() }.list(Style { face: Face::Usual, level: Level::Text })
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
