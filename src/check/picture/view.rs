//! One way in which a picture may lay out a grid: in which shape, from which corner, and how much
//! enlarged.

use std::fmt;
use std::ops::Range;

use crate::nimhof::{Cell, Extent, Game, Size};
use crate::render::Origin;
use crate::render::heatmaps::arrangement::Arrangement;

/// How a picture differs from all that `grid` draws of its game.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Twist {
    None,
    /// Each row of a triangle is reversed, so that it is the triangle of the transposed game.
    ReversedRows,
    /// Staggered rows stand upright, as the picture's columns.
    UprightRows,
}

/// One way to read a picture's pixels as cells.
#[derive(Clone, Copy)]
pub(super) struct PixelView {
    pub arrangement: Arrangement,
    pub origin: Origin,
    pub scale: u32,
    pub twist: Twist,
    /// The pixels along the rows of cells, and across them.
    pub room: Size,
}

impl PixelView {
    /// The game whose arrangement the picture has.
    pub fn game_as_shown(self, game: &Game) -> Game {
        if self.twist == Twist::ReversedRows { game.transposed() } else { game.clone() }
    }

    /// Whether x and y have changed places. A triangle with a row for each k is only turned.
    pub fn exchanges_axes(self) -> bool {
        let has_numbered_rows = self.arrangement.extent.shape().has_numbered_rows();
        self.twist == Twist::ReversedRows
            || (self.arrangement.is_transposed() && !has_numbered_rows)
    }

    /// The cell in a column and a row of the arrangement.
    pub fn cell(self, column: i32, row: i32) -> Cell {
        let (x, y) = self.arrangement.order.cell(column, row);
        if self.twist == Twist::ReversedRows { (y, x) } else { (x, y) }
    }

    /// The pixels of the cell in a column and a row.
    #[inline]
    pub fn pixels(&self, column: i32, row: i32) -> impl Iterator<Item = (u32, u32)> {
        let indent = self.arrangement.indent_pixels(column, row, self.scale);
        self.pixels_in_row(row, indent..indent + self.scale)
    }

    /// The pixels before and after the cells of a row.
    pub fn background_pixels(&self, row: i32) -> impl Iterator<Item = (u32, u32)> {
        let (first, last) = self.arrangement.order.columns(row).into_inner();
        let indent = |column| self.arrangement.indent_pixels(column, row, self.scale);
        let before = self.pixels_in_row(row, 0..indent(first));
        before.chain(self.pixels_in_row(row, indent(last) + self.scale..self.room.width()))
    }

    /// The pixels of a row that lie at some distances from the side of the origin.
    #[inline]
    fn pixels_in_row(&self, row: i32, along: Range<u32>) -> impl Iterator<Item = (u32, u32)> {
        let top = row.abs_diff(*self.arrangement.order.rows().start()) * self.scale;
        let from_far_side = |range: Range<u32>, side: u32| side - range.end..side - range.start;
        let (mut along, mut across) = (along, top..top + self.scale);
        if self.origin.is_right() {
            along = from_far_side(along, self.room.width());
        }
        if self.origin.is_bottom() {
            across = from_far_side(across, self.room.height());
        }
        let (x, y) =
            if self.twist == Twist::UprightRows { (across, along) } else { (along, across) };
        y.flat_map(move |y| x.clone().map(move |x| (x, y)))
    }

    /// The cells, in words.
    pub fn coverage(self) -> String {
        match self.arrangement.extent {
            Extent::Triangle(size, _) => format!("the first {} antidiagonals", size.width()),
            Extent::Radius(radius, _) => format!("the radius {radius}"),
            extent => format!("the window {}", extent.region().window()),
        }
    }

    /// The options of `nimsieve grid` that give this view, but for its twist.
    pub fn options(self) -> String {
        let mut options = self.arrangement.extent.to_string();
        if self.origin != self.arrangement.natural_origin() {
            options += &format!(" --origin {}", self.origin);
        }
        if self.arrangement.is_transposed() {
            options += " --transpose";
        }
        if self.scale != self.arrangement.natural_scale() {
            options += &format!(" --scale {}", self.scale);
        }
        options
    }
}

impl fmt::Display for PixelView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.arrangement.region().window().size();
        match self.arrangement.extent {
            Extent::Triangle(_, shape) => {
                write!(f, "{} antidiagonals in the shape {shape}", size.width())?
            }
            Extent::Radius(radius, _) => write!(f, "the rings up to the radius {radius}")?,
            _ => write!(f, "{} x {} cells", size.width(), size.height())?,
        }
        let not = if self.arrangement.is_transposed() { "" } else { "not " };
        let (across, _) = self.arrangement.letters();
        write!(f, ", origin {}, {not}transposed ({across} across)", self.origin)?;
        match self.twist {
            Twist::None => {}
            Twist::ReversedRows => f.write_str(", with k counted from the other end")?,
            Twist::UprightRows => f.write_str(", then with rows and columns exchanged")?,
        }
        match self.scale {
            1 => Ok(()),
            scale => write!(f, ", enlarged {scale} times"),
        }
    }
}
