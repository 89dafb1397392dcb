//! The command line: arguments become jobs, and reports become text.
//!
//! This is part of the binary, and uses the library as any program could. [`args`] declares the
//! command line, [`console`] prints, and this module picks what to run.

mod args;
mod bars;
mod batch;
mod catalogue;
mod check;
mod console;
mod messages;
mod signals;
mod streams;
mod threads;

use std::path::Path;
use std::process::ExitCode;

use nimsieve::job::JobFile;
use nimsieve::{Error, Refusal, Result};

use self::args::{Command, CommandLine, DEFAULT_OUT, RunArguments};
use self::bars::Bars;
use self::console::Console;
use self::messages::Status;
use self::streams::print;

pub fn main() -> ExitCode {
    let status = match args::parse() {
        Ok(line) => run(line),
        Err(error) if error.use_stderr() => Err(Refusal::from(error).into()),
        Err(help) => help.print().map(|()| Status::Success).map_err(Error::Print),
    };
    status.unwrap_or_else(|error| messages::report_error(&error)).into()
}

fn run(line: CommandLine) -> Result<Status> {
    let bars = if line.quiet { Bars::hidden() } else { Bars::on_terminal() };
    // This comes before any other thread is started.
    threads::start(line.threads)?;
    signals::install(&bars).map_err(|error| {
        Error::Invalid(format!(
            "cannot watch for signals: {error}; allow more threads and open files"
        ))
    })?;
    let console = Console { bars, is_quiet: line.quiet, prints_json: line.json };

    let default_out = Path::new(DEFAULT_OUT);
    let out = line.out.as_deref().unwrap_or(default_out);
    match line.command {
        None => batch::main_job(out, &console),
        Some(Command::Run(RunArguments { file: Some(file), out: own_out, .. })) => {
            batch::job_file(&file, own_out.as_deref().unwrap_or(out), &console)
        }
        Some(Command::Run(_)) => {
            console.refuse_json("--example prints a job file there; drop one of them")?;
            print(JobFile::MAIN_JOB).map(|()| Status::Success)
        }
        Some(_) if line.out.is_some() => Err(Error::Invalid(
            "--out is for the main job and 'run'; name this command's files with -o".into(),
        )),
        Some(Command::Job(job)) => console.run_and_present(&job.with_default_output(default_out)),
        Some(Command::Check { files, options }) => check::run(&options, &files, &console),
        Some(Command::Verify(job)) => console.run_and_present(&job.into()),
        Some(Command::List { words }) => {
            catalogue::print(&words, &console).map(|()| Status::Success)
        }
        Some(Command::Completions { shell }) => {
            console.refuse_json("the script goes there; drop --json")?;
            print(&args::completions(shell)).map(|()| Status::Success)
        }
    }
}
