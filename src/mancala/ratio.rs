//! The ratio k²/f(k) or 4F(k)/k², and its distance from π without cancellation.
//!
//! A double keeps too few digits of either, so both are worked out in integers. The tables of
//! `format` take their text from here.

use std::fmt;

use super::sieves::Sieve;
use crate::error::Result;

const PI_DIGITS: &str = "3.14159265358979323846264338327950288419716939937510";

/// The number of binary places kept of the numerator less π times the denominator. They leave 83
/// bits for its whole part, which is about k.
const PLACES: u32 = 44;
/// π·2^44, as a whole part and 128 binary places.
const PI_WHOLE: u128 = 0x3243_F6A8_885A;
const PI_FRACTION: u128 = 0x308D_3131_98A2_E037_0734_4A40_9382_2299;

/// The ratio of a sieve that tends to π, held exactly: k²/f(k), or 4F(k)/k². It displays truncated:
/// to the precision given, or else to at least 15 decimals and well past the last that agrees with
/// π.
///
/// ```
/// let ratio = nimsieve::mancala::Ratio::at(1_000_000)?;
/// assert_eq!(format!("{ratio:.8}"), "3.14158656");
/// assert_eq!(format!("{:.3e}", ratio.error()), "-6.093e-6");
/// # Ok::<(), nimsieve::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ratio {
    sieve: Sieve,
    k: u64,
    f: u128,
}

impl Ratio {
    /// Computes f(k) and forms the ratio.
    pub fn at(k: u64) -> Result<Self> {
        Self::of(Sieve::Mancala, k)
    }

    /// Computes the k-th term of any sieve and forms its ratio.
    pub fn of(sieve: Sieve, k: u64) -> Result<Self> {
        Ok(Self::new(sieve, k, sieve.rounding().at(k)?))
    }

    /// Forms the ratio from a known `f`, which must be the sieve's k-th term.
    pub(crate) fn new(sieve: Sieve, k: u64, f: u128) -> Self {
        Self { sieve, k, f }
    }

    /// The sieve whose ratio this is.
    pub fn sieve(self) -> Sieve {
        self.sieve
    }

    /// The index k.
    pub fn k(self) -> u64 {
        self.k
    }

    /// The sieve's term: the place f(k) of the k-th 1, or the k-th survivor F(k).
    pub fn f(self) -> u128 {
        self.f
    }

    /// The ratio minus π, good to ten or more significant digits.
    pub fn error(self) -> f64 {
        let (numerator, denominator) = self.fraction();
        // The high bits of the numerator and of the product cancel, so both may wrap.
        let (_, fraction) = PI_FRACTION.carrying_mul(denominator, 0);
        let product = PI_WHOLE.wrapping_mul(denominator).wrapping_add(fraction);
        let difference = (numerator << PLACES).wrapping_sub(product) as i128;
        to_f64(difference) / (1u64 << PLACES) as f64 / to_f64(denominator as i128)
    }

    /// How many leading digits are those of π, counting the 3.
    pub fn agreeing_digits(self) -> usize {
        let mut digits = Vec::new();
        self.write_decimals(PI_DIGITS.len() - 2, &mut digits);
        let pairs = digits.iter().zip(PI_DIGITS.bytes());
        let same = pairs.take_while(|(ours, pi)| *ours == pi);
        same.filter(|(digit, _)| digit.is_ascii_digit()).count()
    }

    /// The numerator and the denominator.
    pub(crate) fn fraction(self) -> (u128, u128) {
        let square = u128::from(self.k) * u128::from(self.k);
        match self.sieve {
            Sieve::Mancala => (square, self.f),
            Sieve::Flavius => (4 * self.f, square),
        }
    }

    /// The number of decimals that shows six digits of a typical error.
    pub(crate) fn decimals(self) -> usize {
        /// The decimals that a double holds, so that a reader of the table loses nothing.
        const MIN_DECIMALS: usize = 15;
        // The error is about 1/k.
        (self.k.ilog10() as usize + 7).max(MIN_DECIMALS)
    }

    /// Appends the ratio by long division, as many digits at a time as fit.
    pub(crate) fn write_decimals(self, mut decimals: usize, text: &mut Vec<u8>) {
        let mut whole = b'0';
        let (mut rest, denominator) = self.fraction();
        while rest >= denominator {
            whole += 1;
            rest -= denominator;
        }
        text.push(whole);
        text.extend((decimals > 0).then_some(b'.'));
        // As many digits as the spare bits above the denominator hold, at 0.3 digits a bit, and as
        // fit a `u64`.
        let at_once = (denominator.leading_zeros() as usize * 3 / 10).min(18);
        while decimals > 0 {
            let count = decimals.min(at_once);
            let scale = 10u64.pow(count as u32);
            rest *= u128::from(scale);
            let digits = rest / denominator;
            rest -= digits * denominator;
            let mut buffer = itoa::Buffer::new();
            text.extend(&buffer.format(scale + digits as u64).as_bytes()[1..]);
            decimals -= count;
        }
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write_decimals(f.precision().unwrap_or(self.decimals()), &mut text);
        f.pad_integral(true, "", &String::from_utf8_lossy(&text))
    }
}

/// Converts to the nearest double. A number that fits into 64 bits is converted from those, which
/// is much faster.
#[inline]
pub(crate) fn to_f64(wide: i128) -> f64 {
    // Not inlined, or the compiler would merge the two conversions into the slow one.
    #[inline(never)]
    fn slowly(wide: i128) -> f64 {
        wide as f64
    }
    i64::try_from(wide).map_or_else(|_| slowly(wide), |narrow| narrow as f64)
}

/// An error, written to seven significant digits as in `-6.092789e-6`.
pub(crate) struct Scientific(pub f64);

impl Scientific {
    /// Appends the number to `text`, several times faster than `{:.6e}`. Its size must be between
    /// 1e-40 and 1e6.
    pub fn write(&self, text: &mut Vec<u8>) {
        let mut scaled = self.0.abs();
        let mut exponent = 6;
        // Scales the number up to seven whole digits, in long steps and then in shorter ones.
        for (limit, factor, digits) in [(1e-9, 1e15, 15), (10.0, 1e5, 5), (999_999.95, 10.0, 1)] {
            while scaled < limit && scaled > 0.0 {
                scaled *= factor;
                exponent -= digits;
            }
        }
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format((scaled + 0.5) as u32).as_bytes();
        text.extend((self.0 < 0.0).then_some(b'-'));
        text.extend([digits[0], b'.']);
        text.extend(&digits[1..]);
        text.push(b'e');
        text.extend(buffer.format(exponent).as_bytes());
    }
}
