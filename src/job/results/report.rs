//! What the caller of a job gets back: its outcome, with the notes and the files.

use std::path::PathBuf;

use serde::Serialize;

use super::json;
use super::outcome::Outcome;
use crate::mancala::Ratio;

/// What a finished job has to show. It serialises as `--json` prints it.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The results.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// The results as text for people to read: a summary, a table or a verdict. The text may be
    /// empty.
    #[serde(skip)]
    pub text: String,
    /// Warnings about the files made.
    pub notes: Vec<String>,
    /// The files made.
    pub files: Vec<Written>,
    /// Whether a check or the self-test found a fault.
    #[serde(skip)]
    pub found_fault: bool,
    /// The last row of a [`PiJob`](crate::job::PiJob).
    #[serde(skip)]
    pub last_ratio: Option<Ratio>,
}

impl Report {
    pub(in crate::job) fn new(outcome: Outcome, notes: Vec<String>, files: Vec<Written>) -> Self {
        let found_fault = match &outcome {
            Outcome::Check(verdict) => !verdict.agrees,
            Outcome::Verify(tests) => !tests.agrees,
            _ => false,
        };
        let last_ratio = match &outcome {
            Outcome::Pi(pi) => pi.rows.last().copied(),
            _ => None,
        };
        // A long text has grown by doubling, and is kept to the end of a batch.
        let mut text = outcome.to_string();
        text.shrink_to_fit();
        Self { text, outcome, notes, files, found_fault, last_ratio }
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
