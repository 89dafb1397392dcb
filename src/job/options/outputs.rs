//! `-o` and `--format`: which outputs a job has, and the format and the page of each.
//!
//! A job says what was asked in an [`OutputRequest`]. The checked [`OutputPlan`] is the first thing
//! made of any job: the other options are checked against it, and the running task writes to it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::count::{grouped, size_text};
use crate::error::{Refusal, refuse};
use crate::format::{ContentKind, Format, latex};
use crate::job::files::identity::{Clash, LetterCase, OutputNames};
use crate::job::files::paths::{disk_of, is_stream};
use crate::render::Paper;
use crate::render::figure::page::Page;

/// The size up to which an output is begun even on a full disk. Such an output fails at once, with
/// the true cause.
const ALWAYS_TRIED_BYTES: u64 = 16 << 20;

/// The outputs that a job asks for, and what its command can put into them.
#[derive(Default)]
pub(in crate::job) struct OutputRequest {
    /// The paths of the outputs. `-` is the caller's stream.
    pub paths: Vec<PathBuf>,
    /// The format that was named for the stream.
    pub format: Option<Format>,
    pub paper: Paper,
    pub contents: &'static [ContentKind],
    /// The format of the stream if none was named.
    pub text_table: Option<Format>,
}

impl OutputRequest {
    fn format_of(&self, path: &Path) -> Result<Format, Refusal> {
        let format =
            if is_stream(path) { self.format.or(self.text_table) } else { Format::of(path) };
        let known = Format::list(self.contents);
        match format {
            Some(format) if format.holds(self.contents) => Ok(format),
            _ if is_stream(path) => {
                refuse!("format" => "-o - needs a --format that this command writes; choose from {known}")
            }
            _ => {
                refuse!("output" => "the extension of {} names no format of this command; use {known}", path.display())
            }
        }
    }
}

/// The outputs of a job, each in a format that the job can write.
pub(in crate::job) struct OutputPlan {
    pub outputs: Vec<(PathBuf, Format)>,
    /// Whether the caller takes the figure itself, in memory.
    pub returns_figure: bool,
    /// The size of the pictures that are laid out for print.
    paper: Paper,
}

impl OutputPlan {
    /// Gives each output its format. Refuses an output in no format of the command, and two outputs
    /// that are one file.
    pub fn new(request: OutputRequest) -> Result<Self, Refusal> {
        let mut output_names = OutputNames::new(LetterCase::OF_THIS_SYSTEM);
        let mut plan = Self { outputs: Vec::new(), returns_figure: false, paper: request.paper };
        for path in &request.paths {
            let format = request.format_of(path)?;
            match output_names.insert(path, path) {
                Some((Clash::SameFile, _)) => {
                    refuse!("output" => "{} is named twice as an output; name it once", path.display())
                }
                Some((Clash::Nested, earlier)) => {
                    refuse!("output" => "of the outputs {} and {}, one would be a folder for the other; rename one", earlier.display(), path.display())
                }
                None => {}
            }
            plan.outputs.push((path.clone(), format));
        }
        if request.format.is_some() && plan.stream_format().is_none() {
            refuse!("format" => "--format is for standard output, as a file's extension names its format; add -o -, or drop --format");
        }
        Ok(plan)
    }

    /// A plan that writes no files, and returns the figure in memory.
    pub fn figure_only(paper: Paper) -> Self {
        Self { outputs: Vec::new(), returns_figure: true, paper }
    }

    /// Refuses outputs that are sure not to fit on their disk. `min_bytes` gives the least size of
    /// an output in a format.
    pub fn require_room(&self, min_bytes: impl Fn(Format) -> u64) -> Result<(), Refusal> {
        let mut bytes_by_disk = HashMap::new();
        for (path, format) in &self.outputs {
            let Some(disk) = disk_of(path) else { continue };
            let bytes: &mut u64 = bytes_by_disk.entry(disk.id).or_default();
            *bytes = bytes.saturating_add(min_bytes(*format));
            if *bytes > disk.free_bytes.max(ALWAYS_TRIED_BYTES) {
                let [needed, free] = [*bytes, disk.free_bytes].map(size_text);
                refuse!("output" => "{} needs at least {needed}, and its disk has {free} free; ask for less, or write to another disk", path.display());
            }
        }
        Ok(())
    }

    /// Refuses an option of pictures that was `given`, if no output is a picture.
    pub fn refuse_without_picture(&self, given: Option<String>) -> Result<(), Refusal> {
        match given {
            Some(option) if !self.has_pictures() => {
                refuse!(unusable option => "--{option} changes only pictures, and no output is one; add a .png output, or drop --{option}")
            }
            _ => Ok(()),
        }
    }

    fn formats(&self) -> impl Iterator<Item = Format> {
        self.outputs.iter().map(|&(_, format)| format)
    }

    /// The format of the output `-`, if there is one.
    pub fn stream_format(&self) -> Option<Format> {
        self.outputs.iter().find(|(path, _)| is_stream(path)).map(|&(_, format)| format)
    }

    pub fn has(&self, format: Format) -> bool {
        self.formats().any(|wanted| wanted == format)
    }

    /// The length of the line that a `.tex` output must fit, if one was given.
    pub fn line_points(&self) -> Option<f32> {
        self.paper.width.map(|width| width.points() as f32)
    }

    /// Whether an output is a grid for people to read, `.txt` or `.tex`. Such a grid is oriented as
    /// a picture is.
    pub fn has_labelled_grid(&self) -> bool {
        self.formats().any(|format| format.holds(&[ContentKind::LabelledGrid]))
    }

    /// Whether an output is a grid for programs to read, `.csv` or `.npy`. Such a grid is a
    /// rectangle with a row for each y.
    pub fn has_whole_grid(&self) -> bool {
        self.formats().any(|format| format.holds(&[ContentKind::Grid]))
    }

    pub fn has_pictures(&self) -> bool {
        self.returns_figure || self.formats().any(Format::is_picture)
    }

    pub fn has_tables(&self) -> bool {
        !self.formats().all(Format::is_picture)
    }

    /// Whether an output is a table other than LaTeX.
    pub fn has_data(&self) -> bool {
        self.formats().any(Format::is_data)
    }

    /// Refuses a `.tex` output that would hold too many items. `option` asks for `count` of them,
    /// and `items` is their name.
    pub fn require_short_latex(
        &self,
        option: &'static str,
        count: u64,
        items: &str,
    ) -> Result<(), Refusal> {
        if self.has(Format::Tex) && count > latex::MAX_ITEMS {
            refuse!(option => "a .tex table is for reading, and is limited to {} {items}; ask for that many or fewer in place of {}, or choose another format", grouped(latex::MAX_ITEMS), grouped(count));
        }
        Ok(())
    }

    /// The page that a picture in a format is laid out for. A table has none.
    pub fn page_of(&self, format: Format) -> Option<Page> {
        let is_print = format == Format::Pdf || self.paper.width.is_some();
        format.is_picture().then_some(if is_print { Page::Paper(self.paper) } else { Page::Screen })
    }

    /// The pages that the pictures need: at most one of each kind.
    pub fn pages(&self) -> Vec<Page> {
        // A figure in memory is laid out as a PNG is.
        let formats = self.formats().chain(self.returns_figure.then_some(Format::Png));
        let needed: Vec<_> = formats.filter_map(|format| self.page_of(format)).collect();
        [Page::Paper(self.paper), Page::Screen]
            .into_iter()
            .filter(|page| needed.contains(page))
            .collect()
    }
}
