//! The commands, and the options that all of them share.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use super::check::Check;
use super::options::JobOptions;

const MOST_THREADS: u16 = 1024;

/// Exact pictures and tables of NimHof games (A307296) and the Mancala sieve (A130747)
///
/// With no command it runs the main job: the nine games as heatmaps, a million terms of the sieve,
/// and the limit k^2/f(k) -> Pi as a table and a plot.
#[derive(Parser)]
#[command(
    name = "nimsieve",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  nimsieve                                    the main job, into out/
  nimsieve grid wythoff --size 500 -o w.png   one heatmap
  nimsieve seq A130747 --terms 20             a b-file
  nimsieve pi --at 1e12                       one f(k), and its ratio

Counts may be typed as 1000000, 1_000_000, 1,000,000, 1e6 or 10^6.
Exit status: 0 done; 1 an output or a check failed; 2 the request was refused."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// The folder for the main job's files [default: out]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,

    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = threads, help_heading = "Common options")]
    pub threads: Option<u16>,

    /// Show no progress and no list of files; results and warnings still appear
    #[arg(short, long, global = true, help_heading = "Common options")]
    pub quiet: bool,

    /// Print the results as one line of JSON
    #[arg(long, global = true, help_heading = "Common options")]
    pub json: bool,
}

fn threads(text: &str) -> Result<u16, String> {
    match nimsieve::parse_count(text).map(u16::try_from) {
        Ok(Ok(count @ 1..=MOST_THREADS)) => Ok(count),
        _ => Err(format!("choose from 1 to {MOST_THREADS} threads")),
    }
}

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Make(Box<JobOptions>),

    /// Say whether pictures, b-files, lists of terms, entries or tables agree with the mathematics
    #[command(after_help = "\
Examples:
  nimsieve check b130747.txt
  nimsieve check table.tex grid.npy --as wythoff
  nimsieve check row.txt --as A307296 --row 3
  nimsieve check a307296.png --save-colormap colors.csv

Exit status: 0 it agrees; 1 it differs; 2 it is not understood. Several files give the worst.")]
    Check(Box<Check>),

    /// Test this program on this CPU: published terms, identities, and fast code against slow
    #[command(after_help = "Examples:\n  nimsieve verify")]
    Verify,

    /// Run the jobs of a TOML file
    ///
    /// The file has [[grid]], [[seq]], [[pi]], [[zeros]] and [[gallery]] tables. Their keys are the
    /// commands' options, with game, games or name for the argument and output for a list of files.
    #[command(after_help = "\
Examples:
  nimsieve run --example > jobs.toml
  nimsieve run jobs.toml --out figures")]
    Run {
        /// The job file
        #[arg(value_name = "JOBS.toml", required_unless_present = "example")]
        file: Option<PathBuf>,

        /// The folder that the outputs are relative to [default: out]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,

        /// Print the main job's file, as a starting point
        #[arg(long, conflicts_with_all = ["file", "out"])]
        example: bool,
    },

    /// Show the games and sequences that are known by name
    #[command(after_help = "Examples:\n  nimsieve list")]
    List,

    /// Print a script that completes commands in a shell
    #[command(after_help = "Examples:\n  source <(nimsieve completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}
