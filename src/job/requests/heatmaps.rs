//! The jobs that compute grids: of one game, and of several side by side.

use std::path::PathBuf;

use crate::format::Format;
use crate::nimhof::{Game, Size, Window};
use crate::oeis::{Entry, entry_of_game, named_game};
use crate::render::{Colormap, Lettering, Origin, Paper};

/// The longest stem of a file's name. File systems allow 255 bytes, and some limit the whole path.
const MAX_STEM_BYTES: usize = 120;

/// Computes a Sprague-Grundy grid for pictures, tables and a summary.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GridJob {
    /// The game.
    pub game: Game,
    /// The grid's size. The default is the least size that holds the window, or else the size of
    /// the game's OEIS picture, or else 1000 by 1000.
    pub size: Option<Size>,
    /// The part of the grid that is drawn, written and summarised.
    pub window: Option<Window>,
    /// Report the greatest value, the number of zeros and the sum.
    pub summary: bool,
    /// Report the value of this (x, y), and its winning moves, and mark them in a figure. If
    /// nothing else is asked, the grid ends there.
    pub at: Option<(u32, u32)>,
    /// Compare the game with this one, cell by cell. A picture then shows where they differ.
    pub versus: Option<Game>,
    /// The colours, if not [`Colormap::Hue`].
    pub colormap: Option<Colormap>,
    /// The value at the start of the colour map, if not 1.
    pub vmin: Option<u32>,
    /// The value at the end of the colour map, if not the greatest shown.
    pub vmax: Option<u32>,
    /// The corner that shows the least x and y, if not the top left.
    pub origin: Option<Origin>,
    /// Draw y across and x down.
    pub transpose: bool,
    /// The side of a cell, in pixels.
    pub scale: Option<u32>,
    /// Reduce the picture to at most this many pixels a side.
    pub fit: Option<u32>,
    /// Values to draw strongly over a faded grid.
    pub highlight: Vec<u32>,
    /// Add a title, axes and a colour bar.
    pub figure: bool,
    /// Print the values in the cells.
    pub numbers: bool,
    /// Set the zeros of a `.tex` table in bold.
    pub bold_zeros: bool,
    /// The title of a figure.
    pub title: Option<String>,
    /// The labels and the font of a figure.
    pub lettering: Lettering,
    /// The size of a figure in print. A width implies `figure`, as does a PDF.
    pub paper: Paper,
    /// The files to write: `.png`, `.pdf`, `.csv`, `.npy`, `.txt` or `.tex`; with `figure` or
    /// `numbers`, also `.svg`.
    pub outputs: Vec<PathBuf>,
    /// The format of the output `-`, if not that of the command's text table.
    pub format: Option<Format>,
}

impl GridJob {
    /// Creates a job for a game's grid, with no outputs yet.
    pub fn new(game: Game) -> Self {
        Self {
            game,
            size: None,
            window: None,
            summary: false,
            at: None,
            versus: None,
            colormap: None,
            vmin: None,
            vmax: None,
            origin: None,
            transpose: false,
            scale: None,
            fit: None,
            highlight: Vec::new(),
            figure: false,
            numbers: false,
            bold_zeros: false,
            title: None,
            lettering: Lettering::default(),
            paper: Paper::default(),
            outputs: Vec::new(),
            format: None,
        }
    }

    /// A file name for the game without an extension: `A307296`, `maharaja`, or
    /// `nimhof_1-0_5-3_0-1`.
    pub fn file_stem(&self) -> String {
        let name = named_game(&self.game).map(|named| named.name);
        if let Some(name) = name.or(entry_of_game(&self.game).map(Entry::number)) {
            return name.into();
        }
        // A dash joins the parts, so `m` stands for a minus.
        let part = |part: i64| part.to_string().replace('-', "m");
        let rules = self.game.rules().iter().map(|rule| {
            let (a, b) = rule.step();
            let bound = rule.bound().map_or(String::new(), |bound| format!("le{bound}"));
            format!("_{}-{}{bound}", part(a), part(b))
        });
        let stem = format!("nimhof{}", rules.collect::<String>());
        match stem.get(..MAX_STEM_BYTES) {
            // A checksum stands for the rules that are cut off.
            Some(start) => format!("{start}_{:08x}", zlib_rs::crc32::crc32(0, stem.as_bytes())),
            None => stem,
        }
    }
}

/// Draws games side by side.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GalleryJob {
    /// The games, drawn with axes and one colour bar. If the list is empty, the catalogue's first
    /// nine games are drawn, each in its own colours and without axes, unless `look.figure` is set.
    pub games: Vec<Game>,
    /// The most panels side by side.
    pub columns: Option<u32>,
    /// The size, the window and the picture options of every panel. The game, the outputs and
    /// the reports of `look` are not used.
    pub look: GridJob,
    /// The pictures to write.
    pub outputs: Vec<PathBuf>,
    /// The format of the output `-`.
    pub format: Option<Format>,
}

impl Default for GalleryJob {
    fn default() -> Self {
        Self {
            games: Vec::new(),
            columns: None,
            look: GridJob::new(Game::nim()),
            outputs: Vec::new(),
            format: None,
        }
    }
}
