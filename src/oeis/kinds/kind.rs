//! What a kind of sequence must say about itself, and how it yields its terms.
//!
//! [`Sequence`](crate::oeis::Sequence) picks the [`Kind`], and [`Terms`](crate::oeis::Terms) drives
//! the [`Generator`].

use std::ops::{Range, RangeInclusive};
use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::error::Result;
use crate::nimhof::ScanBytes;

/// The most terms in a chunk. Longer chunks keep more threads busy, and take more memory.
pub(super) const MAX_CHUNK_TERMS: u64 = 1 << 16;

/// The memory of one term of a chunk on its way to a table: as a number, and as text.
pub(super) const BYTES_PER_TERM: u64 = 128;

pub(in crate::oeis) trait Kind {
    /// The indices that can be asked for.
    fn indices(&self) -> RangeInclusive<u64>;

    /// The first index. A kind whose last index takes work to find says this directly.
    fn offset(&self) -> u64 {
        *self.indices().start()
    }

    /// Whether an index is not past the last. A kind whose last index takes work to find says this
    /// directly.
    fn reaches(&self, index: u64) -> bool {
        index <= *self.indices().end()
    }

    /// Refuses a sequence that has no terms at all, such as a row past the limit of a grid.
    fn validate(&self) -> Result<()> {
        Ok(())
    }

    /// The peak memory up to the index `last`, besides [`scan_bytes`](Self::scan_bytes).
    fn fixed_bytes(&self, last: u64) -> u64;

    /// The peak of [`Generator::bytes`] up to the index `last`.
    fn scan_bytes(&self, _last: u64) -> ScanBytes {
        ScanBytes::default()
    }

    /// An estimate of the time for the terms at `indices`, in nanoseconds of one core.
    fn cpu_nanos(&self, indices: RangeInclusive<u64>) -> f64;

    /// Prepares to compute some terms, whose indices are valid.
    fn start(&self, indices: RangeInclusive<u64>) -> Result<Box<dyn Generator>>;
}

/// A computation of terms that is under way. The supertraits are the auto traits that the public
/// `Terms` promises.
pub(in crate::oeis) trait Generator:
    Send + Sync + UnwindSafe + RefUnwindSafe
{
    /// The index of the generator's first term, when the terms from `wanted` on are needed. The
    /// index may be less than `wanted`.
    fn first_index(&self, wanted: u64) -> u64 {
        wanted
    }

    /// Computes the next terms. `remaining` runs from the index of the next term to the last index
    /// that is needed. The result may be empty, and may run past the end.
    fn advance(&mut self, remaining: RangeInclusive<u64>) -> Result<Vec<u128>>;

    /// The fraction of the work that is done, once the terms before `next` of `all` have come.
    fn fraction_done(&self, all: Range<u64>, next: u64) -> f64 {
        (next - all.start) as f64 / (all.end - all.start) as f64
    }

    /// The part of the memory held now that could not be known beforehand.
    fn bytes(&self) -> u64 {
        0
    }

    /// The nanoseconds taken so far, for a generator whose time cannot be estimated in advance.
    fn nanos_spent(&self) -> Option<f64> {
        None
    }
}

/// Converts terms of any integer type to the `u128`s of a chunk.
pub(super) fn widen(terms: impl IntoIterator<Item: Into<u128>>) -> Vec<u128> {
    terms.into_iter().map(Into::into).collect()
}
