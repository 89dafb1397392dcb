//! The job that shows boards of Mancala solitaire.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::format::Format;
use crate::nimhof::Size;
use crate::render::{Colormap, Lettering, Paper};

/// Reports the boards that can be cleared, writes them as `.csv`, or draws them: one as a board,
/// and many as a heatmap.
///
/// ```
/// use nimsieve::job::{BoardJob, Job, Outcome};
///
/// let report = Job::from(BoardJob::new(3..=4)).run(&mut std::io::sink(), &())?;
/// assert!(matches!(report.outcome, Outcome::Board(found) if found.boards[1].holes() == [0, 1, 3]));
/// # Ok::<(), nimsieve::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BoardJob {
    /// The numbers of stones. There is one board for each.
    pub stones: RangeInclusive<u64>,
    /// Play the last board down to the first, or a single one until it is empty.
    pub play: bool,
    /// The colours of a heatmap, if not [`Colormap::Viridis`].
    pub colormap: Option<Colormap>,
    /// The size of a picture, in pixels.
    pub size: Option<Size>,
    /// The title of a picture.
    pub title: Option<String>,
    /// The labels and the font of a picture.
    pub lettering: Lettering,
    /// The size of a picture in print.
    pub paper: Paper,
    /// The tables and the pictures to write.
    pub outputs: Vec<PathBuf>,
    /// The format of the output `-`, if not CSV.
    pub format: Option<Format>,
}

impl BoardJob {
    /// Creates a job for the boards of a range of stones, with no outputs yet.
    pub fn new(stones: RangeInclusive<u64>) -> Self {
        Self {
            stones,
            play: false,
            colormap: None,
            size: None,
            title: None,
            lettering: Lettering::default(),
            paper: Paper::default(),
            outputs: Vec::new(),
            format: None,
        }
    }
}
