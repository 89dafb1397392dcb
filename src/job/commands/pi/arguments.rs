//! The arguments of `pi`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use crate::count::parse_count;
use crate::format::{Column, Format};
use crate::job::arguments::values::range;
use crate::job::options::lettering::LetteringOptions;
use crate::job::options::paper::PaperOptions;
use crate::job::options::plot::{PlotOptions, only_panels_of};
use crate::mancala::Sieve;
use crate::render::plots::pi::PiData;

const EXAMPLES: &str = "\
Examples:
  nimsieve pi
  nimsieve pi --at 1..12 1e9 1e12
  nimsieve pi --sieve flavius --residual
  nimsieve pi --terms 1e5 --to 1e10 --residual --samples 1000 -o pi.pdf -o pi.csv";

/// Tabulate and draw k^2/f(k), which tends to Pi.
#[derive(Args, Clone, Debug, Default, Serialize)]
#[command(after_help = EXAMPLES, mut_arg("panels", only_panels_of::<PiData>))]
#[non_exhaustive]
pub struct PiJob {
    /// mancala, or flavius for 4F(k)/k^2 with F = A000960, which the column f then holds. Default:
    /// mancala.
    #[arg(long, value_name = "NAME")]
    pub sieve: Option<Sieve>,
    /// Take every k up to N. Default: 1000000, or --to if that is less.
    #[arg(long, value_name = "N", value_parser = parse_count)]
    pub terms: Option<u64>,
    /// Go on to K, with ten samples a decade.
    #[arg(long, value_name = "K", value_parser = parse_count)]
    pub to: Option<u64>,
    /// Add r(k) = (f(k) - k^2/Pi)/k: its statistics by decade, and a panel of the plot.
    #[arg(long)]
    pub residual: bool,
    /// Go on to --to with N random k in each decade, and fit the growth of the residual's variance.
    #[arg(long, value_name = "N", value_parser = parse_count)]
    pub samples: Option<u64>,
    /// List each k up to --terms at which r(k) reaches a new high or low, and mark them in a plot.
    #[arg(long)]
    pub records: bool,
    /// Give only the rows of these k, each up to 10^18; 1..12 is a range of them.
    #[arg(long, value_name = "K", num_args = 1.., value_parser = range)]
    #[serde(skip)]
    pub at: Vec<RangeInclusive<u64>>,
    /// The columns of a CSV, if not k, f, ratio and error.
    #[arg(long, value_name = "NAME[,NAME]", value_delimiter = ',', hide_short_help = true)]
    #[arg(help = format!("The CSV's columns, if not k,f,ratio,error [of: {}]", Column::names().join(", ")))]
    #[serde(skip)]
    pub columns: Vec<Column>,
    /// A .csv, .tex (the printed tables), .png, .svg or .pdf file, or - for standard output; may be
    /// repeated.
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
