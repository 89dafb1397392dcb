//! The arguments of `board`.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use clap::{Args, ValueHint};
use serde::Serialize;

use crate::count::parse_count;
use crate::error::{Error, Result};
use crate::format::Format;
use crate::job::arguments::files::Files;
use crate::job::arguments::values::range;
use crate::job::options::lettering::LetteringOptions;
use crate::job::options::paper::PaperOptions;
use crate::job::results::json;
use crate::nimhof::Size;
use crate::render::Colormap;

const EXAMPLES: &str = "\
Examples:
  nimsieve board 34
  nimsieve board 10 --play
  nimsieve board 34 -o slide.pdf
  nimsieve board 0..1000 -o boards.png -o boards.csv";

/// Show the board of Mancala solitaire that can be cleared, or play it out.
///
/// ```
/// let report = nimsieve::job::BoardJob::new(3..=4).run(&mut std::io::sink(), &())?;
/// assert_eq!(report.outcome.boards[1].holes(), [0, 1, 3]);
/// # Ok::<(), nimsieve::Error>(())
/// ```
#[derive(Args, Clone, Debug, Serialize)]
#[command(after_help = EXAMPLES, long_about = None)]
#[non_exhaustive]
pub struct BoardJob {
    /// The stones on the board, or a range for several boards.
    #[arg(value_name = "N|A..B")]
    #[serde(serialize_with = "json::text")]
    pub stones: Stones,
    /// Play the board until it is empty, or the last of a range down to the first.
    #[arg(long)]
    pub play: bool,
    /// A .csv, .tex, .png, .svg or .pdf file, or - for standard output; may be repeated. Default:
    /// print the boards.
    #[arg(short, long = "output", value_name = "FILE")]
    #[serde(skip)]
    pub outputs: Vec<PathBuf>,
    /// The format of -o -, named by its extension. Default: csv.
    #[arg(long, value_name = "EXT", hide_short_help = true)]
    #[serde(skip)]
    pub format: Option<Format>,
    /// The colours of many boards, as for grid. Default: viridis.
    #[arg(long, value_name = "NAME|FILE", value_hint = ValueHint::FilePath)]
    #[arg(value_parser = Files::in_working_folder().colormap_parser())]
    pub colormap: Option<Colormap>,
    /// The picture's size in pixels, from 400x300 to 8000x8000.
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// The title, the labels and the font of a figure.
    #[command(flatten)]
    #[serde(flatten)]
    pub lettering: LetteringOptions,
    /// The size of a figure in print.
    #[command(flatten)]
    #[serde(flatten)]
    pub paper: PaperOptions,
}

impl BoardJob {
    /// Creates a job for the boards of a range of stones, with no outputs yet. A range of one
    /// number is one board.
    pub fn new(stones: RangeInclusive<u64>) -> Self {
        let is_one = stones.start() == stones.end();
        let stones = if is_one { Stones::One(*stones.end()) } else { Stones::Range(stones) };
        Self {
            stones,
            play: false,
            colormap: None,
            size: None,
            lettering: LetteringOptions::default(),
            paper: PaperOptions::default(),
            outputs: Vec::new(),
            format: None,
        }
    }
}

/// The numbers of stones of some boards. It parses from `N` or `A..B`.
#[derive(Clone, Debug)]
pub enum Stones {
    /// One board, which is played until it is empty.
    One(u64),
    /// A board for each number. The last is played down to the first.
    Range(RangeInclusive<u64>),
}

impl FromStr for Stones {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.contains("..") {
            range(text).map(Self::Range)
        } else {
            parse_count(text).map(Self::One)
        }
    }
}

impl fmt::Display for Stones {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::One(stones) => stones.fmt(f),
            Self::Range(stones) => write!(f, "{}..{}", stones.start(), stones.end()),
        }
    }
}
