//! The lines of one rule: how they are numbered, and which of them are kept. [`seen`](super::seen)
//! explains the terms *class*, *rank*, *run*, *block* and *shelf*.
//!
//! A [`tile`](super::tile) asks the [`Numbering`] which shelves it meets, and locks them in the
//! [`LineRing`].

use std::cmp::Ordering;
use std::ops::{Range, RangeInclusive};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::geometry::{Step, TILE_DEPTH};
use super::seen::{BLOCK_RUNS, Block, LANES};
use super::strips::StripPlan;

/// The lines of [`LANES`] consecutive ranks: a run for each class, in blocks.
#[derive(Default)]
pub(super) struct Shelf {
    number: Option<usize>,
    /// How `number` compares with that of the shelf which had this place in the ring before.
    direction: Option<Ordering>,
    pub blocks: Vec<Block>,
}

/// The numbering of one rule's lines on one grid.
pub(super) struct Numbering {
    a: usize,
    pub b: usize,
    /// `a + b`, the number of classes.
    pub period: usize,
    /// The number of rows.
    height: usize,
    /// The values of `a*y - b*x`, which is the same all along a line, on the computed cells.
    present: RangeInclusive<i64>,
    /// Added to every rank, so that none is negative.
    bias: usize,
}

impl Numbering {
    pub fn new(rule: Step, plan: &StripPlan) -> Self {
        let (a, b) = (rule.a as usize, rule.b as usize);
        let (x, y) = (plan.coordinates.column, plan.coordinates.row);
        let past_last_tile = plan.computed.max(x.plus(1, y)) as usize + 2 + TILE_DEPTH;
        let along_lines = y.times(a as i64).plus(-(b as i64), x);
        Self {
            a,
            b,
            period: a + b,
            height: plan.computed.extent(y),
            present: plan.computed.range(along_lines).unwrap_or(0..=0),
            bias: (b * (past_last_tile / (a + b))).next_multiple_of(LANES),
        }
    }

    /// The class and the rank of the line through row `y` of antidiagonal `d`. A move changes d by
    /// `a + b` and y by b, so both are the same all along a line.
    #[inline(always)]
    pub fn line(&self, y: usize, d: usize) -> (usize, usize) {
        (d % self.period, self.bias + y - self.b * (d / self.period))
    }

    /// Enough shelves for the lines of all tiles that cover `rows` rows of `columns` columns.
    pub fn shelves_across(&self, rows: usize, columns: usize) -> usize {
        // Tiles are slanted, so they reach past both sides of the grid.
        let columns = columns + 2 * (LANES + TILE_DEPTH);
        // A rank is (a*y - b*x)/(a + b), and up to b + 1 more by the rounding of the class.
        let spread = self.a as u64 * rows as u64 + self.b as u64 * columns as u64;
        let ranks = (spread / self.period as u64) as usize + self.b + 1;
        let all_ranks = self.bias + self.height + LANES;
        // Both ends may reach into a further shelf, and one is spare.
        ranks.min(all_ranks) / LANES + 3
    }

    /// A bit for each lane of a run whose line passes by all computed cells. Such a line counts as
    /// full, or it would keep the words of its neighbours from ever being skipped.
    fn absent_lanes(&self, class: usize, shelf: usize) -> u32 {
        let [period, b, bias] = [self.period, self.b, self.bias].map(|number| number as i64);
        let first = period * ((shelf * LANES) as i64 - bias) - b * class as i64;
        // From one lane to the next, `a*y - b*x` rises by the period.
        let lanes_up_to = |max: i64| {
            let count = ((max - first).div_euclid(period) + 1).clamp(0, LANES as i64);
            ((1u64 << count) - 1) as u32
        };
        lanes_up_to(self.present.start() - 1) | !lanes_up_to(*self.present.end())
    }

    /// Whether the rule is `[1,0]`, whose lines are the rows.
    pub fn is_rows(&self) -> bool {
        (self.a, self.b) == (1, 0)
    }

    /// The shelves that hold the lines through [`LANES`] rows from `top` of some antidiagonals.
    pub fn shelves(&self, top: usize, antidiagonals: Range<usize>) -> Range<usize> {
        // The rank falls as the antidiagonal rises.
        let highest = self.line(top, antidiagonals.start).1 + LANES - 1;
        let (_, lowest) = self.line(top, antidiagonals.end - 1);
        lowest / LANES..highest / LANES + 1
    }

    /// The shelves on which a tile needs the block that it first meets at its `t`-th antidiagonal.
    pub fn shelves_of_block(&self, top: usize, first: usize, t: usize) -> Range<usize> {
        // With so long a period the tile cannot come round to the same block again.
        let is_met_once = self.period >= TILE_DEPTH + BLOCK_RUNS;
        let met = if is_met_once { t..t + 1 } else { 0..TILE_DEPTH };
        self.shelves(top, first + met.start..first + met.end)
    }

    /// How many classes share a block.
    pub fn runs_in(&self, block: usize) -> usize {
        (self.period - block * BLOCK_RUNS).min(BLOCK_RUNS)
    }

    fn new_blocks(&self, shelf: usize) -> impl Iterator<Item = Block> {
        (0..self.period.div_ceil(BLOCK_RUNS)).map(move |block| {
            let absent: [u32; BLOCK_RUNS] =
                std::array::from_fn(|run| self.absent_lanes(block * BLOCK_RUNS + run, shelf));
            Block::new(&absent[..self.runs_in(block)])
        })
    }
}

/// The live lines of one rule, in a ring: a line that enters the grid takes the place of one
/// that has left it.
pub(super) struct LineRing {
    pub numbering: Numbering,
    ring: Vec<Mutex<Shelf>>,
}

impl LineRing {
    /// `live_rows` bounds the distance from the first unfinished row to the last row begun, and
    /// `live_columns` bounds the columns that those rows span.
    pub fn new(numbering: Numbering, live_rows: usize, live_columns: usize) -> Self {
        let shelves = numbering.shelves_across(live_rows, live_columns);
        let ring = (0..shelves).map(|_| Mutex::default()).collect();
        Self { numbering, ring }
    }

    /// Locks a shelf. If its place in the ring holds an older one, that is dropped, and the change
    /// in memory is added to `bytes`.
    ///
    /// Tiles that run together share no line, but may share a shelf. All take their locks by rising
    /// rule and number, and the live shelves fit into one turn of the ring, so none can deadlock.
    ///
    /// # Panics
    /// If the ring turns back, which means that it is too small. The live lines of a convex set of
    /// cells move on in one direction only.
    #[inline(always)]
    pub fn lock(&self, number: usize, bytes: &mut isize) -> MutexGuard<'_, Shelf> {
        let slot = &self.ring[number % self.ring.len()];
        let mut shelf = slot.lock().unwrap_or_else(PoisonError::into_inner);
        if shelf.number != Some(number) {
            let direction = shelf.number.map(|old| number.cmp(&old));
            assert!(
                shelf.direction.is_none() || shelf.direction == direction,
                "a live line left the ring"
            );
            shelf.direction = direction;
            let held = |shelf: &Shelf| shelf.blocks.iter().map(Block::bytes).sum::<usize>();
            *bytes -= held(&shelf) as isize;
            shelf.number = Some(number);
            shelf.blocks = self.numbering.new_blocks(number).collect();
            *bytes += held(&shelf) as isize;
        }
        shelf
    }
}
