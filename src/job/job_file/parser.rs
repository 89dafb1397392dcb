//! Parses the TOML of a job file into checked jobs, or reports the first fault with its line.
//!
//! A table names a [`Command`], and the table's keys name that command's parameters. Each value is
//! turned into the text that would follow the flag on a command line, so both are read by the same
//! code.

use std::path::{Component, Path, PathBuf};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::{Error, Refusal, Result, quoted, refuse};
use crate::job::commands::MAKERS;
use crate::job::files::identity::{LetterCase, OutputNames};
use crate::job::files::paths::STREAM;
use crate::job::flags::command::Command;
use crate::job::flags::parameter::{Parameter, Takes};
use crate::job::flags::settings::{Folders, Settings};
use crate::job::memory::budget::Budget;
use crate::job::options::page;
use crate::job::requests::any::Job;
use crate::names::did_you_mean;

/// The memory that each byte of a text may take as tokens and values: `1,1,1` was measured at 120.
const BYTES_PER_TEXT_BYTE: u64 = 160;
/// The memory of a table or an array, which a bracket or the dot in a key may start.
const BYTES_PER_CONTAINER: u64 = 1200;
/// The memory of one job in the lists that hold the jobs, with room for those lists to grow.
const BYTES_PER_JOB: u64 = 6 * size_of::<ParsedJob>() as u64;
/// The memory to read and check one job: `--at` may name a million k, and their list is copied.
const READING_BYTES: u64 = 32 << 20;

/// Parses the text of the job file at `path`, and returns each job with the number of its line. The
/// jobs' outputs go into the folder `out`.
pub(super) fn parse(text: &str, path: &Path, out: &Path) -> Result<Vec<(usize, Job)>> {
    let folders = Folders {
        inputs: path.parent().unwrap_or(Path::new("")),
        outputs: out,
        default_outputs: out,
    };
    if let Err(cause) = require_memory(document_bytes(text)) {
        refuse!("{}: {cause}", path.display());
    }
    let line_ends = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    let mut parser = Parser { text, line_ends, folders, inputs: vec![path.to_owned()] };
    parser.jobs().map_err(|TextFault { offset, message }| {
        Error::Invalid(format!("{}, line {}: {message}", path.display(), parser.line_at(offset)))
    })
}

/// The most memory that parsing a text as TOML can take.
fn document_bytes(text: &str) -> u64 {
    let containers = text.bytes().filter(|byte| b"[{.".contains(byte)).count();
    BYTES_PER_TEXT_BYTE * text.len() as u64 + BYTES_PER_CONTAINER * containers as u64
}

/// Checks that `bytes` of memory are available now. The error gives the cause and the remedy.
fn require_memory(bytes: u64) -> Result<(), String> {
    let budget = Budget::available();
    if bytes > budget.bytes {
        return Err(format!("{}; allow more memory, or split the file", budget.shortfall(bytes)));
    }
    Ok(())
}

/// A fault in a job file: its message, and its byte offset in the text.
struct TextFault {
    offset: usize,
    message: String,
}

/// Returns a [`TextFault`] at an offset, with a formatted message.
macro_rules! fault {
    ($offset:expr, $($message:tt)+) => {
        return Err(TextFault { offset: $offset, message: format!($($message)+) })
    };
}

/// One `[[table]]` of the file.
struct JobTable<'a> {
    offset: usize,
    command: &'static Command,
    keys: &'a DeTable<'a>,
}

struct ParsedJob {
    job: Job,
    /// The byte offset of the job's table. `output_offset` is where its outputs are named.
    offset: usize,
    output_offset: usize,
}

struct Parser<'a> {
    text: &'a str,
    /// The offset of each line's LF.
    line_ends: Vec<usize>,
    folders: Folders<'a>,
    /// The job file, and the files that its jobs have read so far.
    inputs: Vec<PathBuf>,
}

impl Parser<'_> {
    fn line_at(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < offset)
    }

    fn jobs(&mut self) -> Result<Vec<(usize, Job)>, TextFault> {
        let document = match DeTable::parse(self.text) {
            Ok(document) => document,
            Err(error) => {
                let offset = error.span().map_or(0, |span| span.start);
                fault!(
                    offset,
                    "{}; this must be TOML, as 'nimsieve run --example' shows",
                    error.message()
                );
            }
        };
        // A job file should work on any system, and some do not tell names apart by case.
        let mut output_names = OutputNames::new(LetterCase::Ignored);
        let tables = tables(document.get_ref())?;
        let mut jobs = Vec::new();
        for table in &tables {
            // The jobs so far may hold long lists and fonts.
            require_memory(BYTES_PER_JOB * tables.len() as u64 + READING_BYTES)
                .map_err(|message| TextFault { offset: table.offset, message })?;
            let parsed = self.job(table)?;
            for output in parsed.job.outputs() {
                if let Some((clash, earlier)) = output_names.insert(&output, parsed.output_offset) {
                    let line = self.line_at(earlier);
                    fault!(
                        parsed.output_offset,
                        "{} {} the output of line {line}; rename one",
                        output.display(),
                        clash.verb()
                    );
                }
            }
            jobs.push(parsed);
        }
        // Only now are all the inputs known.
        for parsed in &jobs {
            if let Err(refusal) = parsed.job.guard(&self.inputs) {
                fault!(parsed.output_offset, "{refusal:#}");
            }
        }
        Ok(jobs.into_iter().map(|parsed| (self.line_at(parsed.offset), parsed.job)).collect())
    }

    fn job(&mut self, table: &JobTable<'_>) -> Result<ParsedJob, TextFault> {
        let parameters = (table.command.parameters)();
        let mut settings = Settings::new(self.folders);
        let mut key_offsets = Vec::new();
        for (key, value) in table.keys {
            let offset = key.span().start;
            let name = key.get_ref().replace('_', "-");
            let Some(parameter) = parameters.iter().find(|parameter| parameter.name == name) else {
                fault!(
                    offset,
                    "{}",
                    unknown("key", &name, parameters.iter().map(|parameter| parameter.name))
                );
            };
            if key_offsets.iter().any(|&(earlier, _)| earlier == name) {
                fault!(offset, "{name} is set twice, with - and with _; keep one");
            }
            key_offsets.push((parameter.name, offset));
            for text in values(parameter, value, offset)? {
                settings.push(parameter.name, text);
            }
        }
        let offset_of = |key: &str| {
            key_offsets.iter().find(|&&(name, _)| name == key).map(|&(_, offset)| offset)
        };
        for Parameter { name, takes, help, .. } in parameters {
            if matches!(takes, Takes::Argument(_)) && offset_of(name).is_none() {
                fault!(table.offset, "the job has no {name}; add a line {name} = \"...\". {help}");
            }
        }
        let at_its_key = |refusal: Refusal| TextFault {
            offset: refusal.option.and_then(offset_of).unwrap_or(table.offset),
            message: format!("{refusal:#}"),
        };
        let job = (table.command.read)(&settings).map_err(at_its_key)?;
        if job.streams().is_some() {
            fault!(
                table.offset,
                "the job has no output; add a line such as output = [\"terms.txt\"]"
            );
        }
        job.examine().map_err(at_its_key)?;
        page::require_room_for_figure(&job.request().outputs().paper).map_err(at_its_key)?;
        for input in settings.files_read() {
            if !self.inputs.contains(&input) {
                self.inputs.push(input);
            }
        }
        Ok(ParsedJob {
            job,
            offset: table.offset,
            output_offset: offset_of("output").unwrap_or(table.offset),
        })
    }
}

/// The tables of all commands, in the order of the text.
fn tables<'a>(document: &'a DeTable<'a>) -> Result<Vec<JobTable<'a>>, TextFault> {
    let mut tables = Vec::new();
    for (key, value) in document {
        let name = key.get_ref();
        let offset = key.span().start;
        let Some(command) = MAKERS.iter().find(|command| command.name == name) else {
            fault!(offset, "{}", unknown("table", name, MAKERS.iter().map(|command| command.name)));
        };
        let misplaced = || TextFault {
            offset,
            message: format!("start each job with [[{name}]], in double brackets"),
        };
        for item in value.get_ref().as_array().ok_or_else(misplaced)? {
            let keys = item.get_ref().as_table().ok_or_else(misplaced)?;
            tables.push(JobTable { offset: item.span().start, command, keys });
        }
    }
    if tables.is_empty() {
        fault!(0, "there are no jobs; see 'nimsieve run --example'");
    }
    tables.sort_unstable_by_key(|table| table.offset);
    Ok(tables)
}

fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.collect();
    let guess = did_you_mean(name, known.iter().copied());
    format!("unknown {what} {}; {guess}use {}", quoted(name), known.join(", "))
}

/// Converts the value of the key at `offset` into the values that would be typed for its parameter.
fn values(
    parameter: &Parameter,
    value: &Spanned<DeValue<'_>>,
    offset: usize,
) -> Result<Vec<String>, TextFault> {
    let key = parameter.name;
    let items = match (parameter.takes, value.get_ref()) {
        (Takes::Nothing, DeValue::Boolean(is_set)) => {
            return Ok(is_set.then(String::new).into_iter().collect());
        }
        (Takes::Nothing, _) => {
            fault!(offset, "{key} is a switch; write true or false, without quotes")
        }
        (Takes::One(_) | Takes::Text(_), DeValue::Array(_)) => {
            fault!(offset, "{key} takes one value; write it as for --{key}, in quotes")
        }
        // An empty list would count as no key, and then `pi` would take every k.
        (Takes::Several(_), DeValue::Array(items)) if items.is_empty() => {
            fault!(offset, "{key} is empty; give it a value, or leave it out")
        }
        (Takes::Assignments, DeValue::Table(table)) => return assignments(table, "", offset),
        (takes, DeValue::Array(items)) if takes.is_many() => &items[..],
        _ => std::slice::from_ref(value),
    };
    let mut texts = Vec::new();
    for item in items {
        let Some(text) = as_typed(item.get_ref()) else {
            fault!(offset, "{key} takes a number or a text in quotes; correct its value");
        };
        if key == "output" {
            check_output(&text, item.span().start)?;
        }
        texts.push(text);
    }
    Ok(texts)
}

/// Converts a TOML table into `NAME=TEXT` for each of its keys. TOML reads the key `b.y` as a table
/// within the table.
fn assignments(table: &DeTable<'_>, prefix: &str, offset: usize) -> Result<Vec<String>, TextFault> {
    let mut texts = Vec::new();
    for (key, value) in table {
        let name = format!("{prefix}{}", key.get_ref());
        match value.get_ref() {
            DeValue::String(text) => texts.push(format!("{name}={text}")),
            DeValue::Table(inner) => texts.extend(assignments(inner, &format!("{name}."), offset)?),
            _ => fault!(offset, "the label {} takes a text; put it in quotes", quoted(&name)),
        }
    }
    Ok(texts)
}

/// A value as it would be typed after its flag. An array is written with its brackets, as rules
/// are.
fn as_typed(value: &DeValue<'_>) -> Option<String> {
    Some(match value {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(number) => {
            i128::from_str_radix(number.as_str(), number.radix()).ok()?.to_string()
        }
        // The digits are kept as text, as a double would round a large count.
        DeValue::Float(number) => number.as_str().trim_start_matches('+').into(),
        DeValue::Array(items) => {
            let texts =
                items.iter().map(|item| as_typed(item.get_ref())).collect::<Option<Vec<_>>>()?;
            format!("[{}]", texts.join(","))
        }
        DeValue::Boolean(_) | DeValue::Datetime(_) | DeValue::Table(_) => return None,
    })
}

/// Refuses an output that is standard output, or lies outside the output folder. A job file may
/// come from someone else, so it writes only inside the folder that the user names.
fn check_output(name: &str, offset: usize) -> Result<(), TextFault> {
    if name == STREAM {
        fault!(
            offset,
            "a job file cannot write to standard output, which all its jobs share; name a file"
        );
    }
    let descend = |depth: usize, component| match component {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        Component::RootDir | Component::Prefix(_) => None,
    };
    if Path::new(name).components().try_fold(0, descend).is_none() {
        fault!(offset, "the output '{name}' leaves the output folder; name it relative to --out");
    }
    Ok(())
}
