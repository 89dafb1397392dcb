//! Files as people have them, read back. Nothing here knows the true values.
//!
//! ```text
//! bytes -> text -> syntax -> rows of cells -> layout -> claims
//! ```
//!
//! [`preamble`] finds where the data of a text start, and whether a [`header`] names their columns.
//! `check` then picks a [`syntax`] and a [`layout`], and gets the file's [`claim`]s. The terms of
//! an OEIS [`entry`] are first extracted as a text. A [`picture`] and a [`colormap`] have readers
//! of their own.

pub(crate) mod b_file;
pub(crate) mod claim;
pub(crate) mod colormap;
pub(crate) mod decimal;
pub(crate) mod entry;
pub(crate) mod header;
pub(crate) mod label;
pub(crate) mod layout;
pub(crate) mod number;
pub(crate) mod picture;
pub(crate) mod preamble;
mod prose;
pub(crate) mod row;
pub(crate) mod skipped;
pub(crate) mod syntax;
#[cfg(test)]
mod tests;
pub(crate) mod text;
pub(crate) mod unchecked;

use std::fmt;
use std::io::{self, Read};

/// Bytes that can be read any number of times.
pub(crate) trait Bytes {
    /// A new reader at the start of the bytes.
    fn reread(&self) -> Box<dyn Read + '_>;
}

impl<T: AsRef<[u8]>> Bytes for T {
    fn reread(&self) -> Box<dyn Read + '_> {
        Box::new(self.as_ref())
    }
}

/// The content of a file.
pub(crate) type Source<'a> = &'a dyn Bytes;

/// Why a file cannot be read or understood.
#[derive(Debug)]
pub(crate) enum Unreadable {
    Io(io::Error),
    /// What is wrong with the file, and the remedy.
    Malformed(String),
    /// The file may be sound, but other options must say what it holds. `check` looks for options
    /// that would, and names them in place of the general `remedy`.
    Unclear {
        cause: String,
        remedy: &'static str,
    },
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Malformed(message) => f.write_str(message),
            Self::Unclear { cause, remedy } => write!(f, "{cause}; {remedy}"),
        }
    }
}

impl From<io::Error> for Unreadable {
    fn from(error: io::Error) -> Self {
        // A fault of the text passes through the CSV reader in this form.
        match error.kind() {
            io::ErrorKind::InvalidData => Self::Malformed(error.to_string()),
            _ => Self::Io(error),
        }
    }
}

impl From<crate::Error> for Unreadable {
    fn from(error: crate::Error) -> Self {
        Self::Malformed(format!("{error:#}"))
    }
}

/// Returns [`Unreadable::Malformed`] with a formatted message.
macro_rules! malformed {
    ($($message:tt)+) => {
        return Err($crate::read::Unreadable::Malformed(format!($($message)+)))
    };
}
pub(crate) use malformed;

/// Returns [`Unreadable::Unclear`] with a formatted cause, and after a semicolon the remedy.
macro_rules! unclear {
    ($($cause:expr),+; $remedy:literal) => {
        return Err($crate::read::Unreadable::Unclear { cause: format!($($cause),+), remedy: $remedy })
    };
}
pub(crate) use unclear;
