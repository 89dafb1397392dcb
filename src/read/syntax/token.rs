//! The tokens of the [`free`](super::free) syntax.

use crate::read::skipped::has_number;
use crate::read::text::{is_label_letter, starts_with_integer};

/// Functions that only collect their arguments, in lower case and without their module. Any other
/// function may change its argument, as `sqrt` does.
const COLLECTIONS: [&str; 21] = [
    "array",
    "asarray",
    "c",
    "dataframe",
    "dict",
    "frozenset",
    "grid",
    "immutablematrix",
    "list",
    "mat",
    "matrix",
    "matrixform",
    "series",
    "set",
    "tableform",
    "tensor",
    "tuple",
    "vec",
    "vec!",
    "vecsmall",
    "vector",
];

/// The types of numbers, without their module and their size.
const NUMBER_TYPES: [&str; 6] = ["int", "uint", "float", "integer", "bigint", "mpz"];

/// The marks that give a value to a key. The longer marks come first.
const ASSIGNMENTS: [&str; 6] = [":=", "->", "=>", "→", "=", ":"];

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A number, a label such as `x=3`, or anything that is not known.
    Word(&'a str),
    /// An opening bracket.
    Open,
    /// An opening bracket after a name that is not a collection, as in `T(`.
    Call(&'a str),
    /// A closing bracket.
    Close,
    /// A closing bracket before an assignment, as in `) =`.
    CloseKey,
    Assign(&'a str),
    /// A semicolon.
    RowEnd,
    /// A bar or an ampersand.
    ColumnEnd(char),
    /// A blank, a comma or a quote, or the note `dtype=...`.
    Space,
}

/// The token that a text starts with, and the text after it. `None` if the text is empty.
pub(super) fn split(text: &str) -> Option<(Token<'_>, &str)> {
    let first = text.chars().next()?;
    let rest = &text[first.len_utf8()..];
    Some(match first {
        '0'..='9' => split_word(text),
        '(' | '[' | '{' => (Token::Open, rest),
        ')' | ']' | '}' => match split_assignment(rest.trim_start()) {
            Some((_, value)) => (Token::CloseKey, value),
            // PARI marks a column vector with a tilde.
            None => (Token::Close, rest.trim_start_matches('~')),
        },
        ';' => (Token::RowEnd, rest),
        // Two bars are one rule, and not an empty column.
        '|' => (Token::ColumnEnd(first), rest.trim_start_matches('|')),
        '&' => (Token::ColumnEnd(first), rest),
        _ if is_space(first) => (Token::Space, rest),
        _ => match split_assignment(text) {
            Some((mark, value)) => (Token::Assign(mark), value),
            None => split_name(text),
        },
    })
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | '"' | '$' | '`')
}

fn split_assignment(text: &str) -> Option<(&str, &str)> {
    ASSIGNMENTS.into_iter().find_map(|mark| Some((mark, text.strip_prefix(mark)?)))
}

/// The length of the word that a text starts with.
fn word_length(text: &str) -> usize {
    let ends_word = |&(at, c): &(usize, char)| match c {
        '0'..='9' => false,
        '-' => text[at..].starts_with("->"),
        '(' | ')' | '[' | ']' | '{' | '}' | ';' | '|' | '&' | ':' | '=' | '→' => true,
        _ => is_space(c),
    };
    text.char_indices().find(ends_word).map_or(text.len(), |(at, _)| at)
}

fn split_word(text: &str) -> (Token<'_>, &str) {
    let (word, rest) = text.split_at(word_length(text));
    (Token::Word(word), rest)
}

/// Splits off a word that does not start with a digit, with whatever belongs to it, such as `=3` or
/// an opening bracket.
fn split_name(text: &str) -> (Token<'_>, &str) {
    let (name, rest) = text.split_at(word_length(text));
    if let Some(value) = rest.trim_start().strip_prefix('=') {
        let value = value.trim_start();
        let type_name = value.trim_start_matches(['"', '\'']);
        if name == "dtype" && type_name.starts_with(char::is_alphabetic) {
            return (Token::Space, &type_name[word_length(type_name)..]);
        }
        if is_label_letter(name) && starts_with_integer(value) {
            let (label, rest) = text.split_at(text.len() - value.len() + word_length(value));
            return (Token::Word(label), rest);
        }
    }
    let arguments = rest
        .strip_prefix(['(', '['])
        .filter(|_| name.starts_with(char::is_alphabetic) && !has_number(name));
    let Some(arguments) = arguments else { return (Token::Word(name), rest) };

    // `a(n)` and `T(x,y)` are the names of columns.
    let is_variable = |c: char| "nkxy, ".contains(c);
    if let Some(rest) = arguments.trim_start_matches(is_variable).strip_prefix(')') {
        return (Token::Word(&text[..text.len() - rest.len()]), rest);
    }
    let function = name.rsplit('.').next().unwrap_or(name).to_lowercase();
    let is_type = NUMBER_TYPES.contains(&function.trim_end_matches(char::is_numeric));
    let (argument, after_argument) = arguments.split_at(word_length(arguments));
    match after_argument.strip_prefix(')') {
        Some(rest) if is_type => (Token::Word(argument), rest),
        // `c(3) = 2` is a term.
        Some(rest) if split_assignment(rest.trim_start()).is_some() => {
            (Token::Call(name), arguments)
        }
        _ if is_type || COLLECTIONS.contains(&function.as_str()) => (Token::Open, arguments),
        _ => (Token::Call(name), arguments),
    }
}
