//! The Mancala sieve A130747, the places f(k) of its 1s, and the limit k²/f(k) → π.
//!
//! All places start empty. Pass m = 1, 2, ... writes 1, 2, 3, ... into the first empty place and
//! every (m+1)-th empty place after it.

pub(crate) mod definition;
mod hull;
mod lanes;
mod ones;
mod ratio;
mod residual;
mod rounding;
mod samples;
mod sieve;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

pub(crate) use ones::{chunk_length, count_ones_over, f_in_lanes, range_cpu_nanos};
pub use ones::{count_ones, f, f_range};
pub use ratio::Ratio;
pub(crate) use ratio::{Scientific, real};
pub use residual::{Decade, Gain};
pub(crate) use residual::{Decades, residual};
pub(crate) use rounding::{cpu_nanos, f_reporting, f_walking};
pub(crate) use samples::{next_sample, random_samples};
pub use sieve::{Place, sieve};

use crate::count::require_within;
use crate::error::Result;

/// The greatest place n, and the greatest k.
pub const MAX_INDEX: u64 = 1_000_000_000_000_000_000;

/// The most terms that a function returns at once. [`Sequence`](crate::oeis::Sequence) streams more.
const MAX_AT_ONCE: u64 = 100_000_000;

fn validate(indices: &RangeInclusive<u64>) -> Result<()> {
    require_within("an index", *indices.start(), MAX_INDEX)?;
    require_within("an index", *indices.end(), MAX_INDEX)?;
    let count = (indices.end() + 1).saturating_sub(*indices.start());
    require_within("the number of terms held at once", count, MAX_AT_ONCE)
}
