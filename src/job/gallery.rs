//! The job of `nimsieve gallery`.

use std::io::Write;
use std::path::PathBuf;

use super::output::Format;
use super::recipe::Recipe;
use super::task::{Context, Task};
use super::{Report, plot};
use crate::error::Result;
use crate::render::gallery::gallery;

/// Draws the catalogue's games side by side.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GalleryJob {
    /// `.png` or `.svg`.
    pub outputs: Vec<PathBuf>,
}

impl Task for GalleryJob {
    fn name(&self) -> String {
        "gallery".into()
    }

    fn outputs(&self) -> Vec<PathBuf> {
        self.outputs.clone()
    }

    fn formats(&self) -> &'static [Format] {
        &Format::PICTURES
    }

    fn estimate(&self) -> u64 {
        plot::estimate_drawing(4 << 20)
    }

    fn execute(&self, context: &mut Context<'_>, _: &mut (dyn Write + Send)) -> Result<Report> {
        context.progress.begin("drawing", 1);
        plot::write(context, &gallery(), &Recipe::new("gallery"))?;
        Ok(Report::default())
    }
}
