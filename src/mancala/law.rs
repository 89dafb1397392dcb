//! A heuristic law for the residual: r(k) is near normal. For the Mancala sieve its mean is 1/π and
//! its variance ln(k)/(15π) - 0.033, and for any other g_c both follow from the limit of g_c(k)/k².
//! docs/mathematics.md derives the law. It is not proved.

use std::f64::consts::{LN_10, PI};

use super::sieves::Sieve;

/// The amount by which the variance of the Mancala sieve grows in a decade.
pub(super) const MANCALA_GAIN: f64 = LN_10 / (15.0 * PI);
/// The variance that the law gives the Mancala sieve at k = 1. Only this constant is fitted, to
/// that sieve's decades from 10^4 to 10^9.
const MANCALA_INTERCEPT: f64 = -0.033;

/// The law of one sieve.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Law {
    pub mean: f64,
    /// The amount by which the variance grows in a decade.
    pub gain: f64,
    /// The variance at k = 1.
    pub intercept: f64,
}

impl Law {
    /// The last k at which the law gives almost no variance, or a negative one.
    pub const LAST_UNPREDICTED_K: u64 = 10;

    pub fn of(sieve: Sieve) -> Self {
        let rounding = sieve.rounding();
        let (c, scale) = (f64::from(rounding.c), rounding.ratio_to_f());
        Self {
            mean: rounding.limit() * (1.0 - c) / (1.0 + c),
            gain: scale * MANCALA_GAIN,
            intercept: scale * MANCALA_INTERCEPT,
        }
    }

    /// The variance where log10 k is `log_k`.
    pub fn variance(self, log_k: f64) -> f64 {
        self.intercept + self.gain * log_k
    }
}
