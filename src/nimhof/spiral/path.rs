//! The two spirals: how they number the cells of the plane, and how they are typed.

use std::fmt;

use crate::error::{Result, refuse};
use crate::nimhof::region::Region;
use crate::nimhof::window::{Cell, Window};

/// An order of all cells of the plane: from (0,0) to (1,0), and then anticlockwise.
///
/// The cells at one distance from the centre form a *ring*. Ring r starts at (r, 1 - r) and ends at
/// (r, -r).
///
/// ```
/// use nimsieve::nimhof::{Grid, Spiral};
///
/// let queens = nimsieve::oeis::game("queens on spiral")?;
/// let grid = Grid::compute(&queens, Spiral::Square.within(20)?);
/// assert_eq!((grid.get(-1, 0), grid.summary().max), (Some(2), 64));
/// # Ok::<(), nimsieve::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spiral {
    /// `on spiral`: the cells are squares.
    Square,
    /// `on hex spiral`: the cells are hexagons. `[1,0]` points east, and `[0,1]` north-east.
    Hexagonal,
}

/// A straight run of the cells of a ring.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub first: Cell,
    pub step: (i32, i32),
    pub length: usize,
}

impl Side {
    #[inline(always)]
    pub fn cell(self, position: usize) -> Cell {
        let steps = position as i32;
        (self.first.0 + steps * self.step.0, self.first.1 + steps * self.step.1)
    }
}

impl Spiral {
    /// The greatest radius of a grid or a sequence. Its values take 1.6 GB.
    pub const MAX_RADIUS: u32 = 10_000;

    /// The cells of the rings up to `radius`.
    pub fn within(self, radius: u32) -> Result<Region> {
        if radius > Self::MAX_RADIUS {
            refuse!("the cells lie past a spiral's limit, the radius 10,000; ask for nearer cells");
        }
        let ends = -(radius as i32)..=radius as i32;
        let square = Window::new(ends.clone(), ends.clone())?;
        Ok(match self {
            Self::Square => square.into(),
            Self::Hexagonal => Region::cut(square, ends),
        })
    }

    /// The number of cells in the rings up to `radius`.
    pub(crate) fn cells_within(self, radius: u32) -> u64 {
        let radius = u64::from(radius);
        1 + self.cells_per_radius() * radius * (radius + 1) / 2
    }

    /// The number of the first cell of a ring.
    pub(crate) fn first_of_ring(self, ring: u32) -> u64 {
        ring.checked_sub(1).map_or(0, |inner| self.cells_within(inner))
    }

    /// Ring r has r times this many cells.
    fn cells_per_radius(self) -> u64 {
        if self == Self::Square { 8 } else { 6 }
    }

    /// The ring of the cell with a number.
    pub(crate) fn ring_of_number(self, number: u64) -> u32 {
        let estimate = (number / (self.cells_per_radius() / 2)).isqrt() as u32;
        estimate + u32::from(self.cells_within(estimate) <= number)
    }

    #[inline(always)]
    pub(crate) fn ring_of(self, (x, y): Cell) -> u32 {
        let of_square = x.unsigned_abs().max(y.unsigned_abs());
        match self {
            Self::Square => of_square,
            Self::Hexagonal => of_square.max(x.saturating_add(y).unsigned_abs()),
        }
    }

    /// The outermost ring that has a cell of a region.
    pub(crate) fn radius_of(self, region: Region) -> u32 {
        let (window, sums) = (region.window(), region.sums());
        let mut ends = vec![window.x(), window.y()];
        ends.extend((self == Self::Hexagonal).then_some(sums));
        let distances = ends.iter().flat_map(|range| [range.start(), range.end()]);
        distances.map(|end| end.unsigned_abs()).max().unwrap_or(0)
    }

    /// The ring of a cell, and the cell's position in that ring.
    #[inline(always)]
    pub(super) fn locate(self, (x, y): Cell) -> (u32, usize) {
        let ring = self.ring_of((x, y));
        let r = ring as i32;
        let steps_from_corner = match self {
            _ if r == 0 => 1,
            _ if x == r && y > -r => r + y,
            Self::Square if y == r => 3 * r - x,
            Self::Square if x == -r => 5 * r - y,
            Self::Square => 7 * r + x,
            Self::Hexagonal if x + y == r => r + y,
            Self::Hexagonal if y == r => 2 * r - x,
            Self::Hexagonal if x == -r || x + y == -r => 4 * r - y,
            Self::Hexagonal => 5 * r + x,
        };
        (ring, steps_from_corner as usize - 1)
    }

    /// The number of a cell, counted from 0 at the centre.
    pub(crate) fn number_of(self, cell: Cell) -> u64 {
        let (ring, position) = self.locate(cell);
        self.first_of_ring(ring) + position as u64
    }

    /// The sides of a ring, in order.
    pub(super) fn sides(self, ring: u32) -> Vec<Side> {
        if ring == 0 {
            return vec![Side { first: (0, 0), step: (1, 0), length: 1 }];
        }
        let (steps, length): (&[_], _) = match self {
            Self::Square => (&[(0, 1), (-1, 0), (0, -1), (1, 0)], 2 * ring),
            Self::Hexagonal => (&[(0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1), (1, 0)], ring),
        };
        let mut corner = (ring as i32, -(ring as i32));
        let mut sides = Vec::new();
        for &step in steps {
            let first = (corner.0 + step.0, corner.1 + step.1);
            let side = Side { first, step, length: length as usize };
            corner = side.cell(side.length - 1);
            sides.push(side);
        }
        sides
    }

    /// Parts a text such as `queens on hex spiral` into what stands before the spiral, and the
    /// spiral. A text that does not end in one is returned whole.
    pub(crate) fn split_off(text: &str) -> (&str, Option<Self>) {
        let Some(rest) = without_last_word(text, &["spiral"]) else { return (text, None) };
        let (rest, spiral) = match without_last_word(rest, &["hex", "hexagonal"]) {
            Some(rest) => (rest, Self::Hexagonal),
            None => (without_last_word(rest, &["square"]).unwrap_or(rest), Self::Square),
        };
        let rest = without_last_word(rest, &["a", "the"]).unwrap_or(rest);
        (without_last_word(rest, &["on"]).unwrap_or(rest), Some(spiral))
    }
}

/// What stands before the last word of a text, if that is one of `words` in any letter case.
fn without_last_word<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    let (rest, last) = text.trim_end().rsplit_once(char::is_whitespace)?;
    words.iter().any(|word| word.eq_ignore_ascii_case(last)).then(|| rest.trim_end())
}

/// Writes the words that follow `on` in the name of a game.
impl fmt::Display for Spiral {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Square { "spiral" } else { "hex spiral" })
    }
}
