//! A heuristic law for the residual: r(k) is near normal, with the mean 1/π and the variance
//! ln(k)/(15π) - 0.033. docs/mathematics.md derives it. It is not proved.

use std::f64::consts::{LN_10, PI};

/// The amount by which the variance grows in a decade.
pub(crate) const GAIN: f64 = LN_10 / (15.0 * PI);
/// The variance that the law gives at k = 1. Only this constant is fitted, to the decades from 10^4
/// to 10^9.
pub(crate) const INTERCEPT: f64 = -0.033;
/// The last k at which the law gives almost no variance, or a negative one.
pub(crate) const LAST_UNPREDICTED_K: u64 = 10;

/// The variance that the law gives where log10 k is `log_k`.
pub(crate) fn variance(log_k: f64) -> f64 {
    INTERCEPT + GAIN * log_k
}
