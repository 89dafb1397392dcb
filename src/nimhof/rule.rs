//! One rule of a [`Game`](super::Game).

use std::cmp::Ordering;
use std::fmt;

use crate::error::{Result, refuse};

/// The rule `[a,b]`: a move takes `i*a` from pile x and `i*b` from pile y, for any `i >= 1`.
///
/// Rules are ordered by direction, from the x axis to the y axis, and then by length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    a: u32,
    b: u32,
}

impl Rule {
    /// `[1,0]`, which takes from pile x alone.
    pub(crate) const ROW: Self = Self { a: 1, b: 0 };
    /// `[0,1]`, which takes from pile y alone.
    pub(crate) const COLUMN: Self = Self { a: 0, b: 1 };

    /// The rule `[a,b]`. `[0,0]` is refused.
    pub fn new(a: u32, b: u32) -> Result<Self> {
        if (a, b) == (0, 0) {
            refuse!("the rule [0,0] takes nothing, so the game would never end; leave it out");
        }
        Ok(Self { a, b })
    }

    /// What one step takes from pile x.
    pub fn a(self) -> u32 {
        self.a
    }

    /// What one step takes from pile y.
    pub fn b(self) -> u32 {
        self.b
    }

    /// The rule with its piles exchanged.
    pub(super) fn transposed(self) -> Self {
        Self { a: self.b, b: self.a }
    }

    /// Compares the slope of this rule with that of the ray through (x, y).
    pub(crate) fn cmp_slope(self, x: u64, y: u64) -> Ordering {
        (u128::from(self.b) * u128::from(x)).cmp(&(u128::from(y) * u128::from(self.a)))
    }

    fn length(self) -> u64 {
        u64::from(self.a) + u64::from(self.b)
    }

    pub(super) fn is_multiple_of(self, other: Self) -> bool {
        self.cmp_slope(other.a.into(), other.b.into()).is_eq()
            && self.length().is_multiple_of(other.length())
    }
}

impl Ord for Rule {
    fn cmp(&self, other: &Self) -> Ordering {
        self.cmp_slope(other.a.into(), other.b.into()).then(self.length().cmp(&other.length()))
    }
}

impl PartialOrd for Rule {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{},{}]", self.a, self.b)
    }
}
