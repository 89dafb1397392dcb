//! The arguments of `grid`.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use serde::Serialize;

use crate::format::Format;
use crate::job::arguments::files::Files;
use crate::job::arguments::values::{position, small_count};
use crate::job::options::heatmap::HeatmapOptions;
use crate::job::options::lettering::LetteringOptions;
use crate::job::options::paper::PaperOptions;
use crate::nimhof::{Game, Shape, Size, Window};
use crate::oeis;
use crate::render::Colormap;

const EXAMPLES: &str = "\
Examples:
  nimsieve grid A307296
  nimsieve grid \"[1,0] [5,3] [0,1]\" --size 2000x1000 -o mine.png -o mine.npy
  nimsieve grid wythoff --size 16 --figure --numbers -o table.svg
  nimsieve grid A307296 --width 8.4cm -o paper.pdf
  nimsieve grid \"queens on spiral\" --radius 20 --at -3,5
  nimsieve grid A307296 --versus wythoff --figure -o versus.png";

/// Compute a game's Sprague-Grundy values, as a heatmap, a figure or a table.
#[derive(Args, Clone, Debug, Serialize)]
#[command(after_help = EXAMPLES)]
#[non_exhaustive]
pub struct GridJob {
    /// The game.
    #[command(flatten)]
    pub game: Game,
    /// The grid's size in cells. Default: that of the OEIS picture, or 1000.
    #[arg(long, value_name = "N|WxH")]
    pub size: Option<Size>,
    /// square, or the first --size antidiagonals as corner, right or isosceles.
    ///
    /// A .csv and a .npy stay square. With no size, window or shape, an entry's picture has the
    /// shape of its link picture.
    #[arg(long, value_name = "NAME")]
    pub shape: Option<Shape>,
    /// On a spiral: the rings around the centre. Default: the OEIS's, or 500.
    #[arg(long, value_name = "R", value_parser = small_count)]
    pub radius: Option<u32>,
    /// Only these cells, both ends included.
    #[arg(long, value_name = "X0..X1,Y0..Y1", allow_hyphen_values = true, hide_short_help = true)]
    pub window: Option<Window>,
    /// A .png, .csv, .npy, .txt, .tex, .svg or .pdf file, or - for standard output; may be
    /// repeated. Default on the command line: a PNG in out/, unless something is printed.
    #[arg(short, long = "output", value_name = "FILE")]
    #[serde(skip)]
    pub outputs: Vec<PathBuf>,
    /// The format of -o -, named by its extension. Default: csv.
    #[arg(long, value_name = "EXT", hide_short_help = true)]
    #[serde(skip)]
    pub format: Option<Format>,
    /// Print the greatest value, the number of zeros and the sum.
    #[arg(long)]
    #[serde(skip)]
    pub summary: bool,
    /// Print a position's value and winning moves, and mark them in a figure.
    #[arg(long, value_name = "X,Y", value_parser = position, allow_hyphen_values = true)]
    pub at: Option<(i32, i32)>,
    /// Print how the values differ from this game's, and draw where.
    #[arg(long, value_name = "GAME", value_parser = oeis::game)]
    pub versus: Option<Game>,
    /// Set the zeros of a .tex table in bold.
    #[arg(long, hide_short_help = true)]
    #[serde(skip)]
    pub bold_zeros: bool,
    /// hue, oklch, viridis, magma, gray, plain (black zeros on white), or a CSV file of
    /// value,r,g,b. Default: hue.
    #[arg(long, value_name = "NAME|FILE", value_hint = ValueHint::FilePath)]
    #[arg(value_parser = Files::in_working_folder().colormap_parser())]
    pub colormap: Option<Colormap>,
    /// Add a title, axes and a colour bar. A width in print implies them, as does a PDF.
    #[arg(long)]
    pub figure: bool,
    /// How the cells are drawn.
    #[command(flatten)]
    #[serde(flatten)]
    pub heatmap: HeatmapOptions,
    /// The title, the labels and the font of a figure.
    #[command(flatten)]
    #[serde(flatten)]
    pub lettering: LetteringOptions,
    /// The size of a figure in print.
    #[command(flatten)]
    #[serde(flatten)]
    pub paper: PaperOptions,
}

impl GridJob {
    /// Creates a job for a game's grid, with no outputs yet.
    pub fn new(game: Game) -> Self {
        Self {
            game,
            size: None,
            shape: None,
            radius: None,
            window: None,
            summary: false,
            at: None,
            versus: None,
            bold_zeros: false,
            colormap: None,
            figure: false,
            heatmap: HeatmapOptions::default(),
            lettering: LetteringOptions::default(),
            paper: PaperOptions::default(),
            outputs: Vec::new(),
            format: None,
        }
    }
}
