//! `nimsieve check` on one file or several: a verdict for each, and the worst status of all.

use std::path::{Path, PathBuf};

use nimsieve::job::{CheckJob, Job, Outcome, Report};
use nimsieve::{Error, Result};
use serde_json::json;

use super::console::Console;
use super::messages::{self, Status};
use super::streams::print;

/// Checks each of `files`, and returns the worst status. `options` is the job as it was typed,
/// without a file.
pub fn run(options: &CheckJob, files: &[PathBuf], console: &Console) -> Result<Status> {
    let job_for = |file: &Path| {
        let mut job = options.clone();
        job.file = file.to_owned();
        Job::from(job)
    };
    if let [file] = files {
        let job = job_for(file);
        return console.present(&job, &run_one(&job, console)?);
    }
    if options.save_colormap.is_some() || options.diff.is_some() {
        return Err(Error::Invalid(
            "--save-colormap and --diff are for one picture; check it alone".into(),
        ));
    }

    let mut worst = Status::Success;
    let mut checks = Vec::new();
    for file in files {
        let name = file.display().to_string();
        match run_one(&job_for(file), console) {
            Ok(report) => {
                if !console.prints_json {
                    print(&format!("{name}: {}\n", report.text.trim_end().replace('\n', "\n  ")))?;
                }
                worst = worst.max(Status::of(&report));
                checks.push(json!(report));
            }
            Err(error) => {
                worst = worst.max(messages::report_error(&error));
                checks.push(json!({"command": "check", "file": name, "agrees": null}));
            }
        }
    }
    let agrees = worst == Status::Success;
    let all =
        json!({"command": "check", "agrees": agrees, "checks": checks, "notes": [], "files": []});
    console.print_results("", &all)?;
    Ok(worst)
}

/// Runs one check. Status 1 says that a file differs, so every error is made a refusal, which has
/// status 2.
fn run_one(job: &Job, console: &Console) -> Result<Report<Outcome>> {
    console.run(job).map_err(|error| match error {
        Error::Doubtful { .. } => error,
        _ => Error::Invalid(format!("{error:#}")),
    })
}
