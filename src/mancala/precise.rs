//! The error of a ratio and the residual r(k), to any number of decimals.
//!
//! The tables that nimsieve writes need no more than [`Ratio::error`]. This module is for checking
//! tables with more digits.

use num_bigint::BigInt;

use super::ratio::Ratio;
use super::sieves::Sieve;

/// The decimals of π that are kept past those of a result. The residual multiplies the error of π
/// by k, which has up to 19 digits, and the series loses a few.
const GUARD_DECIMALS: usize = 32;

/// The value of π, with enough digits to give errors and residuals to some number of decimals.
pub(crate) struct PrecisePi {
    decimals: usize,
    /// 1 and π, in units of the last guard digit.
    one: BigInt,
    pi: BigInt,
}

impl PrecisePi {
    /// Computes π by Machin's formula: π = 16 arctan(1/5) - 4 arctan(1/239).
    pub fn new(decimals: usize) -> Self {
        let one = power_of_ten(decimals + GUARD_DECIMALS);
        let pi = arctan_of_inverse(5, &one) * 16 - arctan_of_inverse(239, &one) * 4;
        Self { decimals, one, pi }
    }

    /// About how many nanoseconds [`new`](Self::new) takes. The time is quadratic in the decimals.
    pub fn cpu_nanos(decimals: usize) -> f64 {
        (decimals as f64).powi(2)
    }

    /// About how many nanoseconds an error or a residual takes. The time is quadratic in the
    /// decimals.
    pub fn nanos_per_result(&self) -> f64 {
        Self::cpu_nanos(self.decimals) / 20.0
    }

    pub fn decimals(&self) -> usize {
        self.decimals
    }

    /// The ratio less π, in units of the last decimal, as the text of a whole number.
    pub fn error(&self, ratio: Ratio) -> String {
        let (numerator, denominator) = ratio.fraction();
        without_guard(&self.one * numerator / denominator - &self.pi)
    }

    /// The residual f/k - k/π, or F/k - πk/4, in units of the last decimal, as the text of a whole
    /// number.
    pub fn residual(&self, ratio: Ratio) -> String {
        let leading = match ratio.sieve() {
            Sieve::Mancala => &self.one * &self.one * ratio.k() / &self.pi,
            Sieve::Flavius => &self.pi * ratio.k() / 4,
        };
        without_guard(&self.one * ratio.f() / ratio.k() - leading)
    }
}

fn power_of_ten(exponent: usize) -> BigInt {
    BigInt::from(10).pow(exponent as u32)
}

fn without_guard(units: BigInt) -> String {
    (units / power_of_ten(GUARD_DECIMALS)).to_string()
}

/// arctan(1/x) = 1/x - 1/(3 x^3) + 1/(5 x^5) - ..., in the units of which `one` is 1.
fn arctan_of_inverse(x: i32, one: &BigInt) -> BigInt {
    let mut power = one / x;
    let mut sum = BigInt::ZERO;
    let mut odd = 1u64;
    while power != BigInt::ZERO {
        sum += &power / odd;
        power /= -x * x;
        odd += 2;
    }
    sum
}
