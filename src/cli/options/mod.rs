//! The options of the commands that make things. Flags and the keys of job files both parse here.

mod line;
mod picture;
mod values;

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use clap::{ArgAction, Args, Subcommand};
use nimsieve::job::{Column, GalleryJob, GridJob, Job, PiJob, SeqJob, ZerosJob, read_colormap};
use nimsieve::nimhof::{Game, Size, Window};
use nimsieve::render::Colormap;
use nimsieve::{Error, Format, Refusal, Result, oeis, parse_count};

pub use self::line::Lines;
use self::picture::{Look, Plot};
use self::values::{position, small_count};

#[derive(Subcommand)]
pub enum JobOptions {
    /// Compute a game's Sprague-Grundy values, as a heatmap, a figure or a table
    #[command(after_help = "\
Examples:
  nimsieve grid A307296
  nimsieve grid \"[1,0] [5,3] [0,1]\" --size 2000x1000 -o mine.png -o mine.npy
  nimsieve grid wythoff --size 16 --figure --numbers -o table.svg
  nimsieve grid A307296 --width 8.4cm -o paper.pdf
  nimsieve grid A307296 --at 999,500")]
    Grid(Grid),

    /// List or draw the terms of a sequence
    #[command(after_help = "\
Examples:
  nimsieve seq A307296 --terms 5050 -o b307296.txt
  nimsieve seq A002491 --from 1e10 --terms 3
  nimsieve seq wythoff --row 0..16 --period
  nimsieve seq A130747 --terms 20 --passes 4
  nimsieve seq A130747 --terms 1000 -o rays.png")]
    Seq(Seq),

    /// Tabulate and draw k^2/f(k), which tends to Pi
    #[command(after_help = "\
Examples:
  nimsieve pi
  nimsieve pi --at 1e9 1e12
  nimsieve pi --terms 1e5 --to 1e10 --residual --samples 1000 -o pi.pdf -o pi.csv")]
    Pi(Pi),

    /// Find a game's losing positions far beyond any grid, and measure their beams
    #[command(after_help = "\
Examples:
  nimsieve zeros A307296 --to 1e6 -o beams.png
  nimsieve zeros wythoff --to 10000 -o b002251.txt")]
    Zeros(Zeros),

    /// Draw games side by side: your own with one colour bar, or the catalogue's
    #[command(after_help = "\
Examples:
  nimsieve gallery -o games.svg
  nimsieve gallery wythoff \"1,0 1,1 3,2 0,1\" --size 300 --width 16cm -o two.pdf")]
    Gallery(Gallery),
}

#[derive(Args)]
pub struct Grid {
    /// An A-number, nim, wythoff, or rules such as "[1,0] [3,2] [0,1]"
    #[arg(required = true, num_args = 1.., action = ArgAction::Set)]
    game: Vec<String>,

    /// The grid's size in cells [default: that of the OEIS picture, or 1000]
    #[arg(long, value_name = "N|WxH")]
    size: Option<Size>,

    /// Only these cells, both ends included
    #[arg(long, value_name = "X0..X1,Y0..Y1")]
    window: Option<Window>,

    /// A .png, .csv, .npy, .svg or .pdf file, or - for standard output; may be repeated [default: a PNG in out/]
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,

    #[command(flatten)]
    stream: Stream,

    /// Print the greatest value, the number of zeros and the sum; write only what -o names
    #[arg(long)]
    summary: bool,

    /// Print this position's value and its winning moves; write only what -o names
    #[arg(long, value_name = "X,Y", value_parser = position)]
    at: Option<(u32, u32)>,

    #[command(flatten)]
    look: Look,
}

#[derive(Args)]
pub struct Seq {
    /// An entry of 'nimsieve list', or any game, which is read by antidiagonals
    #[arg(required = true, num_args = 1.., action = ArgAction::Set)]
    name: Vec<String>,

    /// How many terms
    #[arg(long, value_name = "N", value_parser = parse_count, default_value_t = SeqJob::DEFAULT_TERMS)]
    terms: u64,

    /// The first index [default: the entry's offset]
    #[arg(long, value_name = "INDEX", value_parser = parse_count)]
    from: Option<u64>,

    #[command(flatten)]
    lines: Lines,

    /// Print the additive period that the line shows; --row and --column then take ranges, as in 0..40
    #[arg(long)]
    period: bool,

    /// Show A130747 after each of its first P passes, with _ for a hole
    #[arg(long, value_name = "P", value_parser = parse_count)]
    passes: Option<u64>,

    /// A .txt (b-file), .csv, .png, .svg or .pdf file, or - for standard output; may be repeated [default: print a b-file]
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,

    #[command(flatten)]
    stream: Stream,

    #[command(flatten)]
    plot: Plot,
}

#[derive(Args)]
pub struct Pi {
    /// Take every k up to N [default: 1000000, or --to if that is less]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    terms: Option<u64>,

    /// Go on to K, with ten samples a decade
    #[arg(long, value_name = "K", value_parser = parse_count)]
    to: Option<u64>,

    /// Give only the rows of these k, each up to 10^18
    #[arg(long, value_name = "K", num_args = 1.., value_parser = parse_count)]
    at: Vec<u64>,

    /// Add r(k) = (f(k) - k^2/Pi)/k: its statistics by decade, and a panel of the plot
    #[arg(long)]
    residual: bool,

    /// Go on to --to with N random k in each decade, and fit the growth of the residual's variance
    #[arg(long, value_name = "N", value_parser = parse_count)]
    samples: Option<u64>,

    /// The CSV's columns, of k, f, ratio, error and r [default: k,f,ratio,error]
    #[arg(long, value_name = "NAME[,NAME]", value_delimiter = ',')]
    columns: Vec<Column>,

    /// A .csv, .png, .svg or .pdf file, or - for standard output; may be repeated
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,

    #[command(flatten)]
    stream: Stream,

    #[command(flatten)]
    plot: Plot,
}

#[derive(Args)]
pub struct Zeros {
    /// An A-number, nim, wythoff, or rules that include [1,0] and [0,1]
    #[arg(required = true, num_args = 1.., action = ArgAction::Set)]
    game: Vec<String>,

    /// The last column
    #[arg(long, value_name = "X", value_parser = parse_count, default_value_t = ZerosJob::DEFAULT_TO)]
    to: u64,

    /// Find the cells with this value instead, up to 255
    #[arg(long, value_name = "G", value_parser = small_count, default_value_t = 0)]
    value: u32,

    /// A .csv, .txt (b-file of y by x), .png, .svg or .pdf file, or - for standard output; may be repeated
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,

    #[command(flatten)]
    stream: Stream,

    #[command(flatten)]
    plot: Plot,
}

#[derive(Args)]
pub struct Gallery {
    /// The games, each as one argument [default: the nine of the catalogue]
    #[arg(value_name = "GAME")]
    games: Vec<String>,

    /// Each grid's size in cells [default: 500, or 384 for the catalogue]
    #[arg(long, value_name = "N|WxH")]
    size: Option<Size>,

    /// Only these cells, both ends included
    #[arg(long, value_name = "X0..X1,Y0..Y1")]
    window: Option<Window>,

    /// The most panels side by side
    #[arg(long, value_name = "N", value_parser = small_count)]
    columns: Option<u32>,

    /// A .png, .svg or .pdf file, or - for standard output; may be repeated [default: out/gallery.png]
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,

    #[command(flatten)]
    stream: Stream,

    #[command(flatten)]
    look: Look,
}

#[derive(Args)]
struct Stream {
    /// The format of -o -, named by its extension [default: the command's text table, if any]
    #[arg(long, value_name = "EXT")]
    format: Option<Format>,
}

/// What relative paths start from.
pub struct Folders<'a> {
    pub inputs: &'a Path,
    pub outputs: &'a Path,
    /// For an output that the user did not name.
    pub unnamed: &'a Path,
    /// The files that have been read, which no output may replace.
    pub read: RefCell<Vec<PathBuf>>,
}

impl Folders<'_> {
    fn place(&self, outputs: Vec<PathBuf>) -> Vec<PathBuf> {
        outputs.into_iter().map(|path| self.outputs.join(path)).collect()
    }

    /// A colour map is a file if it looks like a path.
    fn colormap(&self, name: PathBuf) -> Result<Colormap> {
        match name.to_str().filter(|name| !name.contains(['.', '/', '\\'])) {
            Some(name) => name.parse(),
            None => {
                let path = self.inputs.join(name);
                self.read.borrow_mut().push(path.clone());
                read_colormap(&path)
            }
        }
    }
}

impl JobOptions {
    pub fn into_job(self, folders: &Folders<'_>) -> Result<Job, Refusal> {
        Ok(match self {
            Self::Grid(grid) => Job::Grid(grid.into_job(folders)?),
            Self::Seq(seq) => Job::Seq(seq.into_job(folders)?),
            Self::Pi(pi) => Job::Pi(pi.into_job(folders)),
            Self::Zeros(zeros) => Job::Zeros(zeros.into_job(folders)?),
            Self::Gallery(gallery) => Job::Gallery(gallery.into_job(folders)?),
        })
    }
}

fn game(words: &[String]) -> Result<Game, Refusal> {
    let explain = |error| match words.len() > 1 && words.iter().all(|word| oeis::game(word).is_ok())
    {
        true => Error::Invalid(
            "this command takes one game; 'nimsieve gallery' draws several side by side".into(),
        ),
        false => error,
    };
    oeis::game(&words.join(" ")).map_err(|error| explain(error).about("game"))
}

impl Seq {
    fn into_job(self, folders: &Folders<'_>) -> Result<SeqJob, Refusal> {
        let sequence = self.name.join(" ").parse::<oeis::Sequence>();
        let (sequence, through) = self.lines.of(sequence.map_err(|error| error.about("name"))?)?;
        let mut job = SeqJob::new(sequence);
        (job.period, job.through) = (self.period, through);
        (job.terms, job.from, job.passes) = (self.terms, self.from, self.passes);
        (job.size, job.title, job.paper) =
            (self.plot.size, self.plot.title, self.plot.print.paper());
        (job.panels, job.ylim) = (self.plot.panel, self.plot.ylim);
        (job.outputs, job.format) = (folders.place(self.output), self.stream.format);
        Ok(job)
    }
}

impl Pi {
    fn into_job(self, folders: &Folders<'_>) -> PiJob {
        let mut job = PiJob::default();
        (job.terms, job.to, job.at, job.residual) = (self.terms, self.to, self.at, self.residual);
        (job.samples, job.columns) = (self.samples, self.columns);
        (job.size, job.title, job.paper) =
            (self.plot.size, self.plot.title, self.plot.print.paper());
        (job.panels, job.ylim) = (self.plot.panel, self.plot.ylim);
        (job.outputs, job.format) = (folders.place(self.output), self.stream.format);
        job
    }
}

impl Zeros {
    fn into_job(self, folders: &Folders<'_>) -> Result<ZerosJob, Refusal> {
        let mut job = ZerosJob::new(game(&self.game)?);
        (job.to, job.value) = (self.to, self.value);
        (job.size, job.title, job.paper) =
            (self.plot.size, self.plot.title, self.plot.print.paper());
        (job.panels, job.ylim) = (self.plot.panel, self.plot.ylim);
        (job.outputs, job.format) = (folders.place(self.output), self.stream.format);
        Ok(job)
    }
}

impl Gallery {
    fn into_job(self, folders: &Folders<'_>) -> Result<GalleryJob, Refusal> {
        let mut job = GalleryJob::default();
        let games =
            self.games.iter().map(|game| oeis::game(game).map_err(|error| error.about("games")));
        (job.games, job.columns) = (games.collect::<Result<_, _>>()?, self.columns);
        (job.look.size, job.look.window) = (self.size, self.window);
        self.look.apply(&mut job.look, folders)?;
        (job.outputs, job.format) = (folders.place(self.output), self.stream.format);
        if job.outputs.is_empty() {
            job.outputs.push(folders.unnamed.join("gallery.png"));
        }
        Ok(job)
    }
}

impl Grid {
    fn into_job(self, folders: &Folders<'_>) -> Result<GridJob, Refusal> {
        let mut job = GridJob::new(game(&self.game)?);
        job.size = self.size;
        job.window = self.window;
        (job.summary, job.at) = (self.summary, self.at);
        self.look.apply(&mut job, folders)?;
        (job.outputs, job.format) = (folders.place(self.output), self.stream.format);
        if job.outputs.is_empty() && !job.summary && job.at.is_none() {
            job.outputs.push(folders.unnamed.join(job.file_stem() + ".png"));
        }
        Ok(job)
    }
}
