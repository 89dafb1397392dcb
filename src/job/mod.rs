//! Jobs: everything that the `nimsieve` command does. Only this module touches files.
//!
//! A job's fields are the options of the command of the same name, and messages call them by their
//! flags. A job is checked before any work. An output's extension picks its format, and the output
//! `-` is the caller's stream. A file appears whole or not at all.
//!
//! Each job has a `run` that returns its own outcome. A [`Job`] holds any of them: [`run_all`] runs
//! several side by side, and a [`JobFile`] reads them from TOML.
//!
//! ```
//! # let folder = tempfile::tempdir().unwrap();
//! let mut grid = nimsieve::job::GridJob::new(nimsieve::oeis::game("wythoff")?);
//! grid.size = Some("300x200".parse()?);
//! grid.outputs = vec![folder.path().join("wythoff.png"), folder.path().join("wythoff.npy")];
//! let report = grid.run(&mut std::io::stdout(), &())?;
//! assert_eq!(report.files.len(), 2);
//! assert!(report.outcome.summary.max >= 299);
//! # Ok::<(), nimsieve::Error>(())
//! ```

mod arguments;
mod batch;
mod commands;
mod files;
mod job_file;
mod memory;
mod options;
mod results;
mod run;
mod runtime;

pub use batch::run_all;
pub use commands::*;
pub use files::input::{read_colormap, read_font};
pub use files::temporary::abandon_outputs;
pub use job_file::file::JobFile;
pub use job_file::report::{BatchReport, FinishedJob};
pub use options::heatmap::HeatmapOptions;
pub use options::lettering::LetteringOptions;
pub use options::paper::PaperOptions;
pub use options::plot::PlotOptions;
pub use options::view::ViewOptions;
pub use results::report::{Report, Written};

pub use crate::format::Column;
pub use crate::read::options::Labels;
