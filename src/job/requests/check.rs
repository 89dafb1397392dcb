//! The job that compares someone's data with the mathematics.

use std::path::PathBuf;
use std::sync::Arc;

use crate::nimhof::Line;
use crate::oeis::Sequence;

/// Compares a picture, a b-file, a list of terms or a table with the mathematics.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckJob {
    /// The file or pipe; `-` is standard input.
    pub file: PathBuf,
    /// The content itself, if no file is to be read. `file` is then only its name.
    pub bytes: Option<Arc<[u8]>>,
    /// What it should hold, if its name or its metadata is not to decide.
    pub subject: Option<Sequence>,
    /// Take a b-file or a list for a game's losing positions, y by x.
    pub zeros: bool,
    /// Take them for a line of the game's grid.
    pub line: Option<Line>,
    /// The names of a table's columns, in place of any header that it has. `_` skips a column.
    pub header: Vec<String>,
    /// Take a gap, a late start, exchanged axes or a loose b-file for a fault.
    pub strict: bool,
    /// Where to write the colours of a picture that agrees, as `.csv`.
    pub save_colormap: Option<PathBuf>,
    /// Where to write a `.png` that marks the pixels that differ.
    pub diff: Option<PathBuf>,
}

impl CheckJob {
    /// The check of a file that names what it holds.
    pub fn new(file: impl Into<PathBuf>) -> Self {
        Self {
            file: file.into(),
            bytes: None,
            subject: None,
            zeros: false,
            line: None,
            header: Vec::new(),
            strict: false,
            save_colormap: None,
            diff: None,
        }
    }

    /// The check of bytes in memory, as if they were a file with that name.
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
