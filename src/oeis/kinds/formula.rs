//! The [`Kind`] of a sequence of which any range of terms is computed without the earlier ones.

use std::ops::{Range, RangeInclusive};

use super::kind::{BYTES_PER_TERM, Generator, Kind, MAX_CHUNK_TERMS};
use crate::error::Result;

/// A sequence whose terms follow from their indices alone.
#[derive(Clone, Copy)]
pub(in crate::oeis) struct Formula {
    pub(super) description: &'static str,
    pub(super) offset: u64,
    pub(super) max_index: u64,
    /// Computes the first terms of a range: at least one, and as many as suit a chunk.
    pub(super) terms: fn(RangeInclusive<u64>) -> Result<Vec<u128>>,
    pub(super) cpu_nanos: fn(RangeInclusive<u64>) -> f64,
}

/// The first `count` indices of a range, or all if it has fewer.
pub(super) fn at_most(count: u64, indices: RangeInclusive<u64>) -> RangeInclusive<u64> {
    let (first, last) = indices.into_inner();
    first..=last.min(first + count - 1)
}

impl Kind for Formula {
    fn description(&self) -> String {
        self.description.into()
    }

    fn indices(&self) -> RangeInclusive<u64> {
        self.offset..=self.max_index
    }

    fn peak_bytes(&self, _last: u64) -> u64 {
        MAX_CHUNK_TERMS * BYTES_PER_TERM
    }

    fn cpu_nanos(&self, indices: RangeInclusive<u64>) -> f64 {
        (self.cpu_nanos)(indices)
    }

    fn start(&self, _indices: RangeInclusive<u64>) -> Result<Box<dyn Generator>> {
        Ok(Box::new(*self))
    }
}

impl Generator for Formula {
    fn advance(&mut self, remaining: RangeInclusive<u64>) -> Result<Vec<u128>> {
        (self.terms)(at_most(MAX_CHUNK_TERMS, remaining))
    }

    /// The fraction of the estimated time that is done. Later terms take longer, so count for more.
    fn fraction_done(&self, all: Range<u64>, next: u64) -> f64 {
        if next == all.start {
            return 0.0;
        }
        self.cpu_nanos(all.start..=next - 1) / self.cpu_nanos(all.start..=all.end - 1)
    }
}
