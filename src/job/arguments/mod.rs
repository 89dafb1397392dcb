//! A job's arguments as text: on a command line, in a job file, and in the command that a picture
//! records.
//!
//! clap derives the one parser from the structs of the jobs. [`values`] and [`files`] parse single
//! values for it, [`subject`] the words that name a game, and [`errors`] rewords what it refuses.
//! [`record`] goes the other way, from a struct to its words.

mod errors;
pub(super) mod files;
pub(super) mod record;
mod subject;
pub(super) mod values;
