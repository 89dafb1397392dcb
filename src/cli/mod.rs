//! The command line: arguments become jobs, and reports become text.

mod args;
mod bars;
mod batch;
mod check;
mod console;
mod heap;
mod job_file;
mod messages;
mod options;
mod signals;

use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use nimsieve::job::Job;
use nimsieve::oeis::CATALOGUE;
use nimsieve::{Error, Result};
use serde_json::json;

use self::args::{Cli, Command};
use self::bars::Bars;
use self::console::{Console, print};
use self::messages::Status;
use self::options::Folders;

/// Where outputs go unless the user says otherwise.
const OUT: &str = "out";

pub fn main() -> ExitCode {
    heap::share_if_limited();
    let status = match Cli::try_parse() {
        Ok(cli) => run(cli),
        Err(error) if error.use_stderr() => Err(Error::Invalid(messages::one_line(&error))),
        Err(help) => help.print().map(|()| Status::Success).map_err(Error::Print),
    };
    status.unwrap_or_else(|error| messages::fail(&error)).into()
}

fn run(cli: Cli) -> Result<Status> {
    let console = Console { bars: Bars::new(cli.quiet), quiet: cli.quiet, json: cli.json };
    signals::install(&console.bars);
    start_threads(cli.threads)?;
    let out = cli.out.as_deref();
    let job = match cli.command {
        None => return batch::main_job(out.unwrap_or(Path::new(OUT)), &console),
        Some(Command::Run { example: true, .. }) => {
            console.require_text("--example prints a job file there; drop one of them")?;
            return print(batch::MAIN_JOB).map(|()| Status::Success);
        }
        Some(Command::Run { file, out: own, .. }) => {
            let out = own.as_deref().or(out).unwrap_or(Path::new(OUT));
            return batch::job_file(&file.unwrap_or_default(), out, &console);
        }
        Some(_) if out.is_some() => {
            return Err(Error::Invalid(
                "--out is for the main job and 'run'; name this command's files with -o".into(),
            ));
        }
        Some(Command::List) => {
            let value = json!({"command": "list", "entries": CATALOGUE, "notes": [], "files": []});
            return console.results(&messages::catalogue(), &value).map(|()| Status::Success);
        }
        Some(Command::Completions { shell }) => {
            console.require_text("the script goes there; drop --json")?;
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "nimsieve", &mut script);
            return print(&String::from_utf8_lossy(&script)).map(|()| Status::Success);
        }
        Some(Command::Make(options)) => {
            let here = Path::new("");
            let folders = Folders {
                inputs: here,
                outputs: here,
                unnamed: Path::new(OUT),
                read: Default::default(),
            };
            let job = options
                .into_job(&folders)
                .and_then(|job| job.guard(&folders.read.borrow()).map(|()| job));
            job.map_err(|refusal| refusal.error)?
        }
        Some(Command::Check(check)) => return check.run(&console),
        Some(Command::Verify) => Job::Verify,
    };
    console.present(&console.run(&job)?, job.streams().is_some())
}

fn start_threads(threads: Option<u16>) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0).into());
    let refuse = |error| {
        Error::Invalid(format!("cannot start the threads: {error}; use fewer with --threads"))
    };
    pool.build_global().map_err(refuse)
}
