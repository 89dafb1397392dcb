//! The combined report of the jobs of a [`JobFile`](super::file::JobFile).

use serde::{Serialize, Serializer};

use crate::error::Result;
use crate::job::commands::{Job, Outcome};
use crate::job::results::report::{Report, Written};

/// The results of all the jobs of a file. It serialises as `--json` prints it.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct BatchReport {
    command: &'static str,
    /// The jobs, in the order of the file.
    pub jobs: Vec<FinishedJob>,
    /// The number of jobs that failed.
    pub failed: usize,
    /// The notes of all jobs, each after the title of its job.
    pub notes: Vec<String>,
    /// The files that all the jobs made, sorted by path.
    pub files: Vec<Written>,
}

impl BatchReport {
    pub(super) fn new(command: &'static str) -> Self {
        Self { command, jobs: Vec::new(), failed: 0, notes: Vec::new(), files: Vec::new() }
    }

    pub(super) fn add(&mut self, job: &Job, line: usize, result: Result<Report<Outcome>>) {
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
    /// The job's name and its line, as in `grid A307296 (line 3)`.
    pub title: String,
    /// The line on which the job's table starts.
    pub line: usize,
    /// The job's report, or the error that ended the job.
    pub result: Result<Report<Outcome>>,
}

impl FinishedJob {
    /// Whether the job ended in an error. A pipe that its reader has closed does not count.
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
            report: Option<&'a Report<Outcome>>,
        }
        JobKeys { line: self.line, failed: self.has_failed(), report: self.result.as_ref().ok() }
            .serialize(to)
    }
}
