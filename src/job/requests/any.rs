//! A job of any kind. [`run`](crate::job::run) has its methods.

use super::board::BoardJob;
use super::check::CheckJob;
use super::heatmaps::{GalleryJob, GridJob};
use super::plots::{PiJob, SeqJob, ZerosJob};

/// One piece of work. Each kind of job converts into a `Job`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Job {
    /// A Sprague-Grundy grid.
    Grid(GridJob),
    /// The terms of a sequence.
    Seq(SeqJob),
    /// The limit k²/f(k) → π.
    Pi(PiJob),
    /// The losing positions of a game, and their beams.
    Zeros(ZerosJob),
    /// Games side by side.
    Gallery(GalleryJob),
    /// The comparison of a file with the mathematics.
    Check(CheckJob),
    /// The self-test.
    Verify,
    /// Boards of Mancala solitaire.
    Board(BoardJob),
}

macro_rules! job_from {
    ($($variant:ident($kind:ty)),+) => {$(
        impl From<$kind> for Job {
            fn from(job: $kind) -> Self {
                Self::$variant(job)
            }
        }
    )+};
}

job_from!(
    Grid(GridJob),
    Seq(SeqJob),
    Pi(PiJob),
    Zeros(ZerosJob),
    Gallery(GalleryJob),
    Check(CheckJob),
    Board(BoardJob)
);
