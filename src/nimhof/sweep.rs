//! The kernel: one word's values are handed out over a tile, an antidiagonal at a time.
//!
//! The cells of an antidiagonal share no line, so all take their mex at once, in vector lanes.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};

use super::lines::DEPTH;
use super::seen::{LANES, Run, Word};

/// The lanes of one vector value.
const WIDE: usize = 16;
const VECTORS: usize = LANES / WIDE;

/// The value of a cell that has none yet. No real value has the top bit.
const OPEN: u32 = u32::MAX;

/// The cells of a tile of [`LANES`] rows by [`DEPTH`] antidiagonals.
#[repr(C, align(64))]
pub(super) struct Cells {
    /// By antidiagonal, then row.
    pub values: [Run; DEPTH],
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
}

impl Cells {
    pub fn new() -> Self {
        Self {
            values: [[0; LANES]; DEPTH],
            open: 0..0,
        }
    }

    pub fn any_open(&self) -> bool {
        !self.open.is_empty()
    }

    #[inline(always)]
    pub fn open_all(&mut self) {
        self.values = [[OPEN; LANES]; DEPTH];
        self.open = 0..DEPTH;
    }

    /// Opens just the given rows of each antidiagonal.
    pub fn open_only(&mut self, rows: impl Fn(usize) -> Range<usize>) {
        for (t, values) in self.values.iter_mut().enumerate() {
            *values = [0; LANES];
            values.get_mut(rows(t)).unwrap_or_default().fill(OPEN);
        }
        self.open = 0..DEPTH;
        self.narrow();
    }

    #[inline(always)]
    fn narrow(&mut self) {
        let is_closed = |t: usize| self.values[t].iter().fold(0, |any, value| any | value) != OPEN;
        while !self.open.is_empty() && is_closed(self.open.start) {
            self.open.start += 1;
        }
        while !self.open.is_empty() && is_closed(self.open.end - 1) {
            self.open.end -= 1;
        }
    }

    /// Gives each open cell the lowest value of `word` that none of its lines has seen.
    /// Returns whether any cell took one.
    #[inline(always)]
    pub fn sweep<S: Simd>(&mut self, simd: S, word: u32, seen: Seen<'_>) -> bool {
        // A constant number of rules unrolls the loops over them.
        match (seen.has_rows, seen.starts.len() / DEPTH) {
            (true, 3) => self.sweep_rules(simd, word, seen, true, 3),
            (true, 4) => self.sweep_rules(simd, word, seen, true, 4),
            (true, rules) => self.sweep_rules(simd, word, seen, true, rules),
            (false, rules) => self.sweep_rules(simd, word, seen, false, rules),
        }
    }

    #[inline(always)]
    fn sweep_rules<S: Simd>(
        &mut self,
        simd: S,
        word: u32,
        Seen { lines, starts, .. }: Seen<'_>,
        has_rows: bool,
        rules: usize,
    ) -> bool {
        let zero = u32x16::splat(simd, 0);
        // The rows stay in registers.
        let mut rows = match has_rows {
            true => load(simd, lines, starts[0]),
            false => [zero; VECTORS],
        };
        let mut changed = false;
        for t in self.open.start..self.open.end.min(DEPTH) {
            let starts = &starts[t * rules..][usize::from(has_rows)..rules];

            let mut taken = rows;
            for &start in starts.iter().rev() {
                taken = or(taken, load(simd, lines, start));
            }
            let mut values = load(simd, &self.values[t], 0);
            let mut all = !zero;
            for (taken, values) in taken.iter_mut().zip(values) {
                let is_closed = values.bitcast::<i32x16<S>>().simd_gt(-1);
                *taken |= is_closed.select(!zero, zero);
                all &= *taken;
            }
            if all.simd_eq(Word::MAX).all_true() {
                continue;
            }

            changed = true;
            let mut mex = taken;
            for mex in &mut mex {
                *mex = !*mex & (*mex + 1);
            }
            for &start in starts {
                store(or(load(simd, lines, start), mex), lines, start);
            }
            if has_rows {
                rows = or(rows, mex);
            }
            for (values, mex) in values.iter_mut().zip(mex) {
                *values = mex
                    .simd_eq(zero)
                    .select(*values, log2(mex) + word * Word::BITS);
            }
            store(values, &mut self.values[t], 0);
        }
        if has_rows {
            store(rows, lines, starts[0]);
        }
        self.narrow();
        changed
    }
}

type Lanes<S> = [u32x16<S>; VECTORS];

#[inline(always)]
fn load<S: Simd>(simd: S, from: &[u32], start: u32) -> Lanes<S> {
    let from = &from[start as usize..start as usize + LANES];
    let mut lanes = [u32x16::splat(simd, 0); VECTORS];
    for (vector, from) in lanes.iter_mut().zip(from.chunks_exact(WIDE)) {
        *vector = u32x16::from_slice(simd, from);
    }
    lanes
}

#[inline(always)]
fn store<S: Simd>(lanes: Lanes<S>, to: &mut [u32], start: u32) {
    let to = &mut to[start as usize..start as usize + LANES];
    for (vector, to) in lanes.iter().zip(to.chunks_exact_mut(WIDE)) {
        vector.store_slice(to);
    }
}

#[inline(always)]
fn or<S: Simd>(mut lanes: Lanes<S>, other: Lanes<S>) -> Lanes<S> {
    for (vector, other) in lanes.iter_mut().zip(other) {
        *vector |= other;
    }
    lanes
}

/// The logarithms of powers of two, read from their exponents as `f32`.
#[inline(always)]
fn log2<S: Simd>(powers: u32x16<S>) -> u32x16<S> {
    let floats: f32x16<S> = powers.bitcast::<i32x16<S>>().to_float();
    (floats.bitcast::<u32x16<S>>() << 1 >> 24) - 127
}
