//! The outputs of the check of a picture: its colour map, and a copy with the faults marked.

use std::io::{self, Write};
use std::path::Path;

use crate::check::Verdict;
use crate::check::picture::ComparedPicture;
use crate::error::Result;
use crate::format::metadata::{self, shell_word};
use crate::format::png::PngWriter;
use crate::format::{Format, table};
use crate::job::runtime::context::Context;
use crate::render::{Rgb, faded};

/// The colour of a pixel that differs, over a faded gray copy of the picture.
const MARK: Rgb = [255, 0, 0];

impl ComparedPicture {
    /// Writes the marked copy and the colour map, if the job asks for them. Lines are added to the
    /// verdict to say whether the colour map was saved, and how to use it.
    pub(super) fn write_outputs(
        &self,
        colormap: Option<&Path>,
        verdict: &mut Verdict,
        context: &Context<'_>,
    ) -> Result<()> {
        for output in context.outputs_in(Format::Png) {
            output.write_with(|file| self.write_diff(file))?;
            if verdict.may_be_more_wrong {
                verdict.lines.push(
                    "at least the cells that the copy marks differ; the colours may hide others"
                        .into(),
                );
            }
        }
        let Some(colormap) = colormap else { return Ok(()) };
        if !verdict.agrees {
            context.outputs_in(Format::Csv).for_each(|output| output.withdraw());
            verdict.lines.push("no colour map is saved, as the picture does not agree".into());
            return Ok(());
        }
        for output in context.outputs_in(Format::Csv) {
            output.write_with(|mut to| {
                to.write_all(&table::colormap(&self.reading.colour_table()))
            })?;
        }
        let how = if self.reading.is_plain() {
            "pixel for pixel"
        } else {
            "in the nearest opaque 8-bit colours"
        };
        let turned = if self.reading.has_upright_rows() { ", but with level rows" } else { "" };
        verdict.lines.push(format!("this redraws it {how}{turned}:"));
        let colormap = shell_word(&colormap.to_string_lossy());
        verdict.lines.push(format!(
            "nimsieve grid {} --colormap {colormap} -o redrawn.png",
            self.reading.arguments(&self.game)
        ));
        Ok(())
    }

    fn write_diff(&self, to: impl Write) -> io::Result<()> {
        let (width, height) = (self.picture.size.width(), self.picture.size.height());
        let mut writer = PngWriter::new(to, width, height, &metadata::software(), None)?;
        for y in 0..height {
            let colour = |x: u32| {
                let [_, green, _] = self.picture.pixel(x, y).rgb();
                let is_wrong = self.reading.is_marked(y as usize * width as usize + x as usize);
                if is_wrong { MARK } else { faded([green; 3]) }
            };
            writer.write_row(&(0..width).flat_map(colour).collect::<Vec<_>>())?;
        }
        writer.finish()
    }
}
