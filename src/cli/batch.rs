//! The main job and `nimsieve run`: runs a [`JobFile`] with progress bars, and sums up.

use std::path::Path;
use std::time::Instant;

use nimsieve::Result;
use nimsieve::job::{BatchReport, FinishedJob, Job, JobFile, Outcome};

use super::console::Console;
use super::messages::{self, Status};
use super::streams::print;

pub fn main_job(out: &Path, console: &Console) -> Result<Status> {
    let start = Instant::now();
    let file = JobFile::main_job(out)?;
    // Probe first, so that a folder that cannot be written is one error, not one for each job.
    file.jobs().iter().try_for_each(Job::probe_outputs)?;
    sum_up(&run(&file, console), start, console)
}

pub fn job_file(path: &Path, out: &Path, console: &Console) -> Result<Status> {
    let start = Instant::now();
    let batch = run(&JobFile::read(path, out)?, console);
    if !console.prints_json {
        print_texts(&batch)?;
    }
    sum_up(&batch, start, console)
}

/// Runs the jobs, and prints every failure and note.
fn run(file: &JobFile, console: &Console) -> BatchReport {
    file.jobs().iter().for_each(messages::warn_if_long);
    let batch = file.run(|job| console.bars.watch(job));
    for job in &batch.jobs {
        if let Err(error) = &job.result {
            messages::report_error_after(&format!("{}: ", job.title), error);
        }
    }
    messages::warn(&batch.notes);
    batch
}

/// Prints the results of each job that has any, under its title.
fn print_texts(batch: &BatchReport) -> Result<()> {
    for job in &batch.jobs {
        if let Some(report) = job.result.as_ref().ok().filter(|report| !report.text.is_empty()) {
            [&job.title, "\n", &report.text, "\n"].into_iter().try_for_each(print)?;
        }
    }
    Ok(())
}

fn sum_up(batch: &BatchReport, start: Instant, console: &Console) -> Result<Status> {
    let text = if console.is_quiet { String::new() } else { summary(batch, start) };
    console.print_results(&text, batch)?;
    Ok(if batch.failed > 0 { Status::Failure } else { Status::Success })
}

/// The closing text of a batch: the files, the last ratio that any job has reached, and the time.
fn summary(batch: &BatchReport, start: Instant) -> String {
    let mut text = messages::file_list(&batch.files);
    let last_ratio = |job: &FinishedJob| match &job.result.as_ref().ok()?.outcome {
        Outcome::Pi(pi) => pi.rows.last().copied(),
        _ => None,
    };
    if let Some(ratio) = batch.jobs.iter().rev().find_map(last_ratio) {
        let name = ratio.sieve().ratio_formula();
        text += &format!("{name} = {ratio} at k = {}, error {:+.6e}\n", ratio.k(), ratio.error());
    }
    let seconds = start.elapsed().as_secs_f64();
    text + &match batch.failed {
        0 => format!("done in {seconds:.2} s\n"),
        failed => format!("{failed} of {} jobs failed, in {seconds:.2} s\n", batch.jobs.len()),
    }
}
