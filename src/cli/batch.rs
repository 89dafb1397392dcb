//! Runs the main job, or a job file, and sums up.

use std::path::Path;
use std::time::Instant;

use nimsieve::Result;
use nimsieve::job::{Report, run_all};

use super::bars::Bars;
use super::job_file::{self, Listed};
use super::messages::{self, Status, print};

pub const MAIN_JOB: &str = include_str!("main_job.toml");

pub fn main_job(out: &Path, bars: &Bars, quiet: bool) -> Result<Status> {
    let start = Instant::now();
    let jobs = job_file::parse(MAIN_JOB, Path::new("the main job"), out)?;
    jobs.iter()
        .try_for_each(|listed| listed.job.probe_outputs())?;
    let (reports, status) = run(&jobs, bars);
    if !quiet {
        print(&summary(&reports, jobs.len(), start))?;
    }
    Ok(status)
}

pub fn job_file(path: &Path, out: &Path, bars: &Bars, quiet: bool) -> Result<Status> {
    let start = Instant::now();
    let jobs = job_file::parse(&job_file::read(path)?, path, out)?;
    let (reports, status) = run(&jobs, bars);
    for (listed, report) in reports.iter().filter(|(_, report)| !report.text.is_empty()) {
        print(&format!("{}\n{}\n", listed.title(), report.text))?;
    }
    if !quiet {
        print(&summary(&reports, jobs.len(), start))?;
    }
    Ok(status)
}

/// The reports of the jobs that succeeded, and the worst status. Every failure is told.
fn run<'a>(jobs: &'a [Listed], bars: &Bars) -> (Vec<(&'a Listed, Report)>, Status) {
    let bare: Vec<_> = jobs.iter().map(|listed| listed.job.clone()).collect();
    let (mut reports, mut status) = (Vec::new(), Status::Success);
    for (listed, result) in jobs
        .iter()
        .zip(run_all(&bare, |job| bars.watch(job, false)))
    {
        match result {
            Ok(report) => {
                let notes: Vec<_> = report
                    .notes
                    .iter()
                    .map(|note| format!("{}: {note}", listed.title()))
                    .collect();
                messages::warn(&notes);
                reports.push((listed, report));
            }
            Err(error) => {
                messages::fail_in(&format!("{}: ", listed.title()), &error);
                status = Status::Failure;
            }
        }
    }
    (reports, status)
}

fn summary(reports: &[(&Listed, Report)], jobs: usize, start: Instant) -> String {
    let mut files: Vec<_> = reports
        .iter()
        .flat_map(|(_, report)| &report.files)
        .collect();
    files.sort_by_key(|file| &file.path);
    let mut text = messages::files(files);
    if let Some(ratio) = reports
        .iter()
        .rev()
        .find_map(|(_, report)| report.last_ratio)
    {
        text += &format!(
            "k^2/f(k) = {ratio} at k = {}, error {:+.6e}\n",
            ratio.k(),
            ratio.error()
        );
    }
    let seconds = start.elapsed().as_secs_f64();
    text + &match jobs - reports.len() {
        0 => format!("done in {seconds:.2} s\n"),
        failed => format!("{failed} of {jobs} jobs failed, in {seconds:.2} s\n"),
    }
}
