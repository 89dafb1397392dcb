//! The parts of a file that hold numbers but are not compared.
//!
//! Any reader that skips some text records it here, and the verdict names it.

use std::fmt;

/// A part of a file that is skipped. `line` is the first line with a number in that kind of part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Title {
        line: u64,
    },
    Comments {
        line: u64,
    },
    /// What a program prints around its data: a prompt, a variable's name, or a note on its shape.
    Prompts {
        line: u64,
    },
    /// LaTeX's captions, comments and the like.
    Markup {
        line: u64,
    },
    /// A column, by its name or its position.
    Column(String),
    /// All of an entry but its terms and the first number of its offset.
    RestOfEntry,
    OtherEntries,
    /// All of a JSON object but its list of rows.
    OtherKeys,
}

/// The parts that a syntax has skipped.
#[derive(Default)]
pub(super) struct Skipped(Vec<Part>);

impl Skipped {
    /// Records a part if its text has a number, and it is the first of its kind.
    pub fn note(&mut self, part: Part, text: &str) {
        let is_same_kind =
            |other: &Part| std::mem::discriminant(other) == std::mem::discriminant(&part);
        if has_number(text) && !self.0.iter().any(is_same_kind) {
            self.0.push(part);
        }
    }

    pub fn parts(&self) -> Vec<Part> {
        self.0.clone()
    }
}

/// Whether a text has digits that are not part of a name, such as `A130747` or `uint8`.
pub(super) fn has_number(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.any(|word| word.starts_with(|c: char| c.is_ascii_digit()))
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Title { line } => write!(f, "the title (line {line})"),
            Self::Comments { line } => write!(f, "comments (first in line {line})"),
            Self::Prompts { line } => {
                write!(f, "a program's prompts and notes (first in line {line})")
            }
            Self::Markup { line } => write!(f, "LaTeX's markup (first in line {line})"),
            Self::Column(name) => write!(f, "the column {name}"),
            Self::RestOfEntry => f.write_str(
                "the rest of the entry, such as its examples and the second number of its offset",
            ),
            Self::OtherEntries => f.write_str("the other entries"),
            Self::OtherKeys => f.write_str("the keys other than its list of rows"),
        }
    }
}
