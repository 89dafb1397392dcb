//! The results of jobs, as values. An outcome displays as the command's text, and serialises as its
//! JSON.

use serde::Serialize;

use super::json;
pub use crate::check::{Conclusion, Fault, Verdict};
use crate::mancala::{Board, Decade, Gain, Ratio, Record, Sieve};
use crate::nimhof::{
    Beams, Comparison, Game, Line, Pair, Period, Position, SearchDirection, Summary, Window,
};
use crate::oeis::{EntryFields, Sequence};

/// What a job found, with what was asked.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(tag = "command", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// The outcome of a default report, which no job made.
    #[default]
    Empty,
    /// The outcome of a [`GridJob`](crate::job::GridJob).
    Grid(GridOutcome),
    /// The outcome of a [`SeqJob`](crate::job::SeqJob).
    Seq(SeqOutcome),
    /// The outcome of a [`PiJob`](crate::job::PiJob).
    Pi(PiOutcome),
    /// The outcome of a [`ZerosJob`](crate::job::ZerosJob).
    Zeros(ZerosOutcome),
    /// The outcome of a [`GalleryJob`](crate::job::GalleryJob).
    Gallery(GalleryOutcome),
    /// The verdict of a [`CheckJob`](crate::job::CheckJob).
    Check(Verdict),
    /// The outcome of the self-test.
    Verify(VerifyOutcome),
    /// The outcome of a [`BoardJob`](crate::job::BoardJob).
    Board(BoardOutcome),
}

/// The summary of a grid, and any position that was asked about.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GridOutcome {
    /// The game.
    #[serde(flatten)]
    pub game: Game,
    /// The cells that the summary covers.
    #[serde(flatten)]
    pub window: Window,
    /// The greatest value, the number of zeros and the sum of the cells.
    #[serde(flatten)]
    pub summary: Summary,
    /// The position that was asked about, if any.
    #[serde(flatten)]
    pub position: Option<Position>,
    /// The comparison with another game, if one was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub versus: Option<Versus>,
    /// Whether the text shows the summary.
    #[serde(skip)]
    pub(in crate::job) shows_summary: bool,
}

/// A second game, and how the first differs from it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Versus {
    /// The second game.
    #[serde(flatten)]
    pub game: Game,
    /// How the games differ on the window.
    #[serde(flatten)]
    pub comparison: Comparison,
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
    /// The number of terms.
    pub terms: u64,
    /// The terms after each pass of the sieve, if the passes were asked for and not drawn. A hole,
    /// or a number that is removed, is `None`.
    #[serde(serialize_with = "json::passes")]
    pub passes: Option<Vec<Vec<Option<u64>>>>,
    /// Each line with its period, if periods were asked for.
    #[serde(flatten, serialize_with = "json::periods")]
    pub periods: Vec<(Line, Option<Period>)>,
    /// The fields of an OEIS entry, if those were asked for.
    pub entry: Option<EntryFields>,
}

/// The ratios that are printed, and the statistics of the residual.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct PiOutcome {
    /// The sieve.
    #[serde(serialize_with = "json::text")]
    pub sieve: Sieve,
    /// The last of the consecutive k. Every k up to it was taken.
    pub terms: Option<u64>,
    /// The last k of the samples.
    #[serde(serialize_with = "json::optional_text")]
    pub to: Option<u64>,
    /// The number of random samples in each decade past `terms`.
    pub samples: Option<u64>,
    /// The ratios at the k that were named, or else at the powers of ten, the last term and the
    /// last sample.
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
    /// Whether the search went by columns or by rows.
    #[serde(rename = "by")]
    pub direction: SearchDirection,
    /// The last column, or the last row.
    pub to: u64,
    /// The value that was found in each column or row.
    pub value: u32,
    /// The beams, measured over the last half of the columns or rows.
    #[serde(flatten)]
    pub beams: Beams,
    /// The positions with x <= y, if they were asked for and no table took them.
    pub pairs: Option<Vec<Pair>>,
    #[serde(skip)]
    pub(crate) printed: PrintedZeros,
}

/// What the text of a [`ZerosOutcome`] shows.
#[derive(Clone, Debug)]
pub(crate) enum PrintedZeros {
    Beams,
    Pairs,
    /// The (x, y) in each line of a range that is too short to measure beams.
    Positions(Vec<(u64, u64)>),
    /// No table, as the outputs have the pairs or the positions.
    NoTable,
}

/// The games that were drawn side by side.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GalleryOutcome {
    /// The outcome of each game, in the order of the panels.
    pub games: Vec<GridOutcome>,
}

/// Boards of Mancala solitaire.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BoardOutcome {
    /// The boards, by rising number of stones or in the order of play.
    pub boards: Vec<Board>,
    /// Whether the text shows the boards.
    #[serde(skip)]
    pub(in crate::job) is_printed: bool,
}

/// The results of the self-test.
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
    /// The test's name, which says what was compared.
    pub name: String,
    /// Whether the test passed.
    pub ok: bool,
    /// The first difference, if the test failed.
    pub fault: Option<String>,
}
