//! The Sprague-Grundy values T(x,y): held whole as a [`Grid`], or streamed as [`RowTiles`].

use std::fmt;

use fearless_simd::{Level, dispatch};

use super::estimate::Estimate;
use super::reader::{ReadingPlan, RowChunk, RowReader};
use super::summary::Summary;
use crate::error::{Result, refuse};
use crate::nimhof::engine::Coordinates;
use crate::nimhof::{Game, Window};

/// The Sprague-Grundy values of a window, or of some consecutive rows of one.
///
/// ```
/// use nimsieve::nimhof::{Grid, Size};
///
/// let game = nimsieve::oeis::game("A307296")?;
/// let grid = Grid::compute(&game, Size::square(1000)?);
/// assert_eq!(grid.get(3, 5), Some(0));
/// assert_eq!(grid.summary().max, 1516);
/// # Ok::<(), nimsieve::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    left: u32,
    top: u32,
    width: usize,
    values: Vec<u32>,
}

impl Grid {
    /// Computes a [`Size`](crate::nimhof::Size) or a [`Window`] and keeps all of it, at four bytes
    /// a cell. [`RowTiles`] streams one that is too large for that.
    ///
    /// # Panics
    /// Panics if the memory cannot be allocated, or where [`RowTiles::new`] does.
    /// [`try_compute`](Self::try_compute) returns an error instead.
    pub fn compute(game: &Game, window: impl Into<Window>) -> Self {
        Self::try_compute(game, window).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Computes a grid like [`compute`](Self::compute), but returns an error in place of a panic.
    ///
    /// ```
    /// use nimsieve::nimhof::{Grid, Size};
    ///
    /// let nim = nimsieve::oeis::game("nim")?;
    /// assert!(Grid::try_compute(&nim, Size::square(1_000_000)?).is_err());
    /// # Ok::<(), nimsieve::Error>(())
    /// ```
    pub fn try_compute(game: &Game, window: impl Into<Window>) -> Result<Self> {
        /// The most cells that a grid may hold: 256 GiB of values. Some systems grant any amount of
        /// memory, and end the process when it is used.
        const MAX_HELD_CELLS: u64 = 1 << 36;
        let window = window.into();
        let (left, top) = window.corner();
        let size = window.size();
        let mut values = Vec::new();
        let cells = usize::try_from(size.area()).unwrap_or(usize::MAX);
        if size.area() > MAX_HELD_CELLS || values.try_reserve_exact(cells).is_err() {
            refuse!("a grid of {size} cells is too large to hold; stream it with RowTiles");
        }
        RowTiles::try_new(game, window)?.for_each(|tile| values.extend(tile.values));
        Ok(Self { left, top, width: size.width() as usize, values })
    }

    /// The rectangle of cells that the grid covers.
    pub fn window(&self) -> Window {
        let (width, height) = (self.width as u32, self.rows().len() as u32);
        Window::new(self.left..=self.left + width - 1, self.top..=self.top + height - 1)
            .expect("a grid is part of a window")
    }

    /// The value T(x,y), or `None` if the cell is outside the grid.
    pub fn get(&self, x: u32, y: u32) -> Option<u32> {
        let row = self.rows().nth(y.checked_sub(self.top)? as usize)?;
        row.get(x.checked_sub(self.left)? as usize).copied()
    }

    /// The y of the first row.
    pub fn top(&self) -> u32 {
        self.top
    }

    /// The rows by rising y, each by rising x.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.values.chunks_exact(self.width)
    }

    pub(super) fn rows_mut(&mut self) -> impl Iterator<Item = &mut [u32]> {
        self.values.chunks_exact_mut(self.width)
    }

    /// The x and the y of the first cell.
    pub(super) fn corner(&self) -> (u32, u32) {
        (self.left, self.top)
    }

    /// Removes the first `count` rows, and returns them.
    pub(super) fn take_rows(&mut self, count: usize) -> Self {
        let values = match count * self.width {
            all if all == self.values.len() => std::mem::take(&mut self.values),
            some => self.values.drain(..some).collect(),
        };
        let taken = Self { values, ..*self };
        self.top += count as u32;
        taken
    }

    /// All values, row after row.
    pub fn values(&self) -> &[u32] {
        &self.values
    }

    /// The greatest value, the number of zeros and the sum.
    pub fn summary(&self) -> Summary {
        dispatch!(Level::new(), _simd => Summary::of(&self.values))
    }
}

/// An iterator over a grid's row-tiles, which are a few whole rows each, by rising y.
///
/// The work runs on rayon's current pool. The memory depends on the number of lines that cross a
/// row-tile, not on the number of rows. But in a game whose moves can raise y, a row depends on
/// later ones, and up to the whole window is held.
///
/// ```
/// use nimsieve::nimhof::{RowTiles, Size};
///
/// let nim = "[1,0] [0,1]".parse()?;
/// let tiles = RowTiles::new(&nim, Size::new(50, 4000)?);
/// assert_eq!(tiles.map(|tile| tile.summary().zeros).sum::<u64>(), 50);
/// # Ok::<(), nimsieve::Error>(())
/// ```
pub struct RowTiles {
    reader: RowReader,
    window: Window,
    rows_done: usize,
}

impl RowTiles {
    /// Prepares to compute a [`Size`](crate::nimhof::Size) or a [`Window`].
    ///
    /// # Panics
    /// Panics if the game has a negative part, and its moves lead too far beyond the window.
    /// [`try_new`](Self::try_new) returns an error instead.
    pub fn new(game: &Game, window: impl Into<Window>) -> Self {
        Self::try_new(game, window).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Prepares like [`new`](Self::new), but returns an error in place of a panic.
    ///
    /// ```
    /// use nimsieve::nimhof::{RowTiles, Size};
    ///
    /// assert!(RowTiles::try_new(&"[-1000000,1]".parse()?, Size::square(1000)?).is_err());
    /// # Ok::<(), nimsieve::Error>(())
    /// ```
    pub fn try_new(game: &Game, window: impl Into<Window>) -> Result<Self> {
        Self::at_level(game, window.into(), Level::new())
    }

    pub(crate) fn at_level(game: &Game, window: Window, level: Level) -> Result<Self> {
        Ok(Self { reader: Self::plan(game, window)?.start(level), window, rows_done: 0 })
    }

    /// The cost of a window. It fails exactly where [`try_new`](Self::try_new) does.
    pub(crate) fn estimate(game: &Game, window: Window) -> Result<Estimate> {
        Ok(Self::plan(game, window)?.estimate())
    }

    fn plan(game: &Game, window: Window) -> Result<ReadingPlan> {
        ReadingPlan::new(game, window.into(), Coordinates::ROWS)
    }

    /// The memory held now.
    pub(crate) fn bytes(&self) -> u64 {
        self.reader.bytes()
    }

    /// The share of the work that is done.
    pub(crate) fn fraction_done(&self) -> f64 {
        self.reader.wavefront.fraction_done()
    }

    /// Takes back the memory of a row-tile, which is faster to fill than new memory.
    pub(crate) fn recycle(&mut self, tile: Grid) {
        self.reader.wavefront.recycle(tile.values);
    }

    /// Does a little work, and returns the next row-tile. That is empty while no row is ready.
    pub(crate) fn advance(&mut self) -> Option<Grid> {
        let RowChunk { rows, values } = self.reader.advance()?;
        self.rows_done = rows.end;
        let (left, width) = (self.window.corner().0, self.window.size().width() as usize);
        Some(Grid { left, top: rows.start as u32, width, values })
    }
}

impl Iterator for RowTiles {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        std::iter::from_fn(|| self.advance()).find(|tile| !tile.values.is_empty())
    }
}

impl fmt::Debug for RowTiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RowTiles")
            .field("window", &self.window)
            .field("rows_done", &self.rows_done)
            .finish_non_exhaustive()
    }
}
