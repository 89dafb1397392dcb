//! The reports that nimsieve prints, as [`text`] or as [`json`]: passes, periods, decades, records,
//! beams, a position, and one board.
//!
//! A report holds what a command found, and no plain list of terms. So it is read back to the
//! command that printed it, which `check` runs again. The few outputs that cannot be read back are
//! listed in [`unchecked`].

pub(crate) mod json;
pub(crate) mod text;
pub(crate) mod unchecked;

use crate::nimhof::{Game, Line, Move, Window};
use crate::oeis::Sequence;

/// What a report says of the command that printed it.
pub(crate) struct PrintedReport {
    /// The sequence or the game, if the report names it.
    pub sequence: Option<Sequence>,
    pub command: ReportedCommand,
}

/// A command with the options that decide its report.
#[derive(Clone, Debug)]
pub(crate) enum ReportedCommand {
    /// `seq --passes`.
    Passes { from: u64, terms: u64, passes: u64 },
    /// `seq --period`.
    Periods { first: Line, last: Option<u32>, terms: u64 },
    /// `seq --entry`.
    Entry { from: u64, terms: u64 },
    /// `pi`, with statistics or records.
    Pi(PiReport),
    /// `zeros`.
    Zeros { value: u32, to: u64, has_pairs: bool },
    /// `board N`.
    Board { stones: u64 },
    /// `grid`, on a window or else just up to the position.
    Grid { window: Option<Window>, at: Option<(u32, u32)>, versus: Option<Game> },
    /// `grid --at` on a position that wins. Its text gives the value and the moves, but not the
    /// position itself.
    WinningMoves { value: u32, first: Move },
}

/// The options of `pi`, and the parts that its report has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PiReport {
    pub terms: u64,
    pub to: Option<u64>,
    pub samples: Option<u64>,
    pub has_decades: bool,
    pub has_gain: bool,
    pub has_records: bool,
}
