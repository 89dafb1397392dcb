//! A heuristic law for the residual: r(k) is near normal, with the mean 1/π and the variance
//! ln(k)/(15π) - 0.033. docs/mathematics.md derives it. It is not proved.

use std::f64::consts::{LN_10, PI};

/// What the variance gains in a decade.
pub(crate) const GAIN: f64 = LN_10 / (15.0 * PI);
/// Its line's height at k = 1. This alone is fitted, to the decades from 10^4 to 10^9.
pub(crate) const INTERCEPT: f64 = -0.033;
/// Up to this k the line gives next to no variance, or less than none.
pub(crate) const LAST_UNPREDICTED_K: u64 = 10;

/// The variance at a common logarithm of k.
pub(crate) fn variance(log_k: f64) -> f64 {
    INTERCEPT + GAIN * log_k
}
