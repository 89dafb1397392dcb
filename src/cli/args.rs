//! The command line, as clap derives it. The commands that make jobs are the library's own structs.

use std::path::PathBuf;

use clap::{Arg, Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;
use nimsieve::job::{CheckJob, Job, VerifyJob};

/// The folder for outputs, unless the user names another.
pub const DEFAULT_OUT: &str = "out";

/// The most threads: more than any machine has cores, and few enough for their stacks to fit.
const MAX_THREADS: u16 = 1024;
/// The greatest width of the help. Longer lines are hard to read, however wide the terminal.
const MAX_HELP_COLUMNS: usize = 100;

/// The heading of the options that every command has.
const COMMON: &str = "Common options";

const EXAMPLES: &str = "\
Examples:
  nimsieve                                    the main job, into out/
  nimsieve grid wythoff --size 500 -o w.png   one heatmap
  nimsieve seq A130747 --terms 20             a b-file
  nimsieve pi --at 1e12                       one f(k), and its ratio

Counts may be typed as 1000000, 1_000_000, 1,000,000, 1e6 or 10^6.
Exit status: 0 done; 1 an output or a check failed; 2 the request was refused.";

/// Exact pictures and tables of NimHof games (A307296) and the Mancala sieve (A130747).
///
/// With no command it runs the main job: the nine games as heatmaps, a million terms of the sieve,
/// and the limit k^2/f(k) -> Pi as a table and a plot.
#[derive(Parser)]
#[command(name = "nimsieve", version, max_term_width = MAX_HELP_COLUMNS, after_help = EXAMPLES)]
pub struct CommandLine {
    /// The folder for the main job's files. Default: out.
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// How many threads to use. Default: one for each core.
    #[arg(long, value_name = "N", value_parser = thread_count, global = true, help_heading = COMMON)]
    pub threads: Option<u16>,
    /// Show no progress and no list of files; results and warnings still appear.
    #[arg(short, long, global = true, help_heading = COMMON)]
    pub quiet: bool,
    /// Print the results as one line of JSON.
    #[arg(long, global = true, help_heading = COMMON)]
    pub json: bool,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Job(Box<Job>),
    Check {
        /// The files, or - for standard input; a name such as b130747.txt or a307296.png says what
        /// it should hold.
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        #[command(flatten)]
        options: Box<CheckJob>,
    },
    Verify(VerifyJob),
    Run(RunArguments),
    /// Show the games and sequences that are known by name.
    #[command(
        after_help = "Examples:\n  nimsieve list\n  nimsieve list queens\n  nimsieve list 0,1 1,1 1,0"
    )]
    List {
        /// Show only those with these words in their number, name or description, or these rules.
        #[arg(value_name = "WORD")]
        words: Vec<String>,
    },
    /// Print a script that completes commands in a shell.
    #[command(after_help = "Examples:\n  source <(nimsieve completions bash)")]
    Completions {
        /// The shell.
        shell: Shell,
    },
}

/// Run the jobs of a TOML file.
///
/// The file has a table such as `[[grid]]` for each job: grid, seq, pi, zeros, gallery or board.
/// Its keys are the command's options, with game, games, name or stones for the argument and output
/// for a list of files.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  nimsieve run --example > jobs.toml\n  nimsieve run jobs.toml --out figures"
)]
pub struct RunArguments {
    /// The job file.
    #[arg(value_name = "JOBS.toml", required_unless_present = "example")]
    pub file: Option<PathBuf>,
    /// The folder that the outputs are relative to. Default: out.
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Print the main job's file, as a starting point.
    #[arg(long, conflicts_with_all = ["file", "out"])]
    pub example: bool,
}

/// Parses the program's arguments.
pub fn parse() -> Result<CommandLine, clap::Error> {
    CommandLine::from_arg_matches(&parser().try_get_matches()?)
}

/// The parser. `-h` shows a command's main options, which are those without a heading.
fn parser() -> clap::Command {
    let hide_if_headed = |option: Arg| match option.get_help_heading() {
        Some(_) => option.hide_short_help(true),
        None => option,
    };
    CommandLine::command().mut_subcommands(|command| command.mut_args(hide_if_headed))
}

fn thread_count(text: &str) -> Result<u16, String> {
    match nimsieve::parse_count(text).map(u16::try_from) {
        Ok(Ok(count @ 1..=MAX_THREADS)) => Ok(count),
        _ => Err(format!("choose from 1 to {MAX_THREADS} threads")),
    }
}

/// The script of `nimsieve completions`.
pub fn completions(shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut parser(), "nimsieve", &mut script);
    String::from_utf8_lossy(&script).into()
}
