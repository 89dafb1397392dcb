//! The results of jobs, as values. They display as the command's text, and serialise as its JSON.

use serde::Serialize;

use super::json;
pub use crate::check::{Conclusion, Fault, Verdict};
use crate::mancala::{Board, Decade, Gain, Ratio, Record};
use crate::nimhof::{Beams, Game, Line, Pair, Period, Position, Summary, Window};
use crate::oeis::{EntryFields, Sequence};

/// What a job found, with what was asked.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(tag = "command", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// That of a report which no job made.
    #[default]
    Empty,
    /// Of a [`GridJob`](crate::job::GridJob).
    Grid(GridOutcome),
    /// Of a [`SeqJob`](crate::job::SeqJob).
    Seq(SeqOutcome),
    /// Of a [`PiJob`](crate::job::PiJob).
    Pi(PiOutcome),
    /// Of a [`ZerosJob`](crate::job::ZerosJob).
    Zeros(ZerosOutcome),
    /// Of a [`GalleryJob`](crate::job::GalleryJob).
    Gallery(GalleryOutcome),
    /// Of a [`CheckJob`](crate::job::CheckJob).
    Check(Verdict),
    /// Of the self-test.
    Verify(VerifyOutcome),
    /// Of a [`BoardJob`](crate::job::BoardJob).
    Board(BoardOutcome),
}

/// The summary of a grid, and any position that was asked about.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GridOutcome {
    /// The game.
    #[serde(flatten)]
    pub game: Game,
    /// The cells.
    #[serde(flatten)]
    pub window: Window,
    /// Their greatest value, zeros and sum.
    #[serde(flatten)]
    pub summary: Summary,
    /// The position that was asked about, if any.
    #[serde(flatten)]
    pub position: Option<Position>,
    /// Whether the text shows the summary.
    #[serde(skip)]
    pub(in crate::job) shows_summary: bool,
}

/// The terms that were written.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SeqOutcome {
    /// The sequence.
    #[serde(flatten)]
    pub sequence: Sequence,
    /// The first index.
    #[serde(serialize_with = "json::text")]
    pub from: u64,
    /// How many terms.
    pub terms: u64,
    /// If the sieve's passes were asked for and not drawn: the terms and holes after each.
    #[serde(serialize_with = "json::passes")]
    pub passes: Option<Vec<Vec<Option<u64>>>>,
    /// If periods were asked for: that of each line.
    #[serde(flatten, serialize_with = "json::periods")]
    pub periods: Vec<(Line, Option<Period>)>,
    /// The fields of an OEIS entry, if those were asked for.
    pub entry: Option<EntryFields>,
}

/// The ratios k²/f(k) that are printed, and the statistics of the residual.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct PiOutcome {
    /// Every k up to this was taken.
    pub terms: Option<u64>,
    /// The samples go on to this k.
    #[serde(serialize_with = "json::optional_text")]
    pub to: Option<u64>,
    /// The random samples in each decade past `terms`.
    pub samples: Option<u64>,
    /// The k that were named, or else the powers of ten, the last term and the last sample.
    pub rows: Vec<Ratio>,
    /// The residual by decade, if that was asked for or its variance is drawn.
    pub decades: Vec<Decade>,
    /// What the variance gains in a decade, if there are random samples or the variance is drawn.
    pub gain: Option<Gain>,
    /// The records of the residual up to `terms`, if those were asked for.
    pub records: Vec<Record>,
}

/// The beams of a game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ZerosOutcome {
    /// The game.
    #[serde(flatten)]
    pub game: Game,
    /// The last column.
    pub to: u64,
    /// The value that was found in each column.
    pub value: u32,
    /// The beams, measured over the last half of the columns.
    #[serde(flatten)]
    pub beams: Beams,
    /// The positions with x <= y, if they were asked for and no table took them.
    pub pairs: Option<Vec<Pair>>,
}

/// The games that were drawn side by side.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GalleryOutcome {
    /// In the order of the panels.
    pub games: Vec<GridOutcome>,
}

/// Boards of Mancala solitaire.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BoardOutcome {
    /// By rising stones, or in the order of play.
    pub boards: Vec<Board>,
    /// Whether the text shows them.
    #[serde(skip)]
    pub(in crate::job) is_printed: bool,
}

/// The self-test.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct VerifyOutcome {
    /// Whether every test passed.
    pub agrees: bool,
    /// The tests.
    pub tests: Vec<SelfTest>,
}

/// One line of the self-test.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SelfTest {
    /// What was compared.
    pub name: String,
    /// Whether it passed.
    pub ok: bool,
    /// If not, the first difference.
    pub fault: Option<String>,
}
