//! The job that compares someone's data with the mathematics.

use std::path::PathBuf;
use std::sync::Arc;

use crate::nimhof::Line;
use crate::oeis::{Sequence, View};
use crate::read::options::Labels;

/// Compares a picture, a b-file, a list of terms or a table with the mathematics.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckJob {
    /// The file or pipe; `-` is standard input.
    pub file: PathBuf,
    /// The content itself, if no file is to be read. `file` is then only its name.
    pub bytes: Option<Arc<[u8]>>,
    /// The sequence or the game that the file should hold. With `None`, the file's name or its
    /// metadata decides.
    pub subject: Option<Sequence>,
    /// Read a b-file or a list as a game's losing positions, y by x.
    pub zeros: bool,
    /// The line of the game's grid that a b-file or a list should hold.
    pub line: Option<Line>,
    /// Any view of the game that the file should hold. `zeros` and `line` are short for two of
    /// them, and only one of the three may be set.
    pub view: Option<View>,
    /// The names of a table's columns, in place of any header that the table has. `_` skips a
    /// column.
    pub header: Vec<String>,
    /// Take every number for the next term, however the lines are wrapped.
    pub list: bool,
    /// Take the rows for those of a grid with these labels. Only one of `header`, `list` and
    /// `labels` may be set. With none, the file's shape decides.
    pub labels: Option<Labels>,
    /// Take a grid to have a row for each x.
    pub transpose: bool,
    /// Take the gaps of a table as meant.
    pub sparse: bool,
    /// Count a gap, a late start, exchanged axes or a b-file that is not in the OEIS's own form as
    /// a fault.
    pub strict: bool,
    /// Where to write the colours of a picture that agrees, as `.csv`.
    pub save_colormap: Option<PathBuf>,
    /// Where to write a `.png` that marks the pixels that differ.
    pub diff: Option<PathBuf>,
}

impl CheckJob {
    /// Creates the check of a file, whose name or content says what it should hold.
    pub fn new(file: impl Into<PathBuf>) -> Self {
        Self {
            file: file.into(),
            bytes: None,
            subject: None,
            zeros: false,
            line: None,
            view: None,
            header: Vec::new(),
            list: false,
            labels: None,
            transpose: false,
            sparse: false,
            strict: false,
            save_colormap: None,
            diff: None,
        }
    }

    /// Creates the check of bytes in memory, as if they were a file called `name`.
    ///
    /// ```
    /// use nimsieve::job::{CheckJob, Job};
    ///
    /// let check = CheckJob::of_bytes("b002491.txt", "1 1\n2 2\n3 4\n4 7\n");
    /// let report = Job::from(check).run(&mut std::io::sink(), &())?;
    /// assert!(report.found_fault && report.text.contains("found 7, expected 6"));
    /// # Ok::<(), nimsieve::Error>(())
    /// ```
    pub fn of_bytes(name: impl Into<PathBuf>, bytes: impl AsRef<[u8]>) -> Self {
        Self { bytes: Some(bytes.as_ref().into()), ..Self::new(name) }
    }
}
