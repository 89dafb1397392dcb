//! Jobs: everything that the `nimsieve` command does. Only this module touches files.
//!
//! A job's fields are the options of the command of the same name, and messages call them by
//! their flags. A job is checked before any work. An output's extension picks its format, and the
//! output `-` is the caller's stream. A file appears whole or not at all. [`run_all`] runs several
//! jobs side by side, and a [`JobFile`] reads them from TOML.
//!
//! ```
//! use nimsieve::job::{GridJob, Job, Outcome};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! let mut grid = GridJob::new(nimsieve::oeis::game("wythoff")?);
//! grid.size = Some("300x200".parse()?);
//! grid.outputs = vec![folder.path().join("wythoff.png"), folder.path().join("wythoff.npy")];
//! let report = Job::from(grid).run(&mut std::io::stdout(), &())?;
//! assert_eq!(report.files.len(), 2);
//! assert!(matches!(report.outcome, Outcome::Grid(grid) if grid.summary.max >= 299));
//! # Ok::<(), nimsieve::Error>(())
//! ```

mod batch;
mod commands;
mod files;
mod flags;
mod job_file;
mod memory;
mod options;
mod requests;
mod results;
mod run;
mod runtime;

pub use batch::run_all;
pub use files::input::{read_colormap, read_font, read_text};
pub use files::temporary::abandon_outputs;
pub use job_file::file::JobFile;
pub use job_file::report::{BatchReport, FinishedJob};
pub use requests::any::Job;
pub use requests::board::BoardJob;
pub use requests::check::CheckJob;
pub use requests::heatmaps::{GalleryJob, GridJob};
pub use requests::plots::{PiJob, SeqJob, ZerosJob};
pub use results::outcome::{self, Outcome};
pub use results::report::{Report, Written};

pub use crate::format::Column;
pub use crate::read::options::Labels;

/// The commands as tables of their options, from which the `nimsieve` binary builds its command
/// line. This is not part of the library's API, and may change.
#[doc(hidden)]
pub mod command_line {
    pub use super::commands::{CHECK, MAKERS};
    pub use super::flags::command::Command;
    pub use super::flags::parameter::{Parameter, Takes};
    pub use super::flags::settings::{Folders, Settings};
}
