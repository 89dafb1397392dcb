//! The command's own messages on standard error, and its exit status. Every error is one line,
//! which `check` may follow with a line of advice.

use std::process::ExitCode;
use std::time::Duration;

use indicatif::{DecimalBytes, HumanDuration};
use nimsieve::Error;
use nimsieve::job::{Job, Outcome, Report, Written};

use super::streams::print_to_stderr;

/// The expected time above which a job prints a warning, as the user may have mistyped an exponent.
const LONG_JOB: Duration = Duration::from_secs(3600);

/// The command's exit status. The variants are ordered from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    /// An output could not be written, a job was stopped, or a check found a fault.
    Failure = 1,
    Refused = 2,
}

impl Status {
    pub fn of(report: &Report<Outcome>) -> Self {
        if report.found_fault() { Self::Failure } else { Self::Success }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

pub fn warn(notes: &[String]) {
    notes.iter().for_each(|note| print_to_stderr(&format!("note: {note}\n")));
}

pub fn warn_if_long(job: &Job) {
    let time = job.expected_time();
    if time > LONG_JOB && job.validate().is_ok() {
        warn(&[format!("{} will take about {}", job.name(), HumanDuration(time))]);
    }
}

/// Prints an error, and gives its status.
pub fn report_error(error: &Error) -> Status {
    report_error_after("", error)
}

/// Prints an error after `prefix`, which names its job, and gives its status.
pub fn report_error_after(prefix: &str, error: &Error) -> Status {
    if error.is_closed_pipe() {
        return Status::Success;
    }
    let (message, advice) = match error {
        Error::Doubtful { cause, options, .. } => (cause.clone(), format!("try: {options}\n")),
        _ => (format!("{error:#}"), String::new()),
    };
    let line = format!("error: {prefix}{message}").replace(char::is_control, " ");
    print_to_stderr(&format!("{line}\n{advice}"));
    match error {
        Error::Print(_) | Error::Write { .. } | Error::Stopped(_) => Status::Failure,
        _ => Status::Refused,
    }
}

/// A list of files, each on a line with its size.
pub fn file_list(files: &[Written]) -> String {
    let line = |file: &Written| {
        format!("{:>10}  {}\n", DecimalBytes(file.bytes).to_string(), file.path.display())
    };
    files.iter().map(line).collect()
}
