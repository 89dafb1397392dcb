//! Sizes of grids, and windows on them. Both are valid once made, so no later code checks them.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::count::{limit_text, parse_count, parse_signed, require_within};
use crate::error::{Error, Result, quoted, refuse};

/// The most cells that a job or a sequence computes: some minutes of work.
pub(crate) const MAX_CELLS: u64 = 10_000_000_000;

/// A width and a height, each from 1 to [`Size::MAX_SIDE`]. It parses from `N` or `WxH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u32,
    height: u32,
}

impl Size {
    /// The longest side.
    pub const MAX_SIDE: u32 = 1_000_000;

    /// `width` columns by `height` rows.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Self::from_counts(width.into(), height.into())
    }

    /// `side` by `side`.
    pub fn square(side: u32) -> Result<Self> {
        Self::new(side, side)
    }

    pub(crate) fn from_counts(width: u64, height: u64) -> Result<Self> {
        require_within("a side", width, 1..=Self::MAX_SIDE.into())?;
        require_within("a side", height, 1..=Self::MAX_SIDE.into())?;
        Ok(Self { width: width as u32, height: height as u32 })
    }

    /// The number of columns.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> u32 {
        self.height
    }

    /// Width times height.
    pub fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    pub(crate) fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
    }

    pub(crate) fn longer_side(self) -> u32 {
        self.width.max(self.height)
    }

    /// The size with neither side longer than `side`, nor shorter than 1.
    pub(crate) fn cropped(self, side: u64) -> Self {
        let crop = |length: u32| side.clamp(1, length.into()) as u32;
        Self { width: crop(self.width), height: crop(self.height) }
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        if width.trim().is_empty() || height.trim().is_empty() {
            refuse!("{} is not a size; type N or WxH, as in 800x600", quoted(text));
        }
        Self::from_counts(parse_count(width)?, parse_count(height)?)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A cell as (x, y).
pub(crate) type Cell = (i32, i32);

/// A rectangle of cells. It parses from `X0..X1,Y0..Y1`, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Window {
    left: i32,
    top: i32,
    size: Size,
}

impl Window {
    /// The cells whose coordinates lie in the two ranges.
    pub fn new(x: RangeInclusive<i32>, y: RangeInclusive<i32>) -> Result<Self> {
        for (first, last) in [(x.start(), x.end()), (y.start(), y.end())] {
            if first > last {
                refuse!("the range {first}..{last} is empty; put the smaller end first");
            }
            if first.unsigned_abs().max(last.unsigned_abs()) >= Size::MAX_SIDE {
                refuse!("a window must end below {}", limit_text(Size::MAX_SIDE.into()));
            }
        }
        let length = |range: &RangeInclusive<i32>| range.start().abs_diff(*range.end()) + 1;
        Ok(Self { left: *x.start(), top: *y.start(), size: Size::new(length(&x), length(&y))? })
    }

    /// The cells of a size whose least x and y are `corner`.
    pub(crate) fn at_corner((left, top): Cell, size: Size) -> Result<Self> {
        Self::new(left..=left + size.width as i32 - 1, top..=top + size.height as i32 - 1)
    }

    /// The values of x.
    pub fn x(self) -> RangeInclusive<i32> {
        self.left..=self.far_corner().0
    }

    /// The values of y.
    pub fn y(self) -> RangeInclusive<i32> {
        self.top..=self.far_corner().1
    }

    /// The numbers of columns and rows.
    pub fn size(self) -> Size {
        self.size
    }

    /// The least x and y.
    pub(crate) fn corner(self) -> Cell {
        (self.left, self.top)
    }

    /// The greatest x and y.
    pub(crate) fn far_corner(self) -> Cell {
        (self.left + self.size.width as i32 - 1, self.top + self.size.height as i32 - 1)
    }

    pub(crate) fn contains(self, (x, y): Cell) -> bool {
        self.x().contains(&x) && self.y().contains(&y)
    }

    /// The grid from (0,0) to the far corner, which has no negative coordinate.
    pub(crate) fn bounding_grid(self) -> Size {
        let (x, y) = self.far_corner();
        Size { width: x.unsigned_abs() + 1, height: y.unsigned_abs() + 1 }
    }

    /// The part nearest to (0,0) that has no side longer than `side`.
    pub(crate) fn cropped(self, side: u64) -> Self {
        let size = self.size.cropped(side);
        let first = |whole: RangeInclusive<i32>, length: u32| {
            let length = length as i32;
            (-length / 2).clamp(*whole.start(), whole.end() + 1 - length)
        };
        Self { left: first(self.x(), size.width), top: first(self.y(), size.height), size }
    }

    pub(crate) fn transposed(self) -> Self {
        Self { left: self.top, top: self.left, size: self.size.transposed() }
    }
}

/// The whole of a grid.
impl From<Size> for Window {
    fn from(size: Size) -> Self {
        Self { left: 0, top: 0, size }
    }
}

/// A coordinate of any size as an `i32`. One that does not fit stays past the limit of a window.
pub(crate) fn saturated(coordinate: i64) -> i32 {
    coordinate.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

impl FromStr for Window {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let end = |text: &str| parse_signed(text, parse_count).ok().map(saturated);
        let range = |text: &str| {
            let (first, last) = text.split_once("..")?;
            Some(end(first)?..=end(last)?)
        };
        /// More commas than the first range can have, with the one after it.
        const MAX_COMMAS: usize = 8;
        // Commas may also group digits, so try each as the one between the ranges.
        let mut readings = text
            .match_indices(',')
            .take(MAX_COMMAS)
            .filter_map(|(at, _)| range(&text[..at]).zip(range(&text[at + 1..])));
        match (readings.next(), readings.next()) {
            (Some((x, y)), None) => Self::new(x, y),
            (Some(_), Some(_)) => refuse!(
                "the commas in {} can be read in two ways; keep only the one between the ranges",
                quoted(text)
            ),
            (None, _) => refuse!(
                "{} is not a window; type X0..X1,Y0..Y1, as in 0..99,200..299",
                quoted(text)
            ),
        }
    }
}

impl fmt::Display for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (x, y) = (self.x(), self.y());
        write!(f, "{}..{},{}..{}", x.start(), x.end(), y.start(), y.end())
    }
}
