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

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::ArgMatches;
use nimsieve::job::command_line::{CHECK, Command, MAKERS};
use nimsieve::job::{Job, JobFile};
use nimsieve::{Error, Result};

use self::args::DEFAULT_OUT;
use self::bars::Bars;
use self::console::Console;
use self::messages::Status;
use self::streams::print;

pub fn main() -> ExitCode {
    let status = match args::command_line().try_get_matches() {
        Ok(matches) => run(&matches),
        Err(error) if error.use_stderr() => Err(Error::Invalid(messages::one_line(&error))),
        Err(help) => help.print().map(|()| Status::Success).map_err(Error::Print),
    };
    status.unwrap_or_else(|error| messages::report_error(&error)).into()
}

fn run(matches: &ArgMatches) -> Result<Status> {
    let is_quiet = matches.get_flag("quiet");
    let bars = if is_quiet { Bars::hidden() } else { Bars::on_terminal() };
    // This comes before any other thread is started.
    threads::start(matches.get_one("threads").copied())?;
    signals::install(&bars).map_err(|error| {
        Error::Invalid(format!(
            "cannot watch for signals: {error}; allow more threads and open files"
        ))
    })?;
    let console = Console { bars, is_quiet, prints_json: matches.get_flag("json") };

    let out = matches.get_one::<PathBuf>("out").map(PathBuf::as_path);
    let default_out = Path::new(DEFAULT_OUT);
    match matches.subcommand() {
        None => batch::main_job(out.unwrap_or(default_out), &console),
        Some(("run", own)) => {
            let Some(file) = own.get_one::<PathBuf>("file") else {
                console.refuse_json("--example prints a job file there; drop one of them")?;
                return print(JobFile::MAIN_JOB).map(|()| Status::Success);
            };
            let own_out = own.get_one::<PathBuf>("out").map(PathBuf::as_path);
            batch::job_file(file, own_out.or(out).unwrap_or(default_out), &console)
        }
        Some(_) if out.is_some() => Err(Error::Invalid(
            "--out is for the main job and 'run'; name this command's files with -o".into(),
        )),
        Some(("list", arguments)) => {
            catalogue::print(arguments, &console).map(|()| Status::Success)
        }
        Some(("completions", own)) => {
            console.refuse_json("the script goes there; drop --json")?;
            print(&args::completions(own)).map(|()| Status::Success)
        }
        Some(("verify", _)) => console.run_and_present(&Job::Verify),
        Some(("check", own)) => {
            let files: Vec<_> = own.get_raw("files").into_iter().flatten().map(Path::new).collect();
            let Job::Check(job) = read_job(&CHECK, own)? else {
                unreachable!("the command is check")
            };
            check::run(&job, &files, &console)
        }
        Some((name, own)) => {
            let command = MAKERS.iter().find(|command| command.name == name);
            console.run_and_present(&read_job(command.expect("clap knows no other commands"), own)?)
        }
    }
}

/// Reads the job that was typed. Refuses a job that would overwrite a file that was read for it.
fn read_job(command: &Command, matches: &ArgMatches) -> Result<Job> {
    let settings = args::settings(command, matches);
    let job = (command.read)(&settings).map_err(|refusal| refusal.error)?;
    job.guard(&settings.files_read()).map_err(|refusal| refusal.error)?;
    Ok(job)
}
