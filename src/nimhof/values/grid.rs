//! The Sprague-Grundy values T(x,y): held whole as a [`Grid`], or streamed as [`RowTiles`].
//!
//! The engine always starts at (0,0). This module cuts its strips to the window that was asked for.

use std::fmt;

use fearless_simd::{Level, dispatch};

use super::summary::Summary;
use crate::error::{Result, refuse};
use crate::nimhof::engine::Wavefront;
use crate::nimhof::engine::{CostFactors, Order, StripPlan};
use crate::nimhof::{Game, Size, Window};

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
    /// Computes a [`Size`] or a [`Window`] and keeps all of it, at four bytes a cell.
    /// [`RowTiles`] streams one that is too large for that.
    ///
    /// # Panics
    /// Panics if the memory cannot be allocated. [`try_compute`](Self::try_compute) returns an
    /// error instead.
    pub fn compute(game: &Game, window: impl Into<Window>) -> Self {
        Self::try_compute(game, window).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Computes a grid like [`compute`](Self::compute), but returns an error if the system does not
    /// grant the memory.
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
        RowTiles::new(game, window).for_each(|tile| values.extend(tile.values));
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
/// row-tile, not on the number of rows.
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
    wavefront: Wavefront,
    window: Window,
    rows_done: usize,
}

impl RowTiles {
    /// Prepares to compute a [`Size`] or a [`Window`].
    pub fn new(game: &Game, window: impl Into<Window>) -> Self {
        Self::at_level(game, window.into(), Level::new())
    }

    pub(crate) fn at_level(game: &Game, window: Window, level: Level) -> Self {
        let wavefront =
            Wavefront::new(game, StripPlan::new(window.bounding_grid(), Order::Rows), level);
        Self { wavefront, window, rows_done: 0 }
    }

    /// An estimate of the peak memory for a grid.
    pub(crate) fn peak_bytes(game: &Game, size: Size) -> u64 {
        StripPlan::new(size, Order::Rows).peak_bytes(game, &CostFactors::FITTED)
    }

    /// An estimate of the time for a grid, in nanoseconds of one core.
    pub(crate) fn cpu_nanos(game: &Game, size: Size) -> f64 {
        StripPlan::new(size, Order::Rows).cpu_nanos(game, &CostFactors::FITTED)
    }

    /// The memory held now.
    pub fn bytes(&self) -> u64 {
        self.wavefront.bytes()
    }

    /// The share of the work that is done.
    pub(crate) fn fraction_done(&self) -> f64 {
        self.rows_done as f64 / f64::from(self.window.bounding_grid().height())
    }

    /// Takes back the memory of a row-tile, which is faster to fill than new memory.
    pub(crate) fn recycle(&mut self, tile: Grid) {
        self.wavefront.recycle(tile.values);
    }

    /// The next row-tile of the whole grid, cut to the window. A row-tile above the window is
    /// empty.
    pub(crate) fn advance(&mut self) -> Option<Grid> {
        let strip = self.wavefront.next()?;
        self.rows_done = strip.lines.end;
        let (left, top) = self.window.corner();
        let above = (top as usize).saturating_sub(strip.lines.start);
        let values = if (left, above) == (0, 0) {
            strip.values
        } else {
            let rows = strip.values.chunks_exact(strip.stride).skip(above);
            rows.flat_map(|row| &row[left as usize..]).copied().collect()
        };
        Some(Grid {
            left,
            top: (strip.lines.start + above).min(strip.lines.end) as u32,
            width: self.window.size().width() as usize,
            values,
        })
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
