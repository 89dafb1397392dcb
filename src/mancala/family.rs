//! The family of roundings g_c, whose first two members are f and the survivors of Flavius's sieve.
//!
//! [`ones`](super::ones) adds the methods that compute them.

use std::f64::consts::FRAC_1_PI;

use crate::count::require_within;
use crate::error::Result;

/// The function g_c. It starts from k and, for d = k - 1 down to 1, rounds up to a multiple of d
/// and then adds c times d.
///
/// ```
/// use nimsieve::mancala::Rounding;
///
/// assert_eq!(Rounding::FLAVIUS.range(1..=6)?, [1, 3, 7, 13, 19, 27]);
/// assert_eq!(Rounding::new(0)?.at(10)?, 34);
/// # Ok::<(), nimsieve::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rounding {
    pub(crate) c: u8,
}

impl Rounding {
    /// g_0, which is f: A002491.
    pub const MANCALA: Self = Self { c: 0 };
    /// g_1, which is F, the survivors of Flavius's sieve: A000960.
    pub const FLAVIUS: Self = Self { c: 1 };
    /// The greatest c. The OEIS goes no further, and g_c(10^18) still fits into 127 bits.
    pub const MAX_C: u8 = 10;

    /// The function g_c.
    pub fn new(c: u8) -> Result<Self> {
        require_within("c", c.into(), 0..=Self::MAX_C.into())?;
        Ok(Self { c })
    }

    /// The number c of multiples that each step adds.
    pub fn c(self) -> u8 {
        self.c
    }

    /// The limit of g_c(k)/k², which is (Γ(c/2 + 1)/Γ(c/2 + 1/2))².
    pub fn limit(self) -> f64 {
        // The limits for c - 1 and for c have the product c²/4.
        (1..=self.c).fold(FRAC_1_PI, |limit, c| f64::from(c * c) / 4.0 / limit)
    }

    /// The limit of g_c(k)/f(k).
    pub(super) fn ratio_to_f(self) -> f64 {
        self.limit() / FRAC_1_PI
    }

    /// About the index at which f is as large as g_c(k). Away from their first steps the two
    /// roundings then run alike, so they take the same time, and suit the same methods.
    pub(super) fn index_in_f(self, k: u64) -> u64 {
        (k as f64 * self.ratio_to_f().sqrt()) as u64
    }
}
