//! The two sieves whose terms give π. [`sieve`](super::sieve()) adds the method that runs them.

use std::f64::consts::PI;
use std::fmt;
use std::str::FromStr;

use super::family::Rounding;
use crate::error::{Error, Result};
use crate::names;

/// A sieve whose pass m takes every (m+1)-th place that is left. It parses from its name in lower
/// case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sieve {
    /// The sieve of A130747, whose passes start at the first place left. Pass k starts at f(k), and
    /// k²/f(k) tends to π.
    #[default]
    Mancala,
    /// Flavius's sieve, whose pass m starts at the (m+1)-th place left. The k-th place that no pass
    /// takes is F(k), and 4F(k)/k² tends to π.
    Flavius,
}

const NAMED: [(&str, Sieve); 2] = [("mancala", Sieve::Mancala), ("flavius", Sieve::Flavius)];

impl Sieve {
    pub(crate) const ALL: [Self; 2] = [Self::Mancala, Self::Flavius];

    /// The rounding that gives the sieve's terms, f or F.
    pub const fn rounding(self) -> Rounding {
        match self {
            Self::Mancala => Rounding::MANCALA,
            Self::Flavius => Rounding::FLAVIUS,
        }
    }

    /// The residual r(k), computed from the error of the ratio that tends to π. The residual is
    /// (f(k) - k²/π)/k, or (F(k) - πk²/4)/k.
    pub(crate) fn residual(self, k: u64, error: f64) -> f64 {
        match self {
            Self::Mancala => -error * k as f64 / (PI * (PI + error)),
            Self::Flavius => error * k as f64 / 4.0,
        }
    }
}

impl FromStr for Sieve {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        names::parse(text, "a sieve", NAMED)
    }
}

impl fmt::Display for Sieve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(names::name_of(self, NAMED).expect("every sieve has a name"))
    }
}
