//! A job file whose jobs have all been checked, and how to run it.

use std::path::Path;

use super::parser;
use super::report::BatchReport;
use crate::error::{Result, refuse};
use crate::job::batch::run_all;
use crate::job::commands::Job;
use crate::job::files::input::read_text;
use crate::progress::Progress;

/// The size limit of a job file, with room for some ten thousand jobs. A larger file is surely
/// something else.
const MAX_FILE_BYTES: u64 = 1 << 20;

/// The jobs of a TOML file, as `nimsieve run` reads it.
///
/// ```
/// use nimsieve::job::JobFile;
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let out = folder.path();
/// let text = "[[seq]]\nname = 'A002491'\nterms = 3\noutput = 'f.txt'";
/// let batch = JobFile::parse(text, "jobs.toml", out)?.run(|_| ());
/// assert_eq!((batch.failed, batch.files[0].bytes), (0, 12));
/// assert_eq!(JobFile::main_job(out)?.jobs().len(), 13);
/// # Ok::<(), nimsieve::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct JobFile {
    jobs: Vec<Job>,
    /// The line on which each job's table starts.
    lines: Vec<usize>,
    /// The value of the key `command` in the JSON of the report.
    command: &'static str,
}

impl JobFile {
    /// The text of the main job, which `nimsieve` runs when it is given no command.
    pub const MAIN_JOB: &str = include_str!("main_job.toml");

    /// The main job, with its outputs in the folder `out`.
    pub fn main_job(out: impl AsRef<Path>) -> Result<Self> {
        Ok(Self { command: "main", ..Self::parse(Self::MAIN_JOB, "the main job", out)? })
    }

    /// Reads a job file in UTF-8 or, with a byte order mark, in UTF-16. The jobs' outputs go into
    /// the folder `out`.
    pub fn read(path: impl AsRef<Path>, out: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let text = read_text(path, MAX_FILE_BYTES + 1)?;
        if text.len() as u64 > MAX_FILE_BYTES {
            refuse!("{}: it is past the limit of 1 MiB for a job file; split it", path.display());
        }
        // Refuse other encodings, in which a name or a title would silently lose letters.
        if text.contains([char::REPLACEMENT_CHARACTER, '\0']) {
            refuse!("{}: it is not UTF-8 text; save it as UTF-8", path.display());
        }
        Self::parse(&text, path, out)
    }

    /// Parses the text of a job file. The jobs' outputs go into the folder `out`.
    ///
    /// Messages call the file `path`, and the inputs that it names are relative to the folder of
    /// `path`.
    pub fn parse(text: &str, path: impl AsRef<Path>, out: impl AsRef<Path>) -> Result<Self> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (lines, jobs) = parser::parse(&text, path.as_ref(), out.as_ref())?.into_iter().unzip();
        Ok(Self { jobs, lines, command: "run" })
    }

    /// The jobs, in the order of the file.
    pub fn jobs(&self) -> &[Job] {
        &self.jobs
    }

    /// Runs the jobs as [`run_all`] does. `watch` is called as each job begins, and returns the
    /// job's progress listener.
    pub fn run<P: Progress>(&self, watch: impl Fn(&Job) -> P + Sync) -> BatchReport {
        let mut batch = BatchReport::new(self.command);
        for ((job, &line), result) in
            self.jobs.iter().zip(&self.lines).zip(run_all(&self.jobs, watch))
        {
            batch.add(job, line, result);
        }
        batch.files.sort_by(|p, q| p.path.cmp(&q.path));
        batch
    }
}
