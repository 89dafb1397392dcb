//! The kernel: one word's values are handed out over a tile. In scalars it is
//!
//! ```text
//! for each antidiagonal of the tile, in order:
//!     for each cell on it that is still open:
//!         taken = the OR of this word on each of the cell's lines,
//!                 and of the bit of each cell that a single move reaches
//!         if taken is not all ones:
//!             bit = the lowest bit that taken lacks
//!             set that bit on each of the cell's lines
//!             close the cell, with the value 32 * word + bit
//! ```
//!
//! and what follows only makes that faster:
//!
//! 1. The cells of an antidiagonal share no line, and their lines are consecutive in
//!    [memory](super::seen). So the inner loop is vector lanes, and its `if` is a mask.
//! 2. Few antidiagonals have a cell that can take a value. Each is first asked, without a store.
//!    The question leaves out the [single moves](super::singles), so a yes may be wrong.
//! 3. The answer is hard to predict, so after a yes a [`BURST`] of them is filled without asking.
//! 4. The lines of `[1,0]` are the same on every antidiagonal, and stay in registers.
//! 5. The loops over the rules are unrolled for each usual number of them.
//! 6. The bit's number is not counted: a cell keeps the bit as a float, and is decoded once.
//! 7. Antidiagonals without an open cell drop off both ends of the tile.
//! 8. The next word's pages are prefetched along the way.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};

use super::geometry::TILE_DEPTH;
use super::seen::{LANES, Run, Word};
use super::singles::{NO_VALUE, SingleMoves};
use crate::vector::prefetch;

/// The lanes of one vector value.
const WIDE: usize = 16;
const VECTORS: usize = LANES / WIDE;

/// Antidiagonals that are filled without asking, once one has a cell that can take a value. Asking
/// is cheaper than filling, but its answer is hard to predict.
const BURST: usize = 8;

/// A cell is 0 while it is open. Then it is the `f32` with the word of its value as the mantissa,
/// and the bit as the exponent, because one conversion and one product make that.
const OPEN: u32 = 0;
const ONE: u32 = 1f32.to_bits();
/// A cell that is not computed. It is closed from the start.
const OUTSIDE: u32 = ONE | (NO_VALUE / Word::BITS);
const MANTISSA_BITS: u32 = f32::MANTISSA_DIGITS - 1;

/// The cells of a tile of [`LANES`] rows by [`TILE_DEPTH`] antidiagonals.
#[repr(C, align(64))]
pub(super) struct Cells {
    /// By antidiagonal, then row.
    cells: [Run; TILE_DEPTH],
    /// From the first antidiagonal with an open cell to the last.
    open: Range<usize>,
}

/// One word of the lines through a tile.
pub(super) struct Seen<'a> {
    pub lines: &'a mut [Word],
    /// For each antidiagonal and rule, where in `lines` the line of the first row is.
    pub starts: &'a [u32],
    /// Whether the first rule is `[1,0]`, whose lines are the same on every antidiagonal.
    pub has_rows: bool,
    /// Where the next word's runs are. They are prefetched a few at a time, or that would stall.
    pub upcoming: &'a [*const Run],
    pub singles: Option<&'a mut SingleMoves>,
}

impl Cells {
    pub fn new() -> Self {
        Self { cells: [[OPEN; LANES]; TILE_DEPTH], open: 0..0 }
    }

    pub fn any_open(&self) -> bool {
        !self.open.is_empty()
    }

    #[inline(always)]
    pub fn open_all(&mut self) {
        self.cells = [[OPEN; LANES]; TILE_DEPTH];
        self.open = 0..TILE_DEPTH;
    }

    /// All ones for each row that has an open cell, and 0 for the others.
    #[inline(always)]
    pub fn open_rows(&self) -> Run {
        let mut least = [Word::MAX; LANES];
        for cells in &self.cells[self.open.clone()] {
            least.iter_mut().zip(cells).for_each(|(least, &cell)| *least = cell.min(*least));
        }
        least.map(|cell| Word::from(cell == OPEN) * Word::MAX)
    }

    /// Opens just the given antidiagonals of each row.
    #[inline(always)]
    pub fn open_only(&mut self, antidiagonals: &[Range<u32>; LANES]) {
        let starts = antidiagonals.each_ref().map(|range| range.start);
        let lengths = antidiagonals.each_ref().map(|range| range.len() as u32);
        for (t, cells) in (0u32..).zip(&mut self.cells) {
            for (lane, cell) in cells.iter_mut().enumerate() {
                *cell = if t.wrapping_sub(starts[lane]) < lengths[lane] { OPEN } else { OUTSIDE };
            }
        }
        self.open = 0..TILE_DEPTH;
        self.narrow();
    }

    #[inline(always)]
    fn narrow(&mut self) {
        let is_closed =
            |t: usize| self.cells[t].iter().fold(u32::MAX, |least, &cell| least.min(cell)) != OPEN;
        while !self.open.is_empty() && is_closed(self.open.start) {
            self.open.start += 1;
        }
        while !self.open.is_empty() && is_closed(self.open.end - 1) {
            self.open.end -= 1;
        }
    }

    /// Turns the cells, all closed, into their values: by antidiagonal, then row.
    #[inline(always)]
    pub fn decode(&mut self) -> &[Run; TILE_DEPTH] {
        for cell in self.cells.as_flattened_mut() {
            let bit = (*cell - ONE) >> MANTISSA_BITS;
            *cell = *cell % (1 << MANTISSA_BITS) * Word::BITS + bit % Word::BITS;
        }
        &self.cells
    }

    /// Gives each open cell the lowest value of `word` that none of its lines has seen.
    /// Returns whether any cell may have taken one.
    #[inline(always)]
    pub fn sweep<S: Simd>(&mut self, simd: S, word: u32, seen: Seen<'_>) -> bool {
        // A constant number of rules unrolls the loops over them.
        let rules = seen.starts.len() / TILE_DEPTH;
        // Each arm is a copy to compile, which the x86 CPUs before AVX2 are not worth.
        if const { cfg!(target_arch = "x86_64") && S::u32s::LEN < 8 } {
            return self.sweep_rules::<S, 0, 0>(simd, word, seen, rules);
        }
        match (seen.has_rows, rules) {
            (true, 2) => self.sweep_rules::<S, 1, 1>(simd, word, seen, 0),
            (true, 3) => self.sweep_rules::<S, 1, 2>(simd, word, seen, 0),
            (true, 4) => self.sweep_rules::<S, 1, 3>(simd, word, seen, 0),
            (true, 5) => self.sweep_rules::<S, 1, 4>(simd, word, seen, 0),
            (true, 6) => self.sweep_rules::<S, 1, 5>(simd, word, seen, 0),
            (true, 7) => self.sweep_rules::<S, 1, 6>(simd, word, seen, 0),
            (true, 8..) => self.sweep_rules::<S, 1, 7>(simd, word, seen, rules - 8),
            _ => self.sweep_rules::<S, 0, 0>(simd, word, seen, rules),
        }
    }

    /// The rules are `ROWS`, 0 or 1, whose lines stay in registers; then `HELD` whose lines do so
    /// from reading to writing; then `more`.
    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "constant ranges are what unroll")]
    fn sweep_rules<S: Simd, const ROWS: usize, const HELD: usize>(
        &mut self,
        simd: S,
        word: u32,
        seen: Seen<'_>,
        more: usize,
    ) -> bool {
        let Seen { lines, starts, mut singles, .. } = seen;
        let mut upcoming = seen.upcoming.iter();
        let zero = u32x16::splat(simd, 0);
        let mantissa = f32x16::splat(simd, f32::from_bits(ONE | word));
        let rules = ROWS + HELD + more;
        let mut rows = [zero; VECTORS];
        for v in 0..ROWS * VECTORS {
            rows[v] = load(simd, run(lines, starts[0]), v);
        }
        let mut t = self.open.start;
        let end = self.open.end.min(TILE_DEPTH);
        let mut changed = false;
        while t < end {
            let (held, rest) = split::<HELD>(&starts[t * rules + ROWS..], more);
            let mut taken = rows;
            for start in held {
                take(&mut taken, run(lines, start));
            }
            for &start in rest {
                take(&mut taken, run(lines, start));
            }
            let mut able = zero;
            for v in 0..VECTORS {
                able |= !taken[v] & is_open(load(simd, &self.cells[t], v));
            }
            if able.simd_eq(zero).all_true() {
                t += 1;
                continue;
            }

            if !changed && let Some(singles) = &mut singles {
                singles.select_word(word);
            }
            changed = true;
            for t in t..end.min(t + BURST) {
                let (held, rest) = split::<HELD>(&starts[t * rules + ROWS..], more);
                // More rules have more pages to fetch.
                for _ in 0..=HELD / 5 {
                    if let Some(run) = upcoming.next() {
                        prefetch(simd.level(), run.cast());
                    }
                }
                let mut mex = rows;
                for &start in rest {
                    take(&mut mex, run(lines, start));
                }
                if let Some(singles) = &singles {
                    for bits in singles.reached_from(t) {
                        take(&mut mex, bits);
                    }
                }
                for v in 0..VECTORS {
                    let mut taken = mex[v];
                    let mut seen = [zero; HELD];
                    for r in 0..HELD {
                        seen[r] = load(simd, run(lines, held[r]), v);
                        taken |= seen[r];
                    }
                    let old = load(simd, &self.cells[t], v);
                    mex[v] = !taken & (taken + 1) & is_open(old);
                    for r in 0..HELD {
                        store(seen[r] | mex[v], run(lines, held[r]), v);
                    }
                    if ROWS > 0 {
                        rows[v] |= mex[v];
                    }
                    let power: f32x16<S> = mex[v].bitcast::<i32x16<S>>().to_float();
                    store(old | (power * mantissa).bitcast::<u32x16<S>>(), &mut self.cells[t], v);
                }
                for &start in rest {
                    let lines = run(lines, start);
                    for v in 0..VECTORS {
                        store(load(simd, lines, v) | mex[v], lines, v);
                    }
                }
                if let Some(singles) = &mut singles {
                    let bits = singles.own_bits(t);
                    for v in 0..VECTORS {
                        store(mex[v], bits, v);
                    }
                }
            }
            t += BURST;
        }
        for v in 0..ROWS * VECTORS {
            store(rows[v], run(lines, starts[0]), v);
        }
        self.narrow();
        changed
    }
}

#[inline(always)]
fn split<const HELD: usize>(starts: &[u32], more: usize) -> ([u32; HELD], &[u32]) {
    let (held, rest) = starts.split_first_chunk().expect("each rule has a start");
    (*held, &rest[..more])
}

#[inline(always)]
fn take<S: Simd>(taken: &mut [u32x16<S>; VECTORS], run: &[Word]) {
    for (v, taken) in taken.iter_mut().enumerate() {
        *taken |= load(taken.simd, run, v);
    }
}

#[inline(always)]
fn run(lines: &mut [Word], start: u32) -> &mut [Word] {
    &mut lines[start as usize..start as usize + LANES]
}

#[inline(always)]
fn load<S: Simd>(simd: S, run: &[u32], v: usize) -> u32x16<S> {
    u32x16::from_slice(simd, &run[v * WIDE..][..WIDE])
}

#[inline(always)]
fn store<S: Simd>(vector: u32x16<S>, run: &mut [u32], v: usize) {
    vector.store_slice(&mut run[v * WIDE..][..WIDE]);
}

/// All ones in the lanes of open cells.
#[inline(always)]
fn is_open<S: Simd>(cells: u32x16<S>) -> u32x16<S> {
    let zero = u32x16::splat(cells.simd, 0);
    cells.simd_eq(OPEN).select(!zero, zero)
}
