//! The table of the ways in which a file may be meant. The list of layouts is closed: `--header`
//! serves for any other.
//!
//! | the file has | its candidates are in |
//! |---|---|
//! | a header, or is an entry | [`declared`] |
//! | one row or column, or two or three columns | [`guessed`] |
//! | the rows of a grid | [`grids`] |
//! | a grid in an array | [`grids`] and [`window`] |
//!
//! Each candidate is built whole, from a [`preview`] of the file. The likeliest come first, which
//! decides a tie.

mod declared;
mod grids;
mod guessed;
mod preview;
pub(super) mod window;

use super::gaps::terms::Spacing;
use super::subject::Subject;
use crate::nimhof::{Game, SearchDirection, Zeros};
use crate::oeis::Sequence;
use crate::read::Source;
use crate::read::layout::Table;

/// Why a layout is a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Basis {
    /// An option, the file's name or its header declares the layout. Then nothing is guessed.
    Declared,
    /// The layout is guessed from a shape that is hardly there by chance, such as a rising first
    /// column.
    Shape,
    /// The layout is a guess that only right values can confirm.
    Values,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axes {
    /// The axes are as the file declares them, or else x comes before y and there is a row for each
    /// y.
    Usual,
    Exchanged,
}

/// What a candidate takes for granted although the file does not say it. Most of the file's
/// numbers must then be right, or the candidate is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Assumption {
    /// The numbers are a game's zeros, or the places of another value.
    Positions,
    /// A column with an unknown name does not matter, as the `B` of `n,A,B`.
    UnknownColumnIsIdle,
}

#[derive(Clone)]
pub(super) struct Candidate {
    pub table: Table,
    pub subject: Subject,
    pub basis: Basis,
    pub assumption: Option<Assumption>,
    pub axes: Axes,
    pub spacing: Spacing,
    /// Whether each line is an index and a term, so that the form of a b-file applies.
    pub is_like_b_file: bool,
    /// The words that follow "it was read as" in the verdict.
    pub description: String,
}

impl Candidate {
    /// Whether the candidate is declared or guessed from the shape, and so counts even if its
    /// numbers are wrong.
    pub fn is_evident(&self) -> bool {
        self.basis != Basis::Values
    }

    fn new(table: Table, subject: Subject, basis: Basis, description: impl Into<String>) -> Self {
        let description = description.into();
        Self {
            table,
            subject,
            basis,
            assumption: None,
            axes: Axes::Usual,
            spacing: Spacing::Any,
            is_like_b_file: false,
            description,
        }
    }
}

/// Whether a grid may have a line of labels below it. To find that line, all of the file must be
/// read, so the line is sought only in a file that does not agree without it.
#[derive(Clone, Copy)]
pub(super) enum LabelsBelow {
    NotSought,
    Sought,
}

/// A file, and what is declared of it. The other modules here add the methods that list candidates.
pub(super) struct FileFacts<'a> {
    pub source: Source<'a>,
    /// The sequence that the file should hold. A [`Sequence::Game`] leaves open whether the file
    /// has the game's terms, its grid or its zeros.
    pub sequence: Sequence,
    /// Whether the file is named as a b-file.
    pub is_named_as_b_file: bool,
    /// The first index of a list, if the file's title gives one.
    pub stated_offset: Option<i64>,
    /// Whether the file's title or a comment mentions zeros.
    pub mentions_zeros: bool,
    pub labels_below: LabelsBelow,
}

impl FileFacts<'_> {
    /// The game, if its view is left open.
    fn game_without_view(&self) -> Option<&Game> {
        if let Sequence::Game(game) = &self.sequence { Some(game) } else { None }
    }

    fn terms(&self) -> Subject {
        Subject::Terms(self.sequence.clone())
    }

    fn spacing(&self) -> Spacing {
        if self.is_named_as_b_file { Spacing::Consecutive } else { Spacing::Any }
    }

    /// The lists of positions that the file may be: the zeros, and the places of one other value.
    /// That value is the file's term at the index 0, as column 0 or row 0 counts up from 0. There
    /// are none for a b-file of a game, which holds the game's terms.
    fn positions(&self, term_at_zero: Option<i128>) -> Vec<Subject> {
        let has_positions =
            |game: &&Game| SearchDirection::of(game).is_ok() && !self.is_named_as_b_file;
        let Some(game) = self.game_without_view().filter(has_positions) else { return Vec::new() };
        let value = term_at_zero.and_then(|y| u32::try_from(y).ok());
        let other =
            value.filter(|value| (1..=Zeros::MAX_VALUE).contains(value) && !self.mentions_zeros);
        [0].into_iter()
            .chain(other)
            .map(|value| Subject::Terms(Sequence::Places(game.clone(), value)))
            .collect()
    }
}
