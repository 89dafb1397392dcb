//! The command line as clap knows it.
//!
//! The commands that make jobs are declared in the library, beside their code, and are only
//! translated here. clap splits the words and prints the help; the library reads the values.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, value_parser};
use clap_complete::Shell;
use nimsieve::job::command_line::{CHECK, Command, Folders, MAKERS, Parameter, Settings, Takes};

/// The folder for outputs, unless the user names another.
pub const DEFAULT_OUT: &str = "out";

/// The most threads: more than any machine has cores, and few enough for their stacks to fit.
const MAX_THREADS: u16 = 1024;
/// The greatest width of the help. Longer lines are hard to read, however wide the terminal.
const MAX_HELP_COLUMNS: usize = 100;

const ABOUT: &str =
    "Exact pictures and tables of NimHof games (A307296) and the Mancala sieve (A130747)";
const MAIN_JOB: &str = "With no command it runs the main job: the nine games as heatmaps, a million terms of the sieve, and the limit k^2/f(k) -> Pi as a table and a plot.";
const EXAMPLES: &str = "\
Examples:
  nimsieve                                    the main job, into out/
  nimsieve grid wythoff --size 500 -o w.png   one heatmap
  nimsieve seq A130747 --terms 20             a b-file
  nimsieve pi --at 1e12                       one f(k), and its ratio

Counts may be typed as 1000000, 1_000_000, 1,000,000, 1e6 or 10^6.
Exit status: 0 done; 1 an output or a check failed; 2 the request was refused.";

pub fn command_line() -> clap::Command {
    clap::Command::new("nimsieve")
        .version(env!("CARGO_PKG_VERSION"))
        .max_term_width(MAX_HELP_COLUMNS)
        .about(ABOUT)
        .long_about(format!("{ABOUT}\n\n{MAIN_JOB}"))
        .after_help(EXAMPLES)
        .arg(out_folder("The folder for the main job's files [default: out]"))
        .args(common_options().map(|option| option.global(true).help_heading("Common options")))
        .subcommands(MAKERS.iter().chain([&CHECK]).map(subcommand))
        .subcommands(own_commands())
}

fn common_options() -> [Arg; 3] {
    [
        option("threads", "How many threads to use [default: one for each core]")
            .value_name("N")
            .value_parser(thread_count),
        switch("quiet", "Show no progress and no list of files; results and warnings still appear")
            .short('q'),
        switch("json", "Print the results as one line of JSON"),
    ]
}

fn thread_count(text: &str) -> Result<u16, String> {
    match nimsieve::parse_count(text).map(u16::try_from) {
        Ok(Ok(count @ 1..=MAX_THREADS)) => Ok(count),
        _ => Err(format!("choose from 1 to {MAX_THREADS} threads")),
    }
}

/// The commands that the library does not declare, as they have no options of a job.
fn own_commands() -> [clap::Command; 4] {
    let job_file = Arg::new("file")
        .help("The job file")
        .value_name("JOBS.toml")
        .value_parser(value_parser!(PathBuf));
    [
        clap::Command::new("verify")
            .about("Test this program on this CPU: published terms, identities, and fast code against slow")
            .after_help("Examples:\n  nimsieve verify"),
        clap::Command::new("run")
            .about("Run the jobs of a TOML file")
            .long_about("Run the jobs of a TOML file\n\nThe file has [[grid]], [[seq]], [[pi]], [[zeros]], [[gallery]] and [[board]] tables. Their keys are the commands' options, with game, games, name or stones for the argument and output for a list of files.")
            .after_help("Examples:\n  nimsieve run --example > jobs.toml\n  nimsieve run jobs.toml --out figures")
            .arg(job_file.required_unless_present("example"))
            .arg(out_folder("The folder that the outputs are relative to [default: out]"))
            .arg(switch("example", "Print the main job's file, as a starting point").conflicts_with_all(["file", "out"])),
        clap::Command::new("list")
            .about("Show the games and sequences that are known by name")
            .arg(Arg::new("words").value_name("WORD").num_args(0..).help("Show only those with these words in their number, name or description"))
            .after_help("Examples:\n  nimsieve list\n  nimsieve list queens"),
        clap::Command::new("completions")
            .about("Print a script that completes commands in a shell")
            .after_help("Examples:\n  source <(nimsieve completions bash)")
            .arg(Arg::new("shell").help("The shell").value_name("SHELL").value_parser(value_parser!(Shell)).required(true)),
    ]
}

fn option(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help)
}

fn switch(name: &'static str, help: &'static str) -> Arg {
    option(name, help).action(ArgAction::SetTrue)
}

fn out_folder(help: &'static str) -> Arg {
    option("out", help).value_name("DIR").value_parser(value_parser!(PathBuf))
}

fn subcommand(command: &Command) -> clap::Command {
    let arguments = (command.parameters)().into_iter().map(argument);
    clap::Command::new(command.name)
        .about(command.about)
        .after_help(command.examples)
        .args(arguments)
}

fn argument(parameter: Parameter) -> Arg {
    let Parameter { name, short, takes, help, heading } = parameter;
    let bare = Arg::new(name).help(&help).help_heading(heading);
    let flag = bare.clone().long(name).short(short);
    let (argument, value_name) = match takes {
        Takes::Nothing => return flag.action(ArgAction::SetTrue),
        Takes::One(value)
        | Takes::OneOrArray(value)
        | Takes::Repeated(value)
        | Takes::List(value) => (flag, value),
        Takes::Assignments => (flag, "NAME=TEXT"),
        Takes::Text(value) => (flag.allow_hyphen_values(true), value),
        Takes::Several(value) => (flag.num_args(1..), value),
        Takes::Names(choices) => {
            (flag.help(format!("{help} [of: {}]", choices().join(", "))), "NAME[,NAME]")
        }
        Takes::Argument(value) => (bare.num_args(1..).required(true), value),
        Takes::Arguments(value) => (bare.num_args(1..).required(true), value),
        Takes::OptionalArguments(value) => (bare.num_args(1..), value),
    };
    let action = if takes.is_many() { ArgAction::Append } else { ArgAction::Set };
    let argument = argument.action(action).value_name(value_name);
    // A file's name need not be UTF-8, and the shell can complete it.
    if value_name.contains("FILE") {
        argument.value_parser(value_parser!(PathBuf))
    } else {
        argument
    }
}

/// The settings that were typed for one of the library's commands.
pub fn settings(command: &Command, matches: &ArgMatches) -> Settings<'static> {
    let mut settings =
        Settings::new(Folders { default_outputs: Path::new(DEFAULT_OUT), ..Folders::default() });
    for Parameter { name, takes, .. } in (command.parameters)() {
        if !matches!(takes, Takes::Nothing) {
            matches
                .get_raw(name)
                .into_iter()
                .flatten()
                .for_each(|value| settings.push(name, value));
        } else if matches.get_flag(name) {
            settings.push(name, "");
        }
    }
    settings
}

/// The script of `nimsieve completions`.
pub fn completions(matches: &ArgMatches) -> String {
    let shell: Shell = *matches.get_one("shell").expect("the shell is required");
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command_line(), "nimsieve", &mut script);
    String::from_utf8_lossy(&script).into()
}
