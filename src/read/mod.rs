//! Files as people have them, read back.
//!
//! ```text
//! bytes -> text -> syntax -> table of rows -> one reading -> claims
//!                                                  ^
//!                                   options, name, header, shape
//! ```
//!
//! What a file is taken to mean depends on its bytes, its name and the options. This module
//! imports nothing that computes a value, and a test holds it to that.
//!
//! [`naming`] says what a file should hold. A [`table`] has its rows from their [`start`], in one
//! [`syntax`]. The [`reading`] fills in the [`options`] that are not given, and its [`layout`]
//! makes [`claim`]s of the rows. The terms of an OEIS [`entry`] are first extracted as a text. A
//! [`picture`] and a [`colormap`] have readers of their own.

pub(crate) mod b_file;
pub(crate) mod claim;
pub(crate) mod colormap;
pub(crate) mod decimal;
pub(crate) mod entry;
pub(crate) mod header;
pub(crate) mod label;
pub(crate) mod layout;
pub(crate) mod naming;
pub(crate) mod number;
pub(crate) mod options;
pub(crate) mod picture;
pub(crate) mod preamble;
mod prose;
pub(crate) mod reading;
pub(crate) mod row;
pub(crate) mod skipped;
mod start;
pub(crate) mod syntax;
pub(crate) mod table;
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
    /// Why the file gets no verdict, and the options to add so that it gets one.
    Advised {
        cause: String,
        options: String,
    },
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Malformed(cause) | Self::Advised { cause, .. } => f.write_str(cause),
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
