//! What every kind of job provides: first as [`Arguments`], which may hold anything, and then as a
//! [`Task`], which is valid.
//!
//! The modules in [`commands`](crate::job::commands) implement both, and
//! [`admission`](super::admission) calls them.

use std::path::{Path, PathBuf};

use super::context::Context;
use crate::error::{Refusal, Result};
use crate::format::Format;
use crate::job::options::outputs::{OutputPlan, OutputRequest};
use crate::nimhof::{Extent, Game, ScanBytes};

/// The public struct of a job, which holds its arguments as they were typed.
pub(in crate::job) trait Arguments: Sync {
    type Outcome;

    /// A few words that tell the job from other jobs.
    fn title(&self) -> String;

    /// The games that the job names.
    fn games(&self) -> Vec<&Game> {
        Vec::new()
    }

    fn output_request(&self) -> OutputRequest {
        OutputRequest::default()
    }

    /// Adds the output in `folder` that the command writes if it is asked for nothing.
    fn add_default_output(&mut self, _folder: &Path) {}

    /// The files that the job reads, or that were read for its options.
    fn inputs(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Checks the arguments into a task. This is the one place where its fields are checked. Fields
    /// are refused if they are past a limit, or make no sense together or with `outputs`.
    fn to_task(&self, outputs: &OutputPlan) -> Result<BoxedTask<'_, Self::Outcome>, Refusal>;
}

pub(in crate::job) type BoxedTask<'a, O> = Box<dyn Task<Outcome = O> + 'a>;

/// A job whose options are checked. Each method gets the outputs that it was checked against.
///
/// All methods but `execute` are estimates, by which a job is refused or announced before any work.
/// An estimate of memory should be an upper bound, and one of disk space must be a lower bound. An
/// estimate of time may be off severalfold.
pub(in crate::job) trait Task: Send {
    type Outcome;

    /// The peak memory of the task's work, besides [`scan_bytes`](Self::scan_bytes).
    fn work_bytes(&self, outputs: &OutputPlan) -> u64;

    /// The peak memory of the task's largest scan, which is watched as it runs.
    fn scan_bytes(&self, _outputs: &OutputPlan) -> ScanBytes {
        ScanBytes::default()
    }

    /// The memory of the task's outcome and of the outcome's text, if they can be large. This
    /// memory is still held after the work.
    fn report_bytes(&self, _outputs: &OutputPlan) -> u64 {
        0
    }

    /// The peak memory of all but the scans. The report counts twice, for the room that its text
    /// takes as it grows.
    fn fixed_bytes(&self, outputs: &OutputPlan) -> u64 {
        self.work_bytes(outputs).saturating_add(2 * self.report_bytes(outputs))
    }

    /// An estimate of the task's peak memory.
    fn peak_bytes(&self, outputs: &OutputPlan) -> u64 {
        self.fixed_bytes(outputs).saturating_add(self.scan_bytes(outputs).likely)
    }

    /// Whether the task fits into `max_bytes`, however wrong the estimate of its scans is.
    fn surely_fits(&self, outputs: &OutputPlan, max_bytes: u64) -> bool {
        self.fixed_bytes(outputs).saturating_add(self.scan_bytes(outputs).most) <= max_bytes
    }

    /// About how many nanoseconds the task takes, summed over all threads, if that can be long.
    fn cpu_nanos(&self, _outputs: &OutputPlan) -> f64 {
        0.0
    }

    /// The most threads that can share the task's time.
    fn max_threads(&self) -> usize {
        usize::MAX
    }

    /// The least size of the task's table in a format, if that can be large.
    fn min_table_bytes(&self, _format: Format) -> u64 {
        0
    }

    /// Suggests an option with which the task [surely fits](Self::surely_fits) into `max_bytes`.
    fn suggest_smaller(&self, _outputs: &OutputPlan, _max_bytes: u64) -> Option<Suggestion> {
        None
    }

    fn execute(&self, context: &Context<'_>) -> Result<Self::Outcome>;
}

/// An option and its value, for a message.
pub(in crate::job) struct Suggestion {
    pub option: &'static str,
    pub value: String,
}

impl From<Extent> for Suggestion {
    fn from(extent: Extent) -> Self {
        let (option, value) = extent.option();
        Self { option, value }
    }
}

/// A task whose outcome is converted, so that tasks of different commands can have one type.
pub(in crate::job) struct Converted<'a, Own, Common>(pub BoxedTask<'a, Own>, pub fn(Own) -> Common);

impl<Own, Common> Task for Converted<'_, Own, Common> {
    type Outcome = Common;

    fn work_bytes(&self, outputs: &OutputPlan) -> u64 {
        self.0.work_bytes(outputs)
    }

    fn scan_bytes(&self, outputs: &OutputPlan) -> ScanBytes {
        self.0.scan_bytes(outputs)
    }

    fn report_bytes(&self, outputs: &OutputPlan) -> u64 {
        self.0.report_bytes(outputs)
    }

    fn cpu_nanos(&self, outputs: &OutputPlan) -> f64 {
        self.0.cpu_nanos(outputs)
    }

    fn max_threads(&self) -> usize {
        self.0.max_threads()
    }

    fn min_table_bytes(&self, format: Format) -> u64 {
        self.0.min_table_bytes(format)
    }

    fn suggest_smaller(&self, outputs: &OutputPlan, max_bytes: u64) -> Option<Suggestion> {
        self.0.suggest_smaller(outputs, max_bytes)
    }

    fn execute(&self, context: &Context<'_>) -> Result<Common> {
        self.0.execute(context).map(self.1)
    }
}
