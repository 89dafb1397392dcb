//! What a kind of sequence must say about itself, and how it yields its terms.
//!
//! [`Sequence`](crate::oeis::Sequence) picks the [`Kind`], and [`Terms`](crate::oeis::Terms) drives
//! the [`Generator`].

use std::ops::{Range, RangeInclusive};
use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::error::Result;

/// The most terms in a chunk. Longer chunks keep more threads busy, and take more memory.
pub(super) const MAX_CHUNK_TERMS: u64 = 1 << 16;

/// The memory of one term of a chunk on its way to a table: as a number, and as text.
pub(super) const BYTES_PER_TERM: u64 = 128;

pub(in crate::oeis) trait Kind {
    /// What the sequence is, in a few words.
    fn description(&self) -> String;

    /// The indices that can be asked for.
    fn indices(&self) -> RangeInclusive<u64>;

    /// Refuses a sequence that has no terms at all, such as a row past the limit of a grid.
    fn validate(&self) -> Result<()> {
        Ok(())
    }

    /// An estimate of the peak memory up to the index `last`.
    fn peak_bytes(&self, last: u64) -> u64;

    /// About how many nanoseconds of one core some terms take.
    fn cpu_nanos(&self, indices: RangeInclusive<u64>) -> f64;

    /// Prepares to compute some terms, whose indices are valid.
    fn start(&self, indices: RangeInclusive<u64>) -> Result<Box<dyn Generator>>;
}

/// A computation of terms that is under way. Its bounds are those that the public `Terms` promises.
pub(in crate::oeis) trait Generator:
    Send + Sync + UnwindSafe + RefUnwindSafe
{
    /// The index of its first term, when those from `wanted` on are needed. It may lie before them.
    fn first_index(&self, wanted: u64) -> u64 {
        wanted
    }

    /// The next terms. `remaining` runs from the index of the first of them to the last that is
    /// needed. It may return none yet, and may run past the end.
    fn advance(&mut self, remaining: RangeInclusive<u64>) -> Result<Vec<u128>>;

    /// The fraction of the work that is done, once the terms before `next` of `all` have come.
    fn fraction_done(&self, all: Range<u64>, next: u64) -> f64 {
        (next - all.start) as f64 / (all.end - all.start) as f64
    }

    /// The memory held now, where that can outgrow the estimate.
    fn bytes(&self) -> u64 {
        0
    }

    /// The nanoseconds taken so far, where the time cannot be foreseen.
    fn nanos_spent(&self) -> Option<f64> {
        None
    }
}

/// Terms of any width as a chunk.
pub(super) fn widen(terms: impl IntoIterator<Item: Into<u128>>) -> Vec<u128> {
    terms.into_iter().map(Into::into).collect()
}
