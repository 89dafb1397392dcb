//! File formats: values to bytes, and back from a reader.

pub(crate) mod colormap;
mod columns;
mod figure;
pub(crate) mod header;
mod kinds;
pub(crate) mod npy;
pub(crate) mod number;
mod pdf;
pub(crate) mod picture;
pub(crate) mod png;
pub(crate) mod recipe;
pub(crate) mod rows;
pub(crate) mod svg;
pub(crate) mod table;
#[cfg(test)]
mod tests;
pub(crate) mod text;

use std::io;

pub use columns::Column;
pub use figure::Figure;
pub use kinds::Format;
pub(crate) use kinds::Product;

/// A picture's metadata, as keys and texts.
pub(crate) type Metadata = Vec<(&'static str, String)>;

/// The key of the command that makes a picture again.
pub(crate) const COMMAND_KEY: &str = "Command";

/// Why a file's content cannot be had.
#[derive(Debug)]
pub(crate) enum Unreadable {
    Io(io::Error),
    /// What is wrong with it, and the remedy.
    Malformed(String),
}

impl From<io::Error> for Unreadable {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<crate::Error> for Unreadable {
    fn from(error: crate::Error) -> Self {
        Self::Malformed(error.to_string())
    }
}

/// Returns [`Unreadable::Malformed`] with a formatted message.
macro_rules! malformed {
    ($($message:tt)+) => {
        return Err($crate::format::Unreadable::Malformed(format!($($message)+)))
    };
}
pub(crate) use malformed;
