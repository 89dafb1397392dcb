//! Runs several jobs side by side, as far as memory allows.

use std::io;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use super::memory::{Memory, OVERHEAD};
use super::{Job, Report};
use crate::error::Result;
use crate::progress::Progress;

#[derive(Default)]
struct Queue {
    next: usize,
    /// The estimates of the jobs that are running.
    reserved: u64,
    finished: Vec<(usize, Result<Report>)>,
}

/// Runs every job, starting them in order, and returns each one's result. A job that fails does
/// not stop the others. `watch` gives the listener to a job that begins.
///
/// Jobs share rayon's global pool. A [`SeqJob`](super::SeqJob) needs an output here, as there is
/// no stream for its b-file.
pub fn run_all<P: Progress>(jobs: &[Job], watch: impl Fn(&Job) -> P + Sync) -> Vec<Result<Report>> {
    let memory = Memory::available();
    let estimate = |job: &Job| {
        job.admit(&memory)
            .map_or(0, |demand| job.task().estimate(&demand) + OVERHEAD)
    };
    let estimates: Vec<_> = jobs.iter().map(estimate).collect();
    let spare = memory
        .less(estimates.iter().copied().max().unwrap_or(0))
        .bytes;
    let affordable = spare
        .checked_div(2 * memory.thread_cost())
        .unwrap_or(u64::MAX);
    let helpers =
        ((rayon::current_num_threads().min(jobs.len().max(1)) - 1) as u64).min(affordable);
    let shared = memory.less(helpers * memory.thread_cost());

    let (queue, released) = (Mutex::new(Queue::default()), Condvar::new());
    let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let must_wait = |queue: &mut Queue| {
        let wanted = estimates.get(queue.next);
        queue.reserved > 0 && wanted.is_some_and(|wanted| queue.reserved + wanted > shared.bytes)
    };
    let work = || loop {
        let mut queue = released
            .wait_while(lock(), must_wait)
            .unwrap_or_else(PoisonError::into_inner);
        let (i, share) = (queue.next, shared.less(queue.reserved));
        let Some(job) = jobs.get(i) else { break };
        queue.next += 1;
        queue.reserved += estimates[i];
        drop(queue);

        let run = |demand| job.execute(&demand, share, &mut NoStream, &watch(job));
        let admitted = job.admit(&memory).map_err(|refusal| refusal.error);
        let result = admitted.and_then(run).map(|(report, _)| report);
        let mut queue = lock();
        queue.reserved -= estimates[i];
        queue.finished.push((i, result));
        released.notify_all();
    };
    thread::scope(|scope| {
        for _ in 0..helpers {
            // If a thread cannot be had, the others take its jobs.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    let mut finished = std::mem::take(&mut lock().finished);
    finished.sort_by_key(|&(i, _)| i);
    finished.into_iter().map(|(_, result)| result).collect()
}

struct NoStream;

impl io::Write for NoStream {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        Err(io::Error::other("a job in a batch needs an output file"))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
