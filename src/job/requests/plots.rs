//! The jobs that stream terms into tables and plots. Each has its own fields, and those of
//! `PlotFields`.

use std::path::PathBuf;

use super::shared_fields::plot_jobs;
use crate::format::{Column, Format};
use crate::mancala::Sieve;
use crate::nimhof::{Game, Size};
use crate::oeis::Sequence;
use crate::render::{Lettering, Panel, Paper};

plot_jobs! {
    /// The fields that all three jobs have.
    #[derive(Default)]
    struct PlotFields {
        /// The size of a plot, in pixels.
        pub size: Option<Size>,
        /// The title of a plot.
        pub title: Option<String>,
        /// The labels and the font of a plot.
        pub lettering: Lettering,
        /// The size of a plot in print.
        pub paper: Paper,
        /// The panels of a plot, if not the usual ones.
        pub panels: Vec<Panel>,
        /// The ends of the x axis of a plot.
        pub xlim: Option<(f64, f64)>,
        /// The ends of the y axis of a plot with one panel.
        pub ylim: Option<(f64, f64)>,
        /// The tables and the pictures to write.
        pub outputs: Vec<PathBuf>,
        /// The format of the output `-`, if not that of the command's text table.
        pub format: Option<Format>,
    }

    /// Writes the terms of a sequence as `.txt` (a b-file), `.csv` or `.tex`, or draws them. With
    /// no output, the b-file is streamed.
    #[derive(Clone, Debug)]
    #[non_exhaustive]
    pub struct SeqJob {
        /// The sequence.
        pub sequence: Sequence = Sequence::SIEVE,
        /// The number of terms.
        pub terms: u64 = Self::DEFAULT_TERMS,
        /// The first index, if not the sequence's offset.
        pub from: Option<u64> = None,
        /// Report the additive period of a line, instead of streaming its terms.
        pub period: bool = false,
        /// The last row or column whose period is reported, with `period`. The first is the line of
        /// `sequence`.
        pub through: Option<u32> = None,
        /// Show the sieve of A130747 or of A000960 after each of this many passes, instead of its
        /// terms.
        pub passes: Option<u64> = None,
        /// Report the fields of an OEIS entry, instead of streaming the terms.
        pub entry: bool = false,
    }

    /// Writes k²/f(k) as `.csv`, or draws it. A `.tex` gets the printed tables.
    #[derive(Clone, Debug, Default)]
    #[non_exhaustive]
    pub struct PiJob {
        /// The sieve. For Flavius's, F takes the place of f, the ratio is 4F(k)/k², and the
        /// residual is (F(k) - πk²/4)/k.
        pub sieve: Sieve = Sieve::Mancala,
        /// The last of the consecutive k, which start at 1. The default is
        /// [`DEFAULT_TERMS`](Self::DEFAULT_TERMS), or `to` if that is less.
        pub terms: Option<u64> = None,
        /// The last k. Past `terms`, ten samples are taken in each decade up to this k.
        pub to: Option<u64> = None,
        /// Single k to compute. If any are given, only their rows are printed and written.
        pub at: Vec<u64> = Vec::new(),
        /// Add r(k) = (f(k) - k²/π)/k: its statistics, and a panel of the plot.
        pub residual: bool = false,
        /// Take this many random k in each decade from `terms` to `to`, instead of ten. It implies
        /// `residual`.
        pub samples: Option<u64> = None,
        /// Report each k up to `terms` at which r reaches a new high or low, and mark them on the
        /// residual in a plot.
        pub records: bool = false,
        /// The columns of a table, if not [`Column::USUAL`]. Random samples add
        /// [`Column::Sampled`].
        pub columns: Vec<Column> = Vec::new(),
    }

    /// Finds the zero of every column, and measures and predicts the beams. It writes the zeros as
    /// `.csv` or `.txt` (a b-file of y by x), or draws them. A `.tex` gets the printed table.
    #[derive(Clone, Debug)]
    #[non_exhaustive]
    pub struct ZerosJob {
        /// A game that has a [`SearchDirection`](crate::nimhof::SearchDirection).
        pub game: Game = Game::nim(),
        /// The last column, or the last row in a search by rows.
pub to: u64 = Self::DEFAULT_TO,
        /// The value that is found in each column, if not 0.
        pub value: u32 = 0,
        /// List the positions with x <= y by rank: in a `.csv` in place of all positions, or else
        /// in the outcome. A plot shows only those.
        pub pairs: bool = false,
    }
}

impl SeqJob {
    /// The default number of terms, which most b-files have.
    pub const DEFAULT_TERMS: u64 = 10_000;

    /// Creates a job for the first terms of a sequence, with no outputs yet.
    pub fn new(sequence: Sequence) -> Self {
        Self { sequence, ..Self::with_plot_fields(PlotFields::default()) }
    }
}

impl PiJob {
    /// The last k unless another is chosen.
    pub const DEFAULT_TERMS: u64 = 1_000_000;
}

impl ZerosJob {
    /// The last column unless another is chosen.
    pub const DEFAULT_TO: u64 = 100_000;

    /// Creates a job for the zeros of a game, with no outputs yet.
    pub fn new(game: Game) -> Self {
        Self { game, ..Self::with_plot_fields(PlotFields::default()) }
    }
}
