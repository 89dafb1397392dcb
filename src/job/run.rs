//! What can be done with a [`Job`]: ask about it, check it, run it, or draw it in memory.
//!
//! The job's command does the checking and the work, through
//! [`admission`](super::runtime::admission).

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::commands::{Job, Outcome};
use super::files::output::Output;
use super::files::paths::is_stream;
use super::memory::budget::Budget;
use super::options::outputs::OutputPlan;
use super::results::report::Report;
use super::runtime::admission::{Admitted, run_alone};
use super::runtime::task::Arguments;
use crate::error::{Error, Refusal, Result};
use crate::format::{Figure, Format};
use crate::progress::Progress;

impl Job {
    /// A few words that tell this job from others, such as `grid A307296`.
    pub fn name(&self) -> String {
        self.title()
    }

    /// The files that the job makes.
    pub fn outputs(&self) -> Vec<PathBuf> {
        let mut paths = self.output_request().paths;
        paths.retain(|path| !is_stream(path));
        paths
    }

    /// The job with the output that its command writes into `folder` if it is asked for nothing,
    /// such as the heatmap of a grid.
    pub fn with_default_output(mut self, folder: &Path) -> Self {
        self.add_default_output(folder);
        self
    }

    /// The format of the output `-`, if the job has that output and its outputs are valid.
    pub fn streams(&self) -> Option<Format> {
        OutputPlan::new(self.output_request()).ok()?.stream_format()
    }

    /// Checks the options, the limits, and that the job fits into memory. It changes no file.
    /// [`run`](Self::run) does this too.
    pub fn validate(&self) -> Result<(), Refusal> {
        Admitted::new(self, &Budget::available()).map(drop)
    }

    /// Roughly how long the job takes, if its threads all have a usual core. It is zero if the
    /// options are not valid.
    pub fn expected_time(&self) -> Duration {
        let Ok(plan) = OutputPlan::new(self.output_request()) else { return Duration::ZERO };
        let Ok(task) = self.to_task(&plan) else { return Duration::ZERO };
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
    pub fn run(
        &self,
        stream: &mut (dyn Write + Send),
        progress: &dyn Progress,
    ) -> Result<Report<Outcome>> {
        run_alone(self, stream, progress)
    }

    /// Validates the job and draws its picture in memory. Its outputs are left alone.
    pub fn draw(&self, progress: &dyn Progress) -> Result<Figure> {
        let budget = Budget::available();
        let admitted = Admitted::for_figure(self, &budget)?;
        let memory = budget.reserve(admitted.peak_bytes);
        let (_report, figure) = admitted.run(&memory, &mut io::sink(), progress)?;
        // Only a check job has no figure here, as its pictures are not figures.
        figure.ok_or_else(|| Error::Invalid("this job draws no figure; run it instead".into()))
    }
}

impl Report<Outcome> {
    /// Whether a check or the self-test found a fault.
    pub fn found_fault(&self) -> bool {
        match &self.outcome {
            Outcome::Check(verdict) => !verdict.agrees,
            Outcome::Verify(tests) => !tests.agrees,
            _ => false,
        }
    }
}
