//! Convex sets of cells, and the orders in which they are handed out as rows.

use std::ops::RangeInclusive;

use super::window::{Cell, Size, Window};
use crate::error::Result;

/// Some cells: a [`Size`] or a [`Window`], or a window less two corners, such as a triangle.
///
/// ```
/// use nimsieve::nimhof::{Grid, Region};
///
/// let triangle = Grid::compute(&nimsieve::oeis::game("A308201")?, Region::antidiagonals(1000)?);
/// assert_eq!((triangle.summary().max, triangle.get(500, 500)), (1295, None));
/// # Ok::<(), nimsieve::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    /// The rectangle around the cells. Each of its rows and columns has one of them.
    window: Window,
    /// The least and the greatest x + y.
    sums: (i32, i32),
}

impl Region {
    /// The first `count` antidiagonals, which are the cells with x + y < `count`.
    pub fn antidiagonals(count: u32) -> Result<Self> {
        Ok(Self::cut(Size::square(count)?.into(), 0..=count as i32 - 1))
    }

    /// The cells of a window whose x + y lies in a range.
    pub(super) fn cut(window: Window, sums: RangeInclusive<i32>) -> Self {
        let (least, greatest) = Self::from(window).sums;
        Self { window, sums: (least.max(*sums.start()), greatest.min(*sums.end())) }
    }

    /// The least rectangle that holds the cells.
    pub fn window(self) -> Window {
        self.window
    }

    /// The values of x + y.
    pub(super) fn sums(self) -> RangeInclusive<i32> {
        self.sums.0..=self.sums.1
    }

    pub(crate) fn is_rectangle(self) -> bool {
        self == self.window.into()
    }

    pub(crate) fn contains(self, (x, y): Cell) -> bool {
        self.window.contains((x, y)) && self.sums().contains(&(x + y))
    }

    /// The number of cells.
    pub(crate) fn cells(self) -> u64 {
        let (least, greatest) = Self::from(self.window).sums;
        let triangle = |side: i32| (side as u64) * (side as u64 + 1) / 2;
        self.window.size().area() - triangle(self.sums.0 - least) - triangle(greatest - self.sums.1)
    }

    /// The part nearest to (0,0) that has no side longer than `side`.
    pub(crate) fn cropped(self, side: u64) -> Self {
        Self::cut(self.window.cropped(side), self.sums())
    }

    pub(super) fn transposed(self) -> Self {
        Self { window: self.window.transposed(), ..self }
    }

    /// The cells as rows of one kind.
    pub(crate) fn by(self, rows_of: RowsOf) -> RowOrder {
        RowOrder { region: self, rows_of }
    }
}

impl From<Window> for Region {
    fn from(window: Window) -> Self {
        let sum = |(x, y): Cell| x + y;
        Self { window, sums: (sum(window.corner()), sum(window.far_corner())) }
    }
}

impl From<Size> for Region {
    fn from(size: Size) -> Self {
        Window::from(size).into()
    }
}

/// Which lines of cells are handed out as rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowsOf {
    /// There is a row for each y, and x is the column.
    Grid,
    /// There is a row for each x, and y is the column.
    TransposedGrid,
    /// There is a row for each x + y, and y is the column.
    Antidiagonals,
}

/// A region as numbered rows, each of which is a run of columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RowOrder {
    pub region: Region,
    pub rows_of: RowsOf,
}

impl RowOrder {
    pub fn rows(self) -> RangeInclusive<i32> {
        match self.rows_of {
            RowsOf::Grid => self.region.window.y(),
            RowsOf::TransposedGrid => self.region.window.x(),
            RowsOf::Antidiagonals => self.region.sums(),
        }
    }

    /// The columns of one of the rows.
    pub fn columns(self, row: i32) -> RangeInclusive<i32> {
        let Region { window, sums: (least, greatest) } = self.region;
        let with_sums = least - row..=greatest - row;
        let (one, other) = match self.rows_of {
            RowsOf::Grid => (window.x(), with_sums),
            RowsOf::TransposedGrid => (window.y(), with_sums),
            RowsOf::Antidiagonals => {
                (window.y(), row - window.x().end()..=row - window.x().start())
            }
        };
        *one.start().max(other.start())..=*one.end().min(other.end())
    }

    /// The number of cells in one of the rows.
    pub fn row_length(self, row: i32) -> usize {
        let (first, last) = self.columns(row).into_inner();
        (last + 1 - first) as usize
    }

    /// The cell in a column and a row.
    #[inline]
    pub fn cell(self, column: i32, row: i32) -> Cell {
        match self.rows_of {
            RowsOf::Grid => (column, row),
            RowsOf::TransposedGrid => (row, column),
            RowsOf::Antidiagonals => (row - column, column),
        }
    }

    /// The column and the row of a cell.
    pub fn place(self, (x, y): Cell) -> (i32, i32) {
        match self.rows_of {
            RowsOf::Grid => (x, y),
            RowsOf::TransposedGrid => (y, x),
            RowsOf::Antidiagonals => (y, x + y),
        }
    }
}
