//! Runs several jobs side by side, as far as memory allows.
//!
//! All jobs are admitted first. A few plain threads then take them from a queue, and each job
//! spreads its own work over rayon's pool.

use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use super::commands::{Job, Outcome};
use super::files::identity::{LetterCase, OutputNames};
use super::memory::budget::Budget;
use super::results::report::Report;
use super::runtime::admission::{Admitted, guard_inputs};
use super::runtime::task::Arguments;
use crate::error::{Error, Refusal, Result, refuse};
use crate::progress::Progress;

/// The address space of a new thread: 2 MiB of stack, and the 64 MiB that glibc sets aside for its
/// heap.
const THREAD_BYTES: u64 = 66 << 20;

/// Runs every job, starting them in order, and returns each one's result. A job that fails does not
/// stop the others. `watch` is called as each job begins, and returns the job's progress listener.
///
/// A job is refused if one of its outputs is, under any name, an earlier job's output or an
/// existing file that any job reads.
///
/// Jobs share rayon's global pool. A [`SeqJob`](super::SeqJob) needs an output here, as there is
/// no stream for its b-file.
pub fn run_all<P: Progress>(
    jobs: &[Job],
    watch: impl Fn(&Job) -> P + Sync,
) -> Vec<Result<Report<Outcome>>> {
    let budget = Budget::available();
    let (admitted, max_bytes) = admit_all(jobs, &budget);

    // The calling thread takes jobs too. Further threads must leave memory for any one job.
    let wanted_threads = rayon::current_num_threads().min(jobs.len()).saturating_sub(1);
    let further_threads = (wanted_threads as u64).min((budget.bytes - max_bytes) / THREAD_BYTES);
    let _thread_memory = budget.reserve(further_threads * THREAD_BYTES);

    let queue = Mutex::new(admitted.into_iter().enumerate());
    let finished = Mutex::new(Vec::new());
    let take_jobs = || loop {
        // The queue stays locked while a job waits for its share, so that jobs start in order.
        let mut queue = lock(&queue);
        let Some((i, admitted)) = queue.next() else { break };
        let ready = admitted.map(|job| {
            let memory = budget.reserve(job.peak_bytes);
            (memory, job)
        });
        drop(queue);
        let result = ready.and_then(|(mut memory, job)| {
            let (report, _figure) = job.run(&memory, &mut NoStream, &watch(&jobs[i]))?;
            memory.shrink_to(job.report_bytes);
            Ok((report, memory))
        });
        lock(&finished).push((i, result));
    };
    thread::scope(|scope| {
        for _ in 0..further_threads {
            // If a thread cannot be started, the other threads take its jobs.
            let _ = thread::Builder::new().spawn_scoped(scope, take_jobs);
        }
        take_jobs();
    });
    let mut finished = finished.into_inner().unwrap_or_else(PoisonError::into_inner);
    finished.sort_unstable_by_key(|&(i, _)| i);
    finished.into_iter().map(|(_, result)| result.map(|(report, _memory)| report)).collect()
}

/// Admits each job of a batch. Besides the checks of a single job, a job is refused if it would
/// overwrite a file of another job, or would not fit into memory beside the reports of the earlier
/// jobs, which are held to the end.
///
/// The second result is the most memory that any job needs together with those reports.
fn admit_all<'a>(jobs: &'a [Job], budget: &Budget) -> (Vec<Result<Admitted<'a, Outcome>>>, u64) {
    let mut report_bytes = 0;
    let mut max_bytes = 0;
    let inputs = inputs_of(jobs);
    let mut output_names = OutputNames::new(LetterCase::OF_THIS_SYSTEM);
    let mut admit = |i: usize, job: &'a Job| -> Result<_, Refusal> {
        let admitted = Admitted::new(job, budget)?;
        let bytes = report_bytes + admitted.peak_bytes;
        if bytes > budget.bytes {
            let cause = budget.shortfall(bytes);
            let message =
                format!("with the results of the jobs before it, {cause}; run it separately");
            return Err(Error::Invalid(message).into());
        }
        guard_inputs(job, &inputs)?;
        for output in job.outputs() {
            if let Some((clash, earlier)) = output_names.insert(&output, i) {
                refuse!("output" => "{} {} the output of job {}; rename one", output.display(), clash.verb(), earlier + 1);
            }
        }
        report_bytes += admitted.report_bytes;
        max_bytes = max_bytes.max(bytes);
        Ok(admitted)
    };
    let admitted = jobs.iter().enumerate().map(|(i, job)| admit(i, job).map_err(Error::from));
    (admitted.collect(), max_bytes)
}

/// The files that some jobs read, each once.
pub(super) fn inputs_of<'a>(jobs: impl IntoIterator<Item = &'a Job>) -> Vec<PathBuf> {
    Vec::from_iter(BTreeSet::from_iter(jobs.into_iter().flat_map(Arguments::inputs)))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A writer that always fails. It is the output `-` of the jobs of a batch, which have no stream.
struct NoStream;

impl io::Write for NoStream {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        Err(io::Error::other("a job in a batch needs an output file"))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
