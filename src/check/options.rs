//! The options of a check, and the sequence that they and a file's own words name.

use crate::format::metadata::shell_word;
use crate::oeis::{Sequence, View, named_game};
use crate::read::Unreadable;
use crate::read::naming::{Clues, FileName};
use crate::read::options::{Basis, LayoutOptions, Shape};

/// Whether a file must be whole and in good form, as well as right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strictness {
    Lenient,
    Strict,
}

/// The options that say what a file holds, and how.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub subject: Option<Sequence>,
    pub view: Option<View>,
    pub layout: LayoutOptions,
}

impl Options {
    /// The sequence or the game that a file should hold, before any view is applied.
    pub(super) fn named(
        &self,
        clues: &Clues<'_, Sequence>,
    ) -> Result<(Sequence, Basis), Unreadable> {
        match &self.subject {
            Some(subject) => Ok((subject.clone(), Basis::Declared)),
            None => clues.subject(),
        }
    }

    /// Applies to a game the view that the options or the file's name give, such as its zeros or a
    /// row. Without a view, the sequence is returned as it is.
    pub(super) fn viewed(
        &self,
        sequence: Sequence,
        file_name: FileName<'_>,
    ) -> Result<Sequence, Unreadable> {
        Ok(match (self.view, sequence.as_game()) {
            (Some(view), _) if sequence.view() == Some(view) => sequence,
            (Some(view), _) => sequence.viewed(view)?,
            (None, Some(_)) if file_name.says_zeros() => sequence.viewed(View::Places(0))?,
            (None, Some(game)) => {
                let named: Option<Sequence> = file_name.subject().ok().flatten();
                named.filter(|named| named.game() == Some(game)).unwrap_or(sequence)
            }
            (None, None) => sequence,
        })
    }

    /// The flags that turn the `given` options into these, quoted for a shell.
    pub(super) fn flags_beyond(&self, given: &Self) -> String {
        let mut flags = Vec::new();
        if let (Some(subject), None) = (&self.subject, &given.subject) {
            flags.push(subject_flag(subject));
        }
        if let (Some(view), None) = (self.view, given.view) {
            flags.push(view_flags(view));
        }
        if let (Some(shape), None) = (&self.layout.shape, &given.layout.shape) {
            flags.push(match shape {
                Shape::List => "--list".into(),
                Shape::Columns(header) => format!("--header {}", header.typed()),
                Shape::Grid(labels) => format!("--labels {labels}"),
            });
        }
        if self.layout.is_transposed && !given.layout.is_transposed {
            flags.push("--transpose".into());
        }
        if self.layout.is_by_antidiagonals && !given.layout.is_by_antidiagonals {
            flags.push("--antidiagonals".into());
        }
        if self.layout.is_sparse && !given.layout.is_sparse {
            flags.push("--sparse".into());
        }
        flags.join(" ")
    }
}

/// The flag that names an entry or a game.
pub(super) fn subject_flag(subject: &Sequence) -> String {
    let name = subject.as_game().and_then(named_game).map(|game| game.name.to_owned());
    format!("--as {}", shell_word(&name.unwrap_or_else(|| subject.to_string())))
}

/// The flags of any view but the antidiagonals, which have none.
pub(super) fn view_flags(view: View) -> String {
    let word = view.word();
    match (view, view.value()) {
        (View::Line(line), _) if let Some(number) = line.number() => format!("--{word} {number}"),
        (_, Some(value @ 1..)) => format!("--{word} --value {value}"),
        _ => format!("--{word}"),
    }
}
