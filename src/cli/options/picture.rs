//! The options of pictures, which several commands share.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use nimsieve::Refusal;
use nimsieve::job::GridJob;
use nimsieve::nimhof::Size;
use nimsieve::render::{Length, Origin, Panel, Paper};

use super::Folders;
use super::values::{limits, listed_range, points, small_count};

#[derive(Args)]
#[command(next_help_heading = "Picture options")]
pub struct Look {
    /// hue, oklch, viridis, magma, gray, or a CSV file of value,r,g,b [default: hue]
    #[arg(long, value_name = "NAME|FILE")]
    colormap: Option<PathBuf>,

    /// The value at the start of the colour map [default: 1]
    #[arg(long, value_name = "N", value_parser = small_count)]
    vmin: Option<u32>,

    /// The value at the end of the colour map [default: the greatest shown]
    #[arg(long, value_name = "N", value_parser = small_count)]
    vmax: Option<u32>,

    /// Where T(0,0) is: top-left, bottom-left, top-right or bottom-right [default: top-left]
    #[arg(long, value_name = "CORNER")]
    origin: Option<Origin>,

    /// Draw one row for each x, as the OEIS example tables do
    #[arg(long)]
    transpose: bool,

    /// Make each cell N by N pixels
    #[arg(long, value_name = "N", value_parser = small_count)]
    scale: Option<u32>,

    /// Reduce the picture to at most N pixels a side, keeping the zeros visible
    #[arg(long, value_name = "N", value_parser = small_count)]
    fit: Option<u32>,

    /// Draw up to 8 values strongly over a faded grid, as in 0..3,7
    #[arg(long, value_name = "V[,V...]", value_delimiter = ',', value_parser = listed_range)]
    highlight: Vec<RangeInclusive<u32>>,

    /// Add a title, axes and a colour bar
    #[arg(long)]
    figure: bool,

    /// Print the values in the cells, up to 64 a side
    #[arg(long)]
    numbers: bool,

    /// The figure's title; "" leaves it out [default: the rules]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,

    #[command(flatten)]
    print: Print,
}

impl Look {
    pub fn apply(self, job: &mut GridJob, folders: &Folders<'_>) -> Result<(), Refusal> {
        let colormap = self.colormap.map(|name| folders.colormap(name)).transpose();
        job.colormap = colormap.map_err(|error| error.about("colormap"))?;
        (job.vmin, job.vmax) = (self.vmin, self.vmax);
        // Enough for the job to refuse, if there are too many.
        job.highlight = self.highlight.into_iter().flatten().take(100).collect();
        (job.origin, job.transpose) = (self.origin, self.transpose);
        (job.scale, job.fit) = (self.scale, self.fit);
        (job.figure, job.numbers) = (self.figure, self.numbers);
        (job.title, job.paper) = (self.title, self.print.paper());
        Ok(())
    }
}

#[derive(Args)]
#[command(next_help_heading = "Plot options")]
pub struct Plot {
    /// The plot's size in pixels, from 400x300 to 8000x8000
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,

    /// The plot's title; "" leaves it out
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub title: Option<String>,

    /// The panels: all, low (seq); ratio, error, residual, variance (pi); plane, slopes (zeros)
    #[arg(long, value_name = "NAME[,NAME]", value_delimiter = ',')]
    pub panel: Vec<Panel>,

    /// The ends of the y axis, for one panel
    #[arg(long, value_name = "LOW..HIGH", allow_hyphen_values = true, value_parser = limits)]
    pub ylim: Option<(f64, f64)>,

    #[command(flatten)]
    pub print: Print,
}

#[derive(Args)]
#[command(next_help_heading = "Size in print")]
pub struct Print {
    /// The figure's width, as in 8.4cm, 85mm, 3.3in or 240pt [default for a PDF: 16cm]
    #[arg(long, value_name = "LENGTH")]
    width: Option<Length>,

    /// Its height [default: what suits the width]
    #[arg(long, value_name = "LENGTH")]
    height: Option<Length>,

    /// The size of its text [default: 9]
    #[arg(long, id = "font-size", value_name = "POINTS", value_parser = points)]
    font_size: Option<f64>,

    /// Pixels to the inch, of a PNG and of the images in a PDF or an SVG [default: 300]
    #[arg(long, value_name = "N", value_parser = small_count)]
    dpi: Option<u32>,
}

impl Print {
    pub fn paper(&self) -> Paper {
        let mut paper = Paper::default();
        (paper.width, paper.height) = (self.width, self.height);
        (paper.font_size, paper.dpi) = (self.font_size, self.dpi);
        paper
    }
}
