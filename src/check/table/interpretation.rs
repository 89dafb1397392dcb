//! What a table is taken to mean under some options: its subject, and its reading.
//!
//! [`read`](crate::read) decides both. This module only gives it the facts of the catalogue, and
//! turns its answer into a [`Subject`].

use super::subject::Subject;
use crate::check::options::Options;
use crate::nimhof::{Game, Rule, SearchDirection};
use crate::oeis::{Entry, Sequence, View};
use crate::read::label::GridAxis;
use crate::read::naming::Clues;
use crate::read::options::Basis;
use crate::read::reading::{Content, Expected, Reading, SubjectKind};
use crate::read::table::Table;
use crate::read::{Unreadable, malformed};

/// A table, and what its file says of its subject.
pub(super) struct TableFile<'a> {
    pub table: &'a Table<'a>,
    pub clues: Clues<'a, Sequence>,
}

#[derive(Clone)]
pub(super) struct Interpretation {
    pub subject: Subject,
    pub reading: Reading,
    /// The options that were given.
    pub options: Options,
    /// How the sequence or the game was chosen.
    pub subject_basis: Basis,
    pub view_basis: ViewBasis,
    /// Whether a grid without labels was found to have a row for each x.
    pub is_exchanged: bool,
}

/// How much is declared of the view of a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ViewBasis {
    /// The view is declared, or the subject has none.
    Declared,
    /// The file's name says that it holds positions, but not of which value.
    AnyValue,
    Default,
}

impl Interpretation {
    /// The words for each thing that was a default, and that an option could declare.
    pub fn defaults(&self) -> Vec<&'static str> {
        // No flag names the antidiagonals, so an option for the layout stands for them too.
        let is_view_default = self.view_basis == ViewBasis::Default
            && self.options.layout.shape.is_none()
            && matches!(self.subject, Subject::Terms(_));
        let all = [
            (self.subject_basis == Basis::Default, "what it holds with --as"),
            (is_view_default, "any view such as --row"),
            (
                is_view_default || self.reading.basis == Basis::Default,
                "its layout with --header, --list or --labels",
            ),
        ];
        all.into_iter().filter_map(|(is_default, words)| is_default.then_some(words)).collect()
    }

    /// Whether two interpretations compare the same claims with the same values.
    pub fn is_equivalent(&self, other: &Self) -> bool {
        self.subject == other.subject && self.reading.is_equivalent(&other.reading)
    }
}

impl TableFile<'_> {
    pub fn interpret(&self, options: &Options) -> Result<Interpretation, Unreadable> {
        let file_name = self.clues.file_name;
        let (named, subject_basis) = options.named(&self.clues)?;
        let sequence = options.viewed(named.clone(), file_name)?;
        let reading = Reading::new(self.table, &self.expected(&named, &sequence), &options.layout)?;
        let view_basis = match sequence.view() {
            _ if options.view.is_some() || file_name.is_b_file() => ViewBasis::Declared,
            Some(View::Antidiagonals) => ViewBasis::Default,
            Some(View::Places(_)) if named != sequence => ViewBasis::AnyValue,
            _ => ViewBasis::Declared,
        };
        Ok(Interpretation {
            subject: subject_of(sequence, reading.content)?,
            reading,
            options: options.clone(),
            subject_basis,
            view_basis,
            is_exchanged: false,
        })
    }

    /// The facts about a `sequence`, which is the `named` subject or a view of it.
    fn expected(&self, named: &Sequence, sequence: &Sequence) -> Expected<'_> {
        let spiral = sequence.game().and_then(Game::spiral);
        let pile = |axis, first_term| SubjectKind::Pile { axis, first_term };
        let kind = match sequence.as_pile().as_ref().unwrap_or(sequence).view() {
            Some(View::Antidiagonals) => SubjectKind::Game,
            // On a spiral, the places of a value are numbers of cells, like any other terms.
            Some(View::Places(_)) if named != sequence && spiral.is_none() => {
                SubjectKind::Positions
            }
            // The pair of n = 0 is (0, g) for the value g.
            Some(View::Lower(_)) => pile(GridAxis::X, 0),
            Some(View::Upper(value)) => pile(GridAxis::Y, value),
            _ if sequence.array().is_some() => SubjectKind::ShiftedGame,
            _ => SubjectKind::Sequence,
        };
        let index_axis = |game: &Game| match SearchDirection::assumed_for(game) {
            SearchDirection::Columns => GridAxis::X,
            SearchDirection::Rows => GridAxis::Y,
        };
        let has_nim_moves =
            |game: &Game| [Rule::ROW, Rule::COLUMN].iter().all(|rule| game.rules().contains(rule));
        Expected {
            kind,
            offset: sequence.offset() as i64,
            index_axis: match sequence.as_view().filter(|_| spiral.is_none()) {
                Some((game, View::Antidiagonals | View::Places(_))) => Some(index_axis(game)),
                _ => None,
            },
            has_nim_moves: sequence.game().is_some_and(has_nim_moves),
            spiral,
            is_triangle: sequence.entry().is_some_and(Entry::is_triangle),
            file_name: self.clues.file_name,
            says_zeros: self.clues.say_zeros(),
        }
    }
}

/// What some content of a table is compared with, if the table should hold `sequence`.
fn subject_of(sequence: Sequence, content: Content) -> Result<Subject, Unreadable> {
    Ok(match content {
        Content::Ratios if sequence.sieve().is_none() => {
            malformed!("it is a table of f(k), not of {sequence}; name its sieve with --as")
        }
        Content::Boards if sequence != Sequence::BOARDS => {
            malformed!("it is a table of boards, not of {sequence}; name A028933 with --as")
        }
        Content::Positions { .. } if sequence.game().and_then(Game::spiral).is_some() => {
            malformed!(
                "on a spiral, x and y alone do not say which cells these are; add a column of values, or list the numbers of the cells"
            )
        }
        Content::Terms | Content::Ratios => Subject::Terms(sequence),
        Content::Positions { value } => Subject::Terms(sequence.viewed(View::Places(value))?),
        Content::Pile => Subject::Terms(sequence.as_pile().unwrap_or(sequence)),
        Content::Grid { rows } => Subject::Grid { sequence, rows },
        Content::Boards => Subject::Boards,
    })
}
