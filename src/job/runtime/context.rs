//! Where a running task puts what it makes: parts of tables, drawings and notes.
//!
//! The task need not know which outputs there are. Each part or drawing goes to all that can hold
//! it.

use std::io::Write;
use std::sync::{Mutex, OnceLock, PoisonError};

use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::format::latex::LatexTables;
use crate::format::metadata::RecordedCommand;
use crate::format::table::TablePart;
use crate::format::{Figure, Format};
use crate::job::files::output::Output;
use crate::job::memory::budget::Share;
use crate::job::options::outputs::OutputPlan;
use crate::progress::Progress;
use crate::render::figure::page::Page;
use crate::render::figure::scene::Scene;

pub(in crate::job) struct Context<'a> {
    pub plan: &'a OutputPlan,
    pub memory: &'a Share<'a>,
    /// The part of `memory` that is not for scans.
    pub(super) fixed_bytes: u64,
    pub progress: &'a dyn Progress,
    /// The outputs of the plan, opened.
    pub(super) outputs: &'a [Output<'a>],
    pub(super) notes: Mutex<Vec<String>>,
    /// The figure that was drawn, if the caller wants it in memory.
    pub(super) figure: OnceLock<Figure>,
}

impl<'a> Context<'a> {
    /// The outputs in one format, for a task that writes them itself.
    pub fn outputs_in(&self, format: Format) -> impl Iterator<Item = &'a Output<'a>> + use<'a> {
        self.outputs.iter().filter(move |output| output.format == format)
    }

    /// Adds a warning to the report, unless it has that one already.
    pub fn note(&self, note: String) {
        let mut notes = self.notes.lock().unwrap_or_else(PoisonError::into_inner);
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    /// Appends a part to every output that can hold it as a table.
    pub fn write_tables(&self, part: TablePart<'_>) -> Result<()> {
        self.outputs.iter().try_for_each(|output| {
            let pieces = part.encode(output.format);
            output.write_with(|mut to| pieces.iter().try_for_each(|piece| to.write_all(piece)))
        })
    }

    /// Stops the job unless the budget has the memory that its scan holds now.
    pub fn cover_scan(&self, held_bytes: u64) -> Result<()> {
        let bytes = self.fixed_bytes.saturating_add(held_bytes);
        self.memory.cover(bytes).map_err(|cause| self.stopped_by(&cause))
    }

    /// The error of a job that cannot go on. Unlike a file, the stream cannot be taken back.
    pub fn stopped_by(&self, cause: &Error) -> Error {
        Error::Stopped(match self.plan.stream_format() {
            Some(_) => format!("standard output was cut short: {cause:#}"),
            None => format!("{cause:#}"),
        })
    }

    /// Writes the `.tex` outputs, if there are any.
    pub fn write_latex(&self, tables: impl FnOnce() -> LatexTables) -> Result<()> {
        if !self.plan.has(Format::Tex) {
            return Ok(());
        }
        let file = tables().typeset(self.plan.line_points());
        file.notes.iter().for_each(|note| self.note(note.clone()));
        self.write_tables(TablePart::Latex(&file))
    }

    /// Draws a scene for each of some pages, and writes it to the pictures on that page.
    pub fn write_pictures(
        &self,
        pages: &[Page],
        command: &RecordedCommand,
        draw: &dyn Fn(Page) -> Result<Scene>,
    ) -> Result<()> {
        for &page in pages {
            let figure = Figure { scene: draw(page)?, command: command.clone() };
            figure.notes().iter().for_each(|note| self.note(note.clone()));
            let is_on_page = |output: &&Output<'_>| self.plan.page_of(output.format) == Some(page);
            let pictures = self.outputs.par_iter().filter(is_on_page);
            pictures
                .try_for_each(|output| output.write_with(|to| figure.write(output.format, to)))?;
            if self.plan.returns_figure {
                self.figure.get_or_init(|| figure);
            }
        }
        Ok(())
    }
}
