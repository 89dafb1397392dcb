//! Jobs: what to make, checked before any work, and the making. Only this module touches files.
//!
//! A job's fields are the options of the command of the same name, and messages call them by
//! their flags. An output's extension picks its format, and the output `-` is the caller's stream.
//! A file appears whole or not at all.
//!
//! ```
//! use nimsieve::job::{GridJob, Job, Outcome};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! let mut grid = GridJob::new(nimsieve::oeis::game("wythoff")?);
//! grid.size = Some("300x200".parse()?);
//! grid.outputs = vec![folder.path().join("wythoff.png"), folder.path().join("wythoff.npy")];
//! let report = Job::Grid(grid).run(&mut std::io::stdout(), &())?;
//! assert_eq!(report.files.len(), 2);
//! assert!(matches!(report.outcome, Outcome::Grid(grid) if grid.summary.max >= 299));
//! # Ok::<(), nimsieve::Error>(())
//! ```

mod batch;
mod commands;
mod files;
mod options;
mod results;
mod runtime;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

pub use batch::run_all;
pub use commands::check::CheckJob;
pub use commands::gallery::GalleryJob;
pub use commands::grid::GridJob;
pub use commands::pi::PiJob;
pub use commands::seq::SeqJob;
pub use commands::zeros::ZerosJob;
pub use files::input::{read_colormap, read_text};
pub use files::output::abandon_outputs;
pub use results::outcome::{self, Outcome};
use serde::Serialize;

pub use crate::format::Column;

use self::files::output::{Output, Stream};
use self::files::paths::{is_stream, overwrites};
use self::options::outputs::OutputPlan;
use self::runtime::memory::{Budget, OVERHEAD, Share};
use self::runtime::task::{Context, Task};
use crate::error::{Error, Refusal, Result, refuse};
use crate::format::{Figure, Format};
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

/// What a finished job has to show. It serialises as `--json` prints it.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The results.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// The same for people to read: a summary, a table or a verdict. It may be empty.
    #[serde(skip)]
    pub text: String,
    /// Warnings about the files made.
    pub notes: Vec<String>,
    /// The files made.
    pub files: Vec<Written>,
    /// Whether a check or the self-test found a fault.
    #[serde(skip)]
    pub found_fault: bool,
    /// The last row of a [`PiJob`].
    #[serde(skip)]
    pub last_ratio: Option<Ratio>,
}

/// A file that a job made.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Written {
    /// As the job named it.
    #[serde(serialize_with = "results::json::path")]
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
            Self::Verify => &commands::verify::Verify,
        }
    }

    /// A few words that tell this job from others, such as `grid A307296`.
    pub fn name(&self) -> String {
        self.task().name()
    }

    /// The files that the job makes.
    pub fn outputs(&self) -> Vec<PathBuf> {
        let (mut paths, _) = self.task().outputs();
        paths.retain(|path| !is_stream(path));
        paths
    }

    /// The format in which the job writes to the stream, if it is valid and does.
    pub fn streams(&self) -> Option<Format> {
        OutputPlan::of(self.task()).ok()?.stream()
    }

    /// Checks the options, the limits, and that the job fits into memory. It changes no file.
    pub fn validate(&self) -> Result<()> {
        self.examine().map_err(|refusal| refusal.error)
    }

    /// The same, but an error says which option it is about.
    pub fn examine(&self) -> Result<(), Refusal> {
        self.admit(&Budget::available()).map(drop)
    }

    /// Refuses an output that is one of some files, such as those that the job was read from.
    pub fn guard(&self, inputs: &[PathBuf]) -> Result<(), Refusal> {
        for output in self.task().outputs().0 {
            if let Some(input) = inputs.iter().find(|input| overwrites(&output, input)) {
                refuse!("output" => "the output {} would overwrite the input {}; choose another name", output.display(), input.display());
            }
        }
        Ok(())
    }

    /// Roughly how long a valid job takes on usual cores. It is zero for any other.
    pub fn expected_time(&self) -> Duration {
        let (task, cores) =
            (self.task(), std::thread::available_parallelism().map_or(1, usize::from));
        let demand = OutputPlan::of(task).ok().filter(|demand| task.validate(demand).is_ok());
        let seconds = demand.map_or(0.0, |demand| task.work(&demand))
            / 1e9
            / cores.min(rayon::current_num_threads()) as f64;
        Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
    }

    /// Checks that the outputs can be written, making any missing folders.
    pub fn probe_outputs(&self) -> Result<()> {
        self.outputs().iter().try_for_each(|path| Output::probe(path))
    }

    /// Validates and runs the job. The output `-` goes to `stream`, as does the b-file of a
    /// [`SeqJob`] with no output.
    pub fn run(&self, stream: &mut (dyn Write + Send), progress: &dyn Progress) -> Result<Report> {
        let budget = Budget::available();
        let (demand, bytes) = self.admit(&budget).map_err(|refusal| refusal.error)?;
        Ok(self.execute(&demand, budget.draw(bytes), stream, progress)?.0)
    }

    /// Validates the job and draws its picture in memory. Its outputs are left alone.
    pub fn draw(&self, progress: &dyn Progress) -> Result<Figure> {
        let (budget, demand) = (Budget::available(), OutputPlan::figure(self.task())?);
        let bytes = self.size_up(&demand, &budget).map_err(|refusal| refusal.error)?;
        let (_, figure) = self.execute(&demand, budget.draw(bytes), &mut io::sink(), progress)?;
        figure.ok_or_else(|| Error::Invalid("this job draws no figure; run it instead".into()))
    }

    /// What a valid job is asked to make, and the memory that it needs.
    fn admit(&self, budget: &Budget) -> Result<(OutputPlan, u64), Refusal> {
        let demand = OutputPlan::of(self.task())?;
        self.guard(self.task().inputs())?;
        let bytes = self.size_up(&demand, budget)?;
        demand.require_room(self.task()).map(|()| (demand, bytes))
    }

    fn size_up(&self, demand: &OutputPlan, budget: &Budget) -> Result<u64, Refusal> {
        let task = self.task();
        task.validate(demand)?;
        let bytes = task.estimate(demand).saturating_add(OVERHEAD);
        if bytes <= budget.bytes {
            return Ok(bytes);
        }
        let cause = budget.shortfall(bytes);
        match task.smaller(demand, budget.bytes.saturating_sub(OVERHEAD + (1 << 20))) {
            Some((option, value)) => refuse!(option => "{cause}; --{option} {value} would fit"),
            None => Err(Error::Invalid(format!(
                "{cause}; allow more memory, use fewer --threads, or ask for less"
            ))
            .into()),
        }
    }

    fn execute(
        &self,
        demand: &OutputPlan,
        memory: Share<'_>,
        stream: Stream<'_>,
        progress: &dyn Progress,
    ) -> Result<(Report, Option<Figure>)> {
        let stream = Mutex::new(stream);
        let outputs = Output::create(demand, &stream)?;
        let (outcome, notes, figure) = {
            let context = Context {
                demand,
                outputs: &outputs,
                memory: &memory,
                progress,
                notes: Default::default(),
                figure: Default::default(),
            };
            (self.task().execute(&context)?, context.notes, context.figure)
        };
        let report = Report {
            text: outcome.to_string(),
            notes: notes.into_inner().unwrap_or_else(PoisonError::into_inner),
            files: files::output::commit(outputs)?,
            found_fault: outcome.found_fault(),
            last_ratio: outcome.last_ratio(),
            outcome,
        };
        Ok((report, figure.into_inner()))
    }
}
