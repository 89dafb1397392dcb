//! Jobs: what to make, checked before any work, and the making. Only this module touches files.
//!
//! A job's fields are the options of the command of the same name, and messages call them by
//! their flags. An output's extension picks its format. A file appears whole or not at all.
//!
//! ```
//! use nimsieve::job::{GridJob, Job};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! let mut grid = GridJob::new(nimsieve::oeis::game("wythoff")?);
//! grid.size = Some("300x200".parse()?);
//! grid.outputs = vec![folder.path().join("wythoff.png"), folder.path().join("wythoff.npy")];
//! let report = Job::Grid(grid).run(&mut std::io::stdout(), &())?;
//! assert_eq!(report.files.len(), 2);
//! # Ok::<(), nimsieve::Error>(())
//! ```

mod batch;
mod check;
mod columns;
mod gallery;
mod grid;
mod input;
mod memory;
mod output;
mod pi;
mod pipeline;
mod plot;
mod recipe;
mod seq;
mod task;
mod zeros;

use std::io::Write;
use std::path::PathBuf;

pub use batch::run_all;
pub use check::CheckJob;
pub use gallery::GalleryJob;
pub use grid::GridJob;
pub use input::read_colormap;
pub use output::abandon_outputs;
pub use pi::PiJob;
pub use seq::SeqJob;
pub use zeros::ZerosJob;

use self::memory::Memory;
use self::output::Output;
use self::task::{Context, Task};
use crate::error::Result;
use crate::mancala::Ratio;
use crate::progress::Progress;

/// One piece of work.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Job {
    /// A Sprague-Grundy grid.
    Grid(GridJob),
    /// The terms of a sequence.
    Seq(SeqJob),
    /// The limit k²/f(k) → π.
    Pi(PiJob),
    /// The losing positions of a game, and their beams.
    Zeros(ZerosJob),
    /// The catalogue's games side by side.
    Gallery(GalleryJob),
    /// The comparison of a file with the mathematics.
    Check(CheckJob),
    /// The self-test.
    Verify,
}

/// What a finished job has to show.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// The results for people to read: a summary, a table or a verdict. It may be empty.
    pub text: String,
    /// Warnings about the files made.
    pub notes: Vec<String>,
    /// The files made.
    pub files: Vec<Written>,
    /// Whether a check or the self-test found a fault.
    pub found_fault: bool,
    /// The last row of a [`PiJob`].
    pub last_ratio: Option<Ratio>,
}

/// A file that a job made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// As the job named it.
    pub path: PathBuf,
    /// Its size.
    pub bytes: u64,
}

impl Job {
    fn task(&self) -> &dyn Task {
        match self {
            Self::Grid(job) => job,
            Self::Seq(job) => job,
            Self::Pi(job) => job,
            Self::Zeros(job) => job,
            Self::Gallery(job) => job,
            Self::Check(job) => job,
            Self::Verify => &check::Verify,
        }
    }

    /// A few words that tell this job from others, such as `grid A307296`.
    pub fn name(&self) -> String {
        self.task().name()
    }

    /// The files that the job makes.
    pub fn outputs(&self) -> Vec<PathBuf> {
        self.task().outputs()
    }

    /// Checks the options, the limits, and that the job fits into memory. It changes no file.
    pub fn validate(&self) -> Result<()> {
        self.validate_within(&Memory::available())
    }

    fn validate_within(&self, memory: &Memory) -> Result<()> {
        let task = self.task();
        output::validate(&task.outputs(), task.formats())?;
        task.validate()?;
        memory.admit(task.estimate(), || task.smaller(memory.bytes))
    }

    /// Checks that the outputs can be written, making any missing folders.
    pub fn probe_outputs(&self) -> Result<()> {
        self.outputs()
            .iter()
            .try_for_each(|path| Output::probe(path))
    }

    /// Validates and runs the job. A [`SeqJob`] with no output streams its b-file to `stream`.
    pub fn run(&self, stream: &mut (dyn Write + Send), progress: &dyn Progress) -> Result<Report> {
        let memory = Memory::available();
        self.validate_within(&memory)?;
        self.run_within(memory, stream, progress)
    }

    fn run_within(
        &self,
        memory: Memory,
        stream: &mut (dyn Write + Send),
        progress: &dyn Progress,
    ) -> Result<Report> {
        let task = self.task();
        let outputs = task
            .outputs()
            .into_iter()
            .map(Output::create)
            .collect::<Result<_>>()?;
        let mut context = Context {
            outputs,
            memory,
            progress,
        };
        let mut report = task.execute(&mut context, stream)?;
        report.files = output::commit(context.outputs)?;
        Ok(report)
    }
}
