//! What is asked of a job: its outputs, each with its format.

use std::collections::HashMap;
use std::path::PathBuf;

use crate::count::size_text;
use crate::error::{Refusal, Result, refuse};
use crate::format::{Format, Product};
use crate::job::files::paths::{disk, is_same_output, is_stream};
use crate::job::runtime::task::Task;
use crate::render::Paper;
use crate::render::figure::page::Page;

#[derive(Default)]
pub(in crate::job) struct OutputPlan {
    pub outputs: Vec<(PathBuf, Format)>,
    /// Whether the caller takes the figure itself.
    pub wants_figure: bool,
    pub paper: Paper,
}

impl OutputPlan {
    /// A task's own outputs. Refuses one in no format of the task, and two that are one file.
    pub fn of(task: &dyn Task) -> Result<Self, Refusal> {
        let ((paths, named), products) = (task.outputs(), task.products());
        let (mut demand, known) =
            (Self { paper: task.paper(), ..Self::default() }, Format::list(products));
        for path in paths {
            let name = path.display();
            let format = match is_stream(&path) {
                true => named.or(Some(task.text_table())),
                false => Format::of(&path),
            };
            let format = match format.filter(|format| format.holds(products)) {
                Some(format) => format,
                None if is_stream(&path) => {
                    refuse!("format" => "-o - needs a --format that this command writes; choose from {known}")
                }
                None => {
                    refuse!("output" => "the extension of {name} names no format of this command; use {known}")
                }
            };
            if demand.outputs.iter().any(|(earlier, _)| is_same_output(earlier, &path)) {
                refuse!("output" => "{name} is named twice as an output; name it once");
            }
            demand.outputs.push((path, format));
        }
        if named.is_some() && demand.stream().is_none() {
            refuse!("format" => "--format is for standard output, as a file's extension names its format; add -o -, or drop --format");
        }
        Ok(demand)
    }

    /// The figure alone.
    pub fn figure(task: &dyn Task) -> Result<Self> {
        if !task.products().contains(&Product::Picture) {
            refuse!("{} draws no figure; run the job instead", task.name());
        }
        Ok(Self { outputs: Vec::new(), wants_figure: true, paper: task.paper() })
    }

    /// Refuses outputs that are sure not to fit on their disk.
    pub fn require_room(&self, task: &dyn Task) -> Result<(), Refusal> {
        let mut needs = HashMap::new();
        for (path, format) in &self.outputs {
            let Some((disk, free)) = disk(path) else {
                continue;
            };
            let need: &mut u64 = needs.entry(disk).or_default();
            *need = need.saturating_add(task.least_bytes(*format));
            // A small file that fails does so at once anyway.
            if *need > free.max(1 << 24) {
                refuse!("output" => "{} needs at least {}, and its disk has {} free; ask for less, or write to another disk", path.display(), size_text(*need), size_text(free));
            }
        }
        Ok(())
    }

    pub fn formats(&self) -> impl Iterator<Item = Format> {
        self.outputs.iter().map(|&(_, format)| format)
    }

    pub fn stream(&self) -> Option<Format> {
        Some(self.outputs.iter().find(|(path, _)| is_stream(path))?.1)
    }

    pub fn has(&self, format: Format) -> bool {
        self.formats().any(|wanted| wanted == format)
    }

    pub fn has_pictures(&self) -> bool {
        self.wants_figure || self.formats().any(Format::is_picture)
    }

    /// The page of a picture in a format.
    pub fn page(&self, format: Format) -> Option<Page> {
        let is_print = format == Format::Pdf || self.paper.width.is_some();
        format.is_picture().then_some(if is_print { Page::Paper(self.paper) } else { Page::Screen })
    }

    /// The pages that the pictures need: at most one of each kind.
    pub fn pages(&self) -> Vec<Page> {
        let formats = self.formats().chain(self.wants_figure.then_some(Format::Png));
        let pages: Vec<_> = formats.filter_map(|format| self.page(format)).collect();
        [Page::Paper(self.paper), Page::Screen]
            .into_iter()
            .filter(|page| pages.contains(page))
            .collect()
    }

    pub fn has_tables(&self) -> bool {
        !self.formats().all(Format::is_picture)
    }

    /// Refuses the first of some options that is given, if no output is a picture.
    pub fn require_picture(&self, options: &[(&'static str, bool)]) -> Result<(), Refusal> {
        match first_given(options) {
            Some(option) if !self.has_pictures() => {
                refuse!(option => "--{option} changes only pictures, and no output is one; add a .png output, or drop --{option}")
            }
            _ => Ok(()),
        }
    }
}

pub(in crate::job) fn first_given(options: &[(&'static str, bool)]) -> Option<&'static str> {
    Some(options.iter().find(|(_, is_given)| *is_given)?.0)
}
