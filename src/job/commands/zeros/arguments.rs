//! The arguments of `zeros`.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use crate::count::parse_count;
use crate::format::Format;
use crate::job::arguments::values::{piles, small_count};
use crate::job::options::lettering::LetteringOptions;
use crate::job::options::paper::PaperOptions;
use crate::job::options::plot::{PlotOptions, only_panels_of};
use crate::nimhof::Game;
use crate::render::plots::zeros::ZerosData;

const EXAMPLES: &str = "\
The game needs the rules [1,0] and [0,1].

Examples:
  nimsieve zeros A307296 --to 1e6 -o beams.png
  nimsieve zeros \"(1,2)-GDWN\" --to 30 --pairs
  nimsieve zeros A307296 --at 1e8,2e8
  nimsieve zeros wythoff --to 10000 -o b002251.txt";

/// The last column unless another is chosen.
const DEFAULT_TO: u64 = 100_000;

/// Find a game's losing positions far beyond any grid, and measure their beams.
#[derive(Args, Clone, Debug, Serialize)]
#[command(after_help = EXAMPLES, mut_arg("panels", only_panels_of::<ZerosData>))]
#[non_exhaustive]
pub struct ZerosJob {
    /// A game that has a [`SearchDirection`](crate::nimhof::SearchDirection).
    #[command(flatten)]
    pub game: Game,
    /// The last column, or the last row if a rule raises x. Default: 100000.
    #[arg(long, value_name = "X", value_parser = parse_count, default_value_t = DEFAULT_TO)]
    #[arg(hide_default_value = true)]
    pub to: u64,
    /// Find the cells with this value instead of the zeros, up to 255.
    #[arg(long, value_name = "G", value_parser = small_count)]
    pub value: Option<u32>,
    /// List the positions with x <= y by rank, as n,x,y: printed, or in a .csv or .tex; a plot then
    /// shows only those.
    #[arg(long)]
    pub pairs: bool,
    /// Only say whether this position loses, and list its winning moves. The search ends at its
    /// column or row.
    #[arg(long, value_name = "X,Y", value_parser = piles, allow_hyphen_values = true)]
    #[arg(conflicts_with = "to")]
    #[serde(skip)]
    pub at: Option<(u64, u64)>,
    /// A .csv, .txt (b-file), .tex (the printed results), .png, .svg or .pdf file, or - for
    /// standard output; may be repeated.
    #[arg(short, long = "output", value_name = "FILE")]
    #[serde(skip)]
    pub outputs: Vec<PathBuf>,
    /// The format of -o -, named by its extension. Default: csv.
    #[arg(long, value_name = "EXT", hide_short_help = true)]
    #[serde(skip)]
    pub format: Option<Format>,
    /// The size, the panels and the axes of a plot.
    #[command(flatten)]
    #[serde(flatten)]
    pub plot: PlotOptions,
    /// The title, the labels and the font of a figure.
    #[command(flatten)]
    #[serde(flatten)]
    pub lettering: LetteringOptions,
    /// The size of a figure in print.
    #[command(flatten)]
    #[serde(flatten)]
    pub paper: PaperOptions,
}

impl ZerosJob {
    /// Creates a job for the zeros of a game, with no outputs yet.
    pub fn new(game: Game) -> Self {
        Self {
            game,
            to: DEFAULT_TO,
            value: None,
            pairs: false,
            at: None,
            plot: PlotOptions::default(),
            lettering: LetteringOptions::default(),
            paper: PaperOptions::default(),
            outputs: Vec::new(),
            format: None,
        }
    }
}
