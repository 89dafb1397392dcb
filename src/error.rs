//! The crate's one error type.

use std::io;
use std::path::{Path, PathBuf};

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a request was refused, or failed. Each message is one line that names the remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request is malformed, contradicts itself, or is past a limit.
    #[error("{0}")]
    Invalid(String),

    /// An input file cannot be read.
    #[error("cannot read {}: {source}; {}", path.display(), read_remedy(source))]
    #[non_exhaustive]
    Read {
        /// The file, as the caller named it.
        path: PathBuf,
        /// What the system reported.
        source: io::Error,
    },

    /// An output file cannot be written. An older file of that name is intact.
    #[error("cannot write {}: {source}; {}", path.display(), write_remedy(source))]
    #[non_exhaustive]
    Write {
        /// The file, as the caller named it.
        path: PathBuf,
        /// What the system reported.
        source: io::Error,
    },

    /// The stream that takes a job's printed text, usually standard output, failed.
    #[error("cannot print the results: {}; {}", .0, write_remedy(.0))]
    Print(#[source] io::Error),
}

impl Error {
    pub(crate) fn read(path: &Path, source: io::Error) -> Self {
        let path = path.to_owned();
        Self::Read { path, source }
    }

    pub(crate) fn write(path: &Path, source: io::Error) -> Self {
        let path = path.to_owned();
        Self::Write { path, source }
    }
}

/// An [`Error`] in a job's options, with the option that it is about.
#[derive(Debug, thiserror::Error)]
#[error("{error}")]
#[non_exhaustive]
pub struct Refusal {
    /// The option's flag without its dashes, such as `scale`; `None` if no single one is at fault.
    pub option: Option<&'static str>,
    /// What is wrong.
    pub error: Error,
}

impl Error {
    /// This error as the fault of an option.
    pub fn about(self, option: &'static str) -> Refusal {
        Refusal { option: Some(option), error: self }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { option: None, error }
    }
}

/// Returns [`Error::Invalid`] with a formatted message, or after `option =>` a [`Refusal`].
macro_rules! refuse {
    ($option:expr => $($message:tt)+) => {
        return Err($crate::Error::Invalid(format!($($message)+)).about($option))
    };
    ($($message:tt)+) => {
        return Err($crate::Error::Invalid(format!($($message)+)))
    };
}
pub(crate) use refuse;

/// Someone's text, made safe and short enough to quote in a one-line message.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 48;
    let visible = |c: char| if c.is_control() { ' ' } else { c };
    let start: String = text.chars().take(LONGEST).map(visible).collect();
    let cut = text.chars().nth(LONGEST).is_some();
    format!("'{start}{}'", if cut { "..." } else { "" })
}

fn read_remedy(source: &io::Error) -> &'static str {
    match source.kind() {
        io::ErrorKind::NotFound => "check the file's name",
        io::ErrorKind::PermissionDenied => "check the file's permissions",
        _ => "name a whole, ordinary file",
    }
}

fn write_remedy(source: &io::Error) -> &'static str {
    match source.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
            "free some space or write to another disk"
        }
        io::ErrorKind::FileTooLarge => "raise the file size limit or ask for less",
        _ => "choose a place that you can write to",
    }
}
