//! Many neighbouring f(k) at once, in `f64` lanes that share their divisors.
//!
//! A lane carries an integer less one half. A step multiplies it by `1 + 1/n` and adds 2^52, where
//! the spacing of `f64` is 1, so that the addition does the rounding. The true product lies at
//! least `1/2n` from a rounding boundary, and while `n` times the product is below 2^51 the
//! computed one is nearer than that to it, whether or not the multiplication is fused.

use fearless_simd::prelude::*;

use super::rounding::{end_of_run, turn};

/// The last k for which the lanes are exact, with some room.
pub(super) const LAST_K: u64 = 50_000_000;

/// Vectors in flight: enough to hide a step's latency, and few enough to stay in registers.
const VECTORS: usize = 13;

const TWO_52: f64 = (1u64 << 52) as f64;
const JUST_BELOW: f64 = TWO_52 - 0.5;

/// The factors `1 + 1/n` that k up to `last` need.
pub(super) fn factors(last: u64) -> Vec<f64> {
    // The divisors reach about 2*turn in both halves, and 3 times the root of k where k is small.
    let count = 3 * turn(last) + 200;
    (0..count).map(|n| (n + 1) as f64 / n as f64).collect()
}

/// Sets `out[i]` to f(first + i).
#[inline(always)]
pub(super) fn fill<S: Simd>(simd: S, factors: &[f64], first: u64, out: &mut [u128]) {
    let width = VECTORS * S::f64s::LEN;
    let mut lanes = vec![0.0; width];
    for (out, first) in out.chunks_mut(width).zip((first..).step_by(width)) {
        let turn = turn(first);
        for (lane, k) in lanes.iter_mut().zip(first..) {
            *lane = k as f64 + 0.5;
        }
        let even = factors[2..2 * turn as usize].iter().step_by(2);
        steps(simd, &mut lanes, even, JUST_BELOW);

        // The lanes' runs end at slightly different m. Single roundings bring them level.
        let common = end_of_run(whole(lanes[0]).into(), turn).1;
        assert!(whole(lanes[width - 1]) * 2 * turn < 1 << 51);
        for lane in &mut lanes {
            let (q, m) = end_of_run(whole(*lane).into(), turn);
            let q = (common..m).rev().fold(q as u64, |q, m| q + q.div_ceil(m));
            *lane = q as f64 - 0.5;
        }

        steps(
            simd,
            &mut lanes,
            factors[1..common as usize].iter().rev(),
            TWO_52,
        );
        assert!(whole(lanes[width - 1]) < 1 << 51);
        for (f, &lane) in out.iter_mut().zip(&lanes) {
            *f = whole(lane).into();
        }
    }
}

fn whole(lane: f64) -> u64 {
    (lane + 0.5) as u64
}

#[inline(always)]
fn steps<'a, S: Simd>(
    simd: S,
    lanes: &mut [f64],
    factors: impl Iterator<Item = &'a f64>,
    lift: f64,
) {
    let (lift, drop) = (S::f64s::splat(simd, lift), S::f64s::splat(simd, JUST_BELOW));
    let mut vectors = [lift; VECTORS];
    for (vector, lanes) in vectors.iter_mut().zip(lanes.chunks_exact(S::f64s::LEN)) {
        *vector = S::f64s::from_slice(simd, lanes);
    }
    for &factor in factors {
        let factor = S::f64s::splat(simd, factor);
        for vector in &mut vectors {
            *vector = vector.mul_add(factor, lift) - drop;
        }
    }
    for (vector, lanes) in vectors.iter().zip(lanes.chunks_exact_mut(S::f64s::LEN)) {
        vector.store_slice(lanes);
    }
}
