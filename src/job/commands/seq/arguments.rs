//! The arguments of `seq`.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use crate::count::parse_count;
use crate::format::Format;
use crate::job::options::lettering::LetteringOptions;
use crate::job::options::paper::PaperOptions;
use crate::job::options::plot::{PlotOptions, only_panels_of};
use crate::job::options::view::ViewOptions;
use crate::oeis::Sequence;
use crate::render::plots::seq::SeqData;

const EXAMPLES: &str = "\
Examples:
  nimsieve seq A307296 --terms 5050 -o b307296.txt
  nimsieve seq A002491 --from 1e10 --terms 3
  nimsieve seq \"(1,2)-GDWN\" --entry
  nimsieve seq maharaja --upper --panel over-n -o ratios.png
  nimsieve seq wythoff --row 0..16 --period
  nimsieve seq A130747 --terms 20 --passes 4
  nimsieve seq A130747 --terms 1000 -o rays.png";

/// The default number of terms, which most b-files have.
const DEFAULT_TERMS: u64 = 10_000;

/// List or draw the terms of a sequence.
#[derive(Args, Clone, Debug, Serialize)]
#[command(after_help = EXAMPLES, mut_arg("panels", only_panels_of::<SeqData>))]
#[non_exhaustive]
pub struct SeqJob {
    /// The sequence, or the game that `view` is of.
    #[command(flatten)]
    #[serde(rename = "name")]
    pub sequence: Sequence,
    /// How many terms. Default: 10000.
    #[arg(long, value_name = "N", value_parser = parse_count, default_value_t = DEFAULT_TERMS)]
    #[arg(hide_default_value = true)]
    pub terms: u64,
    /// The first index. Default: the entry's offset.
    #[arg(long, value_name = "INDEX", value_parser = parse_count)]
    pub from: Option<u64>,
    /// Show the sieve of A130747 or A000960 after each of its first P passes, with _ for an empty
    /// place.
    #[arg(long, value_name = "P", value_parser = parse_count)]
    pub passes: Option<u64>,
    /// Print the additive period of a row, a column or the diagonal; --row and --column then take
    /// ranges, as in 0..40.
    #[arg(long)]
    pub period: bool,
    /// Print the DATA, OFFSET and EXAMPLE of an OEIS entry, and any entries that have the terms.
    #[arg(long)]
    #[serde(skip)]
    pub entry: bool,
    /// A .txt (b-file), .csv, .tex, .png, .svg or .pdf file, or - for standard output; may be
    /// repeated. Default: print a b-file.
    #[arg(short, long = "output", value_name = "FILE")]
    #[serde(skip)]
    pub outputs: Vec<PathBuf>,
    /// The format of -o -, named by its extension. Default: txt.
    #[arg(long, value_name = "EXT", hide_short_help = true)]
    #[serde(skip)]
    pub format: Option<Format>,
    /// The view of a game.
    #[command(flatten)]
    #[serde(flatten)]
    pub view: ViewOptions,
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

impl SeqJob {
    /// Creates a job for the first terms of a sequence, with no outputs yet.
    pub fn new(sequence: Sequence) -> Self {
        Self {
            sequence,
            terms: DEFAULT_TERMS,
            from: None,
            passes: None,
            period: false,
            entry: false,
            view: ViewOptions::default(),
            plot: PlotOptions::default(),
            lettering: LetteringOptions::default(),
            paper: PaperOptions::default(),
            outputs: Vec::new(),
            format: None,
        }
    }
}
