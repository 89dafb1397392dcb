//! The command's own messages, and its exit status.

use std::io;
use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};
use indicatif::{DecimalBytes, HumanDuration};
use nimsieve::Error;
use nimsieve::job::{Job, Report, Written};
use nimsieve::oeis::CATALOGUE;

use super::console::tell;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    /// An output could not be written, or a check found a fault.
    Failure = 1,
    Refused = 2,
}

impl Status {
    pub fn of(report: &Report) -> Self {
        if report.found_fault { Self::Failure } else { Self::Success }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

pub fn warn(notes: &[String]) {
    notes.iter().for_each(|note| tell(&format!("note: {note}\n")));
}

/// Says so before a job that will take more than about an hour.
pub fn warn_if_long(job: &Job) {
    let time = job.expected_time();
    if time.as_secs() > 3600 && job.validate().is_ok() {
        warn(&[format!("{} will take about {}", job.name(), HumanDuration(time))]);
    }
}

/// Reports an error, and gives its status.
pub fn fail(error: &Error) -> Status {
    fail_in("", error)
}

/// The same for one job among several, after the words `place`.
pub fn fail_in(place: &str, error: &Error) -> Status {
    let status = match error {
        Error::Print(error) if error.kind() == io::ErrorKind::BrokenPipe => return Status::Success,
        Error::Print(_) | Error::Write { .. } => Status::Failure,
        _ => Status::Refused,
    };
    let line = format!("error: {place}{error:#}").replace(char::is_control, " ");
    tell(&format!("{line}\n"));
    status
}

/// One of clap's errors, with its tips but without the usage.
pub fn one_line(error: &clap::Error) -> String {
    let argument = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let is_negative = argument
        .strip_prefix('-')
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    if error.kind() == ErrorKind::UnknownArgument && is_negative {
        return "no count, size or part of a rule can be negative; use 0 or more".into();
    }
    let text = error.render().to_string();
    let is_wanted = |part: &&str| {
        !["Usage:", "For more information"].iter().any(|start| part.starts_with(start))
    };
    let parts = text.trim_start_matches("error: ").split("\n\n").take_while(is_wanted);
    let parts = parts.filter(|part| !part.trim_start().starts_with("tip: to pass"));
    let parts: Vec<_> =
        parts.map(|part| part.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let line = parts.join("; ").replace("tip: ", "");
    match error.kind() {
        ErrorKind::ValueValidation => line,
        _ => format!("{line}; see --help"),
    }
}

/// Each file with its size.
pub fn files<'a>(files: impl IntoIterator<Item = &'a Written>) -> String {
    let line = |file: &Written| {
        format!("{:>10}  {}\n", DecimalBytes(file.bytes).to_string(), file.path.display())
    };
    files.into_iter().map(line).collect()
}

pub fn catalogue() -> String {
    let mut text = "entry    offset  picture    what it is\n".to_owned();
    for entry in CATALOGUE {
        let sequence = entry.sequence();
        let picture = entry.picture_size().map(|size| size.to_string()).unwrap_or_default();
        let what = match (entry.game(), entry.name()) {
            (Some(game), Some(name)) => format!("{game}, also called {}", name.to_lowercase()),
            (Some(game), None) => game.to_string(),
            (None, _) => sequence.description(),
        };
        text += &format!("{}  {:>6}  {picture:<9}  {what}\n", entry.number(), sequence.offset());
    }
    text
}
