//! The faults for which a formula is not set.

use std::fmt;

/// Why a formula stays as typed. It displays as the cause and the remedy.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fault {
    UnknownCommand(String),
    /// The formula is not valid TeX, for the given reason.
    Invalid(String),
    /// The formula is valid, but has the given thing that cannot be set.
    Unsupported(&'static str),
    /// No font has the character for which a command stands.
    MissingGlyph(char),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownCommand(command) => write!(
                f,
                "{command} is not known; paste its character, or write \\operatorname{{{}}} for a function",
                &command[1..]
            ),
            Self::Invalid(reason) => {
                write!(f, "{reason}; correct it, or write \\$ for a dollar sign that starts none")
            }
            Self::Unsupported(what) => write!(f, "{what} cannot be set; write it without that"),
            Self::MissingGlyph(c) => {
                write!(
                    f,
                    "the fonts lack {c}; give a --font that has it, such as Latin Modern Math"
                )
            }
        }
    }
}
