//! What every kind of job provides, and what it is given to run.

use std::io::Write;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock, PoisonError};

use rayon::prelude::*;

use super::memory::Share;
use crate::error::{Refusal, Result};
use crate::format::metadata::RecordedCommand;
use crate::format::table::TablePart;
use crate::format::{Figure, Format, Product};
use crate::job::Outcome;
use crate::job::files::output::Output;
use crate::job::options::outputs::OutputPlan;
use crate::progress::Progress;
use crate::render::Paper;
use crate::render::figure::page::Page;
use crate::render::figure::scene::Scene;

pub(in crate::job) trait Task: Sync {
    fn name(&self) -> String;

    /// What it can make.
    fn products(&self) -> &'static [Product] {
        &[]
    }

    /// Its outputs, `-` among them, and the format that was named for that.
    fn outputs(&self) -> (Vec<PathBuf>, Option<Format>) {
        Default::default()
    }

    /// The files that it reads.
    fn inputs(&self) -> &[PathBuf] {
        &[]
    }

    /// The size of its pictures in print.
    fn paper(&self) -> Paper {
        Paper::default()
    }

    /// The format of `-` unless another is named.
    fn text_table(&self) -> Format {
        Format::Csv
    }

    /// Refuses options that are past a limit or make no sense together.
    fn validate(&self, _demand: &OutputPlan) -> Result<(), Refusal> {
        Ok(())
    }

    /// An estimate of the peak memory, for a valid task.
    fn estimate(&self, demand: &OutputPlan) -> u64;

    /// About how many nanoseconds of one core a valid task takes, if that can be long.
    fn work(&self, _demand: &OutputPlan) -> f64 {
        0.0
    }

    /// The bytes that its output in a format is sure to have, if that can be large.
    fn least_bytes(&self, _format: Format) -> u64 {
        0
    }

    /// An option, and a value for it with which the task would take at most `bytes`.
    fn smaller(&self, _demand: &OutputPlan, _bytes: u64) -> Option<(&'static str, String)> {
        None
    }

    fn execute(&self, context: &Context<'_>) -> Result<Outcome>;
}

/// Where a running task puts what it makes.
pub(in crate::job) struct Context<'a> {
    pub demand: &'a OutputPlan,
    pub outputs: &'a [Output<'a>],
    pub memory: &'a Share<'a>,
    pub progress: &'a dyn Progress,
    pub notes: Mutex<Vec<String>>,
    /// For a caller who wants the figure itself.
    pub figure: OnceLock<Figure>,
}

impl Context<'_> {
    pub fn note(&self, note: String) {
        let mut notes = self.notes.lock().unwrap_or_else(PoisonError::into_inner);
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    /// Appends to every table.
    pub fn tabulate(&self, part: TablePart<'_>) -> Result<()> {
        self.outputs.iter().try_for_each(|output| {
            let pieces = part.encode(output.format);
            output.with(|mut to| pieces.iter().try_for_each(|piece| to.write_all(piece)))
        })
    }

    /// Draws a scene for each of some pages, and hands it to the pictures on that page.
    pub fn draw(
        &self,
        pages: &[Page],
        recipe: &RecordedCommand,
        draw: &dyn Fn(Page) -> Result<Scene>,
    ) -> Result<()> {
        for &page in pages {
            let figure = Figure { scene: draw(page)?, command: recipe.clone() };
            figure.notes().iter().for_each(|note| self.note(note.clone()));
            let pictures = self
                .outputs
                .par_iter()
                .filter(|output| self.demand.page(output.format) == Some(page));
            pictures.try_for_each(|output| output.with(|to| figure.write(output.format, to)))?;
            if self.demand.wants_figure {
                let _ = self.figure.set(figure);
            }
        }
        Ok(())
    }
}
