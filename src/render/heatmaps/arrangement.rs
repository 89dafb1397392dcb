//! Where the cells of a picture stand: in rows, each of which may start further along than the one
//! before. Pictures, the tables for reading and the check of a picture all follow this.
//!
//! Places across the rows are counted in *halves* of a cell.

use std::ops::RangeInclusive;

use super::origin::Origin;
use crate::nimhof::{Extent, Region, RowOrder, RowsOf, Shape, Size, Spiral};

/// Whether a picture has its usual rows, or one for each x or each k.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Transposition {
    Usual,
    Transposed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arrangement {
    pub extent: Extent,
    pub transposition: Transposition,
    /// The rows of the picture, from that of the origin.
    pub order: RowOrder,
    /// The halves by which a column moves from each row to the next.
    slant: i32,
    /// The least and the greatest place of a cell's centre.
    ends: (i32, i32),
}

impl Arrangement {
    pub fn new(extent: Extent, transposition: Transposition) -> Self {
        use Transposition::{Transposed, Usual};
        // Among hexagons, a step in y also goes half a cell to the east.
        let grid_slant = i32::from(extent.spiral() == Some(Spiral::Hexagonal));
        let (rows_of, slant) = match (extent.shape(), transposition) {
            (Shape::Square | Shape::Corner, Usual) => (RowsOf::Grid, grid_slant),
            (Shape::Square | Shape::Corner, Transposed) => (RowsOf::TransposedGrid, grid_slant),
            (Shape::Right, Usual) => (RowsOf::Antidiagonals, 0),
            (Shape::Isosceles, Usual) => (RowsOf::Antidiagonals, -1),
            // The row k of a triangle is the row y = k of the grid, and starts at n = k.
            (Shape::Right, Transposed) => (RowsOf::Grid, 2),
            (Shape::Isosceles, Transposed) => (RowsOf::Grid, 1),
        };
        Self::slanted(extent, transposition, extent.region().by(rows_of), slant)
    }

    /// The arrangement of a table for reading. That of a window has upright columns even among
    /// hexagons, as only their labels can say where it lies.
    pub fn for_table(self) -> Self {
        let slant = if self.region().is_rectangle() { 0 } else { self.slant };
        Self::slanted(self.extent, self.transposition, self.order, slant)
    }

    fn slanted(extent: Extent, transposition: Transposition, order: RowOrder, slant: i32) -> Self {
        let mut ends = (i32::MAX, i32::MIN);
        for row in order.rows() {
            let (first, last) = order.columns(row).into_inner();
            ends = (ends.0.min(2 * first + slant * row), ends.1.max(2 * last + slant * row));
        }
        Self { extent, transposition, order, slant, ends }
    }

    pub fn region(self) -> Region {
        self.order.region
    }

    pub fn is_transposed(self) -> bool {
        self.transposition == Transposition::Transposed
    }

    /// Whether each row is shifted by half a cell from the one before.
    pub fn is_staggered(self) -> bool {
        self.slant % 2 != 0
    }

    /// Whether the cells leave no room for a background.
    pub fn is_filled(self) -> bool {
        self.slant == 0 && self.region().is_rectangle()
    }

    /// The numbers of cells that the picture has room for, across and down.
    pub fn size(self) -> Size {
        let (first_row, last_row) = self.order.rows().into_inner();
        let width = self.ends.0.abs_diff(self.ends.1).div_ceil(2) + 1;
        Size::new(width, first_row.abs_diff(last_row) + 1).expect("the cells are within a window")
    }

    /// The corner of the least row and column, unless the user sets one. On a spiral y runs upwards.
    pub fn natural_origin(self) -> Origin {
        if self.extent.spiral().is_some() { Origin::BottomLeft } else { Origin::TopLeft }
    }

    /// The side of a cell in a bare heatmap, unless the user sets one.
    pub fn natural_scale(self) -> u32 {
        if self.is_staggered() { 2 } else { 1 }
    }

    /// The halves between a cell and the edge of the picture at which the rows start.
    #[inline]
    pub fn indent(self, column: i32, row: i32) -> u32 {
        (2 * column + self.slant * row - self.ends.0) as u32
    }

    /// The pixels between a cell and that edge, if cells have `scale` pixels a side. Half a pixel
    /// is dropped.
    #[inline]
    pub fn indent_pixels(self, column: i32, row: i32, scale: u32) -> u32 {
        self.indent(column, row) * scale / 2
    }

    /// The centre of a cell on the horizontal axis, and on the vertical one.
    pub fn centre(self, column: i32, row: i32) -> (f64, f64) {
        (f64::from(2 * column + self.slant * row) / 2.0, row.into())
    }

    /// The least centre of any cell on each of the two axes.
    pub fn least_centre(self) -> (f64, f64) {
        (f64::from(self.ends.0) / 2.0, (*self.order.rows().start()).into())
    }

    /// The numbers on the horizontal axis, if the rows are not staggered.
    pub fn column_labels(self) -> RangeInclusive<i32> {
        self.ends.0 / 2..=self.ends.1 / 2
    }

    /// The letters of the coordinates that run across the picture, and down it.
    pub fn letters(self) -> (char, char) {
        let (across, down) =
            if self.extent.shape().has_numbered_rows() { ('k', 'n') } else { ('x', 'y') };
        if self.is_transposed() { (down, across) } else { (across, down) }
    }

    /// The formulas of the horizontal axis and of the vertical one.
    pub fn axis_formulas(self) -> (String, String) {
        let (across, down) = self.letters();
        let sign = if self.extent.spiral().is_some() { '+' } else { '-' };
        let shift = if self.is_staggered() { format!(" {sign} {down}/2") } else { String::new() };
        (format!("${across}{shift}$"), format!("${down}$"))
    }

    /// The formula for the value of a cell, without dollar signs.
    pub fn value_formula(self) -> &'static str {
        if self.extent.shape().has_numbered_rows() { "T(n,k)" } else { "T(x,y)" }
    }
}
