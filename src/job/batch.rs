//! Runs several jobs side by side, as far as memory allows.

use std::io;
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::runtime::memory::Budget;
use super::{Job, Report};
use crate::error::Result;
use crate::progress::Progress;

/// The addresses that a new thread may reserve for its stack, and for a heap of its own.
const THREAD_BYTES: u64 = 66 << 20;

/// Runs every job, starting them in order, and returns each one's result. A job that fails does
/// not stop the others. `watch` gives the listener to a job that begins.
///
/// Jobs share rayon's global pool. A [`SeqJob`](crate::job::SeqJob) needs an output here, as there is
/// no stream for its b-file.
pub fn run_all<P: Progress>(jobs: &[Job], watch: impl Fn(&Job) -> P + Sync) -> Vec<Result<Report>> {
    let budget = Budget::available();
    let admitted: Vec<_> = jobs.iter().map(|job| job.admit(&budget)).collect();
    let largest = admitted.iter().flatten().map(|&(_, bytes)| bytes).max().unwrap_or(0);
    let wanted = rayon::current_num_threads().min(jobs.len()).saturating_sub(1);
    let helpers = (wanted as u64).min((budget.bytes - largest) / THREAD_BYTES);
    let _stacks = budget.draw(helpers * THREAD_BYTES);

    let (queue, finished) = (Mutex::new(admitted.into_iter().enumerate()), Mutex::new(Vec::new()));
    let work = || loop {
        // The queue stays locked while a job waits for its share, so that jobs start in order.
        let mut queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
        let Some((i, admitted)) = queue.next() else {
            break;
        };
        let started = admitted.map(|(demand, bytes)| (demand, budget.draw(bytes)));
        drop(queue);
        let run =
            |(demand, share)| jobs[i].execute(&demand, share, &mut NoStream, &watch(&jobs[i]));
        let result =
            started.map_err(|refusal| refusal.error).and_then(run).map(|(report, _)| report);
        finished.lock().unwrap_or_else(PoisonError::into_inner).push((i, result));
    };
    thread::scope(|scope| {
        for _ in 0..helpers {
            // If a thread cannot be had, the others take its jobs.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    let mut finished = finished.into_inner().unwrap_or_else(PoisonError::into_inner);
    finished.sort_unstable_by_key(|&(i, _)| i);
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
