//! What the jobs of a [`JobFile`](super::file::JobFile) have to show together.

use serde::{Serialize, Serializer};

use crate::error::Result;
use crate::job::requests::any::Job;
use crate::job::results::report::{Report, Written};

/// The results of all the jobs of a file. It serialises as `--json` prints it.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct BatchReport {
    command: &'static str,
    /// In the order of the file.
    pub jobs: Vec<FinishedJob>,
    /// How many of them failed.
    pub failed: usize,
    /// The notes of all, each after the title of its job.
    pub notes: Vec<String>,
    /// The files of all, by name.
    pub files: Vec<Written>,
}

impl BatchReport {
    pub(super) fn new(command: &'static str) -> Self {
        Self { command, jobs: Vec::new(), failed: 0, notes: Vec::new(), files: Vec::new() }
    }

    pub(super) fn add(&mut self, job: &Job, line: usize, result: Result<Report>) {
        let title = format!("{} (line {line})", job.name());
        if let Ok(report) = &result {
            self.notes.extend(report.notes.iter().map(|note| format!("{title}: {note}")));
            self.files.extend_from_slice(&report.files);
        }
        let job = FinishedJob { title, line, result };
        self.failed += usize::from(job.has_failed());
        self.jobs.push(job);
    }
}

/// One job of a file, after it has run.
#[derive(Debug)]
#[non_exhaustive]
pub struct FinishedJob {
    /// Its name and its line, as in `grid A307296 (line 3)`.
    pub title: String,
    /// The line on which its table starts.
    pub line: usize,
    /// Its report, or why it has none.
    pub result: Result<Report>,
}

impl FinishedJob {
    /// Whether it ended in an error, other than that the reader of its pipe has left.
    pub fn has_failed(&self) -> bool {
        self.result.as_ref().is_err_and(|error| !error.is_closed_pipe())
    }
}

impl Serialize for FinishedJob {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct JobKeys<'a> {
            line: usize,
            failed: bool,
            #[serde(flatten)]
            report: Option<&'a Report>,
        }
        JobKeys { line: self.line, failed: self.has_failed(), report: self.result.as_ref().ok() }
            .serialize(to)
    }
}
