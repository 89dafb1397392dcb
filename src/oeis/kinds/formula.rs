//! The [`Kind`] of any sequence of which a range of terms is computed without the earlier ones.

use std::ops::{Range, RangeInclusive};
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::kind::{BYTES_PER_TERM, Generator, Kind, MAX_CHUNK_TERMS};
use crate::error::Result;
use crate::mancala::MAX_INDEX;

/// A sequence from n = 1 whose terms follow from their indices alone. The supertraits are those of
/// a [`Generator`].
pub(in crate::oeis) trait Formula:
    Copy + Send + Sync + UnwindSafe + RefUnwindSafe + 'static
{
    /// Computes the first terms of a range: at least one, and as many as suit a chunk.
    fn first_terms(self, n: RangeInclusive<u64>) -> Result<Vec<u128>>;

    /// An estimate of the time for some terms, in nanoseconds of one core.
    fn nanos_for(self, n: RangeInclusive<u64>) -> f64;
}

/// The first `count` indices of a range, or all if it has fewer.
pub(super) fn at_most(count: u64, indices: RangeInclusive<u64>) -> RangeInclusive<u64> {
    let (first, last) = indices.into_inner();
    first..=last.min(first + count - 1)
}

/// A formula as a kind of sequence, and as its own generator.
#[derive(Clone, Copy)]
pub(in crate::oeis) struct ByFormula<F>(pub F);

impl<F: Formula> Kind for ByFormula<F> {
    fn indices(&self) -> RangeInclusive<u64> {
        1..=MAX_INDEX
    }

    fn fixed_bytes(&self, _last: u64) -> u64 {
        MAX_CHUNK_TERMS * BYTES_PER_TERM
    }

    fn cpu_nanos(&self, indices: RangeInclusive<u64>) -> f64 {
        self.0.nanos_for(indices)
    }

    fn start(&self, _indices: RangeInclusive<u64>) -> Result<Box<dyn Generator>> {
        Ok(Box::new(*self))
    }
}

impl<F: Formula> Generator for ByFormula<F> {
    fn advance(&mut self, remaining: RangeInclusive<u64>) -> Result<Vec<u128>> {
        self.0.first_terms(at_most(MAX_CHUNK_TERMS, remaining))
    }

    /// The fraction of the estimated time that is done. Later terms take longer, so count for more.
    fn fraction_done(&self, all: Range<u64>, next: u64) -> f64 {
        if next == all.start {
            return 0.0;
        }
        self.cpu_nanos(all.start..=next - 1) / self.cpu_nanos(all.start..=all.end - 1)
    }
}
