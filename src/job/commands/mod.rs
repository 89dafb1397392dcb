//! The commands. Each module has the arguments, the work and the outcome of one, and this file
//! lists them all.
//!
//! A command's struct implements `Arguments`, which checks it into a private `Task`. The
//! options that several commands share are in [`options`](super::options). [`seq`], [`pi`] and
//! [`zeros`] stream their terms through the [`driver`], and [`grid`] and [`gallery`] share
//! [`heatmaps`].

mod board;
mod check;
mod driver;
mod gallery;
mod grid;
mod heatmaps;
mod pi;
mod seq;
mod verify;
mod zeros;

use std::fmt::{self, Display, Formatter};
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Subcommand;
use serde::Serialize;

pub use self::board::arguments::{BoardJob, Stones};
pub use self::check::arguments::CheckJob;
pub use self::gallery::GalleryJob;
pub use self::grid::arguments::GridJob;
pub use self::pi::arguments::PiJob;
pub use self::seq::arguments::SeqJob;
pub use self::verify::VerifyJob;
pub use self::zeros::arguments::ZerosJob;
use super::options::outputs::{OutputPlan, OutputRequest};
use super::results::report::Report;
use super::runtime::admission::run_alone;
use super::runtime::task::{Arguments, BoxedTask, Converted};
use crate::error::{Refusal, Result};
use crate::nimhof::Game;
use crate::progress::Progress;

/// The results of jobs, as values. An outcome displays as the command's text, and serialises as its
/// JSON.
pub mod outcome {
    pub use crate::check::{Conclusion, Fault, Verdict};
    pub use crate::job::commands::board::outcome::BoardOutcome;
    pub use crate::job::commands::gallery::GalleryOutcome;
    pub use crate::job::commands::grid::outcome::{GridOutcome, Versus};
    pub use crate::job::commands::pi::outcome::PiOutcome;
    pub use crate::job::commands::seq::outcome::SeqOutcome;
    pub use crate::job::commands::verify::{SelfTest, VerifyOutcome};
    pub use crate::job::commands::zeros::outcome::{WinningMoves, ZerosOutcome};
}

/// Declares [`Job`] and [`Outcome`] with a variant for each command, and gives each job its `run`.
macro_rules! commands {
    ($($(#[$attribute:meta])* $name:ident($job:ty) -> $outcome:ident,)+) => {
        /// A job of any kind, as a batch holds it. Each kind of job converts into a `Job`.
        ///
        /// As a subcommand of clap, it has the jobs that make tables and pictures.
        #[derive(Clone, Debug, Subcommand)]
        #[non_exhaustive]
        pub enum Job {
            $(
                #[doc = concat!("A [`", stringify!($job), "`].")]
                $(#[$attribute])*
                $name($job),
            )+
        }

        /// The outcome of a [`Job`] of any kind.
        #[derive(Clone, Debug, Serialize)]
        #[serde(tag = "command", rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Outcome {
            $(
                #[doc = concat!("The outcome of a [`", stringify!($job), "`].")]
                $name(outcome::$outcome),
            )+
        }

        $(
            impl $job {
                /// Checks the job and runs it. The output `-` goes to `stream`.
                pub fn run(
                    &self,
                    stream: &mut (dyn Write + Send),
                    progress: &dyn Progress,
                ) -> Result<Report<outcome::$outcome>> {
                    run_alone(self, stream, progress)
                }
            }

            impl From<$job> for Job {
                fn from(job: $job) -> Self {
                    Self::$name(job)
                }
            }
        )+

        impl Arguments for Job {
            type Outcome = Outcome;

            fn title(&self) -> String {
                match self { $(Self::$name(job) => job.title(),)+ }
            }

            fn games(&self) -> Vec<&Game> {
                match self { $(Self::$name(job) => job.games(),)+ }
            }

            fn output_request(&self) -> OutputRequest {
                match self { $(Self::$name(job) => job.output_request(),)+ }
            }

            fn add_default_output(&mut self, folder: &Path) {
                match self { $(Self::$name(job) => job.add_default_output(folder),)+ }
            }

            fn inputs(&self) -> Vec<PathBuf> {
                match self { $(Self::$name(job) => job.inputs(),)+ }
            }

            fn to_task(&self, outputs: &OutputPlan) -> Result<BoxedTask<'_, Outcome>, Refusal> {
                Ok(match self {
                    $(Self::$name(job) => Box::new(Converted(job.to_task(outputs)?, Outcome::$name)),)+
                })
            }
        }

        impl Display for Outcome {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                match self { $(Self::$name(outcome) => outcome.fmt(f),)+ }
            }
        }
    };
}

commands! {
    Grid(GridJob) -> GridOutcome,
    Seq(SeqJob) -> SeqOutcome,
    Pi(PiJob) -> PiOutcome,
    Zeros(ZerosJob) -> ZerosOutcome,
    Gallery(GalleryJob) -> GalleryOutcome,
    Board(BoardJob) -> BoardOutcome,
    // A job file cannot hold the last two, and the binary adds them to its command line itself.
    #[command(skip)]
    Check(CheckJob) -> Verdict,
    #[command(skip)]
    Verify(VerifyJob) -> VerifyOutcome,
}
