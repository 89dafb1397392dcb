//! Where a grid's rows of pixels go: straight into PNG files, or aside until all are there.

use std::io::{self, Read, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;

use super::GridJob;
use crate::error::Result;
use crate::format::png::PngWriter;
use crate::format::{Figure, Format};
use crate::job::output::Output;
use crate::job::task::Context;
use crate::nimhof::Grid;
use crate::render::Palette;
use crate::render::figure::Heatmap;
use crate::render::heatmap::Painter;
use crate::render::scene::opaque;

/// Pixels set aside stay in memory up to this, and then move to a scratch file.
pub(super) const SPOOL_BYTES: usize = 4 << 20;

type Png<'a> = (&'a Output<'a>, PngWriter<&'a Output<'a>>);

pub(super) struct Canvas<'a> {
    job: &'a GridJob,
    context: &'a Context<'a>,
    palette: &'a Palette,
    painter: Painter<'a>,
    /// For a bare heatmap.
    pngs: Vec<Png<'a>>,
    /// For a bare heatmap whose first row is computed last. Its faults are reported
    /// as those of an output.
    spool: Option<(&'a Output<'a>, SpooledTempFile)>,
    /// For a scene.
    rows: Vec<Vec<u8>>,
    numbers: Vec<u32>,
}

impl<'a> Canvas<'a> {
    pub fn new(job: &'a GridJob, context: &'a Context<'a>, palette: &'a Palette) -> Result<Self> {
        let (origin, (width, height)) = (job.origin.unwrap_or_default(), job.pixels());
        let metadata = job.recipe().metadata(Format::Png);
        let begin = |output: &'a Output<'a>| {
            let writer =
                output.with(|file| PngWriter::new(file, width as u32, height as u32, &metadata))?;
            Ok((output, writer))
        };
        let is_bare =
            |output: &&Output<'_>| output.format.is_picture() && !job.is_scene(context.demand);
        let bare = context.outputs.iter().filter(is_bare);
        let spooled = bare.clone().next().filter(|_| origin.is_bottom());
        Ok(Self {
            job,
            context,
            palette,
            painter: Painter::new(palette, job.oriented(true).1.size(), job.zoom(), origin),
            pngs: bare.map(begin).collect::<Result<_>>()?,
            spool: spooled.map(|output| {
                (
                    output,
                    SpooledTempFile::new_in(SPOOL_BYTES, output.scratch_folder()),
                )
            }),
            rows: Vec::new(),
            numbers: Vec::new(),
        })
    }

    pub fn paint(&mut self, tile: &Grid) -> Result<()> {
        if self.job.numbers {
            self.numbers.extend(tile.values());
        }
        tile.rows().try_for_each(|values| {
            self.painter.paint(values, |row| match &mut self.spool {
                Some((output, spool)) => output.with(|_| spool.write_all(row)),
                None if self.job.is_scene(self.context.demand) => {
                    self.rows.push(row.to_vec());
                    Ok(())
                }
                None => write_row(&mut self.pngs, row),
            })
        })
    }

    /// `greatest` is the greatest value painted.
    pub fn finish(mut self, greatest: u32) -> Result<()> {
        let (job, (width, height)) = (self.job, self.job.pixels());
        let origin = job.origin.unwrap_or_default();
        if let Some((output, mut spool)) = self.spool {
            let mut row = vec![0; 3 * width as usize];
            for y in 0..height {
                let painted = if origin.is_bottom() {
                    height - 1 - y
                } else {
                    y
                };
                output.with(|_| read_at(&mut spool, painted * 3 * width, &mut row))?;
                write_row(&mut self.pngs, &row)?;
            }
        }
        if !job.is_scene(self.context.demand) {
            return self
                .pngs
                .into_iter()
                .try_for_each(|(output, writer)| output.with(|_| writer.finish()));
        }
        if origin.is_bottom() {
            self.rows.reverse();
        }
        let heatmap = Heatmap {
            game: &job.game,
            cells: job.oriented(true).1,
            transposed: job.transpose,
            origin,
            zoom: job.zoom(),
            palette: self.palette,
            image: opaque(width as u32, height as u32, &self.rows.concat()),
            top: job.vmax.unwrap_or(greatest),
            greatest,
            numbers: &self.numbers,
        };
        let scene = if job.figure {
            heatmap.figure(job.title.as_deref())
        } else {
            heatmap.bare()
        };
        self.context.deliver(Figure {
            scene,
            recipe: job.recipe(),
        })
    }
}

fn write_row(pngs: &mut [Png<'_>], row: &[u8]) -> Result<()> {
    pngs.iter_mut()
        .try_for_each(|(output, writer)| output.with(|_| writer.write_row(row)))
}

fn read_at(from: &mut (impl Read + Seek), offset: u64, into: &mut [u8]) -> io::Result<()> {
    from.seek(SeekFrom::Start(offset))?;
    from.read_exact(into)
}
