//! The table of the formats that are written. A job matches its outputs against it.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::names;

/// A format that nimsieve writes. It parses from its extension, and displays as that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `png`: a picture in pixels.
    Png,
    /// `csv`: a table with a header.
    Csv,
    /// `npy`: a grid as a NumPy array.
    Npy,
    /// `txt`: an OEIS b-file, or for a grid an aligned table.
    BFile,
    /// `svg`: a picture with vector lines and text.
    Svg,
    /// `pdf`: a picture as one page, at its size in print.
    Pdf,
    /// `tex`: a grid, or the tables that a command prints, as LaTeX.
    Tex,
}

/// What a job makes, whatever its format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ContentKind {
    Picture,
    /// The values of a window.
    Grid,
    /// The values of a window with labels on two sides, for people to read.
    LabelledGrid,
    /// The terms of a sequence, with an index and a term in each row.
    Terms,
    /// A table with named columns.
    Records,
    /// The tables that a command prints, for a paper.
    Printed,
}

struct FormatRow {
    format: Format,
    extension: &'static str,
    is_text: bool,
    holds: &'static [ContentKind],
}

#[rustfmt::skip]
const TABLE: &[FormatRow] = {
    use ContentKind::*;
    &[
        FormatRow { format: Format::Png,   extension: "png", is_text: false, holds: &[Picture] },
        FormatRow { format: Format::Csv,   extension: "csv", is_text: true,  holds: &[Grid, Terms, Records] },
        FormatRow { format: Format::Npy,   extension: "npy", is_text: false, holds: &[Grid] },
        FormatRow { format: Format::BFile, extension: "txt", is_text: true,  holds: &[Terms, LabelledGrid] },
        FormatRow { format: Format::Svg,   extension: "svg", is_text: true,  holds: &[Picture] },
        FormatRow { format: Format::Pdf,   extension: "pdf", is_text: false, holds: &[Picture] },
        FormatRow { format: Format::Tex,   extension: "tex", is_text: true,  holds: &[LabelledGrid, Printed] },
    ]
};

impl Format {
    fn row(self) -> &'static FormatRow {
        let row = TABLE.iter().find(|row| row.format == self);
        row.expect("every format has its row")
    }

    /// The format that a path's extension names.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        // Blanks are forgiven in a typed name, but in a file's name they are part of the extension.
        extension.parse().ok().filter(|_| extension == extension.trim())
    }

    /// Whether the format is text, and so can be shown on a terminal.
    pub fn is_text(self) -> bool {
        self.row().is_text
    }

    pub(crate) fn is_picture(self) -> bool {
        self.holds(&[ContentKind::Picture])
    }

    /// Whether the format is for a table of any length, which a program can read.
    pub(crate) fn is_data(self) -> bool {
        self.holds(&[ContentKind::Grid, ContentKind::Terms, ContentKind::Records])
    }

    /// Whether the format can hold any of the contents.
    pub(crate) fn holds(self, contents: &[ContentKind]) -> bool {
        self.row().holds.iter().any(|held| contents.contains(held))
    }

    /// The extensions of the formats that hold any of `contents`, as a message lists them.
    pub(crate) fn list(contents: &[ContentKind]) -> String {
        let rows = TABLE.iter().filter(|row| row.format.holds(contents));
        let extensions: Vec<_> = rows.map(|row| format!(".{}", row.extension)).collect();
        extensions.join(", ")
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let extensions = TABLE.iter().map(|row| (row.extension, row.format));
        names::parse(text.trim_start_matches('.'), "a format", extensions)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.row().extension)
    }
}
