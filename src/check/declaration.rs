//! What a file claims to be, by the options and by its name.

use crate::nimhof::{Line, Zeros};
use crate::oeis::{self, Sequence};
use crate::read::{Unreadable, malformed};

/// What the user and the file's name say that it holds.
pub(crate) struct Claimant<'a> {
    pub name: &'a str,
    pub subject: Option<&'a Sequence>,
    pub line: Option<Line>,
    pub zeros: bool,
}

/// What the name suggests about the layout.
#[derive(Clone, Copy)]
pub(super) struct Hints {
    /// It is that of the sequence's b-file.
    pub is_b_file: bool,
    pub names_zeros: bool,
}

impl Claimant<'_> {
    /// By `--as`, else by the name and the `content`, which must agree.
    pub fn identify(&self, content: Option<Sequence>) -> Result<Sequence, Unreadable> {
        let sequence = match (self.subject, from_name(self.name), content) {
            (Some(subject), ..) => subject.clone(),
            (_, Ok(Some(named)), Some(content)) if named != content => {
                malformed!(
                    "its name says {named}, but its content says {content}; choose with --as"
                )
            }
            (_, _, Some(sequence)) | (_, Ok(Some(sequence)), _) => sequence,
            (_, Ok(None), None) => malformed!(
                "its name does not say what it holds; add --as with an A-number or rules"
            ),
            (_, Err(fault), None) => return Err(fault),
        };
        Ok(match (sequence, self.line) {
            (sequence, Some(line)) => sequence.along(line)?,
            (Sequence::Game(game), _) if self.zeros => {
                Zeros::require_row_and_column_rules(&game).map(|()| Sequence::Places(game, 0))?
            }
            (other, _) if self.zeros && !matches!(other, Sequence::Places(..)) => {
                malformed!("--zeros needs a game, and {other} is none; drop --zeros")
            }
            (sequence, _) => sequence,
        })
    }

    pub(super) fn hints(&self, sequence: &Sequence) -> Hints {
        let name = self.name.to_lowercase();
        let names_zeros = words(&name).any(|word| word == "zeros") || name.contains("002251");
        let is_named = |entry: &oeis::Entry| name.starts_with(&entry.number().replace('A', "b"));
        Hints {
            is_b_file: sequence.entry().is_some_and(is_named)
                && !(names_zeros && matches!(sequence, Sequence::Game(_))),
            names_zeros,
        }
    }
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_ascii_alphanumeric())
}

/// The sequence in a name such as `b130747.txt`, `A307296 (1).csv` or `wythoff.png`.
fn from_name(name: &str) -> Result<Option<Sequence>, Unreadable> {
    let mut found: Vec<Sequence> = Vec::new();
    for word in words(name) {
        let digits = word.strip_prefix(['a', 'A', 'b', 'B']).and_then(|rest| rest.get(..6));
        let sequence = match digits.filter(|digits| digits.bytes().all(|b| b.is_ascii_digit())) {
            Some(digits) => Some(format!("A{digits}").parse()?),
            None if word.bytes().all(|b| b.is_ascii_alphabetic()) => word.parse().ok(),
            None => None,
        };
        found.extend(sequence.filter(|sequence| !found.contains(sequence)));
    }
    // A game beside one of its views names the view.
    let viewed: Vec<_> = found
        .iter()
        .filter(|view| !matches!(view, Sequence::Game(_)))
        .filter_map(Sequence::game)
        .cloned()
        .collect();
    found.retain(|sequence| !matches!(sequence, Sequence::Game(game) if viewed.contains(game)));
    if let [first, second, ..] = &found[..] {
        malformed!("its name mentions both {first} and {second}; choose with --as");
    }
    Ok(found.pop())
}
