//! Runs one job at the terminal, and shows its results in the form that `--quiet` and `--json` ask
//! for.
//!
//! Results go to standard output, unless the job streams there. All else goes to standard error.

use std::io::{self, IsTerminal};

use nimsieve::job::{Job, Outcome, Report};
use nimsieve::{Error, Result};
use serde::Serialize;

use super::bars::Bars;
use super::messages::{self, Status};
use super::streams::{print, print_json, print_to_stderr};

pub struct Console {
    pub bars: Bars,
    pub is_quiet: bool,
    pub prints_json: bool,
}

impl Console {
    /// Runs a job, whose stream is standard output.
    pub fn run(&self, job: &Job) -> Result<Report<Outcome>> {
        if let Some(format) = job.streams() {
            self.refuse_json(
                "the terms, the table or the picture would go there; name a file with -o",
            )?;
            if !format.is_text() && io::stdout().is_terminal() {
                return Err(Error::Invalid(format!(
                    "{format} is binary, and standard output is a terminal; pipe it to a program, or name a file with -o"
                )));
            }
        }
        messages::warn_if_long(job);
        job.run(&mut io::stdout(), &self.bars.watch(job))
    }

    /// Shows what a job has found and made.
    pub fn present(&self, job: &Job, report: &Report<Outcome>) -> Result<Status> {
        if job.streams().is_some() {
            print_to_stderr(&report.text);
        } else {
            self.print_results(&report.text, report)?;
        }
        messages::warn(&report.notes);
        if !self.is_quiet {
            print_to_stderr(&messages::file_list(&report.files));
        }
        Ok(Status::of(report))
    }

    pub fn run_and_present(&self, job: &Job) -> Result<Status> {
        self.present(job, &self.run(job)?)
    }

    /// Prints results: `value` as JSON under `--json`, and otherwise `text`.
    pub fn print_results(&self, text: &str, value: &impl Serialize) -> Result<()> {
        if self.prints_json { print_json(value) } else { print(text) }
    }

    /// Refuses `--json` where standard output is taken by something else.
    pub fn refuse_json(&self, reason: &str) -> Result<()> {
        if self.prints_json {
            return Err(Error::Invalid(format!("--json needs standard output, but {reason}")));
        }
        Ok(())
    }
}
