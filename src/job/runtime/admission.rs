//! From a job's arguments to its report: every check that comes before the work, and then the work.
//!
//! Single jobs and batches both go through [`Admitted`], so they refuse the same things.

use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use super::context::Context;
use super::task::{Arguments, BoxedTask, Suggestion};
use crate::error::{Error, Refusal, Result, refuse};
use crate::format::{ContentKind, Figure};
use crate::job::files::identity::overwritten_by;
use crate::job::files::output::{self, Output};
use crate::job::memory::budget::{Budget, OVERHEAD_BYTES, Share};
use crate::job::options::outputs::OutputPlan;
use crate::job::results::report::Report;
use crate::nimhof::Game;
use crate::progress::Progress;

/// The memory that a suggested size leaves unused, as the budget varies a little from run to run.
const SUGGESTION_MARGIN_BYTES: u64 = 1 << 20;

/// The memory of a task and of a report that has no long list. A batch holds both for each job.
const SMALL_REPORT_BYTES: u64 = 16 << 10;

/// A job that is valid and fits into memory.
pub(in crate::job) struct Admitted<'a, O> {
    task: BoxedTask<'a, O>,
    plan: OutputPlan,
    /// How the job's games were read, where that is in doubt.
    notes: Vec<String>,
    /// The memory that must be reserved from the budget to run the job.
    pub peak_bytes: u64,
    /// The part of `peak_bytes` that the job's report still holds after the job has run.
    pub report_bytes: u64,
}

impl<'a, O: Display> Admitted<'a, O> {
    /// Admits a job that is to write its outputs. The job is refused if an output would overwrite
    /// an input, or is sure not to fit on its disk.
    pub fn new(job: &'a dyn Arguments<Outcome = O>, budget: &Budget) -> Result<Self, Refusal> {
        let plan = OutputPlan::new(job.output_request())?;
        guard_inputs(job, &job.inputs())?;
        let admitted = Self::with_plan(job, plan, budget)?;
        let task = &admitted.task;
        admitted.plan.require_room(|format| {
            if format.is_data() { task.min_table_bytes(format) } else { 0 }
        })?;
        Ok(admitted)
    }

    /// Admits a job that is to draw its figure in memory, and write nothing.
    pub fn for_figure(job: &'a dyn Arguments<Outcome = O>, budget: &Budget) -> Result<Self> {
        let outputs = job.output_request();
        if !outputs.contents.contains(&ContentKind::Picture) {
            refuse!("{} draws no figure; run the job instead", job.title());
        }
        Ok(Self::with_plan(job, OutputPlan::figure_only(outputs.paper), budget)?)
    }

    fn with_plan(
        job: &'a dyn Arguments<Outcome = O>,
        plan: OutputPlan,
        budget: &Budget,
    ) -> Result<Self, Refusal> {
        let notes = Vec::from_iter(job.games().into_iter().filter_map(Game::reading_note));
        let task = job.to_task(&plan).map_err(|refusal| match notes.first() {
            Some(note) => {
                Refusal { error: Error::Invalid(format!("{refusal} ({note})")), ..refusal }
            }
            None => refusal,
        })?;
        let peak_bytes = task.peak_bytes(&plan).saturating_add(OVERHEAD_BYTES);
        if peak_bytes <= budget.bytes {
            let report_bytes = task.report_bytes(&plan) + SMALL_REPORT_BYTES;
            return Ok(Self { task, plan, notes, peak_bytes, report_bytes });
        }
        let cause = budget.shortfall(peak_bytes);
        let max_bytes = budget.bytes.saturating_sub(OVERHEAD_BYTES + SUGGESTION_MARGIN_BYTES);
        if let Some(Suggestion { option, value }) = task.suggest_smaller(&plan, max_bytes) {
            refuse!(option => "{cause}; --{option} {value} would fit");
        }
        Err(Error::Invalid(format!(
            "{cause}; allow more memory, use fewer --threads, or ask for less"
        ))
        .into())
    }

    /// Runs the job. `memory` is the job's share of the budget, and `stream` takes the output `-`.
    pub fn run(
        &self,
        memory: &Share<'_>,
        stream: &mut (dyn Write + Send),
        progress: &dyn Progress,
    ) -> Result<(Report<O>, Option<Figure>)> {
        let stream = Mutex::new(stream);
        let outputs = Output::open_all(&self.plan.outputs, &stream)?;
        let context = Context {
            plan: &self.plan,
            memory,
            fixed_bytes: self.task.fixed_bytes(&self.plan),
            progress,
            outputs: &outputs,
            notes: self.notes.clone().into(),
            figure: Default::default(),
        };
        let outcome = self.task.execute(&context)?;
        let notes = context.notes.into_inner().unwrap_or_else(PoisonError::into_inner);
        let figure = context.figure.into_inner();
        Ok((Report::new(outcome, notes, output::commit(outputs)?), figure))
    }
}

/// Checks a job and runs it. `stream` takes the output `-`.
pub(in crate::job) fn run_alone<O: Display>(
    job: &dyn Arguments<Outcome = O>,
    stream: &mut (dyn Write + Send),
    progress: &dyn Progress,
) -> Result<Report<O>> {
    let budget = Budget::available();
    let admitted = Admitted::new(job, &budget)?;
    let memory = budget.reserve(admitted.peak_bytes);
    let (report, _figure) = admitted.run(&memory, stream, progress)?;
    Ok(report)
}

/// Refuses a job if one of its outputs is one of some inputs, under any name.
pub(in crate::job) fn guard_inputs<O>(
    job: &dyn Arguments<Outcome = O>,
    inputs: &[PathBuf],
) -> Result<(), Refusal> {
    for output in job.output_request().paths {
        if let Some(input) = overwritten_by(&output, inputs) {
            refuse!("output" => "the output {} would overwrite the input {}; choose another name", output.display(), input.display());
        }
    }
    Ok(())
}
