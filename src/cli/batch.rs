//! Runs the main job, or a job file, and sums up.

use std::path::Path;
use std::time::Instant;

use nimsieve::Result;
use nimsieve::job::{Report, Written, run_all};
use serde::Serialize;

use super::console::Console;
use super::job_file::{self, Listed};
use super::messages::{self, Status};

pub const MAIN_JOB: &str = include_str!("main_job.toml");

/// The results of all jobs.
#[derive(Serialize)]
struct Batch {
    command: &'static str,
    jobs: Vec<Finished>,
    failed: usize,
    notes: Vec<String>,
    files: Vec<Written>,
}

#[derive(Serialize)]
struct Finished {
    #[serde(skip)]
    title: String,
    line: usize,
    failed: bool,
    #[serde(flatten)]
    report: Option<Report>,
}

pub fn main_job(out: &Path, console: &Console) -> Result<Status> {
    let start = Instant::now();
    let jobs = job_file::parse(MAIN_JOB, Path::new("the main job"), out)?;
    jobs.iter().try_for_each(|listed| listed.job.probe_outputs())?;
    Batch::run("main", &jobs, console).present(String::new(), start, console)
}

pub fn job_file(path: &Path, out: &Path, console: &Console) -> Result<Status> {
    let start = Instant::now();
    let jobs = job_file::parse(&job_file::read(path)?, path, out)?;
    let batch = Batch::run("run", &jobs, console);
    let titled = |job: &Finished| {
        let report = job.report.as_ref().filter(|report| !report.text.is_empty())?;
        Some(format!("{}\n{}\n", job.title, report.text))
    };
    batch.present(batch.jobs.iter().filter_map(titled).collect(), start, console)
}

impl Batch {
    /// Runs the jobs, and tells of every failure.
    fn run(command: &'static str, jobs: &[Listed], console: &Console) -> Self {
        let bare: Vec<_> = jobs.iter().map(|listed| listed.job.clone()).collect();
        bare.iter().for_each(messages::warn_if_long);
        let mut batch =
            Self { command, jobs: Vec::new(), failed: 0, notes: Vec::new(), files: Vec::new() };
        for (listed, result) in jobs.iter().zip(run_all(&bare, |job| console.bars.watch(job))) {
            let title = listed.title();
            let status =
                result.as_ref().err().map(|error| messages::fail_in(&format!("{title}: "), error));
            let failed = status > Some(Status::Success);
            batch.failed += usize::from(failed);
            if let Ok(report) = &result {
                batch.notes.extend(report.notes.iter().map(|note| format!("{title}: {note}")));
                batch.files.extend_from_slice(&report.files);
            }
            batch.jobs.push(Finished { title, line: listed.line, failed, report: result.ok() });
        }
        batch.files.sort_by(|p, q| p.path.cmp(&q.path));
        batch
    }

    fn present(&self, mut text: String, start: Instant, console: &Console) -> Result<Status> {
        messages::warn(&self.notes);
        if !console.quiet {
            text += &self.summary(start.elapsed().as_secs_f64());
        }
        console.results(&text, self)?;
        Ok(if self.failed > 0 { Status::Failure } else { Status::Success })
    }

    fn summary(&self, seconds: f64) -> String {
        let mut text = messages::files(&self.files);
        if let Some(ratio) = self.jobs.iter().rev().find_map(|job| job.report.as_ref()?.last_ratio)
        {
            text +=
                &format!("k^2/f(k) = {ratio} at k = {}, error {:+.6e}\n", ratio.k(), ratio.error());
        }
        text + &match self.failed {
            0 => format!("done in {seconds:.2} s\n"),
            failed => format!("{failed} of {} jobs failed, in {seconds:.2} s\n", self.jobs.len()),
        }
    }
}
