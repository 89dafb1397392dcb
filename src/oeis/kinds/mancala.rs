//! The sequences of the Mancala sieve. Any range of their terms is computed without the earlier
//! ones, so each is just one [`Formula`].

use std::ops::RangeInclusive;

use super::formula::{Formula, at_most};
use super::kind::{MAX_CHUNK_TERMS, widen};
use crate::mancala::{self, MAX_INDEX};

/// A130747, the terms of the sieve.
pub(in crate::oeis) const SIEVE: Formula = Formula {
    description: "the self-referential Mancala sieve",
    offset: 1,
    max_index: MAX_INDEX,
    terms: |n| Ok(widen(mancala::sieve(n)?.iter().map(|place| place.term))),
    cpu_nanos: mancala::sieve_cpu_nanos,
};

/// A028920, the pass that fills each place.
pub(in crate::oeis) const PASSES: Formula = Formula {
    description: "the pass that fills place n + 1 of A130747",
    offset: 0,
    max_index: MAX_INDEX - 1,
    terms: |n| {
        Ok(widen(mancala::sieve(n.start() + 1..=n.end() + 1)?.iter().map(|place| place.pass)))
    },
    cpu_nanos: mancala::sieve_cpu_nanos,
};

/// A002491, the places f(k) of the 1s.
pub(in crate::oeis) const ONES: Formula = Formula {
    description: "the place of the n-th 1 in A130747",
    offset: 1,
    max_index: MAX_INDEX,
    terms: |k| mancala::f_range(at_most(mancala::Rounding::MANCALA.chunk_length(*k.start()), k)),
    cpu_nanos: |k| mancala::Rounding::MANCALA.range_cpu_nanos(k),
};

/// A007952, the most stones on a board of n holes: f(n+1) - 1.
pub(in crate::oeis) const FULLEST_BOARDS: Formula = Formula {
    description: "the most stones on a Mancala board of n holes",
    offset: 0,
    max_index: MAX_INDEX - 1,
    terms: |n| Ok((ONES.terms)(n.start() + 1..=n.end() + 1)?.iter().map(|f| f - 1).collect()),
    cpu_nanos: |n| mancala::Rounding::MANCALA.range_cpu_nanos(n.start() + 1..=n.end() + 1),
};

/// A082447, the number of 1s among the first n terms.
pub(in crate::oeis) const ONES_COUNT: Formula = Formula {
    description: "the number of 1s in n terms of A130747",
    offset: 1,
    max_index: MAX_INDEX,
    terms: |n| mancala::Rounding::MANCALA.counts_up_to(n),
    cpu_nanos: counting_cpu_nanos,
};

/// An estimate of the time to count the 1s, in nanoseconds of one core. Each chunk searches for its
/// first count, and then computes f(k) for each 1 that it passes.
fn counting_cpu_nanos(n: RangeInclusive<u64>) -> f64 {
    /// The measured time to count one term.
    const NANOS_PER_TERM: f64 = 10.0;
    /// About how many f(k) a search for the first count computes.
    const F_PER_SEARCH: f64 = 4.0;
    let count = (n.end() + 1 - n.start()) as f64;
    let chunks = (count / MAX_CHUNK_TERMS as f64).ceil();
    // Near place n, k is about twice the root of n, and the 1s are about that root apart.
    let ones = count / (*n.end() as f64).sqrt();
    let nanos_per_f = mancala::Rounding::MANCALA.cpu_nanos(2 * n.end().isqrt()) as f64;
    NANOS_PER_TERM * count + nanos_per_f * (F_PER_SEARCH * chunks + ones)
}
