//! The indices that the public functions of this module take.

use std::ops::RangeInclusive;

use crate::count::require_within;
use crate::error::Result;

/// The greatest place n, and the greatest k. Up to this limit, k² and f(k) fit into 128 bits with
/// room to spare.
pub const MAX_INDEX: u64 = 1_000_000_000_000_000_000;

/// The most terms that a function returns at once, which take 1.6 GB.
/// [`Sequence`](crate::oeis::Sequence) streams more.
const MAX_AT_ONCE: u64 = 100_000_000;

pub(super) fn validate(indices: &RangeInclusive<u64>) -> Result<()> {
    require_within("an index", *indices.start(), 1..=MAX_INDEX)?;
    require_within("an index", *indices.end(), 1..=MAX_INDEX)?;
    let count = (indices.end() + 1).saturating_sub(*indices.start());
    require_within("the number of terms held at once", count, 1..=MAX_AT_ONCE)
}
