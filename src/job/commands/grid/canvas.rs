//! Where a bare heatmap's rows of pixels go: straight into PNG files, or aside until all are there.

use std::io::{self, Read, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;

use super::GridJob;
use super::picture::Picture;
use crate::error::Result;
use crate::format::Format;
use crate::format::png::PngWriter;
use crate::job::files::output::Output;
use crate::job::runtime::task::Context;
use crate::nimhof::Grid;
use crate::render::Palette;
use crate::render::heatmaps::painter::Painter;

/// Pixels set aside stay in memory up to this, and then move to a scratch file.
pub(super) const SPOOL_BYTES: usize = 4 << 20;

type Png<'a> = (&'a Output<'a>, PngWriter<&'a Output<'a>>);

pub(super) struct Canvas<'a> {
    painter: Painter<'a>,
    pixels: (u64, u64),
    pngs: Vec<Png<'a>>,
    /// For a picture whose first row is computed last. Its faults are reported as an output's.
    spool: Option<(&'a Output<'a>, SpooledTempFile)>,
}

impl<'a> Canvas<'a> {
    pub fn new(job: &GridJob, context: &'a Context<'a>, palette: &'a Palette) -> Result<Self> {
        let (origin, picture) = (job.origin.unwrap_or_default(), Picture::of(job));
        let ((width, height), metadata) = (picture.pixels(), job.recipe().metadata(Format::Png));
        let begin = |output: &'a Output<'a>| {
            let writer = output
                .with(|to| PngWriter::new(to, width as u32, height as u32, &metadata, None))?;
            Ok((output, writer))
        };
        let outputs = context.outputs.iter().filter(|output| output.format == Format::Png);
        let spooled = outputs.clone().next().filter(|_| origin.is_bottom());
        Ok(Self {
            painter: Painter::new(palette, job.shown().size(), picture.zoom(), origin),
            pixels: (width, height),
            pngs: outputs.map(begin).collect::<Result<_>>()?,
            spool: spooled.map(|output| {
                (output, SpooledTempFile::new_in(SPOOL_BYTES, output.scratch_folder()))
            }),
        })
    }

    pub fn paint(&mut self, tile: &Grid) -> Result<()> {
        tile.rows().try_for_each(|values| {
            self.painter.paint(values, |row| match &mut self.spool {
                Some((output, spool)) => output.with(|_| spool.write_all(row)),
                None => write_row(&mut self.pngs, row),
            })
        })
    }

    pub fn finish(mut self) -> Result<()> {
        if let Some((output, mut spool)) = self.spool {
            let (width, height) = self.pixels;
            let mut row = vec![0; 3 * width as usize];
            for y in (0..height).rev() {
                output.with(|_| read_at(&mut spool, y * 3 * width, &mut row))?;
                write_row(&mut self.pngs, &row)?;
            }
        }
        self.pngs.into_iter().try_for_each(|(output, writer)| output.with(|_| writer.finish()))
    }
}

fn write_row(pngs: &mut [Png<'_>], row: &[u8]) -> Result<()> {
    pngs.iter_mut().try_for_each(|(output, writer)| output.with(|_| writer.write_row(row)))
}

fn read_at(from: &mut (impl Read + Seek), offset: u64, into: &mut [u8]) -> io::Result<()> {
    from.seek(SeekFrom::Start(offset))?;
    from.read_exact(into)
}
