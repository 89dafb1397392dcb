//! clap's errors as refusals of one line.

use std::error::Error as _;

use clap::error::{ContextKind, ErrorKind};

use crate::error::{Error, Refusal, quoted};

/// The message for a negative number that clap takes for an unknown option.
const LEADING_MINUS: &str = "a word that starts with a minus is taken for an option; type rules as one word with brackets, as in \"[-1,1] [1,0]\", and no count or size as negative";

/// The refusal of arguments that a job's parser does not accept.
impl From<clap::Error> for Refusal {
    fn from(error: clap::Error) -> Self {
        let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
        let argument = context(ContextKind::InvalidArg);
        let option = flag_in(&argument);
        let is_negative = argument
            .strip_prefix('-')
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        let message = match (error.source(), error.kind()) {
            (Some(cause), _) => {
                let cause = format!("{cause:#}");
                let value = context(ContextKind::InvalidValue);
                match option {
                    Some(option) if cause.contains(&value) => format!("--{option}: {cause}"),
                    Some(option) => {
                        format!("invalid value {} for --{option}: {cause}", quoted(&value))
                    }
                    None => cause,
                }
            }
            // Our own parsers name the remedy themselves.
            (None, ErrorKind::ValueValidation) => one_line(&error),
            (None, ErrorKind::UnknownArgument) if is_negative => LEADING_MINUS.into(),
            (None, _) => format!("{}; see --help", one_line(&error)),
        };
        // A value may suit the same option of another command.
        let in_conflict = context(ContextKind::PriorArg);
        let options = option.into_iter().chain(flag_in(&in_conflict)).map(Into::into);
        Error::Invalid(message).about_unusable(options.collect())
    }
}

/// The name in an option that clap shows as `--size <N>`.
fn flag_in(shown: &str) -> Option<&str> {
    shown.strip_prefix("--")?.split(' ').next()
}

/// An error's text as a single line, with its tips but without the usage.
fn one_line(error: &clap::Error) -> String {
    let text = error.render().to_string();
    let paragraphs: Vec<_> = text
        .trim_start_matches("error: ")
        .split("\n\n")
        .take_while(|paragraph| {
            !paragraph.starts_with("Usage:") && !paragraph.starts_with("For more information")
        })
        .filter(|paragraph| !paragraph.trim_start().starts_with("tip: to pass"))
        .map(|paragraph| paragraph.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    paragraphs.join("; ").replace("tip: ", "")
}
