//! The losing pairs of Wythoff's game by their closed form: the n-th is (⌊nφ⌋, ⌊nφ⌋ + n).

use std::ops::RangeInclusive;

use super::formula::Formula;
use crate::mancala::MAX_INDEX;

/// A000201, the smaller pile of each pair.
pub(in crate::oeis) const LOWER: Formula = Formula {
    description: "the smaller pile of the n-th losing pair of Wythoff's game",
    offset: 1,
    max_index: MAX_INDEX,
    terms: |n| Ok(n.map(smaller_pile).collect()),
    cpu_nanos,
};

/// A001950, the larger pile of each pair.
pub(in crate::oeis) const UPPER: Formula = Formula {
    description: "the larger pile of the n-th losing pair of Wythoff's game",
    terms: |n| Ok(n.map(|n| smaller_pile(n) + u128::from(n)).collect()),
    ..LOWER
};

/// The smaller pile of the n-th pair: ⌊nφ⌋ = ⌊(n + √(5n²))/2⌋, in integers.
fn smaller_pile(n: u64) -> u128 {
    let n = u128::from(n);
    (n + (5 * n * n).isqrt()) / 2
}

fn cpu_nanos(n: RangeInclusive<u64>) -> f64 {
    /// The approximate time of a square root in 128 bits.
    const NANOS_PER_TERM: f64 = 20.0;
    NANOS_PER_TERM * (n.end() + 1 - n.start()) as f64
}
