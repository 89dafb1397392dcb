//! What can be done with a [`Job`]: ask about it, check it, run it, or draw it in memory.
//!
//! The methods here are thin wrappers. The command of each kind of job does the checking and the
//! work, through [`admission`](super::runtime::admission).

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use super::commands::verify::VerifyJob;
use super::files::output::Output;
use super::files::paths::is_stream;
use super::memory::budget::Budget;
use super::options::outputs::OutputPlan;
use super::requests::any::Job;
use super::results::report::Report;
use super::runtime::admission::{Admitted, guard_inputs};
use super::runtime::task::Request;
use crate::error::{Error, Refusal, Result};
use crate::format::{Figure, Format};
use crate::progress::Progress;

impl Job {
    pub(super) fn request(&self) -> &dyn Request {
        match self {
            Self::Grid(job) => job,
            Self::Seq(job) => job,
            Self::Pi(job) => job,
            Self::Zeros(job) => job,
            Self::Gallery(job) => job,
            Self::Check(job) => job,
            Self::Verify => &VerifyJob,
            Self::Board(job) => job,
        }
    }

    /// A few words that tell this job from others, such as `grid A307296`.
    pub fn name(&self) -> String {
        self.request().name()
    }

    /// The files that the job makes.
    pub fn outputs(&self) -> Vec<PathBuf> {
        let mut paths = self.request().outputs().paths;
        paths.retain(|path| !is_stream(path));
        paths
    }

    /// The format of the output `-`, if the job has that output and its outputs are valid.
    pub fn streams(&self) -> Option<Format> {
        OutputPlan::new(self.request().outputs()).ok()?.stream_format()
    }

    /// Checks the options, the limits, and that the job fits into memory. It changes no file.
    /// [`run`](Self::run) does this too.
    pub fn validate(&self) -> Result<()> {
        self.examine().map_err(|refusal| refusal.error)
    }

    /// Does what [`validate`](Self::validate) does, but its error says which option is at fault.
    pub fn examine(&self) -> Result<(), Refusal> {
        Admitted::new(self.request(), &Budget::available()).map(drop)
    }

    /// Refuses the job if an output would overwrite one of `inputs`, under any name.
    ///
    /// A job guards the files that it reads itself. This method is for other files, such as a
    /// colour map's file.
    pub fn guard(&self, inputs: &[PathBuf]) -> Result<(), Refusal> {
        guard_inputs(self.request(), inputs)
    }

    /// Roughly how long the job takes, if its threads all have a usual core. It is zero if the
    /// options are not valid.
    pub fn expected_time(&self) -> Duration {
        let request = self.request();
        let Ok(plan) = OutputPlan::new(request.outputs()) else { return Duration::ZERO };
        let Ok(task) = request.to_task(&plan) else { return Duration::ZERO };
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = cores.min(rayon::current_num_threads()).min(task.max_threads());
        let seconds = task.cpu_nanos(&plan) / 1e9 / threads as f64;
        Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
    }

    /// Checks that the outputs can be written, making any missing folders.
    pub fn probe_outputs(&self) -> Result<()> {
        self.outputs().iter().try_for_each(|path| Output::probe(path))
    }

    /// Validates and runs the job. The output `-` goes to `stream`, as does the b-file of a
    /// [`SeqJob`](super::SeqJob) with no output.
    pub fn run(&self, stream: &mut (dyn Write + Send), progress: &dyn Progress) -> Result<Report> {
        let budget = Budget::available();
        let admitted = Admitted::new(self.request(), &budget).map_err(|refusal| refusal.error)?;
        let memory = budget.reserve(admitted.peak_bytes);
        let (report, _figure) = admitted.run(&memory, stream, progress)?;
        Ok(report)
    }

    /// Validates the job and draws its picture in memory. Its outputs are left alone.
    pub fn draw(&self, progress: &dyn Progress) -> Result<Figure> {
        let budget = Budget::available();
        let admitted = Admitted::for_figure(self.request(), &budget)?;
        let memory = budget.reserve(admitted.peak_bytes);
        let (_report, figure) = admitted.run(&memory, &mut io::sink(), progress)?;
        // Only a check job has no figure here, as its pictures are not figures.
        figure.ok_or_else(|| Error::Invalid("this job draws no figure; run it instead".into()))
    }
}
