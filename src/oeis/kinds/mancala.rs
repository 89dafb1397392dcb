//! The sequences of the sieves and of their roundings. Any range of their terms is computed without
//! the earlier ones, so each is a [`Formula`].

use std::ops::RangeInclusive;

use super::formula::{Formula, at_most};
use super::kind::{MAX_CHUNK_TERMS, widen};
use crate::error::Result;
use crate::mancala::{self, Rounding, Sieve};

/// What a sieve does at each place.
#[derive(Clone, Copy)]
pub(in crate::oeis) enum AtPlaces {
    /// The number that the Mancala sieve writes.
    Term,
    /// The pass that takes the place.
    Pass(Sieve),
}

impl Formula for AtPlaces {
    fn first_terms(self, n: RangeInclusive<u64>) -> Result<Vec<u128>> {
        Ok(match self {
            Self::Term => widen(mancala::sieve(n)?.iter().map(|place| place.term)),
            Self::Pass(sieve) => widen(sieve.places(n)?.iter().map(|place| place.pass)),
        })
    }

    fn nanos_for(self, n: RangeInclusive<u64>) -> f64 {
        mancala::sieve_cpu_nanos(n)
    }
}

impl Formula for Rounding {
    fn first_terms(self, k: RangeInclusive<u64>) -> Result<Vec<u128>> {
        self.range(at_most(self.chunk_length(*k.start()), k))
    }

    fn nanos_for(self, k: RangeInclusive<u64>) -> f64 {
        self.range_cpu_nanos(k)
    }
}

/// The number of a rounding's terms that are at most n.
#[derive(Clone, Copy)]
pub(in crate::oeis) struct CountOf(pub Rounding);

impl Formula for CountOf {
    fn first_terms(self, n: RangeInclusive<u64>) -> Result<Vec<u128>> {
        self.0.counts_up_to(n)
    }

    /// Each chunk searches for its first count, and then computes each term that it passes.
    fn nanos_for(self, n: RangeInclusive<u64>) -> f64 {
        /// The measured time of one count.
        const NANOS_PER_COUNT: f64 = 10.0;
        /// About how many terms a search for the first count computes.
        const TERMS_PER_SEARCH: f64 = 4.0;
        let counts = (n.end() + 1 - n.start()) as f64;
        let chunks = (counts / MAX_CHUNK_TERMS as f64).ceil();
        // Near n, k is at most twice the root of n, and the terms are about that root apart.
        let passed = counts / (*n.end() as f64).sqrt();
        let nanos_per_term = self.0.cpu_nanos(2 * n.end().isqrt()) as f64;
        NANOS_PER_COUNT * counts + nanos_per_term * (TERMS_PER_SEARCH * chunks + passed)
    }
}
