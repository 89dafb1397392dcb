//! The losing pairs of Wythoff's game by their closed form: the n-th is (⌊nφ⌋, ⌊nφ⌋ + n).

use std::ops::RangeInclusive;

use super::formula::Formula;
use super::open_search::Pile;
use crate::error::Result;

/// One pile of each pair: A000201 or A001950.
#[derive(Clone, Copy)]
pub(in crate::oeis) struct WythoffPile(pub Pile);

impl Formula for WythoffPile {
    fn first_terms(self, n: RangeInclusive<u64>) -> Result<Vec<u128>> {
        let excess = |n: u64| if self.0 == Pile::Larger { n.into() } else { 0 };
        Ok(n.map(|n| smaller_pile(n) + excess(n)).collect())
    }

    fn nanos_for(self, n: RangeInclusive<u64>) -> f64 {
        /// The approximate time of a square root in 128 bits.
        const NANOS_PER_TERM: f64 = 20.0;
        NANOS_PER_TERM * (n.end() + 1 - n.start()) as f64
    }
}

/// The smaller pile of the n-th pair: ⌊nφ⌋ = ⌊(n + √(5n²))/2⌋, in integers.
fn smaller_pile(n: u64) -> u128 {
    let n = u128::from(n);
    (n + (5 * n * n).isqrt()) / 2
}
