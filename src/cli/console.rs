//! Where results and remarks go, and in which form.

use std::io::{self, IsTerminal, Write};

use nimsieve::job::{Job, Report};
use nimsieve::{Error, Result};
use serde::Serialize;

use super::bars::Bars;
use super::messages::{self, Status};

pub struct Console {
    pub bars: Bars,
    pub quiet: bool,
    pub json: bool,
}

impl Console {
    /// Runs one job, whose stream is standard output.
    pub fn run(&self, job: &Job) -> Result<Report> {
        if let Some(format) = job.streams() {
            self.require_text(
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

    /// Shows what a job has found and made. If it has `streamed`, standard output is taken.
    pub fn present(&self, report: &Report, streamed: bool) -> Result<Status> {
        match streamed {
            true => tell(&report.text),
            false => self.results(&report.text, report)?,
        }
        messages::warn(&report.notes);
        if !self.quiet {
            tell(&messages::files(&report.files));
        }
        Ok(Status::of(report))
    }

    /// Prints results: their text, or else their value as a line of JSON.
    pub fn results(&self, text: &str, value: &impl Serialize) -> Result<()> {
        match self.json {
            true => print(
                &(serde_json::to_string(value).map_err(|error| Error::Print(error.into()))? + "\n"),
            ),
            false => print(text),
        }
    }

    /// Refuses `--json` where standard output is taken by something else.
    pub fn require_text(&self, reason: &str) -> Result<()> {
        match self.json {
            true => Err(Error::Invalid(format!("--json needs standard output, but {reason}"))),
            false => Ok(()),
        }
    }
}

/// Prints to standard output. A reader that has gone, as `head` does, is no fault.
pub fn print(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Error::Print(error)),
        _ => Ok(()),
    }
}

/// Prints to standard error. If that fails, there is nowhere left to say so.
pub fn tell(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}
