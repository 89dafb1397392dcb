//! Many neighbouring g_c(k) at once, in `f64` lanes that share their divisors.
//!
//! Jumps and roundings both turn an integer x into `x + floor((x + e)/n)`. One exact chain carries
//! a base, and each lane only its offset from it. If the base's division leaves the remainder r, an
//! offset o gains `floor((o + r)/n)`, and so becomes the integer nearest to
//! `o*(1 + 1/n) + (r + 1/2)/n - 1/2`: one product and one rounding. That is at least `1/2n` from a
//! tie, and while `n*o < 2^50` the computed value is nearer than that to it, fused or not.

use fearless_simd::prelude::*;

use super::family::Rounding;

/// The number of vectors that are worked on together: enough to hide a step's latency, and few
/// enough to stay in registers.
const VECTORS: usize = 13;
/// The number of lanes that fills whole sets of [`VECTORS`] vectors at every vector width.
pub(super) const GROUP: u64 = 8 * VECTORS as u64;
/// The most lanes on one base. More lanes share its divisions, but take longer to bring to the same
/// m.
const MAX_LANES: u64 = 8 * GROUP;
/// The number of steps that the base takes ahead of the lanes. So many fit the first-level cache.
const STEPS_AHEAD: u64 = 512;
/// The bound on `n*o` under which a lane rounds to the right integer.
const EXACT_BELOW: f64 = (1u64 << 50) as f64;

/// The greatest distance from the base's k at which a lane stays exact. For f, `n*o` reaches about
/// `0.64 k` times that distance, and the test of exactness may overestimate that by a factor of
/// two.
fn greatest_distance(rounding: Rounding, k: u64) -> u64 {
    (EXACT_BELOW / (1.5 * rounding.ratio_to_f() * k as f64)) as u64
}

/// How many lanes can start at k.
pub(super) fn max_lanes(rounding: Rounding, k: u64) -> u64 {
    (greatest_distance(rounding, k) / GROUP * GROUP).min(MAX_LANES)
}

/// An estimate of the nanoseconds that `lanes` lanes from k on take. The factors are measured.
pub(super) fn cpu_nanos(rounding: Rounding, k: u64, lanes: u64) -> u64 {
    3 * rounding.turn(k) * (5 + lanes.next_multiple_of(GROUP) / 12) + 20 * lanes
}

/// The running numbers of some neighbouring k: each is the base plus its offset.
struct Lanes {
    base: u128,
    /// The offsets in rising order, which every step keeps.
    offsets: Vec<f64>,
}

/// Sets `out[i]` to g_c(first + i). Returns false if the lanes would not be exact.
#[inline(always)]
pub(super) fn fill<S: Simd>(simd: S, rounding: Rounding, first: u64, out: &mut [u128]) -> bool {
    let (c, turn) = (u64::from(rounding.c), rounding.turn(first));
    let count = out.len().next_multiple_of(VECTORS * S::f64s::LEN);
    // Small k fit the lanes whole, which saves the base its divisions.
    let fits_whole = greatest_distance(rounding, first) > first + MAX_LANES;
    let base = if fits_whole { 0 } else { rounding.first_sum(first) };
    let offset = |i: usize| (rounding.first_sum(first + i.min(out.len() - 1) as u64) - base) as u64;
    let mut lanes = Lanes { base, offsets: (0..count).map(|i| offset(i) as f64).collect() };
    let mut steps = Vec::with_capacity(STEPS_AHEAD as usize);
    let mut is_exact = true;
    for d in (1..turn).step_by(STEPS_AHEAD as usize) {
        let end = turn.min(d + STEPS_AHEAD);
        steps.extend((d..end).map(|d| lanes.step(d - 1, 2 * d + c)));
        is_exact &= lanes.follow(simd, &mut steps, 2 * end + c);
    }

    // The lanes' runs end at slightly different m. Single roundings bring them to the same m.
    let (least, mut m) =
        rounding.end_of_run(lanes.base + u128::from(lanes.offsets[0] as u64), turn);
    let base = least.min(lanes.base);
    for offset in &mut lanes.offsets {
        let (q, own) = rounding.end_of_run(lanes.base + u128::from(*offset as u64), turn);
        *offset =
            ((m..own).rev().fold(q as u64, |q, m| q + q.div_ceil(m) + c) - base as u64) as f64;
    }
    lanes.base = base;

    while m > 1 {
        // Short stretches keep the test of exactness tight.
        let end = m - (m / 2).clamp(1, STEPS_AHEAD);
        steps.extend((end..m).rev().map(|n| lanes.step(n - 1 + c * n, n)));
        is_exact &= lanes.follow(simd, &mut steps, m - 1);
        m = end;
    }
    for (f, &offset) in out.iter_mut().zip(&lanes.offsets) {
        *f = lanes.base + u128::from(offset as u64);
    }
    is_exact
}

impl Lanes {
    /// Adds `floor((base + e)/n)` to the base, and returns the factor and the term for the offsets.
    #[inline(always)]
    fn step(&mut self, e: u64, n: u64) -> (f64, f64) {
        let dividend = self.base + u128::from(e);
        let quotient = match u64::try_from(dividend) {
            _ if self.base == 0 => 0,
            Ok(narrow) => (narrow / n).into(),
            Err(_) => dividend / u128::from(n),
        };
        let remainder = (dividend as u64).wrapping_sub((quotient as u64).wrapping_mul(n));
        self.base += quotient;
        let inverse = 1.0 / n as i64 as f64;
        (1.0 + inverse, (remainder as i64 as f64 + 0.5) * inverse - 0.5)
    }

    /// Applies `steps`, whose divisors are at most `n`, to the offsets. Returns whether the result
    /// is exact.
    #[inline(always)]
    fn follow<S: Simd>(&mut self, simd: S, steps: &mut Vec<(f64, f64)>, n: u64) -> bool {
        for offsets in self.offsets.chunks_exact_mut(VECTORS * S::f64s::LEN) {
            let mut vectors = [S::f64s::splat(simd, 0.0); VECTORS];
            for (vector, lanes) in vectors.iter_mut().zip(offsets.chunks_exact(S::f64s::LEN)) {
                *vector = S::f64s::from_slice(simd, lanes);
            }
            for &(factor, term) in steps.iter() {
                let (factor, term) = (S::f64s::splat(simd, factor), S::f64s::splat(simd, term));
                for vector in &mut vectors {
                    *vector = vector.mul_add(factor, term).round_ties_even();
                }
            }
            for (vector, lanes) in vectors.iter().zip(offsets.chunks_exact_mut(S::f64s::LEN)) {
                vector.store_slice(lanes);
            }
        }
        steps.clear();
        (self.offsets[self.offsets.len() - 1] + 8.0) * (n as f64) < EXACT_BELOW
    }
}
