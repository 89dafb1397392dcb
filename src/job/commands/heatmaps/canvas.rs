//! Writes the rows of a bare heatmap straight into its PNGs, as [`grid`](super::grid) computes
//! them.
//!
//! A PNG is written from the top. If the origin is at the bottom, the rows come in the wrong order,
//! and wait in a *spool* until all are there.

use std::io::{self, Read, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;

use crate::error::Result;
use crate::format::Format;
use crate::format::metadata::RecordedCommand;
use crate::format::png::PngWriter;
use crate::job::files::output::Output;
use crate::job::runtime::context::Context;
use crate::nimhof::Grid;
use crate::render::heatmaps::painter::Painter;
use crate::render::heatmaps::style::HeatmapStyle;
use crate::render::{Palette, Rgb};

/// The most bytes that the spool keeps in memory. A larger spool moves to a scratch file.
pub(in crate::job) const SPOOL_BYTES: usize = 4 << 20;

pub(in crate::job) struct Canvas<'a> {
    painter: Painter<'a>,
    files: Vec<PngFile<'a>>,
    spool: Option<Spool<'a>>,
}

struct PngFile<'a> {
    output: &'a Output<'a>,
    writer: PngWriter<&'a Output<'a>>,
}

struct Spool<'a> {
    /// The output whose scratch folder holds the spool, and which the spool's errors name.
    output: &'a Output<'a>,
    rows: SpooledTempFile,
    row_bytes: u64,
    row_count: u64,
}

impl<'a> Canvas<'a> {
    pub fn new(
        style: &'a HeatmapStyle<'a>,
        palette: &'a Palette,
        command: &RecordedCommand,
        context: &'a Context<'a>,
    ) -> Result<Self> {
        let (width, height) = style.panel_pixels();
        let metadata = command.metadata(Format::Png);
        let mut files = Vec::new();
        for output in context.outputs_in(Format::Png) {
            let begin = |to| PngWriter::new(to, width as u32, height as u32, &metadata, None);
            files.push(PngFile { output, writer: output.write_with(begin)? });
        }
        let spool = files.first().filter(|_| style.origin.is_bottom()).map(|file| Spool {
            output: file.output,
            rows: SpooledTempFile::new_in(SPOOL_BYTES, file.output.scratch_folder()),
            row_bytes: width * size_of::<Rgb>() as u64,
            row_count: height,
        });
        let painter = Painter::new(style, palette, style.zoom());
        Ok(Self { painter, files, spool })
    }

    /// Paints the next rows of cells.
    pub fn paint(&mut self, tile: &Grid) -> Result<()> {
        for row in tile.numbered_rows() {
            self.painter.paint(row, |pixels| match &mut self.spool {
                Some(spool) => {
                    spool.rows.write_all(pixels).map_err(|error| spool.output.error(error))
                }
                None => write_row(&mut self.files, pixels),
            })?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        if let Some(mut spool) = self.spool {
            let mut pixels = vec![0; spool.row_bytes as usize];
            for row in (0..spool.row_count).rev() {
                spool.read_row(row, &mut pixels).map_err(|error| spool.output.error(error))?;
                write_row(&mut self.files, &pixels)?;
            }
        }
        for PngFile { output, writer } in self.files {
            writer.finish().map_err(|error| output.error(error))?;
        }
        Ok(())
    }
}

impl Spool<'_> {
    fn read_row(&mut self, row: u64, into: &mut [u8]) -> io::Result<()> {
        self.rows.seek(SeekFrom::Start(row * self.row_bytes))?;
        self.rows.read_exact(into)
    }
}

fn write_row(files: &mut [PngFile<'_>], pixels: &[u8]) -> Result<()> {
    for PngFile { output, writer } in files {
        writer.write_row(pixels).map_err(|error| output.error(error))?;
    }
    Ok(())
}
