//! A finished drawing, which can be written in any picture format. This module picks the writer.

use std::fmt;
use std::io::{self, Write};

use image::RgbImage;

use super::metadata::RecordedCommand;
use super::{ContentKind, Format, pdf, png, svg};
use crate::render::figure::raster;
use crate::render::figure::scene::Scene;

/// A finished drawing, from [`Job::draw`](crate::job::Job::draw).
///
/// ```
/// use nimsieve::Format;
/// use nimsieve::job::{Job, PiJob};
///
/// let mut pi = PiJob::default();
/// pi.terms = Some(1000);
/// let figure = Job::Pi(pi).draw(&())?;
/// assert_eq!(figure.to_image().dimensions(), (1600, 1500));
/// let mut svg = Vec::new();
/// figure.write(Format::Svg, &mut svg)?;
/// assert!(svg.ends_with(b"</svg>\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Figure {
    pub(crate) scene: Scene,
    pub(crate) command: RecordedCommand,
}

impl Figure {
    /// The width and the height in pixels.
    pub fn dimensions(&self) -> (u32, u32) {
        (self.scene.width, self.scene.height)
    }

    /// Notes on what the figure had no room to show.
    pub fn notes(&self) -> &[String] {
        &self.scene.notes
    }

    /// Draws the figure in pixels, as its PNG has them.
    pub fn to_image(&self) -> RgbImage {
        raster::draw(&self.scene)
    }

    /// Writes the figure in a picture format. A figure that has no size in print makes a PDF 16 cm
    /// wide.
    pub fn write(&self, format: Format, mut to: impl Write) -> io::Result<()> {
        self.encode(format, &mut to)
    }

    /// Does the work of [`write`](Self::write). It is not generic, so that the writers are compiled
    /// once.
    fn encode(&self, format: Format, to: &mut dyn Write) -> io::Result<()> {
        let scene = &self.scene;
        let metadata = self.command.metadata(format);
        match format {
            Format::Png => {
                let dpi = scene.paper.map(|paper| paper.resolution());
                png::write(to, scene.width, &self.to_image(), &metadata, dpi)
            }
            Format::Pdf => pdf::write(to, scene, &metadata),
            Format::Svg => svg::write(to, scene, &metadata),
            Format::Csv | Format::Npy | Format::BFile | Format::Tex => {
                let pictures = Format::list(&[ContentKind::Picture]);
                let message = format!("a figure cannot be a .{format} table; use {pictures}");
                Err(io::Error::new(io::ErrorKind::InvalidInput, message))
            }
        }
    }
}

impl fmt::Debug for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut figure = f.debug_struct("Figure");
        figure.field("dimensions", &self.dimensions()).finish_non_exhaustive()
    }
}
