//! The arguments of `check`.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use crate::job::options::view::ViewOptions;
use crate::oeis::Sequence;
use crate::read::options::Labels;

const EXAMPLES: &str = "\
Examples:
  nimsieve check b130747.txt
  nimsieve check table.tex grid.npy --as wythoff
  nimsieve check row.txt --as A307296 --row 3
  nimsieve check pairs.md --as wythoff --header _,x,y
  nimsieve check b002491.txt --strict
  nimsieve check a307296.png --save-colormap colors.csv

Exit status: 0 it agrees; 1 it differs; 2 it is not understood, or its reading is in doubt.
A last line 'try: OPTIONS' then says what to add. Several files give the worst status.";

/// The heading in the help of the options that say how a table is laid out.
const LAYOUT: &str = "Layout of a table";

/// Say whether pictures, b-files, lists of terms, entries or tables agree with the mathematics.
#[derive(Args, Clone, Debug, Default)]
#[command(after_help = EXAMPLES)]
#[non_exhaustive]
pub struct CheckJob {
    /// The file or pipe; `-` is standard input. The command takes several, and runs a job for each.
    #[arg(skip)]
    pub file: PathBuf,
    /// The content itself, if no file is to be read. `file` is then only its name.
    #[arg(skip)]
    pub bytes: Option<Arc<[u8]>>,
    /// What the file should hold: a sequence, or any game. Default: what its name or content says.
    #[arg(long = "as", value_name = "NAME")]
    pub subject: Option<Sequence>,
    /// Also fail on a gap, a late start, exchanged axes or a loose b-file.
    #[arg(long)]
    pub strict: bool,
    /// Write a picture's colours, and print the command that redraws it.
    #[arg(long, value_name = "FILE.csv")]
    pub save_colormap: Option<PathBuf>,
    /// Write a copy of a picture with the pixels that differ in red.
    #[arg(long, value_name = "FILE.png")]
    pub diff: Option<PathBuf>,
    /// Name the columns, such as n,a or _,x,y, in place of any header; _ skips one.
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', help_heading = LAYOUT)]
    pub header: Vec<String>,
    /// Take every number for the next term, however the lines are wrapped.
    #[arg(long, help_heading = LAYOUT)]
    pub list: bool,
    /// Take the rows for a grid with these labels: none, left, top, bottom, top-left or
    /// bottom-left.
    #[arg(long, value_name = "SIDES", help_heading = LAYOUT)]
    pub labels: Option<Labels>,
    /// The grid has a row for each x, and not for each y.
    #[arg(long, help_heading = LAYOUT)]
    pub transpose: bool,
    /// The grid is a triangle T(n,k), with a row for each antidiagonal.
    #[arg(long, help_heading = LAYOUT, hide_short_help = true)]
    pub antidiagonals: bool,
    /// The table leaves rows out on purpose.
    #[arg(long, help_heading = LAYOUT)]
    pub sparse: bool,
    /// The view of a game that the file should hold.
    #[command(flatten)]
    pub view: ViewOptions,
}

impl CheckJob {
    /// Creates the check of a file, whose name or content says what it should hold.
    pub fn new(file: impl Into<PathBuf>) -> Self {
        Self { file: file.into(), ..Self::default() }
    }

    /// Creates the check of bytes in memory, as if they were a file called `name`.
    ///
    /// ```
    /// let check = nimsieve::job::CheckJob::of_bytes("b002491.txt", "1 1\n2 2\n3 4\n4 7\n");
    /// let report = check.run(&mut std::io::sink(), &())?;
    /// assert!(!report.outcome.agrees && report.text.contains("found 7, expected 6"));
    /// # Ok::<(), nimsieve::Error>(())
    /// ```
    pub fn of_bytes(name: impl Into<PathBuf>, bytes: impl AsRef<[u8]>) -> Self {
        Self { bytes: Some(bytes.as_ref().into()), ..Self::new(name) }
    }
}
