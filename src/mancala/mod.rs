//! The Mancala sieve A130747, the places f(k) of its 1s, and the limit k²/f(k) → π.
//!
//! All places start empty. Pass m = 1, 2, ... writes 1, 2, 3, ... into the first empty place and
//! every (m+1)-th empty place after it.
//!
//! [`sieve()`] gives any range of places, and [`f`] and [`f_range`] the places of the 1s without
//! the sieve. [`Ratio`] holds k²/f(k) exactly, and [`Decade`] the statistics of the residual
//! (f(k) - k²/π)/k. A [`Board`] is a position of the solitaire game, in which f(k) is the fewest
//! stones that use hole k. All return values; [`oeis`](crate::oeis) streams them as sequences.
//!
//! Flavius's sieve is the second [`Sieve`], and its survivors are the second [`Rounding`] of a
//! family that starts with f.

mod board;
pub(crate) mod definition;
mod family;
mod formulas;
mod gain;
mod histogram;
mod hull;
mod lanes;
mod law;
mod limits;
mod ones;
mod precise;
mod ratio;
mod records;
mod residual;
mod rounding;
mod samples;
mod sieve;
mod sieves;
#[cfg(test)]
mod tests;

pub use board::Board;
pub use family::Rounding;
pub(crate) use formulas::SieveFormulas;
pub use gain::Gain;
pub(crate) use histogram::{BIN_WIDTH, Histogram};
pub(crate) use law::Law;
pub use limits::MAX_INDEX;
pub use ones::{count_ones, f, f_range};
pub(crate) use precise::PrecisePi;
pub use ratio::Ratio;
pub(crate) use ratio::{Scientific, to_f64};
pub(crate) use records::Records;
pub use records::{Extreme, Record};
pub use residual::Decade;
pub(crate) use residual::{Decades, LAST_UNFITTED_K};
pub(crate) use samples::{even_in_log, next_sample, random_samples};
pub(crate) use sieve::sieve_cpu_nanos;
pub use sieve::{Place, sieve};
pub use sieves::Sieve;
