//! `nimsieve check`: a verdict for each file, and the worst status.

use std::path::PathBuf;

use clap::Args;
use nimsieve::job::{CheckJob, Job};
use nimsieve::oeis::Sequence;
use nimsieve::{Error, Result};
use serde_json::{Value, json};

use super::console::{Console, print};
use super::messages::{self, Status};
use super::options::Lines;

#[derive(Args)]
pub struct Check {
    /// The files, or - for standard input; a name such as b130747.txt or a307296.png says what it should hold
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// What the file should hold: a sequence, or any game
    #[arg(long = "as", value_name = "NAME")]
    subject: Option<Sequence>,

    /// Take the terms for a game's losing positions, y by x
    #[arg(long)]
    zeros: bool,

    #[command(flatten)]
    lines: Lines,

    /// Write a picture's colours, and print the command that redraws it
    #[arg(long, value_name = "FILE.csv")]
    save_colormap: Option<PathBuf>,

    /// Write a copy of a picture with the pixels that differ in red
    #[arg(long, value_name = "FILE.png")]
    diff: Option<PathBuf>,
}

impl Check {
    pub fn run(self, console: &Console) -> Result<Status> {
        let line = match self.lines.chosen().map_err(|refusal| refusal.error)? {
            Some((line, Some(_))) => {
                return Err(Error::Invalid(format!(
                    "a file holds one {}; name just that",
                    line.kind()
                )));
            }
            chosen => chosen.map(|(line, _)| line),
        };
        // Status 1 says that a file differs, so no failure may have it.
        let check = |file: &PathBuf| {
            let mut check = CheckJob::new(file);
            (check.subject, check.zeros, check.line) = (self.subject.clone(), self.zeros, line);
            (check.save_colormap, check.diff) = (self.save_colormap.clone(), self.diff.clone());
            console.run(&Job::Check(check)).map_err(|error| Error::Invalid(format!("{error:#}")))
        };
        if let [file] = &self.files[..] {
            return console.present(&check(file)?, false);
        }
        if self.save_colormap.is_some() || self.diff.is_some() {
            return Err(Error::Invalid(
                "--save-colormap and --diff are for one picture; check it alone".into(),
            ));
        }

        let (mut worst, mut checks) = (Status::Success, Vec::new());
        for file in &self.files {
            let name = file.display().to_string();
            let (status, value) = match check(file) {
                Ok(report) if console.json => (Status::of(&report), json!(report)),
                Ok(report) => print(&format!(
                    "{name}: {}",
                    report.text.trim_end().replace('\n', "\n  ") + "\n"
                ))
                .map(|()| (Status::of(&report), Value::Null))?,
                Err(error) => (
                    messages::fail(&error),
                    json!({"command": "check", "file": name, "agrees": null}),
                ),
            };
            worst = worst.max(status);
            checks.push(value);
        }
        let all = json!({"command": "check", "agrees": worst == Status::Success, "checks": checks, "notes": [], "files": []});
        console.results("", &all).map(|()| worst)
    }
}
