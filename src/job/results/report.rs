//! What the caller of a job gets back: its outcome, with the notes and the files.

use std::fmt::Display;
use std::path::PathBuf;

use serde::Serialize;

use super::json;

/// What a finished job has to show. `O` is the type of its outcome. With an
/// [`Outcome`](crate::job::Outcome), a report serialises as `--json` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report<O> {
    /// The results.
    #[serde(flatten)]
    pub outcome: O,
    /// The results as text for people to read: a summary, a table or a verdict. The text may be
    /// empty.
    #[serde(skip)]
    pub text: String,
    /// Warnings about the files made.
    pub notes: Vec<String>,
    /// The files made.
    pub files: Vec<Written>,
}

impl<O: Display> Report<O> {
    pub(in crate::job) fn new(outcome: O, notes: Vec<String>, files: Vec<Written>) -> Self {
        // A long text has grown by doubling, and is kept to the end of a batch.
        let mut text = outcome.to_string();
        text.shrink_to_fit();
        Self { text, outcome, notes, files }
    }
}

/// A file that a job made.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Written {
    /// The file's path, as the job named it.
    #[serde(serialize_with = "json::path")]
    pub path: PathBuf,
    /// The file's size in bytes.
    pub bytes: u64,
}
