//! The crate's one error type, and the [`Refusal`] that ties an error to the option at fault.

use std::path::{Path, PathBuf};
use std::{error, fmt, io};

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a request was refused, or failed. Each message is one line that names the remedy.
///
/// What the system reported is the error's [`source`](error::Error::source). The message leaves the
/// source out, so that a chain of sources shows it once. The alternate form, `{:#}`, includes it.
///
/// ```
/// let error = nimsieve::job::read_colormap("none.csv".as_ref()).unwrap_err();
/// assert_eq!(format!("{error}"), "cannot read none.csv; check the file's name");
/// assert!(format!("{error:#}").contains("os error 2"));
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The request is malformed, contradicts itself, or is past a limit.
    Invalid(String),

    /// A file that is checked gets no verdict as it is read, but would with more options.
    #[non_exhaustive]
    Doubtful {
        /// Why there is no verdict.
        cause: String,
        /// The flags to add to the command, quoted for a shell.
        options: String,
    },

    /// A job was stopped after it had begun, as by a lack of memory. It has changed no file.
    Stopped(String),

    /// An input file cannot be read.
    #[non_exhaustive]
    Read {
        /// The file, as the caller named it.
        path: PathBuf,
        /// What the system reported.
        source: io::Error,
    },

    /// An output file cannot be written. An older file of that name is intact.
    #[non_exhaustive]
    Write {
        /// The file, as the caller named it.
        path: PathBuf,
        /// What the system reported.
        source: io::Error,
    },

    /// The stream that takes a job's printed text, usually standard output, failed.
    Print(io::Error),
}

impl Error {
    pub(crate) fn read(path: &Path, source: io::Error) -> Self {
        Self::Read { path: path.to_owned(), source }
    }

    pub(crate) fn write(path: &Path, source: io::Error) -> Self {
        Self::Write { path: path.to_owned(), source }
    }

    /// Whether the error is only that the reader of a pipe has closed it, as `head` does. Such an
    /// error is no fault.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Print(source) if source.kind() == io::ErrorKind::BrokenPipe)
    }

    /// Turns the error into a [`Refusal`] that names `option` as the one at fault.
    pub(crate) fn about(self, option: impl Into<String>) -> Refusal {
        Refusal { option: Some(option.into()), ..self.into() }
    }

    /// Turns the error into a [`Refusal`] of options that the job cannot use. The first is the one
    /// at fault.
    pub(crate) fn about_unusable(self, options: Vec<String>) -> Refusal {
        Refusal { option: options.first().cloned(), error: self, unusable: options }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (action, source, remedy) = match self {
            Self::Invalid(message) | Self::Stopped(message) => return f.write_str(message),
            Self::Doubtful { cause, options } => return write!(f, "{cause}; try: {options}"),
            Self::Read { path, source } => {
                (format!("read {}", path.display()), source, read_remedy(source))
            }
            Self::Write { path, source } => {
                (format!("write {}", path.display()), source, write_remedy(source))
            }
            Self::Print(source) => ("print the results".into(), source, write_remedy(source)),
        };
        if f.alternate() {
            write!(f, "cannot {action}: {source}; {remedy}")
        } else {
            write!(f, "cannot {action}; {remedy}")
        }
    }
}

impl error::Error for Error {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        match self {
            Self::Invalid(_) | Self::Doubtful { .. } | Self::Stopped(_) => None,
            Self::Read { source, .. } | Self::Write { source, .. } | Self::Print(source) => {
                Some(source)
            }
        }
    }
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

/// An [`Error`] in a job's options, with the option that it is about. It displays as that error.
#[derive(Debug)]
#[non_exhaustive]
pub struct Refusal {
    /// The option's flag without its dashes, such as `scale`; `None` if no single one is at fault.
    pub option: Option<String>,
    /// What is wrong.
    pub error: Error,
    /// The options of which one has no use in this job, whatever it may have in another. A job file
    /// leaves out such a default. One value of a repeated option is named as in `label=x`.
    pub(crate) unusable: Vec<String>,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}

impl error::Error for Refusal {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        self.error.source()
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { option: None, error, unusable: Vec::new() }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        refusal.error
    }
}

/// Returns [`Error::Invalid`] with a formatted message, or after `option =>` a [`Refusal`].
/// `unusable option, other =>` also sets [`Refusal::unusable`].
macro_rules! refuse {
    (unusable $($option:expr),+ => $($message:tt)+) => {
        return Err($crate::Error::Invalid(format!($($message)+))
            .about_unusable(vec![$($option.to_string()),+]))
    };
    ($option:expr => $($message:tt)+) => {
        return Err($crate::Error::Invalid(format!($($message)+)).about($option))
    };
    ($($message:tt)+) => {
        return Err($crate::Error::Invalid(format!($($message)+)))
    };
}
pub(crate) use refuse;

/// The most characters of a user's text that a message quotes: enough to recognise it, on one line.
const MAX_QUOTED_CHARS: usize = 48;

/// A user's text, made safe and short enough to quote in a one-line message.
pub(crate) fn quoted(text: &str) -> String {
    let visible = |c: char| if c.is_control() { ' ' } else { c };
    let start: String = text.chars().take(MAX_QUOTED_CHARS).map(visible).collect();
    let is_cut = text.chars().nth(MAX_QUOTED_CHARS).is_some();
    format!("'{start}{}'", if is_cut { "..." } else { "" })
}
