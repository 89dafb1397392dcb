//! The Sprague-Grundy values T(x,y): held whole as a [`Grid`], or streamed as [`RowTiles`].

use std::fmt;
use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::estimate::Estimate;
use super::reader::{ReadingPlan, RowChunk, RowReader};
use super::spiral_rows::SpiralRows;
use super::summary::Summary;
use crate::error::{Result, refuse};
use crate::nimhof::engine::Coordinates;
use crate::nimhof::{Game, Region, RowOrder, RowsOf, Window, saturated};

/// The Sprague-Grundy values of a region, or of some consecutive rows of one.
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
    order: RowOrder,
    /// The number of the first row.
    top: i32,
    /// The index in `values` at which each row starts, and then the number of values.
    starts: Vec<usize>,
    values: Vec<u32>,
}

/// One row of a [`Grid`].
#[derive(Clone, Copy)]
pub(crate) struct GridRow<'a> {
    pub number: i32,
    pub first_column: i32,
    pub values: &'a [u32],
}

impl GridRow<'_> {
    /// Each column with its value.
    pub fn cells(self) -> impl Iterator<Item = (i32, u32)> {
        (self.first_column..).zip(self.values.iter().copied())
    }
}

impl Grid {
    /// Some consecutive rows of an order, with their values.
    fn of_rows(order: RowOrder, rows: Range<i32>, values: Vec<u32>) -> Self {
        let mut starts = vec![0];
        for row in rows.clone() {
            starts.push(starts[starts.len() - 1] + order.row_length(row));
        }
        Self { order, top: rows.start, starts, values }
    }

    /// Computes a [`Size`](crate::nimhof::Size), a [`Window`] or a [`Region`] and keeps all of it,
    /// at four bytes a cell. [`RowTiles`] streams one that is too large for that.
    ///
    /// # Panics
    /// Panics if the memory cannot be allocated, or where [`RowTiles::new`] does.
    /// [`try_compute`](Self::try_compute) returns an error instead.
    pub fn compute(game: &Game, cells: impl Into<Region>) -> Self {
        Self::try_compute(game, cells).unwrap_or_else(|error| panic!("{error}"))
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
    pub fn try_compute(game: &Game, cells: impl Into<Region>) -> Result<Self> {
        /// The most cells that a grid may hold: 256 GiB of values. Some systems grant any amount of
        /// memory, and end the process when it is used.
        const MAX_HELD_CELLS: u64 = 1 << 36;
        let region = cells.into();
        let mut values = Vec::new();
        let count = usize::try_from(region.cells()).unwrap_or(usize::MAX);
        if region.cells() > MAX_HELD_CELLS || values.try_reserve_exact(count).is_err() {
            let size = region.window().size();
            refuse!("a grid of {size} cells is too large to hold; stream it with RowTiles");
        }
        RowTiles::try_new(game, region)?.for_each(|tile| values.extend(tile.values));
        let (top, bottom) = region.window().y().into_inner();
        Ok(Self::of_rows(region.by(RowsOf::Grid), top..bottom + 1, values))
    }

    /// A rectangle that holds the grid's cells, and no other rows.
    pub fn window(&self) -> Window {
        let rows = self.row_numbers();
        Window::new(self.order.region.window().x(), rows.start..=rows.end - 1)
            .expect("a grid is part of a window")
    }

    /// The value T(x,y), or `None` if the cell is outside the grid.
    pub fn get(&self, x: impl Into<i64>, y: impl Into<i64>) -> Option<u32> {
        let cell = (saturated(x.into()), saturated(y.into()));
        let (column, row) = self.order.region.contains(cell).then(|| self.order.place(cell))?;
        let row = self.row_numbers().contains(&row).then(|| self.row(row))?;
        Some(row.values[(column - row.first_column) as usize])
    }

    /// The y of the first row.
    pub fn top(&self) -> i32 {
        self.top
    }

    /// The rows by rising y, each by rising x.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.starts.windows(2).map(|ends| &self.values[ends[0]..ends[1]])
    }

    /// The rows, each with its place.
    pub(crate) fn numbered_rows(&self) -> impl Iterator<Item = GridRow<'_>> {
        self.row_numbers().map(|number| self.row(number))
    }

    fn row_numbers(&self) -> Range<i32> {
        self.top..self.top + self.rows().len() as i32
    }

    fn row(&self, number: i32) -> GridRow<'_> {
        let position = (number - self.top) as usize;
        let values = &self.values[self.starts[position]..self.starts[position + 1]];
        GridRow { number, first_column: *self.order.columns(number).start(), values }
    }

    pub(super) fn order(&self) -> RowOrder {
        self.order
    }

    pub(super) fn values_mut(&mut self) -> &mut [u32] {
        &mut self.values
    }

    /// Removes the first `count` rows, and returns them.
    pub(super) fn take_rows(&mut self, count: usize) -> Self {
        let Range { start, end } = self.row_numbers();
        let middle = start + count as i32;
        let mut values = std::mem::take(&mut self.values);
        *self = Self::of_rows(self.order, middle..end, values.split_off(self.starts[count]));
        Self::of_rows(self.order, start..middle, values)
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
/// later ones, and up to the whole window is held. On a spiral, all rings up to the window are.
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
    source: RowSource,
    order: RowOrder,
}

enum RowSource {
    Piles(Box<RowReader>),
    Spiral(Box<SpiralRows>),
}

impl RowTiles {
    /// Prepares to compute a [`Size`](crate::nimhof::Size), a [`Window`] or a [`Region`].
    ///
    /// # Panics
    /// Panics if the cells are not the game's, or are past its limit: if it has a negative part and
    /// its moves lead too far beyond them, or if they are past the greatest radius of a spiral.
    /// [`try_new`](Self::try_new) returns an error instead.
    pub fn new(game: &Game, cells: impl Into<Region>) -> Self {
        Self::try_new(game, cells).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Prepares like [`new`](Self::new), but returns an error in place of a panic.
    ///
    /// ```
    /// use nimsieve::nimhof::{RowTiles, Size};
    ///
    /// assert!(RowTiles::try_new(&"[-1000000,1]".parse()?, Size::square(1000)?).is_err());
    /// # Ok::<(), nimsieve::Error>(())
    /// ```
    pub fn try_new(game: &Game, cells: impl Into<Region>) -> Result<Self> {
        Self::in_order(game, cells.into().by(RowsOf::Grid))
    }

    pub(crate) fn in_order(game: &Game, order: RowOrder) -> Result<Self> {
        Self::at_level(game, order, Level::new())
    }

    pub(crate) fn at_level(game: &Game, order: RowOrder, level: Level) -> Result<Self> {
        let source = match game.spiral() {
            Some(spiral) => RowSource::Spiral(SpiralRows::new(game, spiral, order, level)?.into()),
            None => RowSource::Piles(Self::plan(game, order)?.start(level).into()),
        };
        Ok(Self { source, order })
    }

    /// The cost of some rows. It fails exactly where [`in_order`](Self::in_order) does.
    pub(crate) fn estimate(game: &Game, order: RowOrder) -> Result<Estimate> {
        match game.spiral() {
            Some(spiral) => SpiralRows::estimate(game, spiral, order),
            None => Ok(Self::plan(game, order)?.estimate()),
        }
    }

    fn plan(game: &Game, RowOrder { region, rows_of }: RowOrder) -> Result<ReadingPlan> {
        match rows_of {
            RowsOf::Grid => ReadingPlan::new(game, region.into(), Coordinates::ROWS),
            RowsOf::TransposedGrid => {
                ReadingPlan::new(&game.transposed(), region.transposed().into(), Coordinates::ROWS)
            }
            RowsOf::Antidiagonals => {
                ReadingPlan::new(game, region.into(), Coordinates::ANTIDIAGONALS)
            }
        }
    }

    /// The memory held now.
    pub(crate) fn bytes(&self) -> u64 {
        match &self.source {
            RowSource::Piles(reader) => reader.bytes(),
            RowSource::Spiral(rows) => rows.rings.bytes(),
        }
    }

    /// The share of the work that is done.
    pub(crate) fn fraction_done(&self) -> f64 {
        match &self.source {
            RowSource::Piles(reader) => reader.wavefront.fraction_done(),
            RowSource::Spiral(rows) => rows.rings.fraction_done(),
        }
    }

    /// Takes back the memory of a row-tile, which is faster to fill than new memory.
    pub(crate) fn recycle(&mut self, tile: Grid) {
        if let RowSource::Piles(reader) = &mut self.source {
            reader.wavefront.recycle(tile.values);
        }
    }

    /// Does a little work, and returns the next row-tile. That is empty while no row is ready.
    pub(crate) fn advance(&mut self) -> Option<Grid> {
        let (rows, values) = match &mut self.source {
            RowSource::Piles(reader) => {
                let RowChunk { rows, values } = reader.advance()?;
                (rows.start as i32..rows.end as i32, values)
            }
            RowSource::Spiral(rows) => rows.advance()?,
        };
        Some(Grid::of_rows(self.order, rows, values))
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
        f.debug_struct("RowTiles").field("region", &self.order.region).finish_non_exhaustive()
    }
}
