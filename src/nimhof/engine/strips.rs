//! How a grid is cut into strips, and how many are under way at once.
//!
//! [`wavefront`](super::wavefront) follows the plan, and [`cost`](super::cost) prices it.

use std::ops::Range;

use super::ring::TILE_DEPTH;
use super::seen::LANES;
use crate::nimhof::{Game, Rule, Size};

/// Strips under way for each thread. More of them even out the threads' work, and take memory.
const STRIPS_PER_THREAD: usize = 2;
/// On a wide grid, fewer strips are begun, to hold about this much.
const STRIPS_BYTES: usize = 64 << 20;
/// Rows of tiles in a strip of a large grid. Each finds the pages of the one above in the cache.
const MAX_TILE_ROWS: usize = 2;

/// Strips are made thicker than one tile only if at least this many still fit into
/// [`STRIPS_BYTES`]. With fewer, the threads would wait for each other.
const MIN_AFFORDABLE_STRIPS: usize = 8;
/// For the same reason, the grid must still have at least this many strips.
const MIN_STRIPS: usize = 64;

/// The order in which the cells come out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::nimhof) enum Order {
    /// A strip is a multiple of [`LANES`] rows, each by rising x.
    Rows,
    /// A strip is [`TILE_DEPTH`] antidiagonals, each by rising y. Only those that are whole come
    /// out.
    Antidiagonals,
}

/// Some consecutive rows or antidiagonals.
pub(in crate::nimhof) struct Strip {
    /// The numbers of the rows or antidiagonals.
    pub lines: Range<usize>,
    /// The distance in `values` from the start of one to the start of the next.
    pub stride: usize,
    pub values: Vec<u32>,
}

/// The shape of a computation, from which its memory follows.
#[derive(Clone, Copy)]
pub(in crate::nimhof) struct StripPlan {
    pub size: Size,
    pub order: Order,
    /// The rows or antidiagonals of a strip.
    pub thickness: usize,
    /// The most strips under way.
    pub max_strips: usize,
}

impl StripPlan {
    pub fn new(size: Size, order: Order) -> Self {
        let affordable_rows = STRIPS_BYTES / (size.width() as usize * size_of::<u32>());
        let rows =
            (affordable_rows / MIN_AFFORDABLE_STRIPS).min(size.height() as usize / MIN_STRIPS);
        let thickness = match order {
            Order::Rows => LANES * (rows / LANES).clamp(1, MAX_TILE_ROWS),
            Order::Antidiagonals => TILE_DEPTH,
        };
        let affordable = affordable_rows / thickness;
        let max_strips = match rayon::current_num_threads() {
            1 => 1,
            threads => affordable.clamp(2, STRIPS_PER_THREAD * threads),
        };
        Self { size, order, thickness, max_strips }
    }

    /// The most rows from the first unfinished one to the last one begun.
    pub fn live_rows(&self) -> usize {
        match self.order {
            Order::Rows => self.max_strips * self.thickness,
            Order::Antidiagonals => self.size.height() as usize + LANES,
        }
    }

    /// The strip from line `first` on, and the positions of its tiles.
    pub fn begin(&self, first: usize, mut values: Vec<u32>) -> (Strip, Range<usize>) {
        let width = self.size.width() as usize;
        let lines = first..(first + self.thickness).min(self.size.height() as usize);
        let (stride, tiles) = match self.order {
            Order::Rows => {
                (width, first / TILE_DEPTH..(lines.end + width - 1).div_ceil(TILE_DEPTH))
            }
            Order::Antidiagonals => (lines.end, 0..lines.end.div_ceil(LANES)),
        };
        values.resize(lines.len() * stride, 0);
        (Strip { lines, stride, values }, tiles)
    }

    /// The rules that make a move inside the grid.
    pub fn rules(&self, game: &Game) -> impl Iterator<Item = Rule> {
        let fits = |rule: &Rule| rule.a() < self.size.width() && rule.b() < self.size.height();
        game.essential_rules().filter(fits)
    }
}
