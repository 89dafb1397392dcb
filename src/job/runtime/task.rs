//! What every kind of job provides: first as a [`Request`], which may hold anything, and then as a
//! [`Task`], which is valid.
//!
//! The modules in [`commands`](crate::job::commands) implement both, and
//! [`admission`](super::admission) calls them.

use std::path::PathBuf;

use super::context::Context;
use crate::error::{Refusal, Result};
use crate::format::Format;
use crate::job::options::outputs::{OutputPlan, OutputRequest};
use crate::job::results::outcome::Outcome;

/// The public struct of a job.
pub(in crate::job) trait Request: Sync {
    /// A few words that tell it from other jobs.
    fn name(&self) -> String;

    fn outputs(&self) -> OutputRequest {
        OutputRequest::default()
    }

    /// The files that it reads.
    fn inputs(&self) -> &[PathBuf] {
        &[]
    }

    /// The one place where its fields are checked. It refuses those that are past a limit, or that
    /// make no sense together or with these outputs.
    fn to_task(&self, outputs: &OutputPlan) -> Result<Box<dyn Task + '_>, Refusal>;
}

/// A job whose options are checked. Each method gets the outputs that it was checked against.
///
/// All but `execute` are estimates, by which a job is refused or announced before any work. Those
/// of memory should be above the truth, that of the disk must be below it, and that of time may be
/// off severalfold.
pub(in crate::job) trait Task: Send {
    /// An estimate of the peak memory of its work.
    fn work_bytes(&self, outputs: &OutputPlan) -> u64;

    /// The memory of its outcome and of the text of that, if it can be large. It outlasts the work.
    fn report_bytes(&self, _outputs: &OutputPlan) -> u64 {
        0
    }

    /// Both together. The report counts twice, for the room that its text takes as it grows.
    fn peak_bytes(&self, outputs: &OutputPlan) -> u64 {
        self.work_bytes(outputs).saturating_add(2 * self.report_bytes(outputs))
    }

    /// About how many nanoseconds it takes, summed over all threads, if that can be long.
    fn cpu_nanos(&self, _outputs: &OutputPlan) -> f64 {
        0.0
    }

    /// The most threads that can share the task's time.
    fn max_threads(&self) -> usize {
        usize::MAX
    }

    /// The bytes that its table in a format is sure to have, if that can be large.
    fn min_table_bytes(&self, _format: Format) -> u64 {
        0
    }

    /// An option with which its peak would be at most `max_bytes`.
    fn suggest_smaller(&self, _outputs: &OutputPlan, _max_bytes: u64) -> Option<Suggestion> {
        None
    }

    fn execute(&self, context: &Context<'_>) -> Result<Outcome>;
}

/// An option and its value, for a message.
pub(in crate::job) struct Suggestion {
    pub option: &'static str,
    pub value: String,
}
