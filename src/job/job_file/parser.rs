//! Parses the TOML of a job file into checked jobs, or reports the first fault with its line.

use std::path::Path;

use clap::{Command, Subcommand};
use toml::de::DeTable;

use super::defaults::{self, Defaults};
use super::table::{JobTable, TextFault, fault, unknown};
use crate::error::{Error, Refusal, Result, refuse};
use crate::job::arguments::files::Files;
use crate::job::batch::inputs_of;
use crate::job::commands::Job;
use crate::job::files::identity::{LetterCase, OutputNames};
use crate::job::memory::budget::Budget;
use crate::job::options::paper::require_room_for_figure;
use crate::job::runtime::admission::guard_inputs;
use crate::job::runtime::task::Arguments;

/// The memory that each byte of a text may take as tokens and values: `1,1,1` was measured at 120.
const BYTES_PER_TEXT_BYTE: u64 = 160;
/// The memory of a table or an array, which a bracket or the dot in a key may start.
const BYTES_PER_CONTAINER: u64 = 1200;
/// The memory of one job in the lists that hold the jobs, with room for those lists to grow.
const BYTES_PER_JOB: u64 = 6 * size_of::<Job>() as u64;
/// The memory to read and check one job: `--at` may name a million k, and their list is made
/// several times.
const READING_BYTES: u64 = 32 << 20;

/// Parses the text of the job file at `path`, and returns each job with the number of its line. The
/// jobs' outputs go into the folder `out`.
pub(super) fn parse(text: &str, path: &Path, out: &Path) -> Result<Vec<(usize, Job)>> {
    if let Err(cause) = require_memory(document_bytes(text)) {
        refuse!("{}: {cause}", path.display());
    }
    let line_ends = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    let parser = Parser { text, line_ends, path, out };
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

struct Parser<'a> {
    text: &'a str,
    /// The offset of each line's LF.
    line_ends: Vec<usize>,
    /// The job file.
    path: &'a Path,
    /// The folder of the outputs.
    out: &'a Path,
}

impl Parser<'_> {
    fn line_at(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < offset)
    }

    fn jobs(&self) -> Result<Vec<(usize, Job)>, TextFault> {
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
        let files = Files::In(self.path.parent().unwrap_or(Path::new("")).into());
        let commands = Job::augment_subcommands(Command::new("nimsieve"));
        let commands = commands.mut_subcommands(|command| files.serve(command));
        let tables = tables(document.get_ref(), &commands)?;
        let mut defaults = Defaults::of(document.get_ref(), &commands)?;
        // A job file should work on any system, and some do not tell names apart by case.
        let mut output_names = OutputNames::new(LetterCase::Ignored);
        let mut jobs = Vec::new();
        for table in &tables {
            // The jobs so far may hold long lists and fonts.
            require_memory(BYTES_PER_JOB * tables.len() as u64 + READING_BYTES)
                .map_err(|message| TextFault { offset: table.offset, message })?;
            let job = defaults.job(table, self.line_at(table.offset), self.out, check)?;
            let offset = table.offset_of("output");
            for output in job.outputs() {
                if let Some((clash, earlier)) = output_names.insert(&output, offset) {
                    let (verb, line) = (clash.verb(), self.line_at(earlier));
                    fault!(
                        offset,
                        "{} {verb} the output of line {line}; rename one",
                        output.display()
                    );
                }
            }
            jobs.push(job);
        }
        defaults.require_all_used()?;
        // Only now are all the inputs known.
        let inputs = [inputs_of(&jobs), vec![self.path.to_owned()]].concat();
        for (table, job) in tables.iter().zip(&jobs) {
            guard_inputs(job, &inputs).map_err(|refusal| table.fault_of(&refusal))?;
        }
        Ok(tables.iter().map(|table| self.line_at(table.offset)).zip(jobs).collect())
    }
}

/// Refuses a job that could not run in a batch.
fn check(job: &Job) -> Result<(), Refusal> {
    if job.streams().is_some() {
        refuse!("output" => "the job has no output; add a line such as output = [\"terms.txt\"]");
    }
    job.validate()?;
    require_room_for_figure(&job.output_request().paper)
}

/// The tables of all commands, in the order of the text.
fn tables<'a>(
    document: &'a DeTable<'a>,
    commands: &'a Command,
) -> Result<Vec<JobTable<'a>>, TextFault> {
    let mut tables = Vec::new();
    for (key, value) in document.iter().filter(|(key, _)| key.get_ref() != defaults::NAME) {
        let name = key.get_ref();
        let offset = key.span().start;
        let Some(command) = commands.find_subcommand(name.as_ref()) else {
            let known = commands.get_subcommands().map(Command::get_name).chain([defaults::NAME]);
            fault!(offset, "{}", unknown("table", name, known));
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
