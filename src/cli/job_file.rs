//! Job files. A table's keys are handed to its command's own parser, as if they were flags.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, Command, FromArgMatches, Subcommand};
use nimsieve::job::{Job, read_text};
use nimsieve::{Error, Refusal, Result};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::messages::one_line;
use super::options::{Folders, JobOptions};

const LARGEST_FILE: u64 = 1 << 20;

/// A job, and where its table starts.
pub struct Listed {
    pub job: Job,
    pub line: usize,
}

impl Listed {
    pub fn title(&self) -> String {
        format!("{} (line {})", self.job.name(), self.line)
    }
}

/// A job file's text, from UTF-8 or, with a byte order mark, UTF-16.
pub fn read(path: &Path) -> Result<String> {
    let refuse = |why: String| Error::Invalid(format!("{}: {why}", path.display()));
    let text = read_text(path, LARGEST_FILE + 1)?;
    if text.len() as u64 > LARGEST_FILE {
        return Err(refuse("it is past the limit of 1 MiB for a job file; split it".into()));
    }
    // A name or a title would silently lose its letters.
    if text.contains([char::REPLACEMENT_CHARACTER, '\0']) {
        return Err(refuse("it is not UTF-8 text; save it as UTF-8".into()));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Every job of the file at `path`, validated, with its outputs in the folder `out`.
pub fn parse(text: &str, path: &Path, out: &Path) -> Result<Vec<Listed>> {
    let locate = |(at, message): Fault| {
        Error::Invalid(format!("{}, line {}: {message}", path.display(), line_of(text, at)))
    };
    let parser = Parser {
        text,
        commands: JobOptions::augment_subcommands(Command::new("nimsieve")),
        folders: Folders {
            inputs: path.parent().unwrap_or(Path::new("")),
            outputs: out,
            unnamed: out,
            read: vec![path.to_owned()].into(),
        },
    };
    parser.jobs().map_err(locate)
}

/// Where in the text something is wrong, and what.
type Fault = (usize, String);

fn line_of(text: &str, at: usize) -> usize {
    1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count()
}

/// One key of a table, as the words of a command line.
struct Setting {
    key: String,
    at: usize,
    words: Vec<String>,
}

struct Parser<'a> {
    text: &'a str,
    commands: Command,
    folders: Folders<'a>,
}

impl Parser<'_> {
    fn jobs(&self) -> Result<Vec<Listed>, Fault> {
        let document = DeTable::parse(self.text).map_err(|error| {
            let at = error.span().map_or(0, |span| span.start);
            (
                at,
                format!(
                    "{}; this must be TOML, as 'nimsieve run --example' shows",
                    error.message()
                ),
            )
        })?;
        let mut tables = Vec::new();
        for (key, value) in document.get_ref() {
            let (name, at) = (key.get_ref(), key.span().start);
            let Some(command) = self.commands.find_subcommand(name.as_ref()) else {
                let known = self.commands.get_subcommands().map(Command::get_name);
                return Err((at, unknown("table", name, known)));
            };
            let misplaced = || (at, format!("start each job with [[{name}]], in double brackets"));
            for table in value.get_ref().as_array().ok_or_else(misplaced)? {
                tables.push((
                    table.span().start,
                    command,
                    table.get_ref().as_table().ok_or_else(misplaced)?,
                ));
            }
        }
        if tables.is_empty() {
            return Err((0, "there are no jobs; see 'nimsieve run --example'".into()));
        }
        tables.sort_unstable_by_key(|&(at, ..)| at);

        let mut claimed = HashMap::new();
        let (mut jobs, mut places) = (Vec::new(), Vec::new());
        for (start, command, table) in tables {
            let (job, at) = self.job(command, table, start)?;
            for output in job.outputs() {
                // Some file systems do not tell names apart by case.
                let name = tidied(&output).to_string_lossy().to_lowercase();
                if let Some(earlier) = claimed.insert(name, at) {
                    let line = line_of(self.text, earlier);
                    return Err((
                        at,
                        format!(
                            "{} is also the output of line {line}; rename one",
                            output.display()
                        ),
                    ));
                }
            }
            places.push(at);
            jobs.push(Listed { job, line: line_of(self.text, start) });
        }
        for (listed, at) in jobs.iter().zip(places) {
            listed
                .job
                .guard(&self.folders.read.borrow())
                .map_err(|refusal| (at, format!("{refusal:#}")))?;
        }
        Ok(jobs)
    }

    /// The job of one table, and where its outputs are named.
    fn job(
        &self,
        command: &Command,
        table: &DeTable<'_>,
        start: usize,
    ) -> Result<(Job, usize), Fault> {
        let settings = table
            .iter()
            .map(|(key, value)| self.setting(command, key.get_ref(), key.span().start, value));
        let settings = settings.collect::<Result<Vec<_>, _>>()?;
        let place = |key: &str| {
            settings.iter().find(|setting| setting.key == key).map(|setting| setting.at)
        };
        let argument = command.get_positionals().next().map(|arg| arg.get_id().as_str());
        let is_required = command.get_positionals().any(Arg::is_required_set);
        if let Some(key) = argument.filter(|key| is_required && place(key).is_none()) {
            return Err((
                start,
                format!("the job has no {key}; add a line such as {key} = \"A307296\""),
            ));
        }
        let output_at = place("output").unwrap_or(start);
        let blame = |refusal: Refusal| {
            (refusal.option.and_then(place).unwrap_or(start), format!("{refusal:#}"))
        };

        // The argument comes last, after a "--".
        let is_argument = |setting: &&Setting| Some(setting.key.as_str()) == argument;
        let (last, first): (Vec<_>, Vec<_>) = settings.iter().partition(is_argument);
        let words = first.into_iter().chain(last).flat_map(|setting| &setting.words);
        let options = self.options(command, words).map_err(|error| (start, one_line(&error)))?;
        let job = options.into_job(&self.folders).map_err(blame)?;
        if job.streams().is_some() {
            return Err((
                start,
                "the job has no output; add a line such as output = [\"terms.txt\"]".into(),
            ));
        }
        job.examine().map_err(blame)?;
        Ok((job, output_at))
    }

    fn options<'w>(
        &self,
        command: &'w Command,
        words: impl Iterator<Item = &'w String>,
    ) -> Result<JobOptions, clap::Error> {
        let line = ["nimsieve", command.get_name()].into_iter().chain(words.map(String::as_str));
        let alone = Command::new("nimsieve").subcommand(command.clone());
        JobOptions::from_arg_matches(&alone.try_get_matches_from(line)?)
    }

    /// Checks one key by itself, so that a fault is found on its own line.
    fn setting(
        &self,
        command: &Command,
        key: &str,
        at: usize,
        value: &Spanned<DeValue<'_>>,
    ) -> Result<Setting, Fault> {
        let key = &key.replace('_', "-");
        let Some(arg) = command.get_arguments().find(|arg| arg.get_id() == key) else {
            let known = command.get_arguments().map(|arg| arg.get_id().as_str());
            return Err((at, unknown("key", key, known)));
        };
        let words = self.words(arg, value, at)?;
        match self.options(command, words.iter()) {
            Err(error) if error.kind() != ErrorKind::MissingRequiredArgument => {
                Err((at, one_line(&error)))
            }
            _ => Ok(Setting { key: key.into(), at, words }),
        }
    }

    fn words(
        &self,
        arg: &Arg,
        value: &Spanned<DeValue<'_>>,
        at: usize,
    ) -> Result<Vec<String>, Fault> {
        let key = arg.get_id().as_str();
        let items = match (arg.get_action(), value.get_ref()) {
            (ArgAction::SetTrue, DeValue::Boolean(is_set)) => {
                return Ok(is_set.then(|| format!("--{key}")).into_iter().collect());
            }
            (ArgAction::SetTrue, _) => {
                return Err((
                    at,
                    format!("{key} is a switch; write true or false, without quotes"),
                ));
            }
            (ArgAction::Append, DeValue::Array(items)) => &items[..],
            (ArgAction::Set, DeValue::Array(_)) if !arg.is_positional() && key != "at" => {
                return Err((
                    at,
                    format!("{key} takes one value; write it as for --{key}, in quotes"),
                ));
            }
            _ => std::slice::from_ref(value),
        };
        let mut words = Vec::from_iter(arg.is_positional().then(|| "--".into()));
        for item in items {
            let Some(text) = word(item.get_ref()) else {
                return Err((
                    at,
                    format!("{key} takes a number or a text in quotes; correct its value"),
                ));
            };
            if key == "output" && text == "-" {
                let reason = "a job file cannot write to standard output, which all its jobs share; name a file";
                return Err((item.span().start, reason.into()));
            }
            if key == "output" && !stays_inside(Path::new(&text)) {
                return Err((
                    item.span().start,
                    format!(
                        "the output '{text}' leaves the output folder; name it relative to --out"
                    ),
                ));
            }
            words.push(if arg.is_positional() { text } else { format!("--{key}={text}") });
        }
        Ok(words)
    }
}

/// A value as it would be typed after its flag.
fn word(value: &DeValue<'_>) -> Option<String> {
    Some(match value {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(number) => {
            i128::from_str_radix(number.as_str(), number.radix()).ok()?.to_string()
        }
        // Its digits are kept, as a double would round a large count.
        DeValue::Float(number) => number.as_str().trim_start_matches('+').into(),
        DeValue::Array(items) => {
            let words =
                items.iter().map(|item| word(item.get_ref())).collect::<Option<Vec<_>>>()?;
            format!("[{}]", words.join(","))
        }
        DeValue::Boolean(_) | DeValue::Datetime(_) | DeValue::Table(_) => return None,
    })
}

fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.collect();
    let name: String = name.chars().take(40).collect();
    let similar = known
        .iter()
        .find(|known| strsim::damerau_levenshtein(known, &name.to_lowercase()) <= known.len() / 3);
    let guess = similar.map_or_else(String::new, |similar| format!("did you mean '{similar}'? "));
    format!("unknown {what} '{name}'; {guess}use {}", known.join(", "))
}

/// A path without `.`, and with `..` taken as far as the path's own folders go.
fn tidied(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components().filter(|component| *component != Component::CurDir) {
        if component == Component::ParentDir && tidy.file_name().is_some() {
            tidy.pop();
        } else {
            tidy.push(component);
        }
    }
    tidy
}

fn stays_inside(path: &Path) -> bool {
    tidied(path).components().all(|component| matches!(component, Component::Normal(_)))
}
